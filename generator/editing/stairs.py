"""Entrances, each with its flight of stairs."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from delvekit.generator.box import STAIR_LENGTHS
from delvekit.generator.editing.draft import Draft, cannot
from delvekit.generator.editing.passages import cut
from delvekit.generator.flights import Flight
from delvekit.layouts.model import Cell, Marker, Space
from delvekit.settings.dungeon import MOST_ENTRANCES

REACH = 4  # squares from where the host points
TOP_COUNTS = 0.15  # the nearness of the top step, beside that of the nearest one


def flights_from(draft: Draft, spaces: Iterable[Space]) -> list[Flight]:
    flights = (
        Flight(site, site.edges, length, cost)
        for space in spaces
        if space.kind != "entry" and not space.sealed
        for site, cost in draft.free_sites(space).items()
        for length in STAIR_LENGTHS
    )
    return [flight for flight in flights if draft.is_rock(flight.cells)]


def nearest_flight(draft: Draft, at: Cell, reach: int = REACH) -> Flight | None:
    def gap(cells: Iterable[Cell]) -> float:
        return min(math.dist(cell, at) for cell in cells)

    near = [space for space in draft.spaces.values() if gap(space.cells) <= reach + STAIR_LENGTHS[-1]]
    flights = [flight for flight in flights_from(draft, near) if gap(flight.cells) <= reach]
    return min(flights, key=lambda each: (gap(each.cells) + TOP_COUNTS * gap(each.top), each.taste), default=None)


def dig_stairs(draft: Draft, flight: Flight, entrance: Marker) -> None:
    draft.dig("entry", flight.cells)
    draft.open_doorway(flight.site)
    draft.markers.append(replace(entrance, cells=flight.top))


def add_entrance(draft: Draft, at: Cell, moved: Marker | None = None) -> None:
    if not moved and sum(marker.kind == "entrance" for marker in draft.markers) >= MOST_ENTRANCES:
        raise cannot(f"A dungeon has at most {MOST_ENTRANCES} entrances.", at)
    if not (flight := nearest_flight(draft, at)):
        raise cannot("Stairs need a wall with three squares of rock behind it, on the table. None is near there.", at)
    dig_stairs(draft, flight, moved or Marker("entrance", flight.top))


def remove_entrance(draft: Draft, entrance: Marker) -> None:
    draft.markers.remove(entrance)
    if (stairs := draft.space_at(entrance.cells[0])) and stairs.kind == "entry":
        remove_space(draft, stairs)


def remove_space(draft: Draft, space: Space) -> None:
    """With the passages and stairs that served nothing else."""
    while links := draft.links_of(space):
        end = cut(draft, links[0], space.id)
        if end and (far := draft.spaces[end.space]).kind == "entry" and not draft.links_of(far):
            draft.fill(far)
    draft.fill(space)
