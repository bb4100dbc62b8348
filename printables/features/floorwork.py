"""Features that are part of the floor, from above. Each is centred on the origin, in squares."""

from delvekit.printables.art.pen import Pen, polar, smooth
from delvekit.printables.drawing.path import Path


def _rim(pen: Pen, radius: float, fill: str) -> None:
    """A round hole with a kerb of stones."""
    pen.body(Path().circle(0, 0, radius), pen.art.wall)
    joints = Path()
    for angle in range(10, 370, 30):
        joints.segment(*polar(0, 0, radius * 0.76, angle), *polar(0, 0, radius, angle))
    pen.line(joints)
    pen.part(Path().circle(0, 0, radius * 0.76), fill)


def rocks(pen: Pen) -> None:
    for x, y in pen.ring(0, 0, 0.37, 9):
        pen.stone(x, y, pen.near(0.06, 0.02), pen.art.wall)
    for x, y, radius in ((-0.18, -0.14, 0.21), (0.2, -0.08, 0.2), (-0.1, 0.2, 0.17), (0.17, 0.2, 0.14), (0, 0, 0.17)):
        corners = pen.ring(x, y, radius, 6)
        pen.body(Path().polygon(corners), pen.art.rock)
        pen.part(Path().polygon(((x, y), *corners[:3])), pen.dark(pen.art.rock, 0.18))


def trapdoor(pen: Pen) -> None:
    iron = pen.pale(pen.art.iron, 0.25)
    pen.part(pen.box(0, 0, 0.9, 0.9), pen.art.wall)
    pen.boards(0, 0, 0.74, 0.74, 4)
    for y in (-0.2, 0.2):
        pen.part(Path().polygon(((-0.42, y - 0.05), (0, y - 0.03), (0.08, y), (0, y + 0.03), (-0.42, y + 0.05))), iron)
    pen.rod(Path().circle(0.21, 0, 0.075), iron, 0.025)


def stake_pit(pen: Pen) -> None:
    pen.body(pen.box(0, 0, 0.88, 0.88), pen.art.shadow)
    pen.part(pen.box(0, 0, 0.74, 0.74), pen.art.chasm)
    for y in (-0.1, 0.11, 0.32):
        for x in (pen.near(across, 0.03) for across in (-0.24, 0, 0.24)):
            tip = (pen.near(x, 0.03), y - 0.25)
            pen.part(Path().polygon(((x - 0.06, y), tip, (x + 0.06, y))), pen.pale(pen.art.wood, 0.3))


def iron_grate(pen: Pen) -> None:
    pen.body(pen.box(0, 0, 0.84, 0.84), pen.art.chasm)
    bars = Path().rect(-0.38, -0.38, 0.76, 0.76)
    for along in (-0.19, 0, 0.19):
        bars.segment(along, -0.38, along, 0.38).segment(-0.38, along, 0.38, along)
    pen.rod(bars, pen.pale(pen.art.iron, 0.65), 0.045)


def air_grate(pen: Pen) -> None:
    _rim(pen, 0.42, pen.art.chasm)
    slats = Path().circle(0, 0, 0.31).circle(0, 0, 0.06)
    for angle in range(0, 360, 45):
        slats.move(*polar(0, 0, 0.06, angle))
        slats.curve(*polar(0, 0, 0.15, angle), *polar(0, 0, 0.24, angle + 12), *polar(0, 0, 0.31, angle + 32))
    pen.rod(slats, pen.art.flame, 0.03)


def slime_pit(pen: Pen) -> None:
    slime = pen.dark(pen.art.moss, 0.08)
    _rim(pen, 0.42, slime)
    pen.part(pen.blob(0.26, 0.27, 0.15, 0.3), slime)
    pen.wash(Path().circle(0, 0, 0.31), slime)
    for x, y in [*pen.ring(0, 0, 0.19, 5, 0.3), (0, 0)]:
        pen.part(Path().circle(x, y, pen.near(0.045, 0.02)), pen.pale(slime, 0.6))


