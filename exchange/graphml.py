"""The room graph as GraphML: a node for each space and an edge for each link."""

import io
from itertools import count
from typing import get_args

import networkx as nx

from delvekit.exchange.exits import exits_from
from delvekit.exchange.options import MARK, ExportOptions
from delvekit.layouts.geometry import cell_shape
from delvekit.layouts.grid import span
from delvekit.layouts.model import Cell, Dungeon, Level, MarkerKind, Space
from delvekit.layouts.routes import blocked_cells, route_graph


def level_files(dungeon: Dungeon, level: Level, options: ExportOptions) -> dict[str, bytes]:
    return _file(_level_graph(dungeon, level), options)


def joined_files(dungeon: Dungeon, options: ExportOptions) -> dict[str, bytes]:
    """All levels as one directed graph: a doorway is an edge each way, and a way between levels an edge one way."""
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph(name=dungeon.name, generator=MARK)
    ids = (f"link-{number}" for number in count(1))
    for number, level in enumerate(dungeon.levels, 1):
        spaces = _level_graph(dungeon, level).to_directed()
        graph.add_nodes_from(spaces.nodes(data=True), level=number)
        for near, far, facts in spaces.edges(data=True):
            graph.add_edge(near, far, next(ids), **facts)
    for start, end, facts in route_graph(dungeon).edges(data=True):
        if graph.nodes[start]["level"] != graph.nodes[end]["level"]:
            graph.add_edge(start, end, next(ids), **facts)
    return _file(graph, options)


def _level_graph(dungeon: Dungeon, level: Level) -> "nx.MultiGraph[str]":
    graph: nx.MultiGraph[str] = nx.MultiGraph(name=dungeon.name, generator=MARK)
    blocked = blocked_cells(level)
    graph.add_nodes_from((space.id, _describe(space, level, blocked)) for space in level.spaces)
    space_at = {cell: space.id for space in level.spaces for cell in space.cells}
    for space in level.spaces:
        if reached := {number for link, number in exits_from(dungeon, level) if link.from_cell in space.cells}:
            graph.nodes[space.id]["to_levels"] = ",".join(map(str, sorted(reached)))
    for number, link in enumerate(level.links, 1):
        (left, top), (right, bottom) = span(link.edges)
        near, far = (space_at[cell] for cell in link.edges[0])
        x, y = (left + right) / 2, (top + bottom) / 2
        # The key becomes the edge's id, which GraphML wants to be unique in the whole file.
        graph.add_edge(near, far, f"link-{number}", kind=link.kind, span=len(link.edges), x=x, y=y)
    return graph


def _file(graph: "nx.MultiGraph[str]", options: ExportOptions) -> dict[str, bytes]:
    file = io.BytesIO()
    nx.write_graphml_xml(graph, file)  # the plain name writes other bytes where lxml is installed
    return {f"{options.stem}.graphml": file.getvalue()}


def _describe(space: Space, level: Level, blocked: set[Cell]) -> dict[str, str | float]:
    cells, centre = set(space.cells), cell_shape(space.cells).centroid
    markers = [marker for marker in level.markers if marker.cells[0] in cells]
    terrain = sorted({area.kind for area in level.terrain if not cells.isdisjoint(area.cells)})
    words = {"name": space.name, "purpose": space.purpose, "note": space.note, "terrain": ",".join(terrain)}
    facts: dict[str, str | float] = {
        "label": f"{space.id} {space.name}".strip(),
        "kind": space.kind,
        "sealed": space.sealed,
        "squares": len(cells),
        "free_squares": len(cells - blocked),
        "x": round(centre.x, 2),
        "y": round(centre.y, 2),
        **{key: text for key, text in words.items() if text},
    }
    for kind in get_args(MarkerKind):
        found = [marker for marker in markers if marker.kind == kind]
        facts[f"{kind}_count"] = len(found)
        if numbers := sorted(marker.number for marker in found if marker.number is not None):
            facts[f"{kind}_numbers"] = ",".join(map(str, numbers))
    return facts
