"""Our own icons, built up from the steps in templates/icons/. things.toml there explains the steps.

Building them would take a tenth of a kit's time, so the package ships the result as templates/icons/outlines.json.
"""

from itertools import groupby

import numpy as np
import shapely
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from delvekit.basics.reading import read_template
from delvekit.printables.drawing.glyphs import STENCIL_UNITS, Rings
from delvekit.printables.drawing.path import Point

_FILES = ("things", "critters", "figures")
# The weights of a cubic curve's four points, at ten places along it. At the sizes printed, no facet shows.
_CURVE = np.array([((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3) for t in np.linspace(0.1, 1, 10)])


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


def _areas(data: str, options: list[str]) -> list[BaseGeometry]:
    """What one step covers: strokes of the width that it gives, or else filled outlines."""
    runs = [np.array(run) for run in _runs(data)]
    if "twice" in options:
        runs += [run * (-1, 1) + (100, 0) for run in runs]
    points, indices = np.concatenate(runs), np.repeat(range(len(runs)), [len(run) for run in runs])
    stroked = options and options[0] != "twice"
    figures = np.asarray((shapely.linestrings if stroked else shapely.linearrings)(points, indices=indices))
    if stroked:
        return list(shapely.buffer(figures, float(options[0]) / 2, quad_segs=5))
    return list(shapely.buffer(np.asarray(shapely.polygons(figures)), 0))


def _rings(recipe: str, *, detailed: bool) -> Rings:
    """An outline centred on the origin. Without detail it is a bare silhouette."""
    shape: BaseGeometry = shapely.Polygon()
    steps = [line.split(":") for line in recipe.strip().splitlines()]
    # Like steps in a row are joined at once, which is far quicker than one by one.
    for adding, alike in groupby(steps, lambda step: step[0].split()[0] == "add"):
        if adding or detailed:
            areas = [area for head, data in alike for area in _areas(data, head.split()[1:])]
            shape = shapely.union_all([shape, *areas]) if adding else shape - shapely.union_all(areas)
    left, top, right, bottom = shape.bounds
    scale = STENCIL_UNITS / max(right - left, bottom - top)
    centring = (scale, 0, 0, scale, -scale * (left + right) / 2, -scale * (top + bottom) / 2)
    # Holes run against their shell, which leaves them open.
    parts = shapely.get_parts(shapely.orient_polygons(affine_transform(shape.simplify(0.06), centring)))
    return [[(round(x), round(y)) for x, y in ring.coords[:-1]] for ring in shapely.get_rings(parts)]


def built_outlines() -> dict[str, Rings]:
    """Each icon as `own:NAME`, and its silhouette as `shadow:NAME`."""
    return {
        f"{view}:{name}": _rings(recipe, detailed=view == "own")
        for file in _FILES
        for name, recipe in read_template(f"icons/{file}.toml", dict[str, str]).items()
        for view in ("own", "shadow")
    }
