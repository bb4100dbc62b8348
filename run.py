#!/usr/bin/env python3
"""Run Delvekit from a clone, on a machine that has nothing but Python 3.11 or later.

    python3 run.py kit --players 4      any delvekit command
    python3 run.py test                 the tests; further arguments go to pytest
    python3 run.py lint                 ruff, mypy and the import arrows
    python3 run.py benchmark NAME       a script in benchmarks/, such as speed or soak
    python3 run.py script FILE.py       a script, such as those in docs/

The first run installs what it needs into .venv, beside this file.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
SOURCES = (
    "app",
    "basics",
    "exchange",
    "game",
    "generator",
    "layouts",
    "printables",
    "rules",
    "settings",
    "systems",
    "templates",
)


def install(extra: str = "") -> None:
    """Install the project, unless its needs and its list of files are as they were last time."""
    sources = (
        path
        for folder in SOURCES
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".toml", ".json", ".html", ".css", ".js")
    )
    needs = [(ROOT / name).read_text(encoding="utf-8") for name in ("pyproject.toml", "constraints.txt")]
    state = "\n".join([*needs, *sorted(map(str, sources))])
    stamp = VENV / f"installed-{extra or 'base'}.txt"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == state and (ROOT / "build").exists():
        return
    print("Setting up Delvekit in .venv. The first time takes about a minute.", file=sys.stderr)
    if not (VENV / "pyvenv.cfg").exists():
        venv.create(VENV, with_pip=True)
    # Strict mode links each file into one package tree, which mypy and editors can follow.
    pip = [BIN / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check", "-c", "constraints.txt"]
    run(*pip, "--config-settings", "editable_mode=strict", "-e", f".[{extra}]" if extra else ".", folder=ROOT)
    stamp.write_text(state, encoding="utf-8")


def run(*command: str | Path, folder: Path | None = None) -> None:
    if status := subprocess.call(command, cwd=folder):
        sys.exit(status)


def main(arguments: list[str]) -> None:
    task, rest = arguments[:1], arguments[1:]
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # tests and benchmarks keep every core busy already
    if task == ["test"]:
        install("test")
        # Many tests start the command afresh, and where Python may not cache, each would compile it all again.
        run(BIN / "python", "-m", "compileall", "-q", "build", folder=ROOT)
        run(
            BIN / "pytest",
            "-q",
            "-rsfE",
            "-n",
            "auto",
            "--dist",
            "loadfile",
            "--no-loadscope-reorder",
            *rest,
            folder=ROOT,
        )
    elif task == ["lint"]:
        install("lint")
        run(BIN / "ruff", "check", ".", folder=ROOT)
        run(BIN / "ruff", "format", "--check", ".", folder=ROOT)
        run(BIN / "mypy", "-p", "delvekit", folder=ROOT)
        run(BIN / "lint-imports", folder=ROOT)
    elif task == ["benchmark"] and rest:
        install("fitting" if rest[0] == "fitting" else "benchmark")
        run(BIN / "python", ROOT / "benchmarks" / f"{rest[0]}.py", *rest[1:])
    elif task == ["script"]:
        install()
        run(BIN / "python", *rest)
    else:
        install()
        run(BIN / "delvekit", *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("Delvekit needs Python 3.11 or later.")
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
