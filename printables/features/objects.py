"""Features that stand on the floor. Each is centred on the origin, in squares."""

from delvekit.printables.art import fittings, furniture
from delvekit.printables.art.pen import Pen, polar
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture, Shape
from delvekit.printables.icons import icon


def figure(pen: Pen, name: str, fill: str, x: float = 0, y: float = 0, size: float = 0.8, turn: float = 0) -> None:
    """An icon, coloured and outlined to match what the pen draws."""
    inked = Picture()
    for mark in icon(name, fill).marks:
        if isinstance(mark, Shape):
            inked.draw(mark.path, stroke=pen.ink, width=0.036 / size)
            inked.draw(mark.path, fill=fill)
    pen.picture.place(inked, x, y, scale=size, turn=turn)


def _steel(pen: Pen) -> str:
    return pen.pale(pen.art.iron, 0.68)


def dwarven_skeleton(pen: Pen) -> None:
    pen.wash(pen.blob(0, 0, 0.44), pen.pale(pen.art.shadow, 0.3))
    figure(pen, "rpg:battered-axe", _steel(pen), 0.2, 0.08, 0.52)
    fittings.bones(pen)
    figure(pen, "own:skull", pen.art.floor, 0.14, -0.24, 0.3, 70)
    pen.body(Path().circle(-0.22, 0.18, 0.18), pen.art.wood)
    pen.part(Path().circle(-0.22, 0.18, 0.06), _steel(pen))


def weapon_rack(pen: Pen) -> None:
    for y in (-0.14, 0.28):
        pen.body(pen.box(0, y, 0.9, 0.11), pen.art.wood)
    for x, name in ((-0.26, "rpg:broadsword"), (0.26, "rpg:broadsword")):
        figure(pen, name, _steel(pen), x, 0, 0.6, 135)
    pen.rod(Path().segment(0, -0.25, 0, 0.42), pen.art.wood, 0.035)
    pen.part(Path().polygon(((0, -0.46), (0.07, -0.27), (0, -0.2), (-0.07, -0.27))), _steel(pen))


def bone_pile(pen: Pen) -> None:
    pen.wash(pen.blob(0, 0, 0.42), pen.art.shadow)
    for x, y in pen.ring(0, 0.02, 0.24, 8):
        figure(pen, "mdi:bone", pen.art.floor, x, y, 0.36, pen.dice.uniform(0, 180))
    figure(pen, "own:skull", pen.art.floor, 0, -0.03, 0.36, -12)


def barrel(pen: Pen) -> None:
    figure(pen, "own:barrel", pen.art.wood)


def _chest(pen: Pen, y: float = 0) -> None:
    pen.boards(0, y, 0.8, 0.52, 3)
    for x in (-0.25, 0.25):
        pen.part(pen.box(x, y, 0.09, 0.54), pen.pale(pen.art.iron, 0.3))
    pen.part(pen.box(0, y + 0.24, 0.15, 0.16), pen.art.flame)
    pen.line(Path().segment(0, y + 0.22, 0, y + 0.27), weight=2.4)


def closed_chest(pen: Pen) -> None:
    _chest(pen)


def gas_chest(pen: Pen) -> None:
    _chest(pen, 0.1)
    for x, y, radius in ((-0.3, -0.2, 0.15), (0.3, -0.22, 0.14), (-0.1, -0.28, 0.17), (0.12, -0.25, 0.16)):
        pen.part(pen.blob(x, y, radius), pen.pale(pen.art.moss, 0.2))


def treasure_chest(pen: Pen) -> None:
    pen.boards(0, -0.28, 0.8, 0.22, 1)
    pen.body(pen.box(0, 0.1, 0.8, 0.52), pen.art.wood)
    pen.part(pen.box(0, 0.1, 0.68, 0.4), pen.dark(pen.art.flame, 0.3))
    for _ in range(46):
        pen.part(Path().circle(pen.near(0, 0.28), pen.near(0.1, 0.14), 0.05), pen.art.flame)
    pen.stone(0.12, 0.06, 0.08, pen.art.cloth)
    pen.stone(-0.16, 0.14, 0.07, pen.art.water)


