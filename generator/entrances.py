"""Add a flight of stairs to each gate chamber, choosing each one's wall and length so that all walk about as far.

Every flight ends at a door, so that all parties start alike: unseen, and with the same lock to face.
"""

import math
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from delvekit.generator.box import STAIR_LENGTHS
from delvekit.generator.brief import Brief
from delvekit.generator.plan import Plan, Room, Site
from delvekit.generator.randomness import DeadEnd, noise
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.fairness import KEEP_OFF, PORTAL, RIVAL, RIVALS_APART
from delvekit.layouts.model import Marker
from delvekit.layouts.routes import DOOR_COST, Distances, Routes

SITES_TRIED = 6  # at each gate; each costs a walk of the whole floor
SEARCHES = 8
ROUNDS = 2
HOPELESS = 15  # a hand that costs more has next to no chance of fair squares
SPRAWLING = 1.3  # times the usual length of an arm
STARTS = 3000  # random sets of stairs, in a sprawling dungeon
HANDS = 140  # sets of chambers tried for the candidates
PORTAL_HANDS = 800
LEAST_HOME = 0.45  # of an even share of the floor

Picks = NDArray[np.intp]


@dataclass(frozen=True)
class _Stairs:
    site: Site
    length: int
    to_edge: int  # from its top


def add_entrances(plan: Plan, brief: Brief, supplies: PrintedTiles, rng: Random) -> None:
    routes, gates = Routes(plan.level()), brief.entrances
    options: list[_Stairs] = []
    by_gate = []
    # Longer arms differ by more, so their stairs are looked for further along the rim.
    sprawl = max(1, math.sqrt(sum(room.kind == "chamber" and not room.sealed for room in plan.rooms) / (2 * gates + 4)))
    for gate in plan.rooms[1 : gates + 1]:
        first = len(options)
        for site, longest in _outer_sites(plan, gate, plan.rooms[: gates + 1], sprawl, supplies, rng):
            for length in (length for length in supplies.stair_lengths if length <= longest):
                options.append(_Stairs(site, length, longest - length))
        if len(options) == first:
            raise DeadEnd("a gate has no room for stairs")
        by_gate.append(np.arange(first, len(options)))
    trim = _StairSearch(plan, routes, options, gates)
    if brief.shared_portals:
        trim.share_portals(brief.shared_portals, rng)
    picks = (
        trim.search_sprawl(by_gate, rng) if sprawl > SPRAWLING else trim.search(by_gate, brief.counts.candidates, rng)
    )
    chosen = [options[index] for index in picks.tolist()]
    # Numbers run clockwise from the top.
    chosen.sort(key=lambda s: math.atan2(s.site.x - plan.width / 2, plan.height / 2 - s.site.y) % math.tau)
    for number, stairs in enumerate(chosen, 1):
        if _room_outside(plan, stairs.site) < stairs.length:
            raise DeadEnd("two flights of stairs meet")
        plan.dig(Room("entry", set()), [cell for out in range(stairs.length) for cell in stairs.site.row(out + 1)])
        plan.open_doorway(stairs.site, "door")
        plan.markers.append(Marker("entrance", tuple(stairs.site.row(stairs.length)), number))


def _room_outside(plan: Plan, site: Site) -> int:
    """How long stairs could be here: 0 unless there is only rock between them and the table's edge."""
    to_edge = {(1, 0): plan.width - 1 - site.x, (-1, 0): site.x, (0, 1): plan.height - 1 - site.y, (0, -1): site.y}
    length = to_edge[site.dx, site.dy]
    floor, (x, y, dx, dy) = plan.room_at.keys(), site
    # Most sites fail on this one line of squares, which is far quicker to walk than the rows.
    if any((x + dx * out, y + dy * out) in floor for out in range(1, length + 1)):
        return 0
    return (
        length
        if all(floor.isdisjoint(site.row(out, 2 <= out <= STAIR_LENGTHS[-1])) for out in range(1, length + 1))
        else 0
    )


