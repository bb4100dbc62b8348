"""The commands that draw."""

from pathlib import Path
from typing import Any, Literal

import click

import delvekit
from delvekit.cli.options import FILE, Words, dungeon_options, given, paper_option, request_from
from delvekit.cli.summaries import headline, verdict, warn_of_lacking_letters


@click.command()
@click.argument("file", type=FILE, required=False)
@dungeon_options
@paper_option
@click.option("--walls", type=Words(["folded", "flat"]), default="folded")
@click.option("--out", type=Path, metavar="FOLDER", help="Where the kit goes.  [default: NAME-kit]")
def kit(file: Path | None, paper: Any, walls: Any, out: Path | None, **options: Any) -> None:
    """Make a dungeon and all that you print to play it.

    With FILE, make the kit for a saved dungeon.
    """
    from delvekit.saving import slug

    if file and given(options):
        flags = ", ".join(f"--{name}" for name in given(options))
        raise click.UsageError(f"{flags} cannot change a saved dungeon. Leave out either that or {file}.")
    dungeon = delvekit.load(file) if file else delvekit.generate(*request_from(options))
    written = delvekit.write_kit(dungeon, out or Path(f"{slug(dungeon.name)}-kit"), paper=paper, walls=walls)
    warn_of_lacking_letters(dungeon.name, str(dungeon.settings.seed))
    click.echo(f"{headline(dungeon)}\n{verdict(written.fairness)}\n")
    for name, sheets in [*written.sheets.items(), ("in all", sum(written.sheets.values()))]:
        click.echo(f"  {name:<16}{sheets:>3} sheets")
    click.echo(f"\nPrint on {paper.title()}, one-sided, at actual size. Start with {written.folder / 'guide.pdf'}")


@click.command("map")
@click.argument("file", type=FILE)
@click.option(
    "--view",
    type=Words(["host", "player"]),
    default="host",
    show_default=True,
    help="The players' view has no tokens but the entrances, and no secrets.",
)
@paper_option
@click.option("--out", type=FILE, help="A .svg, .png or .pdf file.  [default: beside FILE, as .png]")
def draw_map(file: Path, view: Literal["host", "player"], paper: str, out: Path | None) -> None:
    """Draw the map of a saved dungeon."""
    from delvekit.layouts.validation import require_sound
    from delvekit.printables.maps.files import map_file
    from delvekit.printables.paper import PAPERS, PrintOptions
    from delvekit.saving import write_files

    dungeon, out = delvekit.load(file), out or file.with_suffix(".png")
    require_sound(dungeon)
    write_files({out: map_file(dungeon, PrintOptions(PAPERS[paper]), view, out.suffix)})
    warn_of_lacking_letters(dungeon.name, str(dungeon.settings.seed))
    click.echo(f"Saved {out}")
