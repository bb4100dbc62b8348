"""A sketch, and what all kinds of plan make theirs with. docs/glossary.md explains gate, arm, hub and ring.

Each chamber gets a shape and a rough place, so that the graph can be laid flat without crossings.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from random import Random

import networkx as nx
import numpy as np
import shapely
from msgspec import Struct
from numpy.typing import NDArray
from shapely.affinity import scale

from delvekit.generator.brief import NARROWEST, ROOMY, Brief
from delvekit.generator.randomness import DeadEnd, noise
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.measures import CROWDED
from delvekit.layouts.model import Cell, Point, Space, SpaceKind
from delvekit.layouts.shapes import ChamberShape

HUB = 0  # the gates are rooms 1, 2, ..., clockwise
SLENDER = 2.2  # times as long as wide
PAGE_SHAPE = 1.3
SNUG = 72  # squares for each chamber
RIM = 5  # squares from the edge to the middle of a gate
APART = 5.5  # squares between the middles of two ordinary chambers that touch
GAPS_TRIED = 40
LONE_GATE = 3.5  # squares more of elbow room, round each of `Brief.lone_gates`
INWARD = 0.9  # how much such a gate's one way heads for the middle, against being short
STAIRS = 4  # squares that a gate usually leaves between itself and the table's edge


class SketchRoom(Struct, frozen=True):
    shape: ChamberShape
    place: Point  # of its middle
    fixed: bool = False  # it may not stray from its place
    kind: SpaceKind = "chamber"
    purpose: str = ""  # if the plan settles it
    kept: Space | None = None  # what it was in the floor that is being dug again


class Sketch(Struct, frozen=True):
    width: int  # of the part of the table in use
    height: int
    gates: int
    rooms: list[SketchRoom]
    graph: "nx.Graph[int]"  # an edge with `shared` set would like its rooms to share a wall
    spares: list[tuple[int, int]]  # further ways that would fit, best first
    barred: frozenset[Cell] = frozenset()  # rock that no corridor may cross
    stairs: int = STAIRS


def ground(brief: Brief) -> tuple[int, int]:
    """The part of the table to use: no more than the chambers need, and as near a page's shape as it allows."""
    short, long = sorted((brief.table.width, brief.table.height))
    area = ROOMY * brief.chambers
    best, slenderest = (1, 1) if brief.wheel else (PAGE_SHAPE, SLENDER)
    short = min(short, max(NARROWEST, round(math.sqrt(area / best)), math.ceil(area / long)))
    # On a long strip the ends are far worse off than the middle, so there the chambers close up.
    long = min(long, round(area / short), round(max(slenderest * short, SNUG * brief.chambers / short)))
    return (short, long) if brief.table.width <= brief.table.height else (long, short)


def gate_places(brief: Brief, rng: Random, cost: Callable[[list[Point]], float] | None = None) -> list[Point]:
    """Evenly round the rim. With a `cost`, the best of several ways to turn them."""
    width, height = ground(brief)
    inset = RIM + 4  # and out again by 4, which rounds the corners
    rim = shapely.box(inset, inset, max(width - inset, inset + 0.1), max(height - inset, inset + 0.1))
    line = rim.buffer(4, quad_segs=2).exterior
    if brief.entrances >= CROWDED:  # a gate in a corner would be much further from the candidates than its neighbours
        line = scale(shapely.Point(width / 2, height / 2).buffer(1).exterior, width / 2 - RIM, height / 2 - RIM)
    steps = (np.arange(brief.entrances) + 0.2 * noise(rng, brief.entrances) - 0.1) / brief.entrances
    points = shapely.line_interpolate_point(line, (noise(rng, 12, 1) + steps) % 1, normalized=True)
    turns = [[(x, y) for x, y in shapely.get_coordinates(turn).tolist()] for turn in points]
    if brief.lone_gates:
        return max(turns, key=lambda gates: remoteness(gates, brief))
    return min(turns, key=cost) if cost else turns[0]


def remoteness(gates: Sequence[Point], brief: Brief) -> float:
    """How far the nearest is from the middle."""
    width, height = ground(brief)
    return min(math.dist(gate, (width / 2, height / 2)) for gate in gates)


def fill_gaps(
    places: list[Point],
    brief: Brief,
    rng: Random,
    elbow_room: Mapping[int, float],
    allowed: Callable[[NDArray[np.float64]], NDArray[np.bool_]] | None = None,
) -> None:
    """Add places up to the number of chambers, each in a gap that is left. Large rooms ask for `elbow_room`."""
    size = np.array(ground(brief))
    if brief.lone_gates:
        elbow_room = {**elbow_room, **dict.fromkeys(range(1, brief.entrances + 1), LONE_GATE)}
    while len(places) < brief.sketched:
        tries = 3 + noise(rng, GAPS_TRIED, 2) * (size - 6)
        gaps = np.abs(tries[:, None] - np.array(places)).max(axis=2) - APART
        gaps[:, list(elbow_room)] -= list(elbow_room.values())
        # A gap that a corridor fits is wide enough, and then the middle is better than the rim.
        merit = np.minimum(gaps.min(axis=1), 3.5) - 6 * np.hypot(*(tries / size - 0.5).T)
        x, y = tries[np.argmax(np.where(allowed(tries), merit, -np.inf) if allowed else merit)].tolist()
        places.append((x, y))


