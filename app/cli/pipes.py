"""Dungeon files on the command line, where `-` stands for a pipe."""

import sys
from pathlib import Path

import click

import delvekit
from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import FileKind
from delvekit.basics.reading import read_user_text, user_text
from delvekit.cli.destinations import Out, destination
from delvekit.layouts.file import LARGEST_FILE, decode, encode
from delvekit.layouts.model import Dungeon
from delvekit.ownership import name_for_dungeon

PIPE = Path("-")


def read_input(file: Path, wanted: FileKind, largest: int) -> tuple[str, str]:
    """A file's text, and what to call it in a refusal."""
    if file != PIPE:
        return read_user_text(file, wanted, largest), str(file)
    if sys.stdin is None:
        raise DelvekitError("Nothing is piped in. Give a file's name in place of -.")
    return user_text(sys.stdin.buffer.read(largest + 1), "The input", wanted, largest), "The input"


def load_dungeon(file: Path) -> Dungeon:
    return decode(*read_input(file, "dungeon", LARGEST_FILE))


def save_dungeon(dungeon: Dungeon, out: Out | None, usual: Path, summary: str, source: Path | None = None) -> None:
    """Down a pipe goes the file alone, and the summary goes to standard error. Piped in is piped out."""
    if (out.path if out else source) == PIPE:
        click.echo(encode(dungeon), nl=False)
        click.echo(summary, err=True)
    else:
        delvekit.save(dungeon, path := destination(out, usual, lambda name: name_for_dungeon(name, dungeon)))
        click.echo(f"{summary}\nSaved as {path}")
