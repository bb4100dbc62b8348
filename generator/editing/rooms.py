"""Rooms: drawn, moved, resized, reshaped and removed. What they hold goes with them, and their passages follow."""

import math
from collections.abc import Callable
from random import Random

import numpy as np
import shapely
from msgspec.structs import replace

from delvekit.basics.phrases import counted, first_few
from delvekit.generator.editing import operations
from delvekit.generator.editing.draft import Draft, cannot
from delvekit.generator.editing.passages import End, cut, end_of, join_nearest, rejoin
from delvekit.generator.editing.stairs import dig_stairs, nearest_flight, remove_space
from delvekit.generator.flights import Flight
from delvekit.generator.plan import Site
from delvekit.layouts.grid import block, bounds, flood
from delvekit.layouts.locks import called
from delvekit.layouts.model import TOKEN_KINDS, Cell, Marker, Point, Space, Terrain
from delvekit.layouts.routes import doorway_cells
from delvekit.layouts.shapes import FORMS, ChamberShape, curved
from delvekit.layouts.terrain import terrain_of

SMALLEST, LARGEST = 3, 40  # squares a side
LEAST_SIDE = {"plain": SMALLEST, "ell": 5, "hall": 5, "octagon": 5, "rotunda": 5, "cave": 5, "tee": 6, "cross": 6}
STAIRS_STRAY = 12  # squares, when they no longer fit where they were

Box = tuple[int, int, int, int]  # left, top, right and bottom


def add_room(draft: Draft, operation: operations.AddRoom) -> None:
    box = _box(draft, operation.corner, operation.opposite)
    shape = _shape(operation.shape, box)
    cells = _on_table(shape.cells, box)
    pairs = _make_way(draft, cells, "")
    room = draft.put(replace(draft.dig("chamber", cells), outline=_outline(shape, box)))
    draft.terrain += _ground_of(shape, box)
    # A room that is drawn over a passage becomes a stop along it.
    rejoin(draft, [(end, End(room.id)) for end in dict.fromkeys(end for pair in pairs for end in pair)])
    if not draft.links_of(room):
        join_nearest(draft, End(room.id))


def move_room(draft: Draft, operation: operations.MoveRoom) -> None:
    room, (u, v) = _room(draft, operation.room), operation.by
    left, top, right, bottom = bounds(room.cells)
    draft.rectangle((left + u, top + v), (right + u - 1, bottom + v - 1))
    outline = tuple((round(x + u, 2), round(y + v, 2)) for x, y in room.outline)
    ground = [replace(area, cells=tuple((x + u, y + v) for x, y in area.cells)) for area in _ground_in(draft, room)]
    _rebuild(draft, room, replace(room, cells=tuple((x + u, y + v) for x, y in room.cells), outline=outline), ground)


def resize_room(draft: Draft, operation: operations.ResizeRoom) -> None:
    room, box = _room(draft, operation.room), _box(draft, operation.corner, operation.opposite)
    width, height = box[2] - box[0], box[3] - box[1]
    was, squares = _stretch(box, bounds(room.cells)), block(box[0], box[1], width, height)
    source = {cell: _square(was, cell) for cell in squares}
    old = _ground_in(draft, room)
    cells = {cell for cell in squares if source[cell] in room.cells}
    if room.outline:
        now = _stretch(bounds(room.cells), (0, 0, width, height))
        wall = shapely.Polygon(np.round([now(corner) for corner in room.outline], 2))
        shape = curved("", width, height, wall) if wall.is_valid else _shape("plain", box)
    else:
        pillared = len(cells) == len(squares) and any(area.kind == "pillar" for area in old)
        shape = _shape("hall" if pillared and min(width, height) >= LEAST_SIDE["hall"] else "plain", box)
    cells = set(squares) if room.outline else cells
    if not shape.free or not cells or flood([min(cells)], cells) != cells:
        raise cannot(f"{called(room)} would fall apart at that size. Give it a plainer shape first.", room.cells[0])
    ground = list(_ground_of(shape, box))
    bare = sorted(cells.difference(*(area.cells for area in ground)))
    for area in (area for area in old if area.kind not in ("rock", "pillar")):
        ground.append(replace(area, cells=tuple(cell for cell in bare if source[cell] in area.cells)))
    _rebuild(draft, room, replace(room, cells=tuple(sorted(cells)), outline=_outline(shape, box)), ground)


