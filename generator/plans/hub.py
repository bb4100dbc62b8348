"""A large chamber in the middle, an arm to it from each gate, and a ring that joins the gates."""

from random import Random

from delvekit.generator.brief import Brief
from delvekit.generator.plans import sketch as sk
from delvekit.generator.supplies import PrintedTiles


def sketch(brief: Brief, supplies: PrintedTiles, rng: Random) -> sk.Sketch:
    width, height = sk.ground(brief)
    places = [(width * rng.uniform(0.44, 0.56), height * rng.uniform(0.45, 0.55)), *sk.gate_places(brief, rng)]
    sk.fill_gaps(places, brief, rng, {sk.HUB: 1.5})
    near = sk.possible_ways(places, brief, rng)
    graph = sk.arms_and_ring(near, brief.entrances)
    spares = sk.add_loops(graph, near, brief, rng)
    rooms = sk.shaped_rooms(dict(enumerate(places)), graph, brief, supplies, rng, {})
    return sk.Sketch(width, height, brief.entrances, list(rooms.values()), graph, spares)
