"""Hostile conditions: each ends in a line that names the cause, with earlier files as they were."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from delvekit.cli import main

FIXTURE = Path(__file__).parent / "fixtures" / "version-1.json"
SAVED = json.loads(FIXTURE.read_bytes())
COMMAND = [sys.executable, "-m", "delvekit"]
WIDE = {**SAVED, "levels": [{"spaces": [{"id": "A", "kind": "chamber", "cells": [[0, 0], [900, 0]]}]}]}


@pytest.mark.parametrize(
    ("command", "content", "words"),
    [
        ("check", json.dumps({**SAVED, "version": 2}), "format version 2. Upgrade"),
        ("check", " " * 8_000_001, "the limit is 8 MB"),
        ("check", json.dumps(WIDE), "the limit is 500"),
        ("import", '{"a":' * 100_000, "nested too deeply"),
        ("party", "a = " + "[" * 50_000, "nested too deeply"),
        ("hero", "a." * 50_000 + "b = 1", "nested too deeply"),
        ("tileset", "#" * 200_001, "the limit is 200 kB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, command, content, words):
    monkeypatch.chdir(tmp_path)
    Path("input.toml").write_text(content, encoding="utf-8")
    result = CliRunner().invoke(main, [command, "input.toml"])
    assert result.exit_code == 1
    assert words in result.output
    assert [path.name for path in tmp_path.iterdir()] == ["input.toml"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("kit --table 999x999", "at most a table of 240x240 in"),
        ("generate --chambers 151", "--chambers 150"),
        ("kit --party input.toml", "200 kB"),
        ("kit --system hero-quest --hero input.toml", "200 kB"),
        ("generate --feature-file input.toml", "200 kB"),
        ("party --rules input.toml", "200 kB"),
        ("tileset --theme input.toml", "200 kB"),
    ],
)
def test_a_refusal_does_not_wait_for_the_slow_libraries(tmp_path, words, cause):
    (tmp_path / "input.toml").write_text("#" * 200_001)
    command = [sys.executable, "-X", "importtime", "-m", "delvekit", *words.split()]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert cause in run.stderr.splitlines()[-1]
    assert "click" in run.stderr
    assert "numpy" not in run.stderr


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "notes").write_text("mine")
    result = CliRunner().invoke(main, ["map", str(FIXTURE), "--out", str(tmp_path / "notes" / "map.svg")])
    assert result.exit_code == 1
    assert "notes" in result.output
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_closed_pipe_ends_in_one_line():
    reading, writing = os.pipe()
    os.close(reading)
    run = subprocess.run([*COMMAND, "schema"], stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert run.returncode == 1
    assert run.stderr.count("\n") == 1
    assert "closed the pipe" in run.stderr


def test_ctrl_c_while_the_command_is_loading_ends_in_one_line(tmp_path):
    (tmp_path / "click.py").write_text("raise KeyboardInterrupt")  # `-m` looks in the working folder first
    run = subprocess.run([*COMMAND, "kit"], cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (130, "Stopped before any work began.\n")


def test_a_console_that_is_not_utf_8_gets_question_marks(tmp_path):
    (tmp_path / "dragon.json").write_text(json.dumps({**SAVED, "name": "Дракон"}), encoding="utf-8")
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    run = subprocess.run([*COMMAND, "check", tmp_path / "dragon.json"], capture_output=True, env=environment)
    assert run.returncode == 0
    assert run.stdout.startswith(b"??????")
