"""The commands that draw."""

from pathlib import Path
from typing import Any, Literal

import click

import delvekit
from delvekit.basics.checksums import Owner
from delvekit.cli.destinations import Out, destination, namer, out_option
from delvekit.cli.early_checks import check_files, checked_request
from delvekit.cli.fairest import fairest_dungeon, fairest_option
from delvekit.cli.options import (
    FILE,
    Words,
    dungeon_options,
    printing_for,
    printing_options,
    saved_scale_option,
)
from delvekit.cli.pipes import PIPE, load_dungeon
from delvekit.cli.summaries import headline, verdict, warn_of_lacking_letters, what_to_print
from delvekit.cli.voice import Command
from delvekit.options import PRINTING, SETTINGS, at_scale, given
from delvekit.ownership import folder_for_kit
from delvekit.saving import slug, write_files
from delvekit.settings.printing import Printing


@click.command(cls=Command)
@click.argument("file", type=FILE, required=False)
@dungeon_options
@fairest_option
@printing_options(*(name for name in PRINTING if name != "scale"))
@saved_scale_option
@click.option("--out", type=Path, metavar="FOLDER", help="Where the kit goes.  [default: NAME-kit]")
def kit(file: Path | None, fairest: bool, out: Path | None, **options: Any) -> None:
    """Make a dungeon and all that you print to play it.

    With FILE, make the kit for a saved dungeon.
    """
    look = {name: options.pop(name) for name in PRINTING}
    flags = [f"--{SETTINGS[name].flag}" for name in given(options)] + ["--fairest"] * fairest
    if file and flags:
        raise click.UsageError(
            f"{', '.join(flags)} cannot change a saved dungeon. Leave out either that or {file}. "
            "For new tokens or another scenario, use `delvekit restock`."
        )
    check_files(look)
    settings, table = checked_request(options, look["scale"] or "1in")
    dungeon = load_dungeon(file) if file else (fairest_dungeon if fairest else delvekit.generate)(settings, table)
    printing = printing_for(dungeon, look)
    dungeon = at_scale(dungeon, printing.scale)
    written = delvekit.write_kit(dungeon, out or folder_for_kit(Path(f"{slug(dungeon.name)}-kit"), dungeon), printing)
    warn_of_lacking_letters(*written.unprintable)
    if printing.add_on:  # it is played on the owner's board, so the deal's table and verdict do not apply
        click.echo(f"{click.style(dungeon.name, bold=True)}\nAn add-on for your own board and tiles.\n")
    else:
        click.echo(f"{headline(dungeon, options['table'])}\n{verdict(written.fairness)}\n")
    from_a_box = bool(dungeon.levels[0].placements) and not printing.quick
    click.echo("\n".join(what_to_print(written, printing.paper.title(), from_a_box=from_a_box)))
    if dungeon.settings.has_scenario and not (
        printing.quick or from_a_box or "tiles.pdf" in written.optional or printing.since
    ):
        click.echo("Short of time? --quick makes a flat kit in about a third of it.")


@click.command("map", cls=Command)
@click.argument("file", type=FILE)
@click.option(
    "--view",
    type=Words(["host", "player"]),
    default="host",
    show_default=True,
    help="The players' view has no tokens but the entrances, and no secrets.",
)
@click.option("--level", type=int, metavar="N", help="Only this level, counted from the top.  [default: all]")
@printing_options("paper", "margin", "theme")
@saved_scale_option
@out_option("A .svg, .png or .pdf file, or a folder.  [default: beside FILE, as .png]")
def draw_map(file: Path, view: Literal["host", "player"], level: int | None, out: Out | None, **look: Any) -> None:
    """Draw the map of a saved dungeon."""
    check_files(look)
    dungeon = load_dungeon(file)
    usual = Path(f"{slug(dungeon.name)}.png") if file == PIPE else file.with_suffix(".png")
    format = (out.path if out and not out.is_folder else usual).suffix[1:]
    content = delvekit.draw_map(dungeon, format, view=view, level=level, printing=printing_for(dungeon, look))
    if look["paper"] != Printing().paper and format.lower() != "pdf":
        click.echo("Note: only a PDF has a paper size, so --paper is ignored.", err=True)
    owner: Owner = "players" if view == "player" else "kit"
    path = destination(out, usual, namer(content, after_input=file != PIPE, owner=owner))
    write_files({path: content}, owner)
    warn_of_lacking_letters(dungeon.name, str(dungeon.settings.seed))
    click.echo(f"Saved {path}")
