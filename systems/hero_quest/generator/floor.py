"""The floor that the players see: one flight of stairs, a few branches, and a lair at the far end."""

import math
from collections.abc import Callable
from random import Random

import networkx as nx
from msgspec.structs import replace

from delvekit.generator.brief import Brief, Counts
from delvekit.generator.chambers import place_chambers
from delvekit.generator.corridors import join_chambers
from delvekit.generator.plan import Doorway, Plan, Room
from delvekit.generator.plans import hub
from delvekit.generator.plans.sketch import HUB, Sketch
from delvekit.generator.randomness import DeadEnd
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.model import Marker, Table
from delvekit.systems.hero_quest.checks import walks_from_start

FIRST = 1  # the chamber at the foot of the stairs
STAIRS = 3  # squares long, which holds six heroes
LAIR_SQUARES = 28  # of free floor, for a boss, its guards and the party
ROOMS_BEFORE = 3  # the fewest chambers between the stairs and the lair


def dig_floor(table: Table, chambers: int, rng: Callable[[str], Random]) -> tuple[Plan, Room]:
    """The plan and its lair. The sketch is made for three gates, which spreads the chambers well; one is used."""
    brief = Brief(1, 3, chambers, table, Counts(0, 0, 0, 0, 0), vault=False, box=None)
    sketch = _winding(hub.sketch(brief, PrintedTiles(), rng("graph")), rng("branches"))
    plan = place_chambers(sketch, 1, rng("chambers"))
    join_chambers(plan, sketch, 0, PrintedTiles(), rng("corridors"))
    plan.width, plan.height = table.width, table.height
    _add_stairs(plan, rng("stairs"))
    _hang_doors(plan)
    return plan, _lair(plan)


def _winding(sketch: Sketch, rng: Random) -> Sketch:
    """The sketch with fewer corridors: one long way with turnings off it, and a loop at most, as suits one party."""
    near: nx.Graph[int] = nx.Graph()
    for a, b in sorted([*sketch.graph.edges, *sketch.spares]):
        near.add_edge(a, b, weight=math.dist(sketch.rooms[a].place, sketch.rooms[b].place) * rng.uniform(0.8, 1.3))
    ways = near.copy()
    # Half the quests spiral in to the great chamber in the middle. The rest pass through it.
    if spiral := rng.random() < 0.5:
        ways.remove_node(HUB)
    tree: nx.Graph[int] = nx.minimum_spanning_tree(ways)
    depth = nx.single_source_shortest_path_length(tree, FIRST)
    if spiral:
        tree.add_edge(HUB, max(near[HUB], key=lambda room: depth.get(room, 0)))
    spares = sorted((way for way in near.edges if not tree.has_edge(*way)), key=lambda way: near.edges[way]["weight"])
    level = [(a, b) for a, b in spares if a in depth and b in depth and abs(depth[a] - depth[b]) <= 1]
    tree.add_edges_from(level[:1])
    for a, b in tree.edges:
        tree[a][b]["shared"] = rng.random() < 0.55
    return replace(sketch, gates=1, graph=tree, spares=[way for way in spares if not tree.has_edge(*way)])


def _hang_doors(plan: Plan) -> None:
    """Shut every chamber off from the next, so that each is laid only when a door is opened.

    The way out of a chamber stays open, unless it is part of a loop, by which the heroes might come from behind.
    """
    depth = depths(plan)

    def on_a_loop(way: Doorway) -> bool:
        others = nx.Graph([other.rooms for other in plan.doorways if other is not way])
        others.add_nodes_from(way.rooms)
        return nx.has_path(others, *way.rooms)

    for way in plan.doorways:
        near, far = sorted(way.rooms, key=lambda room: depth.get(room, 0))
        if far.kind == "chamber" or (near.kind == "chamber" and on_a_loop(way)):
            way.kind = "door"


def _add_stairs(plan: Plan, rng: Random) -> None:
    """Dig the stairs, which lead in from the table's edge with rock on both sides."""
    costs = {}
    for site, cost in plan.unused_sites(plan.rooms[FIRST]).items():
        x, y = site.row(STAIRS)[0]
        ahead = (cell for out in range(1, 12) for cell in site.row(out, 2 <= out <= STAIRS))
        if 0 <= x < plan.width and 0 <= y < plan.height and plan.room_at.keys().isdisjoint(ahead):
            costs[site] = cost + rng.random() - 0.2 * math.dist((x, y), plan.rooms[HUB].centre)
    if not costs:
        raise DeadEnd("there is no room for stairs")
    site = min(costs, key=costs.__getitem__)
    plan.dig(Room("entry", set()), [cell for out in range(STAIRS) for cell in site.row(out + 1)])
    plan.open_doorway(site, "door")
    plan.markers.append(Marker("entrance", tuple(site.row(STAIRS)), 1))


def depths(plan: Plan, *, secrets: bool = False) -> dict[Room, float]:
    """The walk from the stairs to the nearest square of each room that can be reached."""
    found: dict[Room, float] = {}
    for cell, walk in walks_from_start(plan.level(), secrets=secrets).items():
        found[plan.room_at[cell]] = min(walk, found.get(plan.room_at[cell], walk))
    return found


def _lair(plan: Plan) -> Room:
    """The furthest chamber, shut in by doors."""
    depth = depths(plan)
    lair = max((room for room in depth if room.shape), key=depth.__getitem__)
    graph = nx.Graph([way.rooms for way in plan.doorways])
    before = sum(room.kind == "chamber" for room in nx.shortest_path(graph, plan.rooms[FIRST], lair)) - 1
    if not lair.shape or len(lair.shape.free) < LAIR_SQUARES or before < ROOMS_BEFORE:
        raise DeadEnd("the furthest chamber would make a poor lair")
    for way in plan.doorways:
        if lair in way.rooms:
            way.kind = "door"
    return lair
