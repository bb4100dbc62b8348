"""How a sketch hangs together: its passages, the openings between its areas, and what can be reached."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

import networkx as nx

from delvekit.exchange.importing.sketch import ImportedMap, MapArea, stretches
from delvekit.layouts.grid import edge
from delvekit.layouts.model import Cell, Edge, LinkKind

Opening = tuple[LinkKind, list[Edge]]


def area_numbers(areas: list[MapArea]) -> dict[Cell, int]:
    return {cell: index for index, area in enumerate(areas) for cell in area.cells}


def passages(sketch: ImportedMap) -> Iterator[MapArea]:
    """Straight runs, the longest first. Each ends at any door, since a door must stand between two spaces."""
    free = sketch.floor.difference(*(area.cells for area in sketch.areas))

    def runs(cells: Iterable[Cell], u: int, v: int) -> list[list[Cell]]:
        found: dict[Cell, list[Cell]] = {}  # by the last cell so far
        for x, y in sorted(free.intersection(cells)):
            before = (x - u, y - v)
            parted = (before, (x, y)) in sketch.doors or (before, (x, y)) in sketch.walls
            found[x, y] = [*([] if parted else found.pop(before, [])), (x, y)]
        return list(found.values())

    queue = sorted((-len(run), run, way) for way in ((1, 0), (0, 1)) for run in runs(free, *way))
    while queue:
        _, run, way = heapq.heappop(queue)
        if free.issuperset(run):
            free.difference_update(run)
            yield MapArea(set(run), "corridor")
        else:
            for part in runs(run, *way):
                heapq.heappush(queue, (-len(part), part, way))


def openings_of(sketch: ImportedMap, area_at: dict[Cell, int]) -> Iterator[Opening]:
    """Each straight stretch where two areas meet."""
    lines: dict[tuple[LinkKind, int, int, Cell, int], list[Cell]] = defaultdict(list)
    for (x, y), (u, v) in product(sorted(area_at), ((1, 0), (0, 1))):
        near, far = area_at[x, y], area_at.get((x + u, y + v))
        if far is not None and far != near and ((x, y), (x + u, y + v)) not in sketch.walls:
            kind = sketch.doors.get(edge((x, y), (x + u, y + v)), "open")
            lines[kind, near, far, (u, v), x if u else y].append((x, y))
    for (kind, _, _, (u, v), _), cells in lines.items():
        for part in stretches(cells):
            yield kind, [((x, y), (x + u, y + v)) for x, y in sorted(part)]


def reach(areas: list[MapArea], area_at: dict[Cell, int], openings: list[Opening]) -> tuple[set[int], set[int]]:
    """The areas that can be got to at all, and those that need no secret door: the part with the most room."""
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(range(len(areas)))
    ways = [(kind, area_at[edges[0][0]], area_at[edges[0][1]]) for kind, edges in openings]
    graph.add_edges_from((a, b) for kind, a, b in ways if kind != "secret")
    room = [len(area.cells) if area.kind == "chamber" else 0 for area in areas]
    on_foot = max(nx.connected_components(graph), key=lambda part: sum(room[index] for index in part))
    graph.add_edges_from((a, b) for _, a, b in ways)
    return nx.node_connected_component(graph, min(on_foot)), on_foot
