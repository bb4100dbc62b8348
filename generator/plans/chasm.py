"""Two halves, and between them a row of chambers that a chasm or a river runs through. Each has one bridge."""

from itertools import pairwise
from random import Random

import networkx as nx
import numpy as np

from delvekit.generator.brief import Brief
from delvekit.generator.plans import sketch as sk
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.grid import block
from delvekit.layouts.model import Point

PURPOSES = {"chasm": "gorge", "deep-water": "river", "lava": "fire-gorge"}
CLEAR = 6.5  # squares from the rift to the middle of any other chamber


def sketch(brief: Brief, supplies: PrintedTiles, rng: Random) -> sk.Sketch:
    size = width, height = sk.ground(brief)
    axis = int(width <= height)  # the halves lie one after the other along it
    line = size[axis] // 2 // supplies.step * supplies.step
    shapes = supplies.crossings(size[1 - axis], axis, brief.sketched - brief.entrances, rng)
    lengths = [(shape.width, shape.height)[1 - axis] for shape in shapes]
    # Those of a box are too short to meet, and are spread out.
    gap = 0 if sum(lengths) > size[1 - axis] / 2 else (size[1 - axis] - sum(lengths)) // (len(shapes) + 1)
    start = (size[1 - axis] - sum(lengths) - gap * (len(shapes) - 1)) // 2
    crossings = []
    for shape, length in zip(shapes, lengths, strict=True):
        place = (start + length / 2, float(line))
        crossings.append(sk.SketchRoom(shape, place if axis else place[::-1], True, purpose=PURPOSES[shape.rift]))
        start += length + gap

    def nearness(gates: list[Point]) -> float:
        return -min(abs(gate[axis] - line) for gate in gates)

    places = [crossings[0].place, *sk.gate_places(brief, rng, nearness), *(room.place for room in crossings[1:])]
    bridges = [sk.HUB, *range(brief.entrances + 1, len(places))]
    sk.fill_gaps(places, brief, rng, {}, lambda tries: np.abs(tries[:, axis] - line) >= CLEAR)

    near = sk.possible_ways(places, brief, rng)
    side = [0 if room in bridges else np.sign(place[axis] - line) for room, place in enumerate(places)]
    near.remove_edges_from([(a, b) for a, b in near.edges if side[a] * side[b] < 0 or side[a] == side[b] == 0])
    graph: nx.Graph[int] = nx.empty_graph(len(places))
    for bank in (-1, 1):  # each half hangs together, and reaches every bridge
        half = near.subgraph(room for room in near if side[room] != -bank)
        graph.add_edges_from(nx.minimum_spanning_edges(half, data=False))
    if not gap:
        graph.add_edges_from((pair for pair in pairwise(bridges) if rng.random() < 0.5), shared=True)
    spares = sk.add_loops(graph, near, brief, rng)
    others = {room: place for room, place in enumerate(places) if room not in bridges}
    rooms = sk.shaped_rooms(others, graph, brief, supplies, rng, {}) | dict(zip(bridges, crossings, strict=True))
    rift = frozenset(block(0, line - 1, width, 2) if axis else block(line - 1, 0, 2, height))
    return sk.Sketch(width, height, brief.entrances, [rooms[room] for room in sorted(rooms)], graph, spares, rift)
