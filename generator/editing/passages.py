"""Passages: drawn by the host, or dug again when what they joined has moved."""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from msgspec.structs import replace

from delvekit.generator.corridors import Survey
from delvekit.generator.editing.draft import Draft, cannot
from delvekit.generator.editing.operations import DrawPassage
from delvekit.generator.plan import Plan, Room, Site
from delvekit.layouts.features import rock_cells
from delvekit.layouts.grid import block, flood, neighbours
from delvekit.layouts.locks import called
from delvekit.layouts.model import Cell, Link, LinkKind, Space
from delvekit.layouts.routes import doorway_cells

DEAREST = 150  # squares of passage, with its bends
NEW_PLACE = 3.0  # squares of passage that it is worth to keep a doorway where it was
_NUDGES = sorted(product((0, 1, -1, 2), repeat=2), key=lambda way: math.dist(way, (0.4, 0.4)))  # of a drawn end


class End(NamedTuple):
    """Where a passage should begin or end."""

    space: str
    site: Site | None = None  # where its doorway was
    kind: LinkKind = "open"


def end_of(draft: Draft, link: Link, space_id: str) -> End:
    return End(space_id, draft.site_of(link, space_id), link.kind)


def cut(draft: Draft, link: Link, near: str) -> End | None:
    """Wall up a doorway, and fill in what then leads nowhere. Gives the place that it led to from `near`."""
    far = next(side for side in draft.sides(link) if side != near)
    end, space = end_of(draft, link, far)._replace(kind="open"), draft.spaces[far]
    draft.links.remove(link)
    if space.kind != "corridor":
        return end
    onward = draft.links_of(space)
    if len(onward) > 1:
        _trim(draft, space)
        return End(far)
    found = None
    if onward:
        kind, found = onward[0].kind, cut(draft, onward[0], far)
        found = found and (found if kind == "open" else found._replace(kind=kind))
    draft.fill(space)
    return found


def _trim(draft: Draft, passage: Space) -> None:
    """Fill in the blind arms of a junction."""
    cells, doorways = set(passage.cells), doorway_cells(draft.links)
    blocks = {cell for cell in cells if cells.issuperset(block(*cell, 2, 2))}
    if passage.outline or cells != {cell for corner in blocks for cell in block(*corner, 2, 2)}:
        return
    needed = {corner for corner in blocks if len(doorways.intersection(block(*corner, 2, 2))) > 1}
    while tips := {corner for corner in blocks - needed if len(blocks.intersection(neighbours(corner))) < 2}:
        blocks -= tips
    kept = {cell for corner in blocks for cell in block(*corner, 2, 2)}
    if kept and kept >= cells & doorways and flood([min(kept)], kept) == kept:
        draft.clear_ground(cells - kept)
        draft.put(replace(passage, cells=tuple(sorted(kept))))


def join(draft: Draft, one: End, other: End, *, only_at_site: bool = False) -> bool:
    """The cheapest way between two spaces, if there is one. With `only_at_site`, it must start where `one` says."""
    if one.space == other.space or not draft.spaces.keys() >= {one.space, other.space}:
        return False
    starts, goals = _sites(draft, one), _sites(draft, other)
    if only_at_site:
        starts = {site: cost for site, cost in starts.items() if site == one.site}
    if draft.spaces[one.space].kind == "corridor":  # a survey may end at a passage, but cannot start from one
        one, other, starts, goals = other, one, goals, starts
    for gap in (0, 1):
        facing = {site: Site(*site.row(gap + 1)[0], -site.dx, -site.dy) for site in starts}
        if near := [site for site in starts if facing[site] in goals and (not gap or draft.is_rock(site.row(1)))]:
            start = min(near, key=lambda site: starts[site] + goals[facing[site]])
            if gap:
                draft.dig("corridor", start.row(1))
                draft.open_doorway(facing[start], other.kind)
            draft.open_doorway(start, other.kind if one.kind == "open" and not gap else one.kind)
            return True
    plan = Plan(draft.dungeon.table.width, draft.dungeon.table.height, 1)
    rooms = {name: Room(space.kind, set()) for name, space in draft.spaces.items()}
    for name, room in rooms.items():
        plan.dig(room, list(draft.spaces[name].cells))
    if not (route := Survey(plan, rooms[one.space], rooms[other.space]).cheapest(starts, goals, DEAREST)):
        return False
    start, cells, goal = route
    draft.dig("corridor", cells)
    draft.open_doorway(start, one.kind)
    draft.open_doorway(goal, other.kind)
    return True