def shaft_hole(pen: Pen) -> None:
    _rim(pen, 0.44, pen.art.mortar)
    for step, radius in enumerate((0.27, 0.2, 0.13), 1):
        pen.wash(Path().circle(0.015 * step, 0.015 * step, radius), pen.dark(pen.art.mortar, step / 3))


def portcullis(pen: Pen) -> None:
    iron, bars = pen.pale(pen.art.iron, 0.45), Path()
    for x in (0.2 * bar for bar in range(-3, 4)):
        bars.segment(x, -0.38, x, 0.24)
        pen.part(Path().polygon(((x - 0.055, 0.24), (x, 0.42), (x + 0.055, 0.24))), iron)
    pen.rod(bars, iron, 0.045)
    pen.rod(Path().segment(-0.8, -0.24, 0.8, -0.24).segment(-0.8, 0.06, 0.8, 0.06), iron, 0.055)
    for x in (-0.86, 0.86):
        for y in (-0.28, 0, 0.28):
            pen.body(pen.box(x, y, 0.22, 0.28), pen.art.wall)


def trip_wire(pen: Pen) -> None:
    for x in (-0.3, 0, 0.3):
        pen.body(pen.box(x, -0.33, 0.3, 0.18), pen.art.wall)
    pen.rod(Path().polyline(((-0.3, -0.22), (0.28, 0.28), (-0.34, 0.2))), pen.art.cloth, 0.018)
    for x, y in ((-0.3, -0.2), (0.28, 0.28), (-0.34, 0.2)):
        pen.body(Path().circle(x, y, 0.06), pen.art.wood)
    pen.part(Path().arc(0, 0.13, 0.07, 180, 360).line(0.09, 0.19).line(-0.09, 0.19).close(), pen.art.flame)


def pentagram(pen: Pen) -> None:
    red, points = pen.dark(pen.art.cloth, 0.45), [polar(0, 0.02, 0.37, 144 * tip - 90) for tip in range(5)]
    pen.wash(Path().circle(0, 0.02, 0.43), pen.pale(pen.art.cloth, 0.7))
    pen.line(Path().polygon(points).circle(0, 0.02, 0.37).circle(0, 0.02, 0.43), red, 1.8)
    for x, y in points:
        pen.candle(x, y, 0.03)


def cracked_stones(pen: Pen) -> None:
    corners = pen.ring(0, 0, 0.44, 8, 0.1)
    pen.wash(Path().polygon((x * 0.85, y * 0.85) for x, y in corners), pen.art.chasm)
    for (x, y), (u, v) in zip(corners, corners[1:] + corners[:1], strict=True):
        shard = ((0, 0), (x * 0.5 + pen.near(0, 0.03), y * 0.5), (x, y), (u, v), (u * 0.5, v * 0.5))
        shift = pen.near(0.07, 0.03)
        slab = Path().polygon((a * 0.88 + (x + u) * shift, b * 0.88 + (y + v) * shift) for a, b in shard)
        pen.part(slab, pen.pale(pen.art.shadow, pen.near(0.4, 0.3)))


def stairs(pen: Pen) -> None:
    pen.body(pen.box(0, 0, 1.84, 0.84), pen.art.wall)
    for step in range(8):
        pen.part(Path().rect(-0.84 + 0.18 * step, -0.34, 0.18, 0.68), pen.dark(pen.art.floor, step / 8.5))
    pen.body(pen.box(0.68, 0.01, 0.42, 0.76, 5), pen.art.rock)
    pen.rod(Path().circle(0.68, 0, 0.07), pen.art.iron, 0.015)


def liquid(pen: Pen) -> None:
    shore = [(x * 2.2, y) for x, y in pen.ring(0, 0, 0.41, 12, 0.16)]
    pen.body(smooth(shore), pen.art.water)
    pen.wash(smooth([(x * 0.7, y * 0.62) for x, y in shore]), pen.dark(pen.art.water, 0.12))
    ripples = Path().ellipse(-0.3, 0, 0.1, 0.06).ellipse(-0.3, 0, 0.22, 0.13).ellipse(0.36, 0.04, 0.13, 0.07)
    pen.line(ripples, pen.art.floor, 1.4)
