"""What other programs rely on: the schema, the documented API, pipes and batches."""

import doctest
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

import delvekit
from delvekit.cli import main
from delvekit.layouts.file import model_schema
from delvekit.layouts.geometry import wall_edges

DOCS = Path(__file__).parents[1] / "docs"
FIXTURES = sorted((Path(__file__).parent / "fixtures").glob("version-*.json"))
COMMAND = [sys.executable, "-m", "delvekit"]


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)


def test_the_shipped_schema_is_the_models():
    assert run("schema").stdout_bytes == model_schema(), "run docs/make_schema.py"


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda file: file.stem)
def test_the_schema_takes_real_files_and_refuses_broken_ones(fixture):
    schema, record = json.loads(run("schema").stdout), json.loads(fixture.read_bytes())
    jsonschema.validate(record, schema)
    record["levels"][0]["spaces"][0]["cells"][0] = [1]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(record, schema)


def test_the_python_page_runs_and_names_the_whole_api(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = DOCS / "python.md"
    result = doctest.testfile(str(page), module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert (result.failed, result.attempted > 10) == (0, True)
    for name in delvekit.__all__:
        assert getattr(delvekit, name)
        assert f"`{name}" in page.read_text(encoding="utf-8")


def test_the_client_in_the_docs_finds_the_walls(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("dungeon.json").write_bytes(FIXTURES[-1].read_bytes())
    client = {}
    exec(re.search(r"```python\n(.*?)```", (DOCS / "file-format.md").read_text(encoding="utf-8"), re.DOTALL)[1], client)
    assert client["walls"] == set(map(frozenset, wall_edges(delvekit.load("dungeon.json").levels[0])))


def test_a_dungeon_goes_down_a_pipe_and_its_report_is_json():
    made = run("generate", "--players", "3", "--seed", "2", "--out", "-")
    assert "seed 2" in made.stderr
    report = json.loads(run("check", "-", "--json", input=made.stdout_bytes).stdout)
    assert (report["sound"], report["fair"], report["faults"]) == (True, True, [])
    assert {len(measure["values"]) for measure in report["measures"]} == {3}
    record = json.loads(made.stdout_bytes)
    record["table"]["width"] = 5
    broken = run("check", "-", "--json", input=json.dumps(record))
    assert broken.exit_code == 1
    assert "hangs off" in json.loads(broken.stdout)["faults"][0]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("--scenario cr", "plain,crusade"), ("--theme in", "plain,ink-saver"), ("--party my", "file,my")],
)
def test_the_shell_is_offered_values_and_files(typed, offered):
    shell = {"_DELVEKIT_COMPLETE": "bash_complete", "COMP_WORDS": f"delvekit kit {typed}", "COMP_CWORD": "3"}
    assert CliRunner().invoke(main, env=shell, prog_name="delvekit").stdout.split() == [offered]


def test_a_batch_down_a_pipe_is_a_line_for_each_single_run():
    options = ["generate", "--players", "2", "--out", "-"]
    lines = run(*options, "--seed", "4", "--count", "3").stdout_bytes.splitlines()
    assert list(map(json.loads, lines)) == [
        json.loads(run(*options, "--seed", seed).stdout_bytes) for seed in (4, 5, 6)
    ]


@pytest.mark.skipif(os.name == "nt", reason="needs process groups and a pseudo-terminal")
def test_ctrl_c_stops_a_batch_cleanly_and_a_terminal_sees_progress(tmp_path):
    screen, terminal = os.openpty()
    batch = subprocess.Popen(
        [*COMMAND, "generate", "--players", "2", "--seed", "1", "--count", "5000", "--out", tmp_path],
        stderr=terminal,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while len(list(tmp_path.glob("*.json"))) < 4 and batch.poll() is None:
        time.sleep(0.05)
    os.killpg(batch.pid, signal.SIGINT)
    assert batch.wait(60) == 130
    shown = os.read(screen, 100_000).decode()
    assert "/5000" in shown
    assert "Stopped after" in shown
    assert "Traceback" not in shown
    assert all(delvekit.check(delvekit.load(file)).fair for file in tmp_path.iterdir())
    with pytest.raises(ProcessLookupError):
        os.killpg(batch.pid, 0)
