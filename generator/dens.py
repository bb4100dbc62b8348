"""Dens: small chambers with one way in, for the flag's sites and the lairs. They are chosen along with the stairs.

A prize on a thoroughfare goes to whichever party happens to pass first, by margins too fine to estimate. Behind a door
that leads nowhere else, it waits for those who seek it, and brings them to one place.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from delvekit.generator.flights import Flight
from delvekit.generator.plan import BEHIND_STAIRS, Plan, Site, shape_sites
from delvekit.generator.randomness import DeadEnd, noise
from delvekit.generator.supplies import PrintedTiles
from delvekit.generator.swaps import Hands
from delvekit.generator.weights import PLACING
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Cell, Level
from delvekit.layouts.routes import space_graph
from delvekit.layouts.shapes import ChamberShape


class Place(NamedTuple):
    shape: ChamberShape
    doorway: Site  # in the wall of the room that it opens off
    corner: Cell
    taste: float

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        x, y = self.corner
        return x, y, x + self.shape.width, y + self.shape.height

    def dig(self, plan: Plan) -> None:
        plan.add_chamber(self.shape, {}, *self.corner)
        plan.open_doorway(self.doorway)


def dens_of(level: Level) -> set[str]:
    """The ids of the chambers that have one way in, however they came to."""
    graph = space_graph(level)
    return {space.id for space in level.spaces if space.kind == "chamber" and graph.degree[space.id] == 1}


class DenPlaces:
    """Wherever the rock has room for each den. Arrays run over `places`."""

    def __init__(self, plan: Plan, shapes: Sequence[ChamberShape], supplies: PrintedTiles, rng: Random) -> None:
        sites, taken = list(_openings(plan, supplies)), plan.barred.union(plan.room_at)
        offered = {shape: list(_places(plan, shape, sites, taken)) for shape in dict.fromkeys(shapes)}
        if not all(offered.values()):
            raise DeadEnd("no rock is left for a den")
        self.count, self.places = len(shapes), [place for places in offered.values() for place in places]
        owner = np.repeat(range(len(offered)), [len(places) for places in offered.values()])
        self._choices = [np.flatnonzero(owner == list(offered).index(shape)) for shape in shapes]
        self.taste = np.array([place.taste for place in self.places]) + noise(rng, len(self.places))
        self._boxes = np.array([place.bounds for place in self.places])
        # Two that touched would huddle in one spot.
        self.clash = overlap(self._boxes, np.add(self._boxes, (-1, -1, 1, 1)))

    def drawn(self, den: int, rng: Random, *size: int) -> Hands:
        """Some of a den's places, at random."""
        return np.asarray(self._choices[den][(noise(rng, *size) * len(self._choices[den])).astype(np.intp)])

    def in_the_way_of(self, flights: Sequence[Flight]) -> NDArray[np.bool_]:
        """By place and flight: the den would take the rock behind the stairs, or leave no wall between the doorways."""
        rock = np.array([bounds([*f.site.row(1), *f.site.row(BEHIND_STAIRS)]) for f in flights])
        jambs = np.array([bounds(flight.site.row(0, 1)) for flight in flights])
        doorways = np.array([bounds(place.doorway.row(0)) for place in self.places])
        return np.asarray(overlap(self._boxes, rock) | overlap(doorways, jambs))


def overlap(boxes: NDArray[np.int64], others: NDArray[np.int64]) -> NDArray[np.bool_]:
    """By box and other box, each a row of `bounds`: whether they share a square."""
    west, north, east, south = boxes.T[:, :, None]
    return np.asarray((west < others[:, 2]) & (north < others[:, 3]) & (east > others[:, 0]) & (south > others[:, 1]))


def _openings(plan: Plan, supplies: PrintedTiles) -> Iterator[Site]:
    """Walls with rock behind them. A corridor from a box needs a piece with a gap there."""
    for room in plan.rooms:
        for site in plan.unused_sites(room):
            if plan.room_at.keys().isdisjoint(site.row(1) + site.row(3)) and (
                room.kind == "chamber" or supplies.can_dig(room.cells, [*plan.doorways_of(room), site])
            ):
                yield site


def _places(plan: Plan, shape: ChamberShape, sites: Sequence[Site], taken: frozenset[Cell]) -> Iterator[Place]:
    """Where the shape could lie against one of the sites."""
    for own, cost in shape_sites(shape).items():
        for site in (site for site in sites if (site.dx, site.dy) == (-own.dx, -own.dy)):
            x, y = site.x + site.dx - own.x, site.y + site.dy - own.y
            on_table = 0 <= x <= plan.width - shape.width and 0 <= y <= plan.height - shape.height
            on_lattice = not (x % plan.step or y % plan.step)
            if on_table and on_lattice and taken.isdisjoint((x + u, y + v) for u, v in shape.cells):
                host = plan.room_at[site.x, site.y]
                yield Place(shape, site, (x, y), cost + PLACING.den_off_a_chamber * (host.kind == "chamber"))
