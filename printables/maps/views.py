"""Who a map is for, and so what it shows."""

from typing import Literal

from msgspec.structs import replace

from delvekit.layouts.model import TOKEN_KINDS, Dungeon, Level, Marker
from delvekit.rules.rulebook import load_rulebook

View = Literal["host", "player"]


def shown(level: Level, view: View) -> Level:
    """What a reader may know. Players see no secret door, sealed room, hidden thing or token but entrances."""
    if view == "host":
        return level
    spaces = tuple(space for space in level.spaces if not space.sealed) or level.spaces
    known = {cell for space in spaces for cell in space.cells}
    links = tuple(link for link in level.links if link.kind != "secret" and known.issuperset(link.edges[0]))
    terrain = tuple(
        replace(area, cells=cells) for area in level.terrain if (cells := tuple(filter(known.__contains__, area.cells)))
    )
    seen = [m for m in level.markers if m.kind not in TOKEN_KINDS and not m.host_only and m.cells[0] in known]
    return replace(level, spaces=spaces, links=links, terrain=terrain, markers=(*level.markers_of("entrance"), *seen))


def tokens_of(level: Level) -> list[Marker]:
    return [marker for marker in level.markers if marker.kind in TOKEN_KINDS]


def seeks_lair(dungeon: Dungeon) -> bool:
    """Whether the dungeon's objectives stand for a lair, and not a flag."""
    scenario = load_rulebook().scenarios.get(dungeon.settings.scenario)
    return scenario is not None and scenario.candidates == "lair"
