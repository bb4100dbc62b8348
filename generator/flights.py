"""The flights of stairs that a floor has room for: round the rim of a plan, or anywhere in an imported map's rock."""

import math
from collections.abc import Collection, Iterator
from functools import cache
from itertools import product
from random import Random

import numpy as np
import shapely
from msgspec import Struct

from delvekit.generator.box import STAIR_LENGTHS
from delvekit.generator.plan import Plan, Site
from delvekit.generator.weights import STAIRS
from delvekit.layouts.fairness import KEEP_OFF
from delvekit.layouts.grid import SIDES, bounds, flood
from delvekit.layouts.model import Cell, Edge, Level, Space, Table
from delvekit.layouts.openings import open_to_a_chamber
from delvekit.layouts.routes import DIAGONAL, Routes, doorway_cells

SITES_AN_ENTRANCE = 8  # in a plan; each costs a walk of the whole floor
SITES_IN_A_MAP = 96
FURTHEST_OUT = 24  # inches from a chamber, where there is a choice
LARGEST_LOOKED_AT = 16  # squares into a chamber, and to each side


class Flight(Struct, frozen=True):
    site: Site
    doorway: tuple[Edge, ...]  # each from the floor to the stairs
    length: int
    taste: float  # how poor it would look
    rock: int = 0  # squares from its foot to the table's edge, if no other flight may stand in them

    @property
    def cells(self) -> list[Cell]:
        return [cell for out in range(1, self.length + 1) for cell in self.site.row(out)]

    @property
    def top(self) -> tuple[Cell, ...]:
        return tuple(self.site.row(self.length))


@cache
def _hidden(length: int) -> frozenset[Cell]:
    """Where a token would be far enough from the top step, and out of its sight: squares in, and along the wall."""
    found = set()
    for inward, aside in product(range(LARGEST_LOOKED_AT), repeat=2):
        walk = length + max(inward, aside) + (DIAGONAL - 1) * min(inward, aside)
        # The line from the far square of the top step must meet the wall at the jamb, or beyond it.
        if walk >= KEEP_OFF["encounter"] and (aside + 1) * (length - 0.5) >= 1.5 * (length + inward):
            found |= {(inward, -aside), (inward, 1 + aside)}
    return frozenset(found)


def hiding_places(site: Site, length: int, cells: Collection[Cell]) -> list[Cell]:
    """Those of a chamber's squares where an encounter token may stand, with such a flight opening into it."""
    x, y, dx, dy = site
    hidden = _hidden(length)
    return [(u, v) for u, v in cells if (((x - u) * dx, v - y) if dx else ((y - v) * dy, u - x)) in hidden]


def rim_flights(plan: Plan, lengths: tuple[int, ...], entrances: int, rng: Random) -> list[Flight]:
    """Flights that open straight into a chamber, with only rock between them and the table's edge."""
    found: dict[Site, list[Flight]] = {}
    chambers = [room for room in plan.rooms if room.kind == "chamber" and not room.sealed]
    for room in chambers:
        cells = plan.token_squares(room)
        for site, cost in plan.unused_sites(room).items():
            if (rock := room_outside(plan, site)) < lengths[0]:
                continue
            whim = rng.random()
            for length in lengths:
                if length <= rock and hiding_places(site, length, cells):
                    taste = cost + whim + STAIRS.length * length + STAIRS.short_of_edge * max(rock - length - 3, 0)
                    found.setdefault(site, []).append(Flight(site, _doorway(site), length, taste, rock))
    sprawl = max(1, math.sqrt(len(chambers) / (2 * entrances + 4)))
    firsts = _well_spread([flights[0] for flights in found.values()], round(SITES_AN_ENTRANCE * entrances * sprawl))
    return [flight for first in firsts for flight in found[first.site]]


def _doorway(site: Site) -> tuple[Edge, ...]:
    return tuple(zip(site.row(0), site.row(1), strict=True))


def room_outside(plan: Plan, site: Site) -> int:
    """How long stairs could be here: 0 unless there is only rock between them and the table's edge."""
    to_edge = {(1, 0): plan.width - 1 - site.x, (-1, 0): site.x, (0, 1): plan.height - 1 - site.y, (0, -1): site.y}
    length = to_edge[site.dx, site.dy]
    floor, (x, y, dx, dy) = plan.room_at.keys(), site
    # Most sites fail on this one line of squares, which is far quicker to walk than the rows.
    if any((x + dx * out, y + dy * out) in floor for out in range(1, length + 1)):
        return 0
    rows = (site.row(out, 2 <= out <= STAIR_LENGTHS[-1]) for out in range(1, length + 1))
    return length if all(map(floor.isdisjoint, rows)) else 0


