"""The things that stand on the table: rectangles of floor, and doors. Lengths are in squares."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from delvekit.layouts.grid import SIDES, block, edge, side_of
from delvekit.layouts.model import Cell, Edge, Level, LinkKind, Space, SpaceKind

WALL = 0.75  # the height of a wall, and so the depth of every flap on a side that has one
TONGUE = 0.5  # the depth of a tongue on a side with no wall
WIDEST_DOOR = 5  # a wider gateway gets several doors, so that each fits a sheet

# One side of one cell. Sides count clockwise from north, as in `SIDES`.
Face = tuple[Cell, int]
# A wall folds up. Where two pieces join, one keeps a flat tongue, and the other is open: any flap there folds under.
# A reusable piece has a flap at each doorway, which stands or lies as the night's plan needs.
StretchKind = Literal["wall", "tongue", "open", "flap"]


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def rim(self, side: int) -> list[Face]:
        """The faces along one side, in clockwise order."""
        x, y, width, height = self
        if side % 2:
            cells = block(x + width - 1 if side == 1 else x, y, 1, height)
        else:
            cells = block(x, y + height - 1 if side == 2 else y, width, 1)
        return [(cell, side) for cell in (cells if side < 2 else reversed(cells))]


class Cutting(NamedTuple):
    """One way to make a space out of rectangles."""

    rects: tuple[Rect, ...]
    tongues: frozenset[Face]


@dataclass(frozen=True)
class Stretch:
    """A run of one side that is all alike. It starts `start` squares clockwise from the side's first corner."""

    kind: StretchKind
    start: int
    length: int
    neighbour: str = ""  # the label of the piece beyond, or a flap's number; a wall has none


@dataclass(frozen=True)
class Piece:
    """A rectangle of floor, and where it lies on the table."""

    label: str
    space: str
    kind: SpaceKind
    level: int
    x: int
    y: int
    width: int
    height: int
    sides: tuple[tuple[Stretch, ...], ...]  # north, east, south, west

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)

    @property
    def cells(self) -> list[Cell]:
        return block(*self.rect)


@dataclass(frozen=True)
class DoorPiece:
    kind: LinkKind
    length: int  # of the doorway
    between: tuple[str, ...] = ()  # the labels of the pieces on its two sides; a spare has none


def beyond(face: Face) -> Cell:
    (x, y), side = face
    return x + SIDES[side][0], y + SIDES[side][1]


def flap_depth(walled: bool, tongued: bool) -> float:
    """How far the paper reaches past one side of the floor."""
    return WALL if walled else TONGUE if tongued else 0.0


def walled_faces(level: Level) -> set[Face]:
    """Every face with a wall on it. A secret door is printed as wall."""
    gaps = {edge(*between) for link in level.links if link.kind != "secret" for between in link.edges}
    walls: set[Face] = set()
    for space in level.spaces:
        inside = set(space.cells)
        for side, (across, down) in enumerate(SIDES):
            rim = [(x, y) for x, y in inside if (x + across, y + down) not in inside]
            walls.update((cell, side) for cell in rim if edge(cell, beyond((cell, side))) not in gaps)
    return walls


def doorway_tongues(level: Level, walls: set[Face]) -> set[Face]:
    """The faces that keep the tongue at each doorway: those with a wall beside them, whose flap is there anyway."""

    def flanked(faces: list[Face]) -> bool:
        return any((beyond((cell, (side + turn) % 4)), side) in walls for cell, side in faces for turn in (1, 3))

    tongues: set[Face] = set()
    for link in level.links:
        if link.kind != "secret":
            pairs = [edge(*between) for between in link.edges]
            near = [(a, side_of(a, b)) for a, b in pairs]
            far = [(beyond(face), (face[1] + 2) % 4) for face in near]
            tongues.update(far if flanked(far) and not flanked(near) else near)
    return tongues


def level_pieces(level: Level, number: int, cuttings: Sequence[Cutting]) -> list[Piece]:
    """The pieces of a level, given one cutting for each of its spaces."""
    parts: list[tuple[str, Space, Rect, frozenset[Face]]] = [
        # The stop keeps part 1 of chamber S apart from entry S1.
        (f"{space.id}.{part}" if len(cutting.rects) > 1 else space.id, space, rect, cutting.tongues)
        for space, cutting in zip(level.spaces, cuttings, strict=True)
        for part, rect in enumerate(cutting.rects, 1)
    ]
    labels = {cell: label for label, _, rect, _ in parts for cell in block(*rect)}
    walls = walled_faces(level)

    def stretches(faces: list[Face], tongues: frozenset[Face]) -> Iterator[Stretch]:
        def nature(face: Face) -> tuple[StretchKind, str]:
            return ("wall", "") if face in walls else ("tongue" if face in tongues else "open", labels[beyond(face)])

        start = 0
        for (kind, neighbour), run in groupby(faces, nature):
            length = len(list(run))
            yield Stretch(kind, start, length, neighbour)
            start += length

    return [
        Piece(label, space.id, space.kind, number, *rect, tuple(tuple(stretches(rect.rim(s), kept)) for s in range(4)))
        for label, space, rect, kept in parts
    ]


def doorways(level: Level) -> list[tuple[DoorPiece, Edge]]:
    """Each door that the level needs, not yet labelled, with the first edge that it stands on."""
    doors = []
    for link in level.links:
        if link.kind in ("door", "portcullis"):
            edges = sorted(edge(*between) for between in link.edges)
            for start in range(0, len(edges), WIDEST_DOOR):
                doors.append((DoorPiece(link.kind, min(WIDEST_DOOR, len(edges) - start)), edges[start]))
    return doors


def level_doors(level: Level, labels: Mapping[Cell, str]) -> list[DoorPiece]:
    return [replace(door, between=(labels[a], labels[b])) for door, (a, b) in doorways(level)]
