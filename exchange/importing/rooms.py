"""What stands inside an imported room: a round or many-sided wall, and pillars. Neither may close a way."""

import math
from itertools import pairwise, product

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from delvekit.exchange.importing.sketch import ROUND
from delvekit.layouts.grid import block, bounds, flood
from delvekit.layouts.model import Cell, Edge, Point
from delvekit.layouts.shapes import curved

_ROUND_CORNERS = 48
_LEAST_CURVED = 4  # squares across; a smaller room would have no floor left


def shaped(
    cells: list[Cell], corners: int | None, doorways: list[list[Edge]], lane: int
) -> tuple[tuple[Point, ...], set[Cell]]:
    """A room's drawn wall, and the squares that it cuts off. A way `lane` wide runs in from each doorway."""
    left, top, right, bottom = bounds(cells)
    width, height = right - left, bottom - top
    if corners is None or len(cells) != width * height or min(width, height) < _LEAST_CURVED:
        return (), set()
    angles = np.linspace(0, math.tau, _ROUND_CORNERS if corners == ROUND else corners, endpoint=False)
    ring = np.column_stack([np.sin(angles), -np.cos(angles)])
    ring = (ring - ring.min(axis=0)) / np.ptp(ring, axis=0) * (width, height)

    # Doors were placed for the square room. Each gets a way straight in, and then across to the middle.
    middle = block(left + (width - lane) // 2, top + (height - lane) // 2, lane, lane)
    ways = set(middle)
    for edges in doorways:
        (x, _), (beyond, _) = edges[0]
        mouth = [inside for inside, _ in edges]
        bend = [(u, v) if x != beyond else (i, j) for (u, j), (i, v) in product(middle, mouth)]
        for ends in (mouth + bend, bend + middle):
            west, north, east, south = bounds(ends)
            ways.update(block(west, north, east - west, south - north))
    parts = [shapely.Polygon(ring + np.array((left, top))), *(shapely.box(x, y, x + 1, y + 1) for x, y in sorted(ways))]
    wall = _blunted(shapely.union_all(parts), lane / 2)
    inside = curved("", width, height, shapely.Polygon(wall - np.array((left, top)))).free
    free = {(left + x, top + y) for x, y in inside}
    return tuple((x, y) for x, y in wall.tolist()), set(cells) - flood(middle, free | ways)


def _blunted(floor: BaseGeometry, least: float) -> NDArray[np.float64]:
    """The floor's corners, with no rock thinner than `least`: a way that meets a slanting wall would leave a spike."""
    brush = np.array(list(product((-least / 2, least / 2), repeat=2)))

    def stroke(shape: BaseGeometry) -> BaseGeometry:
        ring = shapely.get_coordinates(shapely.get_exterior_ring(shape))
        dabs = np.concatenate([ring[:-1, None] + brush, ring[1:, None] + brush], axis=1)
        return shapely.union_all(shapely.convex_hull(shapely.multipoints(dabs)))

    grown = shapely.Polygon(shapely.get_exterior_ring(floor.union(stroke(floor))))
    wall = max(shapely.get_parts(grown.difference(stroke(grown))), key=shapely.area)
    wall = shapely.set_precision(wall.simplify(0.001), 0.01).simplify(0).normalize()
    return np.round(shapely.get_coordinates(shapely.get_rings(wall)[0])[:-1], 2)


def stand_pillars(floor: set[Cell], points: list[Point], doorways: list[list[Edge]], lane: int) -> set[Cell]:
    """A square for each pillar. Maps draw them where squares meet, so each takes one of the four.

    Evenly spaced rows all step the same way, and so stay even. Other pillars step outwards, to keep the aisle wide.
    """
    if not points:
        return set()
    steps = [(-0.5, 0.5) if _evenly_spaced({point[axis] for point in points}) else (0.0,) for axis in (0, 1)]
    return max((_stand(floor, points, doorways, lane, step) for step in product(*steps)), key=len)


def _evenly_spaced(places: set[float]) -> bool:
    """Three or more in step. A row may have a gap, as at a doorway."""
    gaps = [after - before for before, after in pairwise(sorted(places))]
    return len(gaps) > 1 and gaps.count(min(gaps)) > 1 and all(gap % min(gaps) == 0 for gap in gaps)


def _stand(
    floor: set[Cell], points: list[Point], doorways: list[list[Edge]], lane: int, step: tuple[float, ...]
) -> set[Cell]:
    """A pillar is left out if it would cut off some floor, or the way `lane` wide between the doorways."""
    left, top, right, bottom = bounds(floor)
    middle, free = ((left + right) / 2, (top + bottom) / 2), set(floor)
    landings = [
        {(x + depth * (x - u), y + depth * (y - v)) for (x, y), (u, v) in edges for depth in range(lane)}
        for edges in doorways
    ]
    reserved, starts = set[Cell]().union(*landings), [min(landing) for landing in landings]
    wide = {cell for cell in free if free.issuperset(block(*cell, lane, lane))}
    across = int(right - left > bottom - top)

    def inwardness(at: Point) -> tuple[float, float]:
        """Across the room first, so that rows stay straight and the aisle between them wide."""
        return -abs(at[across] - middle[across]), -abs(at[1 - across] - middle[1 - across])

    for x, y in points:
        us, vs = (
            [round(at) + each for each in ((way,) if way else (-0.5, 0.5))]
            for at, way in zip((x, y), step, strict=True)
        )
        for u, v in sorted(product(us, vs), key=lambda at: (round(math.dist(at, (x, y)), 1), *inwardness(at))):
            cell = math.floor(u), math.floor(v)
            if cell not in free or cell in reserved:
                continue
            rest, lanes = free - {cell}, wide.difference(block(cell[0] - lane + 1, cell[1] - lane + 1, lane, lane))
            in_the_open = free.issuperset(block(cell[0] - lane, cell[1] - lane, 2 * lane + 1, 2 * lane + 1))
            if in_the_open or (
                lanes and flood([min(rest)], rest) == rest and flood(starts[:1], lanes).issuperset(starts)
            ):
                free, wide = rest, lanes
                break
    return floor - free
