"""Outlines, in a form that both back ends can write."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, cycle
from typing import Self

import shapely
from shapely.geometry.base import BaseGeometry, BaseMultipartGeometry

Point = tuple[float, float]
Step = tuple[str, tuple[float, ...]]

_QUARTER_REACH = 4 / 3 * math.tan(math.pi / 8)  # of the controls of a quarter circle, in radii


class Path:
    """Moves, lines and curves. Each method adds to the path and returns it; one path may hold many figures."""

    __slots__ = ("steps",)

    def __init__(self) -> None:
        self.steps: list[Step] = []

    def move(self, x: float, y: float) -> Self:
        self.steps.append(("M", (x, y)))
        return self

    def line(self, x: float, y: float) -> Self:
        self.steps.append(("L", (x, y)))
        return self

    def curve(self, x1: float, y1: float, x2: float, y2: float, x: float, y: float) -> Self:
        self.steps.append(("C", (x1, y1, x2, y2, x, y)))
        return self

    def close(self) -> Self:
        self.steps.append(("Z", ()))
        return self

    def segment(self, x1: float, y1: float, x2: float, y2: float) -> Self:
        self.steps += ("M", (x1, y1)), ("L", (x2, y2))
        return self

    def segments(self, numbers: Sequence[float]) -> Self:
        """Many at once, from four numbers for each."""
        self.steps += zip(cycle("ML"), zip(numbers[::2], numbers[1::2], strict=True))
        return self

    def polyline(self, points: Iterable[Sequence[float]]) -> Self:
        steps: list[Step] = [("L", (point[0], point[1])) for point in points]
        if steps:
            steps[0] = "M", steps[0][1]
        self.steps += steps
        return self

    def polygon(self, points: Iterable[Sequence[float]]) -> Self:
        return self.polyline(points).close()

    def rect(self, x: float, y: float, width: float, height: float, radius: float = 0) -> Self:
        right, bottom, r = x + width, y + height, radius
        if not radius:
            self.steps += ("M", (x, y)), ("L", (right, y)), ("L", (right, bottom)), ("L", (x, bottom))
            return self.close()
        k = r * (1 - _QUARTER_REACH)
        self.move(x, y + r).curve(x, y + k, x + k, y, x + r, y)
        self.line(right - r, y).curve(right - k, y, right, y + k, right, y + r)
        self.line(right, bottom - r).curve(right, bottom - k, right - k, bottom, right - r, bottom)
        return self.line(x + r, bottom).curve(x + k, bottom, x, bottom - k, x, bottom - r).close()

    def circle(self, x: float, y: float, radius: float) -> Self:
        return self.arc(x, y, radius, 0, 360).close()

    def ellipse(self, x: float, y: float, across: float, down: float) -> Self:
        """An ellipse with these two radii."""
        for verb, at in Path().circle(0, 0, 1).steps:
            self.steps.append((verb, tuple(y + v * down if i % 2 else x + v * across for i, v in enumerate(at))))
        return self

    def arc(self, x: float, y: float, radius: float, start: float, end: float, *, joined: bool = False) -> Self:
        """An arc between two angles, in degrees clockwise from east. `joined` draws a line to its start."""
        parts = max(1, math.ceil(abs(end - start) / 90))
        sweep = math.radians(end - start) / parts
        reach = 4 / 3 * math.tan(sweep / 4)
        angles = [math.radians(start) + sweep * part for part in range(parts + 1)]
        (u, v), *rest = [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
        (self.line if joined else self.move)(x + u, y + v)
        for p, q in rest:
            self.curve(x + u - reach * v, y + v + reach * u, x + p + reach * q, y + q - reach * p, x + p, y + q)
            u, v = p, q
        return self

    def written(self, forms: Mapping[str, str]) -> str:
        """The path as text, given a %-format for each verb. A kit has some 100,000 steps, so all go in one call."""
        verbs, numbers = zip(*self.steps, strict=True) if self.steps else ((), ())
        return "".join(map(forms.__getitem__, verbs)) % tuple(chain.from_iterable(numbers))

    def geometry(self, shape: BaseGeometry) -> Self:
        """Add shapely lines and polygons, holes included."""
        # Holes run against their shell, which is what makes both back ends leave them open.
        for part in shapely.get_parts(shapely.orient_polygons(shape)):
            if isinstance(part, shapely.Polygon):
                for ring in shapely.get_rings(part):
                    self.polygon(shapely.get_coordinates(ring)[:-1].tolist())
            elif isinstance(part, shapely.LineString) and not part.is_empty:
                self.polyline(shapely.get_coordinates(part).tolist())
                if part.is_closed:
                    self.close()
            elif isinstance(part, BaseMultipartGeometry):
                self.geometry(part)
        return self
