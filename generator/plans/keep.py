"""An open court, rooms built close round it, and a tower for each gate."""

from random import Random

import numpy as np
import shapely
from msgspec.structs import replace

from delvekit.generator.brief import Brief
from delvekit.generator.plans import sketch as sk
from delvekit.generator.supplies import PrintedTiles

COURT = (4.5, 5.5)  # half its width and length
RANGE_DEPTH = 2.5  # from the court's wall to the middle of a room that is built against it
FRONTAGE = 6.5  # of the ring round the court, for each room
GATEWAYS = 4  # of the court, so that it is the short way to everywhere


def sketch(brief: Brief, supplies: PrintedTiles, rng: Random) -> sk.Sketch:
    width, height = sk.ground(brief)
    x, y = middle = (width / 2, height / 2)
    places = [middle, *sk.gate_places(brief, rng, lambda gates: -sk.remoteness(gates, brief))]
    across, down = (half + RANGE_DEPTH for half in (COURT if width <= height else COURT[::-1]))
    ring = shapely.box(x - across, y - down, x + across, y + down).exterior
    count = min(brief.sketched - len(places), int(ring.length / FRONTAGE))
    points = shapely.line_interpolate_point(ring, (rng.random() + np.arange(count) / count) % 1, normalized=True)
    places += [(u, v) for u, v in shapely.get_coordinates(points).tolist()]
    sk.fill_gaps(places, brief, rng, {sk.HUB: 3})

    near = sk.possible_ways(places, brief, rng)
    graph = sk.arms_and_ring(near, brief.entrances)
    for room in sorted(near[sk.HUB], key=lambda room: near[sk.HUB][room]["weight"]):
        if len(graph[sk.HUB]) < GATEWAYS:
            graph.add_edge(sk.HUB, room)
    towers = range(1, brief.entrances + 1)
    for a, b in graph.edges(towers):  # they stand out from the rest, at the end of a passage
        graph[a][b]["shared"] = False
    spares = sk.add_loops(graph, near, brief, rng)
    classes = {sk.HUB: "court", **dict.fromkeys(towers, "tower")}
    rooms = sk.shaped_rooms(dict(enumerate(places)), graph, brief, supplies, rng, classes)
    rooms |= {room: replace(rooms[room], purpose=purpose) for room, purpose in classes.items()}
    return sk.Sketch(width, height, brief.entrances, list(rooms.values()), graph, spares)
