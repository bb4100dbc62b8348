"""What each kind of tile has on its floor. A tile is four units wide about the origin, with its entrance south."""

from collections.abc import Callable
from functools import partial

from delvekit.printables.art.pen import Pen, polar
from delvekit.printables.drawing.path import Path
from delvekit.printables.icons import icon
from delvekit.printables.theme import blend


def _depths(pen: Pen, rim: list[tuple[float, float]], squeeze: tuple[float, float]) -> None:
    """A hole that darkens in steps, with strokes down its sides."""
    art, cliffs = pen.art, Path()
    for size, share in ((0, 0.1), (1, 0.5), (2, 1.0)):
        step = Path().polygon((x * squeeze[0] ** size, y * squeeze[1] ** size) for x, y in rim)
        pen.picture.draw(step, fill=blend(art.shadow, art.chasm, share))
    for x, y in rim:
        cliffs.segment(x, y, x * squeeze[0] ** 2, y * squeeze[1] ** 2)
    pen.line(cliffs, art.hatch, 0.8)
    pen.picture.draw(Path().polygon(rim), stroke=art.line, width=0.06)


def _pit(pen: Pen) -> None:
    _depths(pen, pen.ring(0, 0, 1.0, 26, 0.06), (0.83, 0.83))


def _chasm(pen: Pen) -> None:
    lips = [(way * step / 6, pen.near(way * 0.75, 0.1)) for way in (-1, 1) for step in range(-12, 13)]
    _depths(pen, lips, (1, 0.72))


def _bridge(pen: Pen) -> None:
    _chasm(pen)
    for plank in range(9):
        pen.part(pen.box(0, (plank - 4) * 0.23, 0.72, 0.2, pen.near(0, 5)), pen.art.wood)
    pen.rod(Path().segment(-0.36, -1.05, -0.36, 1.05).segment(0.36, -1.05, 0.36, 1.05), pen.art.earth, 0.04)


def _badge(pen: Pen, name: str, x: float = 0, y: float = 0, size: float = 1) -> None:
    pen.picture.draw(Path().circle(x, y, size / 2), fill=pen.art.floor, stroke=pen.art.line, width=0.05)
    pen.picture.place(icon(name, pen.art.line), x, y, scale=size * 0.58)


def _above(hole: Callable[[Pen], None], pen: Pen) -> None:
    hole(pen)
    _badge(pen, "mdi:arrow-collapse-up")


def _collapsed(pen: Pen) -> None:
    rim = [polar(0, 0, pen.near(1.08 if step % 2 else 1.3, 0.1), step * 18) for step in range(20)]
    cracks = Path()
    for x, y in rim[::2]:
        cracks.polyline(((x, y), (x * 1.15 + 0.08, y * 1.15), (x * 1.3, y * 1.3 + 0.06)))
    pen.line(cracks)
    pen.picture.draw(Path().polygon(rim), fill=pen.dark(pen.art.shadow, 0.3), stroke=pen.art.line, width=0.07)
    for x, y in pen.ring(0, 0, 0.75, 10):
        pen.stone(x, y, pen.near(0.17, 0.05), pen.art.wall)
    _badge(pen, "mdi:arrow-collapse-down")


def _cave_in(pen: Pen) -> None:
    pen.wash(pen.blob(0, 0, 1.45), pen.art.earth)
    for radius, count, size in ((1.15, 13, 0.13), (0.8, 9, 0.3), (0.35, 4, 0.38), (0, 1, 0.36)):
        for x, y in pen.ring(0, 0, radius, count):
            corners = pen.ring(x, y, size, 6)
            pen.body(Path().polygon(corners), pen.dark(pen.art.wall, pen.near(0.12, 0.12)))
            pen.line(Path().polyline((corners[0], (x, y), corners[2])), pen.art.mortar)


def _web(pen: Pen) -> None:
    threads = Path()
    for angle in range(15, 360, 30):
        threads.segment(0, 0, *polar(0, 0, 2.4, angle))
        for radius in (0.55, 0.85, 1.15, 1.45, 1.75):
            sag = polar(0, 0, radius * 0.9, angle + 15)
            threads.move(*polar(0, 0, radius, angle)).curve(*sag, *sag, *polar(0, 0, radius, angle + 30))
    pen.line(threads, pen.art.hatch, 0.8)
    pen.picture.place(icon("mdi:spider", pen.art.line), scale=1.15)


def _darkness(pen: Pen) -> None:
    for radius, share in ((1.65, 0.2), (1.4, 0.5), (1.15, 1.0)):
        pen.wash(pen.blob(0, 0, radius, 0.08), blend(pen.art.shadow, pen.art.chasm, share))
    pen.picture.place(icon("darkness", pen.art.floor), scale=1.15)


def _rotating(pen: Pen) -> None:
    teeth = [polar(0, 0, 1.4 if step % 4 < 2 else 1.24, step * 5.625) for step in range(64)]
    pen.body(Path().polygon(teeth), pen.pale(pen.art.water, 0.2))
    pen.part(Path().circle(0, 0, 1.05), pen.art.floor)
    pen.picture.place(icon("rotating-room", pen.art.line), scale=1.5)


def _trap(pen: Pen) -> None:
    pen.body(Path().polygon(polar(0, 0, 1.35, angle) for angle in range(0, 360, 90)), pen.pale(pen.art.lava, 0.35))
    pen.picture.place(icon("trap-room", pen.art.line), 0, -0.05, scale=1.3)


def _stairs(pen: Pen) -> None:
    """A spiral, which serves for up and for down."""
    for step in range(12):
        tread = Path().move(0, 0).arc(0, 0, 1.15, 90 + 30 * step, 120 + 30 * step, joined=True).close()
        pen.part(tread, blend(pen.art.floor, pen.dark(pen.art.moss, 0.35), step / 11))
    pen.picture.draw(Path().circle(0, 0, 1.15), stroke=pen.art.line, width=0.09)
    _badge(pen, "stairs", size=0.9)


def _portcullis(pen: Pen) -> None:
    bars = Path()
    for x in (-0.66, -0.33, 0, 0.33, 0.66):
        bars.rect(x - 0.05, -0.85, 0.1, 1.4).polygon(((x - 0.1, 0.55), (x + 0.1, 0.55), (x, 0.85)))
    for y in (-0.65, -0.22, 0.21):
        bars.rect(-0.88, y, 1.76, 0.1)
    pen.picture.draw(bars, fill=pen.art.iron)


SCENES: dict[str, Callable[[Pen], None]] = {
    "pit": _pit,
    "chasm": _chasm,
    "bridge": _bridge,
    "pit-above": partial(_above, _pit),
    "chasm-above": partial(_above, _chasm),
    "collapsed": _collapsed,
    "cave-in": _cave_in,
    "web": _web,
    "darkness": _darkness,
    "rotating": _rotating,
    "trap": _trap,
    "stairs": _stairs,
    "portcullis": _portcullis,
}
