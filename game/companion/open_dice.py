"""Dice that are rolled in the open. Each roll is told, and a player may give its result instead."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self, TypeVar

from delvekit.game.companion.steps import Asking, Roll, Step
from delvekit.game.dice import PACK, Card, Roller
from delvekit.rules.charts import Chart, Result, RowT
from delvekit.rules.critters import Jump
from delvekit.rules.dice import Dice
from delvekit.rules.rulebook import CardResult

T = TypeVar("T")

_CARDS = tuple(str(Card.numbered(number)) for number in range(1, PACK + 1))
_LONGEST_LABEL = 24  # a chart's longer results get a line of their own


@dataclass(frozen=True)
class _Next:
    purpose: str = ""
    plus: int = 0
    kind: Literal["die", "coin", "card", "pick"] = "die"
    faces: tuple[str, ...] = ()
    part_of: str = ""


def plain(text: str) -> str:
    return text.replace("**", "")


class OpenDice(Roller):
    def __init__(self, seed: str, step: Step) -> None:
        """Each step has dice of its own, so undoing one changes no other."""
        super().__init__(f"{seed}/{step.number}")
        self._step, self._next = step, _Next()

    def about(self, purpose: str, whose: object = None, plus: int = 0) -> Self:
        self._next = _Next(f"{whose}: {purpose}" if whose else purpose[0].upper() + purpose[1:], plus)
        return self

    def roll(self, sides: int) -> int:
        step, coming, face = self._step, self._next, super().roll(sides)
        roll = Roll(
            step.next_ask(), coming.purpose, coming.kind, sides, coming.plus, coming.faces, part_of=coming.part_of
        )
        roll.given = roll.ask in step.answers
        if step.own_dice and not roll.given:
            raise Asking(roll)
        roll.face = step.answers[roll.ask][0] if roll.given else face
        step.told.append(roll)
        return roll.face

    def total(self, text: str) -> int:
        self._next = replace(self._next, part_of=str(Dice.parse(text)))
        return super().total(text)

    def heads(self) -> bool:
        self._next = replace(self._next, kind="coin", faces=("heads", "tails"))
        return super().heads()

    def card(self) -> Card:
        self._next = replace(self._next, kind="card", faces=_CARDS)
        return super().card()

    def pick(self, things: Sequence[T], called: Callable[[T], object] = str) -> T:
        self._next = replace(self._next, kind="pick", faces=tuple(str(called(thing)) for thing in things))
        return super().pick(things)

    def look_up(self, card: Card, results: Sequence[CardResult]) -> CardResult:
        if (result := super().look_up(card, results)).house:
            self._step.tell(f"House rule, to play by hand: {result.text}", "rule")
        return result

    def row(self, chart: Chart[RowT], modifier: int = 0) -> RowT:
        row = super().row(chart, modifier)
        words = f"to the {row.to} chart" if isinstance(row, Jump) else getattr(row, "name", "")
        if isinstance(row, Result):
            words = row.text if row.house else plain(row.text)
            if row.house or len(words) > _LONGEST_LABEL:
                self._step.tell(f"House rule: {words}" if row.house else words, "rule")
                return row
        if self._step.told and isinstance(last := self._step.told[-1], Roll):
            last.means = words
        return row
