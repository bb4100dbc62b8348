"""Letters as shapes, held against fontTools' own reading of the whole font."""

import pytest
from fontTools.pens.recordingPen import DecomposingRecordingPen, RecordingPen
from fontTools.ttLib import TTFont

from delvekit.printables.drawing.font_outlines import Outlines
from delvekit.printables.drawing.fonts import font_file


@pytest.mark.parametrize("font", ["regular", "bold", "italic", "title"])
def test_a_letter_has_its_own_outline_and_its_accents(font):
    whole, outlines = TTFont(font_file(font)), Outlines(font_file(font))
    glyphs, names = whole.getGlyphSet(), whole.getBestCmap()
    for name in (names[ord(letter)] for letter in "Ag8 éÅñ"):
        expected, drawn = DecomposingRecordingPen(glyphs), RecordingPen()
        glyphs[name].draw(expected)
        outlines.draw(whole.getGlyphID(name), drawn)
        assert drawn.value == expected.value
