"""Charts: a die, and a row for each thing that it can give."""

import math
from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

from delvekit.rules.dice import Dice, DiceText
from delvekit.rules.effects import Outcome


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """Rule data. A misspelt key is an error, not a rule silently lost."""


class Amendable(Record, frozen=True, kw_only=True):
    """A rule that a host may change. The texts of a `house` rule are plain: stars in them are only stars."""

    house: bool = False


class Pictured(Amendable, frozen=True, kw_only=True):
    icon: str = ""  # in place of the one that its name suggests


class Row(Pictured, frozen=True):
    roll: Annotated[str, Meta(pattern=r"^\d+(-\d+|\+)?$")]  # "4", "5-7" or "10+"

    @property
    def first(self) -> int:
        return int(self.roll.rstrip("+").partition("-")[0])

    @property
    def last(self) -> float:
        return math.inf if self.roll.endswith("+") else int(self.roll.rpartition("-")[2])

    @property
    def label(self) -> str:
        return self.roll.replace("-", "\N{EN DASH}")

    def covers(self, total: int) -> bool:
        return self.first <= total <= self.last


def roll_text(first: int, last: float) -> str:
    return f"{first}+" if last == math.inf else str(first) if first == last else f"{first}-{last}"


class Result(Row, frozen=True):
    text: str
    effects: tuple[Outcome, ...] = ()  # none for a house rule that is only text


RowT = TypeVar("RowT", bound=Row)


class Chart(Record, Generic[RowT], frozen=True):
    name: str
    die: DiceText
    rows: tuple[RowT, ...]
    modified: bool = False  # the party modifier is added to the roll

    def totals(self, modifier: int) -> range:
        """Every total that parties with modifiers from 0 to this one can roll."""
        dice = Dice.parse(self.die)
        return range(dice.lowest, dice.highest + (modifier if self.modified else 0) + 1)

    def row_for(self, total: int) -> RowT:
        """Raises ValueError unless exactly one row has this total."""
        (row,) = (row for row in self.rows if row.covers(total))
        return row
