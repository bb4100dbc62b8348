"""Whether a piece that was printed for one dungeon will serve in another."""

from collections.abc import Hashable, Iterable

from msgspec.structs import replace

from delvekit.layouts.model import Cell, Level
from delvekit.printables.tiles.pieces import Piece


def ground_in(level: Level, cells: Iterable[Cell]) -> Hashable:
    """All that is printed on the floor of these squares."""
    inside = frozenset(cells)
    return (
        tuple((s.kind, s.purpose, s.outline, s.cells) for s in level.spaces if not inside.isdisjoint(s.cells)),
        frozenset((area.kind, cell) for area in level.terrain for cell in area.cells if cell in inside),
        frozenset(prop for prop in level.markers_of("dressing") if not inside.isdisjoint(prop.cells)),
    )


def likeness(piece: Piece, level: Level) -> Hashable:
    """The same for two pieces that differ at most in the neighbours that their tongues name."""
    sides = tuple(tuple(replace(stretch, neighbour="") for stretch in side) for side in piece.sides)
    return replace(piece, sides=sides), ground_in(level, piece.cells)
