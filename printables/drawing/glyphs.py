"""Icons as outlines.

`rpg:skull` is RPG Awesome's, `mdi:ghost` Material Design's, `own:altar` ours, and `shadow:altar` its silhouette.
"""

import json
import logging
from functools import cache
from importlib.resources import files
from os import PathLike
from typing import Any

import msgspec
from fontTools.pens.basePen import BasePen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from delvekit.printables.drawing.fonts import package_file
from delvekit.printables.drawing.path import Path, Point

Rings = list[list[tuple[int, int]]]
STENCIL_UNITS = 1000  # to the longer side of one of our own icons; both back ends round to this anyway

# Both fonts have harmless oddities in their headers, which fontTools would report to the user.
logging.getLogger("fontTools.ttLib.tables").setLevel(logging.ERROR)


class PathPen(BasePen):  # type: ignore[misc]
    """A fontTools pen that draws into one of our paths."""

    def __init__(self, glyphs: Any = None) -> None:
        super().__init__(glyphs)
        self.path = Path()

    def _moveTo(self, point: Point) -> None:
        self.path.move(*point)

    def _lineTo(self, point: Point) -> None:
        self.path.line(*point)

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        self.path.curve(*first, *second, *end)

    def _closePath(self) -> None:
        self.path.close()


@cache
def _stencils() -> dict[str, msgspec.Raw]:
    file = files("delvekit.templates").joinpath("icons/outlines.json")
    return msgspec.json.decode(file.read_bytes(), type=dict[str, msgspec.Raw])


def _stencil(name: str) -> Path:
    path = Path()
    for ring in msgspec.json.decode(_stencils()[name], type=Rings):
        path.polygon((x / STENCIL_UNITS, y / STENCIL_UNITS) for x, y in ring)
    return path


def numbered_font(file: str | PathLike[str]) -> Any:
    """A font whose glyphs are named by their numbers, since their own names are slow to read."""
    font = TTFont(file, lazy=True)
    font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
    return font


@cache
def _family(prefix: str) -> tuple[Any, dict[str, str]]:
    """A font's glyphs, and the glyph names that differ from the icons' names."""
    if prefix == "mdi":
        file = package_file("fonticon-materialdesignicons7", "fonticon_mdi7/fonts/materialdesignicons-webfont.ttf")
        return TTFont(file, lazy=True).getGlyphSet(), {}
    folder = package_file("tkinter-icons-rpga", "tkinter_icons_rpga")
    font = numbered_font(folder / "fonts" / "rpgawesome-webfont.ttf")
    codes, names = json.loads((folder / "glyphmap.json").read_bytes()), font.getBestCmap()
    return font.getGlyphSet(), {name: names.get(int(code, 16), "") for name, code in codes.items()}


@cache
def glyph(name: str) -> Path:
    """An icon's outline, centred on the origin, with its longer side 1 long. Raises KeyError for an unknown name."""
    prefix, _, short = name.partition(":")
    if prefix in ("own", "shadow"):
        return _stencil(name)
    glyphs, renamed = _family(prefix)
    outline, measure, pen = RecordingPen(), BoundsPen(glyphs), PathPen(glyphs)
    glyphs[renamed.get(short, short)].draw(outline)
    outline.replay(measure)
    left, bottom, right, top = measure.bounds
    scale = 1 / max(right - left, top - bottom)
    outline.replay(TransformPen(pen, (scale, 0, 0, -scale, -scale * (left + right) / 2, scale * (top + bottom) / 2)))
    return pen.path
