"""The map of a dungeon, as a file's bytes."""

from typing import Literal

from delvekit.layouts.model import Dungeon
from delvekit.layouts.validation import require_sound
from delvekit.printables.maps.files import map_file
from delvekit.printables.maps.levels import one_level
from delvekit.printables.paper import print_options
from delvekit.printables.printing import Printing
from delvekit.rules.errors import DelvekitError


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
    if view not in ("host", "player"):
        raise DelvekitError(f"--view must be host or player, not {view!r}.")
    require_sound(dungeon)
    drawn = dungeon if level is None else one_level(dungeon, level)
    return map_file(drawn, print_options(printing or Printing()), view, f".{format}")
