"""Props that block their squares, from above. Each is centred on the origin, with its back to the north."""

from delvekit.printables.art.pen import Pen, polar, smooth
from delvekit.printables.drawing.path import Path


def _hammer(pen: Pen, x: float, y: float, turn: float) -> None:
    pen.part(pen.box(x, y, 0.36, 0.04, turn), pen.art.wood)
    pen.part(pen.box(*polar(x, y, 0.15, turn), 0.08, 0.17, turn), pen.pale(pen.art.iron, 0.35))


def anvil(pen: Pen) -> None:
    pen.body(pen.box(0, -0.02, 0.66, 0.8), pen.art.wall)
    face = Path().move(-0.45, -0.1).curve(-0.3, -0.2, -0.22, -0.22, -0.12, -0.22).line(-0.12, -0.25).line(0.42, -0.24)
    face.line(0.42, 0.04).line(-0.12, 0.05).line(-0.12, 0.02).curve(-0.22, 0.02, -0.3, 0, -0.45, -0.1).close()
    feet = ((-0.15, -0.35), (0.08, -0.29), (0.27, -0.35), (0.27, 0.15), (0.08, 0.09), (-0.15, 0.15))
    pen.part(Path().polygon(feet), pen.pale(pen.art.iron, 0.2))
    pen.body(face, pen.pale(pen.art.iron, 0.55))
    pen.line(Path().segment(-0.12, -0.22, -0.12, 0.02).rect(0.29, -0.125, 0.05, 0.05))
    pen.detail(Path().segment(-0.05, -0.19, 0.22, -0.185).segment(-0.32, -0.12, -0.18, -0.16), pen.art.floor, 1.6)
    _hammer(pen, -0.02, 0.26, pen.near(0, 10))


def bookshelf(pen: Pen) -> None:
    art = pen.art
    pen.body(pen.box(0, -0.03, 1.86, 0.82), art.wood)
    for top in (-0.38, 0.0):
        for left in (-0.87, 0.03):
            pen.wash(Path().rect(left, top, 0.84, 0.32), pen.dark(art.wood, 0.45))
            x = left
            while (thick := pen.near(0.08, 0.025) * (2 if pen.small else 1)) < left + 0.85 - x:
                tall, colour = pen.near(0.27, 0.05), pen.dice.choice((art.cloth, art.moss, art.water, art.wall))
                if pen.dice.random() < 0.92:
                    pen.part(Path().rect(x, top + 0.32 - tall, thick, tall), pen.pale(colour, pen.near(0.35, 0.2)))
                    pen.detail(Path().rect(x, top + 0.38 - tall, thick, tall - 0.12), weight=0.5)
                x += thick


def brazier(pen: Pen) -> None:
    iron = pen.pale(pen.art.iron, 0.45)
    pen.rod(Path().segment(-0.39, -0.39, 0.39, 0.39).segment(-0.39, 0.39, 0.39, -0.39), iron, 0.06)
    pan = [polar(0, 0, 0.48 if corner % 2 else 0.39, 45 * corner) for corner in range(8)]
    pen.body(Path().polygon(pan), iron)
    pen.part(Path().polygon((x * 0.8, y * 0.8) for x, y in pan), pen.pale(pen.art.iron, 0.15))
    for x, y in [] if pen.small else pen.ring(0, 0, 0.24, 9):
        pen.stone(x, y, 0.05, pen.pale(pen.art.lava, 0.2))
    pen.flame(0, 0, 0.28)


def bunk(pen: Pen) -> None:
    art = pen.art
    pen.body(pen.box(0, -0.02, 1.8, 0.8), art.wood)
    pen.part(Path().rect(-0.84, -0.36, 1.68, 0.68, 0.06), art.wall)
    pen.part(smooth([(-0.8, -0.29), (-0.46, -0.27), (-0.5, 0), (-0.45, 0.25), (-0.81, 0.24), (-0.77, 0)]), art.floor)
    blanket, hem = pen.pale(pen.dice.choice((art.moss, art.cloth, art.water)), 0.45), pen.near(-0.3, 0.08)
    cover = Path().move(hem, -0.38).line(0.82, -0.38).line(0.83, 0.37).curve(0.5, 0.44, 0.1, 0.33, hem + 0.08, 0.41)
    pen.part(cover.close(), blanket)
    pen.part(Path().polygon(((hem, -0.38), (hem + 0.15, -0.38), (hem + 0.27, 0.39), (hem + 0.08, 0.41))), art.floor)
    folds = Path()
    for y in (-0.22, -0.02, 0.17):
        folds.move(pen.near(0.15, 0.1), y).curve(0.35, y - 0.06, 0.5, y + 0.08, pen.near(0.68, 0.08), y + 0.05)
    pen.detail(folds, pen.dark(blanket, 0.45))
    for x in (-0.88, 0.88):
        for y in (-0.39, 0.35):
            pen.part(pen.box(x, y, 0.12, 0.12), pen.dark(art.wood, 0.2))


