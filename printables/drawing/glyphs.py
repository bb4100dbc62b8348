"""Icons as outlines.

`rpg:skull` is RPG Awesome's, `mdi:ghost` Material Design's, `own:altar` ours, and `shadow:altar` its silhouette.
"""

import json
from functools import cache
from importlib.resources import files

import msgspec
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import RecordingPen

from delvekit.printables.drawing.font_outlines import Outlines, PathPen
from delvekit.printables.drawing.fonts import package_file
from delvekit.printables.drawing.path import Path

Rings = list[list[tuple[int, int]]]
STENCIL_UNITS = 1000  # to the longer side of one of our own icons; both back ends round to this anyway


@cache
def _stencils() -> dict[str, msgspec.Raw]:
    file = files("delvekit.templates").joinpath("icons/outlines.json")
    return msgspec.json.decode(file.read_bytes(), type=dict[str, msgspec.Raw])


def _stencil(name: str) -> Path:
    path = Path()
    for ring in msgspec.json.decode(_stencils()[name], type=Rings):
        path.polygon((x / STENCIL_UNITS, y / STENCIL_UNITS) for x, y in ring)
    return path


@cache
def _family(prefix: str) -> tuple[Outlines, dict[str, int]]:
    """A font's glyphs, and the number of each icon's."""
    if prefix == "mdi":
        file = package_file("fonticon-materialdesignicons7", "fonticon_mdi7/fonts/materialdesignicons-webfont.ttf")
        outlines = Outlines(file)
        return outlines, outlines.font.getReverseGlyphMap()
    folder = package_file("tkinter-icons-rpga", "tkinter_icons_rpga")
    outlines = Outlines(folder / "fonts" / "rpgawesome-webfont.ttf")
    font = outlines.font
    font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])  # their own names are slow to read
    codes, numbers = json.loads((folder / "glyphmap.json").read_bytes()), font.getBestCmap()
    return outlines, {icon: int(numbers[int(code, 16)]) for icon, code in codes.items() if int(code, 16) in numbers}


@cache
def glyph(name: str) -> Path:
    """An icon's outline, centred on the origin, with its longer side 1 long. Raises KeyError for an unknown name."""
    prefix, _, short = name.partition(":")
    if prefix in ("own", "shadow"):
        return _stencil(name)
    outlines, numbers = _family(prefix)
    outline, measure = RecordingPen(), BoundsPen(None)
    outlines.draw(numbers[short], outline)
    outline.replay(measure)
    left, bottom, right, top = measure.bounds
    pen = PathPen(1 / max(right - left, top - bottom), ((left + right) / 2, (top + bottom) / 2))
    outline.replay(pen)
    return pen.path
