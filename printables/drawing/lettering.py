"""Text as outlines, so that an SVG looks the same to a viewer who lacks the kit's typefaces."""

from functools import cache
from typing import Any

from fontTools.pens.transformPen import TransformPen

from delvekit.printables.drawing.fonts import TITLE_OUTLINE, Font, face, text_width
from delvekit.printables.drawing.glyphs import PathPen, numbered_font
from delvekit.printables.drawing.picture import Picture, Text


def lettering(text: Text) -> Picture:
    """The shapes of a text's letters, all of which its font must have."""
    picture, x = Picture(), text.x
    for letter in text.text:
        if letter != " ":
            picture.place(_letter(letter, text.font, text.colour), x, text.y, scale=text.size)
        x += text_width(letter, text.font, text.size)
    return picture


@cache
def _typeface(font: Font) -> tuple[Any, float]:
    """A font's glyphs, named by their numbers, and the size of its unit."""
    file = numbered_font(face(font).face.filename)
    return file.getGlyphSet(), 1 / file["head"].unitsPerEm


@cache
def _letter(letter: str, font: Font, colour: str) -> Picture:
    glyphs, unit = _typeface(font)
    pen, picture = PathPen(glyphs), Picture(shared=True)
    glyphs[str(face(font).face.charToGlyph[ord(letter)])].draw(TransformPen(pen, (unit, 0, 0, -unit, 0, 0)))
    picture.draw(pen.path, fill=colour, stroke=colour if font == "title" else None, width=TITLE_OUTLINE)
    return picture
