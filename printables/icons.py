"""The kit's icons, by the name of the thing that they stand for. templates/icons.toml says which is which."""

from functools import cache

from delvekit.printables.drawing.glyphs import glyph
from delvekit.printables.drawing.picture import Picture
from delvekit.rules.reading import read_template


@cache
def _catalogue() -> dict[str, str]:
    return read_template("icons.toml", dict[str, str])


@cache
def icon(name: str, colour: str) -> Picture:
    """A solid icon, centred on the origin and 1 across: place it with `scale` as its size.

    The name is a thing in the catalogue, such as `chest`, or a font's own, such as `mdi:ghost`.
    """
    picture = Picture(shared=True)
    picture.draw(glyph(name if ":" in name else _catalogue()[name]), fill=colour)
    return picture
