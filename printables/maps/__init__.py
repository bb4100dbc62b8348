"""Maps of a dungeon: the bare plan, the plan with its tokens and labels, its legend, and the whole sheet."""

from delvekit.printables.maps.fitted import Fitting, fit_map, level_map
from delvekit.printables.maps.key import legend, room_key
from delvekit.printables.maps.levels import one_level
from delvekit.printables.maps.plan import plan_picture
from delvekit.printables.maps.sheet import map_heading, map_sheet
from delvekit.printables.maps.symbols import terrain_sign
from delvekit.printables.maps.views import View

__all__ = [
    "Fitting",
    "View",
    "fit_map",
    "legend",
    "level_map",
    "map_heading",
    "map_sheet",
    "one_level",
    "plan_picture",
    "room_key",
    "terrain_sign",
]
