"""Cutting a space into as few rectangles as will each fit a sheet."""

import math
from collections.abc import Sequence
from random import Random

from delvekit.layouts.grid import block, bounds
from delvekit.layouts.model import Cell, Space
from delvekit.printables.tiles.packing import Size, fits
from delvekit.printables.tiles.pieces import LIP, WALL, Face, Rect

_ATTEMPTS = 10


class Cutter:
    """Cuts up one space. `walls` are the level's; flat tiles have no flaps for them."""

    def __init__(
        self,
        space: Space,
        walls: set[Face],
        boxes: Sequence[Size],
        folded: bool,
        flaps: frozenset[Face] = frozenset(),
    ) -> None:
        self.flaps = flaps  # walls that may be doorways
        self.cells = set(space.cells)
        self.walls, self.boxes, self.folded = walls, boxes, folded
        self._rims: dict[Rect, list[tuple[list[Face], bool]]] = {}
        self._halvings: dict[Rect, list[tuple[Rect, Rect]]] = {}

    def rects(self) -> tuple[Rect, ...]:
        """They depend on this space alone, so its pieces serve again when another part of the floor changes."""
        rng = Random(0)
        found: dict[tuple[Rect, ...], tuple[int, int]] = {}
        # A shape with many corners has many more ways to go wrong.
        attempts, attempt = _ATTEMPTS, 0
        stranded: list[Cell] = []
        while attempt < attempts:
            rects = _in_order([part for rect in self._cover(stranded, rng) for part in self._fitted(rect, rng)])
            slivers = [(rect.x, rect.y) for rect in rects if min(rect.width, rect.height) == 1]
            # Cells that were left over as slivers get the first pick in later attempts.
            stranded = list(dict.fromkeys(slivers + stranded))
            found[rects] = (len(slivers), len(rects))
            attempts = 1 if len(rects) == 1 else _ATTEMPTS + 2 * min(min(found.values())[1], _ATTEMPTS)
            attempt += 1
        return min(found, key=lambda rects: (found[rects], sum(math.prod(self._size(rect)) for rect in rects)))

    def _size(self, rect: Rect) -> Size:
        """The most paper that one rectangle can take, with its flaps and lips."""
        if not self.folded:
            return rect.width, rect.height
        north, east, south, west = (WALL if walled else LIP for _, walled in self._sides(rect))
        return west + rect.width + east, north + rect.height + south

    def _sides(self, rect: Rect) -> list[tuple[list[Face], bool]]:
        """The faces of each side, and whether any is a wall."""
        if rect not in self._rims:
            self._rims[rect] = [(faces, not self.walls.isdisjoint(faces)) for faces in map(rect.rim, range(4))]
        return self._rims[rect]

    def _fits(self, rect: Rect) -> bool:
        floor = rect.width, rect.height
        return any(fits(floor, box) and fits(self._size(rect), box) for box in self.boxes)

    def _cover(self, first: Sequence[Cell], rng: Random) -> list[Rect]:
        """Cover the space by growing rectangles from the `first` cells, and then from random ones."""
        left, top, right, bottom = bounds(self.cells)
        if (right - left) * (bottom - top) == len(self.cells):
            return [Rect(left, top, right - left, bottom - top)]
        rects, free = [], set(self.cells)
        while free:
            start = rng.choice([cell for cell in first if cell in free] or sorted(free))
            grown = [_grown(start, free, sides) for sides in ((0, 2, 1, 3), (1, 3, 0, 2))]
            rects.append(rng.choice([rect for rect in grown if min(rect.width, rect.height) > 1] or grown))
            free.difference_update(block(*rects[-1]))
        return rects

    def _halves(self, rect: Rect) -> list[tuple[Rect, Rect]]:
        """The neatest cuts that leave two parts which both fit: no sliver, and no seam in the middle of a doorway."""
        if rect not in self._halvings:
            cuts = [
                (upright, at) for upright in (False, True) for at in range(1, rect.width if upright else rect.height)
            ]
            flaws = {}
            for upright, at in cuts:
                pair = _cut(rect, upright, at)
                slivers = sum(min(part.width, part.height) == 1 for part in pair)
                flaws[pair] = (slivers, self._splits_doorway(rect, upright, at))
            self._halvings[rect] = []
            for flaw in sorted(set(flaws.values())):
                self._halvings[rect] = [pair for pair in flaws if flaws[pair] == flaw and all(map(self._fits, pair))]
                if self._halvings[rect]:
                    break
        return self._halvings[rect]

    def _splits_doorway(self, rect: Rect, upright: bool, at: int) -> bool:
        first, second = (self._sides(rect)[side][0] for side in ((0, 2) if upright else (1, 3)))
        pairs = [faces[at - 1 : at + 1] for faces in (first, second[::-1])]
        return any(self.walls.isdisjoint(pair) or self.flaps.issuperset(pair) for pair in pairs)

    def _fitted(self, rect: Rect, rng: Random) -> list[Rect]:
        if self._fits(rect):
            return [rect]
        if halvings := self._halves(rect):
            return list(rng.choice(halvings))
        # Too large for two sheets: take off one of several equal strips, as wide or as long as a sheet allows.
        upright, longer = rect.width > rect.height, max(rect.width, rect.height)
        side, flaps = rng.choice(self.boxes[0]), rng.choice((0.5, 1.5))
        reach = max(1, int(side - flaps if self.folded else side))
        strip = math.ceil(longer / max(2, math.ceil(longer / reach)))
        return [part for half in _cut(rect, upright, strip) for part in self._fitted(half, rng)]


def _in_order(rects: list[Rect]) -> tuple[Rect, ...]:
    return tuple(sorted(rects, key=lambda rect: (rect.y, rect.x)))


def _cut(rect: Rect, upright: bool, at: int) -> tuple[Rect, Rect]:
    x, y, width, height = rect
    if upright:
        return Rect(x, y, at, height), Rect(x + at, y, width - at, height)
    return Rect(x, y, width, at), Rect(x, y + at, width, height - at)


def _grown(start: Cell, free: set[Cell], sides: Sequence[int]) -> Rect:
    """The rectangle that a cell becomes when each side in turn is pushed out as far as it will go."""
    x, y, width, height = *start, 1, 1
    for side in sides:
        if side % 2:
            while all((x + width if side == 1 else x - 1, y + down) in free for down in range(height)):
                x, width = x - (side == 3), width + 1
        else:
            while all((x + across, y + height if side == 2 else y - 1) in free for across in range(width)):
                y, height = y - (side == 0), height + 1
    return Rect(x, y, width, height)
