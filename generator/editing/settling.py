"""After any change: move aside what no longer has a square, and bring numbers, seals and settings into line."""

import math

import networkx as nx
from msgspec.structs import replace

from delvekit.generator.editing.draft import Draft
from delvekit.generator.editing.markers import is_litter, objection
from delvekit.layouts.feature_tags import RoomRoll, feature_markers, room_roll, with_roll
from delvekit.layouts.features import feature_faults
from delvekit.layouts.grid import block
from delvekit.layouts.locks import called
from delvekit.layouts.model import NUMBERED_KINDS, TOKEN_KINDS, Dungeon, Level, Marker
from delvekit.layouts.routes import space_graph

ASIDE = 5  # squares that a token may be moved to make way
_COUNTS = ("chambers", "entrances", "encounters", "chests", "specials", "candidates", "portals", "minutes")


def settle(draft: Draft) -> Dungeon:
    before = draft.dungeon.levels[0]
    if draft.level() == before:
        return draft.dungeon
    _make_room(draft)
    _renumber(draft)
    _seal(draft)
    _keep_features_legal(draft)
    level = draft.level()
    # The counts that were asked for no longer describe it.
    settings = replace(draft.dungeon.settings, **dict.fromkeys(_COUNTS))
    dungeon = replace(draft.dungeon, settings=settings, levels=(level,))
    if level.placements and _built(level) != _built(before):
        draft.remarks.append("Its floor no longer comes from your tile set, so its kit will have tiles to print.")
        return unboxed(dungeon)
    return dungeon


def unboxed(dungeon: Dungeon) -> Dungeon:
    settings, level = replace(dungeon.settings, tiles=()), replace(dungeon.levels[0], placements=())
    return replace(dungeon, settings=settings, levels=(level,), pieces=(), set_players=None)


def _built(level: Level) -> object:
    return [space.cells for space in level.spaces], set(level.links), level.terrain, level.markers_of("dressing")


def _make_room(draft: Draft) -> None:
    """Tokens step aside. Furniture that has lost its place is gone."""
    placed: dict[int, Marker] = {}
    homeless = []
    for index, marker in sorted(enumerate(draft.markers), key=lambda each: is_litter(each[1])):
        if marker.kind == "entrance" or not objection(draft, marker, placed.values()):
            placed[index] = marker
        elif marker.kind in TOKEN_KINDS:
            homeless.append((index, marker))
    for index, token in homeless:
        x, y = at = token.cells[0]
        squares = [cell for cell in block(x - ASIDE, y - ASIDE, 2 * ASIDE + 1, 2 * ASIDE + 1) if cell in draft.id_at]
        squares.sort(key=lambda cell: (draft.id_at[cell] != draft.id_at.get(at), math.dist(cell, at)))
        tries = (replace(token, cells=(cell,)) for cell in squares)
        if moved := next((each for each in tries if not objection(draft, each, placed.values())), None):
            placed[index] = moved
        else:
            draft.remarks.append(f"There was no square left for {called(token)}.")
    draft.markers = [placed[index] for index in sorted(placed)]


def _renumber(draft: Draft) -> None:
    for kind in NUMBERED_KINDS:
        indices = [index for index, marker in enumerate(draft.markers) if marker.kind == kind]
        for number, index in enumerate(sorted(indices, key=lambda n: draft.markers[n].number or math.inf), 1):
            draft.markers[index] = replace(draft.markers[index], number=number)


def _seal(draft: Draft) -> None:
    """What only a secret door or a portal leads to is sealed. What nothing leads to is a fault, and is left as one."""
    level = draft.level()
    graph = space_graph(replace(level, links=tuple(link for link in level.links if link.kind != "secret")))
    ways_in = {side for link in level.links if link.kind == "secret" for side in draft.sides(link)}
    ways_in |= {draft.id_at[portal.cells[0]] for portal in level.markers_of("portal")}
    parts = sorted(nx.connected_components(graph), key=len, reverse=True)
    for part in parts:
        on_foot = (
            part is parts[0] if not level.markers_of("entrance") else any(draft.spaces[n].kind == "entry" for n in part)
        )
        for name in part:
            draft.spaces[name] = replace(draft.spaces[name], sealed=not on_foot and not ways_in.isdisjoint(part))


def _keep_features_legal(draft: Draft) -> None:
    """A Dungeon Feature that has lost its wall or its doorway goes, and its room counts as having had no space."""
    while faults := list(feature_faults(replace(draft.dungeon, levels=(draft.level(),)))):
        places = {(fault.place.x, fault.place.y) for fault in faults if fault.place}
        rooms = [space for space in draft.spaces.values() if space.kind == "chamber"]
        if short := [room for room in rooms if not room_roll(room).crowded or not room_roll(room).power]:
            faulty = [room for room in short if not places.isdisjoint(room.cells)] or short
            for room in faulty:
                draft.spaces[room.id] = with_roll(room, RoomRoll(room_roll(room).power or 1, crowded=True))
            continue
        features = feature_markers(draft.level())
        in_faulty_space = [m for m in features if any(draft.id_at.get(at) == draft.id_at[m.cells[0]] for at in places)]
        if not (lost := [m for m in features if m.cells[0] in places] or in_faulty_space or features):
            return
        draft.markers.remove(lost[-1])
        draft.remarks.append(f"There was no fitting place left for {called(lost[-1])}.")
