"""Small crypts that open off long, straight galleries. A box has too few junctions for that, and lays them in rows."""

import math
from itertools import combinations, product
from random import Random

import networkx as nx
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from delvekit.generator.brief import Brief
from delvekit.generator.plans import sketch as sk
from delvekit.generator.plans.galleries import WIDTH, Gallery, lay_galleries
from delvekit.generator.randomness import noise
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.measures import CROWDED
from delvekit.layouts.model import Point
from delvekit.layouts.shapes import plain

STAIRS = 2  # squares outside a gate, so that the longest tomb fits; a longer flight leaves by the tomb's side
CRYPT = 2.2  # half its width
INSIDE_FIRST = 1.5  # squares of gap that a place between the galleries is worth, since candidates need such crypts


def sketch(brief: Brief, supplies: PrintedTiles, rng: Random) -> sk.Sketch:
    return _in_rows(brief, supplies, rng) if brief.box else _along_galleries(brief, supplies, rng)


def _along_galleries(brief: Brief, supplies: PrintedTiles, rng: Random) -> sk.Sketch:
    width, height = sk.ground(brief)
    # Staggered galleries are seldom fair to a crowd, or to parties that hunt each other.
    may_stagger = brief.entrances < CROWDED and not brief.rivals_hunt
    boxes = lay_galleries(min(width, height), max(width, height), rng, may_stagger=may_stagger)
    boxes = boxes if width <= height else [Gallery(y, x, down, across) for x, y, across, down in boxes]
    areas = [shapely.box(x, y, x + across, y + down) for x, y, across, down in boxes]
    places = _crypt_places(brief, shapely.union_all(areas), rng)

    first = len(places)
    graph: nx.Graph[int] = nx.empty_graph(first + len(areas))
    near = sk.neighbours(places, rng)
    for a, b in list(near.edges):
        if any(area.intersects(shapely.LineString([places[a], places[b]])) for area in areas):
            near.remove_edge(a, b)
    for room, place in enumerate(places):
        gaps = shapely.distance(areas, shapely.Point(place))
        nearest, second = np.argsort(gaps, kind="stable")[:2].tolist()
        graph.add_edge(room, first + nearest, shared=True)
        if room > brief.entrances or room == sk.HUB:
            near.add_edge(room, first + second, weight=(2 * CRYPT + gaps[second]) ** 3)
    for (a, one), (b, other) in combinations(enumerate(areas, first), 2):
        if one.intersection(other).length >= WIDTH:
            graph.add_edge(a, b, shared=True)
    spares = sk.add_loops(graph, near, brief, rng)
    # The middle crypt and the gates are the great tombs.
    classes = dict.fromkeys(graph, "crypt") | dict.fromkeys(range(brief.entrances + 1), "tomb")
    rooms = sk.shaped_rooms(dict(enumerate(places)), graph, brief, supplies, rng, classes)
    galleries = [
        sk.SketchRoom(plain(rng, across, down), (x + across / 2, y + down / 2), True, "corridor")
        for x, y, across, down in boxes
    ]
    return sk.Sketch(width, height, brief.entrances, [*rooms.values(), *galleries], graph, spares, stairs=STAIRS)


def _crypt_places(brief: Brief, galleries: BaseGeometry, rng: Random) -> list[Point]:
    """Against the galleries' walls: one near the middle, the gates, and each of the rest in the widest gap."""
    walls = shapely.get_parts(shapely.boundary(galleries.buffer(CRYPT, join_style="mitre")))
    spots = shapely.get_coordinates(shapely.segmentize(walls, 1))
    # A crypt off the end of a corner would touch no wall.
    spots = spots[shapely.distance(galleries, shapely.points(spots)) < CRYPT + 0.1]
    inside = np.asarray(shapely.contains_xy(galleries.envelope, *spots.T))
    spots = spots + 0.1 * noise(rng, len(spots), 2)
    size = np.array(sk.ground(brief))
    chosen = [int(np.hypot(*(spots - size / 2).T).argmin())]
    gates = sk.gate_places(brief, rng, lambda gates: -sk.remoteness(gates, brief))
    chosen += [int(np.hypot(*(spots - gate).T).argmin()) for gate in gates]
    while len(chosen) < brief.sketched:
        gaps = np.abs(spots[:, None] - spots[chosen]).max(axis=2).min(axis=1)
        merit = np.minimum(gaps, sk.APART + 2) + INSIDE_FIRST * inside * (gaps > sk.APART + 1) + noise(rng, len(spots))
        chosen.append(int(np.argmax(np.where(gaps > 0, merit, -np.inf))))
    return [(x, y) for x, y in spots[chosen].tolist()]


def _in_rows(brief: Brief, supplies: PrintedTiles, rng: Random) -> sk.Sketch:
    width, height = sk.ground(brief)
    columns = max(2, round(math.sqrt(brief.sketched * width / height)))
    xs, ys = (
        np.linspace(sk.RIM + 1, side - sk.RIM - 1, count).tolist()
        for side, count in ((width, columns), (height, math.ceil(brief.sketched / columns)))
    )
    left = [(x + 0.1 * rng.random(), y + 0.1 * rng.random()) for x, y in product(xs, ys)]
    places = []
    middle = (width / 2, height / 2)
    for wanted in (middle, *sk.gate_places(brief, rng), *[middle] * (brief.sketched - brief.entrances - 1)):
        places.append(min(left, key=lambda place: math.dist(place, wanted)))
        left.remove(places[-1])
    near = sk.neighbours(places, rng)
    slanting = [(a, b) for a, b in near.edges if min(abs(u - v) for u, v in zip(places[a], places[b], strict=True)) > 1]
    near.remove_edges_from(slanting)
    graph: nx.Graph[int] = nx.minimum_spanning_tree(near)
    spares = sk.add_loops(graph, near, brief, rng)
    rooms = sk.shaped_rooms(dict(enumerate(places)), graph, brief, supplies, rng, dict.fromkeys(graph, "crypt"))
    return sk.Sketch(width, height, brief.entrances, list(rooms.values()), graph, spares)
