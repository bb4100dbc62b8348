"""When one floor or deal is fairer than another, and when to stop looking for a better."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from delvekit.generator.randomness import DeadEnd
from delvekit.generator.weights import PLAY

T = TypeVar("T")

FEW_COMPARED = 5  # tries, from the first that succeeds; after them, a search goes on only for fairness in play
MOST_COMPARED = 20


class Unfairness(NamedTuple):
    spread: float = 0.0  # in play, once that has been estimated
    is_wide: bool = False  # it needs the wide limits of a crowd

    @property
    def cost(self) -> float:
        return self.spread + PLAY.wide_limits * self.is_wide

    def will_do(self, scenario: str, tried: int, other_costs: float = 0.0) -> bool:
        """As the best of so many tries. The longer the search, the less is good enough."""
        enough = PLAY.enough[scenario] + PLAY.patience * (tried - 1)
        return (self.cost + other_costs if tried < FEW_COMPARED else self.spread) <= enough


def fairest_deal(deal: Callable[[int], tuple[Unfairness, T]], numbers: range, scenario: str) -> T:
    """Deals are tried by their numbers. If none succeeds, the last one's dead end is raised."""
    found: list[tuple[Unfairness, T]] = []
    tried = 0
    for number in numbers:
        try:
            found.append(deal(number))
        except DeadEnd:
            if not found and number == numbers[-1]:
                raise
        found.sort(key=lambda each: each[0].cost)
        tried += bool(found)
        if found and (tried == MOST_COMPARED or found[0][0].will_do(scenario, tried)):
            break
    return found[0][1]
