"""How a room's purpose shows in its floor: a pattern on each flagstone, or bare earth in place of them."""

from functools import cache
from typing import Literal

from delvekit.printables.art.flagstones import pebble
from delvekit.printables.art.pen import Pen, polar
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import Theme, blend

Paving = Literal["flags", "earth", "chequer", "bricks", "boards", "slabs"]

_PURPOSES: dict[Paving, tuple[str, ...]] = {
    "earth": ("cavern", "grotto", "den", "geode", "diggings", "tunnel"),
    "chequer": ("throne-room", "shrine", "gallery", "vault"),
    "bricks": ("forge", "cistern", "sluice", "cellar", "prison", "kitchen", "court", "river"),
    "boards": ("library", "barracks", "feast-hall", "tower"),
    "slabs": ("crypt", "ossuary", "tomb", "embalming-room"),
}


def paving_for(purpose: str) -> Paving:
    return next((paving for paving, purposes in _PURPOSES.items() if purpose in purposes), "flags")


def earth_colour(theme: Theme) -> str:
    return blend(theme.art.floor, theme.art.earth, 0.5)


@cache
def pattern(paving: Paving, variety: int, theme: Theme) -> Picture:
    """Marks for the square round the origin. They are far fainter than its edges, so the grid still counts."""
    art, pen, lines = theme.art, Pen(theme, variety, small=False), Path()
    if paving == "earth":
        _earth(pen, variety)
    elif paving == "bricks":
        for course, y in enumerate((-0.47, -0.157, 0.157)):
            if course:
                lines.segment(-0.46, y, pen.near(-0.05, 0.15), y).segment(pen.near(0.1, 0.15), y, 0.46, y)
            for x in (-0.24, 0.24) if course % 2 else (0,):
                lines.segment(pen.near(x, 0.01), y + 0.02, x, y + 0.3)
    elif paving == "boards":
        for y in (-0.25, 0, 0.25):
            lines.segment(-0.47, y, 0.47, pen.near(y, 0.005))
        for y in (-0.375, -0.125, 0.125, 0.375):
            x = pen.near(0, 0.2)
            lines.move(x - 0.15, y).curve(x, y - 0.04, x, y + 0.04, x + pen.near(0.15, 0.08), y)
    elif paving == "slabs" and variety % 2:
        lines.rect(-0.38, -0.38, 0.76, 0.76, 0.03)
    elif paving == "chequer":
        for x, y in ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)):
            pen.wash(Path().polygon(((x, y), (x * 0.78, y), (x, y * 0.78))), art.grid)
    pen.line(lines, pen.pale(art.grid, 0.6), 0.75)
    return pen.picture


def _earth(pen: Pen, variety: int) -> None:
    art, grit, pebbles, ridges = pen.art, Path(), Path(), Path()
    x, y = polar(0, 0, 0.26, pen.near(0, 180))
    for _ in range(14):
        u, v = pen.dice.triangular(-0.46, 0.46, x), pen.dice.triangular(-0.46, 0.46, y)
        grit.segment(u, v, u + pen.dice.choice((0.002, 0.002, 0.02)), v)
    for size in (0.055, 0.03, 0.022)[variety % 4 :]:
        pebble(pebbles, pen.dice, pen.near(x, 0.12), pen.near(y, 0.12), size)
    if variety % 3 == 0:
        for shift, length in ((0, 0.25), (0.06, 0.14)):
            ridges.polyline((n * length / 3 - x / 2, pen.near(shift - y - abs(n) * 0.02, 0.015)) for n in range(-3, 4))
    pen.line(grit, pen.dark(art.earth, 0.35))
    pen.line(ridges, pen.dark(art.earth, 0.25), 0.7)
    pen.picture.draw(pebbles, fill=art.wall, stroke=art.mortar, width=0.009)
