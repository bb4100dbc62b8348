"""What stands in the objective room. Each is centred on the origin, and fills two squares by two."""

from collections.abc import Callable

from delvekit.printables.art.pen import Pen, polar
from delvekit.printables.drawing.path import Path
from delvekit.printables.features.objects import figure


def centrepiece(pen: Pen, icon: str) -> None:
    """A stepped dais with a flame at each corner. One with no drawing of its own bears its icon in gold."""
    for radius, colour in ((0.98, pen.art.wall), (0.8, pen.art.floor)):
        pen.body(Path().polygon(polar(0, 0, radius, 22.5 + 45 * corner) for corner in range(8)), colour)
    pen.part(Path().circle(0, 0, 0.67), pen.pale(pen.art.cloth, 0.5))
    for x, y in (polar(0, 0, 1.04, 45 + 90 * corner) for corner in range(4)):
        pen.body(Path().circle(x, y, 0.16), pen.pale(pen.art.iron, 0.3))
        pen.flame(x, y, 0.14)
    if icon in _DRAWINGS:
        _DRAWINGS[icon](pen)
    else:
        figure(pen, icon, pen.art.flame, size=0.98)


def _tomb(pen: Pen) -> None:
    half = ((0.22, -0.8), (0.42, -0.4), (0.25, 0.8))
    lid = [*half, *((-x, y) for x, y in reversed(half))]
    pen.body(Path().polygon(lid), pen.art.rock)
    pen.part(Path().polygon((x * 0.82, y * 0.92) for x, y in lid), pen.art.wall)
    figure(pen, "rpg:broadsword", pen.pale(pen.art.iron, 0.68), 0, 0.27, 0.62, 135)
    figure(pen, "own:skull", pen.art.floor, 0, -0.35, 0.38)
    points = ((-0.14, -0.5), (-0.18, -0.68), (-0.08, -0.6), (0, -0.71), (0.08, -0.6), (0.18, -0.68), (0.14, -0.5))
    pen.part(Path().polygon(points), pen.art.flame)
    pen.line(Path().polyline(((0.33, 0.02), (0.22, 0.1), (0.24, 0.2), (0.15, 0.3))))


def _anvil(pen: Pen) -> None:
    figure(pen, "anvil", pen.pale(pen.art.iron, 0.45), 0, 0.12, 1.08)
    for angle in range(-150, -29, 30):
        pen.rod(Path().segment(*polar(0, -0.14, 0.2, angle), *polar(0, -0.14, 0.42, angle)), pen.art.flame, 0.035)


def _orb(pen: Pen) -> None:
    pen.body(Path().circle(0, 0, 0.52), pen.dark(pen.art.water, 0.35))
    pen.wash(pen.blob(0, 0, 0.4, 0.25), pen.dark(pen.art.water, 0.1))
    pen.wash(pen.blob(0, 0, 0.24, 0.25), pen.art.water)
    bolt = ((0.13, -0.38), (-0.18, 0.05), (-0.02, 0.05), (-0.12, 0.39), (0.19, -0.08), (0.03, -0.08))
    pen.part(Path().polygon(bolt), pen.art.flame)
    pen.line(Path().arc(0, 0, 0.43, 195, 245), pen.art.floor, 3.5)
    for angle in range(45, 360, 90):
        claw = (polar(0, 0, 0.64, angle - 9), polar(0, 0, 0.42, angle), polar(0, 0, 0.64, angle + 9))
        pen.part(Path().polygon(claw), pen.art.flame)


_DRAWINGS: dict[str, Callable[[Pen], None]] = {"tomb": _tomb, "anvil": _anvil, "orb": _orb}
