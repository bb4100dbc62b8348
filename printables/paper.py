"""Paper sizes, and the choices that a host makes at the printer.

Pages are drawn for a margin of `MARGIN`. For a wider one they are drawn smaller, and `mounted` centres them.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from delvekit.basics.lengths import inches_in
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.theme import Theme, load_theme
from delvekit.settings.printing import Printing

MARGIN = INCH / 4  # most home printers reach this close to the edge; no ink may lie outside it
SMALLEST_TEXT = 6.0
MILLIMETRE = INCH / 25.4


class Paper(Struct, frozen=True):
    name: str
    width: float
    height: float

    def page(self, *, landscape: bool = False) -> Picture:
        return Picture(self.height, self.width) if landscape else Picture(self.width, self.height)

    def inset(self, by: float) -> "Paper":
        return Paper(self.name, self.width - 2 * by, self.height - 2 * by)


PAPERS = {"a4": Paper("A4", 595.2756, 841.8898), "letter": Paper("Letter", 612.0, 792.0)}
LARGE_PAPERS = {"a3": Paper("A3", 841.8898, 1190.5512), "tabloid": Paper("Tabloid", 792.0, 1224.0)}


class PrintOptions(Struct, frozen=True):
    paper: Paper = PAPERS["a4"]  # what a page is drawn to fill
    walls: Literal["folded", "flat", "poster"] = "folded"
    theme: Theme = field(default_factory=load_theme)
    square: float = INCH  # the printed side of one square, in points
    inset: float = 0.0  # what the host's margin has beyond `MARGIN`
    large: Paper | None = None  # a sheet that takes two pages, or one of floors
    bleed: float = 0.0  # round each card of poker size
    machine_cut: bool = False

    @property
    def square_name(self) -> str:
        """The side of a square in the unit that makes it a round number, such as `30 mm` or `1.25 in`."""
        millimetres = round(self.square / MILLIMETRE, 2)
        return f"{millimetres:g} mm" if millimetres.is_integer() else f"{self.square / INCH:.3g} in"

    @property
    def sheet(self) -> Paper:
        """What goes into the printer."""
        return self.large or self.paper.inset(-self.inset)

    def for_floors(self) -> "PrintOptions":
        """Floors take the whole of a large sheet, so that they come in fewer pieces."""
        return replace(self, paper=self.large.inset(self.inset)) if self.large else self


def print_options(printing: Printing) -> PrintOptions:
    large, inset = LARGE_PAPERS.get(printing.paper), max(0.0, inches_in(printing.margin) * INCH - MARGIN)
    paper = Paper(large.name, large.height / 2, large.width) if large else PAPERS[printing.paper]
    return PrintOptions(
        paper.inset(inset),
        "flat" if printing.quick else printing.walls,
        load_theme(printing.theme),
        inches_in(printing.scale) * INCH,
        inset,
        large,
        inches_in(printing.bleed) * INCH,
        printing.cut_files,
    )


def mounted(pages: Sequence[Picture], options: PrintOptions) -> list[Picture]:
    """The pages on the host's own sheets: inside the margin, and on large paper two to a sheet."""
    if not (options.inset or options.large):
        return list(pages)
    sheets = []
    for halves, run in groupby(pages, lambda page: _is_half(page, options)):
        alike = list(run)
        for start in range(0, len(alike), 2 if halves else 1):
            sheets.append(sheet := options.sheet.page(landscape=halves or alike[start].width > alike[start].height))
            for place, page in enumerate(alike[start : start + (2 if halves else 1)]):
                x, y = options.inset + place * sheet.width / 2, options.inset
                if halves and page.width > page.height:
                    sheet.place(page, x, y + page.width, turn=-90)
                else:
                    sheet.place(page, x, y)
                    sheet.fields += [replace(blank, x=blank.x + x, y=blank.y + y) for blank in page.fields]
    return sheets


def _is_half(page: Picture, options: PrintOptions) -> bool:
    return bool(options.large) and max(page.width, page.height) < options.paper.height + 1
