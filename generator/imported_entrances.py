"""Entrances for a floor that was drawn without them: flights of stairs dug into its rock, as evenly as it allows."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray

from delvekit.generator.plan import Site
from delvekit.generator.randomness import DeadEnd, noise, stream
from delvekit.layouts.fairness import RIVAL, RIVALS_APART
from delvekit.layouts.grid import SIDES, bounds, edge, flood
from delvekit.layouts.model import Cell, Edge, Level, Link, Marker, Space
from delvekit.layouts.routes import DOOR_COST, Distances, Routes

LENGTHS = (3, 4, 5, 6)  # longer stairs make up for a shorter walk
SITES_TRIED = 96  # each costs a walk of the whole floor
FURTHEST_OUT = 24  # inches from a chamber, where there is a choice
SEARCHES = 40
ROUNDS = 4
HANDS = 3000
CLASH = 1e6

Picks = NDArray[np.intp]


@dataclass(frozen=True)
class _Flight:
    site: Site
    doorway: tuple[Edge, ...]  # each from the floor to the stairs
    length: int
    taste: float

    @property
    def cells(self) -> list[Cell]:
        return [cell for out in range(1, self.length + 1) for cell in self.site.row(out)]


def dig_entrances(level: Level, count: int) -> Level:
    """The level with `count` entrances, each behind a door. They may lie at negative coordinates.

    No seed has a say, so that a map always needs the same table and the same tiles.
    """
    routes = Routes(level)
    options = _options(level, routes)
    if not options:
        raise DeadEnd("no wall has room for stairs")
    chosen = [options[index] for index in _Choice(level, routes, options).search(count)]
    left, top, right, bottom = bounds(routes.cells)
    # Numbers run clockwise from the top.
    chosen.sort(key=lambda f: math.atan2(2 * f.site.x - left - right, top + bottom - 2 * f.site.y) % math.tau)
    # Where the map's own stairs are carried on, they become the landing.
    landings = {routes.space_at[flight.doorway[0][0]].id for flight in chosen}
    spaces = [replace(s, purpose="") if s.id in landings and s.purpose == "stairs" else s for s in level.spaces]
    links, markers = list(level.links), list(level.markers)
    for number, flight in enumerate(chosen, 1):
        spaces.append(Space(f"S{number}", "entry", tuple(sorted(flight.cells))))
        links.append(Link("door", tuple(edge(*between) for between in flight.doorway)))
        markers.append(Marker("entrance", tuple(flight.site.row(flight.length)), number))
    return replace(level, spaces=tuple(spaces), links=tuple(links), markers=tuple(markers))


def _options(level: Level, routes: Routes) -> list[_Flight]:
    """Flights of each length, at sites that are spread over the whole map."""
    sites = _sites(level, routes)
    if not sites:
        return []
    # Tokens stand in chambers, so they cannot make up for a long walk to the first one.
    chambers = [cell for cell in routes.cells if routes.space_at[cell].kind == "chamber"]
    walk = routes.walks([chambers])[0]
    near = [flight for flight in sites if walk[routes.index[flight.doorway[0][0]]] <= FURTHEST_OUT]
    sites = near if len(near) >= SITES_TRIED else sites
    places = np.array([complex(f.site.x + f.site.dx, f.site.y + f.site.dy) for f in sites])
    taste, apart = np.array([flight.taste for flight in sites]), np.full(len(sites), 1000.0)
    left, top, right, bottom = bounds(routes.space_at)
    options = []
    for _ in range(min(SITES_TRIED, len(sites))):
        best = int(np.argmax(apart / (10 + taste - taste.min()) ** 2))
        apart = np.minimum(apart, np.abs(places - places[best]) + 0.1)
        apart[best], first = -1, sites[best]
        for length in LENGTHS:
            if any(cell in routes.space_at for cell in first.site.row(length)):
                break
            x, y = first.site.row(length)[0]
            overhang = max(left - x, x + 1 - right, top - y, y + 1 - bottom, 0)  # which needs a larger table
            options.append(_Flight(first.site, first.doorway, length, first.taste + 0.5 * length + 0.6 * overhang))
    return options


def _sites(level: Level, routes: Routes) -> list[_Flight]:
    """The shortest flight at each stretch of wall with rock behind it."""
    floor, narrow = routes.space_at, any(len(link.edges) == 1 for link in level.links)
    doorways = {cell for link in level.links for between in link.edges for cell in between}
    open_floor = {cell for cell in routes.cells if not floor[cell].sealed}
    # Two must be able to walk abreast from the stairs to the other doorways, unless the map is narrow anyway.
    abreast = routes.wide & open_floor
    abreast = flood(sorted(abreast & doorways), abreast) or abreast
    left, top, right, bottom = bounds(floor)
    found = []
    for space in (space for space in level.spaces if not space.sealed):
        inside = open_floor.intersection(space.cells)
        if space.outline:
            wall = shapely.Polygon(space.outline)
            inside = {(x, y) for x, y in inside if wall.intersection(shapely.box(x, y, x + 1, y + 1)).area > 0.97}
        for site in (Site(*cell, *side) for cell in sorted(inside) for side in SIDES):
            if any(cell in floor for out in range(1, LENGTHS[0] + 1) for cell in site.row(out)):
                continue
            doorway = tuple((a, b) for a, b in zip(site.row(0), site.row(1), strict=True) if a in inside)
            if not narrow and (len(doorway) < 2 or min(site.row(0) + site.row(-1)) not in abreast):
                continue
            ahead = (cell for out in range(1, max(right - left, bottom - top)) for cell in site.row(out))
            hemmed = any(cell in floor for out in range(2, LENGTHS[0] + 2) for cell in site.row(out, True))
            taste = (
                (4.0 if any(cell in floor for cell in ahead) else 0.0)
                + (10 if hemmed else 0)
                + (3 if len(doorway) < 2 else 0)
            )
            taste += 3 if any(cell in doorways for cell, _ in doorway) else 0
            behind = site.row(-2 + narrow)[0]
            if space.purpose == "stairs":  # at their far end, the map's own stairs are the best place of all
                taste += -12 if behind in floor and floor[behind] is not space else 8
            found.append(_Flight(site, doorway, LENGTHS[0], taste))
    return found


class _Choice:
    """The search for flights that are far apart, and alike in their walks to each other and to the chambers."""

    def __init__(self, level: Level, routes: Routes, options: list[_Flight]) -> None:
        feet = list(dict.fromkeys(flight.doorway for flight in options))
        walks = routes.walks([[cell for cell, _ in doorway] for doorway in feet])
        rows = [feet.index(flight.doorway) for flight in options]
        climb = np.array([flight.length + DOOR_COST for flight in options])

        def columns(cells: list[Cell]) -> list[int]:
            return [routes.index[cell] for cell in cells if cell in routes.index]

        chambers = [list(s.cells) for s in level.spaces if s.kind == "chamber" and not s.sealed]
        self.to_chamber = np.array([walks[:, columns(c)].mean(axis=1) for c in chambers]).T[rows] + climb[:, None]
        between = np.array([walks[:, columns([cell for cell, _ in doorway])].min(axis=1) for doorway in feet])
        self.apart = between[np.ix_(rows, rows)] + climb + climb[:, None]
        # Two flights may not share a square, nor one stand at the head of another.
        left, top, right, bottom = np.array([bounds([*f.cells, *f.site.row(f.length + 1)]) for f in options]).T
        begins_before_end = (left[:, None] < right) & (top[:, None] < bottom)
        self.clash = CLASH * (begins_before_end & begins_before_end.T)
        self.taste = np.array([flight.taste for flight in options])

    def search(self, count: int) -> list[int]:
        """From many random starts, move one flight at a time to its best place."""
        options, rng = len(self.taste), stream("ways in")
        home = np.sort(self.to_chamber)[:, : max(1, self.to_chamber.shape[1] // count)].mean(axis=1)
        picks = (noise(rng, SEARCHES, count) * options).astype(np.intp)
        # Candidates are the hardest tokens to place fairly, so each search also names chambers that could hold them.
        hands = np.argsort(noise(rng, HANDS, self.to_chamber.shape[1]), kind="stable")[:, : 6 if count > 4 else 4]
        mean, nearest = self.to_chamber[:, hands].mean(axis=2), self.to_chamber[:, hands].min(axis=2)
        hand = None
        for _ in range(ROUNDS):
            for mover in range(count):
                trials = np.repeat(picks[:, None], options, axis=1)
                trials[:, :, mover] = np.arange(options)
                costs = self._cost(trials, home)
                if hand is not None:
                    costs += _unevenness(mean[trials, hand], nearest[trials, hand], axis=2)
                picks[:, mover] = costs.argmin(axis=1)
            by_hand = _unevenness(mean[picks], nearest[picks], axis=1)
            hand = by_hand.argmin(axis=1)[:, None, None]
        costs = self._cost(picks, home) + by_hand.min(axis=1)
        if costs.min() > CLASH / 2:
            raise DeadEnd(f"its walls have no room for {count} flights of stairs")
        return list(picks[costs.argmin()].tolist())

    def _cost(self, picks: Picks, home: Distances) -> Distances:
        count, pairs = picks.shape[-1], (picks[..., None], picks[..., None, :])
        itself = np.eye(count, dtype=bool)
        rivals = np.where(itself, np.inf, self.apart[pairs]).min(axis=-1)
        gap, closest = np.ptp(rivals, axis=-1), rivals.min(axis=-1)
        faults = np.maximum(gap - RIVAL.limit(count), 0) + np.maximum(RIVALS_APART - closest, 0)
        # An entrance that is further from everything than the rest cannot be made up for with candidates.
        uneven = 0.3 * gap + np.ptp(home[picks], axis=-1) + 1.5 * np.ptp(self.to_chamber.mean(axis=1)[picks], axis=-1)
        clashes = np.where(itself, 0, self.clash[pairs]).sum(axis=(-1, -2))
        uneven += 0.5 * np.ptp(self.to_chamber.min(axis=1)[picks], axis=-1)
        spread = 45 * np.log(closest)  # further apart is better, but in a vast map never at the price of fairness
        return np.asarray(clashes + 8 * faults + uneven - spread + 0.5 * self.taste[picks].sum(axis=-1))


def _unevenness(mean: Distances, nearest: Distances, axis: int) -> Distances:
    """How unfair some chambers would be as the candidates' places."""
    return np.asarray(3.5 * np.ptp(mean, axis=axis) + 1.5 * np.maximum(np.ptp(nearest, axis=axis) - 4, 0))
