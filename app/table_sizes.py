"""The size of a table, as people type it."""

import math
import re
from typing import NamedTuple

from delvekit.basics.errors import DelvekitError
from delvekit.basics.lengths import INCHES, NUMBER, SPELLINGS, number_of, plain, unit_of

_LENGTH = re.compile(
    rf"(?:(\d{{1,3}}) ?(?:{SPELLINGS['ft']})\.?[ -]?)?({NUMBER}) ?({'|'.join(SPELLINGS.values())})?\.?"
)
_BY = r"[x×✕*\N{CYRILLIC SMALL LETTER HA}]|by"


class TypedTable(NamedTuple):
    inches: tuple[float, float]
    metric: bool

    def squares(self, square: float) -> tuple[int, int]:
        return whole_squares(self.inches[0], square), whole_squares(self.inches[1], square)


def typed_table(text: str) -> TypedTable:
    """A table's width and depth. One unit serves both numbers, and with none they are inches."""
    words = plain(text)
    sides = [_LENGTH.fullmatch(" ".join(side.split())) for side in re.split(_BY, words)]
    # After feet, as in 3'6", come inches.
    lengths = [side for side in sides if side and not (side[1] and unit_of(side[3]) not in ("in", None))]
    if not len(sides) == len(lengths) == 2:
        cause = " Give at most two decimals, and no mark between thousands." if re.search(r"[.,]\d{3}", words) else ""
        raise DelvekitError(
            f"{text[:40]!r} is not a table size.{cause} Write it like 30x44in, 3x4ft or 76x112cm.", setting="table"
        )
    units = [unit_of(side[3]) for side in lengths]
    shared = "ft" if any(side[1] for side in lengths) else units[0] or units[1] or "in"
    width, depth = (
        12 * int(side[1]) + number_of(side[2]) if side[1] else number_of(side[2]) * INCHES[unit or shared]
        for side, unit in zip(lengths, units, strict=True)
    )
    if min(width, depth) < 1:
        raise DelvekitError(
            f"{text[:40]!r} has a side of less than an inch. Give its unit, as in 1.2x0.9m.", setting="table"
        )
    return TypedTable((width, depth), shared in ("cm", "mm", "m"))


def whole_squares(inches: float, square: float = 1.0) -> int:
    """Rounded down, so that no tile hangs over the edge."""
    return math.floor(inches / square + 1e-9)
