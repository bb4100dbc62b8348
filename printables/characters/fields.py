"""Blanks as they are ruled on a sheet, and as form fields."""

from collections.abc import Iterable
from functools import cache

from delvekit.printables.characters.blanks import LABEL, STRIP, Blank, BlankBox
from delvekit.printables.drawing.fitting import fitted_lines
from delvekit.printables.drawing.fonts import Font
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Field, Picture
from delvekit.printables.theme import PageColours

_TICK_PITCH = 11.2
_TWO_LINES = 0.37  # the largest size, as a share of the space between rules, that leaves air above two lines
_LINE = 1.3  # the height of a line, to the size of its type
TYPED, FIGURE, NAME = 9.5, 14.0, 12.5  # sizes of writing


def field_prefix(seat: str, name: str) -> str:
    """Fields of one name share their value, so two sheets that are joined into one file must have none in common."""
    return f"{seat} ({name.replace('.', '·')})" if name else seat


def ruled_form(blanks: Iterable[Blank], colours: PageColours) -> Picture:
    """The lines and labels."""
    form, labels = Picture(shared=True), Picture()
    lines, strips = Path(), Path()
    for blank in blanks:
        x, y, width, height = blank.box
        if blank.boxed or blank.ticks:
            lines.rect(x, y, width, height, 3)
            strips.rect(x, y, width, STRIP, 3).rect(x, y + 3, width, STRIP - 3)
            labels.label(x + width / 2, y + 6, blank.label, LABEL, colours.ink)
        else:
            labels.text(x, y + height - 1, blank.label, LABEL, colours.ink, "bold")
            lines.segment(blank.space.x, y + height, x + width, y + height)
    form.draw(strips, fill=colours.tint)
    form.place(labels)
    form.draw(lines, stroke=colours.rule, width=0.7)
    return form


@cache
def _tick_mark(side: float, colour: str) -> Picture:
    mark = Picture()
    mark.draw(Path().circle(side / 2, side / 2, side * 0.28), fill=colour)
    return mark


def add_ticks(page: Picture, name: str, space: BlankBox, count: int, colours: PageColours) -> None:
    side, rings = min(_TICK_PITCH, (space.width - 3) / count), Path()
    for tick in range(count):
        x, y = space.x + space.width / 2 + (tick - count / 2) * side, space.y + (space.height - side) / 2
        rings.circle(x + side / 2, y + side / 2, side * 0.385)
        page.fields.append(Field(f"{name} {tick + 1}", x, y, side, side, look=_tick_mark(side, colours.ink), tick=True))
    page.draw(rings, stroke=colours.faint, width=0.6)


def text_field(name: str, blank: Blank, entry: str, ink: str, size: float, font: Font, *, tall: bool = False) -> Field:
    """A `tall` one takes several lines. Any other is only as high as its type, since viewers fill the height."""
    space = blank.space
    lines, fitted = fitted_lines(entry, space.width - 3, font, size, one_line_to=7.5)
    if not (multiline := tall or len(lines) > 1):
        height = min(space.height, size * _LINE + 2)
        spare = space.height - height
        space = space._replace(y=space.y + (spare / 2 if blank.boxed else spare), height=height)
    elif len(lines) > 1 and not blank.boxed:
        fitted = min(fitted, space.height * _TWO_LINES)
    look = Picture()
    for row, line in enumerate(lines):
        if blank.boxed:
            look.label(
                space.width / 2, space.height / 2 + (row - (len(lines) - 1) / 2) * fitted * 1.1, line, fitted, ink
            )
        else:
            look.text(1.5, space.height - 1.2 - fitted * (0.2 + 1.05 * (len(lines) - 1 - row)), line, fitted, ink, font)
    return Field(name, *space, entry, look, fitted, centred=blank.boxed, multiline=multiline)
