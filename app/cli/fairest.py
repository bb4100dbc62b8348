"""The `--fairest` flag of the commands that make a dungeon."""

from typing import TYPE_CHECKING

import click

from delvekit.layouts.model import Dungeon, Settings, Table

if TYPE_CHECKING:
    from delvekit.fairest import Tried

fairest_option = click.option(
    "--fairest",
    is_flag=True,
    help="Have bots play one dungeon after another, until one proves even. Takes a minute or more.  "
    "[dungeoncrawl only]",
)


def fairest_dungeon(settings: Settings, table: Table | None) -> Dungeon:
    """It reports on the error stream, since the dungeon may go down a pipe."""
    if not settings.has_scenario or settings.solitaire:
        raise click.UsageError("--fairest needs DungeonCrawl for two players or more.")
    from delvekit.fairest import fairest

    click.echo("Bots are playing, to find a dungeon that favours no entrance.", err=True)
    best = fairest(settings, table, _tell)
    if not best.even:
        click.echo(f"None proved even. Seed {best.dungeon.settings.seed} came nearest, and is kept.", err=True)
    click.echo(f"To have it again at once, give --seed {best.dungeon.settings.seed} without --fairest.\n", err=True)
    return best.dungeon


def _tell(tried: "Tried") -> None:
    verdict = "Kept" if tried.even else "Uneven"
    click.echo(f"  Seed {tried.dungeon.settings.seed}: {tried.gap_words}. {verdict}.", err=True)
