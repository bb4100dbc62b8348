"""Cards of poker size: their frame, their backs, and sheets that come apart in straight, shared cuts.

Cards keep their size whatever a square's, so that they fit sleeves.
"""

import math
from collections.abc import Sequence
from itertools import product
from typing import Literal

from msgspec import Struct

from delvekit.basics.errors import DelvekitError
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.typeset import TextStyle, fitted_size, paragraph, stack
from delvekit.printables.paper import MARGIN, PrintOptions
from delvekit.printables.sheet import draw_line, sheet_page, usable_box
from delvekit.printables.theme import Theme, blend
from delvekit.printables.tokens.faces import polar

Backs = Literal["none", "fold", "duplex"]

WIDTH, HEIGHT = 2.5 * INCH, 3.5 * INCH
PAD, GAP = 11.0, 4.0
MEASURE = WIDTH - 2 * PAD
_BORDER, _CORNER = 5.0, 6.0
FOOT = HEIGHT - _BORDER - 15  # where the rule above the bottom line runs

_CROP_MARK = 9.0
_SIZES = (9.0, 8.6, 8.2, 7.8, 7.4, 7.0)
_LEAST_ART = 46.0
_DRIFT = 12.0  # a home printer may put the second side 4 mm off, so a back keeps this far from its cuts


class CardFace(Picture):
    colour: str = ""  # of its frame, and so of its bleed


class PlayingCard(Struct, frozen=True):
    front: Picture
    back: Picture | None = None
    deck: str = ""  # named in the footer of its sheet


def spares_ink(theme: Theme) -> bool:
    """A theme that leaves its floors as bare paper wants no solid ink here either."""
    return theme.art.floor == theme.page.paper


def frame(name: str, colour: str, foot: str, theme: Theme, corner: str = "") -> tuple[Picture, float]:
    """A card with its name and its bottom line, and where its band ends. `corner` is a number for the top left."""
    card, page, indent = CardFace(WIDTH, HEIGHT, colour=colour), theme.page, (19.0 if corner else 0.0)
    size = max(8.0, fitted_size(name, MEASURE - indent - 1, "title", 13))
    fill, lettering = (None, colour) if spares_ink(theme) else (colour, page.paper)
    title = paragraph(name, MEASURE - indent, TextStyle(size, lettering, "title", 1.1, "middle"))
    band, inner = max(22.0, title.height + 6), WIDTH - 2 * _BORDER
    top = Path().rect(_BORDER, _BORDER, inner, band, _CORNER).rect(_BORDER, _BORDER + _CORNER, inner, band - _CORNER)
    if fill:
        card.draw(top, fill=fill)
    else:
        card.draw(Path().segment(_BORDER, _BORDER + band, WIDTH - _BORDER, _BORDER + band), stroke=colour, width=0.5)
    card.place(title, PAD + indent, _BORDER + (band - title.height) / 2)
    if corner:
        x, y = _BORDER + 12, _BORDER + band / 2
        card.draw(Path().circle(x, y, 8.4), fill=page.paper, stroke=colour, width=0.6)
        card.label(x, y, corner, fitted_size(corner, 13, "bold", 11.5), colour)
    outline = Path().rect(_BORDER, _BORDER, inner, HEIGHT - 2 * _BORDER, _CORNER)
    card.draw(outline, stroke=colour, width=1.2)
    card.draw(Path().segment(PAD, FOOT, WIDTH - PAD, FOOT), stroke=colour, width=0.5)
    line = paragraph(foot, MEASURE, TextStyle(7, page.ink, align="middle", leading=1))
    card.place(line, PAD, FOOT + 7.3 - line.height / 2)
    return card, _BORDER + band


def emblem(symbol: Picture, height: float, colour: str, theme: Theme) -> Picture:
    """An icon in a burst of rays, as wide as a card's text."""
    art, burst, rays = Picture(MEASURE, height), Picture(), Path()
    radius, paper = min(height / 2, 58), theme.page.paper
    for angle in range(0, 360, 15):
        rays.polygon(((0, 0), polar(WIDTH, angle - 3.75), polar(WIDTH, angle + 3.75)))
    burst.draw(rays, fill=blend(paper, colour, 0.08))
    burst.draw(Path().circle(0, 0, radius * 0.92), fill=blend(paper, colour, 0.15))
    if not spares_ink(theme):
        art.place(burst, MEASURE / 2, height / 2, clip=Path().rect(-MEASURE / 2, -height / 2, MEASURE, height, 3))
    art.place(symbol, MEASURE / 2, height / 2, scale=radius * 1.62)
    return art


