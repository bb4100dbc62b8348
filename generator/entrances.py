"""Choose a flight of stairs for each entrance, so that all are far apart and walk about as far, and dig them.

No flight ends at a door, so no party starts locked in.
"""

import math
from collections.abc import Sequence
from random import Random

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from delvekit.generator import prospects
from delvekit.generator.flights import Flight, rim_flights, rock_flights, room_outside, standing_flights
from delvekit.generator.plan import Plan, Room, Site
from delvekit.generator.prospects import Needs
from delvekit.generator.randomness import DeadEnd, noise, stream
from delvekit.generator.supplies import PrintedTiles
from delvekit.generator.swaps import best_swaps
from delvekit.generator.weights import PROSPECTS, STAIRS
from delvekit.layouts.grid import bounds, edge
from delvekit.layouts.measures import RIVAL
from delvekit.layouts.model import Level, Link, Marker, Space, Table
from delvekit.layouts.openings import CANDIDATE_DEPTH
from delvekit.layouts.routes import DOOR_COST, Distances, Routes

SEARCHES, ROUNDS = 3, 2  # random starts for each entrance, and times that each flight is moved to its best place
SEARCHES_IN_A_MAP, ROUNDS_IN_A_MAP = 24, 3  # which has no second attempt
NEIGHBOURHOOD = 1.5  # a flight is tried at this many times its even share of the options, the nearest to it
UNCHOSEN_SITES = 0.7  # how much the deep chambers as a whole say of the few that will hold candidates
FAR_APART = 28  # inches between two flights, to the eye, however large the floor
CLASH = 1e6
_BITS = 63  # squares of a chamber that are looked at for depth

Picks = NDArray[np.intp]  # a row for each entrance, and a column for each trial


def add_entrances(plan: Plan, needs: Needs, supplies: PrintedTiles, rng: Random) -> list[Flight]:
    """Any stairs that the plan has already stay, with their numbers."""
    level = plan.level(outlines=False)
    standing = standing_flights(level)
    search = _Search(level, [*standing, *rim_flights(plan, supplies.stair_lengths, needs.entrances, rng)], needs, rng)
    picks = search.best(SEARCHES * needs.entrances, ROUNDS, len(standing))
    # Doors are yet to be hung, and one can make up a gap.
    widest = RIVAL.limit(len(picks)) + DOOR_COST / 2
    if prospects.rivals_fault(search.apart[picks[:, None], picks] + DOOR_COST / 2, widest):
        raise DeadEnd("rivals start unevenly")
    if search.deep(picks[:, None]).sum() < needs.candidates - 1:
        raise DeadEnd("too few chambers are deep enough for the candidates")
    flights = _clockwise([search.options[index] for index in picks[len(standing) :]], plan.width, plan.height)
    taken = {marker.number for marker in plan.markers if marker.kind == "entrance"}
    for number, flight in zip((n for n in range(1, needs.entrances + 1) if n not in taken), flights, strict=True):
        if room_outside(plan, flight.site) < flight.length:
            raise DeadEnd("two flights of stairs meet")
        _dig(plan, flight, flight.length - supplies.stairs_within(flight.length))
        plan.markers.append(Marker("entrance", flight.top, number))
    return [*standing, *flights]


def _dig(plan: Plan, flight: Flight, passage: int) -> None:
    if passage:
        plan.dig(Room("corridor", set()), flight.cells[: 2 * passage])
    plan.dig(Room("entry", set()), flight.cells[2 * passage :])
    for out in {0, passage}:
        plan.open_doorway(Site(*flight.site.row(out)[0], flight.site.dx, flight.site.dy))


def dig_into_map(level: Level, needs: Needs, table: Table | None = None) -> Level:
    """An imported floor with entrances. No seed has a say, so that a map always needs the same table and tiles.

    With a table, the map lies in its middle, and the stairs must stay on it.
    """
    search = _Search(level, rock_flights(level, table), needs, stream("ways in"))
    chosen = [search.options[index] for index in search.best(SEARCHES_IN_A_MAP, ROUNDS_IN_A_MAP)]
    left, top, right, bottom = bounds(cell for space in level.spaces for cell in space.cells)
    # Where the map's own stairs are carried on, they become the landing.
    feet = {flight.doorway[0][0] for flight in chosen}
    spaces = [replace(s, purpose="") if s.purpose == "stairs" and feet & set(s.cells) else s for s in level.spaces]
    links, markers = list(level.links), list(level.markers)
    for number, flight in enumerate(_clockwise(chosen, left + right, top + bottom), 1):
        spaces.append(Space(f"S{number}", "entry", tuple(sorted(flight.cells))))
        links.append(Link("open", tuple(edge(*between) for between in flight.doorway)))
        markers.append(Marker("entrance", flight.top, number))
    return replace(level, spaces=tuple(spaces), links=tuple(links), markers=tuple(markers))


