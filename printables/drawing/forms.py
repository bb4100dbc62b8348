"""Fillable fields in a PDF.

reportlab's own fields take only Latin-1 text in the built-in fonts, so the widgets are written here. Each holds its
value as Unicode, and an appearance that is drawn in the kit's typeface.
"""

from collections.abc import Callable
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFObject, PDFString

from delvekit.printables.drawing.canvas import KitCanvas
from delvekit.printables.drawing.picture import Field, Picture

# Viewers set what the user types in this font, which every one of them has.
_FONTS = "<< /Font << /Helv << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >> >> >>"
_PRINTED, _MULTILINE = 4, 4096


class Widget(PDFObject):
    """Only its name and value need escaping. A PDFDictionary would work through every entry, which is slow."""

    def __init__(self, field: Field, entries: str) -> None:
        self.field, self.entries = field, entries

    def format(self, document: Any) -> bytes:
        name = PDFString(self.field.name).format(document)
        value = b"/Off" if self.field.tick else PDFString(self.field.value).format(document)
        return b"<< /Type /Annot /Subtype /Widget /T %b /V %b %b >>" % (name, value, self.entries.encode())


class FormWriter:
    def __init__(self, canvas: KitCanvas, draw: Callable[[Picture], None]) -> None:
        self.canvas: Any = canvas  # reportlab has no public way to add an annotation of one's own
        self.draw = draw
        self.appearances: dict[tuple[Picture | None, float, float], str] = {}
        self.widgets: list[Any] = []

    def _appearance(self, field: Field, look: Picture | None) -> str:
        key = (look, round(field.width, 2), round(field.height, 2))
        if key not in self.appearances:
            canvas, name = self.canvas, f"A{len(self.appearances)}"
            canvas.beginForm(name, 0, 0, *key[1:])
            canvas.addLiteral(f"/Tx BMC q 1 0 0 -1 0 {key[2]} cm")
            self.draw(look or Picture())
            canvas.addLiteral("Q EMC")
            canvas.end_form()
            self.appearances[key] = f"{canvas._doc.idToObjectNumberAndVersion[canvas._doc.getXObjectName(name)][0]} 0 R"
        return self.appearances[key]

    def widgets_for(self, page: Picture) -> list[Widget]:
        """Call this before the page is begun, since no appearance may begin inside it."""
        widgets = []
        for field in page.fields:
            bottom = page.height - field.y - field.height
            box = f"{field.x:.2f} {bottom:.2f} {field.x + field.width:.2f} {bottom + field.height:.2f}"
            look = self._appearance(field, field.look)
            if field.tick:
                kind = f"/FT /Btn /AS /Off /AP << /N << /Yes {look} /Off {self._appearance(field, None)} >> >>"
            else:
                typed = f"/DA (/Helv {field.size:.3g} Tf 0 g) /Q {field.centred:d} /Ff {_MULTILINE * field.multiline}"
                kind = f"/FT /Tx {typed} /AP << /N {look} >>"
            widgets.append(Widget(field, f"/F {_PRINTED} /Rect [{box}] {kind}"))
        return widgets

    def add(self, widgets: list[Widget]) -> None:
        """Put widgets on the current page."""
        for widget in widgets:
            self.canvas._addAnnotation(widget)
            self.widgets.append(self.canvas._annotationrefs[-1])
        if widgets:
            form = {"Fields": PDFArray(self.widgets), "DA": "(/Helv 0 Tf 0 g)", "DR": _FONTS}
            self.canvas.setCatalogEntry("AcroForm", PDFDictionary(form))
