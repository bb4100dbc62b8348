"""The floor as a few large, flat boards, each a rectangle of the map with the rock between its rooms."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from delvekit.layouts.grid import bounds, column_name
from delvekit.layouts.model import Level
from delvekit.printables.tiles.packing import Bin, Size, fits, pack
from delvekit.printables.tiles.pieces import Rect

# Ways to price a board: the squares of paper that one more is worth, and the narrowest strip that it may leave on
# its sheet without paying for it. Each is tried, and the packing decides.
_PRICES = ((26, 1), (26, 2), (26, 3), (16, 2), (20, 3), (33, 1), (40, 2))
_ENOUGH_SHEETS = 11  # which leaves the whole kit at 20; below that, fewer boards count for more than less paper
_LARGEST_BLOCK = 1400  # squares that are searched at once; the search's memory grows with their square
_NO_WAY = 9999

Floor = NDArray[np.bool_]  # by x, and then y


class Boards(Struct, frozen=True):
    rects: tuple[Rect, ...]  # in reading order
    sheets: list[Bin]

    @property
    def lettered(self) -> list[tuple[str, Rect]]:
        """Letters, since so much that is printed on a board is numbered."""
        return [(column_name(index).upper(), rect) for index, rect in enumerate(self.rects)]


def plan_boards(level: Level, boxes: Sequence[Size]) -> Boards:
    cells = [cell for space in level.spaces for cell in space.cells]
    left, top, right, bottom = bounds(cells)
    floor = np.zeros((right - left, bottom - top), bool)
    floor[tuple((np.array(cells) - (left, top)).T)] = True
    ways: list[list[Rect]] = [[] for _ in _PRICES]
    for block in _blocks(floor, Rect(0, 0, *floor.shape)):
        for way, rects in zip(ways, _divided(_part(floor, block), boxes), strict=True):
            way += [rect._replace(x=rect.x + block.x + left, y=rect.y + block.y + top) for rect in rects]
    ordered = dict.fromkeys(tuple(sorted(way, key=lambda rect: (rect.y, rect.x))) for way in ways)
    plans = (Boards(each, pack([rect[2:] for rect in each], boxes)) for each in ordered)
    return min(plans, key=lambda plan: (max(len(plan.sheets), _ENOUGH_SHEETS), len(plan.rects), len(plan.sheets)))


def _part(floor: Floor, rect: Rect) -> Floor:
    return floor[rect.x : rect.x + rect.width, rect.y : rect.y + rect.height]


def _halves(rect: Rect, upright: bool, at: int) -> tuple[Rect, Rect]:
    x, y, width, height = rect
    if upright:
        return Rect(x, y, at, height), Rect(x + at, y, width - at, height)
    return Rect(x, y, width, at), Rect(x, y + at, width, height - at)


def _blocks(floor: Floor, rect: Rect) -> Iterator[Rect]:
    """A large map is first parted near its middle, where there is least floor."""
    if rect.width * rect.height <= _LARGEST_BLOCK:
        yield rect
        return
    upright = rect.width > rect.height
    squares = _part(floor, rect).sum(axis=1 if upright else 0)
    third = len(squares) // 3
    for half in _halves(rect, upright, third + int(squares[third:-third].argmin())):
        yield from _blocks(floor, half)


def _divided(floor: Floor, boxes: Sequence[Size]) -> list[list[Rect]]:
    """For each of `_PRICES`, the cheapest boards that straight cuts, one after another, can make of a floor."""
    across, down = floor.shape
    totals = np.pad(floor.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    # The least cost of every rectangle, by its width, height and place. It is filed by its north-west corner, and
    # again by its east and by its south edge, so that all the cuts of one size are a slice of each.
    shape = (across + 1, down + 1, across + 1, down + 1, len(_PRICES))
    least, by_east, by_south = (np.zeros(shape, np.int16) for _ in range(3))
    for width in range(1, across + 1):
        for height in range(1, down + 1):
            xs, ys = slice(across - width + 1), slice(down - height + 1)
            costs = np.broadcast_to(_whole(width, height, boxes), least[width, height, xs, ys].shape)
            if width > 1:
                parts = least[1:width, height, xs, ys] + by_east[width - 1 : 0 : -1, height, width:, ys]
                costs = np.minimum(costs, parts.min(axis=0))
            if height > 1:
                parts = least[width, 1:height, xs, ys] + by_south[width, height - 1 : 0 : -1, xs, height:]
                costs = np.minimum(costs, parts.min(axis=0))
            held = totals[width:, height:] - totals[xs, height:] - totals[width:, ys] + totals[xs, ys]
            costs = np.where(held[..., None] > 0, costs, 0)
            least[width, height, xs, ys] = by_east[width, height, width:, ys] = costs
            by_south[width, height, xs, height:] = costs

    def boards(rect: Rect, way: int) -> list[Rect]:
        def cost(part: Rect) -> int:
            return int(least[part.width, part.height, part.x, part.y, way])

        if not cost(rect):
            return []
        cuts = (_halves(rect, upright, at) for upright in (True, False) for at in range(1, rect[2 if upright else 3]))
        pair = next((pair for pair in cuts if sum(map(cost, pair)) == cost(rect)), None)
        return [board for half in pair for board in boards(half, way)] if pair else [rect]

    return [boards(Rect(0, 0, across, down), way) for way in range(len(_PRICES))]


def _whole(width: int, height: int, boxes: Sequence[Size]) -> NDArray[np.int16]:
    """The cost of a rectangle as one board, by each of `_PRICES`."""
    short, long = sorted((width, height))
    sheets = [sorted(map(int, box)) for box in boxes if fits((width, height), box)]

    def paper(strip: int) -> int:
        return min((a if a - short < strip else short) * (b if b - long < strip else long) for a, b in sheets)

    return np.array([cost + paper(strip) if sheets else _NO_WAY for cost, strip in _PRICES], np.int16)
