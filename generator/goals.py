"""What the tokens of one kind are moved towards. A token is the number of its square, among those where it may go."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from delvekit.generator.weights import TOKENS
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


@dataclass(frozen=True)
class EvenWalks:
    """One measure on foot is alike at every entrance."""

    measure: Measure
    inches: Distances  # a row for each entrance

    # `take` keeps each entrance's row together in memory. Indexing does not, which slows the sums that follow.
    def cost(self, hands: Spots) -> Distances:
        return self._cost(self.measure.rule.values(self.inches.take(hands, axis=1)))

    def cost_with(self, rest: list[int], among: Spots) -> Distances:
        return self._cost(self.measure.rule.with_one_more(self.inches[:, rest], self.inches.take(among, axis=1)))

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