def _well_spread(flights: list[Flight], most: int) -> list[Flight]:
    """Each next one is far from those before it, and looks well."""
    if len(flights) <= most:
        return flights
    places = np.array([complex(f.site.x + f.site.dx, f.site.y + f.site.dy) for f in flights])
    taste, apart = np.array([flight.taste for flight in flights]), np.full(len(flights), 1000.0)
    picked = []
    for _ in range(most):
        best = int(np.argmax(apart / (5 + taste - taste.min()) ** 2))
        apart = np.minimum(apart, np.abs(places - places[best]) + 0.1)
        apart[best] = -1
        picked.append(flights[best])
    return picked


def standing_flights(level: Level) -> list[Flight]:
    """Those that a floor has already, in the order of its entry spaces."""
    flights = []
    for space in level.spaces:
        for link in level.links if space.kind == "entry" else ():
            doorway = tuple((a, b) if b in space.cells else (b, a) for a, b in sorted(link.edges))
            (x, y), (u, v) = doorway[0]
            if (u, v) in space.cells:
                flights.append(Flight(Site(x, y, u - x, v - y), doorway, len(space.cells) // 2, 0.0))
    return flights


def rock_flights(level: Level, table: Table | None = None) -> list[Flight]:
    """Flights of each length, at sites that are spread over a whole map. They may lie at negative coordinates."""
    routes = Routes(level)
    left, top, right, bottom = bounds(routes.space_at)

    def on_table(cells: list[Cell]) -> bool:
        if not table:
            return True
        west, north = (left + right - table.width) // 2, (top + bottom - table.height) // 2
        return all(0 <= x - west < table.width and 0 <= y - north < table.height for x, y in cells)

    if not (sites := [flight for flight in _shortest_flights(level, routes) if on_table(flight.cells)]):
        return []
    # Tokens stand in chambers, so they cannot make up for a long walk to the first one.
    walk = routes.walks([[cell for cell in routes.cells if routes.space_at[cell].kind == "chamber"]])[0]
    near = [flight for flight in sites if walk[routes.index[flight.doorway[0][0]]] <= FURTHEST_OUT]
    flights = []
    for first in _well_spread(near if len(near) >= SITES_IN_A_MAP else sites, SITES_IN_A_MAP):
        space = routes.space_at[first.doorway[0][0]]
        for length in STAIR_LENGTHS:
            if any(cell in routes.space_at for cell in first.site.row(length)) or not on_table(first.site.row(length)):
                break
            x, y = first.site.row(length)[0]
            overhang = max(left - x, x + 1 - right, top - y, y + 1 - bottom, 0)
            exposed = space.kind == "chamber" and not hiding_places(first.site, length, space.cells)
            taste = first.taste + STAIRS.length * length + STAIRS.overhang * overhang
            if exposed:
                taste += STAIRS.exposed
            flights.append(Flight(first.site, first.doorway, length, taste))
    return flights


def _shortest_flights(level: Level, routes: Routes) -> Iterator[Flight]:
    """One at each stretch of wall with rock behind it."""
    floor, narrow, shortest = routes.space_at, any(len(link.edges) == 1 for link in level.links), STAIR_LENGTHS[0]
    doorways = doorway_cells(level.links)
    open_floor = {cell for cell in routes.cells if not floor[cell].sealed}
    # Two must be able to walk abreast from the stairs to the other doorways, unless the map is narrow anyway.
    abreast = routes.wide & open_floor
    abreast = flood(sorted(abreast & doorways), abreast) or abreast
    left, top, right, bottom = bounds(floor)
    unlocked = open_to_a_chamber(level)
    for space in (space for space in level.spaces if not space.sealed):
        inside = _whole_squares(space, open_floor)
        for site in (Site(*cell, *side) for cell in sorted(inside) for side in SIDES):
            if any(cell in floor for out in range(1, shortest + 1) for cell in site.row(out)):
                continue
            doorway = tuple((a, b) for a, b in _doorway(site) if a in inside)
            if not narrow and (len(doorway) < 2 or min(site.row(0) + site.row(-1)) not in abreast):
                continue
            ahead = (cell for out in range(1, max(right - left, bottom - top)) for cell in site.row(out))
            beside = (cell for out in range(2, shortest + 2) for cell in site.row(out, True))
            flaws = (
                (STAIRS.facing_inward, any(cell in floor for cell in ahead)),
                (STAIRS.hemmed_in, any(cell in floor for cell in beside)),
                (STAIRS.narrow, len(doorway) < 2),
                (STAIRS.beside_doorway, any(cell in doorways for cell, _ in doorway)),
                (STAIRS.locked_in, space.id not in unlocked),
            )
            taste = sum(cost for cost, found in flaws if found)
            if space.purpose == "stairs":
                at_far_end = floor.get(site.row(-2 + narrow)[0], space) is not space
                taste += STAIRS.own_stairs if at_far_end else STAIRS.across_own_stairs
            yield Flight(site, doorway, shortest, taste)


def _whole_squares(space: Space, free: set[Cell]) -> set[Cell]:
    inside, wall = free.intersection(space.cells), shapely.Polygon(space.outline)
    if not space.outline:
        return inside
    return {(x, y) for x, y in inside if wall.intersection(shapely.box(x, y, x + 1, y + 1)).area > 0.97}
