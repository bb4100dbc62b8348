"""Blocks that can be continued on another card, under their own heading."""

from collections.abc import Sequence

from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import stack


class Divisible(Picture):
    """Parts one below another. It may be divided between them, and then its head is repeated."""

    head: Sequence[Picture] = ()
    parts: Sequence[Picture] = ()
    gap: float = 0.0


def divisible(parts: Sequence[Picture], gap: float, head: Sequence[Picture] = ()) -> Divisible:
    whole = stack([*head, *parts], gap)
    return Divisible(whole.width, whole.height, marks=whole.marks, head=head, parts=parts, gap=gap)


def _divide(block: Picture, room: float) -> tuple[list[Picture], list[Picture]]:
    """As much of a block as fits, and the rest. Each is a list of one picture, or of none."""
    if block.height <= room:
        return [block], []
    if not isinstance(block, Divisible):
        return [], [block]
    room -= sum(part.height + block.gap for part in block.head)
    for index, part in enumerate(block.parts):
        fitting, rest = _divide(part, room)
        if rest:
            upper, lower = [*block.parts[:index], *fitting], [*rest, *block.parts[index + 1 :]]
            return ([divisible(upper, block.gap, block.head)] if upper else []), [
                divisible(lower, block.gap, block.head)
            ]
        room -= part.height + block.gap
    return [block], []


def divided(block: Picture, height: float, first: float | None = None) -> list[Picture] | None:
    """A block in lengths of at most this height, or None if some part that cannot be divided is taller.

    Where the `first` length has less room than the others, it may come out empty.
    """
    lengths: list[Picture] = []
    rest = [block]
    if first is not None:
        fitting, rest = _divide(block, first)
        lengths += fitting or [Picture()]
    while rest:
        fitting, rest = _divide(rest[0], height)
        if not fitting:
            return None
        lengths += fitting
    return lengths
