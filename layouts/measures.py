"""What is measured on foot at each entrance, and how far the entrances may differ. docs/fairness.md has the reasons.

Distances have a row for each entrance and a column for each token. Further axes are carried along.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from delvekit.layouts.model import MarkerKind
from delvekit.layouts.routes import Distances

CROWDED = 5  # from this many entrances, the limits in inches are doubled
SLACK = 1e-6  # sums of diagonals differ in their last digits


class Rule(ABC):
    """Turns distances into one figure for each entrance."""

    @abstractmethod
    def values(self, inches: Distances) -> Distances: ...

    @abstractmethod
    def with_one_more(self, placed: Distances, offered: Distances) -> Distances:
        """For each column of `offered`, what `values` would give with that column beside those of `placed`.

        The generator moves tokens by this form alone.
        """


class _MeanOfNearest(Rule):
    @abstractmethod
    def counted(self, tokens: int, entrances: int) -> int: ...

    def values(self, inches: Distances) -> Distances:
        counted = self.counted(inches.shape[1], len(inches))
        if counted == 1:
            return np.asarray(inches.min(axis=1))
        return np.asarray((inches if counted == inches.shape[1] else np.sort(inches, axis=1)[:, :counted]).mean(axis=1))

    def with_one_more(self, placed: Distances, offered: Distances) -> Distances:
        tokens, closest = placed.shape[1] + 1, np.sort(placed)
        counted = self.counted(tokens, len(placed))
        last = np.minimum(closest[:, counted - 1 : counted], offered) if counted < tokens else offered
        return np.asarray((closest[:, : counted - 1].sum(axis=1, keepdims=True) + last) / counted)


class Nearest(_MeanOfNearest):
    def counted(self, tokens: int, entrances: int) -> int:
        return 1


class Share(_MeanOfNearest):
    """The mean walk to as many of the nearest as an entrance would get, if all were split evenly."""

    def counted(self, tokens: int, entrances: int) -> int:
        return max(1, tokens // entrances)


class Mean(_MeanOfNearest):
    def counted(self, tokens: int, entrances: int) -> int:
        return tokens


class NearestRival(Rule):
    """The tokens are the entrances, so the nearest is the entrance itself."""

    def values(self, inches: Distances) -> Distances:
        return np.sort(inches, axis=1)[:, 1]

    def with_one_more(self, placed: Distances, offered: Distances) -> Distances:
        closest = np.sort(np.hstack([placed, np.full((len(placed), 1), np.inf)]))
        return np.asarray(np.clip(offered, closest[:, :1], closest[:, 1:2]))


class Claimed(Rule):
    def values(self, inches: Distances) -> Distances:
        return np.asarray(first_reach(inches).sum(axis=1))

    def with_one_more(self, placed: Distances, offered: Distances) -> Distances:
        return np.asarray(self.values(placed)[:, None] + first_reach(offered))


def first_reach(inches: Distances) -> Distances:
    """Each entrance's part in each token: all of it for the nearest, and equal parts in a tie."""
    first = inches <= inches.min(axis=0) + SLACK
    return np.asarray(first / first.sum(axis=0))


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    kind: MarkerKind
    rule: Rule
    narrow_limit: float
    unit: str = "in"

    def limit(self, entrances: int) -> float:
        return self.narrow_limit * (2 if entrances >= CROWDED and self.unit == "in" else 1)


DANGER = Measure("danger", "Walk to its share of the encounters", "encounter", Share(), 2)
PORTAL = Measure("portal", "Walk to the nearest portal", "portal", Nearest(), 2)
SITES_MEAN = Measure("objective_mean", "Average walk to the candidates", "objective", Mean(), 2)
SITES_NEAREST = Measure("objective_nearest", "Walk to the nearest candidate", "objective", Nearest(), 4)
RIVAL = Measure("rival", "Walk to the nearest rival entrance", "entrance", NearestRival(), 4)
MEASURES = (
    Measure("loot", "Walk to its share of the containers", "chest", Share(), 2),
    DANGER,
    Measure("special", "Walk to the nearest special spot", "special", Nearest(), 2),
    PORTAL,
    SITES_MEAN,
    SITES_NEAREST,
    RIVAL,
    Measure("claim", "Containers that it reaches first", "chest", Claimed(), 1, "containers"),
)
