"""Nets: a piece or a door opened out flat, as panels with cuts and folds between them.

Lengths are in squares, from the net's top left corner. Every net's outline is a plain rectangle.
"""

from dataclasses import dataclass
from typing import Literal

from delvekit.layouts.model import Point
from delvekit.printables.sheet import Line
from delvekit.printables.tiles.pieces import DoorPiece, Piece, flap_depth

DOOR_FACE = 1.1
DOOR_FOOT = 0.5
DOOR_TAB = 0.3
DOOR_CLEARANCE = 0.125  # so that a door lifts out without catching the walls

PanelKind = Literal["floor", "wall", "tongue", "open", "flap", "tab", "waste", "door", "foot"]
Segment = tuple[Point, Point]


@dataclass(frozen=True)
class Panel:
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


@dataclass(frozen=True)
class Net:
    width: float
    height: float
    panels: tuple[Panel, ...]  # a piece's floor comes first
    lines: tuple[tuple[Line, Segment], ...]  # inside the outline; each cut runs from the outline inwards

    @property
    def outline(self) -> list[Point]:
        return [(0, 0), (self.width, 0), (self.width, self.height), (0, self.height)]


def piece_net(piece: Piece, folded: bool) -> Net:
    kinds = [{stretch.kind for stretch in side} for side in piece.sides]
    depths = [flap_depth("wall" in side or "flap" in side, "tongue" in side) if folded else 0.0 for side in kinds]
    north, east, south, west = depths
    floor = Panel("floor", (west, north), 0, piece.width, piece.height)
    panels = [floor]
    lines: list[tuple[Line, Segment]] = []
    for side, stretches in enumerate(piece.sides):
        depth, following = depths[side], (side + 1) % 4
        if not depth:
            continue
        base = Panel("floor", floor.corners[side], side, 0, 0)
        for stretch in stretches:
            flap = Panel(
                stretch.kind, base.point(stretch.start, -depth), side, stretch.length, depth, stretch.neighbour
            )
            panels.append(flap)
            if stretch.kind != "tongue":
                lines.append(("mountain" if stretch.kind == "open" else "valley", flap.edge(2)))
            if stretch.start:
                lines.append(("cut", (flap.point(0, 0), flap.point(0, depth))))
        if depths[following]:
            # Every tab hangs on its wall's clockwise end, so that no wall, however short, has two behind it.
            tabbed = stretches[-1].kind == piece.sides[following][0].kind == "wall"
            origin = base.point(stretches[-1].start + stretches[-1].length, -depth)
            corner = Panel("tab" if tabbed else "waste", origin, side, depths[following], depth)
            panels.append(corner)
            lines += [("cut", corner.edge(2)), ("valley" if tabbed else "cut", (origin, corner.point(0, depth)))]
    return Net(west + piece.width + east, north + piece.height + south, tuple(panels), tuple(lines))


def door_net(door: DoorPiece) -> Net:
    """A tent: two faces that meet at the ridge, a foot, and a tab that closes the foot."""
    width, ridge = door.length - DOOR_CLEARANCE, DOOR_TAB + DOOR_FACE
    panels = (
        Panel("tab", (0, 0), 0, width, DOOR_TAB),
        Panel("door", (width, ridge), 2, width, DOOR_FACE),
        Panel("door", (0, ridge), 0, width, DOOR_FACE),
        Panel("foot", (0, ridge + DOOR_FACE), 0, width, DOOR_FOOT),
    )
    folds: list[tuple[Line, Segment]] = [
        ("mountain", ((0, y), (width, y))) for y in (DOOR_TAB, ridge, ridge + DOOR_FACE)
    ]
    return Net(width, round(ridge + DOOR_FACE + DOOR_FOOT, 6), panels, tuple(folds))
