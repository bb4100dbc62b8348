"""How many turns each start is from the treasure, by ways that risk no fall and need no secret."""

from collections.abc import Iterable
from itertools import pairwise

import networkx as nx

from delvekit.layouts.fairness import Reading
from delvekit.layouts.grid import SIDES
from delvekit.systems.double_decker.floor import Tiles, joint
from delvekit.systems.double_decker.rules.board import LOWER, UPPER, Board, BoardPlace
from delvekit.systems.double_decker.rules.tiles import WALL, kinds

LIMIT = 1.0  # turns between the best start and the worst
DOOR_TURNS = 0.5  # a door does not always open
# A wall is a step that costs more than any true way, which shows the generator how near a way is to being open.
BARRED = 1000.0
_MEASURES = (
    ("hoard", "Turns to the hoard"),
    ("balcony", "Turns to the balcony"),
    ("home", "Turns home from the hoard"),
)


class Ways:
    """`stairs` are the places from which a known staircase leads to the other level."""

    def __init__(self, board: Board, tiles: Tiles, stairs: Iterable[BoardPlace]) -> None:
        self._board, self._tiles, self._stairs = board, tiles, set(stairs)
        self._onward: nx.DiGraph[BoardPlace] = nx.DiGraph()
        self._back: nx.DiGraph[BoardPlace] = nx.DiGraph()
        for place in tiles:
            self.renew(place)

    def renew(self, place: BoardPlace) -> None:
        """Take in a change to one tile."""
        steps = [(start, start.other) for start in (place, place.other) if start in self._stairs]
        for other in filter(self._tiles.__contains__, map(place.beside, range(4))):
            steps += [(place, other), (other, place)]
        for start, end in steps:
            turns = self._step(start, end)
            self._onward.add_edge(start, end, weight=turns)
            self._back.add_edge(end, start, weight=turns)

    def _step(self, start: BoardPlace, end: BoardPlace) -> float:
        tiles, toll = self._tiles, 0.0
        if start.level == end.level:
            side = SIDES.index((end.column - start.column, end.row - start.row))
            walls = (tiles[start].opening(side), tiles[end].opening((side + 2) % 4)).count(WALL)
            toll = BARRED * walls + (DOOR_TURNS if joint(tiles, start, side) == "door" else 0.0)
        turns = 0 if tiles[end].kind == tiles[start].kind == "treasure" else kinds()[tiles[end].kind].turns
        return toll + (3 * BARRED if turns is None else turns)

    def length(self, way: list[BoardPlace]) -> float:
        """The turns along a way, with the tiles as they now lie."""
        return sum(self._step(*step) for step in pairwise(way))

    def _searches(self) -> list[tuple["nx.DiGraph[BoardPlace]", BoardPlace]]:
        hoard, balcony = self._board.chamber(LOWER)[0], self._board.chamber(UPPER)[0]
        return [(self._back, hoard), (self._back, balcony), (self._onward, hoard)]

    def readings(self) -> tuple[Reading, ...]:
        lengths = (nx.single_source_dijkstra_path_length(*search) for search in self._searches())
        return tuple(
            Reading(key, label, "turns", tuple(float(turns.get(c, 99 * BARRED)) for c in self._board.corners), LIMIT)
            for (key, label), turns in zip(_MEASURES, lengths, strict=True)
        )

    def way(self, measure: int, start: int, wall: float = BARRED) -> list[BoardPlace]:
        """The places on one start's best way, for one of the readings, if a wall took `wall` turns to pass."""

        def turns(_start: BoardPlace, _end: BoardPlace, step: dict[str, float]) -> float:
            walls, rest = divmod(step["weight"], BARRED)
            return walls * wall + rest

        graph, goal = self._searches()[measure]
        way = nx.bidirectional_dijkstra(graph, goal, self._board.corners[start], turns)[1]
        return list(way if graph is self._onward else reversed(way))

    def barriers(self, way: list[BoardPlace]) -> list[BoardPlace]:
        """The places on both sides of each step of a way that cannot be taken."""
        return [place for step in pairwise(way) if self._onward.edges[step]["weight"] >= BARRED for place in step]


def round_trips(readings: tuple[Reading, ...]) -> list[float]:
    """From each start to the hoard and home again."""
    there, _, home = readings
    return [out + back for out, back in zip(there.values, home.values, strict=True)]
