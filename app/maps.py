"""The map of a dungeon, as a file's bytes."""

from typing import Literal

from delvekit.basics.checksums import sealed
from delvekit.basics.options import Option, cleaned
from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.lock import one_at_a_time
from delvekit.printables.maps.files import map_file
from delvekit.printables.maps.levels import one_level
from delvekit.printables.paper import print_options
from delvekit.rule_sets import require_sound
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
    drawn = dungeon if level is None else one_level(dungeon, LEVEL.read(level))
    return sealed(
        map_file(drawn, print_options(printing), view, f".{format}"), "players" if view == "player" else "kit"
    )
