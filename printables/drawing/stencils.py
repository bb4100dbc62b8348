"""Our own icons, built up from the steps in templates/icons/. things.toml there explains the steps."""

from functools import cache

import numpy as np
import shapely
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from delvekit.printables.drawing.path import Path, Point
from delvekit.rules.reading import read_template

_FILES = ("things", "critters", "figures")
_MIRROR = (-1, 0, 0, 1, 100, 0)
# The weights of a cubic curve's four points, at ten places along it. At the sizes printed, no facet shows.
_CURVE = np.array([((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3) for t in np.linspace(0.1, 1, 10)])


@cache
def _stencils() -> dict[str, str]:
    return {
        name: steps for file in _FILES for name, steps in read_template(f"icons/{file}.toml", dict[str, str]).items()
    }


def _runs(data: str) -> list[list[Point]]:
    """SVG path data as runs of points."""
    pen = RecordingPen()
    parse_path(data, pen)
    runs: list[list[Point]] = []
    for verb, points in pen.value:
        if verb == "moveTo":
            runs.append([*points])
        elif verb == "lineTo":
            runs[-1] += points
        elif verb == "curveTo":
            runs[-1] += (_CURVE @ (runs[-1][-1], *points)).tolist()
    return runs


def _area(data: str, options: list[str]) -> BaseGeometry:
    area: BaseGeometry
    if options and options[0] != "twice":
        area = shapely.MultiLineString(_runs(data)).buffer(float(options[0]) / 2, quad_segs=5)
    else:
        area = shapely.union_all([shapely.Polygon(run).buffer(0) for run in _runs(data)])
    return area | affine_transform(area, _MIRROR) if "twice" in options else area


def stencil(name: str, *, detailed: bool = True) -> Path:
    """An outline centred on the origin, with its longer side 1 long. Without detail it is a bare silhouette."""
    shape: BaseGeometry = shapely.Polygon()
    for step in _stencils()[name].strip().splitlines():
        head, data = step.split(":")
        verb, *options = head.split()
        if verb == "add":
            shape |= _area(data, options)
        elif detailed:
            shape -= _area(data, options)
    left, top, right, bottom = shape.bounds
    scale = 1 / max(right - left, bottom - top)
    centring = (scale, 0, 0, scale, -scale * (left + right) / 2, -scale * (top + bottom) / 2)
    return Path().geometry(affine_transform(shape.simplify(0.06), centring))
