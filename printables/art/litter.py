"""Props that lie underfoot, from above, each in the square round the origin."""

from delvekit.printables.art.pen import Pen, polar
from delvekit.printables.drawing.path import Path


def crystals(pen: Pen) -> None:
    for x, y, size, turns in ((-0.2, 0.26, 0.36, (-125, -15, -50, -88)), (0.3, -0.18, 0.19, (-80, -150))):
        for turn in turns:
            heading, length = pen.near(turn, 8), size * pen.near(0.9, 0.2)
            tip, neck = polar(x, y, length, heading), polar(x, y, length * 0.72, heading)
            left, right = (polar(*neck, size * 0.16, heading + way) for way in (-90, 90))
            pen.part(Path().polygon(((x, y), left, tip, right)), pen.pale(pen.art.water, 0.2))
            pen.wash(Path().polygon(((x, y), neck, tip, left)), pen.pale(pen.art.water, 0.75))
            pen.detail(Path().polyline((left, (x, y), tip, left)))


def grate(pen: Pen) -> None:
    pen.part(pen.box(0, 0, 0.68, 0.4), pen.art.wall)
    slots, count = Path(), 4 if pen.small else 7
    for slot in range(count):
        slots.rect(0.56 * ((slot + 0.25) / count - 0.5), -0.13, 0.28 / count, 0.26, 0.015)
    pen.wash(slots, pen.pale(pen.art.iron, 0.35))


def moss(pen: Pen) -> None:
    tufts = Path()
    for x, y, size in ((-0.2, -0.22, 0.24), (0.1, -0.3, 0.15), (-0.3, 0.1, 0.14), (0.28, 0.26, 0.11)):
        pen.wash(pen.blob(x, y, size, 0.3), pen.pale(pen.art.moss, 0.5))
        for _ in range(round(size * (10 if pen.small else 50))):
            u, v = polar(x, y, size * pen.dice.uniform(0.3, 0.95), pen.dice.uniform(0, 360))
            tufts.arc(u, v, 0.024, pen.near(170, 40), pen.near(370, 40))
    pen.line(tufts, pen.dark(pen.art.moss, 0.35), 0.8)


def mushrooms(pen: Pen) -> None:
    for x, y, size in ((-0.2, -0.18, 0.15), (0.05, -0.28, 0.09), (-0.29, 0.12, 0.08), (0.27, 0.24, 0.1)):
        u, v = pen.near(x, 0.03), pen.near(y, 0.03)
        pen.part(Path().rect(u - size * 0.25, v, size * 0.5, size * 1.1, size * 0.2), pen.art.floor)
        cap = (
            Path()
            .move(u - size, v + size * 0.2)
            .curve(u - size, v - size * 1.1, u + size, v - size * 1.1, u + size, v + size * 0.2)
        )
        pen.part(
            cap.curve(u, v + size * 0.5, u, v + size * 0.5, u - size, v + size * 0.2), pen.pale(pen.art.cloth, 0.45)
        )
        for across, down in () if pen.small else ((-0.45, -0.1), (0.05, -0.42), (0.45, -0.05)):
            pen.wash(Path().circle(u + across * size, v + down * size, size * 0.14), pen.art.floor)


def papers(pen: Pen) -> None:
    for x, y in ((-0.22, -0.2), (-0.05, -0.14), (0.23, 0.22)):
        pen.writing(x, y, 0.2, 0.27, pen.near(0, 60))
    pen.rod(Path().segment(-0.35, 0.2, -0.12, pen.near(0.3, 0.05)), pen.art.wall, 0.05)


def rubble(pen: Pen) -> None:
    for size, count in ((0.025, 0 if pen.small else 9), (0.05, 4), (0.09, 2)):
        for _ in range(count):
            pen.stone(*polar(0, 0, pen.near(0.28, 0.09), pen.near(220, 110)), size, pen.art.wall)
