"""A few pages, as pictures in which any change to the look of a kit shows.

They are printed from the saved dungeons in tests/fixtures/, so the generator has no say in them.
After a change that is meant, write them afresh, and look at them:

    python3 run.py script tests/test_reference_pages.py
"""

from collections import Counter
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from PIL.PngImagePlugin import PngInfo
from saved import kit_of

import delvekit

FOLDER = Path(__file__).parent / "reference_pages"
# The saved dungeon, and how it is printed. The folding tests share these kits.
CRAWL = "version-1.json", {}
QUICK = "version-1.json", {"quick": True}
QUEST = "version-1-hero-quest.json", {"paper": "letter"}
DECKS = "version-1-room-decks.json", {"scale": "30mm"}
DECKER = "version-1-double-decker.json", {}
# The kit, its PDF, and words that first appear on the page.
PAGES = {
    "tiles-with-doors": (CRAWL, "tiles", "foot"),
    "tokens": (CRAWL, "tokens", "Set them out"),
    "standees": (CRAWL, "tokens", "How a standee stands"),
    "party-sheet": (CRAWL, "characters", "Red Flame"),
    "chart-cards": (CRAWL, "cards", "Low critters Roll"),
    "guide-cover": (CRAWL, "guide", "The Mouldering Galleries"),
    "guide-folding": (CRAWL, "guide", "Doors and standees"),
    "quick-lesson": (QUICK, "guide", "Learn by playing"),
    "hero-quest-hero-sheet": (QUEST, "characters", "Draw your hero"),
    "room-decks-cards": (DECKS, "decks", "Barracks"),
    "double-decker-board": (DECKER, "boards", "belt"),
}

SCALE = 1.5  # pixels to a point
# Of 255, in any channel, once each pixel is averaged with its neighbours. PDFium 126 differs from later ones by up
# to 14, and a pale writing line that goes missing by about 30.
TOLERANCE = 22


def todays(name):
    """The page's picture and its text."""
    (fixture, printing), pdf, words = PAGES[name]
    kit = kit_of(delvekit.load(FOLDER.parent / "fixtures" / fixture), **printing)
    with pypdfium2.PdfDocument(kit[pdf]) as document:
        document.init_forms()
        for page in document:
            if words in (text := " ".join(page.get_textpage().get_text_range().split())):
                # Drawn twice as large and then halved, so that a renderer's way of smoothing edges counts for little.
                return page.render(scale=2 * SCALE).to_pil().convert("RGB").reduce(2), text
    raise AssertionError(f"no page of {pdf}.pdf says {words!r}")


def changed(expected, actual):
    """Which pixels differ by more than another renderer would make them."""
    one, other = (picture.filter(ImageFilter.BoxBlur(1)) for picture in (expected, actual))
    red, green, blue = map(np.asarray, ImageChops.difference(one, other).split())
    return np.maximum(np.maximum(red, green), blue) > TOLERANCE


def difference(expected, wrong):
    """The page in pale grey, with each change in red, and a box round them all."""
    picture = expected.convert("L").point(lambda value: 170 + value // 3).convert("RGB")
    mask = Image.fromarray(wrong)
    picture.paste("red", mask=mask)
    left, top, right, bottom = mask.getbbox()
    ImageDraw.Draw(picture).rectangle((left - 8, top - 8, right + 8, bottom + 8), outline="blue")
    return picture


def faults(expected, expected_text, actual, text, wrong):
    if expected.size != actual.size:
        yield f"The page was {expected.size} pixels, and is {actual.size}."
    if wrong.any():
        left, top, right, bottom = (round(edge / SCALE / 72 * 25.4) for edge in Image.fromarray(wrong).getbbox())
        yield f"{wrong.sum()} pixels differ, {left} to {right} mm from the left and {top} to {bottom} mm from the top."
    # One small figure can look much like another. Letters are counted, since readers differ on order and spaces.
    if Counter(expected_text.replace(" ", "")) != Counter(text.replace(" ", "")):
        before, after = Counter(expected_text.split()), Counter(text.split())
        yield f"The text has lost {list(before - after)} and gained {list(after - before)}."


@pytest.mark.parametrize("name", PAGES)
def test_a_page_looks_as_it_did(name, tmp_path):
    with Image.open(FOLDER / f"{name}.png") as kept:
        expected, expected_text = kept.convert("RGB"), kept.text["Text"]
    actual, text = todays(name)
    wrong = changed(expected, actual.crop((0, 0, *expected.size)))
    if found := list(faults(expected, expected_text, actual, text, wrong)):
        expected.save(tmp_path / "expected.png")
        actual.save(tmp_path / "actual.png")
        (difference(expected, wrong) if wrong.any() else ImageChops.difference(expected, actual)).save(
            tmp_path / "difference.png"
        )
        advice = "If the change is meant: python3 run.py script tests/test_reference_pages.py"
        pytest.fail("\n".join([f"{name} has changed.", *found, f"The pictures are in {tmp_path}", advice]), False)


def test_the_folder_holds_these_pages_alone_and_stays_small():
    files = list(FOLDER.glob("*.png"))
    assert {file.stem for file in files} == set(PAGES)
    assert sum(file.stat().st_size for file in files) < 1_500_000


def refresh():
    FOLDER.mkdir(exist_ok=True)
    for name in PAGES:
        picture, text = todays(name)
        notes = PngInfo()
        notes.add_itxt("Text", text, zip=True)
        small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        small.save(FOLDER / f"{name}.png", optimize=True, pnginfo=notes)


if __name__ == "__main__":
    refresh()
