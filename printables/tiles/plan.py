"""The plan of tiles.pdf: which pieces and doors there are, and where each lies on which sheet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
import shapely

from delvekit.layouts.model import Dungeon, Level, Point
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import PageBox, usable_boxes
from delvekit.printables.tiles.cutting import Cutter
from delvekit.printables.tiles.nets import Net, door_net, piece_net
from delvekit.printables.tiles.packing import Bin, Size, add, pack
from delvekit.printables.tiles.pieces import (
    DoorPiece,
    Piece,
    doorway_tongues,
    doorways,
    level_doors,
    level_pieces,
    walled_faces,
)
from delvekit.printables.tiles.secrets import held_back, in_plain_sight

SPARE_DOORS = 2
_SLACK = 1e-9  # so that rounding never turns away an exact fit
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Placement:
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


@dataclass(frozen=True)
class Sheet:
    box: PageBox
    placements: tuple[Placement, ...]
    secret: bool = False  # it holds hidden rooms, and is for the host's eyes


@dataclass(frozen=True)
class TilePlan:
    name: str
    levels: tuple[Level, ...]
    pieces: tuple[Piece, ...]
    doors: tuple[DoorPiece, ...]  # without the spares, which are only on the sheets
    sheets: tuple[Sheet, ...]  # the secret ones last
    hidden: tuple[Level, ...] = ()  # each level's hidden rooms, which `levels` leaves out

    @property
    def open_sheets(self) -> int:
        """How many sheets the players may see, and help to cut."""
        return sum(not sheet.secret for sheet in self.sheets)


def plan_tiles(dungeon: Dungeon, options: PrintOptions) -> TilePlan:
    """The open floor is planned as if there were no secrets, so that not even its cuts can tell of one."""
    plan = _plan(dungeon.name, tuple(map(in_plain_sight, dungeon.levels)), options)
    return _with_hidden_rooms(plan, dungeon, options)


def _with_hidden_rooms(plan: TilePlan, dungeon: Dungeon, options: PrintOptions) -> TilePlan:
    levels = tuple(map(held_back, dungeon.levels))
    if not any(level.spaces for level in levels):
        return plan
    more = _plan(dungeon.name, levels, options)
    sheets = (*plan.sheets, *(replace(sheet, secret=True) for sheet in more.sheets))
    return replace(plan, pieces=plan.pieces + more.pieces, doors=plan.doors + more.doors, sheets=sheets, hidden=levels)


def _plan(name: str, levels: tuple[Level, ...], options: PrintOptions) -> TilePlan:
    folded, sizes = options.walls == "folded", box_sizes(options)
    cutters = []
    for level in levels:
        walls = walled_faces(level)
        tongues = doorway_tongues(level, walls)
        cutters += [Cutter(space, walls, tongues, sizes, folded) for space in level.spaces]
    ways = [cutter.cuttings() for cutter in cutters]
    # The packer gets one group for each space, with its cuttings to choose from, and then one for each door.
    groups = [
        [[cutter.size(rect, cutting.tongues) for rect in cutting.rects] for cutting in cuttings]
        for cutter, cuttings in zip(cutters, ways, strict=True)
    ]
    groups += [[[_door_size(door)]] for level in levels for door, _ in doorways(level)]
    choices, bins = pack(groups, sizes)

    pieces: list[Piece] = []
    doors: list[DoorPiece] = []
    chosen = (cuttings[choice] for cuttings, choice in zip(ways, choices, strict=False))
    for number, level in enumerate(levels):
        made = level_pieces(level, number, [next(chosen) for _ in level.spaces])
        pieces += made
        doors += level_doors(level, {cell: piece.label for piece in made for cell in piece.cells})

    nets: list[tuple[Piece | DoorPiece, Net]] = [(piece, piece_net(piece, folded)) for piece in pieces]
    sheets = packed_sheets(nets, doors, bins, options)
    return TilePlan(name, levels, tuple(pieces), tuple(doors), sheets)


def plan_doors(dungeon: Dungeon, options: PrintOptions) -> TilePlan:
    """The doors and the hidden rooms alone, for a floor that is printed in another way."""
    doors: list[DoorPiece] = []
    for level in map(in_plain_sight, dungeon.levels):
        doors += level_doors(level, {cell: space.id for space in level.spaces for cell in space.cells})
    bins = add([], [((index, 0), _door_size(door)) for index, door in enumerate(doors)], box_sizes(options), Random(0))
    plan = TilePlan(dungeon.name, (), (), tuple(doors), packed_sheets([], doors, bins, options))
    return _with_hidden_rooms(plan, dungeon, options)


def box_sizes(options: PrintOptions) -> list[Size]:
    square = options.square
    return [(box.width / square + _SLACK, box.height / square + _SLACK) for box in usable_boxes(options.paper)]


def packed_sheets(
    floors: Sequence[tuple[Piece | DoorPiece, Net]], doors: Sequence[DoorPiece], bins: list[Bin], options: PrintOptions
) -> tuple[Sheet, ...]:
    """The packed sheets. In the order of their keys, the bins' spots are the floors and then the doors."""
    boxes, sizes = usable_boxes(options.paper), box_sizes(options)
    nets = [*floors, *((door, door_net(door)) for door in doors)]
    items = dict(zip(sorted(spot.key for sheet in bins for spot in sheet.spots), nets, strict=True))
    # Spares of the commonest door fill what is left, so long as they cost no paper.
    for spare, _ in Counter(DoorPiece(door.kind, door.length) for door in doors).most_common(1) * SPARE_DOORS:
        key = len(nets), 0
        items[key] = spare, door_net(spare)
        if len(fuller := add(bins, [(key, _door_size(spare))], sizes, Random(0))) == len(bins):
            bins = fuller

    sheets = []
    for packed in sorted(bins, key=lambda sheet: min(sheet.spots)):
        placements = tuple(Placement(*items[key], x, y, turned) for key, x, y, turned in packed.spots)
        sheets.append(Sheet(boxes[_upright(placements, boxes, sizes, packed.box)], placements))
        prove(sheets[-1], options.square)
    return tuple(sheets)


def _door_size(door: DoorPiece) -> Size:
    net = door_net(door)
    return net.width, net.height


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
