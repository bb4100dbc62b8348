"""The search for a flight of stairs to each entrance, so that all are far apart and walk about as far."""

import math
from collections.abc import Callable, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from delvekit.generator import prospects
from delvekit.generator.box import STAIR_LENGTHS
from delvekit.generator.dens import DenPlaces, Place, overlap
from delvekit.generator.flights import Flight
from delvekit.generator.prospects import Needs
from delvekit.generator.randomness import DeadEnd, noise
from delvekit.generator.swaps import Hands, best_swaps
from delvekit.generator.weights import PROSPECTS, STAIRS
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Cell, Level
from delvekit.layouts.openings import CANDIDATE_DEPTH
from delvekit.layouts.routes import Distances, Routes

NEIGHBOURHOOD = 1.5  # a flight is tried at this many times its even share of the options, the nearest to it
UNCHOSEN_SITES = 0.7  # how much the deep chambers as a whole say of the few that will hold candidates
FAR_APART = 28  # inches between two flights, to the eye, however large the floor
CLASH = 1e6
DEN_STARTS = 8  # random sets of dens, for each set of stairs
DEN_OFFERS = 1536  # places that a den is tried at in a round, shared among the hands
KEPT_HANDS = (24, 8)  # in each later round, when the stairs move too
INTO_A_DEN = 4  # inches from the square before its door to where its candidate can stand
_BITS = 63  # squares of a chamber that are looked at for depth


