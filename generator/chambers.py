"""Set each chamber of a sketch down on the grid, near its place and in line with its neighbours."""

from random import Random

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from delvekit.generator.chance import DeadEnd, noise
from delvekit.generator.graph import HUB, Sketch
from delvekit.generator.plan import Plan, Site, shape_sites

REACH = 5  # how far a chamber may stray from its place
STAIRS = 3  # the room that a gate leaves between itself and the table's edge

Squares = NDArray[np.int64]


def place_chambers(sketch: Sketch, rng: Random) -> Plan:
    sites = [shape_sites(shape) for shape in sketch.shapes]
    sizes = np.array([(shape.width, shape.height) for shape in sketch.shapes])
    corners = np.rint(np.array(sketch.places) - sizes / 2).astype(np.int64)
    placed = np.zeros(len(sizes), bool)
    for room in [HUB, *(room for _, room in nx.bfs_edges(sketch.graph, HUB))]:
        xs, ys = (_choices(sketch, room, axis, int(corners[room, axis]), int(sizes[room, axis])) for axis in (0, 1))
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
                in_line = (
                    _lines_up(sites[room], sites[other], xs - corners[other, 0], 0)[:, None] & (down[:, other] >= 0)
                    | _lines_up(sites[room], sites[other], ys - corners[other, 1], 1) & (across[:, other] >= 0)[:, None]
                )
                cost += 6 * ((gap == 1) | (gap == 0) & ~in_line)  # no doorway or corridor fits such a gap
                cost -= in_line * np.where(gap == 0, 8.0 if way["shared"] else 1.5, 1.5 * (gap > 1))
        if not np.isfinite(cost).any():
            raise DeadEnd("a chamber has no room")
        column, row = np.unravel_index(np.argmin(cost), cost.shape)
        corners[room], placed[room] = (xs[column], ys[row]), True
    plan = Plan(sketch.width, sketch.height)
    for shape, its_sites, (x, y) in zip(sketch.shapes, sites, corners.tolist(), strict=True):
        plan.add_chamber(shape, its_sites, x, y)
    return plan


def _choices(sketch: Sketch, room: int, axis: int, wanted: int, size: int) -> Squares:
    """Where a chamber's corner may go along one axis."""
    ground = (sketch.width, sketch.height)
    to_edge = [min(at, length - at) for at, length in zip(sketch.places[room], ground, strict=True)]
    margin = STAIRS if 0 < room <= sketch.gates and to_edge.index(min(to_edge)) == axis else 0
    return np.arange(max(margin, wanted - REACH), min(ground[axis] - size - margin, wanted + REACH) + 1)


def _lines_up(mine: dict[Site, float], theirs: dict[Site, float], offsets: Squares, axis: int) -> NDArray[np.bool_]:
    """For each offset along an axis, whether good sites of two chambers would face each other across it."""

    def along(sites: dict[Site, float]) -> set[int]:
        return {site[axis] for site, cost in sites.items() if not site[2 + axis] and cost < 1.3}

    ours = along(mine)
    good = {far - near for far in along(theirs) for near in ours}
    return np.array([offset in good for offset in offsets.tolist()], bool)
