"""A level as shapely geometry: outlines, walls and lines of sight."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.grid import edge, edge_ends, neighbours
from delvekit.layouts.model import Cell, Edge, Level, Space

TOKEN_RADIUS = 0.375


def cell_shape(cells: Iterable[Cell]) -> BaseGeometry:
    """The area that these cells cover."""
    strips: list[list[int]] = []
    for x, y in sorted(set(cells)):
        if strips and strips[-1][0] == x and strips[-1][3] == y:
            strips[-1][3] += 1
        else:
            strips.append([x, y, x + 1, y + 1])
    return shapely.union_all(shapely.box(*np.array(strips, float).reshape(-1, 4).T)).simplify(0)


def drawn_shape(space: Space) -> BaseGeometry:
    """The floor of a space as it is drawn: its own outline if it has one, else its cells."""
    return shapely.Polygon(space.outline) if space.outline else cell_shape(space.cells)


def clear_of_wall(space: Space, cells: Sequence[Cell]) -> NDArray[np.bool_]:
    """For each of a space's cells, whether a token there stays off the drawn wall."""
    if not space.outline:
        return np.ones(len(cells), bool)
    floor, centres = shapely.Polygon(space.outline), shapely.points(np.reshape(cells, (-1, 2)) + 0.5)
    return np.asarray(shapely.contains(floor, centres) & (shapely.distance(floor.exterior, centres) >= TOKEN_RADIUS))


def wall_edges(level: Level) -> set[Edge]:
    """Every edge that a wall stands on. Links of all kinds are gaps."""
    edges = set[Edge]().union(*(_edges_round(space.cells) for space in level.spaces))
    return edges - {edge(*between) for link in level.links for between in link.edges}


@lru_cache(maxsize=256)  # each pass of the generator asks again
def _edges_round(cells: tuple[Cell, ...]) -> list[Edge]:
    inside = set(cells)
    return [edge(cell, other) for cell in inside for other in neighbours(cell) if other not in inside]


def edge_lines(edges: Iterable[Edge]) -> BaseGeometry:
    """Edges as lines, joined wherever they run on."""
    ends = np.array(sorted(map(edge_ends, edges)), float).reshape(-1, 2, 2)
    return shapely.line_merge(shapely.MultiLineString(ends.tolist())).simplify(0)


def opaque_edges(level: Level) -> set[Edge]:
    """Of walls, closed doors and opaque cells."""
    edges = wall_edges(level)
    edges.update(edge(*between) for link in level.links if link.kind != "open" for between in link.edges)
    solid = [cell for area in level.terrain if area.opaque and not area.passable for cell in area.cells]
    solid += [cell for marker in level.markers if marker.opaque and marker.blocks for cell in marker.cells]
    return edges.union(edge(cell, other) for cell in solid for other in neighbours(cell))


class Sight:
    """Who sees what. A line between two cells' centres must touch no opaque edge."""

    def __init__(self, level: Level) -> None:
        self._barriers = shapely.multilinestrings(np.array(list(map(edge_ends, opaque_edges(level))), float))
        shapely.prepare(self._barriers)

    def seen(self, watchers: Sequence[Cell], targets: Sequence[Cell]) -> NDArray[np.bool_]:
        """For each target, whether any watcher sees it."""
        lines = np.empty((len(watchers), len(targets), 2, 2))
        lines[:, :, 0] = np.reshape(watchers, (-1, 1, 2))
        lines[:, :, 1] = np.reshape(targets, (1, len(targets), 2))
        blocked = shapely.intersects(self._barriers, shapely.linestrings(lines + 0.5))
        return np.asarray(~np.all(blocked, axis=0))
