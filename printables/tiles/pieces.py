"""The things that stand on the table: rectangles of floor, and doors. Lengths are in squares."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec import Struct

from delvekit.layouts.grid import SIDES, block, bounds, edge
from delvekit.layouts.model import Cell, Edge, Level, LinkKind, SpaceKind

WALL = 0.75  # the height of a wall, and so the depth of every flap on a side that has one
LIP = 0.25  # how far an open end reaches into the next piece
WIDEST_DOOR = 5  # a wider gateway gets several doors, so that each fits a sheet

# One side of one cell. Sides count clockwise from north, as in `SIDES`.
Face = tuple[Cell, int]
# A wall folds up. In a gap in a wall, a tongue lies flat under the next piece; where that has one too, this side is
# open, and its flap folds under. A side with no wall at all is open, and has no flap.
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


class Stretch(Struct, frozen=True):
    """A run of one side that is all alike. It starts `start` squares clockwise from the side's first corner."""

    kind: StretchKind
    start: int
    length: int
    neighbour: str = ""  # the label of the piece beyond, or a flap's number; a wall has none


class Piece(Struct, frozen=True):
    """A rectangle of floor, and where it lies on the table. A corner goes by the side that ends in it."""

    label: str
    space: str
    kind: SpaceKind
    level: int
    x: int
    y: int
    width: int
    height: int
    sides: tuple[tuple[Stretch, ...], ...]  # north, east, south, west
    origin: Cell = (0, 0)  # the square a1 of its space
    lips: frozenset[int] = frozenset()  # the sides whose floor and walls reach on into the next piece
    tabless: frozenset[int] = frozenset()  # corners that need no tab, since both their walls are held elsewhere
    propped: tuple[Face, ...] = ()  # the ends of walls that nothing else holds: each is taped to the wall that it meets

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)

    @property
    def cells(self) -> list[Cell]:
        return block(*self.rect)

    @property
    def stuck_down(self) -> bool:
        """Whether it is fixed to the table. Passages, and parts with a lip, are trapped by those that are."""
        return self.kind == "entry" or (self.kind == "chamber" and not self.lips)

    def is_bare(self, side: int) -> bool:
        return all(stretch.kind in ("open", "tongue") for stretch in self.sides[side % 4])


class DoorPiece(Struct, frozen=True):
    """A strip of like doors."""

    kind: LinkKind
    length: int  # of the doorway
    count: int = 1
    label: str = ""  # in a tile set


def beyond(face: Face) -> Cell:
    (x, y), side = face
    return x + SIDES[side][0], y + SIDES[side][1]


def opposite(face: Face) -> Face:
    return beyond(face), (face[1] + 2) % 4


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


def standing_faces(level: Level) -> set[Face]:
    """Those whose walls are folded up. The head of an entrance's stairs is left open, as the maps draw it."""
    walls, entries = walled_faces(level), [space for space in level.spaces if space.kind == "entry"]
    floor = {cell for space in level.spaces for cell in space.cells}
    for cells in (set(space.cells) for space in entries if len(space.cells) > 2):
        left, top, right, bottom = bounds(cells)
        rims = [Rect(left, top, right - left, bottom - top).rim(side) for side in range(4)]
        gaps = [side for side, rim in enumerate(rims) if not walls.issuperset(rim)]
        if len(gaps) == 1 and walls.isdisjoint(rims[gaps[0]]):
            head = rims[(gaps[0] + 2) % 4]
            walls.difference_update(head if floor.isdisjoint(map(beyond, head)) else ())
    return walls


def sides_of(rect: Rect, nature: Callable[[Face], tuple[StretchKind, str]]) -> tuple[tuple[Stretch, ...], ...]:
    """`nature` gives the kind of each face, and its neighbour."""

    def stretches(faces: list[Face]) -> Iterator[Stretch]:
        start = 0
        for (kind, neighbour), run in groupby(faces, nature):
            length = len(list(run))
            yield Stretch(kind, start, length, neighbour)
            start += length

    return tuple(tuple(stretches(rect.rim(side))) for side in range(4))


def level_pieces(level: Level, number: int, cuttings: Sequence[Sequence[Rect]], walls: set[Face]) -> list[Piece]:
    """The pieces of a level, given the rectangles of each of its spaces."""
    parts = [
        # The stop keeps part 1 of chamber S apart from entry S1.
        (f"{space.id}.{part}" if len(rects) > 1 else space.id, space, rect)
        for space, rects in zip(level.spaces, cuttings, strict=True)
        for part, rect in enumerate(rects, 1)
    ]
    labels = {cell: label for label, _, rect in parts for cell in block(*rect)}
    rims = (rect.rim(side) for _, _, rect in parts for side in range(4))
    flapped = {face for rim in rims if not walls.isdisjoint(rim) for face in rim}

    def nature(face: Face) -> tuple[StretchKind, str]:
        if face in walls:
            return "wall", ""
        # Of two flaps that meet, the northern or western is the tongue.
        keeps = face in flapped and (opposite(face) not in flapped or face[1] in (1, 2))
        return "tongue" if keeps else "open", labels.get(beyond(face), "")

    return [
        Piece(label, space.id, space.kind, number, *rect, sides_of(rect, nature), bounds(space.cells)[:2])
        for label, space, rect in parts
    ]


def doorways(level: Level) -> list[tuple[DoorPiece, Edge]]:
    """Each door that the level needs, with the first edge that it stands on."""
    doors = []
    for link in level.links:
        if link.kind in ("door", "portcullis"):
            edges = sorted(edge(*between) for between in link.edges)
            for start in range(0, len(edges), WIDEST_DOOR):
                doors.append((DoorPiece(link.kind, min(WIDEST_DOOR, len(edges) - start)), edges[start]))
    return doors
