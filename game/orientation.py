"""The eight ways to turn or flip a table.

Of two equal squares, the engine and the bots take the one to the west or north. Left alone, that habit would favour
some entrances by several points. So a playtest takes each side of the table for north in turn, and it cancels out.
"""

from itertools import product
from typing import NamedTuple, TypeVar

N = TypeVar("N", int, float)


class Orientation(NamedTuple):
    swapped: bool = False  # across for down
    down: int = 1
    across: int = 1

    def seen(self, x: N, y: N) -> tuple[N, N]:
        """A place or a step on the table, as it looks from here."""
        x, y = (y, x) if self.swapped else (x, y)
        return self.across * x, self.down * y

    def on_table(self, x: N, y: N) -> tuple[N, N]:
        x, y = self.across * x, self.down * y
        return (y, x) if self.swapped else (x, y)


ORIENTATIONS = tuple(Orientation(*each) for each in product((False, True), (1, -1), (1, -1)))
UPRIGHT = ORIENTATIONS[0]
