"""Shortest ways. A search spreads only as far as it is asked to: a game makes hundreds, and most end near by."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush

from delvekit.game.ground import Steps
from delvekit.game.squares import EVERYWHERE, Square, Squares

NO_WAY = 1 << 30
_SHIFT = 16  # a heap of plain numbers is quickest, so each holds a cost and, below that, a square
_SQUARE = (1 << _SHIFT) - 1


class Search:
    def __init__(self, steps: Steps, starts: Iterable[Square], barred: Iterable[Square] = ()) -> None:
        self._steps = steps
        self.cost = [NO_WAY] * len(steps)
        self.back: dict[Square, Square] = {}  # the next square on the way to the nearest start
        self._heap = sorted(starts)
        for square in barred:
            self.cost[square] = -1
        for square in self._heap:
            self.cost[square] = 0

    def nearest(self, goals: Squares, limit: int = NO_WAY) -> Square | None:
        """The nearest goal among the squares not yet reached."""
        heap, cost, back, steps = self._heap, self.cost, self.back, self._steps
        last = limit + 1 << _SHIFT
        while heap and heap[0] < last:
            entry = heappop(heap)
            square, so_far = entry & _SQUARE, entry >> _SHIFT
            if so_far == cost[square]:
                for other, step in steps[square].items():
                    if so_far + step < cost[other]:
                        cost[other], back[other] = so_far + step, square
                        heappush(heap, so_far + step << _SHIFT | other)
                if goals >> square & 1:
                    return square
        return None

    def spread(self, limit: int = NO_WAY) -> Iterator[Square]:
        """The squares not yet reached, nearest first."""
        while (square := self.nearest(EVERYWHERE, limit)) is not None:
            yield square

    def cost_to(self, goal: Square) -> int:
        if self._heap and self._heap[0] >> _SHIFT < self.cost[goal]:
            self.nearest(1 << goal)
        return self.cost[goal]

    def path_to(self, goal: Square) -> tuple[Square, ...]:
        """Without the start."""
        path = []
        while goal in self.back:
            path.append(goal)
            goal = self.back[goal]
        return tuple(reversed(path))
