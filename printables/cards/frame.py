"""A card's frame, the fitting of its columns, and the sheets that cards are dealt on to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from delvekit.printables.cards.column import Column
from delvekit.printables.drawing.fonts import CAP_HEIGHT
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, TextStyle, paragraph, stack
from delvekit.printables.icons import icon
from delvekit.printables.paper import MARGIN, PrintOptions
from delvekit.printables.sheet import draw_line
from delvekit.rules.errors import DelvekitError

Filler = Callable[[Column], list[Picture]]

_EDGE = MARGIN + 1  # the frame's stroke must stay inside the margin too
_CUT_GAP = 14.0
_BAND, _FOOT, _PAD, _GUTTER, _CORNER = 22.0, 13.0, 8.0, 11.0, 6.0
_SIZES = (9.5, 9.0, 8.5, 8.25, 8.0, 7.75, 7.5)
_LEAST_GAP, _WIDEST_GAP = 4.0, 16.0
_LEAST_AIR, _MOST_AIR = 0.8, 4.5


@dataclass(frozen=True)
class Card:
    title: str
    symbol: str
    columns: Sequence[tuple[float, Filler]]  # each with its share of the width
    key: str = ""  # the footer, which explains the card's abbreviations
    note: str = "Table card"
    colour: str | None = None  # a party's, in place of the theme's accent


def _height(blocks: Sequence[Picture]) -> float:
    return sum(block.height for block in blocks) + _LEAST_GAP * (len(blocks) - 1)


def _spread(fill: Filler, column: Column, tight: list[Picture], height: float) -> Picture:
    """Spend a column's spare height on air in its rows, then on the gaps between its blocks."""
    # Height grows in step with air, so one more trial gives the rate.
    rate = _height(fill(replace(column, air=column.air + 1))) - _height(tight)
    spare = max(0.0, height - _height(tight) - _LEAST_GAP * (len(tight) - 1))
    blocks = fill(replace(column, air=min(_MOST_AIR, column.air + spare / max(rate, 1))))
    return stack(blocks, min(_WIDEST_GAP, _LEAST_GAP + (height - _height(blocks)) / max(1, len(blocks) - 1)))


def _columns(card: Card, whole: Column, height: float) -> list[Picture]:
    """The columns, in the largest type at which they all fit."""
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
            return [_spread(*trial, height) for trial in trials]
    raise DelvekitError(f"The card '{card.title}' holds too much to print legibly. Shorten its texts.")


def framed(card: Card, options: PrintOptions, credit: str) -> Picture:
    paper, page = options.paper, options.theme.page
    colour = card.colour or page.accent
    width, height = paper.width - 2 * _EDGE, (paper.height - _CUT_GAP) / 2 - _EDGE
    picture = Picture(width, height)
    band = Path().rect(0, 0, width, _BAND, _CORNER).rect(0, _CORNER, width, _BAND - _CORNER)
    picture.draw(band, fill=colour)
    picture.draw(Path().rect(0, 0, width, height, _CORNER), stroke=colour)
    picture.place(icon(card.symbol, page.paper), _PAD + 7.5, _BAND / 2, scale=15)
    picture.text(_PAD + 22, (_BAND + 13 * CAP_HEIGHT) / 2, card.title, 13, page.paper, "title")
    picture.text(width - _PAD, (_BAND + 8.5 * CAP_HEIGHT) / 2, card.note, 8.5, page.paper, "bold", "end")
    x, top, foot = _PAD, _BAND + 6, height - _FOOT
    whole = Column(width - 2 * _PAD, _SIZES[0], page, colour, _LEAST_AIR)
    for column in _columns(card, whole, foot - top - 3):
        picture.place(column, x, top)
        x += column.width + _GUTTER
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
