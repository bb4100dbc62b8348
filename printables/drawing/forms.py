"""Fillable fields in a PDF.

reportlab's own fields take only Latin-1 text in the built-in fonts, so the widgets are written here. Each holds its
value as Unicode, and an appearance that is drawn in the kit's typeface.
"""

from collections.abc import Callable
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFObject, PDFString

from delvekit.printables.drawing.canvas import KitCanvas, stream
from delvekit.printables.drawing.form_font import embed_form_font
from delvekit.printables.drawing.picture import Field, Picture

_FONT = "Kit"
_FIT_TO_BOX = 0  # as a size of type, it has the viewer shrink a long entry
_UNSEEN_BORDER = "/BS << /W 1.5 >>"  # without it, some viewers set type so large that its tails are cut off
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
        self.ticks: dict[tuple[Picture | None, float], str] = {}
        self.drawn = 0
        self.widgets: list[Any] = []

    def _appearance(self, field: Field, look: Picture | None) -> str:
        """New each time. A program that fills a field draws into its appearance, which others must not show."""
        canvas: KitCanvas = self.canvas
        width, height = round(field.width, 2), round(field.height, 2)
        if not (look and look.marks):
            entries = f"/Type /XObject /Subtype /Form /BBox [0 0 {width} {height}]"
            return canvas.add_object(stream(b"/Tx BMC EMC", entries))
        name, self.drawn = f"A{self.drawn}", self.drawn + 1
        canvas.addLiteral(f"/Tx BMC q 1 0 0 -1 0 {height} cm")
        self.draw(look)
        canvas.addLiteral("Q EMC")
        return canvas.make_form(name, f"0 0 {width} {height}")

    def _tick(self, field: Field, look: Picture | None) -> str:
        """These can be shared, since a tick only chooses between them."""
        if (key := (look, round(field.width, 2))) not in self.ticks:
            self.ticks[key] = self._appearance(field, look)
        return self.ticks[key]

    def widgets_for(self, page: Picture) -> list[Widget]:
        """Call this before the page is begun, since no appearance may begin inside it."""
        widgets = []
        for field in page.fields:
            bottom = page.height - field.y - field.height
            box = f"{field.x:.2f} {bottom:.2f} {field.x + field.width:.2f} {bottom + field.height:.2f}"
            if field.tick:
                states = f"/Yes {self._tick(field, field.look)} /Off {self._tick(field, None)}"
                kind = f"/FT /Btn /AS /Off /AP << /N << {states} >> >>"
            else:
                size, flags = (field.size, _MULTILINE) if field.multiline else (_FIT_TO_BOX, 0)
                typed = f"/DA (/{_FONT} {size:.3g} Tf 0 g) /Q {field.centred:d} /Ff {flags}"
                kind = f"/FT /Tx {typed} {_UNSEEN_BORDER} /AP << /N {self._appearance(field, field.look)} >>"
            widgets.append(Widget(field, f"/F {_PRINTED} /Rect [{box}] {kind}"))
        return widgets

    def add(self, widgets: list[Widget]) -> None:
        """Put widgets on the current page."""
        for widget in widgets:
            self.canvas._addAnnotation(widget)
            self.widgets.append(self.canvas._annotationrefs[-1])

    def finish(self) -> None:
        if self.widgets:
            fonts = f"<< /Font << /{_FONT} {embed_form_font(self.canvas)} >> >>"
            form = {"Fields": PDFArray(self.widgets), "DA": f"(/{_FONT} {_FIT_TO_BOX} Tf 0 g)", "DR": fonts}
            self.canvas.setCatalogEntry("AcroForm", PDFDictionary(form))
