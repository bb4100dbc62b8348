"""Dungeon files on the command line, where `-` stands for a pipe."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import delvekit

if TYPE_CHECKING:
    from delvekit.layouts.model import Dungeon

PIPE = Path("-")


def load_dungeon(file: Path) -> "Dungeon":
    from delvekit.layouts.file import LARGEST_FILE, decode
    from delvekit.rules.reading import user_text

    if file != PIPE:
        return delvekit.load(file)
    return decode(user_text(click.open_file("-", "rb"), "The input", LARGEST_FILE), "The input")


def save_dungeon(dungeon: "Dungeon", out: Path, summary: str) -> None:
    """Down a pipe goes the file alone, and the summary goes to standard error."""
    from delvekit.layouts.file import encode

    if out == PIPE:
        click.echo(encode(dungeon), nl=False)
        click.echo(summary, err=True)
    else:
        delvekit.save(dungeon, out)
        click.echo(f"{summary}\nSaved as {out}")
