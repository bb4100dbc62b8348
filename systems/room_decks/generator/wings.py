"""Sections while they are being laid, and wings: the sections that are joined to one another so far.

Each party's wing keeps its own coordinates until it meets another, and is then slid into place. So two wings always
meet door to door, which laying them from fixed starts would leave to luck.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from random import Random

from delvekit.generator.plan import Site, shape_sites, wall_sites
from delvekit.layouts.grid import SIDES, bounds, side_of
from delvekit.layouts.model import Cell
from delvekit.layouts.shapes import FORMS, ChamberShape
from delvekit.systems.room_decks.floors import BEYOND, Bounds, Footprint, footprints, start_section
from delvekit.systems.room_decks.rules.cards import DeckCard

SIDE_DOOR = 10.0  # the cost of a door in the side of a passage: more than any other site's


def side_at(site: Site) -> int:
    return SIDES.index((site.dx, site.dy))


def shifted(site: Site, x: int, y: int) -> Site:
    return Site(site.x + x, site.y + y, site.dx, site.dy)


@cache
def porch(site: Site) -> frozenset[Cell]:
    """The table that a shut door keeps clear, for the section behind it."""
    return frozenset(cell for out in range(1, BEYOND + 1) for cell in site.row(out, 1))


def moved_box(box: Bounds, x: int, y: int) -> Bounds:
    return box[0] + x, box[1] + y, box[2] + x, box[3] + y


def around(*boxes: Bounds) -> Bounds:
    left, top, right, bottom = zip(*boxes, strict=True)
    return min(left), min(top), max(right), max(bottom)


@dataclass(frozen=True, eq=False)
class Form:
    """One way that a section can lie, and the places for its doors."""

    footprint: Footprint
    shape: ChamberShape
    sites: dict[Site, float]


def _bare(cells: frozenset[Cell]) -> ChamberShape:
    return ChamberShape("plain", *bounds(cells)[2:], cells)


@cache
def forms(card: DeckCard) -> tuple[Form, ...]:
    found = []
    for footprint in footprints(card):
        shape = _bare(footprint.cells)
        if card.form in ("rotunda", "octagon"):
            shape = FORMS[card.form](Random(0), shape.width, shape.height)
        sites = shape_sites(shape)
        if card.form == "void":
            sites = wall_sites(shape.cells, shape.cells - footprint.void - footprint.far_side)
        elif not card.is_room:
            ends = {site: 0.0 for site in sites if len(shape.cells.intersection(site.row(0, 1))) == 2}
            sites = {site: SIDE_DOOR + cost for site, cost in sites.items() if card.form == "straight"} | ends
        found.append(Form(footprint, shape, sites))
    return tuple(found)


@dataclass(frozen=True)
class Laid:
    """A section, or part of a start. `turn` is its place among the draws; a start's parts have negative ones."""

    turn: int
    form: Form
    x: int
    y: int

    @property
    def is_stairs(self) -> bool:
        return self.turn < 0 and self.turn % 2 == 0

    def at(self, cells: Iterable[Cell]) -> list[Cell]:
        return [(x + self.x, y + self.y) for x, y in cells]

    @cached_property
    def cells(self) -> list[Cell]:
        return self.at(self.form.footprint.cells)

    @cached_property
    def sites(self) -> dict[Site, float]:
        return {shifted(site, self.x, self.y): cost for site, cost in self.form.sites.items()}


@dataclass(frozen=True)
class SectionDoor:
    site: Site  # it faces out of the section that placed it
    owner: int
    depth: int  # the doors between it and the stairs


@dataclass(frozen=True)
class Wing:
    sections: tuple[Laid, ...]
    floor: dict[Cell, int]  # the turn of the section on each square
    box: Bounds
    stairs: dict[int, Bounds]  # by the side of the table that each flight is on
    shut: tuple[SectionDoor, ...]
    opened: tuple[SectionDoor, ...] = ()

    def moved(self, x: int, y: int) -> "Wing":
        return Wing(
            tuple(replace(laid, x=laid.x + x, y=laid.y + y) for laid in self.sections),
            {(u + x, v + y): turn for (u, v), turn in self.floor.items()},
            moved_box(self.box, x, y),
            {side: moved_box(box, x, y) for side, box in self.stairs.items()},
            tuple(replace(door, site=shifted(door.site, x, y)) for door in self.shut),
            tuple(replace(door, site=shifted(door.site, x, y)) for door in self.opened),
        )

    def walls_with_doors(self, turn: int) -> set[int]:
        sites = (site for door in (*self.shut, *self.opened) for site in (door.site, door.site.facing))
        return {side_at(site) for site in sites if self.floor.get((site.x, site.y)) == turn}


def start_wing(party: int, side: int, *, competitive: bool) -> Wing:
    """`party` counts from 1. Its stairs come first among the sections, and then its passage."""
    start, parts = start_section(side, competitive=competitive), []
    for turn, cells in ((-2 * party, start.stairs), (1 - 2 * party, start.passage)):
        left, top, _, _ = bounds(cells)
        own = frozenset((x - left, y - top) for x, y in cells)
        parts.append(Laid(turn, Form(Footprint(own), _bare(own), {}), left, top))
    floor = {cell: laid.turn for laid in parts for cell in laid.cells}
    doors = (SectionDoor(Site(*door[0][0], *SIDES[side_of(*door[0])]), parts[1].turn, 0) for door in start.doors)
    return Wing(tuple(parts), floor, bounds(floor), {side: bounds(start.stairs)}, tuple(doors))
