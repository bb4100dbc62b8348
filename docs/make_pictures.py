"""Draw the pictures that the README and the docs show.

python3 run.py script docs/make_pictures.py
"""

import io
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

import delvekit

PICTURES = Path(__file__).parent / "pictures"
HEIGHT = 1000


def page(file: Path, number: int) -> Image.Image:
    sheet = pypdfium2.PdfDocument(file.read_bytes())[number - 1]
    return ImageOps.expand(sheet.render(scale=HEIGHT / sheet.get_height()).to_pil(), 1, "#b8b0a5")


def save(picture: Image.Image, name: str) -> None:
    # A palette keeps the repository small.
    picture.convert("RGB").quantize(128, Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        kit = delvekit.write_kit(delvekit.generate(delvekit.Settings(scenario="capture-the-flag", seed=7)), folder)
        save(
            ImageOps.contain(Image.open(io.BytesIO((kit.folder / "map.png").read_bytes())), (HEIGHT, HEIGHT)), "map.png"
        )
        save(page(kit.folder / "tiles.pdf", 4), "tiles.png")


if __name__ == "__main__":
    main()
