"""Coursed stone, or a cave's bare rock, for the fold-up walls."""

import random
from functools import cache
from itertools import pairwise

import shapely
from shapely.affinity import translate

from delvekit.printables.art.flagstones import crack
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import Theme, blend

_STRETCH = 7  # squares of wall before the stones repeat
_COURSE = 0.25
_JOINT = 0.011


def block(path: Path, dice: random.Random, left: float, top: float, right: float, bottom: float) -> None:
    """Add one dressed stone, with its corners knocked off, to fill a box but for the joint."""
    left, top, right, bottom = left + _JOINT, top + _JOINT, right - _JOINT, bottom - _JOINT
    points = []
    for x, y, across, down in ((left, top, 1, 1), (right, top, -1, 1), (right, bottom, -1, -1), (left, bottom, 1, -1)):
        a, b, lean = dice.uniform(0.012, 0.045) * across, dice.uniform(0.012, 0.04) * down, dice.uniform(0, 0.009)
        corner = [(x + lean * across, y + b), (x + a * 0.4, y + b * 0.4), (x + a, y + lean * down)]
        points += corner[:: across * down]
    path.polygon(points)


@cache
def _stretch(height: float, theme: Theme) -> Picture:
    """Stones from x = 0 that run on into the next stretch's."""
    art, dice, picture = theme.art, random.Random(3), Picture(shared=True)
    courses = max(1, round(height / _COURSE))
    tones = [Path(), Path(), Path()]
    undersides, cracks, pits = Path(), Path(), Path()
    for course in range(courses):
        top, bottom = height * course / courses, height * (course + 1) / courses
        joints = [(stone + course % 2 / 2 + dice.uniform(-0.2, 0.2)) / 2 for stone in range(_STRETCH * 2)]
        for left, right in pairwise([*joints, joints[0] + _STRETCH]):
            # Damp darkens the lowest course.
            block(
                dice.choices(tones, (5, 3, 1) if course < courses - 1 else (1, 3, 3))[0], dice, left, top, right, bottom
            )
            undersides.segment(left + dice.uniform(0.06, 0.15), bottom - 0.038, right - 0.055, bottom - 0.038)
            if dice.random() < 0.14:
                crack(cracks, dice, (dice.uniform(left + 0.1, right - 0.1), top + _JOINT), 90, 0.15)
            for _ in range(dice.choice((0, 0, 2, 3))):
                x, y = dice.uniform(left + 0.06, right - 0.08), dice.uniform(top + 0.06, bottom - 0.07)
                pits.segment(x, y, x + dice.uniform(0.002, 0.02), y)
    colours = (blend(art.wall, art.floor, 0.6), art.wall, blend(art.wall, art.shadow, 0.5))
    for path, colour in zip(tones, colours, strict=True):
        picture.draw(path, fill=colour, stroke=art.mortar, width=0.011)
    picture.draw(undersides, stroke=art.shadow, width=0.022)
    picture.draw(pits, stroke=art.grid, width=0.009)
    picture.draw(cracks, fill=art.mortar)
    return picture


@cache
def _crag(height: float, theme: Theme) -> Picture:
    """Tall, broken slabs from x = 0 that run on into the next stretch's."""
    art, dice, picture = theme.art, random.Random(4), Picture(shared=True)
    spots = [((n + dice.random()) / 5, dice.uniform(0, height / 2)) for n in range(_STRETCH * 5)]
    around = shapely.multipoints([(x + shift, y) for shift in (0, -_STRETCH, _STRETCH) for x, y in spots])
    slabs = shapely.get_parts(shapely.voronoi_polygons(around, ordered=True))[: len(spots)]
    slabs = shapely.intersection(
        shapely.transform(slabs, lambda at: at * (1, 2)), shapely.box(-1, -0.1, _STRETCH + 1, height + 0.1)
    )
    shade, cracks = Path(), Path()
    for slab in shapely.buffer(shapely.buffer(slabs, -0.04), 0.028, quad_segs=1):
        picture.draw(
            Path().geometry(slab), fill=blend(art.floor, art.rock, dice.uniform(0.3, 1)), stroke=art.mortar, width=0.013
        )
        if slab.area:
            shade.geometry(slab.buffer(-0.035, quad_segs=1).boundary.difference(translate(slab, -0.07, -0.07)))
            if dice.random() < 0.4:
                crack(cracks, dice, slab.centroid.coords[0], dice.choice((80, 260)), 0.14)
    picture.draw(shade, stroke=art.shadow, width=0.03)
    picture.draw(cracks, fill=art.mortar)
    return picture


def wall_face(length: float, height: float, theme: Theme, seed: int, *, natural: bool = False) -> Picture:
    """Masonry, or `natural` rock, from (0, 0) to (length, height), with its foot at y = height."""
    stones, outline = Picture(), Path().rect(0, 0, length, height)
    stones.draw(outline, fill=theme.art.shadow)
    x = -random.Random(seed).uniform(0.5, _STRETCH)
    while x < length + 0.5:
        stones.place((_crag if natural else _stretch)(height, theme), x)
        x += _STRETCH
    picture = Picture(length, height)
    picture.place(stones, clip=outline)
    return picture
