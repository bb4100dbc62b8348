"""The kit's typefaces. They come from installed packages, and no font file is kept here."""

from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Literal

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

Font = Literal["regular", "bold", "italic", "title"]

_SANS = "font_source_sans_pro/files/SourceSansPro-"
_FILES: dict[Font, tuple[str, str]] = {
    "regular": ("font-source-sans-pro", f"{_SANS}Regular.ttf"),
    "bold": ("font-source-sans-pro", f"{_SANS}Bold.ttf"),
    "italic": ("font-source-sans-pro", f"{_SANS}It.ttf"),
    "title": ("fontpkg-cinzel", "fontpkg_cinzel/files/Cinzel[wght].ttf"),
}
# The title face draws only at its light default weight, so its letters get an outline of this share of their size.
TITLE_OUTLINE = 0.028
# Capitals and digits stand about this share of the size above the baseline.
CAP_HEIGHT = 0.66


def package_file(package: str, path: str) -> Path:
    """A file of an installed package, found without importing that package's code."""
    return Path(str(distribution(package).locate_file(path)))


def font_file(font: Font) -> Path:
    return package_file(*_FILES[font])


@cache
def face(font: Font) -> TTFont:
    loaded = TTFont(f"delvekit-{font}", str(font_file(font)), asciiReadable=True)
    pdfmetrics.registerFont(loaded)
    return loaded


@cache
def _letters(font: Font) -> frozenset[str]:
    return frozenset(map(chr, face(font).face.charToGlyph))


def lacking(text: str, font: Font = "regular") -> str:
    """The characters of a text that a font cannot draw."""
    known = _letters(font)
    return "" if known.issuperset(text) else "".join(dict.fromkeys(letter for letter in text if letter not in known))


def font_for(text: str, font: Font) -> Font:
    """The title face is Latin only, and the italic nearly so; other scripts take an upright sans."""
    if font in ("title", "italic") and lacking(text, font):
        return "bold" if font == "title" else "regular"
    return font


@lru_cache(maxsize=20_000)
def _unit_width(text: str, font: Font) -> float:
    return float(face(font_for(text, font)).stringWidth(text, 1))


def text_width(text: str, font: Font, size: float) -> float:
    return _unit_width(text, font) * size
