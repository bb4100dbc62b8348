"""Text as outlines, so that an SVG looks the same to a viewer who lacks the kit's typefaces."""

from dataclasses import replace
from functools import cache
from typing import Any

from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from delvekit.printables.drawing.fonts import TITLE_OUTLINE, Font, face, lacking, text_width
from delvekit.printables.drawing.glyphs import PathPen
from delvekit.printables.drawing.picture import Picture, Placed, Text


def outlined(picture: Picture) -> Picture:
    """A copy with its text drawn as shapes. Text that our fonts cannot draw is left to the viewer's."""
    copy = Picture(picture.width, picture.height)
    for mark in picture.marks:
        if isinstance(mark, Text) and not lacking(mark.text, mark.font):
            x = mark.x
            for letter in mark.text:
                copy.place(_letter(letter, mark.font, mark.colour), x, mark.y, scale=mark.size)
                x += text_width(letter, mark.font, mark.size)
        elif isinstance(mark, Placed) and not mark.picture.shared:
            copy.marks.append(replace(mark, picture=outlined(mark.picture)))
        else:
            copy.marks.append(mark)
    return copy


@cache
def _typeface(font: Font) -> tuple[Any, dict[int, str], float]:
    """A font's glyphs, their names by character code, and the size of its unit."""
    file = TTFont(face(font).face.filename, lazy=True)
    return file.getGlyphSet(), file.getBestCmap(), 1 / file["head"].unitsPerEm


@cache
def _letter(letter: str, font: Font, colour: str) -> Picture:
    glyphs, names, unit = _typeface(font)
    pen, picture = PathPen(glyphs), Picture(shared=True)
    glyphs[names[ord(letter)]].draw(TransformPen(pen, (unit, 0, 0, -unit, 0, 0)))
    picture.draw(pen.path, fill=colour, stroke=colour if font == "title" else None, width=TITLE_OUTLINE)
    return picture
