"""Tell rooms from passages on a map that gives only floor, walls and doors."""

from collections.abc import Collection, Iterable, Iterator
from itertools import product

from delvekit.exchange.importing.sketch import MOST_FLOOR, ImportedMap, MapArea, stretches, within
from delvekit.layouts.grid import SIDES, block, bounds, edge, neighbours
from delvekit.layouts.model import Cell

NARROW_SHARE = 0.08  # with more of its floor one square wide, a map was drawn for single file
LARGEST_ALCOVE = 8  # squares
STAIR_ROWS = range(3, 7)
MOST_STAIRS = 6
_FULL_ENOUGH, _MOST_OBLONG = 0.8, 2.5  # for a shut-off stretch of floor to be one room


def find_rooms(sketch: ImportedMap) -> None:
    """Fill in the areas that the sketch lacks, and whether it is wide."""
    within(len(sketch.floor), MOST_FLOOR, "squares of floor")
    free = sketch.floor.difference(*(area.cells for area in sketch.areas))
    abreast = {cell for corner in open_blocks(sketch, free, 2) for cell in block(*corner, 2, 2)}
    single_file = len(free - abreast) > NARROW_SHARE * len(free) and not sketch.wide
    sketch.wide = sketch.wide or not (single_file or _has_narrow_door(sketch))

    rooms = [part for part in parts(sketch, free) if _is_compact(part)]
    free = free.difference(*rooms)
    side = 2 if single_file else 3
    for corners in stretches(open_blocks(sketch, free, side)):
        for room in parts(sketch, free & {cell for corner in corners for cell in block(*corner, side, side)}):
            rooms.append(room)
            free -= room
    room_at = {cell: room for room in rooms for cell in room}
    corridors = []
    for part in parts(sketch, free):
        beside = [room_at[other] for cell in sorted(part) for other in _steps(sketch, cell) if other in room_at]
        is_rim = part.isdisjoint(abreast) and len(beside) >= len(part)
        if beside and all(room is beside[0] for room in beside) and (len(part) <= LARGEST_ALCOVE or is_rim):
            beside[0].update(part)
        elif not part.isdisjoint(abreast):  # the rest is laid as straight runs
            corridors.append(part)
    sketch.areas += [MapArea(part) for room in rooms for part in _without_inner_walls(sketch, room)]
    sketch.areas += [MapArea(part, "corridor") for way in corridors for part in _without_inner_walls(sketch, way)]


def find_stairs(sketch: ImportedMap, tops: Collection[Cell] | None = None) -> None:
    """In one of our own exports, a blind way two squares wide is an entrance. `tops` are their top steps, if known."""
    flights = []
    for (x, y), (u, v) in product(sorted(sketch.floor if tops is None else tops), SIDES):
        rows: list[set[Cell]] = []
        for out in range(STAIR_ROWS[-1]):
            row = {(x + out * u, y + out * v), (x + out * u + abs(v), y + out * v + abs(u))}
            around = {(i + way * u, j + way * v) for i, j in row for way in ((1, -1) if out else (1,))}
            ways = [(cell, other) for cell in row for other in sketch.open_sides(cell)]
            if not row <= sketch.floor or {other for _, other in ways} != row | around:
                break
            if any(edge(*way) in sketch.doors for way in ways) or not row.isdisjoint(sketch.ground):
                break
            rows.append(row)
        if len(rows) in STAIR_ROWS:
            flights.append(set[Cell]().union(*rows))
    if len(flights) > 1:
        sketch.areas += [MapArea(cells, "entry") for cells in flights[:MOST_STAIRS]]


def find_vaults(sketch: ImportedMap) -> None:
    """In one of our own exports, a room with no way in is the vault."""
    for area in sketch.areas:
        if area.kind == "chamber" and all(area.cells.issuperset(sketch.open_sides(cell)) for cell in area.cells):
            area.purpose = "vault"


def open_blocks(sketch: ImportedMap, cells: set[Cell], side: int) -> set[Cell]:
    """The top left corners of the squares of that side which have no wall or door in them."""
    east, south = (
        {(x, y) for x, y in cells if (x + u, y + v) in cells and (x + u, y + v) in _steps(sketch, (x, y))}
        for u, v in ((1, 0), (0, 1))
    )
    return {
        corner
        for corner in east
        if east.issuperset(block(*corner, side - 1, side)) and south.issuperset(block(*corner, side, side - 1))
    }


def parts(sketch: ImportedMap, cells: Iterable[Cell]) -> list[set[Cell]]:
    """The stretches of these cells that no wall or door divides."""
    left, found = set(cells), []
    for start in sorted(left):
        if start in left:
            left.remove(start)
            part = [start]
            for cell in part:
                fresh = [other for other in _steps(sketch, cell) if other in left]
                left.difference_update(fresh)
                part.extend(fresh)
            found.append(set(part))
    return found


def _steps(sketch: ImportedMap, cell: Cell) -> list[Cell]:
    return [other for other in sketch.open_sides(cell) if edge(cell, other) not in sketch.doors]


def _has_narrow_door(sketch: ImportedMap) -> bool:
    def beside(a: Cell, b: Cell, way: int) -> tuple[Cell, Cell]:
        u, v = way * (b[1] - a[1]), way * (b[0] - a[0])
        return (a[0] + u, a[1] + v), (b[0] + u, b[1] + v)

    return any(
        kind != "secret" and all(beside(*between, way) not in sketch.doors for way in (-1, 1))
        for between, kind in sketch.doors.items()
    )


def _is_compact(cells: set[Cell]) -> bool:
    left, top, right, bottom = bounds(cells)
    short, long = sorted((right - left, bottom - top))
    return short > 2 and long <= _MOST_OBLONG * short and len(cells) >= _FULL_ENOUGH * short * long


def _without_inner_walls(sketch: ImportedMap, cells: set[Cell]) -> Iterator[set[Cell]]:
    """A space has no wall inside it, so it is parted along the line of each."""
    waiting = [cells]
    while waiting:
        cells = waiting.pop()
        inner = [(a, b) for a in cells for b in neighbours(a)[1:3] if b in cells and b not in _steps(sketch, a)]
        if not inner:
            yield cells
            continue
        near, far = min(inner)
        axis = int(near[0] == far[0])
        before = {cell for cell in cells if cell[axis] <= near[axis]}
        waiting += parts(sketch, before) + parts(sketch, cells - before)
