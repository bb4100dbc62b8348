"""Pictures cut into tiles. Squares that look alike share one tile."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import change
from delvekit.exchange.credits import credited
from delvekit.exchange.tiled.frame import LARGEST_TEXTURE, TiledFrame
from delvekit.printables.drawing.pdf import page_image, png_of, to_pdf
from delvekit.printables.drawing.picture import Picture

_BLEED = 1  # each tile's rim is repeated round it, so that an engine that scales the map shows no seams


class Tileset:
    """Tiles are numbered from 1, and 0 is a clear square."""

    def __init__(self, frame: TiledFrame) -> None:
        self._frame = frame
        self._numbers: dict[bytes, int] = {}

    def add(self, square: Picture) -> int:
        """The number of a tile that is drawn from (0, 0) to (1, 1)."""
        return self._number(_render(square, TiledFrame(0, 0, 1, 1, self._frame.pixels)))

    def cut(self, picture: Picture) -> list[int]:
        """The numbers of the tiles that draw a picture of the table, row by row."""
        frame = self._frame
        if not picture.marks:
            return [0] * (frame.width * frame.height)
        rows = np.split(_render(picture, frame), frame.height)
        return [self._number(tile) for row in rows for tile in np.split(row, frame.width, axis=1)]

    def _number(self, tile: NDArray[np.uint8]) -> int:
        return self._numbers.setdefault(tile.tobytes(), len(self._numbers) + 1) if tile[..., 3].any() else 0

    def sheet(self) -> tuple[bytes, dict[str, int]]:
        """The PNG of all the tiles, and its measures by Tiled's names for them."""
        pixels, columns = self._frame.pixels, math.ceil(math.sqrt(len(self._numbers)))
        pitch, rows = pixels + 2 * _BLEED, math.ceil(len(self._numbers) / columns)
        if columns * pitch > LARGEST_TEXTURE:
            raise DelvekitError(
                f"The tileset would be {columns * pitch} pixels wide, and some devices stop at {LARGEST_TEXTURE}.",
                setting="pixels",
                mends=[change(pixels=LARGEST_TEXTURE * 9 // 10 // columns)],
            )
        sheet = Image.new("RGBA", (columns * pitch, rows * pitch))
        rim = np.arange(-_BLEED, pixels + _BLEED).clip(0, pixels - 1)
        for index, content in enumerate(self._numbers):
            tile = np.frombuffer(content, np.uint8).reshape(pixels, pixels, 4)
            sheet.paste(Image.fromarray(tile[rim][:, rim]), (index % columns * pitch, index // columns * pitch))
        return credited(png_of(sheet)), {
            "imagewidth": sheet.width,
            "imageheight": sheet.height,
            "tilewidth": pixels,
            "tileheight": pixels,
            "tilecount": columns * rows,  # Tiled counts the blanks that end the last row
            "columns": columns,
            "margin": _BLEED,
            "spacing": 2 * _BLEED,
        }


def _render(picture: Picture, frame: TiledFrame) -> NDArray[np.uint8]:
    """Rows of RGBA pixels, clear wherever nothing is drawn. Going by way of a PNG would pack and unpack each layer."""
    page = Picture(frame.width * frame.pixels, frame.height * frame.pixels)
    page.place(picture, *frame.point(0, 0), scale=frame.pixels)
    return np.array(page_image(to_pdf([page], ""), 1, clear=True))