def fitted_text(parts: Sequence[str | Picture], room: float, theme: Theme) -> Picture:
    """Paragraphs, and blocks MEASURE wide, in the largest type that fits a height; or else in the smallest."""
    for size in _SIZES:
        style = TextStyle(size, theme.page.ink, leading=1.17)
        body = stack((paragraph(part, MEASURE, style) if isinstance(part, str) else part for part in parts), 3)
        if body.height <= room:
            break
    return body


def text_card(
    name: str,
    symbol: Picture,
    parts: Sequence[str | Picture],
    colour: str,
    theme: Theme,
    *,
    foot: str = "",
    corner: str = "",
) -> Picture:
    """A whole front. The icon takes the room that the text leaves, and gives way to a long one."""
    card, top = frame(name, colour, foot, theme, corner)
    room = FOOT - top - 2 * GAP
    body = fitted_text(parts, room - _LEAST_ART - GAP, theme)
    if (spare := room - body.height - GAP) < -GAP:
        raise DelvekitError(f"The text of {name[:40]!r} does not fit on a card. Shorten it.")
    art = [emblem(symbol, spare, colour, theme)] if spare >= _LEAST_ART / 2 else []
    card.place(stack([*art, body], GAP), PAD, top + GAP)
    return card


def card_back(name: str, symbol: Picture, colour: str, theme: Theme) -> Picture:
    """A back for a whole deck. Make it once and share it: it is written to the file once."""
    back, paper = Picture(WIDTH, HEIGHT, shared=True), theme.page.paper
    width, height, x, y = WIDTH - 2 * _DRIFT, HEIGHT - 2 * _DRIFT, WIDTH / 2, HEIGHT / 2 - 14
    if not spares_ink(theme):
        lattice, diamonds = Picture(), Path()
        for column, row in product(range(-5, 6), range(-5, 6)):
            u, v = x + column * 18, HEIGHT / 2 + row * 26
            diamonds.polygon(((u, v - 13), (u + 9, v), (u, v + 13), (u - 9, v)))
        lattice.draw(diamonds, fill=blend(paper, colour, 0.13))
        back.place(lattice, clip=Path().rect(_DRIFT + 4, _DRIFT + 4, width - 8, height - 8, 3))
    back.draw(Path().rect(_DRIFT, _DRIFT, width, height, _CORNER), stroke=colour, width=1.6)
    back.draw(Path().rect(_DRIFT + 4, _DRIFT + 4, width - 8, height - 8, 3), stroke=colour, width=0.5)
    back.draw(Path().circle(x, y, 46).rect(x - 62, y + 56, 124, 24, 4), fill=paper, stroke=colour, width=1.6)
    back.draw(Path().circle(x, y, 42), stroke=colour, width=0.5)
    back.place(symbol, x, y, scale=54)
    back.label(x, y + 68, name, fitted_size(name, 112, "title", 14), colour, "title")
    return back


class _Grid(Struct, frozen=True):
    """Where cards lie in a sheet's box. `width` and `height` are a card's as it lies, without its bleed."""

    turned: bool
    width: float
    height: float
    xs: tuple[float, ...]
    ys: tuple[float, ...]

    @property
    def places(self) -> list[tuple[float, float]]:
        return [(x, y) for y in self.ys for x in self.xs]


def _grid(options: PrintOptions) -> _Grid:
    """Cards lie upright, unless a sheet takes more on their sides."""
    box, bleed, grids = usable_box(options.paper), options.bleed, []
    rim = _CROP_MARK if bleed else 0.0
    for turned, width, height in ((False, WIDTH, HEIGHT), (True, HEIGHT, WIDTH)):
        across, down = width + 2 * bleed, height + 2 * bleed
        columns, rows = int((box.width - 2 * rim) / across + 1e-6), int((box.height - 2 * rim) / down + 1e-6)
        xs = tuple((box.width - columns * across) / 2 + bleed + column * across for column in range(columns))
        grids.append(_Grid(turned, width, height, xs, tuple(rim + bleed + row * down for row in range(rows))))
    return max(grids, key=lambda grid: len(grid.places))


def per_sheet(options: PrintOptions, backs: Backs = "none") -> int:
    return int((usable_box(options.paper).height - 2) / WIDTH) if backs == "fold" else len(_grid(options).places)


