"""Getting about a level: distances on foot, and the graph of its spaces."""

import math
from collections.abc import Iterable, Sequence

import networkx as nx
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from delvekit.layouts.grid import SIDES
from delvekit.layouts.model import Cell, Dungeon, Level, Link

DOOR_COST = 6.0  # a closed door ends a move, and often holds for a turn
DIAGONAL = math.sqrt(2)
WADING = 2.0  # times the cost of a step: heroes cross shallow water at half speed

_STEPS = np.array([*SIDES, (1, -1), (1, 1), (-1, 1), (-1, -1)])  # each diagonal lies between a side and the next
_STRIDE = 1 << 20  # more than any coordinate, so that one number names a cell

Distances = NDArray[np.float64]


def blocked_cells(level: Level) -> set[Cell]:
    solid = [area.cells for area in level.terrain if not area.passable]
    solid += [marker.cells for marker in level.markers if marker.blocks]
    return {cell for cells in solid for cell in cells}


def doorway_cells(links: Iterable[Link]) -> set[Cell]:
    """The squares on both sides of these links."""
    return {cell for link in links for between in link.edges for cell in between}


def wet_cells(level: Level) -> set[Cell]:
    return {cell for area in level.terrain if area.kind == "shallow-water" for cell in area.cells}


def space_graph(level: Level) -> "nx.MultiGraph[str]":
    """Spaces as nodes, by id, and links as edges. Both have a `kind`."""
    space_at = {cell: space.id for space in level.spaces for cell in space.cells}
    graph: nx.MultiGraph[str] = nx.MultiGraph()
    graph.add_nodes_from((space.id, {"kind": space.kind}) for space in level.spaces)
    for link in level.links:
        graph.add_edge(*(space_at[cell] for cell in link.edges[0]), kind=link.kind)
    return graph


def route_graph(dungeon: Dungeon) -> "nx.MultiDiGraph[str]":
    """The spaces of every level. A link is an edge each way, and a link between levels an edge one way."""
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    for number, level in enumerate(dungeon.levels):
        spaces = space_graph(level).to_directed()
        graph.add_nodes_from(spaces.nodes(data=True), level=number)
        graph.add_edges_from(spaces.edges(data=True))
    space_at = [{cell: space.id for space in level.spaces for cell in space.cells} for level in dungeon.levels]
    for link in dungeon.level_links:
        start, end = space_at[link.from_level][link.from_cell], space_at[link.to_level][link.to_cell]
        graph.add_edge(start, end, kind=link.kind, hidden=link.hidden)
    return graph


def count_loops(level: Level) -> int:
    """How many independent ways round there are, without secret doors and what lies behind them."""
    graph = space_graph(replace(level, links=tuple(link for link in level.links if link.kind != "secret")))
    graph.remove_nodes_from(space.id for space in level.spaces if space.sealed)
    return graph.number_of_edges() - graph.number_of_nodes() + nx.number_connected_components(graph)


class Routes:
    """The steps that a miniature can take. Secret doors and portals are not used."""

    def __init__(self, level: Level, door_cost: float = DOOR_COST) -> None:
        self.space_at = {cell: space for space in level.spaces for cell in space.cells}
        self.cells = sorted(self.space_at.keys() - blocked_cells(level))
        self.index = {cell: number for number, cell in enumerate(self.cells)}
        count, places = len(self.cells), np.array(self.cells, np.int64).reshape(-1, 2)
        # Each cell's neighbours, by their numbers. One more than the last stands for "no free cell there".
        keys = places @ (_STRIDE, 1)
        wanted = keys[:, None] + _STEPS @ (_STRIDE, 1)
        found = np.searchsorted(keys, wanted)
        self.next = np.where(np.append(keys, _STRIDE**2)[found] == wanted, found, count)
        numbers = {id(space): number for number, space in enumerate(level.spaces)}
        owner = np.array([*(numbers[id(self.space_at[cell])] for cell in self.cells), -1])
        tolls = np.full((count + 1, 4), np.inf)  # what each side of a cell adds to a step across it
        tolls[:count][owner[self.next[:, :4]] == owner[:count, None]] = 0
        for link in level.links:
            for a, b in (*link.edges, *(pair[::-1] for pair in link.edges)) if link.kind != "secret" else ():
                if a in self.index and b in self.index and (way := (b[0] - a[0], b[1] - a[1])) in SIDES:
                    tolls[self.index[a], SIDES.index(way)] = 0 if link.kind == "open" else door_cost
        # The four edges inside the 2x2 block between each side and the next.
        sides, following = np.arange(4), (np.arange(4) + 1) % 4
        inside = tolls[:count] + tolls[:count, following]
        inside += tolls[self.next[:, sides], following] + tolls[self.next[:, following], sides]
        pace = np.ones(count + 1)
        pace[[self.index[cell] for cell in wet_cells(level) if cell in self.index]] = WADING
        onto = pace[self.next]
        self.cost = np.hstack([onto[:, :4] + tolls[:count], np.where(inside == 0, DIAGONAL * onto[:, 4:], np.inf)])
        # Top left corners of the 2x2 blocks of free floor that no wall divides: where two can walk abreast.
        self.wide = {self.cells[number] for number in np.flatnonzero(inside[:, 1] < np.inf).tolist()}

    def path(self, inches: Distances, end: Cell) -> list[Cell]:
        """The squares of a shortest walk to a cell, given a row of `walks`."""
        path = [self.index[end]]
        while inches[path[-1]] > 0:
            sources, ways = np.nonzero(self.next == path[-1])
            path.append(int(sources[np.argmin(inches[sources] + self.cost[sources, ways])]))
        return [self.cells[number] for number in reversed(path)]

    def walks(self, starts: Sequence[Iterable[Cell]]) -> Distances:
        """A row for each group of starts: the inches from its nearest to each of `cells`, infinite with no way.

        All rows spread a step at a time, together. This is the generator's inner loop, and networkx's Dijkstra
        takes some twenty times as long.
        """
        width = len(self.cells) + 1
        inches = np.full(len(starts) * width, np.inf)
        begun = [row * width + self.index[c] for row, cells in enumerate(starts) for c in cells if c in self.index]
        front = np.array(begun, np.intp)
        inches[front] = 0
        while len(front):
            here = front % width
            there = self.next[here] + (front - here)[:, None]
            offers = self.cost[here] + inches[front][:, None]
            better = offers < inches[there] - 1e-9
            there = there[better]
            np.minimum.at(inches, there, offers[better])
            there.sort()
            front = np.concatenate([there[:1], there[1:][there[1:] != there[:-1]]])
        return inches.reshape(-1, width)[:, :-1]
