"""Draw the pictures that the README and the docs show.

python3 run.py script docs/make_pictures.py
"""

import io
import math
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

import delvekit
from delvekit.printables.drawing.pdf import to_png
from delvekit.printables.drawing.typeset import TextStyle, paragraph, stack
from delvekit.printables.maps import level_map
from delvekit.printables.theme import load_theme
from delvekit.settings.printing import THEMES

PICTURES = Path(__file__).parent / "pictures"
HEIGHT = 1000
GAP = 12
TILE_SHEET = 4
PAGES = (
    ("guide", 1),
    ("guide", 2),
    ("guide", 4),
    ("guide", 5),
    ("tokens", 1),
    ("characters", 1),
    ("cards", 1),
    ("bestiary", 1),
)


def page(file: Path, number: int) -> Image.Image:
    sheet = pypdfium2.PdfDocument(file.read_bytes())[number - 1]
    return ImageOps.expand(sheet.render(scale=HEIGHT / sheet.get_height()).to_pil(), 1, "#b8b0a5")


def save(picture: Image.Image, name: str) -> None:
    # A palette keeps the repository small.
    picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE).save(
        PICTURES / name, optimize=True
    )


def side_by_side(pictures: list[Image.Image], columns: int, height: int) -> Image.Image:
    fitted = [ImageOps.contain(picture, (height * 3 // 4, height)) for picture in pictures]
    width = max(picture.width for picture in fitted) + GAP
    sheet = Image.new("RGB", (width * columns, (height + GAP) * math.ceil(len(fitted) / columns)), "white")
    for index, picture in enumerate(fitted):
        row, column = divmod(index, columns)
        sheet.paste(picture, (column * width + (width - picture.width) // 2, row * (height + GAP)))
    return sheet


def small_map(settings: delvekit.Settings) -> Image.Image:
    dungeon, theme = delvekit.generate(settings), load_theme()
    name = paragraph(dungeon.name, 420, TextStyle(18, theme.page.ink, "title", align="middle"))
    return Image.open(io.BytesIO(to_png(stack([level_map(dungeon, theme, 420, 520, tokens=False), name]))))


def main() -> None:
    dungeon = delvekit.generate(delvekit.Settings(scenario="capture-the-flag", seed=7))
    with tempfile.TemporaryDirectory() as scratch:
        kits = [
            delvekit.write_kit(dungeon, Path(scratch, name), delvekit.Printing(theme=name, bestiary=True)).folder
            for name in THEMES
        ]
        kit = kits[0]
        save(ImageOps.contain(Image.open(io.BytesIO((kit / "map.png").read_bytes())), (HEIGHT, HEIGHT)), "map.png")
        save(page(kit / "tiles.pdf", TILE_SHEET), "tiles.png")
        save(side_by_side([page(folder / "tiles.pdf", TILE_SHEET) for folder in kits], 4, 560), "themes.png")
        save(side_by_side([page(kit / f"{name}.pdf", number) for name, number in PAGES], 4, 560), "pages.png")
    maps = [small_map(delvekit.Settings(players=(4, 3, 4, 2, 4, 6)[seed % 6], seed=seed)) for seed in range(1, 13)]
    save(side_by_side(maps, 4, 560), "seeds.png")


if __name__ == "__main__":
    main()
