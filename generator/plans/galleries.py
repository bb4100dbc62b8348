"""The ways to lay out the galleries of catacombs, on ground that is taller than it is wide."""

from collections.abc import Callable
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

WIDTH = 2  # of a gallery
OUTSIDE = 9  # squares outside the galleries, for a tomb and its stairs
BAY = 12  # the least length of a long gallery for each one that crosses it
OVERRUN = 5  # by which a gallery goes on past its last crossing, which is room for one crypt
SHIFT = 3  # by which a gallery may stand out to one side


class Gallery(NamedTuple):
    x: int
    y: int
    across: int
    down: int


class Frame(NamedTuple):
    """The first squares of the outermost galleries."""

    left: int
    top: int
    right: int
    bottom: int

    def crossings(self, inset: int = 0) -> list[int]:
        top, bottom = self.top + inset, self.bottom - inset
        return [round(y) for y in np.linspace(top, bottom, max(2, 1 + (bottom + WIDTH - top) // BAY)).tolist()]

    def rung(self, y: int) -> Gallery:
        return _across(self.left + WIDTH, self.right - WIDTH, y)


def _down(x: int, top: int, bottom: int) -> Gallery:
    return Gallery(x, top, WIDTH, bottom + WIDTH - top)


def _across(left: int, right: int, y: int) -> Gallery:
    return Gallery(left, y, right + WIDTH - left, WIDTH)


def ladder(frame: Frame, inset: int = 0) -> list[Gallery]:
    sides = [_down(x, frame.top, frame.bottom) for x in (frame.left, frame.right)]
    return [*sides, *map(frame.rung, frame.crossings(inset))]


def open_ladder(frame: Frame) -> list[Gallery]:
    """Its sides run on past the rungs."""
    return ladder(frame, OVERRUN)


def pinwheel(frame: Frame) -> list[Gallery]:
    """Each side of one block runs on past the next."""
    first, *between, last = frame.crossings(OVERRUN)
    return [
        _down(frame.left, frame.top, last - WIDTH),
        _down(frame.right, first + WIDTH, frame.bottom),
        _across(frame.left + WIDTH, frame.right + SHIFT, first),
        _across(frame.left - SHIFT, frame.right - WIDTH, last),
        *map(frame.rung, between),
    ]


def staggered(frame: Frame) -> list[Gallery]:
    """The bays lie to the left and the right by turns."""
    crossings = frame.crossings()
    shifts = [SHIFT * (-1) ** bay for bay in range(len(crossings) - 1)]
    galleries = []
    for (top, bottom), shift in zip(pairwise(crossings), shifts, strict=True):
        galleries += [_down(x + shift, top + WIDTH, bottom - WIDTH) for x in (frame.left, frame.right)]
    for y, beside in zip(crossings, pairwise([shifts[0], *shifts, shifts[-1]]), strict=True):
        galleries.append(_across(frame.left + min(beside), frame.right + max(beside), y))
    return galleries


def lay_galleries(short: int, long: int, rng: Random, *, may_stagger: bool) -> list[Gallery]:
    side, end = min(OUTSIDE, (short - 10) // 2), min(OUTSIDE, (long - 18) // 2)
    layouts: list[Callable[[Frame], list[Gallery]]] = [ladder, open_ladder, pinwheel]
    layouts += [staggered] if may_stagger and side == OUTSIDE else []
    laid = rng.choice(layouts)(Frame(side, end, short - side - WIDTH, long - end - WIDTH))
    mirrored = [gallery._replace(x=short - gallery.x - gallery.across) for gallery in laid]
    return rng.choice((laid, mirrored))
