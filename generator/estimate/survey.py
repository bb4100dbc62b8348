"""Every walk and every line of sight on a floor, as tables with a row and a column for each square."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from delvekit.game.tempers import DOOR
from delvekit.layouts.fairness import entrances_of
from delvekit.layouts.geometry import opaque_edges
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Cell, Level
from delvekit.layouts.routes import Distances, Routes

NO_WAY = 8000  # half inches; three of them still fit 16 bits
LONGEST = 150  # inches; a longer walk counts as this
FARTHEST_SIGHT = 20  # squares
HUDDLE = 4  # inches, over which a party spreads round its leader
FIRST_MOVE = 12  # inches from the top step
PARTY = 5  # heroes
LARGEST_FLOOR = 2000  # squares; the tables grow as the square of it
_LEAST_LIKED_FIRST = (1, 2, 0, 3, 5, 4, 6, 7)  # of the ways in `Routes`: a diagonal is best, and then west and north

Places = NDArray[np.intp]  # squares, by their numbers in `Routes`
T = TypeVar("T", bound=np.generic)


def look_up(table: NDArray[T], rows: Places, columns: Places) -> NDArray[T]:
    """As `table[rows, columns]`, in half the time."""
    return table.take(rows * len(table) + columns)


class Survey:
    """What only a rehearsal needs is left until it is asked for, since many floors are given up before one."""

    def __init__(self, level: Level) -> None:
        self._routes = routes = Routes(level, DOOR)
        self.index = routes.index
        # In whole half inches, as the engine counts, so that ties fall alike on any machine.
        self._steps = np.minimum(np.rint(2 * routes.cost), NO_WAY).astype(np.int16)
        self._halves = halves = _walks(level, routes, self._steps)
        self.sees = _sight_lines(level, routes.cells)
        spaces = [routes.space_at[cell] for cell in routes.cells]
        _, room = np.unique([space.id for space in spaces], return_inverse=True)
        # How many squares of other rooms see each.
        self.exposure: Distances = np.count_nonzero(self.sees & (room[:, None] != room), axis=1).astype(float)
        self.in_chamber = np.array([space.kind == "chamber" for space in spaces])
        self.walkable = np.flatnonzero([not space.sealed for space in spaces])
        self.tops = self.places([marker.cells[0] for marker in entrances_of(level)])
        glimpses = np.array([self.sees[near].sum(axis=0) for near in halves[self.tops] <= 2 * FIRST_MOVE])
        self.seen_early: Distances = (glimpses / (glimpses + 1)).sum(axis=0)  # by how many parties, roughly

    @cached_property
    def inches(self) -> Distances:
        return np.minimum(self._halves, 2 * LONGEST) / 2

    @cached_property
    def onward(self) -> NDArray[np.int16]:
        return _next_squares(self._routes, self._steps, self._halves)

    @cached_property
    def outlook(self) -> Distances:
        return np.asarray(np.count_nonzero(self.sees, axis=1), float)

    @cached_property
    def elbow_room(self) -> Distances:
        return np.asarray(np.count_nonzero(self._halves <= 2 * HUDDLE, axis=1), float)

    @cached_property
    def glimpse(self) -> Distances:
        """How much of a party, round one square, would see another."""
        huddle = (self._halves <= 2 * HUDDLE).astype(np.float32)
        return np.asarray(huddle @ self.sees.astype(np.float32) / self.elbow_room[:, None])

    @cached_property
    def leaders(self) -> Places:
        """The square at the head of each party's line."""
        return np.argsort(self._halves[self.tops], kind="stable")[:, PARTY - 1]

    @cached_property
    def line_up(self) -> Places:
        return np.transpose([self.tops, self.onward[self.tops, self.leaders], self.leaders])

    def places(self, cells: Sequence[Cell]) -> Places:
        return np.array([self.index[cell] for cell in cells], np.intp)

    @cached_property
    def seen_on_the_way(self) -> NDArray[np.bool_]:
        """For each entrance and square: what the walk from the one to the other sees."""
        tables = []
        for leader in self.leaders:
            seen, back = self.sees, self.onward[:, leader]
            while not np.array_equal(back, back[back]):  # each round looks twice as far back
                seen, back = seen | seen[back], back[back]
            tables.append(seen)
        return np.array(tables)


