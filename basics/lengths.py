"""Lengths, as people type them."""

import re
import unicodedata

INCHES = {"in": 1.0, "ft": 12.0, "cm": 1 / 2.54, "mm": 1 / 25.4, "m": 100 / 2.54}
_METRE = "met(?:re|er)s?"
SPELLINGS = {
    "in": r"inch(?:es)?|ins?|[\"“”]|['’′]{2}",
    "ft": r"feet|foot|ft|['‘’′]",
    "cm": f"cms?|centi{_METRE}",
    "mm": f"mm|milli{_METRE}",
    "m": f"m|{_METRE}",
}
# Three figures after the mark are left out: 1,200 is a thousand times more in one country than in the next.
NUMBER = r"(?:\d{1,6} )?\d{1,2}[/⁄][1-9]\d?|\d{0,6}[.,]\d{1,2}|\d{1,6}"


def plain(text: str) -> str:
    """In small letters and plain figures. 30½ is parted first, or it would become 301/2."""
    return " ".join(unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", text)).lower().split())


def unit_of(spelling: str | None) -> str | None:
    return next((unit for unit, pattern in SPELLINGS.items() if re.fullmatch(pattern, spelling or "")), None)


def number_of(text: str) -> float:
    """Such as `30`, `30,5` or `30 1/2`."""
    parts = (part.partition("/") for part in text.replace(",", ".").replace("⁄", "/").split())
    return sum(float(above) / float(below or 1) for above, _, below in parts)


def short_length(text: str) -> str | None:
    """A length on paper in its one spelling, such as `28mm` or `1.25in`. None if it is no such thing."""
    found = re.fullmatch(rf"(\d?[.,]\d{{3}}|{NUMBER}) ?(\D+?)\.?", plain(text[:40]))
    if not found or (unit := unit_of(found[2])) not in ("in", "cm", "mm"):
        return None
    number = number_of(found[1])
    return f"{round(10 * number, 3):g}mm" if unit == "cm" else f"{round(number, 3):g}{unit}"


def inches_in(length: str) -> float:
    """Of a length that `short_length` has spelt."""
    return float(length[:-2]) / (25.4 if length.endswith("mm") else 1)
