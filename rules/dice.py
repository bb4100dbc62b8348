"""Dice expressions, as the charts write them: `d6`, `2d4+2`, `d4-2`, `d6x200`, or a plain number."""

import re
from typing import Annotated, Self

from msgspec import Meta, Struct

from delvekit.basics.errors import DelvekitError

_PATTERN = r"^(?:([1-9]\d?)?d([1-9]\d{0,2})([+-]\d{1,6})?(?:x([1-9]\d{0,5}))?|(\d{1,6}))$"
DiceText = Annotated[str, Meta(pattern=_PATTERN)]


class Dice(Struct, frozen=True):
    """`count` dice of `sides`, plus `bonus`, all `times` over. A total is never below zero."""

    count: int
    sides: int
    bonus: int = 0
    times: int = 1

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(_PATTERN, text)
        if not match:
            raise DelvekitError(f"{text[:40]!r} is not a dice roll. Write it like d6, 2d4+2, d6x200 or 1.")
        count, sides, bonus, times, fixed = match.groups()
        if fixed:
            return cls(0, 0, int(fixed))
        return cls(int(count or 1), int(sides), int(bonus or 0), int(times or 1))

    @property
    def outcomes(self) -> tuple[int, ...]:
        """Every total that can come up, in rising order."""
        sums = range(self.count, self.count * self.sides + 1)
        return tuple(dict.fromkeys(map(self._total, sums)))

    def _total(self, pips: int) -> int:
        return max(0, pips + self.bonus) * self.times

    @property
    def lowest(self) -> int:
        return self._total(self.count)

    @property
    def highest(self) -> int:
        return self._total(self.count * self.sides)

    def __str__(self) -> str:
        """The roll as it is printed, with true minus and times signs."""
        if not self.count:
            return str(self.bonus)
        bonus = f"{self.bonus:+}".replace("-", "\N{MINUS SIGN}") if self.bonus else ""
        times = f"\N{MULTIPLICATION SIGN}{self.times}" if self.times > 1 else ""
        return f"{self.count if self.count > 1 else ''}d{self.sides}{bonus}{times}"