def _outer_sites(
    plan: Plan, gate: Room, landmarks: list[Room], sprawl: float, supplies: PrintedTiles, rng: Random
) -> list[tuple[Site, int]]:
    """A few well spread sites that face the table's edge, on a gate or the rooms next to it."""
    found, middle = {}, gate.centre
    beside = plan.beside(gate)
    near = [room for room in plan.rooms if room in beside or math.dist(room.centre, middle) < 9 * sprawl**1.5]
    for room in [gate, *(room for room in near if room not in landmarks)]:
        for site, cost in plan.unused_sites(room).items():
            if (length := _room_outside(plan, site)) >= supplies.stair_lengths[0] and (
                room.shape or supplies.can_dig(room.cells, [*plan.doorways_of(room), site])
            ):
                found[site] = length, cost + rng.random() + 0.35 * length + 0.1 * math.dist(site[:2], middle)
    picked: list[Site] = []
    for site in sorted(found, key=lambda site: found[site][1]):
        if all(site[2:] != other[2:] or math.dist(site[:2], other[:2]) > 2 * sprawl for other in picked):
            picked.append(site)
    return [(site, found[site][0]) for site in picked[: round(SITES_TRIED * sprawl**0.8)]]


class _StairSearch:
    """The search for one flight of stairs at each gate, such that the entrances' walks come out alike.

    Candidates are the hardest tokens to place fairly, so each search also names chambers that could hold them.
    """

    def __init__(self, plan: Plan, routes: Routes, options: list[_Stairs], gates: int) -> None:
        sites = list(dict.fromkeys(stairs.site for stairs in options))
        climb = np.array([stairs.length + DOOR_COST for stairs in options])
        walks = routes.walks([site.row(0) for site in sites])
        inches = walks[[sites.index(stairs.site) for stairs in options]] + climb[:, None]
        self.to_square = inches
        self.to_portal: Distances | None = None
        chambers = [room for room in plan.rooms if room.kind == "chamber"]
        squares = [sorted(routes.index[cell] for cell in room.cells if cell in routes.index) for room in chambers]
        self.to_chamber = np.array([inches[:, cells].mean(axis=1) for cells in squares]).T
        self.to_floor = inches[:, np.concatenate(squares)[::5]]
        self.to_home = np.sort(self.to_chamber)[:, : len(chambers) // gates].mean(axis=1)
        feet = np.array([[routes.index[cell] for cell in stairs.site.row(0)] for stairs in options])
        self.apart = inches[:, feet].min(axis=2) + climb
        np.fill_diagonal(self.apart, np.inf)
        # Two doors make up a fair walk on their own, but stairs should also be far apart to the eye.
        tops = np.array([complex(*stairs.site.row(stairs.length)[0]) for stairs in options])
        spacing = 1.15 * (plan.width + plan.height) / max(gates, 2.5)
        self.huddle = np.maximum(spacing - np.abs(tops[:, None] - tops), 0) ** 2 / 12
        np.fill_diagonal(self.huddle, 0)
        self.taste = np.array([0.4 * stairs.length + 0.4 * max(stairs.to_edge - 3, 0) for stairs in options])

    def share_portals(self, count: int, rng: Random) -> None:
        """Make the search look as well for squares that would serve all entrances alike as portals."""
        squares = self.to_square.shape[1]
        hands = np.arange(squares)[None] if count == 1 else (noise(rng, count, PORTAL_HANDS) * squares).astype(np.intp)
        self.to_portal = self.to_square[:, hands].min(axis=1).astype(np.float32)

    def search(self, by_gate: list[Picks], candidates: int, rng: Random) -> Picks:
        chambers = self.to_chamber.shape[1]
        is_gate = np.isin(range(chambers), range(1, len(by_gate) + 1))
        hands = np.argsort(noise(rng, HANDS, chambers) + 0.6 * is_gate, kind="stable")[:, :candidates]
        picks = np.array([[rng.choice(own.tolist()) for own in by_gate] for _ in range(SEARCHES)])
        to_hand = self.to_chamber[:, hands]
        mean, nearest = to_hand.mean(axis=2), to_hand.min(axis=2)  # a row for each option, a column for each hand
        hand = np.arange(SEARCHES)[:, None, None]
        for _ in range(ROUNDS):
            for gate, own in enumerate(by_gate):
                trials = _each_option(picks, gate, own)
                costs = self._cost(trials) + self._hemmed_in(trials)
                costs += _hand_cost(mean[trials, hand], nearest[trials, hand], axis=2)
                picks[:, gate] = own[costs.argmin(axis=1)]
            costs = _hand_cost(mean[picks], nearest[picks], axis=1)
            hand = costs.argmin(axis=1)[:, None, None]
        search = (self._cost(picks) + self._hemmed_in(picks) + costs.min(axis=1)).argmin()
        if costs[search].min() > HOPELESS * RIVAL.limit(len(by_gate)) / RIVAL.narrow_limit:
            raise DeadEnd("no chambers suit the candidates")
        return self._even(picks[search])

    def search_sprawl(self, by_gate: list[Picks], rng: Random) -> Picks:
        """The search for a large dungeon.

        It only evens out the walks, since some chambers will then suit the candidates.
        """
        remoteness = self.to_chamber.mean(axis=1)

        def cost(picks: Picks) -> Distances:
            return np.asarray(self._cost(picks) + 3 * np.ptp(remoteness[picks], axis=-1))

        picks = np.array([own[(noise(rng, STARTS) * len(own)).astype(np.intp)] for own in by_gate]).T
        picks = picks[np.argsort(cost(picks), kind="stable")[: 4 * SEARCHES]]
        for gate, own in list(enumerate(by_gate)) * ROUNDS:
            picks[:, gate] = own[cost(_each_option(picks, gate, own)).argmin(axis=1)]
        return self._even(picks[cost(picks).argmin()])

    def _even(self, picks: Picks) -> Picks:
        rivals = self.apart[picks[:, None], picks].min(axis=1)
        if np.ptp(rivals) > RIVAL.limit(len(picks)) or rivals.min() < RIVALS_APART:
            raise DeadEnd("rivals start unevenly")
        if self._portal_gap(picks) > PORTAL.limit(len(picks)):
            raise DeadEnd("no squares suit the portals")
        return picks

    def _cost(self, picks: Picks) -> Distances:
        pairs = picks[..., None], picks[..., None, :]
        rivals = self.apart[pairs].min(axis=-1)
        gap = np.ptp(rivals, axis=-1)
        faults = np.maximum(gap - RIVAL.limit(picks.shape[-1]), 0) + np.maximum(RIVALS_APART - rivals.min(axis=-1), 0)
        uneven = 1.5 * np.maximum(gap - 2, 0) + 0.5 * np.ptp(self.to_home[picks], axis=-1)
        uneven += 4 * np.maximum(self._portal_gap(picks) - 0.6 * PORTAL.limit(picks.shape[-1]), 0)
        return np.asarray(10 * faults + uneven + self.huddle[pairs].sum(axis=(-1, -2)) + self.taste[picks].sum(axis=-1))

    def _hemmed_in(self, picks: Picks) -> Distances:
        """The cost of an entrance that reaches too little floor first to hold its share of the containers."""
        inches = self.to_floor[picks]
        homes = (inches == inches.min(axis=-2, keepdims=True)).mean(axis=-1)
        return np.asarray(60 * np.maximum(LEAST_HOME - homes.min(axis=-1) * picks.shape[-1], 0))

    def _portal_gap(self, picks: Picks) -> Distances | float:
        return 0.0 if self.to_portal is None else np.asarray(np.ptp(self.to_portal[picks], axis=-2).min(axis=-1))


def _each_option(picks: Picks, place: int, options: Picks) -> Picks:
    """Each row of picks, once with each of the options in one place."""
    trials = np.repeat(picks[:, None], len(options), axis=1)
    trials[:, :, place] = options
    return trials


def _hand_cost(mean: Distances, nearest: Distances, axis: int) -> Distances:
    """How unfair some chambers would be as the candidates' places. The exact squares can mend a little."""
    too_close = np.maximum(KEEP_OFF["objective"] + 1 - nearest.min(axis=axis), 0)
    return np.asarray(9 * mean.std(axis=axis) + 1.5 * np.maximum(np.ptp(nearest, axis=axis) - 4, 0) + 3 * too_close)
