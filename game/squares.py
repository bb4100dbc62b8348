"""Squares by number, and sets of them as the bits of one integer, which Python joins and meets in a single step."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

Square = int
Squares = int
EVERYWHERE: Squares = -1

K = TypeVar("K")
V = TypeVar("V")


def set_of(squares: Iterable[Square]) -> Squares:
    found = 0
    for square in squares:
        found |= 1 << square
    return found


def each(squares: Squares) -> Iterator[Square]:
    """In rising order."""
    while squares:
        lowest = squares & -squares
        yield lowest.bit_length() - 1
        squares ^= lowest


class Memo(dict[K, V], Generic[K, V]):
    """Works out each value when it is first asked for. It forgets all on reaching `most`, to bound its memory."""

    def __init__(self, work_out: Callable[[K], V], most: int) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        self[key] = value = self._work_out(key)
        return value