def reshape_room(draft: Draft, operation: operations.ReshapeRoom) -> None:
    room = _room(draft, operation.room)
    box = bounds(room.cells)
    shape = _shape(operation.shape, box)
    free = set(_on_table(shape.free, box))
    kept = [area for area in _ground_in(draft, room) if area.kind not in ("rock", "pillar")]
    ground = [replace(area, cells=tuple(cell for cell in area.cells if cell in free)) for area in kept]
    new = replace(room, cells=tuple(_on_table(shape.cells, box)), outline=_outline(shape, box))
    _rebuild(draft, room, new, [*ground, *_ground_of(shape, box)])


def remove_room(draft: Draft, operation: operations.RemoveRoom) -> None:
    space = draft.space(operation.room)
    if space.kind == "chamber" and sum(other.kind == "chamber" for other in draft.spaces.values()) == 1:
        raise cannot("A dungeon needs one room at least. Draw another first.", space.cells[0])
    spaces, tokens = list(draft.spaces.values()), sum(m.kind in TOKEN_KINDS[1:] for m in draft.markers)
    if space.kind != "corridor":  # a passage's tokens may find a place nearby
        draft.markers = [marker for marker in draft.markers if marker.cells[0] not in space.cells]
    remove_space(draft, space)
    gone = [called(other) for other in spaces if other.id not in (*draft.spaces, space.id)]
    if tokens := tokens - sum(marker.kind in TOKEN_KINDS[1:] for marker in draft.markers):
        gone.append(counted(tokens, "token"))
    draft.remarks += [f"Removed {called(space)}, with {first_few(gone, 8)}."] if gone else []


def _room(draft: Draft, name: str) -> Space:
    if (space := draft.space(name)).kind != "chamber":
        raise cannot(f"Only a room can be changed so. Remove {called(space)}, and draw it anew.", space.cells[0])
    return space


def _box(draft: Draft, corner: Cell, opposite: Cell) -> Box:
    left, top, right, bottom = box = bounds(draft.rectangle(corner, opposite))
    if not all(SMALLEST <= side <= LARGEST for side in (right - left, bottom - top)):
        raise cannot(f"A room is from {SMALLEST} to {LARGEST} squares each way.", corner)
    return box


def _shape(form: str, box: Box) -> ChamberShape:
    width, height = box[2] - box[0], box[3] - box[1]
    if min(width, height) < (least := LEAST_SIDE[form]) and form != "plain":
        raise cannot(f"That shape needs a room of at least {least} squares each way.", box[:2])
    return FORMS[form](Random(str(box)), width, height)


def _on_table(cells: frozenset[Cell], box: Box) -> list[Cell]:
    return sorted((x + box[0], y + box[1]) for x, y in cells)


def _outline(shape: ChamberShape, box: Box) -> tuple[Point, ...]:
    corners = shape.outline.exterior.coords[:-1] if shape.outline else ()
    return tuple((round(x + box[0], 2), round(y + box[1], 2)) for x, y in corners)


def _ground_of(shape: ChamberShape, box: Box) -> tuple[Terrain, ...]:
    rock, pillars = (_on_table(cells, box) for cells in (shape.rock, shape.pillars))
    return terrain_of(dict.fromkeys(rock, "rock") | dict.fromkeys(pillars, "pillar"))


def _ground_in(draft: Draft, room: Space) -> list[Terrain]:
    areas = (replace(area, cells=tuple(cell for cell in area.cells if cell in room.cells)) for area in draft.terrain)
    return [area for area in areas if area.cells]


def _stretch(old: Box, new: Box) -> Callable[[Point], Point]:
    across, down = ((new[n + 2] - new[n]) / (old[n + 2] - old[n]) for n in (0, 1))
    return lambda at: (new[0] + (at[0] - old[0]) * across, new[1] + (at[1] - old[1]) * down)


