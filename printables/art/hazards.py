"""Water, lava and chasms. Each has its own linework, so that they differ without colour."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.model import Cell, Point
from delvekit.printables.art.pen import Pen
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import blend


def _wavy(shape: BaseGeometry, phase: float = 0.0) -> BaseGeometry:
    def bend(at: np.ndarray) -> np.ndarray:
        return np.asarray(at + 0.036 * np.sin(at[:, ::-1] * 3.7 + at * 1.3 + phase) + 0.018 * np.sin(at[:, ::-1] * 8.9))

    return shapely.transform(shape.segmentize(0.1), bend).simplify(0.005, preserve_topology=False)


def _rounded(area: BaseGeometry, inset: float) -> BaseGeometry:
    return area.buffer(-0.42, quad_segs=4).buffer(0.42 - inset, quad_segs=5)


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
    ink, width = pen.dark(art.water, 0.35), 0.03 if pen.small else 0.012
    pen.picture.draw(Path().geometry(shore), fill=pen.pale(art.water, 0.5), stroke=ink, width=width * 1.2)
    lapping = Path().geometry(_wavy(_rounded(area, 0.15), 0.7))
    pen.picture.draw(lapping, stroke=pen.dark(art.water, 0.15), width=width, dash=(0.5, 0.14, 0.12, 0.2))
    for x, y in cells:
        if (x + y) % 2:
            u, v = pen.near(x + 0.5, 0.1), pen.near(y + 0.5, 0.15)
            for radius in (0.17,) if pen.small else (0.05, 0.12, 0.2):
                start = pen.near(0, 180)
                ripples.arc(u, v, radius, start, start + 130).arc(u, v, radius, start + 170, start + 300)
    pen.picture.draw(ripples, stroke=pen.dark(art.water, 0.22), width=width)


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
    marks.draw(Path().geometry(shore), fill=art.lava)
    spots = [(x + u, y + v) for x, y in cells for u, v in pen.ring(0.5, 0.5, 0.3, 3 if pen.small else 4, 0.45)]
    plates = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(spots), extend_to=shore))
    plates = shapely.intersection(plates, shore.envelope)
    plates = plates[shapely.intersects(plates, shore)]
    # Plates of crust drift apart on glowing veins. Where one has melted, a bubble rises.
    veins, crust, bubbles = Path().geometry(_wavy(shapely.union_all(shapely.boundary(plates)))), Path(), Path()
    for plate in shapely.buffer(plates, [-pen.near(0.085, 0.035) for _ in plates]):
        if pen.dice.random() < 0.62:
            crust.geometry(_wavy(plate))
        elif plate.area and not pen.small:
            x, y = plate.centroid.coords[0]
            bubbles.circle(x, y, pen.near(0.04, 0.015)).circle(x + 0.08, pen.near(y, 0.07), 0.018)
    marks.draw(veins, stroke=blend(art.lava, art.flame, 0.55), width=0.13)
    marks.draw(veins, stroke=pen.pale(art.flame, 0.4), width=0.045)
    ink, width = pen.dark(art.lava, 0.7), 0.022 if pen.small else 0.012
    marks.draw(crust, fill=blend(art.lava, art.chasm, 0.42), stroke=ink, width=width)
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
        falls: list[tuple[Point, Point]] = (
            shapely.get_coordinates(shapely.shortest_line(tops, pit)).reshape(-1, 2, 2).tolist()
        )
        for (x, y), (u, v) in falls:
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
