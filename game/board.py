"""What never changes in a game: the squares, the steps between them, and the lines of sight. Games share one."""

import math
from functools import cached_property
from itertools import pairwise, product, starmap
from typing import Literal, NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace

from delvekit.game.orientation import UPRIGHT, Orientation
from delvekit.game.squares import Memo, Square, Squares, each, set_of
from delvekit.layouts.geometry import Sight, edge_lines
from delvekit.layouts.grid import SIDES
from delvekit.layouts.model import Cell, Level, MarkerKind

Footing = Literal["floor", "shallow-water", "deep-water", "lava", "chasm", "furniture"]
Gait = frozenset[Footing]  # what a figure crosses as if it were floor

ON_FOOT: Gait = frozenset({"floor"})
GAPS: Gait = frozenset({"deep-water", "lava", "chasm"})
FLYING: Gait = ON_FOOT | GAPS | {"shallow-water", "furniture"}

# Moves are counted in half inches, so that a diagonal can cost one and a half.
INCH = 2
DIAGONAL = 3
_WADING = 2
_MEMO_BYTES = 8_000_000  # for each table of sets, however large the dungeon
_MEMO_BYTES_TURNED = 2_000_000  # there are seven such boards, and their sight is quick to work out again

Sightlines = tuple[Squares, tuple[tuple[int, Squares], ...]]


class Door(NamedTuple):
    squares: tuple[Square, ...]  # on its two sides
    cells: tuple[Cell, ...]


class Step(NamedTuple):
    to: Square
    cost: int
    doors: int  # a bit for each door that must be open


