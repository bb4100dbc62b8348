"""The kit's icons, by the name of the thing that they stand for. templates/icons.toml says which is which."""

import re
from functools import cache

from msgspec import Struct

from delvekit.printables.drawing.glyphs import glyph
from delvekit.printables.drawing.picture import Picture
from delvekit.rules.reading import read_template


class _Catalogue(Struct, frozen=True, forbid_unknown_fields=True):
    things: dict[str, str]
    critters: dict[str, str]


@cache
def _catalogue() -> _Catalogue:
    return read_template("icons.toml", _Catalogue)


def has_icon(thing: str) -> bool:
    return thing in _catalogue().things


@cache
def icon(name: str, colour: str) -> Picture:
    """A solid icon, centred on the origin and 1 across: place it with `scale` as its size.

    The name is a thing in the catalogue, such as `chest`, or a font's own, such as `mdi:ghost`.
    """
    picture = Picture(shared=True)
    picture.draw(glyph(name if ":" in name else _catalogue().things[name]), fill=colour)
    return picture


def critter_icon(critter_name: str, colour: str) -> Picture:
    """The icon for a critter of any name. The last word that we know decides, so a Vampire Bat is a bat."""
    known = _catalogue().critters
    words = re.findall(r"[a-z]+", critter_name.lower())
    forms = (form for word in reversed(words) for form in (word, word.removesuffix("s")))
    return icon(next((known[form] for form in forms if form in known), "critter"), colour)
