"""Bring a map onto a table: widen what is too narrow, shorten passages, and last of all leave out outlying rooms."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import networkx as nx

from delvekit.exchange.importing.loops import add_loops
from delvekit.exchange.importing.openings import area_numbers, openings_of, passages, reach
from delvekit.exchange.importing.sketch import ImportedMap, MapArea
from delvekit.exchange.importing.squeezing import Squeeze, transposed
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Cell, Point, Table
from delvekit.layouts.terrain import PASSABLE

WINDOW = 1.25  # a part of a map that is this much larger than the table may yet be squeezed onto it
WINDOW_STEPS = 12  # along each side of a map
OUTERMOST = 2  # areas at each end, of which one is left out
PILLARS_APART = 2
_MOST_NAMED = 8

Size = tuple[int, int]


def fitted(sketch: ImportedMap, table: Table) -> ImportedMap | None:
    """The map, no larger than the table one way round or the other. None if not even one room would fit."""
    whole = _joined_part(_with_plain_ground(sketch), [*sketch.areas, *passages(sketch)])
    if lost := len(sketch.floor - whole.floor):
        whole.remarks.append(f"Squares that nothing leads to were left out: {lost}.")
    left, top, right, bottom = bounds(whole.floor)
    size = max(table.width, table.height), min(table.width, table.height)
    size = size if right - left >= bottom - top else size[::-1]
    part, found = whole, _squeezed(whole, size)
    if not found:
        part = _best_window(_without_dead_ends(whole), size)
    while _rooms(part) and not (found := found or _squeezed(part, size)):
        part = _without_outlier(part, size)
    if not found:
        return None
    found.pillars = _thinned(found.pillars)
    found.remarks = [*whole.remarks, *_changes(whole, part, found)]
    if added := add_loops(found):
        found.remarks.append(f"Passages were added, so that there are ways round: {added}.")
    return found


def _with_plain_ground(sketch: ImportedMap) -> ImportedMap:
    """Ground that stops feet could close a way once the walls have moved. Pillars are stood again, with care."""
    ground = {cell: kind for cell, kind in sketch.ground.items() if kind == PASSABLE[0]}
    pillars = [(x + 0.5, y + 0.5) for (x, y), kind in sketch.ground.items() if kind == "pillar"]
    lost = len(sketch.ground) - len(ground) - len(pillars)
    remarks = [f"Squares of lava, chasm, deep water or bridge became plain floor: {lost}."] if lost else []
    return replace(sketch, ground=ground, pillars=sketch.pillars + pillars, remarks=sketch.remarks + remarks)


def _rooms(sketch: ImportedMap) -> list[MapArea]:
    return [area for area in sketch.areas if area.kind == "chamber"]


def _with_areas(sketch: ImportedMap, areas: list[MapArea]) -> ImportedMap:
    return replace(sketch, areas=areas, floor=set[Cell]().union(*(area.cells for area in areas)))


def _joined_part(sketch: ImportedMap, areas: list[MapArea]) -> ImportedMap:
    area_at = area_numbers(areas)
    kept = reach(areas, area_at, list(openings_of(sketch, area_at)))[0] if areas else set()
    return _with_areas(sketch, [areas[index] for index in sorted(kept)])


def _squeezed(sketch: ImportedMap, size: Size) -> ImportedMap | None:
    """Squeezing one way takes freedom from the other, so both orders are tried, and the table both ways round."""
    squeezes = Squeeze(sketch), Squeeze(transposed(sketch))
    least = [squeeze.least_width() for squeeze in squeezes]
    for sides in dict.fromkeys((size, size[::-1])):
        spare = [side - needed for side, needed in zip(sides, least, strict=True)]
        for axis in sorted((0, 1), key=spare.__getitem__) if min(spare) >= 0 else ():
            second = Squeeze(transposed(Squeeze(squeezes[axis].sketch).to_width(sides[axis])))
            if second.least_width() <= sides[1 - axis]:
                done = second.to_width(sides[1 - axis])
                return done if axis else transposed(done)
    return None


def _without_dead_ends(sketch: ImportedMap) -> ImportedMap:
    """Blind passages go, square by square where they are one wide. So do blind stairs."""
    while True:
        area_at = area_numbers(sketch.areas)
        exits: list[set[int]] = [set() for _ in sketch.areas]
        for _, ((near, far), *_) in openings_of(sketch, area_at):
            exits[area_at[near]].add(area_at[far])
            exits[area_at[far]].add(area_at[near])
        areas = [
            area if area.kind != "corridor" else replace(area, cells=_without_stubs(sketch, area.cells))
            for area, others in zip(sketch.areas, exits, strict=True)
            if area.kind != "corridor" or len(others) > 1
        ]
        smaller = _with_areas(sketch, [area for area in areas if area.cells])
        if smaller.floor == sketch.floor:
            return smaller
        sketch = smaller


def _without_stubs(sketch: ImportedMap, cells: set[Cell]) -> set[Cell]:
    gone: set[Cell] = set()
    while tips := {cell for cell in cells - gone if len(set(sketch.open_sides(cell)) - gone) < 2}:
        gone |= tips
    return cells - gone


def _best_window(sketch: ImportedMap, size: Size) -> ImportedMap:
    """Of a map far larger than the table, the stretch with the most rooms that hang together."""
    area_at = area_numbers(sketch.areas)
    ways = nx.Graph(
        (area_at[near], area_at[far]) for kind, ((near, far), *_) in openings_of(sketch, area_at) if kind != "secret"
    )
    boxes, (left, top, right, bottom) = [bounds(area.cells) for area in sketch.areas], bounds(sketch.floor)
    across, down = (round(WINDOW * side) for side in size)

    def starts(first: int, spare: int) -> set[int]:
        return {first + max(spare, 0) * step // WINDOW_STEPS for step in range(WINDOW_STEPS + 1)}

    def inside(x: int, y: int) -> list[int]:
        return [
            n
            for n, box in enumerate(boxes)
            if x <= box[0] and y <= box[1] and box[2] <= x + across and box[3] <= y + down
        ]

    def worth(numbers: list[int]) -> int:
        parts = nx.connected_components(ways.subgraph(numbers))
        return max((sum(sketch.areas[n].kind == "chamber" for n in part) for part in parts), default=0)

    if WINDOW * across * down >= (right - left) * (bottom - top):
        return sketch
    corners = sorted(product(starts(left, right - left - across), starts(top, bottom - top - down)))
    best = max((inside(*corner) for corner in corners), key=worth)
    return _without_dead_ends(_joined_part(sketch, [sketch.areas[n] for n in best]))


def _without_outlier(sketch: ImportedMap, size: Size) -> ImportedMap:
    """Less one area at an end that is too far out: the one that gains the most for the rooms that go with it."""

    def excess(part: ImportedMap) -> list[int]:
        squeezes = Squeeze(part), Squeeze(transposed(part))
        return [squeeze.least_width() - side for squeeze, side in zip(squeezes, size, strict=True)]

    over, boxes = excess(sketch), [bounds(area.cells) for area in sketch.areas]
    axis = over.index(max(over))
    numbers = range(len(boxes))
    ends = (
        sorted(numbers, key=lambda n: boxes[n][axis])[:OUTERMOST]
        + sorted(numbers, key=lambda n: -boxes[n][axis + 2])[:OUTERMOST]
    )

    def gain(part: ImportedMap) -> float:
        if not _rooms(part):
            return -1
        saved = sum(
            max(0, before - after)
            for before, after in zip(over, excess(part), strict=True)
            if before >= min(0, max(over))
        )
        return (saved + 1) / (len(_rooms(sketch)) - len(_rooms(part)) + 0.5) ** 2

    others = ([area for n, area in enumerate(sketch.areas) if n != gone] for gone in dict.fromkeys(ends))
    return max((_without_dead_ends(_joined_part(sketch, areas)) for areas in others), key=gain)


def _thinned(pillars: list[Point]) -> list[Point]:
    """A pillar fills its square, so a close row of them would be a wall."""
    kept: list[Point] = []
    for x, y in sorted(pillars):
        if all(max(abs(round(x) - round(u)), abs(round(y) - round(v))) >= PILLARS_APART for u, v in kept):
            kept.append((x, y))
    return kept


def _changes(whole: ImportedMap, part: ImportedMap, found: ImportedMap) -> Iterator[str]:
    def sides(area: MapArea) -> Size:
        left, top, right, bottom = bounds(area.cells)
        return right - left, bottom - top

    pairs = [(old.kind, sides(old), sides(new)) for old, new in zip(part.areas, found.areas, strict=True)]
    rooms, kept = _rooms(whole), _rooms(part)
    counts = {
        "Stretches of passage widened to two squares": sum(
            kind == "corridor" and min(old) == 1 for kind, old, _ in pairs
        ),
        "Rooms made larger, to hold a party or their doorways": sum(
            kind == "chamber" and old != new for kind, old, new in pairs
        ),
        "Stretches of passage shortened": sum(kind == "corridor" and max(new) < max(old) for kind, old, new in pairs),
        "Squares of blind or outlying passage left out": len(
            whole.floor.difference(part.floor, *(room.cells for room in rooms))
        ),
        "Pillars left out, from close rows or with their rooms": len(whole.pillars) - len(found.pillars),
        "Notes left out with their floor": len(whole.notes) - len(found.notes),
    }
    share = "every room" if len(kept) == len(rooms) else f"{len(kept)} of its {len(rooms)} rooms"
    yield f"Fitted to the table, with {share}."
    names = [room.name for room in rooms if room.name and room.cells.isdisjoint(part.floor)]
    if 0 < len(names) <= _MOST_NAMED:
        yield f"Left out: {', '.join(names)}."
    yield from (f"{what}: {count}." for what, count in counts.items() if count)
