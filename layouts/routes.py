"""Getting about a level: distances on foot, and the graph of its spaces."""

import math
from collections.abc import Iterable
from heapq import heappop, heappush

import networkx as nx
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from delvekit.layouts.grid import edge
from delvekit.layouts.model import Cell, Level

DOOR_COST = 6.0  # a closed door ends a move, and often holds for a turn
DIAGONAL = math.sqrt(2)

Distances = NDArray[np.float64]


def blocked_cells(level: Level) -> set[Cell]:
    solid = [area.cells for area in level.terrain if not area.passable]
    solid += [marker.cells for marker in level.markers if marker.blocks]
    return {cell for cells in solid for cell in cells}


def space_graph(level: Level) -> "nx.MultiGraph[str]":
    """Spaces as nodes, by id, and links as edges. Both have a `kind`."""
    space_at = {cell: space.id for space in level.spaces for cell in space.cells}
    graph: nx.MultiGraph[str] = nx.MultiGraph()
    graph.add_nodes_from((space.id, {"kind": space.kind}) for space in level.spaces)
    for link in level.links:
        graph.add_edge(*(space_at[cell] for cell in link.edges[0]), kind=link.kind)
    return graph


def count_loops(level: Level) -> int:
    """How many independent ways round there are, without secret doors."""
    graph = space_graph(replace(level, links=tuple(link for link in level.links if link.kind != "secret")))
    return graph.number_of_edges() - graph.number_of_nodes() + nx.number_connected_components(graph)


class Routes:
    """The steps that a miniature can take. Secret doors and portals are not used."""

    def __init__(self, level: Level) -> None:
        self.space_at = {cell: space for space in level.spaces for cell in space.cells}
        blocked = blocked_cells(level)
        self.cells = sorted(cell for cell in self.space_at if cell not in blocked)
        self.index = {cell: number for number, cell in enumerate(self.cells)}
        # Top left corners of the 2x2 blocks of free floor that no wall divides: where two can walk abreast.
        self.wide: set[Cell] = set()
        self._steps: list[list[tuple[int, float]]] = [[] for _ in self.cells]
        tolls = {
            edge(*between): 0.0 if link.kind == "open" else DOOR_COST
            for link in level.links
            if link.kind != "secret"
            for between in link.edges
        }
        east: dict[Cell, float] = {}
        south: dict[Cell, float] = {}
        for cell in self.cells:
            for found, other in ((east, (cell[0] + 1, cell[1])), (south, (cell[0], cell[1] + 1))):
                if other in self.index:
                    toll = 0.0 if self.space_at[other] is self.space_at[cell] else tolls.get((cell, other))
                    if toll is not None:
                        found[cell] = toll
                        self._join(cell, other, 1 + toll)
        for (x, y), top in east.items():
            sides = (top, south.get((x, y)), south.get((x + 1, y)), east.get((x, y + 1)))
            if None not in sides:
                self.wide.add((x, y))
                if not any(sides):
                    self._join((x, y), (x + 1, y + 1), DIAGONAL)
                    self._join((x + 1, y), (x, y + 1), DIAGONAL)

    def _join(self, a: Cell, b: Cell, cost: float) -> None:
        first, second = self.index[a], self.index[b]
        self._steps[first].append((second, cost))
        self._steps[second].append((first, cost))

    def walk(self, starts: Iterable[Cell]) -> Distances:
        """Inches from the nearest start to each of `cells`; infinite where there is no way.

        This is the generator's inner loop, and networkx's Dijkstra takes about three times as long.
        """
        inches = [math.inf] * len(self.cells)
        queue = sorted((0.0, self.index[cell]) for cell in starts if cell in self.index)
        for _, start in queue:
            inches[start] = 0.0
        while queue:
            so_far, here = heappop(queue)
            if so_far == inches[here]:
                for there, cost in self._steps[here]:
                    if so_far + cost < inches[there]:
                        inches[there] = so_far + cost
                        heappush(queue, (so_far + cost, there))
        return np.array(inches)
