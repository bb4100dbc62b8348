"""Dungeon files on the command line, where `-` stands for a pipe."""

import sys
from pathlib import Path

import click

import delvekit
from delvekit.layouts.file import LARGEST_FILE, decode, encode
from delvekit.layouts.model import Dungeon
from delvekit.rules.errors import DelvekitError
from delvekit.rules.reading import read_user_text, user_text

PIPE = Path("-")


def read_input(file: Path, largest: int) -> tuple[str, str]:
    """A file's text, and what to call it in a refusal."""
    if file != PIPE:
        return read_user_text(file, largest), str(file)
    if sys.stdin is None:
        raise DelvekitError("Nothing is piped in. Give a file's name in place of -.")
    return user_text(sys.stdin.buffer, "The input", largest), "The input"


def load_dungeon(file: Path) -> Dungeon:
    return decode(*read_input(file, LARGEST_FILE))


def save_dungeon(dungeon: Dungeon, out: Path, summary: str) -> None:
    """Down a pipe goes the file alone, and the summary goes to standard error."""
    if out == PIPE:
        click.echo(encode(dungeon), nl=False)
        click.echo(summary, err=True)
    else:
        delvekit.save(dungeon, out)
        click.echo(f"{summary}\nSaved as {out}")