def cage(pen: Pen) -> None:
    art, bars, straw = pen.art, Path(), Path()
    iron = pen.pale(art.iron, 0.4)
    pen.body(pen.box(0, 0, 1.76, 1.76), art.wall)
    for _ in range(70):
        x, y = pen.dice.triangular(-0.7, 0.5, -0.4), pen.dice.triangular(-0.7, 0.4, -0.4)
        straw.segment(x, y, *polar(x, y, 0.16, pen.near(30, 70)))
    pen.detail(straw, pen.dark(art.wood, 0.15), 1)
    pen.part(Path().ellipse(0.44, 0.5, 0.15, 0.15).ellipse(0.44, 0.5, 0.1, 0.1), pen.pale(art.wood, 0.3))
    for bar in range(1, 8):
        bars.segment(bar * 0.22 - 0.88, -0.86, bar * 0.22 - 0.88, 0.86)
    pen.line(bars, pen.pale(art.iron, 0.15), 1.4 if pen.small else 2.4)
    pen.rod(Path().rect(-0.85, -0.85, 1.7, 1.7).segment(-0.85, 0, 0.85, 0), iron, 0.05)
    for x in (-0.85, 0.85):
        for y in (-0.85, 0, 0.85):
            pen.part(pen.box(x, y, 0.13, 0.13), iron)
    pen.part(pen.box(0.33, 0.87, 0.17, 0.15), art.flame)


def desk(pen: Pen) -> None:
    art = pen.art
    pen.body(Path().rect(-0.24, 0, 0.48, 0.43, 0.1), pen.pale(art.cloth, 0.4))
    pen.part(pen.box(0, 0.41, 0.54, 0.08), art.wood)
    pen.boards(0, -0.12, 1.8, 0.64, 1)
    pen.part(pen.box(0, -0.11, 0.6, 0.4), pen.pale(art.cloth, 0.2))
    for x in (-0.13, 0.13):
        pen.writing(x, -0.11, 0.26, 0.33, 0)
    pen.writing(-0.6, -0.1, 0.24, 0.32, pen.near(-10, 20))
    pen.part(Path().circle(0.48, -0.02, 0.045), art.iron)
    pen.part(
        Path().move(0.48, -0.02).curve(0.55, -0.12, 0.7, -0.1, 0.8, 0.06).curve(0.7, 0.06, 0.6, 0, 0.48, -0.02),
        art.floor,
    )
    pen.candle(0.68, -0.27, 0.045)


def _fire(pen: Pen, x: float, y: float, reach: float) -> None:
    for share in (-0.6, 0.6, 0):
        pen.flame(x + reach * share, pen.near(y, 0.03), 0.23 - abs(share) * 0.1)


def furnace(pen: Pen) -> None:
    art, x, y = pen.art, -0.28, -0.1
    shell = Path().move(-0.92, -0.45).line(0.36, -0.45).line(0.36, -0.05).curve(0.36, 0.6, -0.92, 0.6, -0.92, -0.05)
    pen.body(shell.close(), art.wall)
    joints = (
        Path().segment(-0.6, -0.45, -0.6, -0.33).segment(-0.28, -0.45, -0.28, -0.33).segment(0.04, -0.45, 0.04, -0.33)
    )
    for angle in range(0, 181, 30):
        u, v = polar(0, 0, 1, angle)
        joints.segment(x, y, x + u * 0.63, y + v * 0.53)
    pen.line(joints)
    pit = Path().move(-0.73, -0.33).line(0.17, -0.33).line(0.17, -0.08).curve(0.17, 0.36, -0.73, 0.36, -0.73, -0.08)
    pen.part(pit.close(), pen.pale(art.iron, 0.2))
    _fire(pen, x, y, 0.4)
    pen.rod(Path().segment(0.3, -0.05, 0.92, -0.05), art.wood, 0.05)
    bellows = Path().move(0.42, -0.05).curve(0.95, -0.85, 0.98, 0.75, 0.42, -0.05)
    pen.body(bellows, pen.dark(art.wood, 0.15))
    pen.detail(Path().move(0.5, -0.05).curve(0.87, -0.58, 0.88, 0.48, 0.5, -0.05))
    _hammer(pen, 0.62, 0.34, 190)


def hearth(pen: Pen) -> None:
    art = pen.art
    pen.body(pen.box(0, -0.02, 1.84, 0.86), art.wall)
    pen.part(pen.box(0, -0.02, 1.2, 0.48), pen.pale(art.iron, 0.3))
    for stone in range(5):
        pen.part(pen.box(stone * 0.368 - 0.736, -0.35, 0.36, 0.2), pen.pale(art.shadow, pen.near(0.3, 0.3)))
    for x in (-0.76, 0.76):
        for y in (-0.09, 0.24):
            pen.part(pen.box(x, y, 0.32, 0.32), pen.pale(art.shadow, pen.near(0.3, 0.3)))
    pen.detail(Path().segment(-0.2, 0.22, -0.2, 0.4).segment(0.2, 0.22, 0.2, 0.4))
    for turn in (-14, 17):
        pen.part(pen.box(0, 0, 0.95, 0.1, turn), art.wood)
    _fire(pen, 0, -0.02, 0.36)


