"""Dig a flight of stairs for each entrance, where the search finds them best.

No flight ends at a door, so no party starts locked in.
"""

import math
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from delvekit.generator import prospects
from delvekit.generator.dens import DenPlaces, Place
from delvekit.generator.entrance_search import DenSearch, StairsSearch
from delvekit.generator.flights import Flight, rim_flights, rock_flights, standing_flights
from delvekit.generator.plan import Plan, Room, Site
from delvekit.generator.prospects import Needs
from delvekit.generator.randomness import DeadEnd, stream
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.grid import bounds, edge
from delvekit.layouts.measures import RIVAL
from delvekit.layouts.model import Level, Link, Marker, Space, Table
from delvekit.layouts.routes import DOOR_COST
from delvekit.layouts.shapes import ChamberShape

SEARCHES, ROUNDS = 3, 2  # random starts for each entrance, and times that each flight is moved to its best place
SEARCHES_IN_A_MAP, ROUNDS_IN_A_MAP = 24, 3  # which has no second attempt


def add_entrances(
    plan: Plan, needs: Needs, supplies: PrintedTiles, rng: Random, dens: Sequence[ChamberShape] = ()
) -> list[Flight]:
    """With any dens. Stairs that the plan has already stay, with their numbers."""
    level = plan.level(outlines=False)
    standing = standing_flights(level)
    search = StairsSearch(
        level, [*standing, *rim_flights(plan, supplies.stair_lengths, needs.entrances, rng)], needs, rng
    )
    hands = search.hands(SEARCHES * needs.entrances, ROUNDS, len(standing))
    picks, places = hands[:, 0], list[Place]()
    if dens:
        picks, places = DenSearch(search, DenPlaces(plan, dens, supplies, rng)).best(hands, len(standing))
    # Doors are yet to be hung, and one can make up a gap.
    widest = RIVAL.limit(len(picks)) + DOOR_COST / 2
    if prospects.rivals_fault(search.apart[picks[:, None], picks] + DOOR_COST / 2, widest):
        raise DeadEnd("rivals start unevenly")
    if not dens and search.deep(picks[:, None]).sum() < needs.candidates - 1:
        raise DeadEnd("too few chambers are deep enough for the candidates")
    flights = _clockwise([search.options[index] for index in picks[len(standing) :]], plan.width, plan.height)
    taken = {marker.number for marker in plan.markers if marker.kind == "entrance"}
    for number, flight in zip((n for n in range(1, needs.entrances + 1) if n not in taken), flights, strict=True):
        _dig(plan, flight, flight.length - supplies.stairs_within(flight.length))
        plan.markers.append(Marker("entrance", flight.top, number))
    for place in places:
        place.dig(plan)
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
    search = StairsSearch(level, rock_flights(level, table), needs, stream("ways in"))
    chosen = [search.options[index] for index in search.hands(SEARCHES_IN_A_MAP, ROUNDS_IN_A_MAP)[:, 0]]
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
