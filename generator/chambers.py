"""Set each chamber of a sketch down on the grid, near its place and in line with its neighbours."""

from random import Random

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from delvekit.generator.plan import Plan, Site, shape_sites
from delvekit.generator.plans.sketch import HUB, Sketch, SketchRoom
from delvekit.generator.randomness import DeadEnd, noise
from delvekit.generator.weights import PLACING
from delvekit.layouts.grid import SIDES

REACH = 8  # how far a chamber may stray from its place
GOOD_SITE = 1.3  # the most that a site may cost, and still be worth lining up

Squares = NDArray[np.int64]


def place_chambers(sketch: Sketch, step: int, rng: Random) -> Plan:
    sites = list(map(_sites, sketch.rooms))
    sizes = np.array([(room.shape.width, room.shape.height) for room in sketch.rooms])
    corners = np.rint(np.array([room.place for room in sketch.rooms]) - sizes / 2).astype(np.int64)
    for gate in range(1, sketch.gates + 1):  # so that the rest leave room where it will really be
        for axis in (0, 1) if not sketch.rooms[gate].fixed else ():
            if len(choices := _choices(sketch, gate, axis, int(corners[gate, axis]), int(sizes[gate, axis]))):
                corners[gate, axis] = np.clip(corners[gate, axis], choices[0], choices[-1])
    straight = PLACING.in_line_from_a_box if any(room.shape.doorways for room in sketch.rooms) else PLACING.in_line
    placed = np.array([room.fixed for room in sketch.rooms])
    for room in [HUB, *(room for _, room in nx.bfs_edges(sketch.graph, HUB))]:
        if placed[room]:
            continue
        xs, ys = (_choices(sketch, room, axis, int(corners[room, axis]), int(sizes[room, axis])) for axis in (0, 1))
        xs, ys = xs[xs % step == 0], ys[ys % step == 0]
        # The gap to every other chamber, across and down; where both are negative they overlap.
        across = np.maximum(xs[:, None] - corners[:, 0] - sizes[:, 0], corners[:, 0] - xs[:, None] - sizes[room, 0])
        down = np.maximum(ys[:, None] - corners[:, 1] - sizes[:, 1], corners[:, 1] - ys[:, None] - sizes[room, 1])
        gaps = np.maximum(across[:, None], down[None])
        gaps[:, :, room] = REACH
        cost = PLACING.straying * ((xs[:, None] - corners[room, 0]) ** 2 + (ys[None] - corners[room, 1]) ** 2)
        cost += noise(rng, *cost.shape) + np.where((gaps[:, :, placed] < 0).any(axis=2), np.inf, 0)
        cost += PLACING.crowding * np.maximum(1 - gaps[:, :, ~placed], 0).sum(axis=2)
        cost += PLACING.touching * (gaps[:, :, placed] == 0).sum(axis=2)
        for other, way in sketch.graph[room].items():
            if placed[other]:
                gap = gaps[:, :, other]
                in_line = _in_line(sites[room], sites[other], xs - corners[other, 0], ys - corners[other, 1])
                cost += PLACING.awkward_gap * ((gap == 1) | (gap == 0) & ~in_line)
                shared = PLACING.shared_wall if way["shared"] else 0
                cost -= in_line * (straight * (gap != 1) + shared * (gap == 0))
        if not np.isfinite(cost).any():
            raise DeadEnd("a chamber has no room")
        column, row = np.unravel_index(np.argmin(cost), cost.shape)
        corners[room], placed[room] = (xs[column], ys[row]), True
    plan = Plan(sketch.width, sketch.height, step, sketch.barred)
    for sketched, its_sites, (x, y) in zip(sketch.rooms, sites, corners.tolist(), strict=True):
        if not plan.room_at.keys().isdisjoint((x + u, y + v) for u, v in sketched.shape.cells):
            raise DeadEnd("two fixed rooms overlap")
        added = plan.add_chamber(sketched.shape, its_sites, x, y)
        added.kind, added.purpose, added.kept = sketched.kind, sketched.purpose, sketched.kept
        if sketched.kept and sketched.kept.sealed:
            added.sealed, added.sites = True, {}
    return plan


def _sites(room: SketchRoom) -> dict[Site, float]:
    """A gallery's wall has no middle to prefer, and a bank is no wider than its doorway."""
    sites = shape_sites(room.shape) if room.kind != "entry" else {}
    return dict.fromkeys(sites, 0.0) if room.kind == "corridor" or room.shape.rift else sites


def _choices(sketch: Sketch, room: int, axis: int, wanted: int, size: int) -> Squares:
    """Where a chamber's corner may go along one axis."""
    ground = (sketch.width, sketch.height)
    to_edge = [min(at, length - at) for at, length in zip(sketch.rooms[room].place, ground, strict=True)]
    margin = sketch.stairs if 0 < room <= sketch.gates and to_edge.index(min(to_edge)) == axis else 0
    return np.arange(max(margin, wanted - REACH), min(ground[axis] - size - margin, wanted + REACH) + 1)


def _in_line(mine: dict[Site, float], theirs: dict[Site, float], xs: Squares, ys: Squares) -> NDArray[np.bool_]:
    """For each offset of one chamber from another, whether good sites of the two would face each other."""
    found = np.zeros((len(xs), len(ys)), bool)
    for dx, dy in SIDES:
        near = [site for site, cost in mine.items() if site[2:] == (dx, dy) and cost < GOOD_SITE]
        far = [site for site, cost in theirs.items() if site[2:] == (-dx, -dy) and cost < GOOD_SITE]
        if near and far:
            along, ahead, axis = (ys, xs, 0) if dx else (xs, ys, 1)
            level = {b[1 - axis] - a[1 - axis] for a in near for b in far}
            lanes = np.array([offset in level for offset in along.tolist()], bool)
            before = (far[0][axis] - near[0][axis] - ahead) * (dx + dy) > 0
            found |= before[:, None] & lanes if dx else lanes[:, None] & before
    return found
