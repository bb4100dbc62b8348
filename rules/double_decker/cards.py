"""The variant's rules, as the texts of its reference cards."""

from functools import cache

from msgspec import Struct

from delvekit.rules.reading import read_template


class Roll(Struct, frozen=True, forbid_unknown_fields=True):
    low: int
    high: int
    text: str


class RuleCard(Struct, frozen=True, forbid_unknown_fields=True):
    deck: str
    name: str
    lines: tuple[str, ...]
    icon: str = ""
    tile: str = ""
    rolls: tuple[Roll, ...] = ()


class Reference(Struct, frozen=True, forbid_unknown_fields=True):
    credit: str
    cards: tuple[RuleCard, ...]


@cache
def reference() -> Reference:
    return read_template("double_decker/cards.toml", Reference)
