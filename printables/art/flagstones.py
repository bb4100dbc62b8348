"""One flagstone to a square, so that the joints are the grid. Wear keeps to the edges, clear of the figures."""

import math
import random
from functools import cache

from delvekit.layouts.model import Point
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import Theme, blend

VARIETIES = 36


def _turned(point: Point, quarters: int) -> Point:
    x, y = point
    return ((x, y), (-y, x), (-x, -y), (y, -x))[quarters]


def _slab(dice: random.Random) -> list[Point]:
    """A worn outline, clockwise, just inside the square round the origin."""
    points: list[Point] = []
    for side in range(4):
        edge = 0.5 - dice.uniform(0.012, 0.02)
        wear = (0.07, 0.15) if dice.random() < 0.14 else (0.02, 0.05)
        a, b = dice.uniform(*wear), dice.uniform(*wear)
        run = [(-edge, -edge + a), (-edge + b * 0.3, -edge + a * 0.35), (-edge + b, -edge)]
        run.append((dice.uniform(-0.28, -0.18), -edge + dice.uniform(-0.004, 0.007)))
        if dice.random() < 0.22:
            x = dice.uniform(-0.12, 0.12)
            run += [(x - 0.04, -edge), (x, -edge + dice.uniform(0.018, 0.035)), (x + 0.05, -edge)]
        run.append((dice.uniform(0.2, 0.3), -edge + dice.uniform(-0.004, 0.007)))
        points += [_turned(point, side) for point in run]
    return points


def crack(path: Path, dice: random.Random, start: Point, heading: float, length: float) -> None:
    """Add a jagged crack that tapers to nothing, as a shape to fill. `heading` is in degrees from east."""
    x, y = start
    left, right = [], []
    for step in range(6):
        angle, half = math.radians(heading + dice.uniform(10, 42) * (-1) ** step), 0.008 * (1 - step / 5.5)
        left.append((x + half * math.sin(angle), y - half * math.cos(angle)))
        right.append((x - half * math.sin(angle), y + half * math.cos(angle)))
        stride = length / 5 * dice.uniform(0.6, 1.4)
        x, y = x + stride * math.cos(angle), y + stride * math.sin(angle)
    path.polygon(left + right[::-1])


def pebble(path: Path, dice: random.Random, x: float, y: float, size: float) -> None:
    angles = [(corner + dice.uniform(-0.3, 0.3)) * math.tau / 6 for corner in range(6)]
    path.polygon((x + size * math.cos(a), y + size * math.sin(a) * dice.uniform(0.6, 0.9)) for a in angles)


def _flaking(dice: random.Random) -> Path:
    """The ragged rims of layers that have flaked away from one corner."""
    path, reach = Path(), dice.uniform(0.26, 0.42)
    for radius, steps in ((reach, range(1, 10)), (reach * 0.65, range(2, dice.randint(6, 9)))):
        rim = [(radius + dice.uniform(-0.025, 0.025), step * math.pi / 20) for step in steps]
        path.polyline((-0.5 + r * math.cos(angle), 0.5 - 0.8 * r * math.sin(angle) - 0.02) for r, angle in rim)
    return path


@cache
def flagstone(variety: int, theme: Theme) -> Picture:
    """The joints and wear of one square, centred on the origin. The floor's colour shows through."""
    art, dice = theme.art, random.Random(variety)
    stone, slab = Picture(shared=True), _slab(dice)
    stone.draw(Path().rect(-0.5, -0.5, 1, 1).polygon(slab[::-1]), fill=blend(art.shadow, art.grid, 0.35))
    stone.draw(Path().polygon(slab), stroke=art.grid, width=0.008)
    specks, cracks, pebbles = Path(), Path(), Path()
    for side in dice.sample(range(4), dice.randint(1, 2)):
        for _ in range(dice.randint(2, 6)):
            x, y = _turned((dice.uniform(0.16, 0.42), dice.uniform(0.22, 0.42)), side)
            specks.segment(x, y, x + dice.choice((0.002, 0.002, 0.016)), y)
    stone.draw(specks, stroke=blend(art.floor, art.grid, 0.7), width=0.011)
    if variety % 4 == 3:
        stone.draw(_flaking(dice), stroke=blend(art.floor, art.grid, 0.6), width=0.008)
    if variety % 6 == 0:
        crack(cracks, dice, (dice.uniform(-0.3, -0.1), -0.485), dice.uniform(80, 115), dice.uniform(0.25, 0.42))
    if variety % 12 == 1:
        crack(cracks, dice, (0.2, -0.485), 50, 0.3)
        crack(cracks, dice, (0.485, -0.17), 215, 0.2)
    stone.draw(cracks, fill=art.mortar)
    if variety % 12 == 2:
        for x, y, size in ((0.33, 0.3, 0.052), (0.19, 0.38, 0.03), (0.39, 0.15, 0.022))[: 1 + variety // 12]:
            pebble(pebbles, dice, x + dice.uniform(-0.03, 0.03), y + dice.uniform(-0.03, 0.03), size)
    stone.draw(pebbles, fill=art.wall, stroke=art.mortar, width=0.009)
    return stone
