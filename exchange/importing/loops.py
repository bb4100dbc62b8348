"""A map with no way round is a queue. Add a short straight passage or two, where each saves the longest walk."""

import math
from collections.abc import Iterator

import networkx as nx

from delvekit.exchange.importing.openings import area_numbers, openings_of, reach
from delvekit.exchange.importing.sketch import ImportedMap, MapArea
from delvekit.layouts.grid import bounds, edge, neighbours
from delvekit.layouts.model import Cell

ENOUGH_LOOPS = 2
LONGEST = 6  # squares of rock to dig through
LEAST_SAVING = 18  # squares of walk

Rows = list[tuple[Cell, Cell]]  # across the new passage, from the floor at one end to the floor at the other


def add_loops(sketch: ImportedMap) -> int:
    """Returns how many passages were added."""
    for added in range(ENOUGH_LOOPS):
        if not (rows := _best_short_cut(sketch)):
            return added
        dug = {cell for row in rows[1:-1] for cell in row}
        if dug:
            sketch.walls |= {edge(cell, side) for cell in dug for side in neighbours(cell) if side in sketch.floor}
            sketch.areas.append(MapArea(dug, "corridor"))
            sketch.floor |= dug
        sketch.walls -= {edge(*pair) for ends in (rows[:2], rows[-2:]) for pair in zip(*ends, strict=True)}
    return ENOUGH_LOOPS


def _best_short_cut(sketch: ImportedMap) -> Rows | None:
    area_at = area_numbers(sketch.areas)
    openings = list(openings_of(sketch, area_at))
    on_foot = reach(sketch.areas, area_at, openings)[1]
    middles = [
        ((left + right) / 2, (top + bottom) / 2)
        for left, top, right, bottom in (bounds(area.cells) for area in sketch.areas)
    ]
    pairs = [(area_at[near], area_at[far]) for kind, ((near, far), *_) in openings if kind != "secret"]
    ways: nx.Graph[int] = nx.Graph()
    ways.add_nodes_from(on_foot)
    ways.add_weighted_edges_from((a, b, math.dist(middles[a], middles[b])) for a, b in pairs if a in on_foot)
    if len(ways.edges) - len(ways) + 1 >= ENOUGH_LOOPS:
        return None
    walks = dict(nx.all_pairs_dijkstra_path_length(ways))
    usable = {
        n
        for n in on_foot
        if (area := sketch.areas[n]).corners is None and area.kind != "entry" and area.purpose != "stairs"
    }
    doorways = {cell for between in sketch.doors for cell in between}

    def saving(rows: Rows) -> float:
        (a, beside_a), (b, beside_b) = ([area_at.get(cell) for cell in row] for row in (rows[0], rows[-1]))
        if a is None or b is None or (a, b) != (beside_a, beside_b) or not usable.issuperset((a, b)):
            return 0
        if doorways.intersection(rows[0] + rows[-1]):
            return 0
        return float(walks[a][b]) - math.dist(middles[a], rows[0][0]) - len(rows) - math.dist(middles[b], rows[-1][0])

    return max((rows for rows in _tunnels(sketch, area_at) if saving(rows) >= LEAST_SAVING), key=saving, default=None)


def _tunnels(sketch: ImportedMap, area_at: dict[Cell, int]) -> Iterator[Rows]:
    for x, y in sorted(area_at):
        for u, v in ((1, 0), (0, 1)):
            rows = [((x, y), (x + v, y + u))]
            for out in range(1, LONGEST + 2):
                rows.append(((x + out * u, y + out * v), (x + out * u + v, y + out * v + u)))
                if not sketch.floor.isdisjoint(rows[-1]):
                    yield rows
                    break
