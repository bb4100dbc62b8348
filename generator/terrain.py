"""The ways that water, lava, chasms and floor coverings lie in a room. Each gives nothing if it does not fit."""

import math
from collections.abc import Callable, Collection
from itertools import product
from random import Random

from delvekit.generator.room_floor import RoomFloor
from delvekit.layouts.grid import block, bounds, flood
from delvekit.layouts.model import Cell, Compass, Terrain

TRIES = 12


def _lay(
    floor: RoomFloor, kind: str, cells: Collection[Cell], *, passable: bool, facing: Compass | None = None
) -> Terrain:
    floor.take(kind, cells, blocks=not passable, facing=facing)
    return Terrain(kind, passable, opaque=False, cells=tuple(sorted(cells)))


def rift(floor: RoomFloor, kind: str, rng: Random) -> list[Terrain]:
    """A band from wall to wall, with a bridge two squares wide."""
    box = bounds(floor.free)
    ways = [
        (axis, start, width, lane)
        for axis, width in product((0, 1), (1, 2))
        for start in range(box[axis] + 2, box[axis + 2] - 1 - width)
        for lane in range(box[1 - axis], box[3 - axis] - 1)
    ]

    def plainness(way: tuple[int, int, int, int]) -> float:
        """How dull a rift would look. A wide one is best, with its bridge away from the walls."""
        axis, _, width, lane = way
        return rng.random() - 0.5 * width + (0.6 if lane in (box[1 - axis], box[3 - axis] - 2) else 0.0)

    for axis, start, width, lane in sorted(ways, key=plainness)[: 3 * TRIES]:
        band = {cell for cell in floor.free if start <= cell[axis] < start + width}
        bridge = {cell for cell in band if lane <= cell[1 - axis] < lane + 2}
        gulf = band - bridge
        banks = [(x, at) if axis else (at, y) for x, y in band for at in (start - 1, start + width)]
        if not floor.cells.issuperset(banks):
            continue  # along a wall, it would look like part of the wall
        whole = len(bridge) == 2 * width and len(gulf) >= 3 and floor.doorways.isdisjoint(band)
        if whole and floor.supplies.has(kind, gulf) and floor.supplies.has("bridge", bridge) and floor.can_block(gulf):
            facing: Compass = "south" if axis else "west"  # across the rift, for loose pieces
            return [
                _lay(floor, kind, gulf, passable=False, facing=facing),
                _lay(floor, "bridge", bridge, passable=True, facing=facing),
            ]
    return []


def basin(floor: RoomFloor, kind: str, rng: Random) -> list[Terrain]:
    """A pool or pit of up to a quarter of the floor: in the middle if there is a way round, else against a wall."""
    left, top, right, bottom = bounds(floor.free)
    pools = [
        (
            math.dist((2 * x + across, 2 * y + down), (left + right, top + bottom)) > 1.5,
            -across * down,
            rng.random(),
            cells,
        )
        for across, down in product((2, 3, 4), repeat=2)
        if across * down <= len(floor.free) / 4 and floor.supplies.has(kind, block(0, 0, across, down))
        for x, y in product(range(left, right - across + 1), range(top, bottom - down + 1))
        if floor.bare.issuperset(cells := block(x, y, across, down))
    ]
    for *_, cells in sorted(pools)[: 5 * TRIES]:
        if floor.can_block(cells):
            return [_lay(floor, kind, cells, passable=False)]
    return []


def spill(floor: RoomFloor, kind: str, rng: Random) -> list[Terrain]:
    """Shallows over about two fifths of the floor, spreading from one side."""
    dry = sorted(floor.free - floor.doorways)
    x, y = floor.space.cells[0] if rng.random() < 0.5 else floor.space.cells[-1]
    source = (x + rng.uniform(-1, 1), rng.choice((y, rng.choice(dry)[1])))
    nearest = sorted(dry, key=lambda cell: math.dist(cell, source) + 0.7 * rng.random())[: len(floor.free) * 2 // 5]
    cells = flood(nearest[:1], set(nearest))
    if len(cells) >= 4 and floor.supplies.has(kind, cells):
        return [_lay(floor, kind, cells, passable=True)]
    return rug(floor, kind, rng)


def rug(floor: RoomFloor, kind: str, rng: Random) -> list[Terrain]:
    """The largest covering that lies in the very middle, with bare floor round it."""
    left, top, right, bottom = bounds(floor.cells)
    width, height = right - left, bottom - top
    sizes = [(across, down) for across in range(width - 2, 1, -2) for down in range(height - 2, 1, -2)]
    if kind == "carpet":
        sizes = [size for size in sizes if min(size) <= 3 and max(size) > min(size)]
    else:
        sizes = [size for size in sizes if max(size) <= 4]
    for across, down in sorted(sizes, key=lambda size: -size[0] * size[1]):
        cells = block(left + (width - across) // 2, top + (height - down) // 2, across, down)
        if floor.bare.issuperset(cells) and floor.supplies.has(kind, cells):
            return [_lay(floor, kind, cells, passable=True)]
    return []


LIES: dict[str, Callable[[RoomFloor, str, Random], list[Terrain]]] = {
    "rift": rift,
    "basin": basin,
    "flood": spill,
    "rug": rug,
}
