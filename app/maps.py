"""The map of a dungeon, as a file's bytes."""

from typing import Literal

from delvekit.basics.checksums import sealed
from delvekit.basics.errors import DelvekitError
from delvekit.basics.options import Option, cleaned
from delvekit.layouts.model import Dungeon
from delvekit.layouts.playtest import Playtest
from delvekit.printables.drawing.lock import one_at_a_time
from delvekit.printables.drawing.pdf import to_pdf, to_png
from delvekit.printables.drawing.svg import to_svg
from delvekit.printables.maps.files import map_file
from delvekit.printables.maps.heat import heat_sheet
from delvekit.printables.maps.levels import one_level
from delvekit.printables.paper import print_options
from delvekit.rule_sets import known_to_players, require_sound
from delvekit.settings.printing import Printing

VIEW = Option("View", "Who the map is for.", "choice", ("host", "player"), flag="view", name="view")
LEVEL = Option("Level", "From 1.", "count", flag="level", name="level")


@one_at_a_time
def draw_map(
    dungeon: Dungeon,
    format: str = "svg",
    *,
    view: Literal["host", "player"] = "host",
    level: int | None = None,
    printing: Printing | None = None,
) -> bytes:
    """The map with its title and legend, as `svg`, `png` or `pdf`. It heeds `printing`'s theme, scale and paper.

    It shows every level, unless one is chosen by its number from 1.
    """
    view, printing = VIEW.read(view), cleaned(printing or Printing(scale=dungeon.scale))
    require_sound(dungeon)
    dungeon = known_to_players(dungeon) if view == "player" else dungeon
    drawn = dungeon if level is None else one_level(dungeon, LEVEL.read(level))
    return sealed(
        map_file(drawn, print_options(printing), view, f".{format}"), "players" if view == "player" else "kit"
    )


def picture_format(format: str) -> str:
    if format.lower() not in ("svg", "png", "pdf"):
        raise DelvekitError("A heat map is a .svg, .png or .pdf file. End its name with one of those.")
    return format.lower()


@one_at_a_time
def draw_heat_map(
    dungeon: Dungeon, report: Playtest, format: str = "svg", *, printing: Printing | None = None
) -> bytes:
    """Where a playtest's parties walked, fought and fell, as `svg`, `png` or `pdf`, in `printing`'s theme."""
    format, theme = picture_format(format), print_options(cleaned(printing or Printing())).theme
    sheet = heat_sheet(dungeon, report, theme)
    if format == "svg":
        return sealed(to_svg(sheet, dungeon.name), "kit")
    return sealed(to_pdf([sheet], dungeon.name) if format == "pdf" else to_png(sheet), "kit")
