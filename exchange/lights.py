"""The lights of a level: its fires, its lava, and the daylight on its stairs."""

import math
from dataclasses import dataclass

from msgspec import Struct

from delvekit.basics.reading import read_template
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Cell, Level, Point
from delvekit.printables.art.ground import ground_of
from delvekit.printables.theme import Theme

_SPACING = 3  # squares between the lights of one glowing patch


class _Source(Struct, frozen=True, forbid_unknown_fields=True):
    reach: float
    colour: str
    flickers: bool = False


class _Sources(Struct, frozen=True, forbid_unknown_fields=True):
    stairs: _Source
    props: dict[str, _Source]
    terrain: dict[str, _Source]


@dataclass(frozen=True)
class Light:
    middle: Point
    reach: float
    colour: str  # "#rrggbb"
    flickers: bool


def lights_of(level: Level, theme: Theme) -> list[Light]:
    sources, ground = read_template("lights.toml", _Sources), ground_of(level)
    found = [(flight.at(0, 0.5), sources.stairs) for flight in ground.flights]
    for marker in level.markers:
        if marker.kind in ("dressing", "feature") and marker.name in sources.props:
            left, top, right, bottom = bounds(marker.cells)
            found.append((((left + right) / 2, (top + bottom) / 2), sources.props[marker.name]))
    for patch in ground.patches:
        if patch.kind in sources.terrain:
            found += [((x + 0.5, y + 0.5), sources.terrain[patch.kind]) for x, y in _spread(patch.cells)]
    return [Light(at, each.reach, getattr(theme.art, each.colour).lower(), each.flickers) for at, each in found]


def _spread(cells: tuple[Cell, ...]) -> list[Cell]:
    """A few cells, from the middle outwards, with one near every part of the patch."""
    left, top, right, bottom = bounds(cells)
    middle = (left + right - 1) / 2, (top + bottom - 1) / 2
    chosen: list[Cell] = []
    for cell in sorted(cells, key=lambda cell: (math.dist(cell, middle), cell)):
        if all(math.dist(cell, other) >= _SPACING for other in chosen):
            chosen.append(cell)
    return chosen
