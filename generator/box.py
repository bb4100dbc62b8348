"""A box of reusable pieces: the chambers that it offers, and how its pieces cover a floor."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import product
from random import Random

from msgspec import Struct

from delvekit.layouts.grid import block, edge
from delvekit.layouts.model import Cell, Edge, SetPiece, SetPlacement, SpaceKind
from delvekit.layouts.pieces import COMPASS, FLOOR_KINDS, TURNS, Face, turned
from delvekit.layouts.shapes import FORMS, ChamberShape, notched
from delvekit.layouts.tile_sets import TileSet, pooled

STAIR_LENGTHS = (3, 4, 5, 6)
MOST_TRIES = 400  # pieces laid and lifted in covering one space
SPARE = "+"  # ends the label of a piece that the host does not own, when working out what to add

_SERVES: dict[SpaceKind, tuple[str, ...]] = {
    "chamber": ("room", "block"),
    "corridor": ("passage", "block"),
    "entry": ("stairs", "block"),
}
# Chambers to build out of blocks.
_BUILT = ((4, 4), (4, 4), (4, 6), (4, 6), (4, 8), (6, 6), (6, 8))


class PieceBox(Struct, frozen=True, dict=True):
    stock: tuple[tuple[SetPiece, int], ...]

    def counts(self) -> Counter[str]:
        return Counter({piece.label: count for piece, count in self.stock})

    def count(self, kind: str) -> int:
        return sum(count for piece, count in self.stock if piece.kind == kind)

    @property
    def junctions(self) -> int:
        """Pieces at which a corridor can branch."""
        return sum(count for piece, count in self.stock if piece.kind in _SERVES["corridor"] and len(piece.walls) < 2)

    def plus(self, more: Collection[tuple[SetPiece, int]]) -> "PieceBox":
        counts = Counter(dict(self.stock))
        counts.update(dict(more))
        return PieceBox(tuple(counts.items()))

    @cached_property
    def step(self) -> int:
        """2 if every length in the box is even, so that the plan must keep to a two-square lattice."""
        floors = [piece for piece, _ in self.stock if piece.kind in FLOOR_KINDS]
        lengths = [n for piece in floors for n in (piece.width, piece.height, *(at for _, at in piece.doorways))]
        return 1 if any(length % 2 for length in lengths) else 2

    @cached_property
    def whole_rooms(self) -> list[SetPiece]:
        """One entry for each copy."""
        rooms = [(piece, count) for piece, count in self.stock if is_whole_room(piece)]
        return [piece for piece, count in rooms for _ in range(min(count, 200))]

    @cached_property
    def built_rooms(self) -> list[ChamberShape]:
        """The chambers that can be put together from several pieces."""
        shapes = [FORMS["plain"](Random(0), *size) for pair in _BUILT for size in (pair, pair[::-1])]
        shapes += [notched("ell", 6, 6, [corner], 2, 2) for corner in block(0, 0, 2, 2)]
        shapes += [notched("cross", 8, 8, block(0, 0, 2, 2), 2, 2)]
        parts = PieceBox(tuple((piece, count) for piece, count in self.stock if not is_whole_room(piece)))
        return [shape for shape in shapes if parts.cover("chamber", shape.cells, set(), parts.counts())]

    @cached_property
    def stair_lengths(self) -> tuple[int, ...]:
        return tuple(length for length in STAIR_LENGTHS if self.stairs(length, self.counts()))

    @cached_property
    def flight_lengths(self) -> tuple[int, ...]:
        """Of stairs, and of shorter stairs with a passage at their foot."""
        longer = self.count("passage") and self.stair_lengths
        return tuple(range(self.stair_lengths[0], STAIR_LENGTHS[-1] + 1, self.step)) if longer else self.stair_lengths

    def stairs(self, length: int, left: Counter[str]) -> list[SetPlacement] | None:
        return self.cover("entry", block(0, 0, 2, length), {((x, length - 1), (x, length)) for x in (0, 1)}, left)

    @cached_property
    def crossings(self) -> list[tuple[SetPiece, str]]:
        """A room of which there are two, each with a rift between two banks; and what can lie in the rifts."""
        rooms = [piece for piece, count in self.stock if is_whole_room(piece) and count > 1 and piece.shape == "plain"]
        rifts = [
            rift for rift in ("chasm", "deep-water", "lava") if self.overlay(rift, block(0, 0, 2, 4), self.counts())
        ]
        return [(piece, rift) for piece in rooms if sorted((piece.width, piece.height)) == [4, 6] for rift in rifts]

    def cover(
        self, kind: SpaceKind, cells: Collection[Cell], gaps: set[Edge], left: Counter[str], shape: str = "plain"
    ) -> list[SetPlacement] | None:
        """Pieces that make a space with exactly its walls, which stand everywhere but in the gaps."""
        inside = set(cells)

        def walled(a: Cell, b: Cell) -> bool:
            return b not in inside and edge(a, b) not in gaps

        pieces = [piece for piece, _ in self.stock if piece.kind in _SERVES[kind] and piece.shape == shape]
        return _cover(pieces, inside, left, walled)

    def overlay(self, shows: str, cells: Collection[Cell], left: Counter[str]) -> list[SetPlacement] | None:
        """Loose pieces that show something on exactly these cells."""
        return _cover([piece for piece, _ in self.stock if piece.shows == shows], set(cells), left, None)


def box_of(sets: Sequence[TileSet]) -> PieceBox | None:
    return PieceBox(pooled(sets)) if sets else None


def is_whole_room(piece: SetPiece) -> bool:
    return (
        piece.kind == "room" and piece.walls == COMPASS and bool(piece.doorways) and min(piece.width, piece.height) > 2
    )


@cache
def room_shape(piece: SetPiece, turn: int) -> ChamberShape:
    lying = turned(piece, turn)
    doorways = frozenset((*min(flap)[0], *(b - a for a, b in zip(*flap[0], strict=True))) for flap in lying.flaps)
    return replace(FORMS[piece.shape](Random(0), lying.width, lying.height), doorways=doorways)


def _cover(
    pieces: list[SetPiece], cells: set[Cell], left: Counter[str], walled: Callable[[Cell, Cell], bool] | None
) -> list[SetPlacement] | None:
    """Fill the first bare cell with the largest piece that fits, and back up when stuck. `left` is not changed."""
    pieces = [piece for piece in pieces if left[piece.label] > 0]
    pieces.sort(key=lambda piece: (piece.label.endswith(SPARE), -piece.width * piece.height))

    @cache
    def options(x: int, y: int) -> list[tuple[SetPlacement, list[Cell]]]:
        """What could lie with its corner on a cell. Backing up asks this of the same few cells many times."""

        def walls(faces: tuple[Face, ...]) -> set[bool]:
            return {walled((x + a, y + b), (x + c, y + d)) for (a, b), (c, d) in faces} if walled else set()

        found = {}
        for piece, turn in product(pieces, TURNS):
            lying = turned(piece, turn)
            # Another turn on the same cells would change nothing.
            if (piece.label, lying.width) in found or (x + lying.width - 1, y + lying.height - 1) not in cells:
                continue
            if cells.issuperset(under := block(x, y, lying.width, lying.height)):
                flaps = [walls(flap) for flap in lying.flaps]
                if False not in walls(lying.walls) and True not in walls(lying.open) and {True, False} not in flaps:
                    down = tuple(number for number, flap in enumerate(flaps, 1) if flap == {False})
                    found[piece.label, lying.width] = SetPlacement(piece.label, x, y, turn, down), under
        return list(found.values())

    def fits(bare: set[Cell]) -> Iterator[tuple[SetPlacement, list[Cell]]]:
        return (
            (at, under)
            for at, under in options(*min(bare))
            if left[at.label] > used[at.label] and bare.issuperset(under)
        )

    used: Counter[str] = Counter()
    laid: list[tuple[SetPlacement, list[Cell]]] = []
    bare = set(cells)
    choices = [fits(bare)]
    for _ in range(MOST_TRIES + len(cells)):
        if choice := next(choices[-1], None):
            laid.append(choice)
            used[choice[0].label] += 1
            bare.difference_update(choice[1])
            if not bare:
                return [placement for placement, _ in laid]
            choices.append(fits(bare))
        elif laid:
            choices.pop()
            lifted, under = laid.pop()
            used[lifted.label] -= 1
            bare.update(under)
        else:
            break
    return None
