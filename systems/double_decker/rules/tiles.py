"""The room tiles, and the pile that they make. data/tiles.toml has the mix."""

import math
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from delvekit.systems.double_decker.rules import read_data
from delvekit.systems.double_decker.rules.board import Board

FACINGS = ("north", "east", "south", "west")
WALL, OPEN, DOOR, PORTCULLIS = "-", "o", "d", "p"
ABOVE = {"pit": "pit-above", "chasm": "chasm-above"}  # what lies under each of these
_SPARE = 1.05  # some tiles are left over, since they may not lie just anywhere


class TileKind(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    about: str
    turns: float | None = None  # to enter and be ready to move on; none if a safe way never crosses it
    exits: dict[str, int] = {}
    purpose: str = ""
    sign: str = ""


class _Tiles(Struct, frozen=True, forbid_unknown_fields=True):
    kinds: dict[str, TileKind]
    cards: dict[str, dict[str, float]]


class Tile(NamedTuple):
    """A tile as it lies. Its arrow points in from its entrance, to the side that it is `facing`."""

    kind: str
    exits: str  # to the left, ahead and to the right of someone who follows the arrow
    facing: int = 0

    def side(self, side: int) -> str:
        """What is drawn on one side."""
        entrance = PORTCULLIS if self.kind == "portcullis" else OPEN
        return (self.exits[1], self.exits[2], entrance, self.exits[0])[(side - self.facing) % 4]

    def opening(self, side: int) -> str:
        """The same, but a Rotating Room's one doorway is found on two sides in turn."""
        return OPEN if self.kind == "rotating" and side == self.facing else self.side(side)

    @property
    def number(self) -> int | None:
        """What is printed in the corner of every tile of this design."""
        return _numbers().get((self.kind, self.exits))


@cache
def _tiles() -> _Tiles:
    return read_data("tiles.toml", _Tiles)


def kinds() -> dict[str, TileKind]:
    return _tiles().kinds


def card_chances(kind: str) -> dict[str, float]:
    """How often a dealt tile of this kind comes with each card that bears on the other level."""
    return _tiles().cards.get(kind, {})


@cache
def _numbers() -> dict[tuple[str, str], int]:
    designs = [(key, exits) for key, kind in kinds().items() for exits in kind.exits]
    return {design: number for number, design in enumerate(designs, 1)}


def one_set() -> list[Tile]:
    return [Tile(key, exits) for key, kind in kinds().items() for exits, n in kind.exits.items() for _ in range(n)]


def sets_for(board: Board) -> int:
    return math.ceil(board.open_spaces * _SPARE / len(one_set()))


def pile(board: Board) -> list[Tile]:
    """Enough whole sets to fill both boards."""
    return one_set() * sets_for(board)


def set_aside(board: Board) -> list[Tile]:
    """The tiles that are never drawn: one to lie under each pit and chasm, and the Collapsed ones."""
    under = [Tile(ABOVE[tile.kind], tile.exits) for tile in pile(board) if tile.kind in ABOVE]
    return sorted(under, reverse=True) + [Tile("collapsed", OPEN * 3)] * (4 * sets_for(board) + 1)
