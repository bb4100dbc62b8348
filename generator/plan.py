"""A floor plan while it is being dug: rooms, the doorways between them, and the places where more could go."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import count, product
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
import shapely
from msgspec import Struct, field
from msgspec.structs import replace

from delvekit.layouts.grid import SIDES, edge
from delvekit.layouts.model import Cell, Edge, Level, Link, LinkKind, Marker, Point, Space, SpaceKind, Terrain
from delvekit.layouts.shapes import ChamberShape, outer_wall

# No I or O, which read as numbers, and no S, which stands for stairs.
_LETTERS = [letter for letter in ascii_uppercase if letter not in "IOS"]
_READING_ROW = 8  # squares
BEHIND_STAIRS = 11  # squares from their foot


class Site(NamedTuple):
    """Two squares of wall that could be a doorway: the northern or western cell inside, and the way out."""

    x: int
    y: int
    dx: int
    dy: int

    def row(self, out: int, wider: int = 0) -> list[Cell]:
        """The cells that many steps out from the inside pair, with `wider` more at each end."""
        x, y, dx, dy = self
        x, y = x + out * dx, y + out * dy
        if not wider:  # by far the most calls
            return [(x, y), (x, y + 1) if dx else (x + 1, y)]
        return [(x, y + n) if dx else (x + n, y) for n in range(-wider, 2 + wider)]

    @property
    def edges(self) -> tuple[Edge, ...]:
        return tuple(map(edge, self.row(0), self.row(1)))

    @property
    def facing(self) -> "Site":
        """The same doorway, seen from outside."""
        return Site(self.x + self.dx, self.y + self.dy, -self.dx, -self.dy)

    @property
    def porch(self) -> Cell:
        """The top left corner of the 2x2 block just outside."""
        return self.x + (self.dx if self.dx >= 0 else -2), self.y + (self.dy if self.dy >= 0 else -2)


def wall_sites(cells: set[Cell] | frozenset[Cell], free: set[Cell] | frozenset[Cell]) -> dict[Site, float]:
    """Every site with a 2x2 block of free floor behind it, and how poor a place it is for a doorway."""
    sites = {}
    for (x, y), (dx, dy) in product(sorted(free), SIDES):
        u, v = abs(dy), abs(dx)
        if (x + dx, y + dy) in cells or (x + dx + u, y + dy + v) in cells:
            continue
        if (x + u, y + v) in free and (x - dx, y - dy) in free and (x - dx + u, y - dy + v) in free:
            before = next(n for n in count() if (x - (n + 1) * u, y - (n + 1) * v) not in cells)
            after = next(n for n in count() if (x + (n + 2) * u, y + (n + 2) * v) not in cells)
            # Builders like the middle of a wall, and shun corners.
            sites[Site(x, y, dx, dy)] = 0.25 * abs(before - after) + (
                1.0 if min(before, after) == 0 < before + after else 0.0
            )
    return sites


_shape_sites = lru_cache(256)(wall_sites)  # a few shapes come up again and again


def shape_sites(shape: ChamberShape) -> dict[Site, float]:
    sites = dict(_shape_sites(shape.cells, shape.free - shape.no_door))
    return sites if shape.doorways is None else {site: 0.0 for site in sites if site in shape.doorways}


class Room(Struct, eq=False):
    kind: SpaceKind
    cells: set[Cell]
    sites: dict[Site, float] = field(default_factory=dict)
    shape: ChamberShape | None = None
    origin: Cell = (0, 0)
    sealed: bool = False
    purpose: str = ""
    kept: Space | None = None  # from a floor that is being dug again: it stays as it was, id and all

    def at(self, cells: Iterable[Cell]) -> list[Cell]:
        """Cells of the shape, on the table."""
        return sorted((x + self.origin[0], y + self.origin[1]) for x, y in cells)

    @property
    def is_dug(self) -> bool:
        """Whether it is a corridor that was dug between two rooms, and not a gallery of the sketch."""
        return self.kind == "corridor" and not self.shape

    @property
    def centre(self) -> Point:
        return sum(x for x, _ in self.cells) / len(self.cells), sum(y for _, y in self.cells) / len(self.cells)


class Doorway(Struct, eq=False):
    site: Site
    rooms: tuple[Room, Room]
    kind: LinkKind = "open"


class Plan:
    def __init__(self, width: int, height: int, step: int, barred: frozenset[Cell] = frozenset()) -> None:
        self.width, self.height, self.step, self.barred = width, height, step, barred
        self.rooms: list[Room] = []
        self.doorways: list[Doorway] = []
        self.room_at: dict[Cell, Room] = {}
        self.markers: list[Marker] = []
        self.terrain: list[Terrain] = []  # beside that of the rooms' shapes
        self._jambs: set[Cell] = set()

    def add_chamber(
        self, shape: ChamberShape, sites: dict[Site, float], x: int, y: int, *, sealed: bool = False
    ) -> Room:
        moved = {Site(site.x + x, site.y + y, site.dx, site.dy): cost for site, cost in sites.items()}
        room = Room("chamber", set(), moved, shape, (x, y), sealed)
        self.dig(room, room.at(shape.cells))
        return room

    def dig(self, room: Room, cells: list[Cell]) -> None:
        """Add floor to a room, which may be new."""
        if not room.cells:
            self.rooms.append(room)
        room.cells.update(cells)
        self.room_at.update(dict.fromkeys(cells, room))

    def open_doorway(self, site: Site, kind: LinkKind = "open") -> None:
        rooms = self.room_at[site.row(0)[0]], self.room_at[site.row(1)[0]]
        self.doorways.append(Doorway(site, rooms, kind))
        self._jambs.update(site.row(0, 1), site.row(1, 1))

    def unused_sites(self, room: Room) -> dict[Site, float]:
        """A room's sites that keep to the lattice, and leave some wall between them and its doorways."""
        return {
            site: cost
            for site, cost in room.sites.items()
            if self._jambs.isdisjoint(site.row(0)) and not (site.y if site.dx else site.x) % self.step
        }

    def doorways_of(self, room: Room) -> list[Site]:
        return [way.site for way in self.doorways if room in way.rooms]

    def behind_stairs(self) -> list[Cell]:
        """Each flight and the rock beyond it, where nothing else is dug. Some may be off the table."""
        flights = [way.site for way in self.doorways if way.rooms[1].kind == "entry"]
        return [cell for site in flights for out in range(1, BEHIND_STAIRS + 1) for cell in site.row(out)]

    def token_squares(self, room: Room) -> list[Cell]:
        doorways = {cell for site in self.doorways_of(room) for cell in (*site.row(0), *site.row(1))}
        return [cell for cell in room.at(room.shape.for_tokens if room.shape else ()) if cell not in doorways]

    def beside(self, room: Room) -> list[Room]:
        return [other for way in self.doorways if room in way.rooms for other in way.rooms if other is not room]

    def level(self, unavailable: Collection[str] = (), *, outlines: bool = True) -> Level:
        """The plan as it stands. Chambers are lettered in reading order, and entries numbered as they were dug."""
        spaces, taken = [], {*unavailable, *(room.kept.id for room in self.rooms if room.kept)}
        for kind in ("chamber", "corridor", "entry"):
            rooms = [room for room in self.rooms if room.kind == kind]
            if kind != "entry":
                rooms.sort(key=lambda room: (room.centre[1] // _READING_ROW, room.centre[0]))
            labels = (label for index in count() if (label := label_for(kind, index)) not in taken)
            for room in rooms:
                cells = tuple(sorted(room.cells))
                space = room.kept or Space(next(labels), room.kind, cells, room.sealed, purpose=room.purpose)
                spaces.append(replace(space, cells=cells, outline=self._outline(room) if outlines else ()))
        links = [Link(way.kind, way.site.edges) for way in self.doorways]
        terrain = [*self.terrain, *(area for room in self.rooms for area in _terrain(room))]
        return Level(tuple(spaces), tuple(links), tuple(terrain), tuple(self.markers))

    def _outline(self, room: Room) -> tuple[Point, ...]:
        """A curved wall, opened out to meet each doorway."""
        if not (room.shape and room.shape.outline):
            return ()
        parts = [shapely.transform(room.shape.outline, lambda points: points + room.origin)]
        for way in self.doorways:
            if room in way.rooms:
                first, last = way.site.row(way.rooms.index(room))
                parts.append(shapely.box(*first, last[0] + 1, last[1] + 1))
        ring = outer_wall(parts)
        return tuple((x, y) for x, y in np.round(shapely.get_coordinates(ring)[:-1], 2).tolist())


def _terrain(room: Room) -> list[Terrain]:
    if not (shape := room.shape) or room.kept:
        return []
    areas = (
        Terrain("rock", passable=False, opaque=True, cells=tuple(room.at(shape.rock))),
        Terrain("pillar", passable=False, opaque=True, cells=tuple(room.at(shape.pillars))),
        Terrain(shape.rift, passable=False, opaque=False, cells=tuple(room.at(shape.gulf))),
        Terrain("bridge", passable=True, opaque=False, cells=tuple(room.at(shape.bridge))),
    )
    return [area for area in areas if area.cells]


def label_for(kind: SpaceKind, index: int) -> str:
    if kind == "entry":
        return f"S{index + 1}"
    rounds, letter = divmod(index, len(_LETTERS))
    label = (_LETTERS[rounds - 1] if rounds else "") + _LETTERS[letter]
    return label if kind == "chamber" else label.lower()
