"""The options that several commands share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from delvekit.rules.errors import DelvekitError
from delvekit.typed import SCALES, seed_from, table_inches, tidy, whole_squares

if TYPE_CHECKING:
    from delvekit.layouts.model import Settings, Table
    from delvekit.printables.paper import PrintOptions

Command = TypeVar("Command", bound=Callable[..., Any])

SCENARIOS = ("basic", "capture-the-flag", "death-match", "crusade", "snatch-and-grab")
FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


class Words(click.Choice[str]):
    """A choice in which case, spaces and `&` do not matter: `Snatch & Grab` is `snatch-and-grab`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        def letters(text: str) -> str:
            return re.sub(r"[\s_-]", "", text.lower().replace("&", "and"))

        spellings = {letters(choice): choice for choice in self.choices}
        return super().convert(spellings.get(letters(value), value), param, ctx)


def read_with(reader: Callable[[str], Any]) -> Callable[[click.Context, click.Parameter, str | None], Any]:
    def callback(ctx: click.Context, param: click.Parameter, text: str | None) -> Any:
        try:
            return None if text is None else reader(text)
        except DelvekitError as error:
            raise click.BadParameter(str(error)) from None

    return callback


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            option(command)
        return command

    return decorate


def _count(name: str, about: str) -> Callable[[Any], Any]:
    return click.option(f"--{name}", type=int, metavar="N", help=about)


scenario_option = click.option("--scenario", type=Words(SCENARIOS), help="The way to win.  [new dungeons: basic]")
seed_option = click.option(
    "--seed", metavar="N|WORD", callback=read_with(seed_from), help="The same seed gives the same result."
)
token_options = together(
    _count("portals", "URTS portals, 2 to 6, or 0 for none.  [default: 3 to 5]"),
    _count("encounters", "Encounter tokens, 1 or 2 a chamber."),
    _count("chests", "Containers.  [default: 6 or 7 a player]"),
    _count("specials", "Special spots.  [default: 1 an entrance]"),
    _count("candidates", "Places for the flag or lair, 4 or 6."),
)
dungeon_options = together(
    _count("players", "Rival parties, 2 to 6.  [default: 4]"),
    scenario_option,
    seed_option,
    click.option(
        "--table",
        metavar="SIZE",
        callback=read_with(table_inches),
        help="The room that you have, such as 30x44in or 76x112cm.  [default: to suit the players]",
    ),
    click.option("--name", metavar="TEXT", callback=read_with(tidy), help="Your own name for the dungeon."),
    click.option("--tiles", metavar="NAME|FILE", multiple=True, help="Build from a tile set that you own. Repeatable."),
    click.option("--system", type=Words(["dungeoncrawl"]), help="The rule set."),
    _count("entrances", "Entrances, up to 8.  [default: 1 a player]"),
    _count("chambers", "Chambers.  [default: 2 an entrance, and 4 more]"),
    token_options,
    click.option("--vault", is_flag=True, help="Add a sealed room with a prize, which only a portal reaches."),
)
paper_option = click.option(
    "--paper", type=Words(["a4", "letter"]), default="a4", show_default=True, help="Paper size."
)
theme_option = click.option(
    "--theme", metavar="NAME|FILE", default="stone", show_default=True, help="The colours; see `delvekit theme`."
)
look_options = together(
    paper_option,
    theme_option,
    click.option("--scale", type=Words(SCALES), default="1in", show_default=True, help="The size of a printed square."),
)


def print_options_from(paper: str, theme: str, scale: str = "1in", walls: str = "folded") -> "PrintOptions":
    from delvekit.kit import print_options

    return print_options(paper, theme, scale, walls)


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, "", ()) and value is not False}


def request_from(options: dict[str, Any], scale: str = "1in") -> "tuple[Settings, Table | None]":
    from delvekit.layouts.model import Settings, Table

    chosen = given(options)
    inches = chosen.pop("table", None)
    return Settings(**chosen), Table(*(whole_squares(side, SCALES[scale]) for side in inches)) if inches else None
