"""The part of the table that a Tiled map covers, and the size of its tiles."""

from dataclasses import dataclass

from delvekit.exchange.frame import require_pixels
from delvekit.layouts.grid import block, bounds
from delvekit.layouts.model import Cell, Level, Point

LARGEST_TEXTURE = 8192  # pixels a side; some devices load no more
_MARGIN = 2  # squares of rock round the floor
_FEWEST_PIXELS, USUAL_PIXELS, _MOST_PIXELS = 8, 64, 256


@dataclass(frozen=True)
class TiledFrame:
    """In squares, but for `pixels`, which is the side of one."""

    left: int
    top: int
    width: int
    height: int
    pixels: int

    def cells(self) -> list[Cell]:
        return block(self.left, self.top, self.width, self.height)

    def point(self, x: float, y: float) -> Point:
        """A point of the table, in the map's pixels."""
        return round((x - self.left) * self.pixels, 2), round((y - self.top) * self.pixels, 2)


def frame_of(level: Level, pixels: int | None) -> TiledFrame:
    left, top, right, bottom = bounds(cell for space in level.spaces for cell in space.cells)
    width, height = right - left + 2 * _MARGIN, bottom - top + 2 * _MARGIN
    most = min(_MOST_PIXELS, LARGEST_TEXTURE // max(width, height))
    if pixels is None:
        # Half the most, since the tileset holds the tiles of several layers.
        pixels = max(_FEWEST_PIXELS, min(USUAL_PIXELS, most // 2 // 8 * 8))
    else:
        require_pixels(pixels, _FEWEST_PIXELS, most, limited=most < _MOST_PIXELS)
    return TiledFrame(left - _MARGIN, top - _MARGIN, width, height, pixels)