def _sites(draft: Draft, end: End) -> dict[Site, float]:
    sites = draft.free_sites(draft.spaces[end.space])
    return {site: 0.0 if site == end.site else cost + NEW_PLACE for site, cost in sites.items()}


def rejoin(draft: Draft, pairs: list[tuple[End, End]]) -> None:
    """Where a junction has gone meanwhile, the way leads to the nearest room instead."""
    for one, other in pairs:
        if not join(draft, one, other) and not (other.space not in draft.spaces and join_nearest(draft, one)):
            names = " and ".join(called(draft.spaces[end.space]) for end in (one, other) if end.space in draft.spaces)
            draft.remarks += [f"There was no room for a passage that served {names}."] if names else []


def join_nearest(draft: Draft, end: End, most: int = 4) -> bool:
    if not (space := draft.spaces.get(end.space)):
        return False
    beside = {side for link in draft.links_of(space) for side in draft.sides(link)} | {space.id}
    rooms = [room for room in draft.spaces.values() if room.kind == "chamber" and not room.sealed]
    rooms = sorted((room for room in rooms if room.id not in beside), key=lambda room: apart(space, room))
    return any(join(draft, end, End(room.id)) for room in rooms[:most])


def apart(one: Space, other: Space) -> float:
    return min(math.dist(a, b) for a in one.cells[::3] for b in other.cells[::3])


def draw_passage(draft: Draft, operation: DrawPassage) -> None:
    draft.rectangle(operation.start, operation.end)
    path = next((path for path in _paths(operation.start, operation.end) if _is_clean(draft, path)), None)
    if not path:
        raise cannot("A passage is two squares wide, and cannot run half in a wall, or into stairs.", operation.end)
    before = draft.level()
    cells = {cell for corner in path for cell in block(*corner, 2, 2)}
    fresh = cells - draft.id_at.keys()
    while fresh:
        fresh -= set(draft.dig("corridor", flood([min(fresh)], fresh)).cells)
    draft.clear_ground(cells & rock_cells(before))
    draft.open_out(sorted(cells))
    used = {frozenset(between) for link in draft.links for between in link.edges}
    for site in dict.fromkeys(_steps(path)):
        if draft.id_at[site.row(0)[0]] != draft.id_at[site.row(1)[0]] and used.isdisjoint(map(frozenset, site.edges)):
            draft.open_doorway(site)
            way = {cell for out in (-1, 0, 1, 2) for cell in site.row(out)}
            draft.markers = [marker for marker in draft.markers if not marker.blocks or way.isdisjoint(marker.cells)]
    if draft.level() == before:
        raise cannot("That is floor already. Drag through the rock, or through a wall.", operation.end)


def _paths(start: Cell, end: Cell) -> Iterator[list[Cell]]:
    """The top left corners of a 2x2 block that slides from one square to the other. The plainest ways come first."""
    ends = [[(x - u, y - v) for u, v in _NUDGES] for x, y in (start, end)]
    longer = int(abs(start[1] - end[1]) > abs(start[0] - end[0]))
    for (x, y), (u, v) in sorted(product(*ends), key=lambda pair: pair[0][1 - longer] != pair[1][1 - longer]):
        across, down = (range(a, b + (1 if b >= a else -1), 1 if b >= a else -1) for a, b in ((x, u), (y, v)))
        bends = [[(i, y) for i in across] + [(u, j) for j in down], [(x, j) for j in down] + [(i, v) for i in across]]
        for path in bends[:: -1 if longer else 1]:
            yield list(dict.fromkeys(path))


def _steps(path: list[Cell]) -> Iterator[Site]:
    """Each pair of rows that the block passes from one to the other."""
    for (x, y), (u, v) in pairwise(path):
        for i, j in ((x, y), (u, v)):
            yield Site(i + (u < x), j + (v < y), u - x, v - y)


def _is_clean(draft: Draft, path: list[Cell]) -> bool:
    cells = [cell for corner in path for cell in block(*corner, 2, 2)]
    if len(path) < 2 or not draft.on_table(cells):
        return False
    if any(draft.spaces[draft.id_at[cell]].kind == "entry" for cell in cells if cell in draft.id_at):
        return False
    rows = [site.row(out) for site in _steps(path) for out in (0, 1)]
    return all(draft.id_at.get(one) == draft.id_at.get(other) for one, other in rows)
