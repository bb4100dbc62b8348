"""The floor of each card's section and of the start, and what lies beyond a wall."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache

from delvekit.layouts.grid import SIDES, block, bounds
from delvekit.layouts.model import Cell, Edge
from delvekit.systems.room_decks.rules.cards import DeckCard

Bounds = tuple[int, int, int, int]  # left, top, right and bottom

VOID = "chasm"  # the terrain
BEYOND = 4  # squares of clear table that make a side unexplored: the smallest section is so deep
_STAIRS = 3
_BANK = 2  # the depth of the void's near side, and of the void itself


@dataclass(frozen=True)
class Footprint:
    """A section's floor, turned some way, with its top left corner at the origin."""

    cells: frozenset[Cell]
    void: frozenset[Cell] = frozenset()
    far_side: frozenset[Cell] = frozenset()


@dataclass(frozen=True)
class Start:
    """A start section. Each door's edges run from the passage outwards."""

    stairs: frozenset[Cell]
    passage: frozenset[Cell]
    doors: tuple[tuple[Edge, ...], ...]


def _turned(cell: Cell, quarters: int) -> Cell:
    x, y = cell
    return ((x, y), (-y, x), (-x, -y), (y, -x))[quarters % 4]


def at_origin(cells: Collection[Cell], whole: Collection[Cell] = ()) -> frozenset[Cell]:
    """The cells, moved so that their own top left corner, or that of the `whole`, is the origin."""
    left, top, _, _ = bounds(whole or cells)
    return frozenset((x - left, y - top) for x, y in cells)


@cache
def footprints(card: DeckCard) -> tuple[Footprint, ...]:
    """Every way that a card's section can lie, and first as its card draws it."""
    width, height = card.size
    cells, middle = block(0, 0, width, height), (width - 2) // 2
    arms = {
        "corner": block(0, 0, 2, height) + block(0, 0, width, 2),
        "tee": block(middle, 0, 2, height) + block(0, 0, width, 2),
        "cross": block(middle, 0, 2, height) + block(0, (height - 2) // 2, width, 2),
    }
    parts = [arms.get(card.form, cells)]
    if card.form == "void":
        parts += [block(0, height - 2 * _BANK, width, _BANK), block(0, 0, width, height - 2 * _BANK)]
    ways = []
    for mirror in (1, -1):
        for quarters in range(4):
            turned = [[_turned((x * mirror, y), quarters) for x, y in part] for part in parts]
            ways.append(Footprint(*(at_origin(part, turned[0]) for part in turned)))
    return tuple(dict.fromkeys(ways))


@cache
def start_section(side: int, *, competitive: bool) -> Start:
    """The stairs at one side of the table, and then a passage with two doors each side, or else a T-junction."""
    if competitive:
        passage, doors = block(0, 0, 2, 5) + block(-2, 0, 6, 2), [(-2, 0, -1), (3, 0, 1)]
    else:
        passage, doors = block(0, 0, 2, 9), [(0, 1, -1), (1, 1, 1), (0, 6, -1), (1, 6, 1)]

    def turned(cells: Iterable[Cell]) -> list[Cell]:
        return [_turned(cell, side - 2) for cell in cells]

    edges = (zip(turned(block(x, y, 1, 2)), turned(block(x + out, y, 1, 2)), strict=True) for x, y, out in doors)
    stairs = block(0, bounds(passage)[3], 2, _STAIRS)
    return Start(frozenset(turned(stairs)), frozenset(turned(passage)), tuple(tuple(sorted(door)) for door in edges))


def rim(box: Bounds, side: int) -> int:
    """The grid line of one side of a box."""
    return box[(side + 1) % 4]


def beyond(box: Bounds, side: int) -> list[Cell]:
    """The strip of table outside one wall of a room. The side is unexplored while no section lies on it."""
    left, top, right, bottom = box
    if side % 2:
        return block(right if side == 1 else left - BEYOND, top, BEYOND, bottom - top)
    return block(left, bottom if side == 2 else top - BEYOND, right - left, BEYOND)


def nearest_side(stairs: Bounds, side: int, box: Bounds) -> bool:
    """Whether no other edge of the box is nearer to the stairs."""
    gaps = [abs(rim(box, each) - rim(stairs, each)) for each in range(4)]
    return gaps[side] == min(gaps)


def on_own_side(stairs: Collection[Cell], side: int, floor: Collection[Cell]) -> bool:
    """Whether that edge of the dungeon is the nearest to the stairs, with nothing in between."""
    box, own, (across, down) = bounds(floor), bounds(stairs), SIDES[side]
    steps = range(abs(rim(box, side) - rim(own, side)) + 1)
    lane = {(x + across * step, y + down * step) for x, y in stairs for step in steps}
    return nearest_side(own, side, box) and not any(cell in floor for cell in lane.difference(stairs))