def _walks(level: Level, routes: Routes, steps: NDArray[np.int16]) -> NDArray[np.int16]:
    """Floyd and Warshall's method: within each space first, and then by way of the doorways alone."""
    count = len(routes.cells)
    table = np.full((count, count + 1), NO_WAY, np.int16)
    table[np.arange(count)[:, None], routes.next] = steps
    table = table[:, :count].copy()
    np.fill_diagonal(table, 0)
    for space in level.spaces:
        inside = [routes.index[cell] for cell in space.cells if cell in routes.index]
        near = np.array([*inside, *sorted(set(routes.next[inside].flat) - {*inside, count})], np.intp)
        table[np.ix_(near, near)] = _shortened(table[np.ix_(near, near)], range(len(inside)))
    sills = {routes.index[cell] for link in level.links for cell, _ in link.edges if cell in routes.index}
    return _shortened(table, sorted(sills))


def _shortened(table: NDArray[np.int16], by_way_of: Sequence[int]) -> NDArray[np.int16]:
    for square in by_way_of:
        np.minimum(table, table[:, square, None] + table[square], out=table)
    return table


def _next_squares(routes: Routes, steps: NDArray[np.int16], walks: NDArray[np.int16]) -> NDArray[np.int16]:
    """From each square, the first step towards each other. Of equal ways, the one that a bot would take."""
    count = len(walks)
    onward = np.repeat(np.arange(count, dtype=np.int16)[:, None], count, axis=1)
    for way in _LEAST_LIKED_FIRST:
        squares, costs = np.minimum(routes.next[:, way], count - 1).astype(np.int16), steps[:, way]
        np.copyto(onward, squares[:, None], where=(walks[squares] + costs[:, None] == walks) & (walks < NO_WAY))
    return onward


def _sight_lines(level: Level, cells: Sequence[Cell]) -> NDArray[np.bool_]:
    """As `Sight` has it. All lines of one length and direction are tried at once, as the bits of an integer."""
    left, top, right, bottom = bounds(cell for space in level.spaces for cell in space.cells)
    width = right - left + FARTHEST_SIGHT + 2
    margin, size = (FARTHEST_SIGHT + 1) * width, (bottom - top + 2) * width

    def bit(cell: Cell) -> int:
        return (cell[1] - top + 1) * width + cell[0] - left + 1

    east_walls = south_walls = 0
    for first, second in opaque_edges(level):
        if first[1] == second[1]:
            east_walls |= 1 << bit(first) + margin
        else:
            south_walls |= 1 << bit(first) + margin
    floor, shifts, found = sum(1 << bit(cell) for cell in cells), [], []
    # The squares whose lines pass a side that is so many bits on. Many lines share each.
    east_open = cache(lambda at: floor & ~(east_walls >> at))
    south_open = cache(lambda at: floor & ~(south_walls >> at))
    for across in range(FARTHEST_SIGHT + 1):
        for down in range(-FARTHEST_SIGHT if across else 0, FARTHEST_SIGHT + 1):
            rise, row, sill = (down, width, 0) if down > 0 else (-down, -width, -width)
            # `lead` is negative where the line leaves this square by its side, and zero where by its corner.
            clear, at, end, lead = floor, margin, margin + down * width + across, rise - across
            while clear and at != end:
                if lead < 0:
                    clear &= east_open(at)
                    at, lead = at + 1, lead + 2 * rise
                elif lead > 0:
                    clear &= south_open(at + sill)
                    at, lead = at + row, lead - 2 * across
                else:
                    clear &= east_open(at) & east_open(at + row) & south_open(at + sill) & south_open(at + sill + 1)
                    at, lead = at + 1 + row, 2 * (rise - across)
            if clear:
                shifts.append(down * width + across)
                found.append(clear.to_bytes(size // 8 + 1, "little"))
    places = np.array([bit(cell) for cell in cells])
    bits = np.unpackbits(np.frombuffer(b"".join(found), np.uint8).reshape(len(found), -1), axis=1, bitorder="little")
    lines, watchers = np.nonzero(bits[:, places])
    square_at = np.full(size, len(cells))  # a line may end over water or furniture, which has no number
    square_at[places] = range(len(cells))
    sees = np.zeros((len(cells), len(cells) + 1), bool)
    sees[watchers, square_at[places[watchers] + np.array(shifts)[lines]]] = True
    return np.asarray(sees[:, :-1] | sees[:, :-1].T)
