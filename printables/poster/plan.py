"""Which part of the map goes on which sheet. Lengths are in squares."""

import math
from itertools import product
from string import ascii_uppercase

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Dungeon, Level
from delvekit.printables.paper import MILLIMETRE, PrintOptions
from delvekit.printables.sheet import PageBox, usable_boxes
from delvekit.printables.tiles.plan import TilePlan, plan_doors
from delvekit.printables.tiles.secrets import in_plain_sight

OVERLAP = 10 * MILLIMETRE  # of map that two neighbours both print; the seam runs down its middle
OUTER_WALL = 0.13  # how far the outline stands out from the floor
ROCK = 0.65  # and how far the hatching does
_SHIFTS = 32  # of the grid of sheets that are tried, each way


class PosterSheet(Struct, frozen=True):
    """`x` and `y` are the north-west corner of the part of the map that this sheet shows once the poster is taped."""

    row: int
    column: int
    x: float
    y: float

    @property
    def name(self) -> str:
        """Rows are lettered from the north, and columns are numbered from the west."""
        laps, letter = divmod(self.row, len(ascii_uppercase))
        return f"{ascii_uppercase[letter] * (laps + 1)}{self.column + 1}"


class PosterPlan(Struct, frozen=True):
    name: str
    level: Level
    box: PageBox
    turned: bool  # north is to the right of the page
    width: float  # from one seam to the next
    height: float
    sheets: tuple[PosterSheet, ...]  # row by row, which is the order to lay them in
    doors: TilePlan  # their sheets follow the map's

    def beside(self, sheet: PosterSheet, east: int, south: int) -> PosterSheet | None:
        place = sheet.row + south, sheet.column + east
        return next((other for other in self.sheets if (other.row, other.column) == place), None)

    def trims(self, sheet: PosterSheet) -> tuple[bool, bool]:
        """Whether the north and the west margin must come off, since they would hide a sheet laid before."""
        return any(self.beside(sheet, east, -1) for east in (-1, 0, 1)), self.beside(sheet, -1, 0) is not None


def plan_poster(dungeon: Dungeon, options: PrintOptions) -> PosterPlan:
    """The grid of sheets, upright or on their sides, that holds every floor and wall on the fewest."""
    level = in_plain_sight(dungeon.levels[0])
    cells = [cell for space in level.spaces for cell in space.cells]
    left, top, right, bottom = bounds(cells)
    floor = np.zeros((bottom - top, right - left), np.float32)
    floor[[y - top for _, y in cells], [x - left for x, _ in cells]] = 1

    ways = []
    for turned, box in product(
        (False, True), sorted(usable_boxes(options.for_floors().paper), key=lambda box: -box.footer_below)
    ):
        width, height = ((side - OVERLAP) / options.square for side in (box.width, box.height)[:: -1 if turned else 1])
        xs, ys = _seams(right - left, width), _seams(bottom - top, height)
        walled, hatched = (_floor_near(floor, xs, ys, reach) > 0 for reach in (OUTER_WALL, ROCK))
        # Of grids with as few sheets, the best loses the least hatching to sheets that are left out.
        cost = walled.sum(axis=(2, 3)) + hatched.sum(axis=(2, 3)) / 1000
        down, across = divmod(int(cost.argmin()), _SHIFTS)
        rows, columns = np.nonzero(walled[down, across])
        sheets = tuple(
            PosterSheet(
                int(r - rows.min()), int(c - columns.min()), left + xs[across, c].item(), top + ys[down, r].item()
            )
            for r, c in zip(rows, columns, strict=True)
        )
        ways.append((cost.min(), (box, turned, width, height, sheets)))
    return PosterPlan(dungeon.name, level, *min(ways, key=lambda way: way[0])[1], plan_doors(dungeon, options))


def _seams(extent: int, step: float) -> NDArray[np.float64]:
    """For each shift, where the seams cross one axis."""
    shifts = ROCK + step * np.arange(_SHIFTS) / _SHIFTS
    return np.asarray(step * np.arange(math.ceil((extent + 2 * ROCK) / step) + 2) - shifts[:, None])


def _floor_near(
    floor: NDArray[np.float32], xs: NDArray[np.float64], ys: NDArray[np.float64], reach: float
) -> NDArray[np.float32]:
    """How many squares lie within reach of a sheet: by shift down, shift across, row and column."""

    def touched(seams: NDArray[np.float64], count: int) -> NDArray[np.float32]:
        squares = np.arange(count)
        near = (squares + 1 + reach > seams[:, :-1, None]) & (squares - reach < seams[:, 1:, None])
        return near.astype(np.float32)

    rows, columns = touched(ys, floor.shape[0]), touched(xs, floor.shape[1])
    return np.asarray(np.tensordot(rows @ floor, columns, (2, 2)).transpose(0, 2, 1, 3))
