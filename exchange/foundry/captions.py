"""Rooms' letters and names on a Foundry scene, as hidden drawings, which only the host sees.

Map notes will not do. Players see any note whose journal entry is missing, and an entry gets its id only in the world.
"""

import textwrap
from collections.abc import Iterator
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from delvekit.exchange.foundry.journal import title_of
from delvekit.exchange.frame import Frame
from delvekit.exchange.pictures import room_labels
from delvekit.exchange.tokens import tokens_on
from delvekit.layouts.model import Dungeon, Level, Point, Space
from delvekit.printables.art.ground import ground_of
from delvekit.printables.maps.labels import clear_spots
from delvekit.printables.theme import Theme

_LETTER, _NAME = 0.7, 0.3  # the type's size, in squares
_NAME_WIDTH = 2  # squares, at which a name wraps
_CHARACTER = 0.15  # squares: the average width of one in a name
_SMALLEST_TYPE = 8  # pixels: Foundry refuses less


def captions(dungeon: Dungeon, level: Level, frame: Frame, theme: Theme) -> Iterator[dict[str, Any]]:
    def drawing(text: str, middle: Point, width: int, size: float) -> dict[str, Any]:
        x, y = frame.pixel((middle[0] - width / 2, middle[1] - 0.5))
        return {
            "x": x,
            "y": y,
            "shape": {"type": "r", "width": width * frame.pixels, "height": frame.pixels},
            "strokeWidth": 0,
            "text": text,
            "fontSize": max(round(frame.pixels * size), _SMALLEST_TYPE),
            "textColor": theme.page.accent.lower(),
            "hidden": True,
        }

    letters = {label.text: label.middle for label in room_labels(dungeon, level)}
    yield from (drawing(letter, middle, len(letter) + 1, _LETTER) for letter, middle in letters.items())
    ground = ground_of(level)
    marks = [(token.middle, token.size) for token in tokens_on(dungeon, level)]
    marks += [(middle, _LETTER) for middle in letters.values()]
    taken = shapely.union_all([shapely.Point(middle).buffer(side / 2, cap_style="square") for middle, side in marks])
    names = {space.id: name for space in level.spaces if (name := _caption(space, lettered=space.id in letters))}
    plates = [(_less(ground.floors[space], taken), _measure(name)) for space, name in names.items()]
    for name, middle in zip(names.values(), clear_spots(ground, plates), strict=True):
        yield drawing(name, middle, _NAME_WIDTH, _NAME)


def _caption(space: Space, *, lettered: bool) -> str:
    """A passage has no large letter, so its caption has the small one by which to find it in the journal."""
    if lettered:
        return space.name.strip()
    if space.name.strip():
        return title_of(space)
    return "" if space.kind == "entry" else space.id


def _less(floor: BaseGeometry, taken: BaseGeometry) -> BaseGeometry:
    free = floor.difference(taken)
    return floor if free.is_empty else free


def _measure(name: str) -> Point:
    """About how many squares it will cover, once Foundry has wrapped it."""
    lines = textwrap.wrap(name, int(_NAME_WIDTH / _CHARACTER)) or [name]
    return max(map(len, lines)) * _CHARACTER, len(lines) * _NAME
