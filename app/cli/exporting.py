"""The command that writes a dungeon for other programs."""

from pathlib import Path
from typing import Any

import click

from delvekit.cli.early_checks import check_files
from delvekit.cli.options import FILE, Words, theme_option
from delvekit.cli.pipes import load_dungeon
from delvekit.cli.voice import Command
from delvekit.ownership import folder_for_files
from delvekit.saving import slug
from delvekit.settings.exporting import EXPORT_FORMATS


@click.command(cls=Command)
@click.argument("file", type=FILE)
@click.option("--format", type=Words(EXPORT_FORMATS), default="uvtt", show_default=True, help="What to write.")
@click.option("--pixels", type=int, metavar="N", help="Pixels to a square.  [default: to suit the format]")
@click.option("--grid/--no-grid", default=True, help="Draw the grid on pictures, or leave that to the client.")
@theme_option
@click.option("--out", type=Path, metavar="FOLDER", help="Where the files go.  [default: NAME-FORMAT]")
def export(file: Path, format: Any, out: Path | None, **options: Any) -> None:
    """Write a saved dungeon for a virtual tabletop, a map editor or a game engine."""
    check_files(options)
    dungeon = load_dungeon(file)
    from delvekit.exporting import exported, warn_of_unused, write_export

    warn_of_unused(format, **options)
    files = exported(dungeon, format, **options)
    for path in write_export(files, out or folder_for_files(Path(f"{slug(dungeon.name)}-{format}"), files)):
        click.echo(f"Saved {path}")
