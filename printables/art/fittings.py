"""Props that hug a wall, from above. The wall runs along y = -0.5, and a corner's other wall along x = -0.5."""

from itertools import pairwise

from delvekit.printables.art.pen import Pen, polar
from delvekit.printables.drawing.path import Path


def banner(pen: Pen) -> None:
    cloth = pen.pale(pen.art.cloth, 0.3)
    pen.part(Path().polygon(((-0.24, -0.42), (0.24, -0.42), (0.25, 0), (0, -0.12), (-0.23, 0))), cloth)
    pen.line(Path().polyline(((-0.17, -0.18), (0, -0.3), (0.17, -0.18))), pen.art.floor, 1.5 if pen.small else 4)
    pen.rod(Path().segment(-0.35, -0.42, 0.35, -0.42), pen.art.wood, 0.03)


def bench(pen: Pen) -> None:
    for x in (-0.6, 0.6):
        pen.part(pen.box(x, -0.3, 0.1, 0.32), pen.art.wood)
    for y in (-0.37, -0.25):
        pen.part(pen.box(0, y, 1.6, 0.12), pen.pale(pen.art.wood, 0.45))
        pen.grain(0, y, 1.6, 0.12)


def candles(pen: Pen) -> None:
    spots = ((-0.27, -0.33, 0.04), (0.27, -0.34, 0.035), (0, -0.3, 0.055), (-0.14, -0.2, 0.03), (0.15, -0.21, 0.035))
    for x, y, size in spots[: 3 if pen.small else 5]:
        pen.candle(pen.near(x, 0.03), pen.near(y, 0.02), size)


def chains(pen: Pen) -> None:
    iron = pen.pale(pen.art.iron, 0.25)
    for side in (-0.22, 0.22):
        point, heading = (side, -0.43), pen.near(90, 45)
        for link in range(pen.dice.randint(4, 5)):
            end = polar(*point, 0.075, heading)
            if link % 2 or pen.small:
                pen.line(Path().segment(*point, *end), iron, 1.4)
            else:
                pen.rod(Path().segment(*point, *end), pen.art.floor, 0.03)
            point, heading = end, pen.near(heading, 30)
        pen.rod(Path().arc(*polar(*point, 0.07, heading), 0.06, heading + 30, heading + 330), pen.art.shadow, 0.018)
        pen.part(pen.box(side, -0.45, 0.15, 0.07), iron)


def coal(pen: Pen) -> None:
    pen.wash(pen.blob(0, -0.24, 0.24), pen.pale(pen.art.shadow, 0.3))
    for _ in range(8 if pen.small else 30):
        x = pen.dice.triangular(-0.42, 0.42)
        y = -0.42 + pen.dice.random() * (0.45 - abs(x)) * 0.85
        pen.stone(x, y, pen.near(0.05, 0.02), pen.pale(pen.art.iron, pen.near(0.35, 0.2)))


def cobweb(pen: Pen) -> None:
    web, angles = Path(), (2, pen.near(24, 5), pen.near(46, 5), pen.near(68, 5), 88)
    for angle in angles:
        web.segment(-0.5, -0.5, *polar(-0.5, -0.5, pen.near(0.82, 0.06), angle))
    for radius in (0.38, 0.68) if pen.small else (0.18, 0.31, 0.44, 0.57, 0.71):
        for first, second in pairwise(angles):
            sag = polar(-0.5, -0.5, radius * 0.88, (first + second) / 2)
            web.move(*polar(-0.5, -0.5, radius, first)).curve(*sag, *sag, *polar(-0.5, -0.5, radius, second))
    pen.line(web, weight=0.75)


def niches(pen: Pen) -> None:
    art = pen.art
    pen.part(pen.box(0, -0.35, 1.84, 0.28), art.wall)
    for x in (-0.6, 0, 0.6):
        recess = Path().move(x - 0.22, -0.21).curve(x - 0.24, -0.53, x + 0.24, -0.53, x + 0.22, -0.21)
        pen.part(recess.close(), pen.dark(art.shadow, 0.25))
        if not pen.small:
            _bone(pen, pen.near(x, 0.02), -0.3, 0.1, pen.near(0, 18))


def _bone(pen: Pen, x: float, y: float, half: float, turn: float) -> None:
    path, ends = Path(), (polar(x, y, -half, turn), polar(x, y, half, turn))
    path.segment(*ends[0], *ends[1])
    for end, way in zip(ends, (turn + 180, turn), strict=True):
        for fork in (-55, 55):
            path.segment(*end, *polar(*end, 0.024, way + fork))
    pen.rod(path, pen.art.floor, 0.03)


def bones(pen: Pen) -> None:
    ribs = Path().segment(-0.36, -0.2, 0, -0.24)
    for rib in range(4):
        x, reach = -0.3 + rib * 0.08, 0.14 - abs(rib - 1) * 0.02
        ribs.move(x + 0.05, -0.22 - reach).curve(x - 0.03, -0.3, x - 0.03, -0.14, x + 0.05, -0.22 + reach)
    if pen.small:
        pen.line(ribs)
    else:
        pen.rod(ribs, pen.art.floor, 0.018)
    for x, y, half in ((0.16, 0.2, 0.16), (0.2, 0.24, 0.12), (-0.22, 0.26, 0.08)):
        _bone(pen, x, y, half, pen.dice.uniform(0, 180))


def straw(pen: Pen) -> None:
    colour = pen.pale(pen.art.flame, 0.65)
    for x in (-0.17, 0.15):
        pen.wash(pen.blob(x, -0.22, 0.25), colour)
    for ink in (pen.dark(pen.art.wood, 0.1), pen.dark(pen.art.wood, 0.4)):
        stalks = Path()
        for _ in range(7 if pen.small else 36):
            x, y, turn = pen.near(0, 0.34), pen.dice.triangular(-0.4, 0.15, -0.3), pen.near(0, 55)
            stalks.segment(*polar(x, y, -0.1, turn), *polar(x, y, 0.1, turn))
        pen.line(stalks, ink, 0.8)


def torch(pen: Pen) -> None:
    pen.wash(Path().arc(0, -0.48, 0.42, 0, 180).close(), pen.pale(pen.art.flame, 0.82))
    pen.part(pen.box(0, -0.45, 0.24, 0.07), pen.pale(pen.art.iron, 0.25))
    pen.rod(Path().segment(0, -0.44, 0, -0.26), pen.art.wood, 0.05)
    pen.flame(0, -0.22, 0.13)


def weapon_rack(pen: Pen) -> None:
    art, steel = pen.art, pen.pale(pen.art.iron, 0.7)
    for x in (-0.55, 0.55):
        pen.part(pen.box(x, -0.29, 0.09, 0.4), pen.pale(art.wood, 0.2))
    pen.rod(Path().segment(-0.88, -0.39, 0.7, -0.39).segment(-0.05, -0.24, 0.85, -0.24), art.wood, 0.022)
    pen.part(Path().polygon(((0.66, -0.39), (0.74, -0.44), (0.93, -0.39), (0.74, -0.34))), steel)
    axe = Path().move(0.04, -0.28).line(0.14, -0.28).line(0.22, -0.1).curve(0.13, -0.04, 0.05, -0.04, -0.04, -0.1)
    pen.part(axe.close(), steel)
    pen.part(Path().polygon(((-0.74, -0.25), (-0.22, -0.25), (-0.12, -0.215), (-0.22, -0.18), (-0.74, -0.18))), steel)
    pen.rod(Path().segment(-0.74, -0.29, -0.74, -0.14).segment(-0.88, -0.215, -0.74, -0.215), art.iron, 0.018)
