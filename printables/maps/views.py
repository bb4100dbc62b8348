"""Who a map is for, and so what it shows."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from delvekit.layouts.model import TOKEN_KINDS, Dungeon, Level, Marker
from delvekit.printables.art.ground import Ground
from delvekit.rules.rulebook import load_rulebook

View = Literal["host", "player"]


def shown(level: Level, view: View) -> Level:
    """The level as a reader may know it. Players see no secret door, no sealed room and no token but entrances."""
    if view == "host":
        return level
    spaces = tuple(space for space in level.spaces if not space.sealed) or level.spaces
    known = {cell for space in spaces for cell in space.cells}
    links = tuple(link for link in level.links if link.kind != "secret" and known.issuperset(link.edges[0]))
    terrain = tuple(
        replace(area, cells=cells) for area in level.terrain if (cells := tuple(filter(known.__contains__, area.cells)))
    )
    seen = [marker for marker in level.markers_of("dressing") if marker.cells[0] in known]
    return Level(spaces, links, terrain, (*level.markers_of("entrance"), *seen))


def tokens_of(level: Level) -> list[Marker]:
    return [marker for marker in level.markers if marker.kind in TOKEN_KINDS]


def seeks_lair(dungeon: Dungeon) -> bool:
    """Whether the dungeon's objectives stand for a lair, and not a flag."""
    scenario = load_rulebook().scenarios.get(dungeon.settings.scenario)
    return scenario is not None and scenario.candidates == "lair"


@lru_cache(maxsize=4)
def ground_of(level: Level) -> Ground:
    return Ground(level)
