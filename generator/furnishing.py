"""Dress each room to its purpose. What blocks or slows goes in before the tokens, and litter after them."""

import math
from collections.abc import Collection, Iterator
from itertools import islice
from random import Random

from msgspec.structs import replace

from delvekit.generator.purposes import places
from delvekit.generator.room_floor import RoomFloor, room_floors
from delvekit.generator.supplies import PrintedTiles
from delvekit.generator.terrain import LIES
from delvekit.layouts.grid import SIDES, block, bounds
from delvekit.layouts.model import Cell, Compass, Level, Marker, Terrain
from delvekit.layouts.pieces import COMPASS

SQUARES_A_PROP = 7  # of furniture; the tokens need the rest
SQUARES_A_SCRAP = 12  # of litter


def furnish(
    level: Level, supplies: PrintedTiles, rng: Random, kept: Collection[str] = (), keep_bare: Collection[Cell] = ()
) -> Level:
    """The rooms with the ids in `kept` are furnished already."""
    terrain: list[Terrain] = []
    props: list[Marker] = []
    spaces = {space.id: space for space in level.spaces}
    for floor in room_floors(level, supplies):
        floor.bare.difference_update(keep_bare)
        if floor.space.id not in kept and (purpose := places().purposes.get(floor.space.purpose)):
            ground = rng.sample(purpose.ground, len(purpose.ground)) if purpose.any_ground else purpose.ground
            laid = next(filter(None, (LIES[lie](floor, kind, rng) for lie, kind in ground)), [])
            if not laid and purpose.otherwise and not floor.space.name:
                spaces[floor.space.id] = replace(floor.space, purpose=purpose.otherwise)
                purpose = places().purposes[purpose.otherwise]
            terrain += laid
            props += _place_all(floor, purpose.furniture[: len(floor.free) // SQUARES_A_PROP], rng)
    terrain, props = [*level.terrain, *terrain], [*level.markers, *props]
    return replace(level, spaces=tuple(spaces.values()), terrain=tuple(terrain), markers=tuple(props))


def scatter_litter(level: Level, supplies: PrintedTiles, rng: Random, kept: Collection[str] = ()) -> Level:
    scraps: list[Marker] = []
    for floor in room_floors(level, supplies):
        if floor.space.id in kept:
            continue
        if purpose := places().purposes.get(floor.space.purpose):
            names = purpose.litter[: 1 + len(floor.free) // SQUARES_A_SCRAP]
        else:
            names = rng.choices(places().corridor_litter, k=len(floor.free) // SQUARES_A_SCRAP)
        scraps += _place_all(floor, names, rng)
    return replace(level, markers=(*level.markers, *scraps))


def _place_all(floor: RoomFloor, names: list[str], rng: Random) -> list[Marker]:
    """As many of these props as fit."""
    placed: list[Marker] = []
    for name in names:
        prop = places().props[name]
        if not floor.supplies.has(name, block(0, 0, *prop.size)):
            continue
        # A few spots at random are choice enough for most things.
        spots = list(islice(_spots(floor, name, rng), None if name == "throne" else 3 + (5 if prop.blocks else 0)))
        for cells, facing in sorted(spots, key=lambda spot: _placing_cost(floor, name, spot[0], placed)):
            if not prop.blocks or floor.can_block(cells):
                floor.take(name, cells, blocks=prop.blocks, facing=facing)
                placed.append(Marker("dressing", tuple(cells), name=name, facing=facing, blocks=prop.blocks))
                break
    return placed


def _spots(floor: RoomFloor, name: str, rng: Random) -> Iterator[tuple[list[Cell], Compass]]:
    prop = places().props[name]
    for x, y in sorted(sorted(floor.bare), key=lambda _: rng.random()):
        for side in range(first := rng.getrandbits(2), first + 4):
            dx, dy = SIDES[side % 4]
            across, down = prop.size if dy else prop.size[::-1]
            behind = (x + across if dx < 0 else x - dx, y + down if dy < 0 else y - dy)
            if prop.stands != "anywhere" and behind in floor.cells:
                continue
            beside = (x - abs(dy), y - abs(dx)), (x + across * abs(dy), y + down * abs(dx))
            if prop.stands == "corner" and floor.cells.issuperset(beside):
                continue
            cells = block(x, y, across, down)
            back = [(u - dx, v - dy) for u, v in cells if (u - dx, v - dy) not in cells]
            if floor.bare.issuperset(cells) and (prop.stands == "anywhere" or floor.cells.isdisjoint(back)):
                yield cells, COMPASS[side % 4]
                if name != "throne":
                    break


def _placing_cost(floor: RoomFloor, name: str, cells: list[Cell], placed: list[Marker]) -> float:
    """How poor a place is for a prop. Thrones suit a short wall's middle, scraps lie apart, and doorways stay clear."""
    x, y = (cells[0][0] + cells[-1][0] + 1) / 2, (cells[0][1] + cells[-1][1] + 1) / 2
    if name == "throne":
        left, top, right, bottom = bounds(floor.cells)
        return 3 * abs(x - (left + right) / 2 if bottom - top >= right - left else y - (top + bottom) / 2)
    near = [prop.cells[0] for prop in placed if len(cells) == 1]
    return 0.6 * sum(math.dist((x - 0.5, y - 0.5), other) < 1.6 for other in (*near, *floor.doorways))