class Board:
    def __init__(self, level: Level, orientation: Orientation = UPRIGHT, upright: "Board | None" = None) -> None:
        """The orientation only breaks ties: cells and facings are the table's. `upright` lends its lines of sight."""
        self.level, self.orientation, self._upright = level, orientation, upright
        self.sides = [orientation.on_table(*side) for side in SIDES]
        self._facings = [SIDES.index(side) for side in self.sides]
        footing = _footing(level)
        self.cells = sorted(footing, key=lambda cell: orientation.seen(*cell))
        self.square = {cell: number for number, cell in enumerate(self.cells)}
        self._places = np.array(self.cells)
        self.footing = [footing[cell] for cell in self.cells]
        self.space_at = {cell: space for space in level.spaces for cell in space.cells}
        self.doors: list[Door] = []
        self._gaps: dict[tuple[Cell, Cell], int] = {}
        for link in level.links:
            if link.kind == "secret":
                continue
            doors = 0 if link.kind == "open" else 1 << len(self.doors)
            self._gaps |= {way: doors for a, b in link.edges for way in ((a, b), (b, a))}
            if doors:
                cells = tuple(cell for between in link.edges for cell in between if cell in self.square)
                self.doors.append(Door(self._squares(cells), cells))

        most = (_MEMO_BYTES_TURNED if upright else _MEMO_BYTES) // (len(self.cells) // 8 + 100)
        self.sight = Memo(self._sight, most)
        self.ring = Memo[Square, Squares](lambda square: self.block(square, 3) ^ 1 << square, most)
        self.zones = Memo(self._zones, most // 4)
        self.blocks = Memo[tuple[Square, int], Squares](lambda key: self.block(*key), most)
        self.discs = Memo(self._disc, most)
        self.steps = Memo[Gait, list[tuple[Step, ...]]](self._steps, len(FLYING))
        self.door_between = {
            (n, step.to): step.doors for n, steps in enumerate(self.steps[ON_FOOT]) for step in steps if step.doors
        }
        self.entrances = self.numbered("entrance")
        self.walkable = set_of(n for n, kind in enumerate(self.footing) if kind in ("floor", "shallow-water"))
        self.mainland = self._reached_on_foot()  # all but vaults and islands
        self.stairs = set_of(self.square[cell] for cell in self.cells if self.space_at[cell].kind == "entry") | set_of(
            square for top in self.entrances.values() for square in top
        )

    def numbered(self, kind: MarkerKind) -> dict[int, tuple[Square, ...]]:
        found = {m.number or 0: self._squares(m.cells) for m in self.level.markers_of(kind)}
        return dict(sorted(found.items()))

    def _squares(self, cells: tuple[Cell, ...]) -> tuple[Square, ...]:
        return tuple(sorted(self.square[cell] for cell in cells))

    def inches(self, a: Square, b: Square) -> float:
        """By the ruler, from centre to centre."""
        return math.dist(self.cells[a], self.cells[b])

    def block(self, centre: Square, side: int) -> Squares:
        """One with an even side reaches further to the orientation's east and south."""
        (x, y), span = self.cells[centre], range(-((side - 1) // 2), side // 2 + 1)
        cells = ((x + dx, y + dy) for dx, dy in starmap(self.orientation.on_table, product(span, span)))
        return set_of(self.square[cell] for cell in cells if cell in self.square)

    def facing(self, square: Square, other: Square) -> int:
        """The side, clockwise from north, that looks most nearly at another square."""
        (x, y), (to_x, to_y) = self.cells[square], self.cells[other]
        across, down = self.orientation.seen(to_x - x, to_y - y)
        if abs(across) > abs(down):
            return self._facings[1 if across > 0 else 3]
        return self._facings[2 if down > 0 else 0]

    def _disc(self, key: tuple[Square, float]) -> Squares:
        centre, inches = key
        inside = ((self._places - self._places[centre]) ** 2).sum(axis=1) <= inches**2
        return int.from_bytes(np.packbits(inside, bitorder="little").tobytes(), "little")

    def _zones(self, square: Square) -> tuple[Squares, ...]:
        """For each facing, the three squares in front and the one on each side."""
        x, y = self.cells[square]
        around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if (dx or dy) and (x + dx, y + dy) in self.square]
        return tuple(
            set_of(self.square[x + dx, y + dy] for dx, dy in around if dx * across + dy * down >= 0)
            for across, down in SIDES
        )

    def _between(self, a: Cell, b: Cell) -> int | None:
        """The doors between a cell and the one beside it, or None for a wall."""
        if b not in self.square:
            return None
        return 0 if self.space_at[a] is self.space_at[b] else self._gaps.get((a, b))

    def _steps(self, gait: Gait) -> list[tuple[Step, ...]]:
        factors = {kind: 1 if kind in gait else _WADING for kind in gait | {"shallow-water"}}
        factor = {cell: factors[kind] for cell, kind in zip(self.cells, self.footing, strict=True) if kind in factors}
        table = []
        for x, y in self.cells:
            steps, here = [], (x, y)
            for (dx, dy), (next_x, next_y) in pairwise([*self.sides, self.sides[0]]):
                side, other, corner = (x + dx, y + dy), (x + next_x, y + next_y), (x + dx + next_x, y + dy + next_y)
                if side in factor and (doors := self._between(here, side)) is not None:
                    steps.append(Step(self.square[side], INCH * factor[side], doors))
                    if other in factor and corner in factor:  # a diagonal cuts no corner
                        edges = [self._between(*pair) for pair in ((here, other), (side, corner), (other, corner))]
                        if None not in edges:
                            doors = sum({doors, *filter(None, edges)})
                            steps.append(Step(self.square[corner], DIAGONAL * factor[corner], doors))
            table.append(tuple(sorted(steps, key=lambda step: step.cost)))
        return table

    def _reached_on_foot(self) -> Squares:
        queue = [square for top in self.entrances.values() for square in top]
        reached = set(queue)
        for square in queue:
            fresh = [step.to for step in self.steps[ON_FOOT][square] if step.to not in reached]
            reached.update(fresh)
            queue += fresh
        return set_of(reached)

    def _sight(self, square: Square) -> Sightlines:
        """What a square sees with every door open, and for each door's bit, what that door hides."""
        if not (upright := self._upright):
            return self._traced_sight(square)

        def renumbered(squares: Squares) -> Squares:
            return set_of(self.square[upright.cells[other]] for other in each(squares))

        seen, shades = upright.sight[upright.square[self.cells[square]]]
        return renumbered(seen), tuple((door, ~renumbered(~unhidden)) for door, unhidden in shades)

    @cached_property
    def _door_lines(self) -> list[shapely.Geometry]:
        return [edge_lines(link.edges) for link in self.level.links if link.kind not in ("open", "secret")]

    @cached_property
    def _walls(self) -> Sight:
        opened = tuple(link if link.kind == "secret" else replace(link, kind="open") for link in self.level.links)
        return Sight(replace(self.level, links=opened))

    def _traced_sight(self, square: Square) -> Sightlines:
        # A line of sight never turns back, so only squares that can be reached without turning back need the test.
        here, doors = self.cells[square], 0
        maybe = {here}
        for across, down in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            queue, seen = [here], {here}
            for x, y in queue:
                for cell in ((x + across, y), (x, y + down)):
                    if (between := self._between((x, y), cell)) is not None:
                        doors |= between
                        queue += [] if cell in seen else [cell]
                        seen.add(cell)
            maybe |= seen
        others = sorted(maybe - {here})
        cells = [cell for cell, seen in zip(others, self._walls.seen([here], others), strict=True) if seen]
        lines = shapely.linestrings(np.array([(here, cell) for cell in cells], float).reshape(-1, 2, 2) + 0.5)
        squares = np.array([self.square[cell] for cell in cells], int)
        shades = (
            (1 << number, set_of(squares[shapely.intersects(self._door_lines[number], lines)].tolist()))
            for number in range(doors.bit_length())
            if doors >> number & 1
        )
        return set_of([square, *squares.tolist()]), tuple((door, ~hidden) for door, hidden in shades if hidden)


def _footing(level: Level) -> dict[Cell, Footing]:
    """Every cell that a figure could be in or over. Rock and pillars are left out."""
    footing: dict[Cell, Footing] = {cell: "floor" for space in level.spaces for cell in space.cells}
    gaps: dict[str, Footing] = {kind: kind for kind in GAPS}
    for area in level.terrain:
        if area.passable and area.kind == "shallow-water":
            footing |= dict.fromkeys(area.cells, "shallow-water")
    solid = [(area.cells, area.opaque, area.kind) for area in level.terrain if not area.passable]
    solid += [(marker.cells, marker.opaque, "") for marker in level.markers if marker.blocks]
    for cells, _, kind in solid:
        footing |= dict.fromkeys(cells, gaps.get(kind, "furniture"))
    rock = {cell for cells, opaque, _ in solid if opaque for cell in cells}
    return {cell: kind for cell, kind in footing.items() if cell not in rock}
