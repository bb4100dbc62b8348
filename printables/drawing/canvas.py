"""reportlab's canvas, with a shorter way through the three steps that were slowest for a kit."""

import zlib
from typing import IO, Any

from reportlab.pdfbase.pdfdoc import PDFStreamFilterZCompress
from reportlab.pdfgen.canvas import Canvas

from delvekit.printables.drawing.fonts import Font, face


class _LightCompression(PDFStreamFilterZCompress):
    """reportlab's own level takes over twice as long, for files that are a seventh smaller."""

    def encode(self, text: str | bytes) -> bytes:
        return zlib.compress(text.encode() if isinstance(text, str) else text, level=2)


class KitCanvas(Canvas):
    _doc: Any
    _code: list[str]

    def __init__(self, file: IO[bytes]) -> None:
        font: Any = face("regular").fontName  # or reportlab names Helvetica, which it does not embed
        super().__init__(file, invariant=1, pageCompression=0, pdfVersion=(1, 7), initialFontName=font, lang="en")
        self._doc.defaultStreamFilters = [_LightCompression()]

    def letters(self, text: str, font: Font, size: float) -> str:
        """The operators that show a line of text. reportlab embeds each letter that is asked for here."""
        typeface = face(font)
        return " ".join(
            f"{typeface.getSubsetInternalName(subset, self._doc)} {size:.4f} Tf <{codes.hex()}> Tj"
            for subset, codes in typeface.splitString(text, self._doc)
        )

    def end_form(self) -> None:
        """Ours are ASCII, and need not go through reportlab's codec, which looks up every character."""
        stream = self.getCurrentPageContent().encode("ascii")
        self._code.clear()
        self.endForm(stream=stream or b" ")  # reportlab would fill an empty one with its sample text
