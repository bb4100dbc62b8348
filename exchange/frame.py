"""The part of the table that an exported picture covers, and how many pixels it has."""

import math
from dataclasses import dataclass

from delvekit.basics.errors import DelvekitError, out_of_range
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Level, Point
from delvekit.printables.maps.plan import MARGIN

FEWEST_PIXELS = 20  # Foundry's smallest grid
MOST_PIXELS = 350  # MapTool's largest
LONGEST_SIDE = 8192  # pixels: some graphics cards load no larger texture
_LONGEST_OVERSIZE = 16384  # and the next step up
# Pixels in all. Owlbear's importer shrinks a larger picture off its walls: as it comes, and at its best quality.
LARGEST_UNASKED, _LARGEST_ASKED = 70_000_000, 144_000_000
_FEWEST_SQUARES = 11  # Owlbear takes no smaller number from a file's name


@dataclass(frozen=True)
class Frame:
    """Whole squares of the table, from `left` and `top`, at `pixels` to a square."""

    left: int
    top: int
    across: int
    down: int
    pixels: int

    def squares(self, point: Point) -> Point:
        """A point of the table, in squares from the picture's corner."""
        return round(point[0] - self.left, 3), round(point[1] - self.top, 3)

    def pixel(self, point: Point) -> tuple[int, int]:
        x, y = self.squares(point)
        return round(x * self.pixels), round(y * self.pixels)


def frame_for(level: Level, asked: int | None, usual: int, *, keep_usual: bool = False) -> Frame:
    """The level with a margin. The `usual` pixels shrink to suit a large level; those that were `asked` for do not.

    `keep_usual` lets the picture pass `LONGEST_SIDE` at the usual pixels, for a client that needs just those.
    """
    left, top, right, bottom = bounds(cell for space in level.spaces for cell in space.cells)
    (left, across), (top, down) = _with_margin(left, right), _with_margin(top, bottom)
    largest = LARGEST_UNASKED if asked is None else _LARGEST_ASKED
    bearable = max(across, down) * usual <= _LONGEST_OVERSIZE and across * down * usual**2 <= largest
    if keep_usual and bearable and asked in (None, usual):
        return Frame(left, top, across, down, usual)
    most = LONGEST_SIDE // max(across, down)
    if most < FEWEST_PIXELS:
        raise DelvekitError(
            f"A picture of {across}x{down} squares cannot fit in {LONGEST_SIDE} pixels a side. "
            f"Keep a level within {LONGEST_SIDE // FEWEST_PIXELS - 2 * math.ceil(MARGIN)} squares, or export as text.",
            cause="too-large",
        )
    if asked is not None:
        require_pixels(asked, FEWEST_PIXELS, min(most, MOST_PIXELS), limited=most < MOST_PIXELS)
    return Frame(left, top, across, down, asked or min(usual, most))


def require_pixels(asked: int, fewest: int, most: int, *, limited: bool) -> None:
    """`limited` says that the size of the level set the most."""
    if not fewest <= asked <= most:
        reason = f" for this dungeon, since some devices load no picture over {LONGEST_SIDE} a side" if limited else ""
        raise out_of_range("pixels", asked, fewest, most, reason)


def _with_margin(start: int, end: int) -> tuple[int, int]:
    length = max(end - start + 2 * math.ceil(MARGIN), _FEWEST_SQUARES)
    return start - (length - (end - start)) // 2, length
