"""The outlines in a font file."""

import logging
from os import PathLike
from typing import Any

from fontTools.pens.basePen import BasePen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._g_l_y_f import Glyph

from delvekit.printables.drawing.path import Path, Point

# The icon fonts have harmless oddities in their headers, which fontTools would report to the user.
logging.getLogger("fontTools.ttLib.tables").setLevel(logging.ERROR)


class Outlines:
    """A TrueType font's glyphs, by number. fontTools' own glyph set would first read thousands, and we draw a few."""

    def __init__(self, file: str | PathLike[str]) -> None:
        self.font: Any = TTFont(file, lazy=True)
        self._starts, self._data = self.font["loca"], self.font.reader["glyf"]
        self._table = newTable("glyf")  # an empty one, in which a glyph such as é finds the numbers of its parts
        self._table.glyphOrder = range(len(self._starts))

    def draw(self, number: int, pen: Any) -> None:
        glyph = Glyph(self._data[self._starts[number] : self._starts[number + 1]])
        glyph.expand(self._table)
        if glyph.isComposite():
            for part, transform in (component.getComponentInfo() for component in glyph.components):
                self.draw(part, TransformPen(pen, transform))
        else:
            glyph.draw(pen, self._table)


class PathPen(BasePen):  # type: ignore[misc]
    """A fontTools pen that draws into one of our paths, scaled about a point of the glyph, and with y running down."""

    def __init__(self, scale: float, origin: Point = (0, 0)) -> None:
        super().__init__()
        self.path, self._scale, (self._x, self._y) = Path(), scale, origin

    def _at(self, point: Point) -> Point:
        return (point[0] - self._x) * self._scale, (self._y - point[1]) * self._scale

    def _moveTo(self, point: Point) -> None:
        self.path.move(*self._at(point))

    def _lineTo(self, point: Point) -> None:
        self.path.line(*self._at(point))

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        self.path.curve(*self._at(first), *self._at(second), *self._at(end))

    def _qCurveToOne(self, control: Point, end: Point) -> None:
        """The base class would look up and scale more points."""
        (x, y), (u, v), (far_x, far_y) = self.path.steps[-1][1][-2:], self._at(control), self._at(end)
        self.path.curve((x + 2 * u) / 3, (y + 2 * v) / 3, (far_x + 2 * u) / 3, (far_y + 2 * v) / 3, far_x, far_y)

    def _closePath(self) -> None:
        self.path.close()
