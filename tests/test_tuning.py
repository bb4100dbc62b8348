"""The quick way out of a command loses nothing."""

import subprocess
import sys

import pytest

PROGRAM = """
import sys
from delvekit.tuning import run_as_the_program

def program():
    import atexit
    atexit.register(print, "tidied", end="")
    print("unflushed", end=" ")
    sys.exit({status!r})

run_as_the_program(program)
"""


@pytest.mark.parametrize(("status", "code", "said"), [(0, 0, ""), (3, 3, ""), ("No good.", 1, "No good.\n")])
def test_output_status_and_a_librarys_tidying_all_survive(status, code, said, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    run = subprocess.run([sys.executable, "-c", PROGRAM.format(status=status)], capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (code, "unflushed tidied", said)
