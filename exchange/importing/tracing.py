"""From walls and doors that are drawn as lines, to squares. A square is judged at its centre."""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from delvekit.exchange.importing.sketch import LONGEST_SIDE, ImportedMap, within
from delvekit.layouts.grid import block, edge
from delvekit.layouts.model import Cell, Edge, LinkKind, Point

Segment = tuple[Point, Point]

MOST_SEGMENTS = 100_000
MOST_DOORS = 2_000
# A wall often runs through the very centres of squares. They then count as lying just south-east of it.
_CENTRE = np.array((0.5 + 0.013, 0.5 + 0.017))
_DOOR_REACH = 0.75  # from a door's line to the middle of an edge that it may stand on


class Tracing:
    """The squares round a drawing, with a margin of one."""

    def __init__(self, segments: list[Segment]) -> None:
        within(len(segments), MOST_SEGMENTS, "pieces of wall")
        ends = np.reshape(segments, (-1, 2))
        (left, top), (right, bottom) = (map(int, side) for side in (np.floor(ends.min(0)), np.ceil(ends.max(0))))
        within(max(right - left, bottom - top), LONGEST_SIDE, "squares along one side")
        self.cells = block(left - 1, top - 1, right - left + 2, bottom - top + 2)
        self._edges = [((x, y), far) for x, y in self.cells for far in ((x + 1, y), (x, y + 1))]
        self._steps = shapely.STRtree(shapely.linestrings(np.array(self._edges) + _CENTRE))

    def crossed(self, segments: list[Segment]) -> set[Edge]:
        """The edges over which one cannot step, from centre to centre, without crossing a line."""
        if not segments:
            return set()
        # Few lines at a time: the boxes round long slanting ones take in most of the map.
        lines = np.array_split(shapely.linestrings(segments), 1 + len(segments) // 200)
        found = (np.unique(self._steps.query(some, predicate="intersects")[1]) for some in lines)
        return {self._edges[index] for indices in found for index in indices.tolist()}

    def inside(self, shape: BaseGeometry) -> set[Cell]:
        shapely.prepare(shape)
        within_shape = shapely.contains_xy(shape, *(np.array(self.cells) + _CENTRE).T)
        return {cell for cell, found in zip(self.cells, within_shape, strict=True) if found}

    def hang_doors(self, sketch: ImportedMap, doors: list[tuple[LinkKind, Segment]]) -> None:
        """Each takes as many edges as it is long: the nearest that are barred, and have floor on both sides."""
        within(len(doors), MOST_DOORS, "doors")
        lost = 0
        for kind, (start, end) in doors:
            line = shapely.LineString((start, end))
            near = (self._edges[index] for index in sorted(self._steps.query(line, "dwithin", _DOOR_REACH)))
            own = self.crossed([(start, end)])
            sites = [each for each in near if sketch.floor.issuperset(each) and (each in own or each in sketch.walls)]
            sites.sort(key=lambda each: (each not in own, line.centroid.distance(_middle(each))))
            taken = sites[: max(1, round(line.length))]
            sketch.walls.update(own.intersection(sites))
            sketch.walls.difference_update(taken)
            sketch.doors.update(dict.fromkeys(taken if kind != "open" else (), kind))
            lost += kind != "open" and not taken
        sketch.walls.difference_update(sketch.doors)
        if lost:
            sketch.remarks.append(f"Doors with floor on one side only were left out: {lost}.")


def join_slanting_ways(sketch: ImportedMap, segments: list[Segment]) -> None:
    """A narrow way that runs aslant leaves squares that touch only at their corners. A square between joins them."""
    pairs = [
        ((x, y), (x + u, y + 1))
        for x, y in sorted(sketch.floor)
        for u in (-1, 1)
        if (x + u, y + 1) in sketch.floor and sketch.floor.isdisjoint(((x + u, y), (x, y + 1)))
    ]
    if pairs:
        steps = shapely.linestrings(np.array(pairs) + _CENTRE)
        barred = set(shapely.STRtree(shapely.linestrings(segments)).query(steps, predicate="intersects")[0].tolist())
        for near, far in (pair for index, pair in enumerate(pairs) if index not in barred):
            between = far[0], near[1]
            sketch.floor.add(between)
            sketch.walls -= {edge(near, between), edge(between, far)}


def lengthened(segment: Segment, by: float) -> Segment:
    (x, y), (u, v) = segment
    share = by / max(math.dist(*segment), by)
    return (x - (u - x) * share, y - (v - y) * share), (u + (u - x) * share, v + (v - y) * share)


def segments_of(lines: Iterable[list[Point]]) -> list[Segment]:
    return [(a, b) for line in lines for a, b in pairwise(line) if a != b]


def _middle(between: Edge) -> shapely.Point:
    return shapely.Point(np.mean(between, axis=0) + 0.5)
