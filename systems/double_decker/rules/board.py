"""The two boards, counted in tiles. Both levels share their columns and rows, and the lower lacks the outer ring."""

import re
import unicodedata
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple, Self

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Setting, change

UPPER, LOWER = 0, 1
LEVEL_NAMES = ("Upper level", "Lower level")
SHORTEST, LONGEST = 6, 20
EXTRA_TURNS = 4
_SPARE_TURNS = 6  # beyond a straight walk to the treasure and back
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class BoardPlace(NamedTuple):
    """One space of one board."""

    level: int
    column: int
    row: int

    @property
    def other(self) -> "BoardPlace":
        """The space straight above or below."""
        return BoardPlace(1 - self.level, self.column, self.row)

    @property
    def label(self) -> str:
        """`C4`, and `C4b` for the space below it."""
        return f"{ascii_uppercase[self.column]}{self.row + 1}{'b' * self.level}"

    def beside(self, side: int) -> "BoardPlace":
        """Sides are numbered clockwise from 0 in the north."""
        across, down = _STEPS[side]
        return BoardPlace(self.level, self.column + across, self.row + down)


@dataclass(frozen=True)
class Board:
    """The size of the upper level."""

    width: int = 13
    height: int = 10

    @classmethod
    def parse(cls, text: str | None) -> Self:
        typed = unicodedata.normalize("NFKC", text or "").strip("\ufeff").strip().lower()
        if not typed:
            return cls()
        found = re.fullmatch(r"([0-9]{1,6})\s*(?:[x×*,]|by|\s)\s*([0-9]{1,6})(?:\s*(?:tiles|spaces))?", typed)
        if not found:
            words = f" must be a size in tiles, columns by rows, not {typed[:40]!r}."
            raise DelvekitError(Setting("board"), words, mends=[change(board=str(cls()))])
        board = cls(*map(int, found.groups()))
        nearest = cls(*(min(max(side, SHORTEST), LONGEST) for side in (board.width, board.height)))
        if board != nearest:
            words = f"A board has {SHORTEST} to {LONGEST} tiles a side, not {board}."
            raise DelvekitError(words, setting="board", mends=[change(board=str(nearest))])
        return board

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    def __contains__(self, place: BoardPlace) -> bool:
        inset = place.level
        return inset <= place.column < self.width - inset and inset <= place.row < self.height - inset

    def columns(self, level: int) -> range:
        return range(level, self.width - level)

    def rows(self, level: int) -> range:
        return range(level, self.height - level)

    def places(self, level: int) -> list[BoardPlace]:
        return [BoardPlace(level, column, row) for row in self.rows(level) for column in self.columns(level)]

    def in_belt(self, place: BoardPlace) -> bool:
        return place.other not in self

    @property
    def corners(self) -> list[BoardPlace]:
        """The starts, clockwise from the north-west."""
        right, bottom = self.width - 1, self.height - 1
        return [BoardPlace(UPPER, *at) for at in ((0, 0), (right, 0), (right, bottom), (0, bottom))]

    def chamber(self, level: int) -> list[BoardPlace]:
        """The Treasure Chamber: the one, two or four middle spaces, so that no corner is nearer than another."""
        columns, rows = (range((side - 1) // 2, side // 2 + 1) for side in (self.width, self.height))
        return [BoardPlace(level, column, row) for row in rows for column in columns]

    @property
    def open_spaces(self) -> int:
        """How many spaces take a tile from the pile."""
        return len(self.places(UPPER)) + len(self.places(LOWER)) - len(self.corners) - 2 * len(self.chamber(UPPER))

    @property
    def turns(self) -> int:
        """The length of a game, with the variant's extra turns."""
        near = self.chamber(UPPER)[0]
        return 2 * (near.column + near.row) + _SPARE_TURNS + EXTRA_TURNS
