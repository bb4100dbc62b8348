"""A card's frame, the fitting of its columns, and the sheets that cards are dealt on to."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.printables.cards.column import HOUSE, Column
from delvekit.printables.cards.dividing import divided, divisible
from delvekit.printables.drawing.fonts import CAP_HEIGHT, text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture, Placed, Text
from delvekit.printables.drawing.typeset import Marked, TextStyle, beside, fitted_size, paragraph, stack
from delvekit.printables.icons import icon
from delvekit.printables.paper import MARGIN, PrintOptions
from delvekit.printables.sheet import draw_line, shortened

Filler = Callable[[Column], list[Picture]]

_EDGE = MARGIN + 1  # the frame's stroke must stay inside the margin too
_CUT_GAP = 14.0
_BAND, _FOOT, _PAD, _GUTTER, _CORNER = 22.0, 13.0, 8.0, 11.0, 6.0
_TOP = _BAND + 6
_SIZES = (9.5, 9.0, 8.5, 8.25, 8.0, 7.75, 7.5)
_CONTINUED_SIZE = 8.0
_LEAST_GAP, _WIDEST_GAP = 4.0, 16.0
_LEAST_AIR, _MOST_AIR = 0.8, 4.5


class ChartCard(Struct, frozen=True):
    title: str
    symbol: str
    columns: Sequence[tuple[float, Filler]]  # each with its share of the width
    key: str = ""  # the footer, which explains the card's abbreviations
    note: str = "Table card"
    colour: str | None = None  # a party's, in place of the theme's accent
    repeats_last: bool = False  # its last column explains the others, so it goes with each continuation


def _height(blocks: Sequence[Picture]) -> float:
    return sum(block.height for block in blocks) + _LEAST_GAP * (len(blocks) - 1)


def _spread(fill: Filler, column: Column, tight: list[Picture], height: float) -> Picture:
    """Spend a column's spare height on air in its rows, then on the gaps between its blocks."""
    # Height grows in step with air, so one more trial gives the rate.
    rate = _height(fill(replace(column, air=column.air + 1))) - _height(tight)
    spare = max(0.0, height - _height(tight) - _LEAST_GAP * (len(tight) - 1))
    blocks = fill(replace(column, air=min(_MOST_AIR, column.air + spare / max(rate, 1))))
    return stack(blocks, min(_WIDEST_GAP, _LEAST_GAP + (height - _height(blocks)) / max(1, len(blocks) - 1)))


def _faces(card: ChartCard, whole: Column, height: float) -> list[list[Picture]]:
    """The columns of one card, in the largest type at which they all fit, or else those of several."""
    unit = (whole.width - _GUTTER * (len(card.columns) - 1)) / sum(share for share, _ in card.columns)
    for size in _SIZES:
        trials = []
        for share, fill in card.columns:
            column = replace(whole, width=unit * share, size=size)
            blocks = fill(column)
            if _height(blocks) > height:
                break
            trials.append((fill, column, blocks))
        else:
            return [[_spread(*trial, height) for trial in trials]]
    columns = [
        _lengths(card, fill(replace(whole, width=unit * share, size=_CONTINUED_SIZE)), height)
        for share, fill in card.columns
    ]
    if card.repeats_last and len(columns[-1]) == 1:
        columns[-1] *= max(map(len, columns))
    faces: list[list[Picture]] = [[]]
    for length in (length for lengths in zip_longest(*columns) for length in lengths if length):
        if sum(other.width + _GUTTER for other in faces[-1]) + length.width > whole.width + 1:
            faces.append([])
        faces[-1].append(length)
    return faces


def _lengths(card: ChartCard, blocks: list[Picture], height: float) -> list[Picture]:
    """A column in as few lengths as it can be, and those about equally long."""
    column = divisible(blocks, 2 * _LEAST_GAP)
    fewest = divided(column, height)
    if not fewest:
        raise DelvekitError(f"One entry of the card '{card.title}' is longer than a whole card. Shorten its texts.")
    shorter = (divided(column, room) for room in range(int(column.height / len(fewest)), int(height), 5))
    return next((lengths for lengths in shorter if lengths and len(lengths) == len(fewest)), fewest)


def _has_house_mark(picture: Picture) -> bool:
    return any(
        _has_house_mark(mark.picture) if isinstance(mark, Placed) else isinstance(mark, Text) and HOUSE in mark.text
        for mark in picture.marks
    )


def framed(card: ChartCard, options: PrintOptions, credit: str) -> list[Picture]:
    """A card, and as many more as it takes to hold the rest."""
    paper, page = options.paper, options.theme.page
    width, height = paper.width - 2 * _EDGE, (paper.height - _CUT_GAP) / 2 - _EDGE
    whole = Column(width - 2 * _PAD, _SIZES[0], page, card.colour or page.accent, _LEAST_AIR)
    faces = _faces(card, whole, height - _FOOT - _TOP - 3)
    pictures = []
    for number, columns in enumerate(faces, 1):
        title = card.title + (f" ({number} of {len(faces)})" if len(faces) > 1 else "")
        note = f"{HOUSE} house rule  ·  {card.note}" if any(map(_has_house_mark, columns)) else card.note
        pictures.append(_frame(replace(card, title=title, note=note), whole, height, credit))
        pictures[-1].place(beside(columns, _GUTTER), _PAD, _TOP)
    return pictures


def _frame(card: ChartCard, whole: Column, height: float, credit: str) -> Picture:
    page, colour, width = whole.page, whole.colour, whole.width + 2 * _PAD
    picture = Picture(width, height)
    band = Path().rect(0, 0, width, _BAND, _CORNER).rect(0, _CORNER, width, _BAND - _CORNER)
    picture.draw(band, fill=colour)
    picture.draw(Path().rect(0, 0, width, height, _CORNER), stroke=colour)
    picture.place(icon(card.symbol, page.paper), _PAD + 7.5, _BAND / 2, scale=15)
    room = whole.width - 30 - text_width(card.note, "bold", 8.5)
    size = max(8.5, fitted_size(card.title, room, "title", 13))
    title = shortened(card.title, "title", size, room + 1)
    picture.text(_PAD + 22, (_BAND + size * CAP_HEIGHT) / 2, title, size, page.paper, "title")
    picture.text(width - _PAD, (_BAND + 8.5 * CAP_HEIGHT) / 2, card.note, 8.5, page.paper, "bold", "end")
    foot = height - _FOOT
    picture.draw(Path().segment(_PAD, foot, width - _PAD, foot), stroke=page.rule, width=0.4)
    key = paragraph(Marked(card.key), whole.width, TextStyle(6.8, page.faint))
    picture.place(key, _PAD, foot + 2)
    picture.text(width - _PAD, foot + 8.4, credit, 6.2, page.faint, "italic", "end")
    return picture


def deal(cards: Sequence[Picture], options: PrintOptions) -> list[Picture]:
    """An even number of cards, two to a sheet, with the cut marked between them."""
    paper, grey = options.paper, options.theme.page.faint
    middle, pages = paper.height / 2, []
    for upper, lower in zip(cards[::2], cards[1::2], strict=True):
        page = paper.page()
        page.place(upper, _EDGE, _EDGE)
        page.place(icon("mdi:content-cut", grey), _EDGE + 5, middle, scale=8)
        draw_line(page, Path().segment(_EDGE + 12, middle, paper.width - _EDGE, middle), "cut", options.theme)
        page.place(lower, _EDGE, middle + _CUT_GAP / 2)
        pages.append(page)
    return pages