def _square(stretch: Callable[[Point], Point], cell: Cell) -> Cell:
    x, y = stretch((cell[0] + 0.5, cell[1] + 0.5))
    return math.floor(x), math.floor(y)


def _rebuild(draft: Draft, old: Space, new: Space, ground: list[Terrain]) -> None:
    stretch, box = _stretch(bounds(old.cells), bounds(new.cells)), bounds(new.cells)

    def carried(site: Site) -> Site:
        x, y = stretch((site.x + (site.dx > 0) + abs(site.dy), site.y + (site.dy > 0) + abs(site.dx)))  # its middle
        return site._replace(x=round(x) - (site.dx > 0) - abs(site.dy), y=round(y) - (site.dy > 0) - abs(site.dx))

    def carry(marker: Marker) -> Marker:
        (x, y), (u, v) = marker.cells[0], _square(stretch, marker.cells[0])
        return replace(marker, cells=tuple((i + u - x, j + v - y) for i, j in marker.cells))

    pairs: list[tuple[End, End]] = []
    stairs: list[tuple[Marker, Flight]] = []
    untouched = set(new.cells).difference(*(area.cells for area in ground if not area.passable))
    stays = box[:2] == bounds(old.cells)[:2] or box[2:] == bounds(old.cells)[2:] or not new.outline
    for link in draft.links_of(old):
        inside = [cell for between in link.edges for cell in between if cell in old.cells]
        outside = [cell for between in link.edges for cell in between if cell not in old.cells]
        if link not in draft.links or (stays and untouched.issuperset(inside) and set(new.cells).isdisjoint(outside)):
            continue
        near, site = end_of(draft, link, old.id), carried(draft.site_of(link, old.id))
        far = cut(draft, link, old.id)
        if far and (flight := draft.spaces[far.space]).kind == "entry":
            for entrance in [m for m in draft.markers if m.kind == "entrance" and m.cells[0] in flight.cells]:
                stairs.append((entrance, Flight(site, site.edges, len(flight.cells) // 2, 0)))
            remove_space(draft, flight)
        elif far:
            pairs.append((near._replace(site=site), far))
    pairs += _make_way(draft, list(new.cells), old.id, stairs)
    draft.markers = [carry(marker) if marker.cells[0] in old.cells else marker for marker in draft.markers]
    draft.clear_ground(old.cells)
    draft.put(new)
    draft.terrain += [area for area in ground if area.cells]
    draft.open_out(sorted(doorway_cells(draft.links).intersection(new.cells)))
    for entrance, wish in stairs:
        fits = wish.site in draft.free_sites(draft.spaces[new.id]) and draft.is_rock(wish.cells)
        if found := wish if fits else nearest_flight(draft, wish.site.row(2)[0], STAIRS_STRAY):
            dig_stairs(draft, found, entrance)
        else:
            draft.remarks.append(f"There was no rock left for {called(entrance)}.")
    rejoin(draft, pairs)


def _make_way(
    draft: Draft, cells: list[Cell], own: str, stairs: list[tuple[Marker, Flight]] | None = None
) -> list[tuple[End, End]]:
    """Fill in the passages that a room will lie on, and give the ends that each joined. Stairs go to `stairs`."""
    pairs: list[tuple[End, End]] = []
    for cell in cells:
        if not (space := draft.space_at(cell)) or space.id == own:
            continue
        if space.kind == "chamber" or (space.kind == "entry" and stairs is None):
            raise cannot(f"It would overlap {called(space)}.", cell)
        ends = []
        for link in draft.links_of(space):
            if link in draft.links and (far := cut(draft, link, space.id)):
                ends.append(far if link.kind == "open" else far._replace(kind=link.kind))
        if space.kind == "entry" and stairs is not None:
            for entrance in [m for m in draft.markers if m.kind == "entrance" and m.cells[0] in space.cells]:
                site = next((end.site for end in ends if end.site), Site(*cell, 0, 1))
                stairs.append((entrance, Flight(site, site.edges, len(space.cells) // 2, 0)))
        draft.fill(space)
        pairs += [(end, ends[0]) for end in ends[1:]]
    return pairs
