"""What every sheet that is printed to scale has: its usable box, its cut and fold lines, and its footer."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from delvekit.printables.drawing.fonts import Font, text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.paper import MARGIN, Paper, PrintOptions
from delvekit.printables.theme import Theme

Line = Literal["cut", "valley", "mountain", "match"]

FOOTER = INCH * 7 / 16  # any deeper, and A4 would lose the last quarter inch of its 10 3/4
_CENTIMETRE = INCH / 2.54
_RULER_INCHES = 2
_NOTE = 6.5
_NARROWEST = 7.5 * INCH  # three cards, or the widest room with its walls
# Width, dashes and meaning. The lines differ by their dashes alone, so they survive a greyscale printer.
_LINES: dict[Line, tuple[float, tuple[float, ...], str]] = {
    "cut": (0.9, (), "cut"),
    "valley": (0.8, (4.5, 3.0), "fold up (valley)"),
    "mountain": (0.8, (6.0, 2.0, 1.2, 2.0), "fold back (mountain)"),
    "match": (0.8, (1.0, 1.6), "lay the next sheet here"),
}


class PageBox(Struct, frozen=True):
    """The part of a page that pieces may fill, in points. The footer lies below it, or else to its right."""

    x: float
    y: float
    width: float
    height: float
    footer_below: bool


def usable_boxes(paper: Paper) -> tuple[PageBox, PageBox]:
    """The box for each place that the footer can take. The first leaves room for three cards across, if any does."""
    width, height = paper.width - 2 * MARGIN, paper.height - 2 * MARGIN
    below, beside = (
        PageBox(MARGIN, MARGIN, width, height - FOOTER, True),
        PageBox(MARGIN, MARGIN, width - FOOTER, height, False),
    )
    return (below, beside) if height / width > 1.4 or beside.width < _NARROWEST else (beside, below)


def usable_box(paper: Paper) -> PageBox:
    """A box of at least 7 1/2 by 10 1/2 inches, on A4 and Letter alike, unless the margin is wide."""
    return usable_boxes(paper)[0]


def draw_line(
    picture: Picture, path: Path, line: Line, theme: Theme, scale: float = 1.0, *, sample: bool = False
) -> None:
    """Stroke a path as cuts or folds. `scale` is the number of points in one of the picture's units.

    A `sample` only shows what such a line looks like, and so is no work.
    """
    width, dash, _ = _LINES[line]
    dashes = [length / scale for length in dash]
    tool = "" if sample or line == "match" else line
    picture.draw(path, stroke=theme.page.ink, width=width / scale, dash=dashes, rounded=not dash, tool=tool)


def sheet_page(
    content: Picture,
    options: PrintOptions,
    title: str,
    number: int,
    count: int,
    *,
    lines: Sequence[Line] = ("cut", "valley", "mountain"),
    note: str = "",
    box: PageBox | None = None,
) -> Picture:
    """A whole page: `content` with its origin at the box's corner, and a footer with the key to `lines`."""
    paper = options.paper
    box = box or usable_box(paper)
    inked = Picture()
    inked.place(content, box.x, box.y)
    length = box.width if box.footer_below else box.height
    footer = _footer(length, options, title, f"sheet {number} of {count}", lines, note)
    if box.footer_below:
        inked.place(footer, box.x, box.y + box.height)
    else:
        inked.place(footer, box.x + box.width, box.y + box.height, turn=-90)
    page = paper.page()
    # A cut along the very edge of the box would put half of its width in the margin.
    page.place(inked, clip=Path().rect(MARGIN, MARGIN, paper.width - 2 * MARGIN, paper.height - 2 * MARGIN))
    return page


def _footer(length: float, options: PrintOptions, title: str, count: str, lines: Sequence[Line], note: str) -> Picture:
    theme = options.theme
    colours, upper, lower = theme.page, 16.0, 28.0
    footer = Picture(length, FOOTER)
    ruler = _ruler(theme)
    if options.square != INCH:
        ruler.text(0, 4.6, f"A square is {options.square_name}: one inch in the rules", _NOTE, colours.accent, "bold")
    footer.place(ruler, length - ruler.width, FOOTER - ruler.height)
    room = length - ruler.width - 14

    footer.text(room, upper, count, 9, colours.ink, "bold", "end")
    heading = shortened(title, "title", 9, room - text_width(count, "bold", 9) - 12)
    footer.text(1, upper, heading, 9, colours.accent, "title")

    key = line_key(theme, lines)
    footer.place(key, 0, lower - key.height)
    footer.text(room, lower, shortened(note, "regular", _NOTE, room - key.width), _NOTE, colours.faint, anchor="end")
    return footer


def line_key(theme: Theme, lines: Sequence[Line]) -> Picture:
    key = Picture(1, 6)
    for line in lines:
        meaning = _LINES[line][2]
        draw_line(key, Path().segment(key.width, 4, key.width + 19.5, 4), line, theme, sample=True)
        key.text(key.width + 23, key.height, meaning, _NOTE, theme.page.ink)
        key.width += 33 + text_width(meaning, "regular", _NOTE)
    return key


def _ruler(theme: Theme) -> Picture:
    """Scale bars on both axes: inches along the footer, and a centimetre across it."""
    colours, thick, long = theme.page, 3.0, _RULER_INCHES * INCH
    ruler = Picture(long + 0.5, _CENTIMETRE + 0.5)
    top = _CENTIMETRE - thick
    outline = Path().rect(0, top, long, thick).rect(long - thick, 0, thick, _CENTIMETRE)
    blocks = Path().rect(long - thick, 0, thick, _CENTIMETRE / 2)
    for inch in range(_RULER_INCHES):
        blocks.rect(inch * INCH, top, INCH / 2, thick)
    ruler.draw(blocks, fill=colours.ink)
    ruler.draw(outline, stroke=colours.ink, width=0.4, rounded=False)
    ruler.text(0, 12.6, "Print at 100% (actual size)", _NOTE, colours.ink, "bold")
    ruler.text(0, top - 3.5, f"This bar is {_RULER_INCHES} in ({_RULER_INCHES * 25.4:g} mm)", _NOTE, colours.faint)
    ruler.text(long - thick - 3, 12.6, "1 cm", _NOTE, colours.faint, anchor="end")
    return ruler


def shortened(text: str, font: Font, size: float, width: float) -> str:
    """One line that fits a width. The middle gives way, since a title's end says what the sheet holds."""
    keep = min(len(text), int(width))
    short = text
    while keep and text_width(short, font, size) > width:
        keep -= 1
        tail = keep // 3
        short = f"{text[: keep - tail].rstrip()}…{text[len(text) - tail :]}"
    return short
