"""A host's own cards, read from TOML as people type it."""

import re
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.reading import one_line, read_template, read_user_toml
from delvekit.basics.spelling import folded
from delvekit.basics.text import LONGEST_NAME
from delvekit.rules.house_rules.fields import Faults, Reader, one_of, pick, read_table, shown, text, whole
from delvekit.settings import own_cards as limits
from delvekit.settings.dungeon import Settings
from delvekit.settings.own_cards import OwnCard
from delvekit.systems.room_decks.rules.cards import OWN_FIELDS

_MOST_FAULTS = 20
_ANY_KIND = ("kind", "name", "line", "rule", "icon")


def with_own_cards(settings: Settings) -> Settings:
    """The settings with the host's file read into them."""
    if not settings.card_file or settings.own_cards:
        return settings
    name = (one_line(Path(settings.card_file).name) or "cards.toml")[-LONGEST_NAME:]
    return replace(settings, card_file=name, own_cards=load_cards(settings.card_file))


def load_cards(path: str | Path) -> tuple[OwnCard, ...]:
    """Raises DelvekitError with every fault."""
    faults, readers = Faults(), _readers()
    document = read_table(_document(path), {"card": _entries}, "a heading", "the file", faults)
    if not document and not faults.found:
        faults.add("the file", "it holds no cards. Start each with [[card]].")
    cards: dict[str, OwnCard] = {}
    for number, entry in enumerate(document.get("card", ()), 1):
        if card := _card(entry, readers, f"card {number}", faults):
            if folded(card.name) and folded(card.name) in cards:
                faults.add(f"card {number}", f"there is already one called {shown(card.name)}. Rename it.")
            cards[folded(card.name) or str(number)] = card
    if len(faults.found) == 1:
        raise DelvekitError(f"{path}, {faults.found[0]}")
    if faults.found:
        raise DelvekitError("\n  - ".join([f"{path} has {len(faults.found)} faults:", *faults.found[:_MOST_FAULTS]]))
    return tuple(cards.values())


def _document(path: str | Path) -> dict[str, Any]:
    """Read as any other file of additions is, but one of the wrong kind is refused in this one's terms."""
    try:
        return read_user_toml(path, "rules")
    except DelvekitError as error:
        if error.problem.cause != "wrong-file":
            raise
        words = f"{path} is not a file of Room Decks cards. Give a .toml file in which each begins with [[card]]."
        raise DelvekitError(words, cause="wrong-file") from None


def _card(entry: object, readers: dict[str, Reader], where: str, faults: Faults) -> OwnCard | None:
    before = len(faults.found)
    values = read_table(entry, readers, "a key of a card", where, faults)
    if len(faults.found) > before:
        return None
    for key, example in (("kind", "room"), ("name", "Wine Cellar")):
        if key not in values:
            faults.add(where, f'it has no {key}. Add a line such as {key} = "{example}".')
            return None
    kind = values["kind"]
    for key in values:
        if key not in (*_ANY_KIND, *OWN_FIELDS[kind]):
            faults.add(where, f"{kind} cards have no {key}. Take that line out.")
    if kind in ("trap", "treasure") and "rule" not in values:
        faults.add(where, f'it does not say what the {kind} does. Add a line such as rule = "...".')
    return OwnCard(**values)


def _readers() -> dict[str, Reader]:
    def switch(value: object) -> bool:
        return pick(value, {"true": True, "false": False, "yes": True, "no": False}, "true or false")

    icons = read_template("icons.toml", dict[str, dict[str, str]])["things"]
    return {
        "kind": one_of(OWN_FIELDS, "a kind of card"),
        "name": text(limits.LONGEST_CARD_NAME),
        "line": text(limits.LONGEST_LINE),
        "rule": text(limits.LONGEST_RULE),
        "icon": one_of(icons, "a name under [things] in templates/icons.toml"),
        "doors": whole(0, limits.MOST_DOORS),
        "size": _size,
        "purpose": one_of(read_template("places.toml", dict[str, Any])["purposes"], "a purpose in places.toml"),
        "hit_dice": whole(0, limits.MOST_HIT_DICE),
        "chest": switch,
        "trap": switch,
        "detect": whole(1, limits.TRAP_DIE),
        "disable": whole(1, limits.TRAP_DIE),
    }


def _entries(value: object) -> list[Any]:
    entries = value if isinstance(value, list) else [value]
    if not 0 < len(entries) <= limits.MOST_OWN_CARDS:
        raise DelvekitError(f"there are {len(entries)}. Give from 1 to {limits.MOST_OWN_CARDS}.")
    return entries


def _size(value: object) -> tuple[int, int]:
    sides = value if isinstance(value, list) else re.split("[xX\N{MULTIPLICATION SIGN}]", str(value))
    if len(sides) != 2:
        raise DelvekitError(f'{shown(value)} is not a size in squares. Write it like "5x6".')
    across, down = sorted(map(whole(*limits.ROOM_SIDES), sides))
    return across, down
