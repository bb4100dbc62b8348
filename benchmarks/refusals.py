"""Time a refusal past each limit, as a whole process with 1 GB of memory. Prints a table of docs/figures.md.

    python3 run.py benchmark refusals

The cap is set with setrlimit, which Windows lacks.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

RUNS = 5
SAVED = json.loads((Path(__file__).parents[1] / "tests" / "fixtures" / "version-1.json").read_bytes())
FLOOR = {"id": "A", "kind": "chamber", "cells": [[x, y] for x in range(800) for y in range(800)]}
ROOMS = [{"x": 4 * x, "y": 4 * y, "w": 3, "h": 3} for x in range(40) for y in range(40)]

# What is past its limit, the command, and what its file holds.
CASES = [
    ("A table", "kit --table 999x999", ""),
    ("Chambers", "kit --chambers 99999", ""),
    ("A TOML file’s size", "kit --rules in.toml", "#" * 50_000_000),
    ("Its nesting", "kit --theme in.toml", "a = " + "[" * 190_000),
    ("Members of a party", "kit --party in.toml", 'name = "A"\n' + '[[members]]\nname = "A"\n' * 8000),
    ("Your own features", "kit --feature-file in.toml", '[[feature]]\nname = "A"\n' * 8000),
    ("Kinds of piece", "kit --tiles in.toml", 'name = "A"\n' + '[[pieces]]\nlabel = "A"\n' * 8000),
    ("A dungeon file’s size", "kit in.toml", " " * 50_000_000),
    ("Its floor", "check in.toml", json.dumps({**SAVED, "levels": [{"spaces": [FLOOR]}]})),
    ("An imported map’s size", "import in.toml", " " * 50_000_000),
    ("Its floor", "import in.toml", json.dumps({"rects": ROOMS, "doors": []})),
    ("An exported picture", "export in.toml --pixels 350", json.dumps(SAVED)),
]


def refusal(words: str, folder: str) -> tuple[float, str]:
    start = time.perf_counter()
    run = subprocess.run([sys.executable, "-m", "delvekit", *words.split()], cwd=folder, capture_output=True, text=True)
    if not run.stderr.startswith("Error: ") or "not enough memory" in run.stderr:
        sys.exit(f"`delvekit {words}` was not refused: {run.stderr}")
    return time.perf_counter() - start, run.stderr


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
    print("| Past the limit | Refused in |\n|---|---|")
    for limit, words, content in CASES:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "in.toml").write_text(content, encoding="utf-8")
            seconds, messages = zip(*(refusal(words, folder) for _ in range(RUNS)), strict=True)
        print(f"| {limit} | {median(seconds):.2f} s |", flush=True)
        print(messages[0][:150].strip(), file=sys.stderr)
