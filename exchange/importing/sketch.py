"""What every reader yields: a map on its own grid, where all floor that touches is joined and a door fills a square."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

from delvekit.layouts.grid import flood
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
    water: set[Cell] = field(default_factory=set)
    notes: list[tuple[Cell, str]] = field(default_factory=list)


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
