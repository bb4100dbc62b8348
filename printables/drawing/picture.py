"""A picture is a list of marks, which the PDF and SVG back ends each know how to write.

y runs down. Pages are measured in points; a picture that is placed with a scale may use any unit.
Colours are `#rrggbb`. Later marks cover earlier ones.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from delvekit.printables.drawing.fonts import CAP_HEIGHT, Font, font_for, text_width
from delvekit.printables.drawing.path import Path

INCH = 72.0
Anchor = Literal["start", "middle", "end"]
ANCHOR_SHARE: dict[Anchor, float] = {"start": 0.0, "middle": 0.5, "end": 1.0}


class Shape(Struct):
    path: Path
    fill: str | None
    stroke: str | None
    width: float
    dash: Sequence[float]
    rounded: bool
    opacity: float
    tool: str = ""  # what the host does along it: "cut", "valley" or "mountain"


class Text(Struct):
    x: float  # of the left end
    y: float  # of the baseline
    text: str
    font: Font
    size: float
    colour: str


class Bitmap(Struct):
    png: bytes
    x: float
    y: float
    width: float
    height: float


class Placed(Struct):
    picture: "Picture"
    x: float
    y: float
    scale: float
    turn: float
    mirrored: bool
    clip: Path | None
    squash: float = 1.0


class Field(Struct):
    """A place that a PDF viewer lets the user fill in. Its name must be unique in the file, and hold no full stop."""

    name: str
    x: float
    y: float
    width: float
    height: float
    value: str = ""
    look: "Picture | None" = None  # the value as it is drawn, or the mark of a ticked box
    size: float = 9.0  # of what the user types on several lines; one line is fitted to the box
    centred: bool = False
    multiline: bool = False
    tick: bool = False


class Picture(Struct, eq=False, weakref=True):
    """Marks, and the size of the box from (0, 0) that they are meant to fill.

    A `shared` picture is written to a file once however often it is placed, which suits icons and repeated
    pieces. It must be opaque throughout, since a form in our PDFs has no table of opacities.
    """

    width: float = 0.0
    height: float = 0.0
    shared: bool = False
    marks: list[Shape | Text | Bitmap | Placed] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)  # written only for a whole page of a PDF
    chores: dict[str, int] = field(default_factory=dict)  # what it asks for besides cuts and folds, as `Work` names it

    def draw(
        self,
        path: Path,
        *,
        fill: str | None = None,
        stroke: str | None = None,
        width: float = 1.0,
        dash: Sequence[float] = (),
        rounded: bool = True,
        opacity: float = 1.0,
        tool: str = "",
    ) -> None:
        """Fill a path (by non-zero winding), stroke it, or both. `rounded` is for the stroke's ends and corners."""
        if path.steps and (fill or stroke):
            self.marks.append(Shape(path, fill, stroke, width, dash, rounded, opacity, tool))

    def text(
        self, x: float, y: float, text: str, size: float, colour: str, font: Font = "regular", anchor: Anchor = "start"
    ) -> None:
        """One line of text with its baseline at y. No markup is read from it."""
        if text:
            left = x if anchor == "start" else x - ANCHOR_SHARE[anchor] * text_width(text, font, size)
            self.marks.append(Text(left, y, text, font_for(text, font), size, colour))

    def label(self, x: float, y: float, text: str, size: float, colour: str, font: Font = "bold") -> None:
        """One line of text, with its capitals centred on a point."""
        self.text(x, y + size * CAP_HEIGHT / 2, text, size, colour, font, "middle")

    def bitmap(self, png: bytes, x: float, y: float, width: float, height: float) -> None:
        """As large as fits a box, in its own proportions, and standing on the box's lower edge."""
        self.marks.append(Bitmap(png, x, y, width, height))

    def place(
        self,
        picture: "Picture",
        x: float = 0.0,
        y: float = 0.0,
        *,
        scale: float = 1.0,
        turn: float = 0.0,
        mirrored: bool = False,
        clip: Path | None = None,
        squash: float = 1.0,
    ) -> None:
        """Put another picture's origin at a point, turned clockwise about it by `turn` degrees.

        `mirrored` swaps the picture's own left and right first. `clip` is in the picture's own units.
        `squash` multiplies heights last, after the turn, which lays a picture flat in an isometric view.
        """
        self.marks.append(Placed(picture, x, y, scale, turn, mirrored, clip, squash))
