"""The command that plays a dungeon."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

import click
import msgspec

import delvekit
from delvekit.cli.early_checks import check_files
from delvekit.cli.options import FILE, Words, printing_options, read_with
from delvekit.cli.pipes import load_dungeon
from delvekit.cli.summaries import headline
from delvekit.cli.voice import Command
from delvekit.options import SETTINGS
from delvekit.saving import require_room_for, write_files
from delvekit.settings.playtesting import EXIT_OPTIONS, MOST_GAMES, USUAL_GAMES, USUAL_SEED

if TYPE_CHECKING:
    from delvekit.layouts.playtest import Playtest, Share

_WIDTH = 100


@click.command(cls=Command)
@click.argument("file", type=FILE)
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    default=USUAL_GAMES,
    show_default=True,
    metavar="N",
    help="More games give narrower margins.",
)
@click.option(
    "--seed",
    metavar="N|WORD",
    callback=read_with(SETTINGS["seed"].read),
    help=f"For the dice.  [default: {USUAL_SEED}]",
)
@click.option("--exit", type=Words(EXIT_OPTIONS), help="The exit option, in a scenario that has them.  [default: A]")
@click.option("--hidden-flag", is_flag=True, help="Find the flag by flipping a coin at each site.")
@click.option("--party", "parties", multiple=True, metavar="FILE", help="A party that plays in every game. Repeatable.")
@printing_options("rules")
@click.option(
    "--temper", "tempers", multiple=True, metavar="NAME", help="Only bots that are greedy, bold or careful. Repeatable."
)
@click.option(
    "--cores", type=click.IntRange(1, 256), metavar="N", help="The result is the same on any number.  [default: all]"
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option(
    "--log",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.jsonl",
    help="Save every event of every game, one to a line.",
)
@click.option(
    "--heat-map",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Draw where parties walk, fight and die, as .png, .svg or .pdf.",
)
def playtest(
    file: Path, games: int, seed: int | str | None, as_json: bool, heat_map: Path | None, **options: Any
) -> None:
    """Have bots play a dungeon, to see who wins and how long it takes.

    FILE is a DungeonCrawl dungeon, or - for a pipe. Seats with no --party get a random standard party.
    """
    check_files(options)
    dungeon = load_dungeon(file)
    if heat_map:
        from delvekit.maps import picture_format

        picture_format(heat_map.suffix[1:])
        require_room_for(heat_map)
    with click.progressbar(
        length=games, label="Playing", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        report = delvekit.playtest(
            dungeon, games, seed=USUAL_SEED if seed is None else seed, progress=bar.update, **options
        )
    click.echo(msgspec.json.encode(report) if as_json else "\n".join([headline(dungeon), *report_lines(report)]))
    if heat_map:
        write_files({heat_map: delvekit.draw_heat_map(dungeon, report, heat_map.suffix[1:])})
    for saved in filter(None, (options["log"], heat_map)):
        click.echo(f"Saved {saved}", err=as_json)


def _row(label: str, cells: Sequence[str]) -> str:
    return f"{label:<24}" + "".join(f"{cell:>10}" for cell in cells)


def _shares(label: str, shares: Sequence["Share"]) -> Iterator[str]:
    yield _row(label, [str(share.number) for share in shares])
    yield _row("  wins", [f"{share.wins:.0%} ±{share.margin * 100:.0f}" for share in shares])


def report_lines(report: "Playtest") -> Iterator[str]:
    yield from ("", fill(report.verdict_words, _WIDTH), fill(report.length_words, _WIDTH), "")
    yield from _shares("Entrance", report.entrances)
    for site in report.candidates:
        yield _row(
            f"  first to site {site.number}", [f"{share:.0%}" if site.games else "-" for share in site.first.values()]
        )
    if not report.solitaire:
        yield from _shares("Seat (1 plays first)", report.seats)
    yield ""
    undecided = (
        [f"Nobody won {report.undecided:.0%} of games."] if report.undecided >= 0.005 and not report.solitaire else []
    )
    for words in (*undecided, report.action_words, report.room_words, f"{report.method_words} Margins are for 95%."):
        yield fill(words, _WIDTH)
    if report.verdict == "uneven" and not report.solitaire:
        yield "`delvekit generate --fairest` looks for a dungeon that is even in play."
    if report.not_played:
        yield from ("", "Not played:", *(f"  {line}" for line in report.not_played))
