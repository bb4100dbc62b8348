"""A plan fitted into a box on a page, with its tokens and the labels of its rooms."""

import shapely
from msgspec import Struct

from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Dungeon, Marker, Point
from delvekit.printables.art.ground import Ground, ground_of
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.maps.labels import place_labels
from delvekit.printables.maps.plan import MARGIN, plan_picture
from delvekit.printables.maps.signs import sign_picture, signed
from delvekit.printables.maps.views import View, seeks_lair, shown, tokens_of
from delvekit.printables.theme import Theme
from delvekit.printables.tokens.faces import token_face

_NUMBERED_TOKEN = 12.0  # points across, at which the number is still 6 pt
_PLAIN_TOKEN = 7.0


class Fitting(Struct, frozen=True):
    """Where the table lies in a map: its top left corner is at (x, y), and a square is `scale` points."""

    scale: float
    x: float
    y: float

    def point(self, x: float, y: float) -> Point:
        return self.x + x * self.scale, self.y + y * self.scale


def extent(dungeon: Dungeon, view: View) -> tuple[float, float, float, float]:
    """Left, top, width and height of all that the plan draws, in squares."""
    left, top, right, bottom = bounds(cell for space in shown(dungeon.levels[0], view).spaces for cell in space.cells)
    return left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN


def fit_map(dungeon: Dungeon, width: float, height: float, *, view: View = "host") -> Fitting:
    """How `level_map` fits the plan into a box: as large as may be, and centred."""
    left, top, across, down = extent(dungeon, view)
    scale = min(width / across, height / down)
    return Fitting(scale, width / 2 - (left + across / 2) * scale, height / 2 - (top + down / 2) * scale)


def level_map(
    dungeon: Dungeon,
    theme: Theme,
    width: float,
    height: float,
    *,
    view: View = "host",
    tokens: bool = True,
    labels: bool = True,
    hatched: bool = True,
) -> Picture:
    """The map in a box of this many points."""
    level, fit = shown(dungeon.levels[0], view), fit_map(dungeon, width, height, view=view)
    picture, ground, taken = Picture(width, height), ground_of(level), []
    picture.place(plan_picture(level, theme, hatched=hatched), fit.x, fit.y, scale=fit.scale)
    for marker in signed(level) if tokens else []:
        picture.place(sign_picture(marker, theme), fit.x, fit.y, scale=fit.scale)
    # Numbered tokens may be larger than their square, so they go on top.
    for marker in sorted(tokens_of(level) if tokens else [], key=lambda token: token.number is not None):
        (x, y), size = _token_place(marker, ground, fit.scale)
        picture.place(token_face(marker, theme, lair=seeks_lair(dungeon)), *fit.point(x, y), scale=size)
        half = size / fit.scale / 2
        taken.append(shapely.box(x - half, y - half, x + half, y + half))
    for label in place_labels(level, ground, taken, fit.scale) if labels else []:
        picture.place(label.picture(theme), *fit.point(*label.middle))
    return picture


def _token_place(marker: Marker, ground: Ground, scale: float) -> tuple[Point, float]:
    """A token's middle in squares, and its size in points."""
    left, top, right, bottom = bounds(marker.cells)
    middle, squares = ((left + right) / 2, (top + bottom) / 2), min(right - left, bottom - top, 1.6)
    for flight in ground.flights:
        if marker.kind == "entrance" and marker.cells[0] in flight.space.cells:
            middle, squares = flight.at(0, 1), 1.4
    if marker.number:
        return middle, max(scale * max(squares, 1.2), _NUMBERED_TOKEN)
    return middle, max(scale * squares, _PLAIN_TOKEN)