def bag_and_dagger(pen: Pen) -> None:
    figure(pen, "own:sack", pen.art.earth, -0.13, -0.05, 0.64)
    figure(pen, "rpg:plain-dagger", _steel(pen), 0.22, 0.14, 0.5)


def relics(pen: Pen) -> None:
    figure(pen, "rpg:scroll-unfurled", pen.art.parchment, -0.16, -0.12, 0.54)
    figure(pen, "rpg:crystal-wand", pen.art.water, 0.14, 0.1, 0.62)


def skull(pen: Pen) -> None:
    pen.wash(pen.blob(0, 0, 0.46, 0.08), pen.pale(pen.art.cloth, 0.55))
    pen.wash(Path().circle(0, 0, 0.22), pen.dark(pen.art.cloth, 0.4))
    figure(pen, "own:skull", pen.art.floor, size=0.64)


def dead_orc(pen: Pen) -> None:
    pen.wash(pen.blob(0.06, 0.1, 0.38, 0.25), pen.art.cloth)
    figure(pen, "own:orc", pen.art.moss, size=0.72, turn=-65)


def medallion(pen: Pen) -> None:
    cord = Path().move(0, -0.08).curve(-0.6, -0.2, -0.3, -0.55, 0, -0.36).curve(0.4, -0.5, 0.55, -0.15, 0, -0.08)
    pen.rod(cord, pen.art.wood, 0.02)
    pen.body(Path().circle(0, 0.15, 0.25), pen.art.flame)
    rays = (polar(0, 0.15, 0.1 if tip % 2 else 0.19, 22.5 * tip) for tip in range(16))
    pen.part(Path().polygon(rays), pen.pale(pen.art.flame, 0.6))


def war_helm(pen: Pen) -> None:
    figure(pen, "rpg:helmet", _steel(pen))


def prisoners(pen: Pen) -> None:
    for x, rags in ((-0.6, pen.art.cloth), (0, pen.art.moss), (0.6, pen.art.water)):
        pen.wash(pen.blob(x, 0.35, 0.36), pen.pale(pen.art.flame, 0.65))
        skin = pen.pale(pen.art.wood, 0.45)
        for side in (-1, 1):
            for link in range(4):
                pen.line(Path().ellipse(x + side * 0.21, -0.66 + 0.075 * link, 0.025, 0.05), weight=1.4)
            arm = ((x + side * 0.21, -0.38), (x + side * 0.23, -0.15), (x + side * 0.1, -0.02))
            leg = ((x + side * 0.07, 0.3), (x + side * pen.near(0.16, 0.04), 0.52), (x + side * 0.11, 0.76))
            pen.rod(Path().polyline(arm).polyline(leg), skin, 0.065)
            pen.part(pen.box(x + side * 0.21, -0.35, 0.11, 0.05), pen.art.iron)
        hem = ((0.15, 0.4), (0.07, 0.34), (0.01, 0.42), (-0.07, 0.34), (-0.15, 0.39))
        pen.body(Path().polygon((x + u, v) for u, v in ((-0.13, -0.07), (0.13, -0.07), *hem)), rags)
        pen.body(Path().circle(x + 0.02, -0.15, 0.11), skin)
        pen.part(Path().arc(x + 0.02, -0.15, 0.11, 160, 380).close(), pen.dark(pen.art.wood, 0.5))
    for stone in range(4):
        pen.body(pen.box(0.46 * stone - 0.69, -0.8, 0.46, 0.22), pen.art.wall)


def table(pen: Pen) -> None:
    pen.boards(0, 0, 1.8, 0.76, 4)
    pen.wash(pen.blob(0.08, 0.06, 0.2, 0.35), pen.dark(pen.art.cloth, 0.15))
    for x, name in ((-0.55, "mdi:handcuffs"), (0.05, "rpg:bone-knife"), (0.58, "rpg:meat-hook")):
        figure(pen, name, _steel(pen), x, 0, 0.48)


def brazier(pen: Pen) -> None:
    furniture.brazier(pen)
