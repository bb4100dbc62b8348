"""The board as it stands in one game: doors that are still closed, and pits that have opened."""

from collections.abc import Iterable
from typing import NamedTuple

from delvekit.game.board import FLYING, INCH, Board, Gait
from delvekit.game.squares import Square, Squares, each

Steps = list[dict[Square, int]]  # from each square: where a step leads, and its cost


class Hole(NamedTuple):
    squares: Squares
    water: bool


class Way(NamedTuple):
    """A way to get about. For a plan, what must be opened or crossed counts as so many inches, and with 0 it bars."""

    gait: Gait
    door: int = 0
    pit: int = 0
    water: int = 0


class Ground:
    def __init__(self, board: Board, at_the_start: dict[Way, Steps]) -> None:
        """`at_the_start` is shared between games, which saves working out every step again."""
        self.board, self._at_the_start = board, at_the_start
        self.closed = (1 << len(board.doors)) - 1
        self.holes: dict[Square, Hole] = {}
        self.pits: Squares = 0
        self.changes = 0
        self._changed: set[Square] = set()
        self._steps: dict[Way, Steps] = {}
        self._views: dict[Square, Squares] = {}

    def view(self, square: Square) -> Squares:
        """What a square sees, and so what sees it."""
        if seen := self._views.get(square):
            return seen
        seen, shades = self.board.sight[square]
        for door, unhidden in shades:
            if self.closed & door:
                seen &= unhidden
        self._views[square] = seen
        return seen

    def beside(self, square: Square) -> Squares:
        """Within an inch, and with no wall between."""
        return self.board.ring[square] & (self._views.get(square) or self.view(square))

    def within(self, square: Square, inches: float | None) -> Squares:
        """In sight and in range."""
        if inches is None:
            return self.view(square)
        return (
            self.beside(square) | 1 << square if inches == 1 else self.view(square) & self.board.discs[square, inches]
        )

    def steps(self, way: Way) -> Steps:
        if way not in self._steps:
            if way not in self._at_the_start:
                untouched = Ground(self.board, {})
                self._at_the_start[way] = [untouched._steps_from(way, n) for n in range(len(self.board.cells))]
            self._steps[way] = steps = self._at_the_start[way].copy()
            for square in self._changed:
                steps[square] = self._steps_from(way, square)
        return self._steps[way]

    def open_door(self, number: int) -> None:
        self.closed &= ~(1 << number)
        self._views.clear()
        self._change(self.board.doors[number].squares)

    def dig(self, hole: Hole) -> None:
        self.pits |= hole.squares
        self.holes |= dict.fromkeys(each(hole.squares), hole)
        self._change([near for square in each(hole.squares) for near in each(self.board.blocks[square, 3])])

    def _change(self, squares: Iterable[Square]) -> None:
        self.changes += 1
        for square in set(squares):
            self._changed.add(square)
            for way, steps in self._steps.items():
                steps[square] = self._steps_from(way, square)

    def _steps_from(self, way: Way, square: Square) -> dict[Square, int]:
        found = {}
        for to, cost, doors in self.board.steps[way.gait][square]:
            if doors & self.closed:
                if not way.door:
                    continue
                cost += way.door * INCH
            if (hole := self.holes.get(to)) and way.gait != FLYING and not (hole.water and "deep-water" in way.gait):
                if not (toll := way.water if hole.water else way.pit):
                    continue
                cost += toll * INCH
            found[to] = cost
        return found
