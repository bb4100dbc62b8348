"""reportlab's canvas, with a shorter way through the steps that were slowest for a kit."""

import zlib
from typing import IO, Any

from reportlab.pdfbase.pdfdoc import BasicFonts, PDFObject, PDFStreamFilterZCompress
from reportlab.pdfgen.canvas import Canvas

from delvekit.printables.drawing.fonts import Font, face

_SHORT_STREAM = 8000  # bytes


class RawObject(PDFObject):
    """An object that is written already. A PDFDictionary would work through every entry, which is slow."""

    def __init__(self, content: bytes) -> None:
        self.content = content

    def format(self, document: Any) -> bytes:
        return self.content


def stream(content: bytes, entries: str = "") -> bytes:
    return b"<< %b /Length %d >>\nstream\n%b\nendstream" % (entries.encode(), len(content), content)


def packed_stream(content: bytes, entries: str = "") -> bytes:
    return stream(_LightCompression().encode(content), f"{entries} /Filter /FlateDecode")


class _LightCompression(PDFStreamFilterZCompress):
    """reportlab's own level takes over twice as long, for files that are an eighth smaller."""

    def encode(self, text: str | bytes) -> bytes:
        content = text.encode() if isinstance(text, str) else text
        # Most streams are so short that setting up the usual tables would take longer than packing them.
        packer = zlib.compressobj(1, wbits=12, memLevel=4) if len(content) < _SHORT_STREAM else zlib.compressobj(1)
        return packer.compress(content) + packer.flush()


class KitCanvas(Canvas):
    _doc: Any
    _code: list[str]
    _formsinuse: list[str]

    def __init__(self, file: IO[bytes]) -> None:
        font: Any = face("regular").fontName  # or reportlab names Helvetica, which it does not embed
        super().__init__(file, invariant=1, pageCompression=0, pdfVersion=(1, 7), initialFontName=font, lang="en")
        self._doc.defaultStreamFilters = [_LightCompression()]

    def letters(self, text: str, font: Font, size: float) -> str:
        """The operators that show a line of text. reportlab embeds each letter that is asked for here."""
        typeface = face(font)
        # It keeps ASCII in a font's first subset, each letter under its own code.
        if text.isascii() and text.isprintable():
            return f"{typeface.getSubsetInternalName(0, self._doc)} {size:.4f} Tf <{text.encode().hex()}> Tj"
        return " ".join(
            f"{typeface.getSubsetInternalName(subset, self._doc)} {size:.4f} Tf <{codes.hex()}> Tj"
            for subset, codes in typeface.splitString(text, self._doc)
        )

    def add_object(self, content: bytes, name: str | None = None) -> str:
        """Put an object in the document, and give the reference to it."""
        return self._reference(self._doc.Reference(RawObject(content), name).name)

    def make_form(self, name: str, box: str) -> str:
        """Turn all that has been drawn since the last page or form into a form, and give the reference to it."""
        inner = map(self._doc.getXObjectName, dict.fromkeys(self._formsinuse))
        used = " ".join(f"/{each} {self._reference(each)}" for each in inner)
        resources = f"<< /Font {self._reference(BasicFonts)} /XObject << {used} >> >>"
        entries = f"/Type /XObject /Subtype /Form /BBox [{box}] /Resources {resources}"
        content = self.getCurrentPageContent().encode("ascii")
        self._code.clear()
        self._formsinuse.clear()
        return self.add_object(packed_stream(content, entries), self._doc.getXObjectName(name))

    def _reference(self, name: str) -> str:
        return f"{self._doc.idToObjectNumberAndVersion[name][0]} 0 R"
