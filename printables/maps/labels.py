"""Where each chamber's label goes: near its middle, and clear of everything else."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.model import Level, Point
from delvekit.printables.art.ground import Ground
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.theme import Theme

_SMALLEST = 6.5  # points
_SEARCH = 3  # squares beyond a crowded room in which its label may stand


@dataclass(frozen=True)
class Label:
    text: str
    size: float
    middle: Point
    outside: bool  # of its room, and so in need of a plate to stand on

    def picture(self, theme: Theme) -> Picture:
        picture = Picture()
        if self.outside:
            width, height = _measure(self.text, self.size)
            plate = Path().rect(-width / 2, -height / 2, width, height, 1.5)
            picture.draw(plate, fill=theme.art.floor, stroke=theme.art.line, width=0.4)
        picture.label(0, 0, self.text, self.size, theme.page.accent, "title")
        return picture


def _measure(text: str, size: float) -> Point:
    """The box that a label needs round its middle. In the title face Q has a long tail, and J hangs low."""
    spare, height = 0.9 if "Q" in text else 0.14, 1.15 if "Q" in text or "J" in text else 0.85
    return text_width(text, "title", size) + size * spare, size * height


def place_labels(level: Level, ground: Ground, tokens: Sequence[BaseGeometry], scale: float) -> list[Label]:
    """A label for every chamber that there is room for, on a map of `scale` points to a square."""
    taken = [*tokens, *(shapely.box(x, y, x + 1, y + 1) for x, y in ground.pillars)]
    taken += [doorway.line.buffer(0.5, cap_style="flat") for doorway in ground.doorways]
    labels = []
    for space in level.spaces:
        if space.kind == "chamber" and (found := _find(space.id, ground, shapely.STRtree(taken), scale)):
            labels.append(found[0])
            taken.append(found[1])
    return labels


def _find(name: str, ground: Ground, taken: shapely.STRtree, scale: float) -> tuple[Label, BaseGeometry] | None:
    """Try a large label with air round it, then a small one, then a small one in the rock beside the room."""
    room = ground.floors[name]
    left, top, right, bottom = (round(side * 2) for side in room.bounds)
    centre, large = room.centroid.coords[0], max(scale * 1.05, _SMALLEST)
    small = max(scale * 0.75, _SMALLEST)
    for size, air, outside in ((large, 0.35, False), (large, 0.02, False), (small, 0, False), (small, 0.1, True)):
        reach = 2 * _SEARCH * outside
        across, down = (side / scale / 2 + air for side in _measure(name, size))
        spots = [(x / 2, y / 2) for x in range(left - reach, right + reach) for y in range(top - reach, bottom + reach)]
        for x, y in sorted(spots, key=lambda spot: math.dist(spot, centre)):
            box = shapely.box(x - across, y - down, x + across, y + down)
            if not taken.query(box).size and (_beside(box, room, ground) if outside else room.contains(box)):
                return Label(name, size, (x, y), outside), box
    return None


def _beside(box: BaseGeometry, room: BaseGeometry, ground: Ground) -> bool:
    """Whether a box is close to this room, and on no other floor."""
    return box.distance(room) < 1 and not any(box.intersects(o) for o in ground.floors.values() if o is not room)
