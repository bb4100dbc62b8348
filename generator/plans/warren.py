"""Caves of about one size, with no middle, many ways round, and few doors."""

from random import Random

import networkx as nx

from delvekit.generator.brief import Brief
from delvekit.generator.plans import sketch as sk
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.measures import CROWDED


def sketch(brief: Brief, supplies: PrintedTiles, rng: Random) -> sk.Sketch:
    width, height = sk.ground(brief)
    places = [(width * rng.uniform(0.42, 0.58), height * rng.uniform(0.42, 0.58)), *sk.gate_places(brief, rng)]
    sk.fill_gaps(places, brief, rng, {})
    near = sk.possible_ways(places, brief, rng)
    # A tangle is seldom fair to a crowd, so theirs has a way inward from each gate.
    crowd = brief.entrances >= CROWDED
    graph: nx.Graph[int] = sk.arms_and_ring(near, brief.entrances) if crowd else nx.minimum_spanning_tree(near)
    spares = sk.add_loops(graph, near, brief, rng)
    # A gate is larger, so that its encounter can hide from the stairs. So is the middle cave, for a centrepiece.
    classes = dict.fromkeys(graph, "cave") | dict.fromkeys(range(brief.entrances + 1), "cave-mouth")
    rooms = sk.shaped_rooms(dict(enumerate(places)), graph, brief, supplies, rng, classes)
    return sk.Sketch(width, height, brief.entrances, list(rooms.values()), graph, spares)
