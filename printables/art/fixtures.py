"""What is built into a floor, seen from above: stairs, thresholds and pillars."""

import math
import random
from functools import cache

from delvekit.printables.art.flagstones import crack
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import Theme, blend

_TREADS = 3  # to a square


@cache
def stairs(width: int, length: int, theme: Theme) -> Picture:
    """Steps that come down along y from the origin, in the middle of the top one. Bold lines part the squares."""
    art, dice, left = theme.art, random.Random(length), -width / 2
    picture, noses, squares, cracks = Picture(shared=True), Path(), Path(), Path()
    for step in range(length * _TREADS):
        y, depth = step / _TREADS, step / (length * _TREADS)
        for band, share in ((0.13, 0.3), (0.065, 0.75)):
            picture.draw(Path().rect(left, y, width, band), fill=blend(art.floor, art.shadow, share + depth / 4))
        if step % _TREADS:
            noses.polyline((left + part / 4, y + dice.uniform(-0.007, 0.007)) for part in range(width * 4 + 1))
        if dice.random() < 0.4:
            crack(cracks, dice, (dice.uniform(left + 0.2, -left - 0.2), y + 1 / _TREADS), 270, 0.2)
    for row in range(length + 1):
        squares.segment(left, row, -left, row)
    for column in range(1, width):
        squares.segment(left + column, 0, left + column, length)
    picture.draw(cracks, fill=art.mortar)
    picture.draw(noses, stroke=art.grid, width=0.011)
    picture.draw(squares, stroke=art.mortar, width=0.028, rounded=False)
    return picture


@cache
def threshold(width: float, theme: Theme) -> Picture:
    """A sill of small stones along x, centred on the origin. Half of it lies on each side of the doorway."""
    picture, stones, count = Picture(shared=True), Path(), round(width * 3)
    for stone in range(count):
        stones.rect(width * (stone / count - 0.5) + 0.008, -0.14, width / count - 0.016, 0.28, 0.035)
    picture.draw(stones, fill=theme.art.wall, stroke=theme.art.mortar, width=0.013)
    return picture


@cache
def pillar(theme: Theme) -> Picture:
    """A fluted column on a plinth that fills its square, so that it is not taken for a token."""
    art, picture = theme.art, Picture(shared=True)
    picture.draw(Path().rect(-0.38, -0.38, 0.94, 0.94, 0.08), fill=art.shadow)
    picture.draw(Path().rect(-0.44, -0.44, 0.88, 0.88, 0.02), fill=art.wall, stroke=art.line, width=0.035)
    mitres, shaft, cut = Path(), Path(), Path()
    for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        mitres.segment(0.44 * x, 0.44 * y, 0.25 * x, 0.25 * y)
    picture.draw(mitres, stroke=art.mortar, width=0.012)
    picture.draw(Path().circle(0, 0, 0.38), fill=art.floor, stroke=art.line, width=0.014)
    radii = [0.31, 0.28, 0.27, 0.28] * 14
    shaft.polygon((r * math.cos(n * math.tau / 56), r * math.sin(n * math.tau / 56)) for n, r in enumerate(radii))
    picture.draw(shaft, fill=art.rock, stroke=art.line, width=0.026)
    for line in range(-3, 4):
        half = math.sqrt(0.27**2 - (line * 0.07) ** 2)
        cut.segment(-half, line * 0.07, half, line * 0.07)
    section = Picture()
    section.draw(cut, stroke=art.hatch, width=0.012)
    picture.place(section, turn=-45)
    return picture
