"""Pictures to PDF, with reportlab, and on to PNG."""

import io
import math
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

from PIL.Image import Image
from PIL.PngImagePlugin import PngInfo
from reportlab.lib.utils import ImageReader

from delvekit.printables.drawing.canvas import KitCanvas
from delvekit.printables.drawing.fonts import TITLE_OUTLINE
from delvekit.printables.drawing.forms import FormWriter
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Bitmap, Picture, Placed, Shape, Text

# Paths are written directly, since reportlab's path objects take several times as long.
_OPERATORS = {"M": "%.3f %.3f m ", "L": "%.3f %.3f l ", "C": "%.3f %.3f %.3f %.3f %.3f %.3f c ", "Z": "h "}
_ONE_RENDERER = threading.Lock()  # PDFium is not safe for two threads at once
_FORM_BOX = "-5000 -5000 5000 5000"  # a form needs one, and marks may lie on any side of a picture's origin


@cache
def _rgb(colour: str) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(colour[1:]))


@lru_cache(maxsize=4000)
def _outline(path: Path, steps: int) -> str:
    """Kept, since icons and flagstones come back in one document after another. `steps` tells a path that has grown."""
    return path.written(_OPERATORS)


@lru_cache(maxsize=1000)
def _pen(colour: str, width: float, dash: tuple[float, ...], rounded: bool) -> str:
    lengths = " ".join(f"{length:.4f}" for length in dash)
    return f"{_rgb(colour)} RG {width:.4f} w [{lengths}] 0 d {rounded:d} J {rounded:d} j "


@lru_cache(maxsize=1000)
def _axes(scale: float, turn: float, mirrored: bool, squash: float) -> str:
    angle, flip = math.radians(turn), -1 if mirrored else 1
    cos, sin = scale * math.cos(angle), scale * math.sin(angle)
    # `z` drops the sign of a zero, which the cache cannot see.
    return " ".join(f"{n:z.5f}" for n in (flip * cos, flip * sin * squash, -sin, cos * squash))


class _PdfWriter:
    def __init__(self, canvas: KitCanvas) -> None:
        self.canvas = canvas
        self.forms: dict[Picture, str] = {}

    def marks(self, picture: Picture) -> None:
        for mark in picture.marks:
            if isinstance(mark, Placed):
                self.placed(mark)
            elif isinstance(mark, Shape):
                self.shape(mark)
            elif isinstance(mark, Text):
                self.text(mark)
            else:
                self.bitmap(mark)

    def shape(self, shape: Shape) -> None:
        style = f"{_rgb(shape.fill)} rg " if shape.fill else ""
        if shape.stroke:
            style += _pen(shape.stroke, shape.width, tuple(shape.dash), shape.rounded)
        paint = "B" if shape.fill and shape.stroke else "f" if shape.fill else "S"
        if shape.opacity < 1:
            self.canvas.saveState()
            self.canvas.setFillAlpha(shape.opacity)
            self.canvas.setStrokeAlpha(shape.opacity)
        self.canvas.addLiteral(f"{style}{_outline(shape.path, len(shape.path.steps))}{paint}")
        if shape.opacity < 1:
            self.canvas.restoreState()

    def text(self, text: Text) -> None:
        colour = _rgb(text.colour)
        outline = f" {colour} RG {text.size * TITLE_OUTLINE:.4f} w [] 0 d 1 j 2 Tr" if text.font == "title" else ""
        letters = self.canvas.letters(text.text, text.font, text.size)
        self.canvas.addLiteral(f"q {colour} rg{outline} BT 1 0 0 -1 {text.x:.4f} {text.y:.4f} Tm {letters} ET Q")

    def bitmap(self, bitmap: Bitmap) -> None:
        self.canvas.addLiteral(f"q 1 0 0 -1 {bitmap.x:.4f} {bitmap.y + bitmap.height:.4f} cm")
        image = ImageReader(io.BytesIO(bitmap.png))
        self.canvas.drawImage(image, 0, 0, bitmap.width, bitmap.height, "auto", preserveAspectRatio=True, anchor="s")
        self.canvas.addLiteral("Q")

    def placed(self, placed: Placed) -> None:
        canvas = self.canvas
        axes = _axes(placed.scale, placed.turn, placed.mirrored, placed.squash)
        canvas.addLiteral(f"q {axes} {placed.x:.4f} {placed.y:.4f} cm")
        if placed.clip:
            canvas.addLiteral(f"{_outline(placed.clip, len(placed.clip.steps))}W n")
        if placed.picture.shared:
            canvas.doForm(self.forms[placed.picture])
        else:
            self.marks(placed.picture)
        canvas.addLiteral("Q")

    def define_forms(self, picture: Picture) -> None:
        """Write the shared pictures inside this one, innermost first, so that no form begins inside another."""
        for mark in picture.marks:
            if isinstance(mark, Placed) and mark.picture not in self.forms:
                self.define_forms(mark.picture)
                if mark.picture.shared:
                    name = self.forms[mark.picture] = f"F{len(self.forms)}"
                    self.marks(mark.picture)
                    self.canvas.make_form(name, _FORM_BOX)


