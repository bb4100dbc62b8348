"""The ways to cut a space into rectangles that each fit a sheet. The packer chooses among them."""

import math
from collections.abc import Sequence
from random import Random

from delvekit.layouts.grid import block, bounds
from delvekit.layouts.model import Cell, Space
from delvekit.printables.tiles.packing import Size, fits
from delvekit.printables.tiles.pieces import Cutting, Face, Rect, beyond, flap_depth

_ATTEMPTS = 10
_EXTRA_CUTS = 4


class Cutter:
    """Cuts up one space. `walls` and `tongues` are the level's; flat tiles have no flaps for either."""

    def __init__(
        self,
        space: Space,
        walls: set[Face],
        tongues: set[Face],
        boxes: Sequence[Size],
        folded: bool,
        flaps: frozenset[Face] = frozenset(),
    ) -> None:
        self.flaps = flaps  # walls that may be doorways
        self.cells, self.kind = set(space.cells), space.kind
        self.walls, self.boxes, self.folded = walls, boxes, folded
        self.tongues = frozenset(face for face in tongues if face[0] in self.cells)
        self._rims: dict[Rect, list[tuple[list[Face], bool]]] = {}
        self._halvings: dict[Rect, list[tuple[Rect, Rect]]] = {}

    def cuttings(self) -> list[Cutting]:
        """The cuttings with the fewest pieces come first. Some with one more follow, in case they save a sheet."""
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
        least = min(found.values())
        best = [rects for rects, flaws in found.items() if flaws == least]
        extra = []
        for _ in range(0 if self.kind == "entry" else _EXTRA_CUTS):
            *rest, largest = sorted(rng.choice(best), key=lambda rect: max(rect.width, rect.height))
            halvings = [pair for pair in self._halves(largest) if min(*pair[0][2:], *pair[1][2:]) > 1]
            if halvings:
                extra.append(_in_order([*rest, *rng.choice(halvings)]))
        return [Cutting(rects, self._tongues(rects)) for rects in dict.fromkeys(best + extra)]

    def size(self, rect: Rect, tongues: frozenset[Face]) -> Size:
        """The paper that one rectangle takes, flaps and all."""
        north, east, south, west = (
            flap_depth(walled, not tongues.isdisjoint(faces)) if self.folded else 0.0
            for faces, walled in self._sides(rect)
        )
        return west + rect.width + east, north + rect.height + south

    def _sides(self, rect: Rect) -> list[tuple[list[Face], bool]]:
        """The faces of each side, and whether any is a wall."""
        if rect not in self._rims:
            self._rims[rect] = [(faces, not self.walls.isdisjoint(faces)) for faces in map(rect.rim, range(4))]
        return self._rims[rect]

    def _tongues(self, rects: Sequence[Rect]) -> frozenset[Face]:
        """At a seam the northern or western piece keeps the tongue, unless only the other has a flap there."""
        owners = {face: walled for rect in rects for faces, walled in self._sides(rect) for face in faces}
        tongues = set(self.tongues)
        for face, walled in owners.items():
            if face[1] in (1, 2) and (other := (beyond(face), (face[1] + 2) % 4)) in owners:
                tongues.add(other if owners[other] and not walled else face)
        return frozenset(tongues)

    def _fits(self, rect: Rect) -> bool:
        """Whether it fits a sheet, even if it has to keep the tongue at its eastern and southern seams."""
        if not any(fits((rect.width, rect.height), box) for box in self.boxes):
            return False
        seams = [face for faces, _ in self._sides(rect)[1:3] for face in faces if beyond(face) in self.cells]
        size = self.size(rect, self.tongues.union(seams))
        return any(fits(size, box) for box in self.boxes)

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
