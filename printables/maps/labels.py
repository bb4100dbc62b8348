"""Where each label of a map goes: near its middle, and clear of everything else."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from msgspec import Struct
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from delvekit.layouts.geometry import cell_shape
from delvekit.layouts.model import Cell, Level, Point
from delvekit.printables.art.ground import Ground
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.maps.signs import signed
from delvekit.printables.theme import Theme

_SMALLEST = 6.5  # points
_SEARCH = 3  # squares beyond a crowded room in which its label may stand


class Label(Struct, frozen=True):
    text: str
    size: float
    middle: Point
    plated: bool  # to be legible outside its room, or on a carpet

    def picture(self, theme: Theme) -> Picture:
        picture = Picture()
        if self.plated:
            width, height = _measure(self.text, self.size)
            plate = Path().rect(-width / 2, -height / 2, width, height, 1.5)
            picture.draw(plate, fill=theme.art.floor, stroke=theme.art.line, width=0.4)
        picture.label(0, 0, self.text, self.size, theme.page.accent, "title")
        return picture


def _measure(text: str, size: float) -> Point:
    """The box that a label needs round its middle. In the title face Q has a long tail, and J hangs low."""
    spare, height = 0.9 if "Q" in text else 0.14, 1.15 if "Q" in text or "J" in text else 0.85
    return text_width(text, "title", size) + size * spare, size * height


def _obstacles(ground: Ground) -> list[BaseGeometry]:
    """What no label should hide."""
    cells = [*ground.pillars, *(cell for marker, _ in ground.props if marker.blocks for cell in marker.cells)]
    cells += [cell for patch in ground.patches if not patch.passable or patch.kind == "bridge" for cell in patch.cells]
    return [*map(_square, cells), *(doorway.line.buffer(0.5, cap_style="flat") for doorway in ground.doorways)]


def _square(cell: Cell) -> BaseGeometry:
    """A little inside the square, so that a label may stand right beside it."""
    x, y = cell
    return shapely.box(x + 0.02, y + 0.02, x + 0.98, y + 0.98)


def clear_spots(ground: Ground, plates: Sequence[tuple[BaseGeometry, Point]]) -> list[Point]:
    """For each area and the size of its plate, the place nearest its middle that hides nothing, or else the middle."""
    obstacles, found = shapely.STRtree(_obstacles(ground)), []
    for area, size in plates:
        centre = area.centroid.coords[0]
        spots, boxes = _spots(area, 0, np.array(size) / 2)
        inside = (at for at in _clear(boxes, obstacles) if area.contains(boxes[at]))
        x, y = next((spots[at] for at in inside if ground.floor.contains(boxes[at])), centre)
        found.append((x, y))
    return found


def _clear(boxes: Any, obstacles: shapely.STRtree) -> list[int]:
    """The places in the list of the boxes that touch no obstacle."""
    touching = set(obstacles.query(boxes, "intersects")[0].tolist())
    return [index for index in range(len(boxes)) if index not in touching]


def _spots(area: BaseGeometry, beyond: int, half: NDArray[np.float64]) -> tuple[NDArray[np.float64], Any]:
    """Every half square in and `beyond` an area, from its middle outwards, and a box about each."""
    left, top, right, bottom = (round(side * 2) for side in area.bounds)
    reach = 2 * beyond
    spots = np.mgrid[left - reach : right + reach, top - reach : bottom + reach].reshape(2, -1).T / 2
    spots = spots[np.argsort(((spots - area.centroid.coords[0]) ** 2).sum(axis=1).round(6), kind="stable")]
    return spots, shapely.box(*(spots - half).T, *(spots + half).T)


def place_labels(level: Level, ground: Ground, tokens: Sequence[BaseGeometry], scale: float) -> list[Label]:
    """A label for every chamber that there is room for, on a map of `scale` points to a square."""
    # These have no plate as a rule, so even litter would spoil them.
    marked = [*signed(level), *(marker for marker, _ in ground.props if not marker.blocks)]
    taken = [*tokens, *_obstacles(ground), *(_square(cell) for marker in marked for cell in marker.cells)]
    labels = []
    patterned = [cell_shape(patch.cells) for patch in ground.patches if patch.passable]
    for space in level.spaces:
        if space.kind == "chamber" and (found := _find(space.id, ground, taken, patterned, scale)):
            labels.append(found[0])
            taken.append(found[1])
    return labels


def _find(
    name: str, ground: Ground, taken: list[BaseGeometry], patterned: list[BaseGeometry], scale: float
) -> tuple[Label, BaseGeometry] | None:
    """Try a large label on plain floor, then on a carpet or in shallows, then a small one, then one beside the room."""
    room = ground.floors[name]
    large, small = max(scale * 1.05, _SMALLEST), max(scale * 0.75, _SMALLEST)
    needed, wanted = shapely.STRtree(taken), shapely.STRtree(taken + patterned)
    for size, air, others, outside in (
        (large, 0.35, wanted, False),
        (large, 0.02, wanted, False),
        (large, 0.02, needed, False),
        (small, 0, needed, False),
        (small, 0.1, needed, True),
    ):
        spots, boxes = _spots(room, _SEARCH if outside else 0, np.array(_measure(name, size)) / scale / 2 + air)
        for index in _clear(boxes, others):
            if _beside(boxes[index], room, ground) if outside else room.contains(boxes[index]):
                plated = outside or any(boxes[index].intersects(patch) for patch in patterned)
                return Label(name, size, tuple(spots[index].tolist()), plated), boxes[index]
    return None


def _beside(box: BaseGeometry, room: BaseGeometry, ground: Ground) -> bool:
    """Whether a box is close to this room, and on no other floor."""
    return box.distance(room) < 1 and not any(box.intersects(o) for o in ground.floors.values() if o is not room)
