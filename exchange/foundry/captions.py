"""Rooms' letters and names on a Foundry scene, as hidden drawings, which only the host sees.

Map notes will not do. Players see any note whose journal entry is missing, and an entry gets its id only in the world.
"""

from collections.abc import Iterator
from typing import Any

import shapely

from delvekit.exchange.foundry.journal import title_of
from delvekit.exchange.frame import Frame
from delvekit.exchange.pictures import room_labels
from delvekit.layouts.geometry import cell_shape
from delvekit.layouts.model import Dungeon, Level, Point
from delvekit.printables.theme import Theme

_LETTER, _NAME = 0.7, 0.3  # the type's size, in squares
_NAME_WIDTH = 3  # squares, at which a name wraps
_NAME_DROP = 0.75  # from a letter's middle to its name's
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
    for space in level.spaces:
        if space.id in letters:
            x, y = letters[space.id]
            yield drawing(space.id, (x, y), len(space.id) + 1, _LETTER)
            if space.name.strip():
                yield drawing(space.name, (x, y + _NAME_DROP), _NAME_WIDTH, _NAME)
        else:  # a passage has a small label, by which to find its page in the journal
            x, y = shapely.point_on_surface(cell_shape(space.cells)).coords[0]
            yield drawing(title_of(space) if space.name.strip() else space.id, (x, y), _NAME_WIDTH, _NAME)