def neighbours(places: Sequence[Point], rng: Random) -> "nx.Graph[int]":
    """Pairs of chambers with nothing between them. Long ways are dear, so that routes lead through chambers."""
    number = {place: index for index, place in enumerate(places)}
    lines = shapely.delaunay_triangles(shapely.MultiPoint(places), only_edges=True)
    ends = [number[x, y] for x, y in shapely.get_coordinates(lines).tolist()]
    near: nx.Graph[int] = nx.empty_graph(len(places))
    for a, b in sorted(sorted(pair) for pair in zip(ends[::2], ends[1::2], strict=True)):
        near.add_edge(a, b, weight=(math.dist(places[a], places[b]) * rng.uniform(0.9, 1.1)) ** 3)
    return near


def possible_ways(places: Sequence[Point], brief: Brief, rng: Random) -> "nx.Graph[int]":
    """Between neighbours. A lone gate has only one, which leads inward."""
    near = neighbours(places, rng)
    gates, middle = range(1, brief.entrances + 1), np.array(ground(brief)) / 2
    taken = {HUB}

    def cost(gate: int, room: int) -> tuple[bool, bool, float]:
        length, rest = math.dist(places[room], places[gate]), math.dist(places[room], middle)
        return room in gates, room in taken, (1 - INWARD) * length + INWARD * rest

    for gate in gates if brief.lone_gates else ():
        inward, *others = sorted(near[gate], key=partial(cost, gate))
        near.remove_edges_from((gate, room) for room in others)
        taken.add(inward)
    if not nx.is_connected(near):
        raise DeadEnd("the sketch falls apart")
    return near


def arms_and_ring(near: "nx.Graph[int]", gates: int) -> "nx.Graph[int]":
    """The best way from each gate to the hub, and one to the next gate that keeps out of it."""
    wanted = near.copy()
    ways = nx.single_source_dijkstra_path(near, HUB)
    for gate in range(1, gates + 1):
        for a, b in pairwise(ways[gate]):
            wanted[a][b]["weight"] = 0
    graph: nx.Graph[int] = nx.minimum_spanning_tree(wanted)

    def cost(a: int, b: int, way: dict[str, float]) -> float | None:
        """Ways that exist are used where they can be."""
        return None if HUB in (a, b) else way["weight"] * (0.2 if graph.has_edge(a, b) else 1)

    for gate in range(1, gates + 1):
        graph.add_edges_from(
            pairwise(nx.single_source_dijkstra_path(near, gate, weight=cost).get(gate % gates + 1, []))
        )
    return graph


def add_loops(graph: "nx.Graph[int]", near: "nx.Graph[int]", brief: Brief, rng: Random) -> list[tuple[int, int]]:
    """Add the short ways that save a long walk, and say which ways share a wall. Gives the ways that are left."""
    if not nx.is_connected(graph):
        raise DeadEnd("the sketch falls apart")
    unused = [(a, b) for a, b in near.edges if not graph.has_edge(a, b)]
    spares = sorted(unused, key=lambda way: near.edges[way]["weight"] / nx.shortest_path_length(graph, *way) ** 2)
    loops = max(brief.entrances, brief.sketched // 4)
    loops += -1 if brief.lone_gates else rng.randint(*brief.style.extra_loops)
    while spares and graph.number_of_edges() - len(graph) + 1 < loops:
        graph.add_edge(*spares.pop(0))
    huddle = rng.uniform(*brief.style.huddle)  # some dungeons are built close, and some are dug far apart
    for a, b in graph.edges:
        graph[a][b].setdefault("shared", rng.random() < huddle)
    return spares


def shaped_rooms(
    places: Mapping[int, Point],
    graph: "nx.Graph[int]",
    brief: Brief,
    supplies: PrintedTiles,
    rng: Random,
    size_classes: Mapping[int, str],
) -> dict[int, SketchRoom]:
    """A shape for each place. `size_classes` names a class of chambers.toml for some; a box gives what it has."""

    def need(room: int) -> float:
        """Small chambers go where few ways meet, or they would be all doorway. A gate has its stairs too."""
        return math.inf if room == HUB else len(graph[room]) + (room <= brief.entrances) + 1.6 * rng.random()

    by_size = sorted(places, key=need)
    shapes = supplies.chambers([size_classes.get(room, "") for room in by_size], brief.room_each, rng)
    return {room: SketchRoom(shape, places[room]) for room, shape in sorted(zip(by_size, shapes, strict=True))}
