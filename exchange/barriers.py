"""What stops feet and eyes on a virtual tabletop, as lines on the table that follow the drawn map."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.geometry import cell_shape, edge_lines, wall_edges
from delvekit.layouts.grid import edge, edge_ends, neighbours
from delvekit.layouts.model import Cell, Level, LinkKind, Point
from delvekit.printables.art.ground import ground_of

Line = tuple[Point, ...]
_PILLAR = 0.24  # from its middle to its sides, just inside the ink, so that a pillar's face is seen
_PRECISION = 0.001
_CURVE_ERROR = 0.02  # how far a wall may stray from a drawn curve; every piece costs the client time


@dataclass(frozen=True)
class DoorBarrier:
    kind: LinkKind
    start: Point
    end: Point


@dataclass(frozen=True)
class Barriers:
    walls: list[Line]  # with a gap at every link
    doors: list[DoorBarrier]  # every link but archways
    pillars: list[Line]  # and whatever else stands in a room and blocks sight
    fences: list[Line]  # round what can be seen across but not walked on


def barriers_of(level: Level) -> Barriers:
    ground = ground_of(level)
    floors = _floors(level)
    gaps = edge_lines(between for link in level.links for between in link.edges)
    walls = shapely.union_all(shapely.boundary(floors), grid_size=_PRECISION).difference(gaps, grid_size=_PRECISION)
    doors = [
        DoorBarrier(link.kind, *span)
        for link in level.links
        if link.kind != "open"
        for span in _lines(edge_lines(link.edges))
    ]
    floor = shapely.union_all(floors)
    shapely.prepare(floor)
    things = [(area.cells, area.opaque) for area in level.terrain if not area.passable]
    things += [(marker.cells, marker.opaque) for marker in level.markers if marker.blocks]
    # Rock that the drawn wall already shuts out needs nothing more.
    blocked = {(x, y) for cells, _ in things for x, y in cells if shapely.intersects_xy(floor, x + 0.5, y + 0.5)}
    opaque = blocked & {cell for cells, hides in things if hides for cell in cells}
    pillars = opaque.intersection(ground.pillars)
    # A square that a curved wall cuts into is drawn as floor with rubble on it, so it hides nothing.
    solid = {(x, y) for x, y in opaque - pillars if floor.covers(shapely.box(x, y, x + 1, y + 1))}
    posts = [shapely.Point(x + 0.5, y + 0.5).buffer(_PILLAR, cap_style="square").exterior for x, y in sorted(pillars)]
    return Barriers(
        _merged(walls),
        doors,
        [line for post in posts for line in _lines(post)] + _merged(_surround(solid, level)),
        _merged(_surround(blocked - pillars - solid, level).intersection(floor, grid_size=_PRECISION)),
    )


def _floors(level: Level) -> list[BaseGeometry]:
    """Each space as it is drawn. An outline that stops short of a doorway is carried out to it."""
    drawn, floors = ground_of(level).floors, []
    doorways = [between for link in level.links for between in link.edges]
    for space in level.spaces:
        floor, inside = drawn[space.id], set(space.cells) if space.outline else set()
        short = [
            cell
            for between in doorways
            for cell in inside.intersection(between)
            if not floor.covers(shapely.LineString(edge_ends(between)))
        ]
        floors.append(floor.union(cell_shape(short)) if short else floor)
    return floors


def _surround(cells: set[Cell], level: Level) -> BaseGeometry:
    """The edge of these cells, where no wall or door stands already."""
    edges = {edge(cell, other) for cell in cells for other in neighbours(cell) if other not in cells}
    doors = {edge(*between) for link in level.links if link.kind != "open" for between in link.edges}
    return edge_lines(edges - wall_edges(level) - doors)


def _lines(shape: BaseGeometry) -> list[Line]:
    parts = [part for part in shapely.get_parts(shape.normalize()) if part.length]
    return sorted(tuple((round(x, 3), round(y, 3)) for x, y in part.coords) for part in parts)


def _joined(lines: Iterable[Line]) -> BaseGeometry:
    return shapely.line_merge(shapely.MultiLineString(list(lines)))


def _merged(shape: BaseGeometry) -> list[Line]:
    """Long lines, in which a straight wall is one piece even where another meets it from the side."""
    runs: dict[tuple[bool, bool], list[Line]] = {}
    for line in _lines(shape):
        for a, b in pairwise(line):
            runs.setdefault((a[0] == b[0], a[1] == b[1]), []).append((a, b))
    straightened = (_joined(pieces).simplify(_CURVE_ERROR) for pieces in runs.values())
    lines = _lines(_joined(line for run in straightened for line in _lines(run)))
    # Where three ends meet, Foundry's importer would link one line's end to the next's start with an empty wall.
    merged: list[Line] = []
    while lines:
        line = lines.pop()
        other = next((other for other in merged if line[-1] == other[0] or other[-1] == line[0]), None)
        if other is None:
            merged.append(line)
        else:
            merged.remove(other)
            lines.append(line + other[1:] if line[-1] == other[0] else other + line[1:])
    return sorted(merged)
