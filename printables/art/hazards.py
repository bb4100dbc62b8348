"""Water, lava and chasms. Each has its own linework, so that they differ without colour."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.model import Cell
from delvekit.printables.art.pen import Pen
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import blend


def _wavy(shape: BaseGeometry, phase: float = 0.0) -> BaseGeometry:
    def bend(at: np.ndarray) -> np.ndarray:
        return np.asarray(at + 0.036 * np.sin(at[:, ::-1] * 3.7 + at * 1.3 + phase) + 0.018 * np.sin(at[:, ::-1] * 8.9))

    return shapely.transform(shape.segmentize(0.1), bend).simplify(0.005, preserve_topology=False)


def _swirled(shapes: np.ndarray) -> np.ndarray:
    bent = shapely.transform(shapely.segmentize(shapes, 0.06), lambda at: at + 0.085 * np.sin(at[:, ::-1] * (6.1, 7.3)))
    return np.asarray(shapely.simplify(bent, 0.004))


def _rounded(area: BaseGeometry, inset: float) -> BaseGeometry:
    """The area with its corners taken off, inner and outer alike."""
    return _core(area).buffer(0.45 - inset, quad_segs=5)


@lru_cache(maxsize=32)  # every contour starts from it, on the map and on the tiles
def _core(area: BaseGeometry) -> BaseGeometry:
    return area.buffer(0.3, quad_segs=4).buffer(-0.75, quad_segs=4)


def _grid(cells: Sequence[Cell]) -> Path:
    """The lines between these squares, each once."""
    path, inside = Path(), set(cells)
    for x, y in cells:
        if (x - 1, y) in inside:
            path.segment(x, y, x, y + 1)
        if (x, y - 1) in inside:
            path.segment(x, y, x + 1, y)
    return path


def _fill(pen: Pen, shore: BaseGeometry, marks: Picture, cells: Sequence[Cell], grid: str) -> None:
    """Put marks and a broken grid inside a bold shore, which says that nobody can step there."""
    outline = Path().geometry(shore)
    marks.draw(_grid(cells), stroke=grid, width=0.025 if pen.small else 0.012, dash=(0.1, 0.1), rounded=False)
    pen.picture.place(marks, clip=outline)
    pen.picture.draw(outline, stroke=pen.art.line, width=0.065 if pen.small else 0.034)


def _bank(pen: Pen, shore: BaseGeometry, colour: str) -> None:
    """A rim of rough stones, which takes up the gap between a shore and the edges of its squares."""
    rim, joints = shore.buffer(0.1, quad_segs=3), Path()
    pen.picture.draw(Path().geometry(rim), fill=colour, stroke=pen.art.mortar, width=0.02 if pen.small else 0.01)
    if not pen.small:
        for ring in shapely.get_parts(rim.boundary):
            steps = [pen.near(step, 0.07) for step in np.arange(0.1, ring.length, 0.24)]
            joints.geometry(shapely.multilinestrings(shapely.shortest_line(ring.interpolate(steps), shore)))
        pen.line(joints, pen.art.mortar)


def _wave(path: Path, x: float, y: float, crests: int, step: float) -> None:
    x -= crests * step / 2
    path.move(x, y)
    for start in (x + crest * step for crest in range(crests)):
        path.curve(start + step * 0.25, y + step * 0.5, start + step * 0.75, y + step * 0.5, start + step, y)


def _shallows(pen: Pen, area: BaseGeometry, cells: Sequence[Cell]) -> None:
    art, shore, ripples = pen.art, _wavy(_rounded(area, 0.04)), Path()
    ink, width = pen.dark(art.water, 0.5), 0.03 if pen.small else 0.012
    pen.picture.draw(Path().geometry(shore), fill=pen.pale(art.water, 0.5), stroke=ink, width=width * 1.2)
    lapping = Path().geometry(_wavy(_rounded(area, 0.15), 0.7))
    pen.picture.draw(lapping, stroke=pen.dark(art.water, 0.25), width=width, dash=(0.5, 0.14, 0.12, 0.2))
    for x, y in cells:
        if (x + y) % 2:
            u, v = pen.near(x + 0.5, 0.1), pen.near(y + 0.5, 0.15)
            if pen.small:
                ripples.segment(u - 0.22, v - 0.05, u + 0.08, v - 0.05).segment(u - 0.05, v + 0.07, u + 0.2, v + 0.07)
            for radius in () if pen.small else (0.05, 0.12, 0.2):
                start = pen.near(0, 180)
                ripples.arc(u, v, radius, start, start + 130).arc(u, v, radius, start + 170, start + 300)
    pen.picture.draw(ripples, stroke=pen.dark(art.water, 0.35), width=width)


def _deeps(pen: Pen, area: BaseGeometry, cells: Sequence[Cell]) -> None:
    art, shore, marks, waves = pen.art, _wavy(_rounded(area, 0.1)), Picture(), Path()
    ink, width = pen.dark(art.water, 0.6), 0.035 if pen.small else 0.015
    _bank(pen, shore, art.wall)
    marks.draw(Path().geometry(shore), fill=pen.pale(art.water, 0.4))
    for inset, depth in ((0.2, 0.0), (0.34, 0.06)):
        contour = Path().geometry(_wavy(_rounded(area, inset), inset * 3))
        marks.draw(contour, fill=pen.dark(art.water, depth), stroke=pen.dark(art.water, 0.3), width=width * 0.6)
    for x, y in cells:
        for across, down in ((0.5, 0.45),) if pen.small else ((0.34, 0.27), (0.66, 0.7)):
            if shapely.contains_xy(area, x + across + (across - 0.5) * 3, y + down + (down - 0.5) * 2):
                _wave(waves, pen.near(x + across, 0.07), pen.near(y + down, 0.06), 3 - pen.small, 0.12 + pen.small / 9)
    marks.draw(waves, stroke=ink, width=width)
    _fill(pen, shore, marks, cells, pen.dark(art.water, 0.4))


def _lava(pen: Pen, area: BaseGeometry, cells: Sequence[Cell]) -> None:
    art, shore, marks = pen.art, _wavy(_rounded(area, 0.1), 2), Picture()
    _bank(pen, shore, pen.dark(art.shadow, 0.2))
    marks.draw(Path().geometry(shore), fill=art.flame)
    spots = [(x + u, y + v) for x, y in cells for u, v in pen.ring(0.5, 0.5, 0.3, 3 if pen.small else 4, 0.45)]
    plates = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(spots), extend_to=shore))
    plates = shapely.intersection(plates, shore.envelope)
    plates = plates[shapely.intersects(plates, shore)]
    # Rafts of crust drift between glowing currents. Where one has melted, bubbles rise.
    currents, crust, bubbles = Path(), Path(), Path()
    for plate in _swirled(shapely.buffer(shapely.buffer(plates, -0.14), 0.11, quad_segs=3)):
        currents.geometry(plate)
        luck, core = pen.dice.random(), plate.buffer(-0.075)
        if luck < 0.4:
            crust.geometry(core.simplify(0.025))
        elif luck < 0.7 and core.area and not pen.small:
            x, y = core.centroid.coords[0]
            bubbles.circle(x, y, pen.near(0.04, 0.015)).circle(x + 0.07, pen.near(y, 0.06), 0.018)
    ink, width = pen.dark(art.lava, 0.7), 0.022 if pen.small else 0.012
    marks.draw(currents, fill=art.lava, stroke=pen.dark(art.lava, 0.25), width=width * 0.8)
    marks.draw(crust, fill=blend(art.lava, art.chasm, 0.7), stroke=ink, width=width)
    marks.draw(bubbles, fill=pen.pale(art.flame, 0.4), stroke=ink, width=width * 0.7)
    _fill(pen, shore, marks, cells, pen.dark(art.lava, 0.6))


def _chasm(pen: Pen, area: BaseGeometry, cells: Sequence[Cell]) -> None:
    art, marks, cliffs = pen.art, Picture(), Path()

    def ledge(inset: float, rough: float) -> BaseGeometry:
        def shake(at: np.ndarray) -> np.ndarray:
            return np.asarray(at + rough * np.sin(at[:, ::-1] * 53.1 + at * 91.7 + inset * 40))

        return shapely.transform(area.buffer(-inset - 0.15).buffer(0.15, quad_segs=1).segmentize(0.22), shake).buffer(0)

    shore, pit = ledge(0.04, 0.045), ledge(0.33, 0.06)
    for step, share in ((shore, 0.15), (ledge(0.19, 0.05), 0.5), (pit, 1.0)):
        colour = blend(art.shadow, art.chasm, share)
        marks.draw(Path().geometry(step), fill=colour, stroke=art.hatch, width=0.012)
    for ring in [] if pit.is_empty else shapely.get_parts(shore.boundary):
        tops = ring.interpolate(np.arange(0, ring.length, 0.13 if pen.small else 0.055))
        for x, y, u, v in shapely.get_coordinates(shapely.shortest_line(tops, pit)).reshape(-1, 4).tolist():
            share = pen.near(0.75, 0.4) * min(1, 0.36 / max(math.dist((x, y), (u, v)), 0.01))
            cliffs.segment(x, y, x + (u - x) * share, y + (v - y) * share)
    marks.draw(cliffs, stroke=art.hatch, width=0.028 if pen.small else 0.011)
    _fill(pen, shore, marks, cells, art.grid)


# Each is given the area to fill, which runs on under walls and bridges, and the squares that show of it.
HAZARDS: dict[str, Callable[[Pen, BaseGeometry, Sequence[Cell]], None]] = {
    "shallow-water": _shallows,
    "deep-water": _deeps,
    "lava": _lava,
    "chasm": _chasm,
}