class StairsSearch:
    """From a few random starts, move one flight at a time to its best place. Tables have a column for each option."""

    def __init__(self, level: Level, options: Sequence[Flight], needs: Needs, rng: Random) -> None:
        if len(options) < needs.entrances:
            raise DeadEnd(f"its walls have no room for {needs.entrances} flights of stairs")
        self.options, self.needs, self.rng = options, needs, rng
        routes = Routes(level)
        feet = {doorway: n for n, doorway in enumerate(dict.fromkeys(flight.doorway for flight in options))}
        starts, foot = [[cell for cell, _ in way] for way in feet], [feet[flight.doorway] for flight in options]
        walks, climb = routes.walks(starts), np.array([flight.length for flight in options])
        self._index, self._walks, self._foot, self.climb = routes.index, walks, foot, climb
        spaces = [space for space in level.spaces if space.kind == "chamber" and not space.sealed]
        chambers = [[routes.index[cell] for cell in space.cells if cell in routes.index] for space in spaces]

        self.to_chamber = np.array([walks[:, squares].mean(axis=1) for squares in chambers])[:, foot] + climb
        self.home = prospects.home_walk(self.to_chamber, needs.entrances)
        between = np.array([walks[:, [routes.index[cell] for cell in cells]].min(axis=1) for cells in starts])
        self.apart = between[np.ix_(foot, foot)] + climb + climb[:, None]
        np.fill_diagonal(self.apart, np.inf)

        has_doors = any(link.kind != "open" for link in level.links)
        far = (Routes(level, door_cost=0).walks(starts) if has_doors else walks) + 1 >= CANDIDATE_DEPTH + 1
        samples = [squares[:: 1 + len(squares) // _BITS] for squares in chambers]
        # A bit for each square that is deep enough for a candidate, with a square to spare.
        self._deep = np.array([far[:, each] @ (1 << np.arange(len(each))) for each in samples])[:, foot]

        self.to_portal = None
        if needs.shared_portals:
            inches = walks[:, np.isfinite(walks[0])].T
            hands = prospects.portal_hands(len(inches), needs.shared_portals, rng)
            self.to_portal = (inches[hands].min(axis=0)[:, foot] + climb).astype(np.float32)

        self.tops = np.array([complex(*flight.top[0]) for flight in options])
        left, top, right, bottom = bounds(routes.cells)
        self.middle = complex(left + right, top + bottom) / 2
        spacing = min(FAR_APART, 1.1 * (right - left + bottom - top) / max(needs.entrances, 2.5))
        self.pair_cost = STAIRS.huddle * np.maximum(spacing - np.abs(self.tops[:, None] - self.tops), 0) ** 2
        self.pair_cost += CLASH * _clashes(options)
        # Through open doorways, two that face each other in one line would have each other in sight.
        ways = np.array([complex(flight.site.dx, flight.site.dy) for flight in options])
        aside = np.abs(((self.tops[:, None] - self.tops) / ways).imag)
        self.pair_cost += STAIRS.face_to_face * ((ways[:, None] == -ways) & (aside < 2))
        self.taste = np.array([flight.taste for flight in options])
        tried = math.ceil(NEIGHBOURHOOD * len(options) / needs.entrances)
        self.nearest = np.argsort(np.abs(self.tops[:, None] - self.tops), kind="stable")[:, :tried]

    def hands(self, searches: int, rounds: int, standing: int = 0) -> Hands:
        """Where the searches end, the best first. The first `standing` options are in all of them."""
        count = self.needs.entrances
        # Each search starts evenly round the middle, at an angle of its own.
        bearings = np.exp(1j * math.tau * (np.arange(count)[:, None] + noise(self.rng, searches)) / count)
        picks = np.abs(np.angle((self.tops - self.middle) / bearings[..., None])).argmin(axis=2)
        for index in range(standing):  # each takes the place of the start that is nearest to it
            rest = picks[index:]
            rest[np.abs(self.tops[rest] - self.tops[index]).argmin(axis=0), range(searches)] = rest[0]
            rest[0] = index
        for mover in list(range(standing, count)) * rounds:
            picks, _ = best_swaps(picks, mover, self.nearest[picks[mover]], self.cost)
        costs = self.cost(picks)
        if not costs.min() < CLASH / 2:
            raise DeadEnd(f"its walls have no room for {count} flights of stairs")
        return np.asarray(picks[:, np.argsort(costs, kind="stable")])

    def from_the_feet(self, cells: Sequence[Cell]) -> Distances:
        """By square and option: the walk, less the climb."""
        return self._walks[np.ix_(self._foot, [self._index[cell] for cell in cells])].T.copy()

    def deep(self, picks: Hands) -> NDArray[np.bool_]:
        """Which chambers could hold a candidate, in each trial."""
        return np.asarray(np.bitwise_and.reduce(self._deep.take(picks, axis=1), axis=1) != 0)

    def cost(self, picks: Hands) -> Distances:
        one, other = np.triu_indices(len(picks), 1)
        cost = self.taste[picks].sum(axis=0) + self.pair_cost[picks[one], picks[other]].sum(axis=0)
        apart, to_chamber = self.apart[picks[:, None], picks], self.to_chamber.take(picks, axis=1)
        apart[one, other] = apart[other, one] = np.minimum(apart[one, other], CLASH)  # one flight may be picked twice
        cost += prospects.floor_cost(apart, to_chamber, self.home[picks], self.needs)
        if self.needs.candidates and not self.needs.dens:
            deep = self.deep(picks)
            lacking = self.needs.candidates - deep.sum(axis=0)
            cost += PROSPECTS.missing_site * np.maximum(lacking, 0) + PROSPECTS.spare_site * (lacking >= 0)
            cost += UNCHOSEN_SITES * prospects.sites_cost(to_chamber, deep)
        if self.to_portal is not None:
            cost += prospects.portals_cost(self.to_portal.take(picks, axis=1))
        return np.asarray(cost)


def _clashes(flights: Sequence[Flight]) -> NDArray[np.bool_]:
    """Two flights may not share a square, nor one stand at the head of another, or in the rock that it keeps."""

    def boxes(near: int, far: Callable[[Flight], int], aside: int = 0) -> NDArray[np.int64]:
        return np.array([bounds([*f.site.row(near, aside), *f.site.row(far(f), aside)]) for f in flights])

    steps, with_heads = boxes(1, lambda f: f.length), boxes(1, lambda f: f.length + 1)
    behind = overlap(boxes(1, lambda f: f.rock), steps)
    beside = overlap(boxes(2, lambda f: min(f.rock, STAIR_LENGTHS[-1]), aside=1), steps)
    in_its_rock = (behind | beside) & np.array([[f.rock > 0] for f in flights])
    return np.asarray(overlap(with_heads, with_heads) | in_its_rock | in_its_rock.T)


class DenSearch:
    """Goes on from a search for stairs. A hand has a row for each flight, and then one for each den."""

    def __init__(self, stairs: StairsSearch, dens: DenPlaces) -> None:
        self.stairs, self.dens, self.flights = stairs, dens, stairs.needs.entrances
        from_the_foot = stairs.from_the_feet([place.doorway.row(0)[0] for place in dens.places])
        # By place and option.
        self.walks = from_the_foot + stairs.climb
        self.clash = dens.in_the_way_of(stairs.options) | (from_the_foot + INTO_A_DEN < CANDIDATE_DEPTH)

    def best(self, starts: Hands, standing: int) -> tuple[Hands, list[Place]]:
        """The flights, of which the first `standing` stay as they are, and the dens."""
        starts, dens = np.repeat(starts, DEN_STARTS, axis=1), self.dens
        hands = np.vstack([starts, *(dens.drawn(den, self.stairs.rng, starts.shape[1]) for den in range(dens.count))])
        hands = self._with_dens_moved(hands)
        for kept in KEPT_HANDS:
            hands = hands[:, np.argsort(self._cost(hands), kind="stable")[:kept]]
            for mover in range(standing, self.flights):
                hands, _ = best_swaps(hands, mover, self.stairs.nearest[hands[mover]], self._cost)
            hands = self._with_dens_moved(hands)
        if (costs := self._cost(hands)).min() > CLASH / 2:
            raise DeadEnd("no rock is left for a den")
        picks, places = np.split(hands[:, costs.argmin()], [self.flights])
        return picks, [dens.places[index] for index in places]

    def _with_dens_moved(self, hands: Hands) -> Hands:
        count = hands.shape[1]
        for den in range(self.dens.count):
            row, others = self.flights + den, self.dens.drawn(den, self.stairs.rng, count, DEN_OFFERS // count - 1)
            hands, _ = best_swaps(hands, row, np.column_stack([hands[row], others]), self._cost_of_dens)
        return hands

    def _cost(self, hands: Hands) -> Distances:
        return self.stairs.cost(hands[: self.flights]) + self._cost_of_dens(hands)

    def _cost_of_dens(self, hands: Hands) -> Distances:
        picks, places = np.split(hands, [self.flights])
        pairs, (one, other) = places[:, None] * self.walks.shape[1] + picks, np.triu_indices(len(places), 1)
        clashes = self.dens.clash[places[one], places[other]].sum(axis=0) + self.clash.take(pairs).sum(axis=(0, 1))
        unfairness = prospects.sites_cost(self.walks.take(pairs))
        return np.asarray(unfairness + self.dens.taste[places].sum(axis=0) + CLASH * clashes)
