"""The variant's rules, as the texts of its reference cards."""

from functools import cache

from msgspec import Struct

from delvekit.systems.double_decker.rules import read_data


class RollResult(Struct, frozen=True, forbid_unknown_fields=True):
    low: int
    high: int
    text: str


class RuleCard(Struct, frozen=True, forbid_unknown_fields=True):
    deck: str
    name: str
    lines: tuple[str, ...]
    icon: str = ""
    tile: str = ""
    rolls: tuple[RollResult, ...] = ()


class Reference(Struct, frozen=True, forbid_unknown_fields=True):
    credit: str
    cards: tuple[RuleCard, ...]


@cache
def reference() -> Reference:
    return read_data("cards.toml", Reference)
