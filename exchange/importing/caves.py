"""A cave has no doors to part its rooms, so it is parted at its necks, in straight lines from wall to wall."""

from collections.abc import Iterator

import networkx as nx

from delvekit.exchange.importing.sketch import MapArea
from delvekit.layouts.grid import edge, edge_ends, neighbours
from delvekit.layouts.model import Cell, Edge

WIDEST_NECK = 5
LEAST_TUNNEL = 12  # squares; less than this is only a corner of the cave beside it


def cave_areas(floor: set[Cell], rooms: dict[int, set[Cell]]) -> list[MapArea]:
    """Caves round the numbered rooms, and tunnels between them. Rooms with no neck between them are one cave."""
    squares: nx.Graph[Cell] = nx.Graph()
    squares.add_nodes_from(sorted(floor))
    squares.add_edges_from((cell, other) for cell in sorted(floor) for other in neighbours(cell) if other in floor)
    parted, crossed = squares.copy(), set[Cell]()
    for neck in sorted(_necks(floor), key=len):
        corners = [edge_ends(between)[0] for between in neck[1:]]
        if crossed.isdisjoint(corners):
            crossed.update(corners)
            parted.remove_edges_from(neck)

    # Each part goes to the room that has most of it, if rooms have half of it. The rest, 0, is tunnel.
    number_at, owner = {cell: number for number, cells in rooms.items() for cell in cells}, {}
    for part in nx.connected_components(parted):
        numbers = sorted(number_at[cell] for cell in part if cell in number_at)
        owner.update(dict.fromkeys(part, max(set(numbers), key=numbers.count) if 2 * len(numbers) >= len(part) else 0))

    def regions() -> list[set[Cell]]:
        alike = nx.subgraph_view(squares, filter_edge=lambda a, b: owner[a] == owner[b])
        return list(nx.connected_components(alike))

    for region in regions():
        beside = {owner[other] for cell in region for other in squares[cell] if other not in region} - {0}
        if beside and (len(region) < LEAST_TUNNEL or (len(beside) == 1 and not owner[min(region)])):
            owner.update(dict.fromkeys(region, min(beside)))
    return [
        MapArea(region, name=f"Room {number}", purpose="cavern")
        if (number := owner[min(region)])
        else MapArea(region, "corridor", purpose="cavern")
        for region in regions()
    ]


def _necks(floor: set[Cell]) -> Iterator[list[Edge]]:
    """Every short grid line that runs over the floor from wall to wall."""
    for u, v in ((1, 0), (0, 1)):
        open_edges = {(x, y) for x, y in floor if (x + v, y + u) in floor}
        for x, y in sorted(open_edges):
            if (x - u, y - v) not in open_edges:
                neck: list[Edge] = []
                while (x, y) in open_edges:
                    neck.append(edge((x, y), (x + v, y + u)))
                    x, y = x + u, y + v
                if len(neck) <= WIDEST_NECK:
                    yield neck
