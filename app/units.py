"""Tables in the host's own units, and changes of settings as a host would type them."""

import math
from dataclasses import dataclass
from typing import Any

from delvekit.basics.lengths import inches_in
from delvekit.basics.problems import TableSize
from delvekit.layouts.model import Table
from delvekit.options import PRINTING, SETTINGS
from delvekit.table_sizes import TypedTable, whole_squares

Typed = str | list[str] | bool | None  # True for a flag that takes no value, and None for one that is left out


@dataclass(frozen=True)
class Units:
    """The model counts squares. A host measures in inches or centimetres, and chooses the size of a square."""

    scale: str = "1in"
    typed: TypedTable | None = None

    @property
    def unit(self) -> str:
        return "cm" if self.typed and self.typed.metric else "in"

    @property
    def per_inch(self) -> float:
        return 2.54 if self.unit == "cm" else 1.0

    def sides(self, table: Table | TableSize) -> tuple[str, str]:
        """The host's own table as they typed it. Any other in the roundest lengths that give just its squares."""
        if self.typed and self.typed.squares(inches_in(self.scale)) == (table.width, table.height):
            width, height = (round(side * self.per_inch, 2) for side in self.typed.inches)
        else:
            width, height = self._length(table.width), self._length(table.height)
        return f"{width:g}", f"{height:g}"

    def as_typed(self, table: Table) -> str:
        return "x".join(self.sides(table)) + self.unit

    def flags(self, values: dict[str, Any]) -> dict[str, Typed]:
        """A change of settings, by their flags."""
        flags: dict[str, Typed] = {}
        for name, value in values.items():
            if name == "widen":
                flags["no-widen"] = None if value else True
            elif isinstance(value, Table):
                flags[flag_of(name)] = self.as_typed(value)
            elif isinstance(value, tuple):
                flags[flag_of(name)] = list(map(str, value))
            else:
                flags[flag_of(name)] = value if value is None or value is True else str(value)
        return flags

    def _length(self, squares: int) -> float:
        square = inches_in(self.scale)
        exact = squares * square * self.per_inch
        lengths = (math.ceil(exact * steps - 1e-9) / steps for steps in (1, 10, 100))
        return next(length for length in lengths if whole_squares(length / self.per_inch, square) == squares)


def flag_of(name: str) -> str:
    option = SETTINGS.get(name) or PRINTING.get(name)
    return option.flag if option else "no-widen" if name == "widen" else name.replace("_", "-")
