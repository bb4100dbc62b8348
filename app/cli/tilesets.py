"""The command that prints a reusable tile set."""

from pathlib import Path
from typing import Any

import click

from delvekit.cli.early_checks import check_files
from delvekit.cli.options import Words, look_options, printing_options, setting_options
from delvekit.cli.summaries import warn_of_lacking_letters
from delvekit.cli.voice import Command
from delvekit.saving import slug
from delvekit.settings.printing import WALLS, Printing


@click.command(cls=Command)
@click.argument("name", metavar="[NAME|FILE.toml]", default="standard")
@look_options
@click.option("--walls", type=Words(WALLS), default="folded", hidden=True)
@printing_options("cut_files", "backs")
@setting_options("card_file")
@click.option("--out", type=Path, metavar="FOLDER", help="Where the set goes.  [default: NAME-tiles]")
def tileset(name: str, out: Path | None, card_file: str | None, **printing: Any) -> None:
    """Print a reusable set of tiles, once, for `kit --tiles`.

    NAME is standard (the default), express (quicker to lay out), expansion or blocks.
    Or it is room-decks: the sections and cards to deal that game by hand.
    """
    check_files({"tiles": name, **printing})
    from delvekit.tileset import write_tile_set

    written = write_tile_set(
        name, out or Path(f"{slug(Path(name).stem)}-tiles"), Printing(**printing), card_file=card_file
    )
    warn_of_lacking_letters(*written.unprintable)
    for file, sheets in written.sheets.items():
        click.echo(f"  {file:<16}{sheets:>3} sheets")
    sides = "the cards two-sided and the rest one-sided" if printing["backs"] == "duplex" else "one-sided"
    click.echo(f"\nPrint {sides}, at actual size. Start with {written.folder / 'handbook.pdf'}")
    if written.command:
        click.echo(f"Then, for each game: {written.command}")
