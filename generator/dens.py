"""Dens: small chambers with one way in, for the flag's sites and the lairs. They are dug last, to suit the stairs.

A prize on a thoroughfare goes to whichever party happens to pass first, by margins too fine to estimate. Behind a door
that leads nowhere else, it waits for those who seek it, and brings them to one place.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from delvekit.generator import prospects
from delvekit.generator.plan import Plan, Site, shape_sites
from delvekit.generator.randomness import DeadEnd, noise
from delvekit.generator.supplies import PrintedTiles
from delvekit.generator.swaps import Hands, best_swaps
from delvekit.generator.weights import PLACING
from delvekit.layouts.fairness import entrances_of
from delvekit.layouts.model import Cell, Level
from delvekit.layouts.openings import CANDIDATE_DEPTH, depths
from delvekit.layouts.routes import Distances, Routes, space_graph
from delvekit.layouts.shapes import ChamberShape

HANDS = 100  # random choices of a place for every den
ROUNDS, OFFERS = 2, 16  # times that each den of each hand is offered other places, and how many
WITHIN = 3  # inches from a den's doorway to where its candidate can stand
CLASH = 1e6


class _Place(NamedTuple):
    doorway: Site  # in the wall of the room that it opens off
    corner: Cell
    taste: float


def dens_of(level: Level) -> set[str]:
    """The ids of the chambers that have one way in, however they came to."""
    graph = space_graph(level)
    return {space.id for space in level.spaces if space.kind == "chamber" and graph.degree[space.id] == 1}


def add_dens(plan: Plan, shapes: Sequence[ChamberShape], supplies: PrintedTiles, rng: Random) -> None:
    """In the rock that is left, where the walks to them are most alike from every entrance."""
    level = plan.level(outlines=False)
    routes = Routes(level)
    deep = depths(level) + WITHIN >= CANDIDATE_DEPTH
    sites = [site for site in _openings(plan, supplies) if deep[routes.index[site.row(0)[0]]]]
    taken = plan.barred.union(plan.room_at, plan.behind_stairs())
    offered = {shape: list(_places(plan, shape, sites, taken)) for shape in dict.fromkeys(shapes)}
    if not all(offered.values()):
        raise DeadEnd("no rock is left for a den")
    choices = [offered[shape] for shape in shapes]
    walks = routes.walks([marker.cells for marker in entrances_of(level)])
    to_place = walks[:, [routes.index[place.doorway.row(0)[0]] for places in choices for place in places]].T
    for shape, place in zip(shapes, _fairest(shapes, choices, to_place, rng), strict=True):
        plan.add_chamber(shape, {}, *place.corner)
        plan.open_doorway(place.doorway)


def _openings(plan: Plan, supplies: PrintedTiles) -> Iterator[Site]:
    """Walls with rock behind them. A corridor from a box needs a piece with a gap there."""
    for room in plan.rooms:
        for site in plan.unused_sites(room):
            if plan.room_at.keys().isdisjoint(site.row(1) + site.row(3)) and (
                room.kind == "chamber" or supplies.can_dig(room.cells, [*plan.doorways_of(room), site])
            ):
                yield site


def _places(plan: Plan, shape: ChamberShape, sites: Sequence[Site], taken: frozenset[Cell]) -> Iterator[_Place]:
    """Where the shape could lie against one of the sites."""
    for own, cost in shape_sites(shape).items():
        for site in (site for site in sites if (site.dx, site.dy) == (-own.dx, -own.dy)):
            x, y = site.x + site.dx - own.x, site.y + site.dy - own.y
            on_table = 0 <= x <= plan.width - shape.width and 0 <= y <= plan.height - shape.height
            on_lattice = not (x % plan.step or y % plan.step)
            if on_table and on_lattice and taken.isdisjoint((x + u, y + v) for u, v in shape.cells):
                host = plan.room_at[site.x, site.y]
                yield _Place(site, (x, y), cost + PLACING.den_off_a_chamber * (host.kind == "chamber"))


def _fairest(
    shapes: Sequence[ChamberShape], choices: Sequence[Sequence[_Place]], to_place: Distances, rng: Random
) -> list[_Place]:
    """One of its choices for each shape. `to_place` has a row for every choice in turn."""
    places, counts = [place for each in choices for place in each], np.array([len(each) for each in choices])
    corners = np.array([place.corner for place in places])
    beyond = corners + np.repeat([(shape.width, shape.height) for shape in shapes], counts, axis=0)
    begins_before_end = (corners[:, None] <= beyond).all(axis=2)  # two that touched would huddle in one spot
    clash = begins_before_end & begins_before_end.T
    taste = np.array([place.taste for place in places]) + noise(rng, len(places))
    one, other = np.triu_indices(len(shapes), 1)

    def costs(hands: Hands) -> Distances:
        unfairness = prospects.sites_cost(to_place[hands].swapaxes(1, 2))
        return np.asarray(unfairness + taste[hands].sum(axis=0) + CLASH * clash[hands[one], hands[other]].sum(axis=0))

    def drawn(den: int, *size: int) -> Hands:
        return np.asarray(counts[:den].sum() + (noise(rng, *size) * counts[den]).astype(np.intp))

    hands = np.array([drawn(den, HANDS) for den in range(len(shapes))])
    for den in list(range(len(shapes))) * ROUNDS:
        hands, last = best_swaps(hands, den, np.column_stack([hands[den], drawn(den, HANDS, OFFERS - 1)]), costs)
    if last.min() > CLASH / 2:
        raise DeadEnd("no rock is left for a den")
    return [places[index] for index in hands[:, last.argmin()]]
