"""The pen that draws props and terrain: a slightly unsteady hand, with one nib for tiles and another for maps."""

import math
import random
from collections.abc import Sequence
from itertools import pairwise

from delvekit.layouts.model import Point
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture, Shape
from delvekit.printables.theme import Theme, blend


def smooth(points: Sequence[Point]) -> Path:
    """A closed curve that rounds off every corner of a polygon."""
    middles = [((x + u) / 2, (y + v) / 2) for (x, y), (u, v) in pairwise([points[-1], *points, points[0]])]
    path = Path().move(*middles[0])
    for (x, y), ((a, b), (c, d)) in zip(points, pairwise(middles), strict=True):
        path.curve((a + 2 * x) / 3, (b + 2 * y) / 3, (c + 2 * x) / 3, (d + 2 * y) / 3, c, d)
    return path.close()


def polar(x: float, y: float, radius: float, degrees: float) -> Point:
    return x + radius * math.cos(math.radians(degrees)), y + radius * math.sin(math.radians(degrees))


class Pen:
    """Draws one shared picture, in squares. A `small` one is for a map: its lines are bolder, and it has no detail.

    A `faint` pen draws what lies underfoot. `shadow` gathers the outlines of whatever stands up.
    """

    def __init__(self, theme: Theme, seed: int, *, small: bool, faint: bool = False) -> None:
        self.art, self.dice, self.small = theme.art, random.Random(seed), small
        self.picture, self.shadow = Picture(shared=True), Picture(shared=True)
        self.ink = blend(self.art.line, self.art.floor, (0.33 if faint else 0.0) + (0.12 if small else 0.0))
        self._nib = (0.03 if small else 0.012) * (0.85 if faint else 1)

    def pale(self, colour: str, share: float) -> str:
        return blend(colour, self.art.floor, share)

    def dark(self, colour: str, share: float) -> str:
        return blend(colour, self.art.line, share)

    def fade(self, share: float) -> None:
        """Thin all the fills so far, and leave the lines."""
        for mark in self.picture.marks:
            if isinstance(mark, Shape) and mark.fill:
                mark.fill = self.pale(mark.fill, share)

    def body(self, path: Path, fill: str) -> None:
        """Something that stands up: a bold outline, and a shadow."""
        self.shadow.draw(path, fill=self.dark(self.art.shadow, 0.08))
        self.picture.draw(path, fill=fill, stroke=self.ink, width=0.045 if self.small else 0.028)

    def part(self, path: Path, fill: str | None) -> None:
        self.picture.draw(path, fill=fill, stroke=self.ink, width=self._nib)

    def wash(self, path: Path, fill: str) -> None:
        self.picture.draw(path, fill=fill)

    def line(self, path: Path, colour: str | None = None, weight: float = 1.0) -> None:
        self.picture.draw(path, stroke=colour or self.ink, width=self._nib * weight)

    def detail(self, path: Path, colour: str | None = None, weight: float = 0.7) -> None:
        if not self.small:
            self.line(path, colour, weight)

    def rod(self, path: Path, colour: str, width: float) -> None:
        """A thick line with an outline."""
        self.picture.draw(path, stroke=self.ink, width=width + self._nib * 1.5)
        self.picture.draw(path, stroke=colour, width=width)

    def near(self, value: float, spread: float) -> float:
        return value + self.dice.uniform(-spread, spread)

    def box(self, x: float, y: float, width: float, height: float, turn: float = 0.0) -> Path:
        """A rectangle round a middle, not quite true."""
        cos, sin = polar(0, 0, 1, turn)
        shake = min(0.008, width / 12, height / 12)
        rim = ((-1, -1), (0, -1), (1, -1), (1, 1), (0, 1), (-1, 1))
        points = [(self.near(u * width / 2, shake), self.near(v * height / 2, shake)) for u, v in rim]
        return Path().polygon((x + u * cos - v * sin, y + u * sin + v * cos) for u, v in points)

    def ring(self, x: float, y: float, radius: float, corners: int, rough: float = 0.18) -> list[Point]:
        """Uneven points round a middle."""
        start, step = self.dice.uniform(0, 360), 360 / corners
        return [polar(x, y, radius * self.near(1, rough), start + step * self.near(n, rough)) for n in range(corners)]

    def blob(self, x: float, y: float, radius: float, rough: float = 0.18) -> Path:
        return smooth(self.ring(x, y, radius, 9, rough))

    def stone(self, x: float, y: float, radius: float, fill: str) -> None:
        """An angular lump with one facet."""
        corners = self.ring(x, y, radius, 6)
        self.part(Path().polygon(corners), fill)
        if radius > 0.05:
            self.detail(Path().polyline((corners[0], (x, y), corners[2])))

    def grain(self, x: float, y: float, width: float, height: float) -> None:
        """The grain of a board that lies along x, round a middle."""
        path = Path()
        for _ in range(round(width * height * 22) + 1):
            reach = min(self.dice.uniform(0.06, 0.2), width * 0.3)
            u, v = self.near(x, width / 2 - reach - 0.02), self.near(y, height * 0.33)
            path.move(u - reach, v).curve(u, v - 0.015, u, v + 0.015, u + reach, v)
        self.detail(path, self.dark(self.art.wood, 0.3), 0.55)

    def boards(self, x: float, y: float, width: float, height: float, count: int) -> None:
        """A top of nailed planks that lie along x."""
        self.body(self.box(x, y, width, height), self.pale(self.art.wood, 0.3))
        seams, nails = Path(), Path()
        for plank in range(count):
            middle = y + height * ((plank + 0.5) / count - 0.5)
            self.grain(x, middle, width, height / count)
            if plank:
                top = middle - height / count / 2
                seams.segment(x - width / 2, top, x + width / 2, self.near(top, 0.006))
            for end in (x - width / 2 + 0.07, x + width / 2 - 0.07):
                nails.segment(end, middle, end + 0.002, middle)
        self.line(seams, self.dark(self.art.wood, 0.55), 0.8)
        self.detail(nails, weight=1.6)

    def flame(self, x: float, y: float, radius: float) -> None:
        """Tongues of fire that lean one way round a bright heart."""
        for size, colour in ((radius, self.art.flame), (radius * 0.55, self.pale(self.art.flame, 0.7))):
            start, path = self.dice.uniform(0, 360), Path()
            path.move(*polar(x, y, size * 0.5, start))
            for angle in (start + 60 * tongue for tongue in range(6)):
                bulge, dip = polar(x, y, size * 0.85, angle + 8), polar(x, y, size * 0.62, angle + 48)
                path.curve(*bulge, *bulge, *polar(x, y, size * self.near(1.05, 0.2), angle + 45))
                path.curve(*dip, *dip, *polar(x, y, size * 0.5, angle + 60))
            edge = self.dark(self.art.flame, 0.55) if size == radius else None
            self.picture.draw(path.close(), fill=colour, stroke=edge, width=self._nib * 0.8)

    def writing(self, x: float, y: float, width: float, height: float, turn: float) -> None:
        """A written leaf."""
        self.part(self.box(x, y, width, height, turn), self.art.floor)
        lines = Path()
        for row in (-0.3, -0.1, 0.1, 0.3):
            middle = polar(x, y, row * height, turn + 90)
            lines.segment(*polar(*middle, -width * 0.32, turn), *polar(*middle, width * self.near(0.2, 0.12), turn))
        self.detail(lines, self.art.mortar)

    def candle(self, x: float, y: float, radius: float) -> None:
        self.part(self.blob(x, y, radius * 1.7, 0.3), self.art.wall)
        if not self.small:
            self.part(Path().circle(x, y, radius), self.art.floor)
        tip = y - radius * 2
        fire = Path().move(x, tip).curve(x + radius * 2, y + radius, x - radius * 2, y + radius, x, tip)
        self.picture.draw(fire, fill=self.art.flame, stroke=self.dark(self.art.flame, 0.5), width=0.006)