def _clockwise(flights: list[Flight], across: int, down: int) -> list[Flight]:
    """From the top. `across` and `down` are twice the middle's coordinates."""
    return sorted(flights, key=lambda f: math.atan2(2 * f.site.x - across, down - 2 * f.site.y) % math.tau)


class _Search:
    """From a few random starts, move one flight at a time to its best place. Tables have a column for each option."""

    def __init__(self, level: Level, options: Sequence[Flight], needs: Needs, rng: Random) -> None:
        if len(options) < needs.entrances:
            raise DeadEnd(f"its walls have no room for {needs.entrances} flights of stairs")
        self.options, self.needs, self.rng = options, needs, rng
        routes = Routes(level)
        feet = {doorway: n for n, doorway in enumerate(dict.fromkeys(flight.doorway for flight in options))}
        starts, foot = [[cell for cell, _ in way] for way in feet], [feet[flight.doorway] for flight in options]
        walks, climb = routes.walks(starts), np.array([flight.length for flight in options])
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
        # Two flights may not share a square, nor one stand at the head of another.
        west, north, east, south = np.array([bounds([*f.cells, *f.site.row(f.length + 1)]) for f in options]).T
        begins_before_end = (west[:, None] < east) & (north[:, None] < south)
        self.pair_cost += CLASH * (begins_before_end & begins_before_end.T)
        # Through open doorways, two that face each other in one line would have each other in sight.
        ways = np.array([complex(flight.site.dx, flight.site.dy) for flight in options])
        aside = np.abs(((self.tops[:, None] - self.tops) / ways).imag)
        self.pair_cost += STAIRS.face_to_face * ((ways[:, None] == -ways) & (aside < 2))
        self.taste = np.array([flight.taste for flight in options])

    def best(self, searches: int, rounds: int, standing: int = 0) -> Picks:
        """The first `standing` options are always among them."""
        count = self.needs.entrances
        # Each search starts evenly round the middle, at an angle of its own.
        bearings = np.exp(1j * math.tau * (np.arange(count)[:, None] + noise(self.rng, searches)) / count)
        picks = np.abs(np.angle((self.tops - self.middle) / bearings[..., None])).argmin(axis=2)
        for index in range(standing):  # each takes the place of the start that is nearest to it
            rest = picks[index:]
            rest[np.abs(self.tops[rest] - self.tops[index]).argmin(axis=0), range(searches)] = rest[0]
            rest[0] = index
        tried = math.ceil(NEIGHBOURHOOD * len(self.options) / count)
        nearest = np.argsort(np.abs(self.tops[:, None] - self.tops), kind="stable")[:, :tried]
        for mover in list(range(standing, count)) * rounds:
            picks, _ = best_swaps(picks, mover, nearest[picks[mover]], self._cost)
        costs = self._cost(picks)
        if not costs.min() < CLASH / 2:
            raise DeadEnd(f"its walls have no room for {count} flights of stairs")
        return np.asarray(picks[:, costs.argmin()])

    def deep(self, picks: Picks) -> NDArray[np.bool_]:
        """Which chambers could hold a candidate, in each trial."""
        return np.asarray(np.bitwise_and.reduce(self._deep.take(picks, axis=1), axis=1) != 0)

    def _cost(self, picks: Picks) -> Distances:
        one, other = np.triu_indices(len(picks), 1)
        cost = self.taste[picks].sum(axis=0) + self.pair_cost[picks[one], picks[other]].sum(axis=0)
        apart, to_chamber = self.apart[picks[:, None], picks], self.to_chamber.take(picks, axis=1)
        apart[one, other] = apart[other, one] = np.minimum(apart[one, other], CLASH)  # one flight may be picked twice
        cost += prospects.floor_cost(apart, to_chamber, self.home[picks], self.needs)
        if self.needs.candidates:
            deep = self.deep(picks)
            lacking = self.needs.candidates - deep.sum(axis=0)
            cost += PROSPECTS.missing_site * np.maximum(lacking, 0) + PROSPECTS.spare_site * (lacking >= 0)
            cost += UNCHOSEN_SITES * prospects.sites_cost(to_chamber, deep)
        if self.to_portal is not None:
            cost += prospects.portals_cost(self.to_portal.take(picks, axis=1))
        return np.asarray(cost)
