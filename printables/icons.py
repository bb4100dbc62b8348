"""The kit's icons, by the name of the thing that they stand for. templates/icons.toml says which is which."""

import re
from functools import cache

from msgspec import Struct

from delvekit.basics.errors import DelvekitError
from delvekit.basics.reading import read_template
from delvekit.printables.drawing.glyphs import glyph
from delvekit.printables.drawing.picture import Picture

# For each body: its size, how far its middle is below the figure's, and its head's place and size.
_NECKS = {
    "warrior": (0.82, 0.09, 0.015, -0.31, 0.38),
    "brute": (0.8, 0.1, 0.02, -0.31, 0.37),
    "robed": (0.78, 0.16, 0, -0.33, 0.35),
    "bones": (0.92, 0.04, 0.06, -0.34, 0.24),
    "beast": (0.78, 0.11, 0.26, -0.16, 0.44),
}


class _Catalogue(Struct, frozen=True, forbid_unknown_fields=True):
    things: dict[str, str]
    critters: dict[str, str]
    bodies: dict[str, str]


@cache
def _catalogue() -> _Catalogue:
    return read_template("icons.toml", _Catalogue)


def has_icon(thing: str) -> bool:
    return thing in _catalogue().things


@cache
def icon(name: str, colour: str) -> Picture:
    """A solid icon, centred on the origin and 1 across: place it with `scale` as its size.

    The name is a thing in the catalogue, such as `chest`, or a font's own, such as `mdi:ghost`. A font's icon
    has one view only, so `own:mdi:ghost` and `shadow:mdi:ghost` give it too.
    """
    picture = Picture(shared=True)
    try:
        outline = glyph(":".join(name.split(":")[-2:]) if ":" in name else _catalogue().things[name])
    except KeyError:
        raise DelvekitError(
            f"There is no icon called {name!r}. Use a plain name such as 'chest', or check the spelling. "
            "Where a font has several names for one icon, only the first works: 'mdi:heart', not 'mdi:cards-heart'."
        ) from None
    picture.draw(outline, fill=colour)
    return picture


@cache
def whole_figure(name: str, colour: str, *, shadow: bool = False) -> Picture:
    """Like an icon, but a head is given a body. A plain name is one of our own drawings. A `shadow` has no detail."""
    view, full_name = "shadow" if shadow else "own", name if ":" in name else f"own:{name}"
    own = f"{view}:{name.removeprefix('own:')}"
    if (body := _catalogue().bodies.get(full_name)) is None:
        return icon(own, colour)
    figure, (size, drop, x, y, head) = Picture(shared=True), _NECKS[body]
    figure.place(icon(f"{view}:body-{body}", colour), 0, drop, scale=size)
    figure.place(icon(f"{view}:skull" if body == "bones" else own, colour), x, y, scale=head)
    return figure


def critter_glyph(critter_name: str, chosen: str = "") -> str:
    """A critter's icon, by name. Unless one is chosen, the last word that we know decides: a Vampire Bat is a bat."""
    known = _catalogue().critters
    # A Giant Weasel is no giant.
    words = re.findall(r"[a-z]+", critter_name.lower().removeprefix("giant "))
    phrases = (" ".join(words[max(0, end - span) : end]) for end in range(len(words), 0, -1) for span in (2, 1))
    forms = (form for phrase in phrases for form in (phrase, phrase.removesuffix("s")))
    return chosen or next((known[form] for form in forms if form in known), _catalogue().things["critter"])


def critter_icon(critter_name: str, colour: str, chosen: str = "") -> Picture:
    return icon(critter_glyph(critter_name, chosen), colour)
