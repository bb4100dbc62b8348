"""Doors and portcullises, seen from the front."""

import math
import random
from functools import cache

from delvekit.printables.art.masonry import wall_face
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import Theme, blend

_FRAME = 0.16  # how thick the stones round the opening are
_ARCH_STONES = 9


@cache
def door_face(kind: str, width: float, height: float, theme: Theme) -> Picture:
    """A portcullis, or else a pair of planked doors, under a stone arch. Its foot is at y = height."""
    art, picture = theme.art, Picture(width, height, shared=True)
    half, spring = width / 2 - _FRAME - 0.12, height * 0.52
    rise = spring - _FRAME - 0.05

    def arch(share: float, out: float = 0.0) -> tuple[float, float]:
        angle = math.pi * share
        return width / 2 - (half + out) * math.cos(angle), spring - (rise + out) * math.sin(angle)

    left, right = width / 2 - half, width / 2 + half
    opening = Path().polygon([(left, height), *(arch(step / 36) for step in range(37)), (right, height)])
    picture.place(wall_face(width, height, theme, 2))
    filling = _portcullis if kind == "portcullis" else _leaves
    picture.place(filling(left, right, height, theme), clip=opening)
    frame = Path()
    for stone in range(_ARCH_STONES):
        shares = [(stone + part / 4) / _ARCH_STONES for part in range(5)]
        out = _FRAME + (0.035 if stone == _ARCH_STONES // 2 else 0.0)
        frame.polygon([*(arch(share, out) for share in shares), *map(arch, reversed(shares))])
    for course, out in enumerate((_FRAME + 0.05, _FRAME, _FRAME + 0.05)):
        tall = (height - spring - 0.007) / 3
        for x in (left - out, right):
            frame.rect(x, spring + course * tall, out, tall, 0.015)
    picture.draw(frame, fill=blend(art.wall, art.floor, 0.6), stroke=art.line, width=0.014)
    return picture


def _leaves(left: float, right: float, height: float, theme: Theme) -> Picture:
    art, dice, picture = theme.art, random.Random(5), Picture()
    middle, plank, dark = (left + right) / 2, (right - left) / 8, blend(art.wood, art.line, 0.6)
    grain, straps, rivets, rings = Path(), Path(), Path(), Path()
    for x in (left + plank * index for index in range(8)):
        colour = blend(art.wood, art.floor, dice.uniform(0, 0.35))
        picture.draw(Path().rect(x, 0, plank, height), fill=colour, stroke=dark, width=0.011)
        for _ in range(4):
            u, v = x + plank * dice.uniform(0.2, 0.8), dice.uniform(0.1, height - 0.15)
            grain.move(u, v).curve(u + 0.015, v + 0.07, u - 0.015, v + 0.14, u, v + dice.uniform(0.16, 0.3))
    picture.draw(grain, stroke=blend(art.wood, art.line, 0.25), width=0.006)
    for hinge, way in ((left, 1), (right, -1)):
        reach = (middle - left) * 0.74
        for y in (height * 0.47, height * 0.84):
            side = [(0, 0.032), (reach - 0.1, 0.024), (reach - 0.07, 0.055), (reach + 0.03, 0)]
            straps.polygon((hinge + way * u, y + v) for u, v in side + [(u, -v) for u, v in reversed(side)])
            for share in (0.12, 0.38, 0.64, 0.9):
                rivets.circle(hinge + way * reach * share, y, 0.01)
        straps.circle(middle - way * 0.09, height * 0.61, 0.028)
        rings.circle(middle - way * 0.09, height * 0.61 + 0.055, 0.05)
    picture.draw(straps, fill=art.iron)
    picture.draw(rivets, fill=art.wall)
    picture.draw(rings.segment(middle, 0, middle, height), stroke=art.line, width=0.017)
    return picture


def _portcullis(left: float, right: float, height: float, theme: Theme) -> Picture:
    art, picture, bars, rivets = theme.art, Picture(), Path(), Path()
    picture.draw(Path().rect(left, 0, right - left, height), fill=art.shadow)
    rails = [height * share for share in (0.33, 0.55, 0.77)]
    for y in rails:
        bars.rect(left, y - 0.02, right - left, 0.04)
    for x in (left + (right - left) * (bar + 0.5) / 8 for bar in range(8)):
        tip = height - 0.12
        bars.polygon([(x - 0.02, 0), (x + 0.02, 0), (x + 0.02, tip), (x, height), (x - 0.02, tip)])
        for y in rails:
            rivets.circle(x, y, 0.01)
    picture.draw(bars, fill=art.iron)
    picture.draw(rivets, fill=art.wall)
    return picture
