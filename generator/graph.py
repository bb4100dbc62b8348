"""Decide where the chambers lie and which are joined. docs/glossary.md explains gate, arm, hub and ring.

Each chamber gets a shape and a rough place, so that the graph can be laid flat without crossings.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import networkx as nx
import numpy as np
import shapely
from shapely.affinity import scale

from delvekit.generator.brief import NARROWEST, ROOMY, Brief
from delvekit.generator.randomness import noise
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.model import Point
from delvekit.layouts.shapes import ChamberShape

HUB = 0  # the gates are chambers 1, 2, ..., clockwise
SLENDER = 2.2  # times as long as wide
SNUG = 72  # squares for each chamber


@dataclass(frozen=True)
class Sketch:
    width: int  # of the part of the table in use
    height: int
    gates: int
    shapes: list[ChamberShape]
    places: list[Point]
    graph: "nx.Graph[int]"  # an edge with `shared` set would like its chambers to share a wall
    spares: list[tuple[int, int]]  # further ways that would fit, best first


def sketch_dungeon(brief: Brief, supplies: PrintedTiles, rng: Random) -> Sketch:
    width, height = _ground(brief)
    places = _scatter(brief, width, height, rng)
    near = _neighbours(places, rng)
    graph = _arms(near, brief.entrances)
    _close_ring(graph, near, brief.entrances)
    spares = _shortcuts(graph, near)
    loops = max(brief.entrances, brief.chambers // 4) + rng.randint(0, 1)
    while spares and graph.number_of_edges() - brief.chambers + 1 < loops:
        graph.add_edge(*spares.pop(0))
    huddle = rng.uniform(0.3, 0.65)  # some dungeons are built close, and some are dug far apart
    for a, b in graph.edges:
        graph[a][b]["shared"] = rng.random() < huddle
    # The small chambers go where few ways meet, or they would be all doorway.
    by_size = [*sorted(range(1, len(graph)), key=lambda room: len(graph[room]) + 1.6 * rng.random()), HUB]
    picked = dict(zip(by_size, supplies.chambers(brief.chambers, width * height / brief.chambers, rng), strict=True))
    shapes = [picked[room] for room in range(brief.chambers)]
    return Sketch(width, height, brief.entrances, shapes, places, graph, spares)


def _ground(brief: Brief) -> tuple[int, int]:
    """The part of the table to use: no more than the chambers need, and as near a page's shape as it allows."""
    short, long = sorted((brief.table.width, brief.table.height))
    area = ROOMY * brief.chambers
    best, slenderest = (1, 1) if brief.wheel else (1.3, SLENDER)
    short = min(short, max(NARROWEST, round(math.sqrt(area / best)), math.ceil(area / long)))
    # On a long strip the ends are far worse off than the middle, so there the chambers close up.
    long = min(long, round(area / short), round(max(slenderest * short, SNUG * brief.chambers / short)))
    return (short, long) if brief.table.width <= brief.table.height else (long, short)


def _scatter(brief: Brief, width: int, height: int, rng: Random) -> list[Point]:
    """The hub near the middle, the gates evenly round the rim, and each of the rest in a gap that is left."""
    places = [(width * rng.uniform(0.44, 0.56), height * rng.uniform(0.45, 0.55))]
    rim = shapely.box(9, 9, max(width - 9, 9.1), max(height - 9, 9.1)).buffer(4, quad_segs=2).exterior
    if brief.wheel:
        rim = scale(shapely.Point(width / 2, height / 2).buffer(1).exterior, width / 2 - 5, height / 2 - 5)
    start, gates = rng.random(), brief.entrances
    for gate in range(gates):
        point = rim.interpolate((start + (gate + rng.uniform(-0.1, 0.1)) / gates) % 1, normalized=True)
        places.append((point.x, point.y))
    while len(places) < brief.chambers:
        tries = 3 + noise(rng, 40, 2) * (width - 6, height - 6)
        xs, ys = np.array(places).T
        gaps = np.maximum(np.abs(tries[:, :1] - xs), np.abs(tries[:, 1:] - ys)) - 5.5
        gaps[:, HUB] -= 1.5
        off_centre = np.hypot(*(tries / (width, height) - 0.5).T)
        x, y = tries[np.argmax(np.minimum(gaps.min(axis=1), 3.5) - 3 * off_centre)].tolist()
        places.append((x, y))
    return places


def _neighbours(places: list[Point], rng: Random) -> "nx.Graph[int]":
    """Pairs of chambers with nothing between them. Long ways are dear, so that routes lead through chambers."""
    number = {place: index for index, place in enumerate(places)}
    lines = shapely.delaunay_triangles(shapely.MultiPoint(places), only_edges=True)
    ends = [number[x, y] for x, y in shapely.get_coordinates(lines).tolist()]
    near: nx.Graph[int] = nx.Graph()
    for a, b in sorted(sorted(pair) for pair in zip(ends[::2], ends[1::2], strict=True)):
        near.add_edge(a, b, weight=(math.dist(places[a], places[b]) * rng.uniform(0.9, 1.1)) ** 3)
    return near


def _arms(near: "nx.Graph[int]", gates: int) -> "nx.Graph[int]":
    """A tree that holds the best way from each gate to the hub."""
    wanted = near.copy()
    ways = nx.single_source_dijkstra_path(near, HUB)
    for gate in range(1, gates + 1):
        for a, b in pairwise(ways[gate]):
            wanted[a][b]["weight"] = 0
    tree: nx.Graph[int] = nx.minimum_spanning_tree(wanted)
    return tree


def _close_ring(graph: "nx.Graph[int]", near: "nx.Graph[int]", gates: int) -> None:
    """Give each gate a way to the next that keeps out of the hub, using the ways that exist where it can."""

    def cost(a: int, b: int, way: dict[str, float]) -> float | None:
        return None if HUB in (a, b) else way["weight"] * (0.2 if graph.has_edge(a, b) else 1)

    for gate in range(1, gates + 1):
        way = nx.single_source_dijkstra_path(near, gate, weight=cost).get(gate % gates + 1, [])
        graph.add_edges_from(pairwise(way))


def _shortcuts(graph: "nx.Graph[int]", near: "nx.Graph[int]") -> list[tuple[int, int]]:
    """The unused ways: first the short ones that would save a long walk."""
    unused = [(a, b) for a, b in near.edges if not graph.has_edge(a, b)]
    return sorted(unused, key=lambda way: near.edges[way]["weight"] / nx.shortest_path_length(graph, *way) ** 2)
