"""What would spoil the first turns of DungeonCrawl: a prize at the foot of the stairs, or a party that is locked in."""

import math
from collections.abc import Iterator

import networkx as nx
from msgspec.structs import replace

from delvekit.basics.problems import Problem, fault
from delvekit.layouts.fairness import entrances_of
from delvekit.layouts.measures import SLACK
from delvekit.layouts.model import Level
from delvekit.layouts.routes import Distances, Routes, space_graph

CANDIDATE_DEPTH = 12.0  # inches from any stairs, with doors free: there and back is more than an elf can run


def depths(level: Level) -> Distances:
    """The inches from the nearest stairs to each of `Routes.cells`, as if every door stood open."""
    stairs = [cell for space in level.spaces if space.kind == "entry" for cell in space.cells]
    return Routes(level, door_cost=0).walks([stairs]).ravel()


def open_to_a_chamber(level: Level) -> set[str]:
    """The spaces from which a chamber can be reached without opening a door."""
    graph = space_graph(replace(level, links=tuple(link for link in level.links if link.kind == "open")))
    parts = nx.connected_components(graph)
    return {name for part in parts if any(graph.nodes[each]["kind"] == "chamber" for each in part) for name in part}


def opening_faults(level: Level, routes: Routes) -> Iterator[Problem]:
    if sites := level.markers_of("objective"):
        depth = depths(level)
        for site in sites:
            inches = min((depth[routes.index[cell]] for cell in site.cells), default=math.inf)
            if inches < CANDIDATE_DEPTH - SLACK:
                words = f"Candidate {site.number} is {inches:.1f} in from the stairs; the least is {CANDIDATE_DEPTH:g}."
                yield fault("too-close", words, site.cells[0])
    free = open_to_a_chamber(level)
    for entrance in entrances_of(level):
        if routes.space_at[entrance.cells[0]].id not in free:
            words = f"Entrance {entrance.number} reaches no chamber without opening a door."
            yield fault("locked-in", words, entrance.cells[0])
