"""Even out the tokens of one kind with as few and as short moves as can be found."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from delvekit.generator.token_floor import Squares, TokenFloor
from delvekit.layouts.measures import MEASURES, SLACK
from delvekit.layouts.model import MarkerKind
from delvekit.layouts.routes import Distances

FRESH_STARTS = 25
# Beside a gap's excess, as a share of its limit:
STRAYING = 0.1  # each entrance's distance from the middle, so that a tie for the worst can still be broken
EACH_INCH, EACH_TOKEN = 0.002, 0.03  # moved


class Evening:
    """Tokens are the numbers of their squares in the `floor`."""

    def __init__(
        self, floor: TokenFloor, kind: MarkerKind, homes: list[int], movable: list[int], allowed: Squares
    ) -> None:
        """`movable` are places in `homes`."""
        self.floor, self.homes, self.movable, self.allowed = floor, homes, movable, allowed
        self.measures = [measure for measure in MEASURES if measure.kind == kind]
        self.one_to_a_room = kind == "objective"

    def best(self, must_move: list[int], rng: Random) -> list[int]:
        start = list(self.homes)
        for index in must_move:
            start[index] = self._best_place(start, index)[1]
        found = [self._descend(start)]
        for _ in range(FRESH_STARTS if self.movable else 0):
            if min(map(self._rank, found))[:2] <= (0, max(1, len(must_move))):
                break
            shaken, index = list(start), rng.choice(self.movable)
            shaken[index] = rng.choice(np.flatnonzero(self._free(start, index)).tolist() or [start[index]])
            found.append(self._descend(shaken))
        return min(found, key=self._rank)

    def excess(self, spots: list[int]) -> float:
        return float(
            self._excess([each.rule.values(self.floor.inches[:, spots])[:, None] for each in self.measures])[0]
        )

    def _rank(self, spots: list[int]) -> tuple[float, int, float]:
        inches = np.abs(self.floor.squares[spots] - self.floor.squares[self.homes])
        return round(self.excess(spots), 3), int(np.count_nonzero(inches)), float(inches.sum())

    def _excess(self, values: list[Distances]) -> Distances:
        total = np.zeros(values[0].shape[1])
        for measure, figures in zip(self.measures, values, strict=True):
            limit = measure.limit(len(figures))
            over = np.ptp(figures, axis=0) - limit
            strays = np.abs(figures - figures.mean(axis=0)).sum(axis=0)
            total += np.where(over > SLACK, 0.01 + (over + STRAYING * strays) / limit, 0)
        return total

    def _free(self, spots: list[int], index: int) -> NDArray[np.bool_]:
        others, free = spots[:index] + spots[index + 1 :], self.allowed.copy()
        free[others] = False
        if self.one_to_a_room and (apart := free & ~np.isin(self.floor.room, self.floor.room[others])).any():
            return np.asarray(apart | (free & (np.arange(len(free)) == self.homes[index])))
        return free

    def _best_place(self, spots: list[int], index: int) -> tuple[tuple[bool, float], int]:
        """For one token, with the others as they are: whether that is still unfair, its cost, and the square."""
        if not len(offered := np.flatnonzero(self._free(spots, index))):
            return (True, np.inf), spots[index]
        inches, others = self.floor.inches, spots[:index] + spots[index + 1 :]
        excess = self._excess(
            [each.rule.with_one_more(inches[:, others], inches[:, offered]) for each in self.measures]
        )
        _, moved, walked = self._rank([*spots[:index], self.homes[index], *spots[index + 1 :]])
        away = np.abs(self.floor.squares[offered] - self.floor.squares[self.homes[index]])
        cost = excess + EACH_INCH * (away + walked) + EACH_TOKEN * ((away > 0) + moved)
        best = int(np.lexsort((cost, excess > 0))[0])
        return (bool(excess[best] > 0), float(cost[best])), int(offered[best])

    def _descend(self, spots: list[int]) -> list[int]:
        """Make the best single move, again and again. Once it is fair, that takes tokens back towards their homes."""
        spots, last = list(spots), (True, np.inf)
        while self.movable:
            (score, spot), index = min((self._best_place(spots, index), index) for index in self.movable)
            if score >= (last[0], last[1] - SLACK):
                break
            spots[index], last = spot, score
        return spots
