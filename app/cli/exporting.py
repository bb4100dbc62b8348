"""The command that writes dungeons for other programs."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from delvekit.basics.errors import DelvekitError
from delvekit.cli.early_checks import check_files
from delvekit.cli.options import FILE, Words, theme_option
from delvekit.cli.pipes import load_dungeon
from delvekit.cli.voice import Command
from delvekit.ownership import folder_for_files
from delvekit.saving import write_files
from delvekit.settings.exporting import EXPORT_FORMATS


@click.command(cls=Command)
@click.argument("files", type=FILE, nargs=-1, required=True, metavar="FILE...")
@click.option("--format", type=Words(EXPORT_FORMATS), default="uvtt", show_default=True, help="What to write.")
@click.option("--pixels", type=int, metavar="N", help="Pixels to a square.  [default: to suit the format]")
@click.option("--grid/--no-grid", default=True, help="Draw the grid on pictures, or leave that to the client.")
@theme_option
@click.option("--out", type=Path, metavar="FOLDER", help="Where the files go.  [default: NAME-FORMAT for each]")
def export(files: tuple[Path, ...], format: Any, out: Path | None, **options: Any) -> None:
    """Write saved dungeons for a virtual tabletop, a map editor or a game engine."""
    check_files(options)
    dungeons = {file: load_dungeon(file) for file in dict.fromkeys(files)}
    from delvekit.exporting import distinct_stems, exported, warn_of_unused

    warn_of_unused(format, **options)
    written: dict[Path, bytes] = {}
    for (file, dungeon), stem in zip(dungeons.items(), distinct_stems(dungeons.values()), strict=True):
        try:
            made = exported(dungeon, format, stem=stem, **options)
        except DelvekitError as error:
            if len(dungeons) == 1:
                raise
            raise DelvekitError.of(replace(error.problem, words=(f"{file}: ", *error.problem.words))) from None
        folder = out or folder_for_files(Path(f"{stem}-{format}"), made)
        written |= {folder / name: content for name, content in made.items()}
    write_files(written)
    for path in written:
        click.echo(f"Saved {path}")
