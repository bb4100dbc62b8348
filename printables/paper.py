"""Paper sizes, and the choices that a host makes at the printer."""

from dataclasses import dataclass, field
from typing import Literal

from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.theme import Theme, load_theme
from delvekit.settings.printing import Printing
from delvekit.settings.table import SCALES

MARGIN = INCH / 4  # most home printers reach this close to the edge; no ink may lie outside it
SMALLEST_TEXT = 6.0
MILLIMETRE = INCH / 25.4


@dataclass(frozen=True)
class Paper:
    name: str
    width: float
    height: float

    def page(self, *, landscape: bool = False) -> Picture:
        return Picture(self.height, self.width) if landscape else Picture(self.width, self.height)


PAPERS = {"a4": Paper("A4", 595.2756, 841.8898), "letter": Paper("Letter", 612.0, 792.0)}


@dataclass(frozen=True)
class PrintOptions:
    paper: Paper = PAPERS["a4"]
    walls: Literal["folded", "flat", "poster"] = "folded"
    theme: Theme = field(default_factory=load_theme)
    square: float = INCH  # the printed side of one square, in points

    @property
    def square_name(self) -> str:
        """The side of a square in the unit that makes it a round number, such as `30 mm` or `1.25 in`."""
        millimetres = round(self.square / MILLIMETRE, 2)
        return f"{millimetres:g} mm" if millimetres.is_integer() else f"{self.square / INCH:.3g} in"


def print_options(printing: Printing) -> PrintOptions:
    return PrintOptions(
        PAPERS[printing.paper], printing.walls, load_theme(printing.theme), SCALES[printing.scale] * INCH
    )
