"""Set each chamber of a sketch down on the grid, near its place and in line with its neighbours."""

from random import Random

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from delvekit.generator.graph import HUB, Sketch
from delvekit.generator.plan import Plan, Site, shape_sites
from delvekit.generator.randomness import DeadEnd, noise
from delvekit.layouts.grid import SIDES

REACH = 6  # how far a chamber may stray from its place
STAIRS = 3  # the room that a gate leaves between itself and the table's edge

Squares = NDArray[np.int64]


def place_chambers(sketch: Sketch, step: int, rng: Random) -> Plan:
    sites = [shape_sites(shape) for shape in sketch.shapes]
    sizes = np.array([(shape.width, shape.height) for shape in sketch.shapes])
    corners = np.rint(np.array(sketch.places) - sizes / 2).astype(np.int64)
    # A piece from a box has few doorways, so it pays more to line them up than to bend corridors between them.
    straight = 5.0 if any(shape.doorways for shape in sketch.shapes) else 1.8
    placed = np.zeros(len(sizes), bool)
    for room in [HUB, *(room for _, room in nx.bfs_edges(sketch.graph, HUB))]:
        xs, ys = (_choices(sketch, room, axis, int(corners[room, axis]), int(sizes[room, axis])) for axis in (0, 1))
        xs, ys = xs[xs % step == 0], ys[ys % step == 0]
        # The gap to every other chamber, across and down; where both are negative they overlap.
        across = np.maximum(xs[:, None] - corners[:, 0] - sizes[:, 0], corners[:, 0] - xs[:, None] - sizes[room, 0])
        down = np.maximum(ys[:, None] - corners[:, 1] - sizes[:, 1], corners[:, 1] - ys[:, None] - sizes[room, 1])
        gaps = np.maximum(across[:, None], down[None])
        gaps[:, :, room] = REACH
        cost = 0.12 * ((xs[:, None] - corners[room, 0]) ** 2 + (ys[None] - corners[room, 1]) ** 2)
        cost += noise(rng, *cost.shape) + np.where((gaps[:, :, placed] < 0).any(axis=2), np.inf, 0)
        cost += 1.2 * np.maximum(1 - gaps[:, :, ~placed], 0).sum(axis=2)  # leave room for those to come
        cost += 1.5 * (gaps[:, :, placed] == 0).sum(axis=2)
        for other, way in sketch.graph[room].items():
            if placed[other]:
                gap = gaps[:, :, other]
                in_line = _in_line(sites[room], sites[other], xs - corners[other, 0], ys - corners[other, 1])
                cost += 6 * ((gap == 1) | (gap == 0) & ~in_line)  # no doorway or corridor fits such a gap
                cost -= in_line * (straight * (gap != 1) + 6.5 * way["shared"] * (gap == 0))
        if not np.isfinite(cost).any():
            raise DeadEnd("a chamber has no room")
        column, row = np.unravel_index(np.argmin(cost), cost.shape)
        corners[room], placed[room] = (xs[column], ys[row]), True
    plan = Plan(sketch.width, sketch.height, step)
    for shape, its_sites, (x, y) in zip(sketch.shapes, sites, corners.tolist(), strict=True):
        plan.add_chamber(shape, its_sites, x, y)
    return plan


def _choices(sketch: Sketch, room: int, axis: int, wanted: int, size: int) -> Squares:
    """Where a chamber's corner may go along one axis."""
    ground = (sketch.width, sketch.height)
    to_edge = [min(at, length - at) for at, length in zip(sketch.places[room], ground, strict=True)]
    margin = STAIRS if 0 < room <= sketch.gates and to_edge.index(min(to_edge)) == axis else 0
    return np.arange(max(margin, wanted - REACH), min(ground[axis] - size - margin, wanted + REACH) + 1)


def _in_line(mine: dict[Site, float], theirs: dict[Site, float], xs: Squares, ys: Squares) -> NDArray[np.bool_]:
    """For each offset of one chamber from another, whether good sites of the two would face each other."""
    found = np.zeros((len(xs), len(ys)), bool)
    for dx, dy in SIDES:
        near = [site for site, cost in mine.items() if site[2:] == (dx, dy) and cost < 1.3]
        far = [site for site, cost in theirs.items() if site[2:] == (-dx, -dy) and cost < 1.3]
        if near and far:
            along, ahead, axis = (ys, xs, 0) if dx else (xs, ys, 1)
            level = {b[1 - axis] - a[1 - axis] for a in near for b in far}
            lanes = np.array([offset in level for offset in along.tolist()], bool)
            before = (far[0][axis] - near[0][axis] - ahead) * (dx + dy) > 0
            found |= before[:, None] & lanes if dx else lanes[:, None] & before
    return found
