"""The shapes of chambers, each with its top left corner at the origin."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

import numpy as np
import shapely

from delvekit.layouts.geometry import TOKEN_RADIUS
from delvekit.layouts.grid import block
from delvekit.layouts.model import Cell


@dataclass(frozen=True)
class ChamberShape:
    form: str
    width: int
    height: int
    cells: frozenset[Cell]
    outline: shapely.Polygon | None = None
    rock: frozenset[Cell] = frozenset()
    pillars: frozenset[Cell] = frozenset()
    no_door: frozenset[Cell] = field(default=frozenset(), repr=False)  # where a curved wall is too far in
    doorways: frozenset[tuple[int, ...]] | None = None  # a piece's only sites: a cell inside, and the way out
    rift: str = ""  # the terrain of `gulf`
    gulf: frozenset[Cell] = frozenset()
    bridge: frozenset[Cell] = frozenset()

    @cached_property
    def free(self) -> frozenset[Cell]:
        return self.cells - self.rock - self.pillars - self.gulf

    @cached_property
    def for_tokens(self) -> frozenset[Cell]:
        """The free squares where a token would not touch a curved wall."""
        if not self.outline:
            return self.free - self.no_door
        cells = sorted(self.free - self.no_door)
        depths = shapely.distance(self.outline.exterior, shapely.points(np.reshape(cells, (-1, 2)) + 0.5))
        return frozenset(cell for cell, depth in zip(cells, depths, strict=True) if depth > TOKEN_RADIUS)


def plain(rng: Random, width: int, height: int) -> ChamberShape:
    return ChamberShape("plain", width, height, frozenset(block(0, 0, width, height)))


def notched(form: str, width: int, height: int, corners: list[Cell], across: int, down: int) -> ChamberShape:
    """A rectangle less a notch at some corners, each given as 0 or 1 for x and y."""
    cut = {c for x, y in corners for c in block(x * (width - across), y * (height - down), across, down)}
    return ChamberShape(form, width, height, frozenset(block(0, 0, width, height)) - cut)


def ell(rng: Random, width: int, height: int) -> ChamberShape:
    corner = (rng.randint(0, 1), rng.randint(0, 1))
    return notched("ell", width, height, [corner], rng.randint(2, width - 3), rng.randint(2, height - 3))


def tee(rng: Random, width: int, height: int) -> ChamberShape:
    side = rng.randint(0, 1)
    if width >= height:
        return notched("tee", width, height, [(0, side), (1, side)], 2, rng.randint(2, height - 3))
    return notched("tee", width, height, [(side, 0), (side, 1)], rng.randint(2, width - 3), 2)


def cross(rng: Random, width: int, height: int) -> ChamberShape:
    return notched("cross", width, height, [(0, 0), (1, 0), (0, 1), (1, 1)], 2, 2)


def hall(rng: Random, width: int, height: int) -> ChamberShape:
    """Pillars three squares apart, so that two can pass between. A narrow hall has them against its long walls."""

    def rows(length: int, across: int) -> list[int]:
        if length in (6, 7) and length < across:
            return [0, length - 1]
        return list(range((length - 1) % 3 // 2 + (2 if length % 3 == 2 else 0), length, 3))

    pillars = frozenset((x, y) for x in rows(width, height) for y in rows(height, width))
    return ChamberShape("hall", width, height, frozenset(block(0, 0, width, height)), pillars=pillars)


def curved(form: str, width: int, height: int, outline: shapely.Polygon) -> ChamberShape:
    """A room drawn inside its rectangle. A square is floor if its centre is inside, and two can pass over it."""
    cells = block(0, 0, width, height)
    centres = shapely.points(np.array(cells) + 0.5)
    depths = shapely.distance(outline.exterior, centres) * shapely.contains(outline, centres)
    inside = {cell for cell, depth in zip(cells, depths, strict=True) if depth > 0.05}
    free = {cell for x, y in inside if inside.issuperset(square := block(x, y, 2, 2)) for cell in square}
    shallow = frozenset(cell for cell, depth in zip(cells, depths, strict=True) if depth < 0.2)
    return ChamberShape(form, width, height, frozenset(cells), outline, frozenset(cells) - free, no_door=shallow)


def rotunda(rng: Random, width: int, height: int) -> ChamberShape:
    radius = min(width, height) / 2
    spine = shapely.LineString([(radius, radius), (width - radius, height - radius)])
    return curved("rotunda", width, height, spine.buffer(radius, quad_segs=12))


def octagon(rng: Random, width: int, height: int) -> ChamberShape:
    cut = 2.5 if min(width, height) > 7 else 1.5  # on a half, so that no square is cut in two equal parts
    right, bottom = width - cut, height - cut
    corners = [
        (cut, 0),
        (right, 0),
        (width, cut),
        (width, bottom),
        (right, height),
        (cut, height),
        (0, bottom),
        (0, cut),
    ]
    return curved("octagon", width, height, shapely.Polygon(corners))


def cave(rng: Random, width: int, height: int) -> ChamberShape:
    """A lumpy ring that keeps near the rectangle at the middle of each side, where its doorways will be."""
    bites = [rng.uniform(0.02, 0.3) for _ in range(4)]
    points, count = [], 3 * (width + height)
    for step in range(count):
        angle = 2 * math.pi * (step + rng.uniform(-0.3, 0.3) + 0.5) / count
        x, y = math.cos(angle), math.sin(angle)
        reach = (x**4 + y**4) ** -0.25 * (1 - bites[4 * step // count] * math.sin(2 * angle) ** 4)
        rough = rng.uniform(0.04, 0.28 + 0.3 * abs(math.sin(2 * angle)))
        points.append((width / 2 + x * reach * (width / 2 - rough), height / 2 + y * reach * (height / 2 - rough)))
    wall = shapely.Polygon(points)
    # Hollows in each side make sure of a place for a doorway.
    x, y = (rng.randint((side - 2) // 2, (side - 1) // 2) for side in (width, height))
    mouths = shapely.box([x, 0], [0, y], [x + 2, width], [height, y + 2])
    hollowed = shapely.union_all([wall, *shapely.buffer(shapely.buffer(mouths, -0.6), 0.5, quad_segs=2)])
    return curved("cave", width, height, shapely.Polygon(shapely.get_rings(hollowed)[0]))


def with_rift(shape: ChamberShape, rift: str, axis: int, lane: int) -> ChamberShape:
    """A band two squares wide across the middle of one axis, bridged `lane` squares from its start."""
    start = (shape.width, shape.height)[axis] // 2 - 1
    band = frozenset(cell for cell in shape.cells if start <= cell[axis] < start + 2)
    bridge = frozenset(cell for cell in band if lane <= cell[1 - axis] < lane + 2)
    return replace(shape, rift=rift, gulf=band - bridge, bridge=bridge, no_door=shape.no_door | band)


def outer_wall(parts: list[shapely.Polygon]) -> shapely.LinearRing:
    """Round a floor and its doorways. On a grid, their union may come as a collection of one."""
    whole = max(shapely.get_parts(shapely.union_all(parts, grid_size=0.01).normalize()), key=shapely.area)
    return shapely.LinearRing(whole.exterior)


FORMS: dict[str, Callable[[Random, int, int], ChamberShape]] = {
    form.__name__: form for form in (plain, ell, tee, cross, hall, rotunda, octagon, cave)
}