def stalagmites(pen: Pen) -> None:
    """Cones of dripstone, leaning a little so that their height shows."""
    art = pen.art
    cones = ((0.27, 0.06, 0.18, 0.5), (-0.12, 0.12, 0.27, 0.58), (-0.3, 0.36, 0.15, 0.42), (0.18, 0.36, 0.23, 0.48))
    for x, foot, half, tall in cones:
        tip, top = pen.near(x, 0.04), foot - tall
        cone = Path().move(x - half, foot).curve(x - half * 0.4, foot - tall * 0.4, tip - 0.04, top, tip, top)
        cone.curve(tip + 0.04, top, x + half * 0.4, foot - tall * 0.4, x + half, foot)
        pen.body(cone.curve(x + half / 2, foot + half / 2, x - half / 2, foot + half / 2, x - half, foot), art.rock)
        shade = ((tip, top + 0.04), (x + half * 0.85, foot - 0.01), (x + half * 0.2, foot + half * 0.25))
        pen.wash(Path().polygon(shade), pen.dark(art.rock, 0.22))
        rings = Path()
        for share in (0.2, 0.4, 0.6):
            y, reach = foot - tall * share, half * (1 - share) * 0.75
            rings.move(x - reach, y).curve(x - reach / 2, y + 0.03, x, y + 0.03, x + reach / 3, y + 0.025)
        pen.detail(rings)


def table(pen: Pen) -> None:
    art = pen.art
    for x in (-0.48, 0.48):
        for y in (-0.32, 0.32):
            pen.body(pen.box(pen.near(x, 0.08), y, 0.34, 0.26, pen.near(0, 8)), art.wood)
    pen.boards(0, 0, 1.82, 0.6, 3)
    for x, y in ((-0.55, -0.08), (0.5, 0.08)):
        pen.part(Path().circle(x, y, 0.12), art.floor)
        pen.detail(Path().circle(x, y, 0.075).segment(x + 0.17, y - 0.09, x + 0.18, y + 0.1))
        if not pen.small:
            pen.part(Path().circle(x * 0.5, -y * 1.8, 0.045), art.shadow)
    pen.candle(0, 0, 0.045)


def throne(pen: Pen) -> None:
    art, gilt = pen.art, pen.pale(pen.art.flame, 0.25)
    for half, front in ((0.93, 0.44), (0.72, 0.32)):
        step = [(half, -0.45), (half, front - 0.2), (half - 0.2, front)]
        (pen.body if half > 0.9 else pen.part)(Path().polygon(step + [(-x, y) for x, y in step[::-1]]), art.wall)
    pen.part(pen.box(0, 0.27, 0.44, 0.34), pen.pale(art.cloth, 0.45))
    pen.body(pen.box(0, -0.07, 0.66, 0.56), gilt)
    pen.part(Path().rect(-0.24, -0.24, 0.48, 0.41, 0.07), pen.pale(art.cloth, 0.1))
    pen.detail(Path().segment(-0.13, -0.14, 0.13, 0.07).segment(0.13, -0.14, -0.13, 0.07))
    for x in (-0.32, 0.32):
        pen.part(Path().rect(x - 0.06, -0.3, 0.12, 0.56, 0.055), gilt)
    crest = [(0.42, -0.24), (0.46, -0.44), (0.3, -0.35), (0.22, -0.44), (0.12, -0.35), (0, -0.47)]
    pen.body(Path().polygon(crest + [(-x, y) for x, y in crest[-2::-1]]), gilt)


def workbench(pen: Pen) -> None:
    iron = pen.pale(pen.art.iron, 0.55)
    pen.rod(Path().segment(0.58, 0.2, 0.58, 0.43).segment(0.46, 0.43, 0.7, 0.43), iron, 0.025)
    pen.body(pen.box(0.58, 0.32, 0.34, 0.09), iron)
    pen.boards(0, -0.08, 1.82, 0.72, 2)
    teeth = [(-0.6 + tooth * 0.03, -0.04 - tooth * 0.003 + tooth % 2 * 0.025) for tooth in range(21)]
    pen.part(Path().polygon([(0, -0.19), (-0.6, -0.25), *teeth]), iron)
    pen.part(Path().rect(-0.76, -0.26, 0.18, 0.23, 0.06), pen.dark(pen.art.wood, 0.25))
    _hammer(pen, 0.3, -0.12, pen.near(-50, 25))
    pen.part(pen.box(-0.2, 0.14, 0.6, 0.09, pen.near(0, 6)), pen.art.floor)
    pen.detail(Path().segment(0.6, -0.32, 0.7, 0.02).segment(0.72, -0.32, 0.6, 0.02), weight=1.8)
