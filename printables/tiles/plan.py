"""The plan of tiles.pdf: which pieces and doors there are, and where each lies on which sheet."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely
from msgspec import Struct
from msgspec.structs import replace

from delvekit.layouts.model import Dungeon, Level, Point
from delvekit.printables.drawing.picture import INCH
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import PageBox, usable_boxes
from delvekit.printables.tiles.cutting import Cutter
from delvekit.printables.tiles.holds import held
from delvekit.printables.tiles.likeness import likeness
from delvekit.printables.tiles.nets import Net, door_net, piece_net
from delvekit.printables.tiles.packing import Size, pack
from delvekit.printables.tiles.pieces import DoorPiece, Piece, doorways, level_pieces, standing_faces, walled_faces
from delvekit.printables.tiles.secrets import held_back, hidden_spaces, in_plain_sight
from delvekit.printables.tiles.trays import squared_off

# What Cricut's Print Then Cut takes, in inches: the lesser of Letter's and A4's, and of Tabloid's and A3's.
_MACHINE_BOX, _LARGE_MACHINE_BOX = (7.2, 9.9), (9.9, 15.4)
REGISTRATION = 0.2 * INCH  # round that box, for the marks
_LONGEST_STRIP = 8  # squares of door
_SLACK = 1e-9  # so that rounding never turns away an exact fit
_TOLERANCE = 1e-6


class Placement(Struct, frozen=True):
    """A net on a sheet. `x` and `y` are its top left corner as it lies, in squares from the box's."""

    item: Piece | DoorPiece
    net: Net
    x: float
    y: float
    turned: bool  # a quarter turn clockwise

    def point(self, at: Point) -> Point:
        """Where a point of the net lies in the box."""
        x, y = (self.net.height - at[1], at[0]) if self.turned else at
        return self.x + x, self.y + y


class Sheet(Struct, frozen=True):
    box: PageBox
    placements: tuple[Placement, ...]
    secret: bool = False  # it holds hidden rooms, and is for the host's eyes


class TilePlan(Struct, frozen=True):
    name: str
    levels: tuple[Level, ...]
    pieces: tuple[Piece, ...]
    doors: tuple[DoorPiece, ...]  # one by one
    sheets: tuple[Sheet, ...]  # the secret ones last; what the host has already is on none
    hidden: tuple[Level, ...] = ()  # each level's hidden rooms, which `levels` leaves out

    @property
    def tabs(self) -> int:
        return sum(panel.kind == "tab" for sheet in self.sheets for at in sheet.placements for panel in at.net.panels)

    @property
    def open_sheets(self) -> int:
        """How many sheets the players may see, and help to cut."""
        return sum(not sheet.secret for sheet in self.sheets)


def plan_tiles(dungeon: Dungeon, options: PrintOptions, earlier: Dungeon | None = None) -> TilePlan:
    """The open floor is planned as if there were no secrets, so that not even its cuts can tell of one.

    The pieces of an `earlier` dungeon's kit are not printed again.
    """
    plan = _plan(
        dungeon.name, _open_levels(dungeon, options), _open_levels(earlier, options) if earlier else (), options
    )
    return with_hidden_rooms(plan, dungeon, options, earlier)


def _open_levels(dungeon: Dungeon, options: PrintOptions) -> tuple[Level, ...]:
    """A notch is taken into a tray only in a game that has no hidden rooms, since one might lie there."""
    levels, settings = tuple(map(in_plain_sight, dungeon.levels)), dungeon.settings
    has_secrets = not settings.has_scenario or settings.source or any(map(hidden_spaces, dungeon.levels))
    if has_secrets or options.walls != "folded":
        return levels
    return tuple(squared_off(level, box_sizes(options)) for level in levels)


def with_hidden_rooms(
    plan: TilePlan, dungeon: Dungeon, options: PrintOptions, earlier: Dungeon | None = None
) -> TilePlan:
    levels = tuple(map(held_back, dungeon.levels))
    if not any(level.spaces for level in levels):
        return plan
    more = _plan(dungeon.name, levels, tuple(map(held_back, earlier.levels)) if earlier else (), options)
    sheets = (*plan.sheets, *(replace(sheet, secret=True) for sheet in more.sheets))
    return replace(plan, pieces=plan.pieces + more.pieces, doors=plan.doors + more.doors, sheets=sheets, hidden=levels)


