"""The size of a table, as people type it."""

import math
import re
import unicodedata
from typing import NamedTuple

from delvekit.basics.errors import DelvekitError

_INCHES = {"in": 1.0, "ft": 12.0, "cm": 1 / 2.54, "mm": 1 / 25.4, "m": 100 / 2.54}
_METRE = "met(?:re|er)s?"
_SPELLINGS = {
    "in": r"inch(?:es)?|ins?|[\"“”]|['’′]{2}",
    "ft": r"feet|foot|ft|['‘’′]",
    "cm": f"cms?|centi{_METRE}",
    "mm": f"mm|milli{_METRE}",
    "m": f"m|{_METRE}",
}
# Three figures after the mark are left out: 1,200 is a thousand times more in one country than in the next.
_NUMBER = r"(?:\d{1,6} )?\d{1,2}[/⁄][1-9]\d?|\d{0,6}[.,]\d{1,2}|\d{1,6}"
_LENGTH = re.compile(
    rf"(?:(\d{{1,3}}) ?(?:{_SPELLINGS['ft']})\.?[ -]?)?({_NUMBER}) ?({'|'.join(_SPELLINGS.values())})?\.?"
)
_BY = r"[x×✕*\N{CYRILLIC SMALL LETTER HA}]|by"


class TypedTable(NamedTuple):
    inches: tuple[float, float]
    metric: bool

    def squares(self, square: float) -> tuple[int, int]:
        return whole_squares(self.inches[0], square), whole_squares(self.inches[1], square)


def typed_table(text: str) -> TypedTable:
    """A table's width and depth. One unit serves both numbers, and with none they are inches."""
    # 30½ is parted first, or it would become 301/2.
    words = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", text)).lower()
    sides = [_LENGTH.fullmatch(" ".join(side.split())) for side in re.split(_BY, words)]
    # After feet, as in 3'6", come inches.
    lengths = [side for side in sides if side and not (side[1] and _unit(side[3]) not in ("in", None))]
    if not len(sides) == len(lengths) == 2:
        cause = " Give at most two decimals, and no mark between thousands." if re.search(r"[.,]\d{3}", words) else ""
        raise DelvekitError(
            f"{text[:40]!r} is not a table size.{cause} Write it like 30x44in, 3x4ft or 76x112cm.", setting="table"
        )
    units = [_unit(side[3]) for side in lengths]
    shared = "ft" if any(side[1] for side in lengths) else units[0] or units[1] or "in"
    width, depth = (
        12 * int(side[1]) + _number(side[2]) if side[1] else _number(side[2]) * _INCHES[unit or shared]
        for side, unit in zip(lengths, units, strict=True)
    )
    if min(width, depth) < 1:
        raise DelvekitError(
            f"{text[:40]!r} has a side of less than an inch. Give its unit, as in 1.2x0.9m.", setting="table"
        )
    return TypedTable((width, depth), shared in ("cm", "mm", "m"))


def _unit(spelling: str | None) -> str | None:
    return next((unit for unit, pattern in _SPELLINGS.items() if re.fullmatch(pattern, spelling or "")), None)


def _number(text: str) -> float:
    """Such as `30`, `30,5` or `30 1/2`."""
    parts = (part.partition("/") for part in text.replace(",", ".").replace("⁄", "/").split())
    return sum(float(above) / float(below or 1) for above, _, below in parts)


def whole_squares(inches: float, square: float = 1.0) -> int:
    """Rounded down, so that no tile hangs over the edge."""
    return math.floor(inches / square + 1e-9)
