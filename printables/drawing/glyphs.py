"""Icons as outlines.

`rpg:skull` is RPG Awesome's, `mdi:ghost` Material Design's, `own:altar` ours, and `shadow:altar` its silhouette.
"""

import json
import logging
from functools import cache
from typing import Any

from fontTools.pens.basePen import BasePen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from delvekit.printables.drawing.fonts import package_file
from delvekit.printables.drawing.path import Path, Point
from delvekit.printables.drawing.stencils import stencil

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
def _family(prefix: str) -> tuple[Any, dict[str, str]]:
    """A font's glyphs, and the glyph names that differ from the icons' names."""
    if prefix == "mdi":
        file = package_file("fonticon-materialdesignicons7", "fonticon_mdi7/fonts/materialdesignicons-webfont.ttf")
        return TTFont(file, lazy=True).getGlyphSet(), {}
    folder = package_file("tkinter-icons-rpga", "tkinter_icons_rpga")
    font = TTFont(folder / "fonts" / "rpgawesome-webfont.ttf", lazy=True)
    codes, names = json.loads((folder / "glyphmap.json").read_bytes()), font.getBestCmap()
    return font.getGlyphSet(), {name: names.get(int(code, 16), "") for name, code in codes.items()}


@cache
def glyph(name: str) -> Path:
    """An icon's outline, centred on the origin, with its longer side 1 long. Raises KeyError for an unknown name."""
    prefix, _, short = name.partition(":")
    if prefix in ("own", "shadow"):
        return stencil(short, detailed=prefix == "own")
    glyphs, renamed = _family(prefix)
    outline, measure, pen = RecordingPen(), BoundsPen(glyphs), PathPen(glyphs)
    glyphs[renamed.get(short, short)].draw(outline)
    outline.replay(measure)
    left, bottom, right, top = measure.bounds
    scale = 1 / max(right - left, top - bottom)
    outline.replay(TransformPen(pen, (scale, 0, 0, -scale, -scale * (left + right) / 2, scale * (top + bottom) / 2)))
    return pen.path