def _plan(name: str, levels: tuple[Level, ...], owned: tuple[Level, ...], options: PrintOptions) -> TilePlan:
    pieces, doors = _pieces(levels, options), _doors(levels)
    alike = {likeness(piece, owned[piece.level]) for piece in _pieces(owned, options)}
    new = [piece for piece in pieces if not alike or likeness(piece, levels[piece.level]) not in alike]
    nets = [(piece, piece_net(piece, options.walls == "folded")) for piece in new]
    sheets = packed_sheets([*nets, *door_strips(Counter(doors) - Counter(_doors(owned)), options)], options)
    return TilePlan(name, levels, pieces, doors, sheets)


def _pieces(levels: Sequence[Level], options: PrintOptions) -> tuple[Piece, ...]:
    folded, sizes, pieces = options.walls == "folded", box_sizes(options), list[Piece]()
    for number, level in enumerate(levels):
        walls = standing_faces(level) if folded else walled_faces(level)
        made = level_pieces(
            level, number, [Cutter(space, walls, sizes, folded).rects() for space in level.spaces], walls
        )
        pieces += held(made, walls) if folded else made
    return tuple(pieces)


def _doors(levels: Sequence[Level]) -> tuple[DoorPiece, ...]:
    return tuple(door for level in levels for door, _ in doorways(level))


def door_strips(doors: Counter[DoorPiece], options: PrintOptions) -> list[tuple[DoorPiece, Net]]:
    longest = min(_LONGEST_STRIP, int(max(box_sizes(options)[0])))
    strips = [
        replace(door, count=min(each, count - start))
        for door, count in doors.items()
        for each in [max(1, longest // door.length)]
        for start in range(0, count, each)
    ]
    return [(strip, door_net(strip)) for strip in strips]


def plan_doors(dungeon: Dungeon, options: PrintOptions) -> TilePlan:
    """The doors and the hidden rooms alone, for a floor that is printed in another way."""
    doors = _doors([in_plain_sight(level) for level in dungeon.levels])
    plan = TilePlan(dungeon.name, (), (), doors, packed_sheets(door_strips(Counter(doors), options), options))
    return with_hidden_rooms(plan, dungeon, options)


def floor_boxes(options: PrintOptions) -> Sequence[PageBox]:
    """The parts of a sheet that pieces may fill. A cutting machine reaches less of it than scissors do."""
    boxes = usable_boxes(options.for_floors().paper)
    if not options.machine_cut:
        return boxes
    box = next(box for box in boxes if box.footer_below)
    width, height = (side * INCH for side in (_LARGE_MACHINE_BOX if options.large else _MACHINE_BOX))
    return [replace(box, width=min(width, box.width - 2 * REGISTRATION), height=min(height, box.height))]


def box_sizes(options: PrintOptions) -> list[Size]:
    return [(box.width / options.square + _SLACK, box.height / options.square + _SLACK) for box in floor_boxes(options)]


def packed_sheets(nets: Sequence[tuple[Piece | DoorPiece, Net]], options: PrintOptions) -> tuple[Sheet, ...]:
    boxes, sizes, sheets = floor_boxes(options), box_sizes(options), []
    bins = pack([(net.width, net.height) for _, net in nets], sizes)
    for packed in sorted(bins, key=lambda sheet: min(sheet.spots)):
        placements = tuple(Placement(*nets[key], x, y, turned) for key, x, y, turned in packed.spots)
        sheets.append(Sheet(boxes[_upright(placements, boxes, sizes, packed.box)], placements))
        prove(sheets[-1], options.square)
    return tuple(sheets)


def _upright(placements: Sequence[Placement], boxes: Sequence[PageBox], sizes: Sequence[Size], packed: int) -> int:
    """The box with its footer below, where it reads best, if that holds these nets as well as the one packed."""
    below = [box.footer_below for box in boxes].index(True)
    reach = np.max([at.point(corner) for at in placements for corner in at.net.outline], axis=0)
    return below if (reach <= sizes[below]).all() else packed


def prove(sheet: Sheet, square: float) -> None:
    """Raise if any floor, flap or tab overlaps another or leaves the box. That would be our fault, not the user's."""
    corners = np.array(
        [[at.point(c) for c in panel.corners[::2]] for at in sheet.placements for panel in at.net.panels]
    )
    panels = shapely.box(*(corners.min(axis=1) + _TOLERANCE).T, *(corners.max(axis=1) - _TOLERANCE).T)
    if not shapely.contains(shapely.box(0, 0, sheet.box.width / square, sheet.box.height / square), panels).all():
        raise AssertionError("a tile runs off its sheet")
    first, second = shapely.STRtree(panels).query(panels, predicate="intersects")
    if (first != second).any():
        raise AssertionError("two parts of a tile sheet overlap")
