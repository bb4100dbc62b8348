"""The commands that draw."""

from pathlib import Path
from typing import Any, Literal

import click

import delvekit
from delvekit.asking import PRINTING, SETTINGS, given
from delvekit.cli.options import FILE, Words, dungeon_options, look_options, printing_options
from delvekit.cli.pipes import load_dungeon
from delvekit.cli.summaries import headline, verdict, warn_of_lacking_letters, what_to_print
from delvekit.cli.vetting import vet_files, vetted_request
from delvekit.printables.printing import Printing
from delvekit.saving import slug, write_files


@click.command()
@click.argument("file", type=FILE, required=False)
@dungeon_options
@printing_options(*PRINTING)
@click.option("--out", type=Path, metavar="FOLDER", help="Where the kit goes.  [default: NAME-kit]")
def kit(file: Path | None, out: Path | None, **options: Any) -> None:
    """Make a dungeon and all that you print to play it.

    With FILE, make the kit for a saved dungeon.
    """
    look = {name: options.pop(name) for name in PRINTING}
    printing = Printing(**look)
    if file and given(options):
        flags = ", ".join(f"--{SETTINGS[name].flag}" for name in given(options))
        raise click.UsageError(
            f"{flags} cannot change a saved dungeon. Leave out either that or {file}. "
            "For new tokens or another scenario, use `delvekit restock`."
        )
    vet_files(look)
    settings, table = vetted_request(options, printing.scale)
    dungeon = load_dungeon(file) if file else delvekit.generate(settings, table)
    written = delvekit.write_kit(dungeon, out or Path(f"{slug(dungeon.name)}-kit"), printing)
    warn_of_lacking_letters(*written.unprintable)
    click.echo(f"{headline(dungeon, printing.scale)}\n{verdict(written.fairness)}\n")
    click.echo("\n".join(what_to_print(written, printing.paper.title())))


@click.command("map")
@click.argument("file", type=FILE)
@click.option(
    "--view",
    type=Words(["host", "player"]),
    default="host",
    show_default=True,
    help="The players' view has no tokens but the entrances, and no secrets.",
)
@click.option("--level", type=int, metavar="N", help="Only this level, counted from the top.  [default: all]")
@look_options
@click.option("--out", type=FILE, help="A .svg, .png or .pdf file.  [default: beside FILE, as .png]")
def draw_map(file: Path, view: Literal["host", "player"], level: int | None, out: Path | None, **look: Any) -> None:
    """Draw the map of a saved dungeon."""
    vet_files(look)
    dungeon, out = load_dungeon(file), out or file.with_suffix(".png")
    write_files({out: delvekit.draw_map(dungeon, out.suffix[1:], view=view, level=level, printing=Printing(**look))})
    warn_of_lacking_letters(dungeon.name, str(dungeon.settings.seed))
    click.echo(f"Saved {out}")
