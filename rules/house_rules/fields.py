"""The values of a house-rules file, read as people type them. Each reader raises DelvekitError with the mend."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, field

from delvekit.basics.errors import DelvekitError
from delvekit.basics.reading import one_line, read_template
from delvekit.basics.spelling import folded as folded
from delvekit.basics.spelling import nearest
from delvekit.rules.charts import roll_text
from delvekit.rules.dice import Dice

T = TypeVar("T")
Reader = Callable[[Any], Any]

LONGEST_NAME = 50
LONGEST_TEXT = 300
MOST_LINES = 12
_MOST_LISTED = 16
_MOST_VALUES = 60  # in one table or list, which keeps the hunt for suggestions quick
_DASHES = str.maketrans(dict.fromkeys("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}\N{NON-BREAKING HYPHEN}", "-"))
# The abbreviations on the cards, and other words that people reach for.
_SYNONYMS = {
    "mv": "move",
    "attack": "av",
    "defence": "dv",
    "cd": "die",
    "wnd": "wounds",
    "att": "attacks",
    "no": "group",
    "number": "group",
    "effect": "text",
    "misc": "miscellaneous",
}


class Faults(Struct):
    """Everything wrong with a file, gathered so that it can all be reported at once."""

    found: list[str] = field(default_factory=list)

    def add(self, where: str, fault: str) -> None:
        self.found.append(f"{where}: {fault}")

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        try:
            yield
        except DelvekitError as error:
            self.add(where, str(error))


def shown(value: object) -> str:
    words = " ".join(str(value).split())
    return repr(words if len(words) <= LONGEST_NAME else words[:LONGEST_NAME] + "...")


def suggestion(word: str, names: Iterable[str]) -> str:
    known = {folded(name): name for name in names}
    if guess := nearest(word, known.values()):
        return f" Did you mean {guess!r}?"
    return f" Use one of: {', '.join(known.values())}." if len(known) <= _MOST_LISTED else ""


def pick(value: object, choices: Mapping[str, T], what: str) -> T:
    known, word = {folded(name): choice for name, choice in choices.items()}, folded(str(value))
    for form in (word, _SYNONYMS.get(word)):
        if form in known:
            return known[form]
    raise DelvekitError(f"{shown(value)} is not {what}.{suggestion(str(value), choices)}")


def one_of(names: Iterable[str], what: str) -> Callable[[object], str]:
    choices = {name: name for name in names}
    return lambda value: pick(value, choices, what)


def read_table(table: object, readers: Mapping[str, Reader], what: str, where: str, faults: Faults) -> dict[str, Any]:
    """The values that can be read, by their proper keys."""
    if not isinstance(table, dict):
        faults.add(where, "this must be a heading in square brackets, with lines of key = value under it.")
        return {}
    if len(table) > _MOST_VALUES:
        faults.add(where, f"it has {len(table)} keys. The limit is {_MOST_VALUES}.")
        return {}
    values, key_of = {}, one_of(readers, what)
    for typed, value in table.items():
        with faults.at(where):
            key = key_of(typed)
            if key in values:
                raise DelvekitError(f"{key} is given twice. Keep one.")
            try:
                values[key] = readers[key](value)
            except DelvekitError as error:
                raise DelvekitError(f"{key}: {error}") from None
    return values


def text(longest: int, *, needed: bool = True) -> Callable[[object], str]:
    def read(value: object) -> str:
        if not isinstance(value, str):
            raise DelvekitError("this must be text, in quotes.")
        if (words := one_line(value)) is None:
            raise DelvekitError("this holds a control character. Take out the backslash code.")
        if needed and not words:
            raise DelvekitError("this is empty. Write something between the quotes.")
        if len(words) > longest:
            raise DelvekitError(f"this has {len(words)} characters. Shorten it to {longest}.")
        return words

    return read


def lines(longest: int, *, needed: bool = True) -> Callable[[object], str]:
    """A reader of a rule's text, in which each line that was typed stays a line."""

    def read(value: object) -> str:
        whole_text = text(longest, needed=needed)(value)
        typed = [line for part in str(value).splitlines() if (line := one_line(part))]
        if len(typed) > MOST_LINES:
            raise DelvekitError(f"this has {len(typed)} lines. Keep it to {MOST_LINES}.")
        return "\n".join(typed) if whole_text else ""

    return read


def _compact(value: object) -> str:
    """Without case, or spaces round signs. A space between two digits stays, since "1 2" is not twelve."""
    words = unicodedata.normalize("NFKC", str(value).translate(_DASHES)).lower().strip().removesuffix(".0")
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words.split()))


def whole(least: int, most: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        match = re.fullmatch(r"([+-]?[0-9]{1,6})", _compact(value))
        if not match or not least <= int(match[1]) <= most:
            raise DelvekitError(f"{shown(value)} is not a whole number from {least} to {most}.")
        return int(match[1])

    return read


def roll(value: object) -> str:
    match = re.fullmatch(r"([0-9]{1,3})(?:(?:-|to)([0-9]{1,3})|(\+))?", _compact(value))
    if not match or int(match[2] or match[1]) < int(match[1]):
        raise DelvekitError(f'{shown(value)} is not a roll. Write it like 5, "5-7" or "10+".')
    return roll_text(int(match[1]), math.inf if match[3] else int(match[2] or match[1]))


def dice(least: int, most: int, *, plain: bool = False) -> Callable[[object], str]:
    """A reader of rolls whose totals lie within limits. A `plain` roll is dice alone, with nothing added."""

    def read(value: object) -> str:
        words = re.sub(r"^1d", "d", re.sub("[*\N{MULTIPLICATION SIGN}]", "x", _compact(value)))
        if len(words) > 16 or (plain and not re.fullmatch(r"[2-9]?d[1-9][0-9]*", words)):
            raise DelvekitError(f"{shown(value)} is not a die. Write it like d8, d20 or 2d6.")
        rolled = Dice.parse(words)
        if rolled.lowest < least or rolled.highest > most:
            gives = roll_text(rolled.lowest, rolled.highest)
            raise DelvekitError(f"{shown(value)} gives {gives}. Keep it from {least} to {most}.")
        return words

    return read


def several(read_one: Callable[[object], str]) -> Callable[[object], tuple[str, ...]]:
    """A reader of a list, or of one text with commas."""

    def read(value: object) -> tuple[str, ...]:
        found, wrong = [], []
        parts = value if isinstance(value, list) else list(filter(str.strip, str(value).split(",")))
        if len(parts) > _MOST_VALUES:
            raise DelvekitError(f"this lists {len(parts)} things. The limit is {_MOST_VALUES}.")
        for part in parts:
            try:
                found.append(read_one(part))
            except DelvekitError as error:
                wrong.append(str(error))
        if wrong:
            raise DelvekitError(" ".join(wrong))
        return tuple(dict.fromkeys(found))

    return read


@cache
def _icons() -> dict[str, str]:
    catalogue = read_template("icons.toml", dict[str, dict[str, str]])
    return catalogue["things"] | catalogue["critters"]


def icon(value: object) -> str:
    """A name from the catalogue, or else a font's own, which only the printables can look up."""
    name = _compact(value)
    return name if re.fullmatch(r"(mdi|rpg):[a-z0-9-]{1,60}", name) else pick(value, _icons(), "an icon")
