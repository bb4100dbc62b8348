"""Sizes, seeds and names, as people type them."""

import math
import re
import unicodedata

from delvekit.rules.errors import DelvekitError

EXPORT_FORMATS = ("uvtt", "foundry", "tiled", "image", "text", "graphml")

_INCHES = {"in": 1.0, "ft": 12.0, "cm": 1 / 2.54, "mm": 1 / 25.4, "m": 100 / 2.54}
_SPELLINGS = {"in": r"inch(?:es)?|in|\"|”|″|''", "ft": r"feet|foot|ft|'|’|′", "cm": "cm", "mm": "mm", "m": "m"}
_LENGTH = rf"(\d{{1,6}}(?:[.,]\d{{1,2}})?)\s*({'|'.join(_SPELLINGS.values())})?\.?"
_SIZE = re.compile(rf"{_LENGTH}\s*(?:[x×*]|by)\s*{_LENGTH}")


def table_inches(text: str) -> tuple[float, float]:
    """A table's width and depth. One unit serves both numbers, and with none they are inches."""
    found = _SIZE.fullmatch(text.strip().lower())
    if not found:
        raise DelvekitError(f"{text!r} is not a table size. Write it like 30x44in, 3x4ft or 76x112cm.")
    width, first_unit, height, second_unit = found.groups()

    def inches(number: str, spelling: str | None) -> float:
        unit = next(unit for unit, pattern in _SPELLINGS.items() if re.fullmatch(pattern, spelling or "in"))
        return float(number.replace(",", ".")) * _INCHES[unit]

    return inches(width, first_unit or second_unit), inches(height, second_unit or first_unit)


def whole_squares(inches: float, square: float = 1.0) -> int:
    """Rounded down, so that no tile hangs over the edge."""
    return math.floor(inches / square + 1e-9)


def tidy(text: str) -> str:
    """One line, with single spaces."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise DelvekitError(f"{text!a} holds a character that cannot be printed. Type it again.")
    return line


def seed_from(text: str) -> int | str:
    """A number, or else a word, in which letter case does not matter."""
    word = tidy(text).casefold()
    if not word:
        raise DelvekitError("The seed is empty. Give a number or a word.")
    return int(word) if re.fullmatch(r"-?[0-9]{1,15}", word) else word
