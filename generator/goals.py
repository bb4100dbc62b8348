"""What the tokens of one kind are moved towards. A token is the number of its square, among those where it may go."""

from typing import Protocol

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from delvekit.generator.weights import PLAY, TOKENS
from delvekit.layouts.measures import SLACK, Measure
from delvekit.layouts.routes import Distances

AIM = 0.6  # gaps are pressed down to this share of the narrow limit; below that, play and looks decide

Spots = NDArray[np.intp]


class Goal(Protocol):
    def cost(self, hands: Spots) -> Distances:
        """Of each column of squares."""

    def cost_with(self, rest: list[int], among: Spots) -> Distances:
        """Of these tokens, with one more on each of some squares."""

    def met(self, spots: list[int]) -> bool: ...


class EvenWalks(Struct, frozen=True):
    """One measure on foot is alike at every entrance."""

    measure: Measure
    inches: Distances  # a row for each entrance

    # `take` keeps each entrance's row together in memory. Indexing does not, which slows the sums that follow.
    def cost(self, hands: Spots) -> Distances:
        return self._cost(self.measure.rule.values(self.inches.take(hands, axis=1)))

    def cost_with(self, rest: list[int], among: Spots) -> Distances:
        return self._cost(self.measure.rule.with_one_more(self.inches[:, rest], self.inches.take(among, axis=1)))

    def gaps(self, hands: Spots) -> Distances:
        return np.asarray(np.ptp(self.measure.rule.values(self.inches.take(hands, axis=1)), axis=0))

    def gaps_with(self, rest: list[int], among: Spots) -> Distances:
        values = self.measure.rule.with_one_more(self.inches[:, rest], self.inches.take(among, axis=1))
        return np.asarray(np.ptp(values, axis=0))

    def gap(self, spots: list[int]) -> float:
        values = self.measure.rule.values(self.inches[:, spots]).tolist()
        return float(max(values) - min(values))

    def met(self, spots: list[int]) -> bool:
        return self.gap(spots) <= self._aim + SLACK

    @property
    def _aim(self) -> float:
        return max(1, AIM * self.measure.narrow_limit)  # containers are claimed whole, so that gap may have to be one

    def _cost(self, values: Distances) -> Distances:
        limit, gap = self.measure.narrow_limit, values.max(axis=0) - values.min(axis=0)
        strays = np.maximum(np.abs(values - values.sum(axis=0) / len(values)) - self._aim / 2, 0).sum(axis=0)
        cost = TOKENS.over_aim * np.maximum(gap - self._aim, 0) + TOKENS.straying * strays
        return np.asarray(cost / limit + TOKENS.over_limit * (gap > limit + SLACK))


class EvenRace:
    """Over all the candidates, each entrance is as likely to be first, going by its walks alone."""

    def __init__(self, inches: Distances) -> None:
        pull = inches**-PLAY.race_power
        self.chances = pull / pull.sum(axis=0)

    def cost(self, hands: Spots) -> Distances:
        return self._cost(self.chances.take(hands, axis=1).mean(axis=1))

    def cost_with(self, rest: list[int], among: Spots) -> Distances:
        total = self.chances[:, rest].sum(axis=1, keepdims=True) + self.chances.take(among, axis=1)
        return self._cost(total / (len(rest) + 1))

    def met(self, spots: list[int]) -> bool:
        return bool(np.ptp(self.chances[:, spots].mean(axis=1)) <= PLAY.race_aim)

    def _cost(self, shares: Distances) -> Distances:
        """Every entrance's straying counts, so that one of two equal laggards is helped."""
        strays = np.abs(shares - 1 / len(shares)).mean(axis=0) + np.ptp(shares, axis=0) / 2
        return np.asarray(PLAY.race_spread * strays)
