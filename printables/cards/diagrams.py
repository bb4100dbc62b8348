"""Small plans, on a grid, of the rules that are easier seen than read."""

import math

from delvekit.printables.cards.column import Column
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import icon


def _grid(column: Column, side: float, shaded: list[tuple[int, int]]) -> Picture:
    picture, shade, lines = Picture(3 * side, 3 * side + 2), Path(), Path()
    for x, y in shaded:
        shade.rect(x * side, y * side, side, side)
    for step in range(4):
        lines.segment(step * side, 0, step * side, 3 * side).segment(0, step * side, 3 * side, step * side)
    picture.draw(shade, fill=column.colour, opacity=0.25)
    picture.draw(lines, stroke=column.page.faint, width=0.5)
    return picture


def attack_zone(column: Column) -> Picture:
    """A figure that faces up the page, with its zone shaded and the backstab squares lettered."""
    side = 16.0
    picture = _grid(column, side, [(0, 0), (1, 0), (2, 0), (0, 1), (2, 1)])
    middle = 1.5 * side
    picture.draw(Path().circle(middle, middle, 6.5), fill=column.page.ink)
    arrow = [(0, -4.6), (3.6, 3.4), (0, 1.4), (-3.6, 3.4)]
    picture.draw(Path().polygon((middle + x, middle + y) for x, y in arrow), fill=column.page.paper)
    for x in range(3):
        picture.label((x + 0.5) * side, 2.5 * side, "B", 8.5, column.page.ink)
    return picture


def fireball(column: Column) -> Picture:
    side = 11.0
    picture = _grid(column, side, [(x, y) for x in range(3) for y in range(3)])
    picture.place(icon("mdi:fire", column.colour), 1.5 * side, 1.5 * side, scale=9)
    return picture


def clock(column: Column) -> Picture:
    """The directions that a d12 gives."""
    picture = Picture(58, 58)
    picture.draw(Path().circle(29, 29, 28), fill=column.page.tint, stroke=column.colour, width=0.7)
    for hour in range(1, 13):
        angle = math.radians(hour * 30)
        picture.label(29 + 22 * math.sin(angle), 29 - 22 * math.cos(angle), str(hour), 7, column.page.ink)
    picture.place(icon("mdi:dice-d12", column.colour), 29, 29, scale=20)
    return picture
