"""Fewer trays for a bent space: where there is only rock in its notch, one tray takes in the rock too."""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from delvekit.layouts.grid import block, bounds
from delvekit.layouts.model import Cell, Level, Terrain
from delvekit.printables.tiles.cutting import Cutter
from delvekit.printables.tiles.packing import Size, fits
from delvekit.printables.tiles.pieces import WALL, walled_faces


def squared_off(level: Level, boxes: Sequence[Size]) -> Level:
    """The level with those notches as squares of rock, which are printed as a round room's corners are."""
    walls, taken = walled_faces(level), {cell for space in level.spaces for cell in space.cells}
    spaces, rock = [], list[Cell]()
    for space in level.spaces:
        parts = [frozenset(block(*rect)) for rect in Cutter(space, walls, boxes, True).rects()]
        while not space.outline and (group := _joinable(parts, taken, boxes)):
            parts = [*(part for part in parts if part not in group), whole := _box_round(group)]
            rock += sorted(whole - taken)
            taken |= whole
        spaces.append(replace(space, cells=tuple(sorted(frozenset().union(*parts)))))
    terrain = (Terrain("rock", passable=False, opaque=True, cells=tuple(rock)),) if rock else ()
    return replace(level, spaces=tuple(spaces), terrain=(*level.terrain, *terrain))


def _box_round(parts: Sequence[frozenset[Cell]]) -> frozenset[Cell]:
    left, top, right, bottom = bounds(cell for part in parts for cell in part)
    return frozenset(block(left, top, right - left, bottom - top))


def _joinable(parts: list[frozenset[Cell]], taken: set[Cell], boxes: Sequence[Size]) -> Sequence[frozenset[Cell]]:
    for group in (*combinations(parts, 2), *combinations(parts, 3)):
        left, top, right, bottom = bounds(cell for part in group for cell in part)
        if any(fits((right - left + 2 * WALL, bottom - top + 2 * WALL), box) for box in boxes):
            notch = _box_round(group).difference(*group)
            if notch and notch.isdisjoint(taken):
                return group
    return ()
