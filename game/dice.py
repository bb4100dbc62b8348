"""The dice, the coin and the pack of cards. A game takes all its chance from one `Roller`, which a test can script."""

from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple, Self, TypeVar

from delvekit.rules.charts import Chart, RowT
from delvekit.rules.dice import Dice
from delvekit.rules.rulebook import CardResult, Suit

T = TypeVar("T")

PACK = 52
_SUITS: tuple[Suit, ...] = ("hearts", "diamonds", "clubs", "spades")
_RANKS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
_parsed = cache(Dice.parse)


class Card(NamedTuple):
    rank: int  # from 1, the ace
    suit: Suit

    @property
    def red(self) -> bool:
        return self.suit in _SUITS[:2]

    def means(self, results: Sequence[CardResult]) -> CardResult:
        colours = (None, "red" if self.red else "black")
        return next(row for row in results if row.ranks[0] <= self.rank <= row.ranks[1] and row.colour in colours)

    @classmethod
    def numbered(cls, number: int) -> Self:
        """Drawn cards go back, so the pack is a d52: hearts, diamonds, clubs and spades, each from its ace."""
        suit, rank = divmod(number - 1, 13)
        return cls(rank + 1, _SUITS[suit])

    def __str__(self) -> str:
        return f"{_RANKS[self.rank - 1]} of {self.suit}"


class Roller:
    """Everything comes through `roll`, so a subclass need replace only that."""

    def __init__(self, seed: int | str) -> None:
        self._random = Random(f"dice/{seed}").random
        self.rolls = 0  # dice, coins and cards alike

    def about(self, purpose: str, whose: object = None, plus: int = 0) -> Self:
        """Says what the next roll is for, and what is added to it. Only dice that people watch take any notice."""
        return self

    def roll(self, sides: int) -> int:
        self.rolls += 1
        return int(self._random() * sides) + 1

    def total(self, text: str) -> int:
        dice = _parsed(text)
        return max(0, sum([self.roll(dice.sides) for _ in range(dice.count)]) + dice.bonus) * dice.times

    def heads(self) -> bool:
        return self.roll(2) == 1

    def pick(self, things: Sequence[T], called: Callable[[T], object] = str) -> T:
        """`called` names a thing, for people who watch."""
        return things[self.roll(len(things)) - 1 if len(things) > 1 else 0]

    def card(self) -> Card:
        return Card.numbered(self.roll(PACK))

    def look_up(self, card: Card, results: Sequence[CardResult]) -> CardResult:
        return card.means(results)

    def bearing(self, distance: str) -> tuple[int, int]:
        """A random direction, as an hour on the clock, and so many inches."""
        return self.about("direction").roll(12), self.about("distance").total(distance)

    def row(self, chart: Chart[RowT], modifier: int = 0) -> RowT:
        modifier = modifier if chart.modified else 0
        total = self.about(chart.name, plus=modifier).total(chart.die) + modifier
        return next(row for row in chart.rows if row.covers(total))


@cache
def chance_to_beat(av: int, die: int, dv: int, defence_die: int) -> float:
    """Ties go to the defender."""
    wins = sum(min(max(av + roll - dv - 1, 0), defence_die) for roll in range(1, die + 1))
    return wins / (die * defence_die)
