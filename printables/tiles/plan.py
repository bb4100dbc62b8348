"""The plan of tiles.pdf: which pieces and doors there are, and where each lies on which sheet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import shapely

from delvekit.layouts.model import Dungeon, Level, Point
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import Box, usable_boxes
from delvekit.printables.tiles.cutting import Cutter
from delvekit.printables.tiles.nets import Net, door_net, piece_net
from delvekit.printables.tiles.packing import Bin, Key, Size, add, pack
from delvekit.printables.tiles.pieces import Door, Piece, doorway_tongues, level_doors, level_pieces, walled_faces

SPARE_DOORS = 2
_DOORS = -1  # their group in the packing, where every space is a group too
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Placement:
    """A net on a sheet. `x` and `y` are its top left corner as it lies, in squares from the box's."""

    item: Piece | Door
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
    box: Box
    placements: tuple[Placement, ...]


@dataclass(frozen=True)
class TilePlan:
    name: str
    levels: tuple[Level, ...]
    pieces: tuple[Piece, ...]
    doors: tuple[Door, ...]  # without the spares, which are only on the sheets
    sheets: tuple[Sheet, ...]

    def sheet_of(self, item: Piece | Door) -> int:
        """The number, from 1, of the sheet that holds a piece or a door."""
        return next(n for n, sheet in enumerate(self.sheets, 1) if any(at.item == item for at in sheet.placements))


def plan_tiles(dungeon: Dungeon, options: PrintOptions) -> TilePlan:
    folded, boxes = options.walls == "folded", usable_boxes(options.paper)
    sizes = [(box.width / options.square + 1e-9, box.height / options.square + 1e-9) for box in boxes]
    cutters = []
    for level in dungeon.levels:
        walls = walled_faces(level)
        tongues = doorway_tongues(level, walls)
        cutters += [Cutter(space, walls, tongues, sizes, folded) for space in level.spaces]
    ways = [cutter.cuttings() for cutter in cutters]
    groups = [
        [[cutter.size(rect, cutting.tongues) for rect in cutting.rects] for cutting in cuttings]
        for cutter, cuttings in zip(cutters, ways, strict=True)
    ]
    choices, bins = pack(groups, sizes)
    chosen = [cuttings[choice] for cuttings, choice in zip(ways, choices, strict=True)]
    keys = [(group, part) for group, cutting in enumerate(chosen) for part in range(len(cutting.rects))]

    pieces: list[Piece] = []
    doors: list[Door] = []
    remaining = iter(chosen)
    for number, level in enumerate(dungeon.levels):
        made = level_pieces(level, number, [next(remaining) for _ in level.spaces])
        pieces += made
        doors += level_doors(level, made)

    bins, hung = _with_doors(sorted(bins, key=lambda sheet: min(sheet.spots)), doors, sizes)
    items: dict[Key, tuple[Piece | Door, Net]] = {
        **{key: (piece, piece_net(piece, folded)) for key, piece in zip(keys, pieces, strict=True)},
        **{(_DOORS, index): (door, door_net(door)) for index, door in enumerate(hung)},
    }
    sheets = tuple(
        Sheet(boxes[sheet.box], tuple(Placement(*items[key], x, y, turned) for key, x, y, turned in sheet.spots))
        for sheet in bins
    )
    for sheet in sheets:
        prove(sheet, options.square)
    return TilePlan(dungeon.name, dungeon.levels, tuple(pieces), tuple(doors), sheets)


def _with_doors(bins: list[Bin], doors: Sequence[Door], sizes: Sequence[Size]) -> tuple[list[Bin], list[Door]]:
    """Doors go into the gaps that the pieces leave. Spares of the commonest kind follow, while they cost no paper."""
    spares = [Door(*kind) for kind, _ in Counter((door.kind, door.length) for door in doors).most_common(1)]
    hung, rng = [*doors, *spares * SPARE_DOORS], Random(0)
    items = [((_DOORS, index), (net.width, net.height)) for index, net in enumerate(map(door_net, hung))]
    bins = add(bins, items[: len(doors)], sizes, rng)
    for spare in items[len(doors) :]:
        if len(fuller := add(bins, [spare], sizes, rng)) == len(bins):
            bins = fuller
    return bins, hung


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
