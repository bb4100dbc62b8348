"""Text as outlines, so that an SVG looks the same to a viewer who lacks the kit's typefaces."""

from functools import cache

from delvekit.printables.drawing.font_outlines import Outlines, PathPen
from delvekit.printables.drawing.fonts import TITLE_OUTLINE, Font, face, text_width
from delvekit.printables.drawing.path import Path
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
def _typeface(font: Font) -> Outlines:
    return Outlines(face(font).face.filename)


@cache
def _letter(letter: str, font: Font, colour: str) -> Picture:
    picture = Picture(shared=True)
    picture.draw(_outline(letter, font), fill=colour, stroke=colour if font == "title" else None, width=TITLE_OUTLINE)
    return picture


@cache
def _outline(letter: str, font: Font) -> Path:
    metrics = face(font).face
    pen = PathPen(1 / metrics.unitsPerEm)
    _typeface(font).draw(metrics.charToGlyph[ord(letter)], pen)
    return pen.path
