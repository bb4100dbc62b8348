"""Rectangles onto as few sheets as will hold them, so that every sheet comes apart in straight cuts.

Each rectangle takes the corner of a gap, and one cut right across divides what is left into two new gaps.
The search empties a few sheets, packs their contents afresh, and keeps the result unless it is worse.
"""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

Size = tuple[float, float]
Gap = tuple[float, float, float, float]  # x, y, width, height

_ROUNDS = 240


class Spot(NamedTuple):
    key: int  # its place among the sizes that were packed
    x: float
    y: float
    turned: bool


class Bin(NamedTuple):
    """One sheet, as far as it is filled."""

    box: int
    spots: tuple[Spot, ...]
    gaps: tuple[Gap, ...]
    filled: float  # area


def fits(size: Size, box: Size) -> bool:
    return min(size) <= min(box) and max(size) <= max(box)


def pack(sizes: Sequence[Size], boxes: Sequence[Size]) -> list[Bin]:
    rng, area, narrowest = Random(0), boxes[0][0] * boxes[0][1], min(map(min, sizes), default=0)

    def cost(bins: list[Bin]) -> float:
        # Of two packings on as many sheets, the more uneven is nearer to doing without one.
        # `sum` rounds differently from Python 3.12 on, and would then give other sheets.
        return math.fsum(1 - 0.7 * (sheet.filled / area) ** 2 for sheet in bins)

    best = bins = _add([], list(enumerate(sizes)), boxes, rng, narrowest)
    for _ in range(_ROUNDS if len(bins) > 1 else 0):
        emptied = {rng.randrange(len(bins)) for _ in range(rng.randint(1, 3))}
        emptied.add(min(rng.choices(range(len(bins)), k=5), key=lambda index: bins[index].filled))
        loose = [(spot.key, sizes[spot.key]) for index in sorted(emptied) for spot in bins[index].spots]
        packed = _add([sheet for index, sheet in enumerate(bins) if index not in emptied], loose, boxes, rng, narrowest)
        if cost(packed) <= cost(bins):
            bins = packed
            best = min(best, bins, key=len)
    return best


def _add(
    bins: Sequence[Bin], items: Sequence[tuple[int, Size]], boxes: Sequence[Size], rng: Random, narrowest: float
) -> list[Bin]:
    """Put each rectangle, roughly from the largest down, in the gap that fits it best, or else on a new sheet."""
    bins = list(bins)
    for key, size in sorted(items, key=lambda item: -item[1][0] * item[1][1] * (1 + 0.4 * rng.random())):
        short, long = sorted(size)
        least, found = float("inf"), None
        for index, sheet in enumerate(bins):
            for gap in sheet.gaps:
                _, _, width, height = gap
                if short <= width and short <= height and (long <= width or long <= height) and width * height < least:
                    least, found = width * height, (index, gap)
        if found is None:
            box = rng.choice([index for index, box in enumerate(boxes) if fits(size, box)])
            found = len(bins), (0.0, 0.0, *boxes[box])
            bins.append(Bin(box, (), (found[1],), 0.0))
        bins[found[0]] = _put(bins[found[0]], found[1], key, size, rng, narrowest)
    return bins


def _put(sheet: Bin, gap: Gap, key: int, size: Size, rng: Random, narrowest: float) -> Bin:
    """Of the two ways to turn a rectangle and the two ways to cut past it, favour what leaves one large gap."""
    x, y, width, height = gap
    ways = []
    for turned, (across, down) in enumerate((size, size[::-1])):
        right, below = width - across, height - down
        if right >= 0 and below >= 0:
            for tall, wide in ((height, across), (down, width)):
                left = (x + across, y, right, tall), (x, y + down, wide, below)
                ways.append((max(right * tall, wide * below) * (1 + 0.5 * rng.random()), turned, left))
    _, turned, left = max(ways)
    gaps = [other for other in sheet.gaps if other != gap] + [new for new in left if min(new[2:]) >= narrowest]
    return Bin(sheet.box, (*sheet.spots, Spot(key, x, y, bool(turned))), tuple(gaps), sheet.filled + size[0] * size[1])
