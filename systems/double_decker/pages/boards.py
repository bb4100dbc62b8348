"""The two boards: drawn whole, and cut into sheets that join."""

import math
from dataclasses import dataclass
from itertools import pairwise

from delvekit.basics.lengths import inches_in
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import draw_line, sheet_page, usable_box
from delvekit.printables.theme import Theme, blend
from delvekit.settings.printing import Printing
from delvekit.systems.double_decker.floor import CELL_SIZE, TILE
from delvekit.systems.double_decker.pages.faces import chamber_face, start_face
from delvekit.systems.double_decker.rules.board import LEVEL_NAMES, LOWER, UPPER, Board, BoardPlace


@dataclass(frozen=True)
class Part:
    """The spaces on one sheet."""

    level: int
    columns: range
    rows: range
    turned: bool

    @property
    def name(self) -> str:
        first, last = (BoardPlace(self.level, self.columns[end], self.rows[end]).label for end in (0, -1))
        return f"{first} to {last}"


@dataclass(frozen=True)
class Edition:
    """How much of the game is printed, and how large."""

    side: float  # of a tile, in points
    add_on: bool  # only what an owner of DungeonQuest lacks

    @property
    def levels(self) -> tuple[int, ...]:
        return (LOWER,) if self.add_on else (UPPER, LOWER)


def edition_of(printing: Printing, options: PrintOptions) -> Edition:
    side = inches_in(printing.tile_size) * INCH if printing.tile_size else TILE * CELL_SIZE * options.square
    return Edition(side, printing.add_on)


def sheet_grid(options: PrintOptions, side: float) -> tuple[int, int]:
    """How many tiles go across a sheet, and how many down."""
    box = usable_box(options.paper)
    return int(box.width / side + 1e-6), int(box.height / side + 1e-6)


def middle(place: BoardPlace) -> tuple[float, float]:
    return (place.column + 0.5) * TILE, (place.row + 0.5) * TILE


def fixtures(board: Board, level: int, theme: Theme, *, lettered: bool = True, numbered: bool = True) -> Picture:
    """What is printed on a board and never drawn: the starts and the Treasure Chamber. In cells."""
    picture, (first, *_, last) = Picture(), board.chamber(level) * 2
    for number, corner in enumerate(board.corners if level == UPPER else (), 1):
        picture.place(start_face(number, theme, lettered=lettered, numbered=numbered), *middle(corner))
    face = chamber_face(level, last.column - first.column + 1, last.row - first.row + 1, theme, lettered=lettered)
    picture.place(face, (first.column + last.column + 1) * TILE / 2, (first.row + last.row + 1) * TILE / 2)
    return picture


def board_parts(board: Board, options: PrintOptions, edition: Edition) -> list[Part]:
    """Each board on as few sheets as can be, in pieces of like size."""
    across, down = sheet_grid(options, edition.side)

    def split(spaces: range, most: int) -> list[range]:
        count = math.ceil(len(spaces) / most)
        return [spaces[a:b] for a, b in pairwise(math.ceil(n * len(spaces) / count) for n in range(count + 1))]

    def parts(level: int, turned: bool) -> list[Part]:
        wide, deep = (down, across) if turned else (across, down)
        rows, columns = split(board.rows(level), deep), split(board.columns(level), wide)
        return [Part(level, some, band, turned) for band in rows for some in columns]

    return [part for level in edition.levels for part in min(parts(level, False), parts(level, True), key=len)]


def _spaces(board: Board, part: Part, theme: Theme) -> Picture:
    """In cells. The belt is tinted, with a bold line where the lower level begins."""
    picture, page, art = Picture(), theme.page, theme.art
    taken = board.corners + board.chamber(part.level)
    for place in (BoardPlace(part.level, column, row) for row in part.rows for column in part.columns):
        if place not in taken:
            (x, y), belt = middle(place), board.in_belt(place)
            tint = blend(page.paper, art.earth if belt else art.water, 0.4 if belt or part.level == LOWER else 0)
            picture.draw(Path().rect(x - 2, y - 2, 4, 4), fill=tint, stroke=art.grid, width=0.025)
            picture.draw(Path().rect(x - 1.75, y - 1.75, 3.5, 3.5, 0.2), stroke=page.rule, width=0.015)
            picture.label(x, y, place.label, 0.75, blend(page.faint, page.paper, 0.2))
            picture.label(x, y + 0.85, "belt" if belt else "", 0.36, page.faint, "italic")
    if part.level == UPPER:
        ring = Path().rect(TILE, TILE, (board.width - 2) * TILE, (board.height - 2) * TILE)
        picture.draw(ring, stroke=page.accent, width=0.1, rounded=False)
    picture.place(fixtures(board, part.level, theme))
    return picture


def board_pages(board: Board, options: PrintOptions, edition: Edition) -> list[Picture]:
    parts, side, pages = board_parts(board, options, edition), edition.side, []
    for number, part in enumerate(parts, 1):
        left, top = part.columns[0], part.rows[0]
        width, height = len(part.columns) * side, len(part.rows) * side
        window = Path().rect(left * TILE, top * TILE, len(part.columns) * TILE, len(part.rows) * TILE)
        piece, content, cuts, joins, rim = Picture(), Picture(), Path(), Path(), Path()
        piece.place(_spaces(board, part, options.theme), -left * side, -top * side, scale=side / TILE, clip=window)
        # A sheet is trimmed on its north and west, and lies on the margin of the sheet before.
        columns, rows = board.columns(part.level), board.rows(part.level)
        (cuts if left != columns[0] else rim).segment(0, 0, 0, height)
        (cuts if top != rows[0] else rim).segment(0, 0, width, 0)
        (joins if part.columns[-1] != columns[-1] else rim).segment(width, 0, width, height)
        (joins if part.rows[-1] != rows[-1] else rim).segment(0, height, width, height)
        piece.draw(rim, stroke=options.theme.page.accent, width=2.4)
        piece.draw(joins, stroke=options.theme.page.paper, width=1.6)  # or the grid would fill in the dots
        draw_line(piece, cuts, "cut", options.theme)
        draw_line(piece, joins, "match", options.theme)
        box = usable_box(options.paper)
        across, down = (height, width) if part.turned else (width, height)
        x, y = (box.width - across) / 2, (box.height - down) / 2
        content.place(piece, x, y + (down if part.turned else 0.0), turn=-90 if part.turned else 0)
        title = f"{LEVEL_NAMES[part.level]}: {part.name}"
        pages.append(sheet_page(content, options, title, number, len(parts), lines=("cut", "match")))
    return pages