def _bled(front: Picture, bleed: float, theme: Theme) -> Picture:
    """The frame's colour runs past the edge, so that a cut that strays shows no white."""
    if not (bleed and isinstance(front, CardFace)):
        return front
    card, inner = Picture(), Path().rect(_BORDER, _BORDER, WIDTH - 2 * _BORDER, HEIGHT - 2 * _BORDER, _CORNER)
    card.draw(Path().rect(-bleed, -bleed, WIDTH + 2 * bleed, HEIGHT + 2 * bleed), fill=front.colour)
    card.draw(inner, fill=theme.page.paper)
    card.place(front)
    return card


def card_grid(fronts: Sequence[Picture], options: PrintOptions) -> Picture:
    """A sheetful of cards and their cuts, as the content of a `sheet_page`. With bleed, cuts show only at the rim."""
    content, cuts, grid, bleed = Picture(), Path(), _grid(options), options.bleed
    for front, (x, y) in zip(fronts, grid.places, strict=False):
        card = _bled(front, bleed, options.theme)
        content.place(card, x + HEIGHT if grid.turned else x, y, turn=90 if grid.turned else 0)
    rows = grid.ys[: math.ceil(len(fronts) / len(grid.xs))]
    xs = sorted({round(edge, 4) for x in grid.xs for edge in (x, x + grid.width)})
    ys = sorted({round(edge, 4) for y in rows for edge in (y, y + grid.height)})

    def spans(edges: list[float]) -> list[tuple[float, float]]:
        near, far = edges[0] - bleed, edges[-1] + bleed
        return [(near - _CROP_MARK, near), (far, far + _CROP_MARK)] if bleed else [(near, far)]

    for x, (top, bottom) in product(xs, spans(ys)):
        cuts.segment(x, top, x, bottom)
    for y, (left, right) in product(ys, spans(xs)):
        cuts.segment(left, y, right, y)
    draw_line(content, cuts, "cut", options.theme)
    return content


def _folding(cards: Sequence[PlayingCard], options: PrintOptions) -> Picture:
    """Each card lies foot to foot with its back, so that one fold down the sheet leaves both upright."""
    content, middle, length = Picture(), usable_box(options.paper).width / 2, len(cards) * WIDTH
    cuts = Path().rect(middle - HEIGHT, 1, 2 * HEIGHT, length)
    for row, card in enumerate(cards):
        top = 1 + row * WIDTH
        content.place(card.front, middle - HEIGHT, top + WIDTH, turn=-90)
        content.place(card.back or Picture(), middle + HEIGHT, top, turn=90)
        if row:
            cuts.segment(middle - HEIGHT, top, middle + HEIGHT, top)
    draw_line(content, cuts, "cut", options.theme)
    content.chores["joints"] = 1
    draw_line(content, Path().segment(middle, 1, middle, 1 + length), "mountain", options.theme)
    return content


def _reverse(cards: Sequence[PlayingCard], options: PrintOptions, number: int) -> Picture:
    """The other side of a sheet that is turned on its long edge. It has no cuts, which would show any drift."""
    paper, box = options.paper, usable_box(options.paper)
    page, words, grid = paper.page(), Picture(), _grid(options)
    for card, (x, y) in zip(cards, grid.places, strict=False):
        left, top = paper.width - box.x - x - grid.width, box.y + y
        page.place(card.back or Picture(), left, top + WIDTH if grid.turned else top, turn=-90 if grid.turned else 0)
    words.text(0, 0, f"Back of sheet {number}: print two-sided, flipped on the long edge", 7, options.theme.page.faint)
    if box.footer_below:
        page.place(words, MARGIN + 22, paper.height - MARGIN - 12)
    else:
        page.place(words, MARGIN + 12, paper.height - MARGIN - 12, turn=-90)
    return page


def card_sheets(
    cards: Sequence[PlayingCard], options: PrintOptions, title: str, backs: Backs = "none", note: str = ""
) -> list[Picture]:
    """Whole pages. With `duplex`, each sheet's backs follow its fronts."""
    size, pages = per_sheet(options, backs), []
    sheets = [cards[start : start + size] for start in range(0, len(cards), size)]
    for number, dealt in enumerate(sheets, 1):
        decks = ", ".join(dict.fromkeys(card.deck for card in dealt if card.deck))
        heading = f"{title}: {decks}" if decks else title
        if backs == "fold":
            content, words = _folding(dealt, options), note or "Fold and glue, then cut"
            pages.append(
                sheet_page(content, options, heading, number, len(sheets), lines=("cut", "mountain"), note=words)
            )
        else:
            content = card_grid([card.front for card in dealt], options)
            pages.append(sheet_page(content, options, heading, number, len(sheets), lines=("cut",), note=note))
        if backs == "duplex":
            pages.append(_reverse(dealt, options, number))
    return pages