def to_pdf(pages: Sequence[Picture], title: str, *, two_sided: bool = False) -> bytes:
    """One page for each picture, at its own size. The same pictures give the same bytes."""
    file = io.BytesIO()
    canvas = KitCanvas(file)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Delvekit")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge" if two_sided else "Simplex")
    writer = _PdfWriter(canvas)
    form = FormWriter(canvas, writer.marks)
    for page in pages:
        writer.define_forms(page)
        widgets = form.widgets_for(page)
        canvas.setPageSize((page.width, page.height))
        canvas.transform(1, 0, 0, -1, 0, page.height)
        writer.marks(page)
        form.add(widgets)
        canvas.showPage()
    form.finish()
    canvas.save()
    return file.getvalue()


def to_png(picture: Picture, scale: float = 2.0, *, clear: bool = False, dpi: int | None = None) -> bytes:
    """The picture on white, or on a `clear` background, at `scale` pixels to its unit."""
    return png_of(page_image(to_pdf([picture], ""), scale, clear=clear), dpi)


def rendered(pdf: bytes, scale: float = 2.0, *, clear: bool = False) -> bytes:
    """A PDF's first page as a PNG."""
    return png_of(page_image(pdf, scale, clear=clear))


def page_image(pdf: bytes, scale: float, *, clear: bool = False) -> Image:
    with _opened(pdf) as document:
        return _image(document[0], scale, clear=clear)


def page_images(pdf: bytes, longest: int, numbers: Iterable[int] | None = None) -> list[Image]:
    """Pages by their numbers from 1, or all, with their form fields, and `longest` pixels on the longer side."""
    with _opened(pdf) as document:
        document.init_forms()
        pages = [document[number - 1] for number in numbers or range(1, len(document) + 1)]
        return [_image(page, longest / max(page.get_size())) for page in pages]


def png_of(image: Image, dpi: int | None = None) -> bytes:
    file, notes = io.BytesIO(), PngInfo()
    file.name = "picture.png"  # told the format in any other way, Pillow loads four more
    notes.add_text("Software", "Delvekit")
    image.save(file, compress_level=3, pnginfo=notes, dpi=dpi and (dpi, dpi))
    return file.getvalue()


@contextmanager
def _opened(pdf: bytes) -> Iterator[Any]:
    """Every use of PDFium goes through here. It runs beside other Python work, but never beside itself."""
    import pypdfium2  # slow to import, and only pictures need it

    with _ONE_RENDERER, pypdfium2.PdfDocument(pdf) as document:
        yield document


def _image(page: Any, scale: float, *, clear: bool = False) -> Image:
    bitmap = page.render(scale=scale, fill_color=(0, 0, 0, 0) if clear else (255, 255, 255, 255), rev_byteorder=True)
    image: Image = bitmap.to_pil()
    bitmap.close()  # or it would be freed later, outside the lock
    return image
