"""A picture of the user's own, for a standee and its card."""

import io
from pathlib import Path

from delvekit.basics.errors import DelvekitError

LARGEST_FILE = 20_000_000  # bytes
MOST_PIXELS = 50_000_000
_KEPT_SIDE = 600  # pixels: 300 to the inch on a card
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def read_portrait(name: str, folder: Path) -> bytes:
    """A small PNG of it. The name is a path from the folder of the file that gives it."""
    from PIL import Image, ImageOps  # slow to import, and few files have a picture

    path, too_large = folder / name.replace("\\", "/"), f"the picture {name} is too large: the limit is"
    try:
        if not path.is_file():
            raise DelvekitError(f"there is no picture {name}. It was looked for in {folder.resolve()}.")
        if path.stat().st_size > LARGEST_FILE:
            raise DelvekitError(f"{too_large} {LARGEST_FILE // 1_000_000} MB.")
        with Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((_KEPT_SIDE, _KEPT_SIDE))
            upright = (ImageOps.exif_transpose(image) or image).convert("RGBA")
    except Image.DecompressionBombError:
        raise DelvekitError(f"{too_large} {MOST_PIXELS // 1_000_000} million pixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise DelvekitError(f"the picture {name} cannot be read. Save it again as a PNG or JPEG.") from None
    upright.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
