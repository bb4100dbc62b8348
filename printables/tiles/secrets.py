"""A floor in two parts: what lies on the table for all to see, and the rooms that the host holds back."""

from collections.abc import Sequence

import networkx as nx
from msgspec.structs import replace

from delvekit.layouts.model import Level, Space
from delvekit.layouts.routes import space_graph


def hidden_spaces(level: Level) -> list[Space]:
    """The sealed spaces behind secret doors. A vault that a portal leads to is no secret."""
    sealed = [space for space in level.spaces if space.sealed]
    if not sealed:
        return []
    graph = space_graph(level)
    doors = {end for a, b, way in graph.edges(data=True) if way["kind"] == "secret" for end in (a, b)}
    suites = nx.connected_components(graph.subgraph(space.id for space in sealed))
    hidden = {name for suite in suites if suite & doors for name in suite}
    return [space for space in sealed if space.id in hidden]


def in_plain_sight(level: Level) -> Level:
    """The level as if it had never had a secret."""
    hidden = hidden_spaces(level)
    return _part(level, [space for space in level.spaces if space not in hidden])


def held_back(level: Level) -> Level:
    """The hidden spaces alone, of which there may be none. Their own traps and secret doors do not show either."""
    return _part(level, hidden_spaces(level))


def _part(level: Level, spaces: Sequence[Space]) -> Level:
    floor = {cell for space in spaces for cell in space.cells}
    areas = (replace(area, cells=tuple(cell for cell in area.cells if cell in floor)) for area in level.terrain)
    return replace(
        level,
        spaces=tuple(spaces),
        links=tuple(link for link in level.links if link.kind != "secret" and floor.issuperset(link.edges[0])),
        terrain=tuple(area for area in areas if area.cells),
        markers=tuple(marker for marker in level.markers if not marker.host_only and marker.cells[0] in floor),
    )
