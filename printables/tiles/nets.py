"""Nets: a piece or a door opened out flat, as panels with cuts and folds between them.

Lengths are in squares, from the net's top left corner. Every net's outline is a plain rectangle.
"""

from typing import Literal

from msgspec import Struct

from delvekit.layouts.model import Point
from delvekit.printables.sheet import Line
from delvekit.printables.tiles.pieces import LIP, WALL, DoorPiece, Piece

DOOR_FACE = 1.1
DOOR_FOOT = 0.4  # on each side
DOOR_CLEARANCE = 0.125  # so that a door lifts out without catching the walls

PanelKind = Literal["floor", "lip", "wall", "tongue", "open", "flap", "tab", "waste", "door", "foot"]
Segment = tuple[Point, Point]


class Panel(Struct, frozen=True):
    """A flat part of a net: a rectangle from (0, 0) to (length, depth), turned about its origin.

    A flap's own lower edge lies along the floor, and a corner tab hangs on by its own left edge.
    """

    kind: PanelKind
    origin: Point
    quarters: int  # clockwise quarter turns, which for a flap is also the side that it is on
    length: float
    depth: float
    neighbour: str = ""

    def point(self, along: float, down: float) -> Point:
        """Where one of the panel's own points lies on the net."""
        for _ in range(self.quarters):
            along, down = -down, along
        return self.origin[0] + along, self.origin[1] + down

    @property
    def corners(self) -> list[Point]:
        return [self.point(*at) for at in ((0, 0), (self.length, 0), (self.length, self.depth), (0, self.depth))]

    def edge(self, side: int) -> Segment:
        """The panel's own top, right, lower or left edge."""
        corners = self.corners
        return corners[side], corners[(side + 1) % 4]


class Net(Struct, frozen=True):
    width: float
    height: float
    panels: tuple[Panel, ...]  # a piece's floor comes first
    lines: tuple[tuple[Line, Segment], ...]  # inside the outline; each cut runs from the outline inwards

    @property
    def outline(self) -> list[Point]:
        return [(0, 0), (self.width, 0), (self.width, self.height), (0, self.height)]


def piece_net(piece: Piece, folded: bool) -> Net:
    lips = [LIP if side in piece.lips else 0.0 for side in range(4)]
    depths = [(lips[side] if piece.is_bare(side) else WALL) if folded else 0.0 for side in range(4)]
    north, east, south, west = depths
    floor = Panel("floor", (west, north), 0, piece.width, piece.height)
    panels = [floor]
    lines: list[tuple[Line, Segment]] = []
    for side, stretches in enumerate(piece.sides):
        depth, following = depths[side], (side + 1) % 4
        base, length = Panel("floor", floor.corners[side], side, 0, 0), stretches[-1].start + stretches[-1].length
        if depth == LIP:
            panels.append(Panel("lip", base.point(0, -depth), side, length, depth))
        if depth != WALL:
            continue
        for stretch in stretches:
            start = stretch.start if stretch.start else -lips[side - 1]
            end = stretch.start + stretch.length + (lips[following] if stretch is stretches[-1] else 0.0)
            flap = Panel(stretch.kind, base.point(start, -depth), side, end - start, depth, stretch.neighbour)
            panels.append(flap)
            # A side is creased in one go, before it is snipped, so the line runs across its tongues too.
            lines.append(("mountain" if stretch.kind == "open" else "valley", flap.edge(2)))
            if stretch.start:
                lines.append(("cut", (flap.point(0, 0), flap.point(0, depth))))
        if depths[following] == WALL:
            # Every tab hangs on its wall's clockwise end, so that no wall, however short, has two behind it.
            tabbed = stretches[-1].kind == piece.sides[following][0].kind == "wall" and side not in piece.tabless
            origin = base.point(length, -depth)
            corner = Panel("tab" if tabbed else "waste", origin, side, WALL, depth)
            panels.append(corner)
            lines += [("cut", corner.edge(2)), ("valley" if tabbed else "cut", (origin, corner.point(0, depth)))]
    return Net(west + piece.width + east, north + piece.height + south, tuple(panels), tuple(lines))


def door_net(door: DoorPiece) -> Net:
    """Two faces that are glued back to back, each with a foot that folds out."""
    width, ridge = door.length - DOOR_CLEARANCE, DOOR_FOOT + DOOR_FACE
    across, down = width * door.count, 2 * ridge
    panels = [
        panel
        for x in (width * place for place in range(door.count))
        for panel in (
            Panel("foot", (x + width, DOOR_FOOT), 2, width, DOOR_FOOT),
            Panel("door", (x + width, ridge), 2, width, DOOR_FACE),
            Panel("door", (x, ridge), 0, width, DOOR_FACE),
            Panel("foot", (x, ridge + DOOR_FACE), 0, width, DOOR_FOOT),
        )
    ]
    folds: dict[float, Line] = {DOOR_FOOT: "valley", ridge: "mountain", ridge + DOOR_FACE: "valley"}
    lines: list[tuple[Line, Segment]] = [(line, ((0, y), (across, y))) for y, line in folds.items()]
    lines += [("cut", ((width * place, 0), (width * place, down))) for place in range(1, door.count)]
    return Net(across, down, tuple(panels), tuple(lines))
