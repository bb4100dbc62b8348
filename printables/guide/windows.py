"""A map that is too large to read on one page, in overlapping parts."""

import math
from collections.abc import Callable
from itertools import product

from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.guide.layout import Layout
from delvekit.printables.maps import fit_map

_LEAST = 7.0  # points a square, at which the labels of neighbouring pieces stay apart
_OVERLAP = 40.0  # points, so that every label is whole in some part
_CAPTION = 16.0


def is_legible(dungeon: Dungeon, width: float, height: float) -> bool:
    return fit_map(dungeon, width, height).scale >= _LEAST


def map_parts(
    layout: Layout, dungeon: Dungeon, height: float, draw: Callable[[float, float], Picture]
) -> list[Picture]:
    """Pictures as wide as the page and this high. `draw` makes the whole map, in a box of any width and height."""
    width = layout.width
    if is_legible(dungeon, width, height):
        whole = draw(width, height)
        whole.place(layout.north(), width - 14, 4)
        return [whole]
    tall = height - _CAPTION
    step_x, step_y = width - _OVERLAP, tall - _OVERLAP
    columns, rows = (
        max(1, math.ceil((_LEAST / fit_map(dungeon, *box).scale - _OVERLAP) / step))
        for box, step in (((1, 1e6), step_x), ((1e6, 1), step_y))
    )
    box = columns * step_x + _OVERLAP, rows * step_y + _OVERLAP
    whole, fit = Picture(*box, shared=True), fit_map(dungeon, *box)
    whole.place(draw(*box))
    spots = [fit.point(x + 0.5, y + 0.5) for space in dungeon.levels[0].spaces for x, y in space.cells]
    parts = []
    for row, column in product(range(rows), range(columns)):
        left, top = column * step_x, row * step_y
        if any(left < x < left + width and top < y < top + tall for x, y in spots):
            part = Picture(width, height)
            part.place(whole, -left, _CAPTION - top, clip=Path().rect(left, top, width, tall))
            part.draw(Path().rect(0, _CAPTION, width, tall), stroke=layout.colours.rule, width=0.6)
            where = f"Row {row + 1} of {rows}, column {column + 1} of {columns}"
            part.text(0, 11, f"{where}. North is up, and the parts overlap a little.", 9.5, layout.colours.ink, "bold")
            parts.append(part)
    return parts
