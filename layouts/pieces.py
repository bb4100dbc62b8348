"""Reusable pieces on the table: their walls and flaps when turned, and the floor that they add up to."""

from collections.abc import Iterator
from functools import cache
from typing import get_args

from msgspec import Struct

from delvekit.basics.problems import Problem, fault
from delvekit.layouts.geometry import wall_edges
from delvekit.layouts.grid import SIDES, block, edge
from delvekit.layouts.model import Cell, Compass, Dungeon, Edge, SetPiece, SetPlacement

COMPASS: tuple[Compass, ...] = get_args(Compass)
DOORWAY = 2  # squares wide
TURNS = (0, 90, 180, 270)
FLOOR_KINDS = ("room", "passage", "stairs", "block")

# A cell, and the neighbour that one of its sides looks out on.
Face = tuple[Cell, Cell]


class Turned(Struct, frozen=True):
    """A piece after a turn, with its top left corner at the origin."""

    width: int
    height: int
    walls: tuple[Face, ...]  # that are always up
    flaps: tuple[tuple[Face, ...], ...]  # in the order of their numbers
    open: tuple[Face, ...]


@cache
def turned(piece: SetPiece, turn: int) -> Turned:
    def moved(cell: Cell) -> Cell:
        (x, y), width, height = cell, piece.width, piece.height
        for _ in range(turn // 90):
            x, y, width, height = height - 1 - y, x, height, width
        return x, y

    def side(name: Compass) -> list[Face]:
        """From its west or north end."""
        (dx, dy), right, bottom = SIDES[COMPASS.index(name)], piece.width - 1, piece.height - 1
        cells = (
            block(0, bottom if dy > 0 else 0, piece.width, 1)
            if dy
            else block(right if dx > 0 else 0, 0, 1, piece.height)
        )
        return [(moved((x, y)), moved((x + dx, y + dy))) for x, y in cells]

    flaps = tuple(tuple(side(name)[start : start + DOORWAY]) for name, start in piece.doorways)
    fixed = [(name, face) for name in COMPASS for face in side(name) if not any(face in flap for flap in flaps)]
    width, height = (piece.height, piece.width) if turn % 180 else (piece.width, piece.height)
    walls, bare = (tuple(face for name, face in fixed if (name in piece.walls) == up) for up in (True, False))
    return Turned(width, height, walls, flaps, bare)


def covered(piece: SetPiece, at: SetPlacement) -> list[Cell]:
    shape = turned(piece, at.turn)
    return block(at.x, at.y, shape.width, shape.height)


def standing_walls(piece: SetPiece, at: SetPlacement) -> list[Edge]:
    shape = turned(piece, at.turn)
    up = [face for number, flap in enumerate(shape.flaps, 1) if number not in at.down for face in flap]
    return [edge((x + at.x, y + at.y), (u + at.x, v + at.y)) for (x, y), (u, v) in (*shape.walls, *up)]


def door_edges(at: SetPlacement) -> set[Edge]:
    """A door stands across the middle of a 2x2 block; unturned, it runs from west to east."""
    x, y = at.x, at.y
    return {((x, y + n), (x + 1, y + n)) if at.turn % 180 else ((x + n, y), (x + n, y + 1)) for n in (0, 1)}


def placement_faults(dungeon: Dungeon) -> Iterator[Problem]:
    """A dungeon that records its pieces must be what they build."""
    level, pieces = dungeon.levels[0], {piece.label: piece for piece in dungeon.pieces}
    if not level.placements:
        return
    if unknown := [at.label for at in level.placements if at.label not in pieces]:
        yield fault("pieces", f"Piece {unknown[0]} is placed, but is not among the dungeon's pieces.")
        return
    floors = [(pieces[at.label], at) for at in level.placements if pieces[at.label].kind in FLOOR_KINDS]
    cells = sorted(cell for space in level.spaces for cell in space.cells)
    doors = {between for at in level.placements if pieces[at.label].kind == "door" for between in door_edges(at)}
    mend = 'After an edit, take out "placements" to print it as new tiles.'
    if sum(piece.width * piece.height for piece, _ in floors) != len(cells) or cells != sorted(
        cell for piece, at in floors for cell in covered(piece, at)
    ):
        yield fault("pieces", f"The placed pieces do not cover the floor. {mend}")
    elif {wall for piece, at in floors for wall in standing_walls(piece, at)} != wall_edges(level):
        yield fault("pieces", f"The placed pieces' walls are not the dungeon's. {mend}")
    elif doors != {edge(*between) for link in level.links if link.kind == "door" for between in link.edges}:
        yield fault("pieces", f"The placed doors are not the dungeon's. {mend}")
