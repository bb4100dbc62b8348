"""What is built into a floor, seen from above: stairs, thresholds and pillars."""

import math
import random
from functools import cache

import shapely

from delvekit.printables.art.flagstones import crack
from delvekit.printables.art.hatching import hatching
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
        for band, share in ((0.17, 0.15), (0.12, 0.45), (0.07, 0.75)):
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
    picture.draw(noses, stroke=art.mortar, width=0.013)
    picture.draw(squares, stroke=blend(art.mortar, art.line, 0.3), width=0.03, rounded=False)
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
    """A column on its plinth, cut through and hatched like the rock, so that it reads as solid and not as a token."""
    art, picture, mitres, cut = theme.art, Picture(shared=True), Path(), Picture()
    picture.draw(Path().rect(-0.37, -0.37, 0.85, 0.85, 0.03), fill=art.shadow)
    picture.draw(Path().rect(-0.42, -0.42, 0.84, 0.84, 0.02), fill=art.wall, stroke=art.mortar, width=0.014)
    picture.draw(Path().polygon(((0.41, -0.41), (0.41, 0.41), (-0.41, 0.41))), fill=art.shadow)
    picture.draw(
        mitres.segment(-0.42, -0.42, 0.42, 0.42).segment(-0.42, 0.42, 0.42, -0.42), stroke=art.mortar, width=0.012
    )
    shaft = Path().polygon(
        (0.37 * math.cos(a), 0.37 * math.sin(a)) for a in (math.tau * (n + 0.5) / 8 for n in range(8))
    )
    cut.draw(shaft, fill=blend(art.floor, art.rock, 0.7))
    cut.draw(hatching(shapely.box(-0.6, -0.6, 0.6, 0.6), 0.28), stroke=art.hatch, width=0.009)
    picture.place(cut, clip=shaft)
    picture.draw(shaft, stroke=art.line, width=0.06, rounded=False)
    return picture
