"""What every reader yields: a map on its own grid, where floor that touches is joined unless a wall is listed."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

from delvekit.layouts.grid import bounds, edge, flood, neighbours
from delvekit.layouts.model import Cell, Edge, LinkKind, Point, SpaceKind

# In the map's own squares, before any widening.
LONGEST_SIDE = 200
MOST_FLOOR = 12_000
MOST_ROOMS = 300
MOST_PILLARS = 600

ROUND = 0  # in place of a number of corners


class Unusable(Exception):
    """The map cannot be built. The message goes on from the file's name."""


@dataclass
class MapArea:
    """A room, a cave or a flight of steps. The floor that is in no area is passage."""

    cells: set[Cell]
    kind: SpaceKind = "chamber"
    name: str = ""
    purpose: str = ""
    corners: int | None = None  # of a regular wall that is drawn inside the square of its cells


@dataclass
class ImportedMap:
    source: str
    name: str
    story: str
    floor: set[Cell]
    areas: list[MapArea] = field(default_factory=list)
    doors: dict[Edge, LinkKind] = field(default_factory=dict)
    pillars: list[Point] = field(default_factory=list)
    ground: dict[Cell, str] = field(default_factory=dict)  # a kind of terrain
    notes: list[tuple[Cell, str]] = field(default_factory=list)
    walls: set[Edge] = field(default_factory=set)  # thin ones, with floor on both sides
    wide: bool = False  # two can walk abreast as it is, so it is never doubled
    remarks: list[str] = field(default_factory=list)

    def open_sides(self, cell: Cell) -> list[Cell]:
        """The squares that one can step to, through a door or not."""
        return [side for side in neighbours(cell) if side in self.floor and edge(cell, side) not in self.walls]


def check_size(sketch: ImportedMap) -> None:
    rooms = sum(area.kind == "chamber" for area in sketch.areas)
    if not rooms:
        raise Unusable("has no rooms. Make another map.")
    left, top, right, bottom = bounds(sketch.floor)
    within(max(right - left, bottom - top), LONGEST_SIDE, "squares along one side")
    within(len(sketch.floor), MOST_FLOOR, "squares of floor")
    within(rooms, MOST_ROOMS, "rooms")
    within(len(sketch.pillars), MOST_PILLARS, "pillars")


def within(count: int, most: int, what: str) -> None:
    if count > most:
        raise Unusable(f"is too large: it has {count:,} {what}, and the limit is {most:,}. Make a smaller map.")


def stretches(cells: Iterable[Cell]) -> list[set[Cell]]:
    """The parts of these cells that hang together."""
    left, parts = set(cells), []
    for cell in sorted(left):
        if cell in left:
            parts.append(flood([cell], left))
            left -= parts[-1]
    return parts


def one_line(text: str, longest: int) -> str:
    """Text as the dungeon file can hold it."""
    words = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c for c in text).split()
    line = unicodedata.normalize("NFC", " ".join(words))
    return line if len(line) <= longest else line[: longest - 1].rsplit(" ", 1)[0] + "…"


def sentence(text: str) -> str:
    text = text.strip()
    return f"{text}." if text and text[-1] not in ".!?…" else text
