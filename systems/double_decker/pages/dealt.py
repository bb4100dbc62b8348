"""The dealt layout: each level in its tiles' own pictures, and a key in which to look up one space at a time."""

import math
from collections import defaultdict
from dataclasses import replace

from delvekit.layouts.grid import span
from delvekit.layouts.model import Dungeon, Marker
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, TextStyle, beside, paragraph, stack, table
from delvekit.printables.guide.layout import Layout
from delvekit.printables.icons import icon
from delvekit.printables.maps.signs import sign_face, sign_name, signed
from delvekit.printables.maps.symbols import doorway_sign
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import shortened
from delvekit.printables.theme import Theme
from delvekit.systems.double_decker.floor import TILE, Tiles, place_of
from delvekit.systems.double_decker.pages.boards import fixtures, middle
from delvekit.systems.double_decker.pages.faces import plate, tile_face
from delvekit.systems.double_decker.rules.board import LEVEL_NAMES, LOWER, UPPER, Board, BoardPlace
from delvekit.systems.double_decker.rules.tiles import FACINGS, kinds
from delvekit.systems.double_decker.tags import is_fixture, is_untriggered

_EDGE, _SIDEBAR, _RULER = 26.0, 118.0, 14.0
_KEY_COLUMNS = 3


def layout_pages(dungeon: Dungeon, board: Board, tiles: Tiles, options: PrintOptions) -> list[Picture]:
    plans = [_plan_page(dungeon, board, tiles, level, options) for level in (UPPER, LOWER)]
    return plans + _key_pages(dungeon, board, tiles, options)


def _loose_signs(dungeon: Dungeon, level: int) -> list[Marker]:
    """The markers that no tile shows by itself."""
    return [marker for marker in signed(dungeon.levels[level]) if marker.note or not is_fixture(marker)]


def dealt_plan(dungeon: Dungeon, board: Board, tiles: Tiles, level: int, theme: Theme, side: float) -> Picture:
    """A level in points, with `side` to a tile, and the letters and numbers of its spaces along two edges."""
    columns, rows, scale = board.columns(level), board.rows(level), side / TILE
    plan, cells, seams = Picture(_RULER + len(columns) * side, _RULER + len(rows) * side), Picture(), Path()
    for place in board.places(level):
        if tiles[place].number:
            x, y = middle(place)
            cells.place(tile_face(tiles[place], theme, lettered=False), x, y)
            seams.rect(x - 2, y - 2, TILE, TILE)
    cells.place(fixtures(board, level, theme, lettered=False))
    seams.rect(level * TILE, level * TILE, len(columns) * TILE, len(rows) * TILE)
    cells.draw(seams, stroke=theme.art.line, width=0.4 / scale)
    for link in dungeon.levels[level].links:
        if link.kind == "secret":
            (x, y), (u, v) = span(link.edges)
            cells.place(doorway_sign("secret", 2, theme), (x + u) / 2, (y + v) / 2, scale=1.3)
    for marker in _loose_signs(dungeon, level):
        x, y = marker.cells[0]
        cells.place(sign_face(marker, theme), x + 0.5, y + 0.5, scale=1.5 if is_fixture(marker) else 1)
    plan.place(cells, _RULER - level * side, _RULER - level * side, scale=scale)
    for index, column in enumerate(columns):
        plan.label(_RULER + (index + 0.5) * side, 6, BoardPlace(0, column, 0).label[0], 10, theme.page.accent)
    for index, row in enumerate(rows):
        plan.label(5.5, _RULER + (index + 0.5) * side, str(row + 1), 10, theme.page.accent)
    for place in board.places(level):
        if (number := tiles[place].number) and side > 30:
            x, y = (_RULER + (at - level) * side for at in (place.column, place.row))
            plate(plan, x + 6.5, y + 5.5, str(number), 6.5, theme)
    return plan


def _plan_page(dungeon: Dungeon, board: Board, tiles: Tiles, level: int, options: PrintOptions) -> Picture:
    theme, page = options.theme, options.paper.page(landscape=True)
    colours, width, height = theme.page, page.width - 2 * _EDGE - _SIDEBAR - 10, page.height - 2 * _EDGE
    side = min((width - _RULER) / len(board.columns(level)), (height - _RULER) / len(board.rows(level)))
    plan = dealt_plan(dungeon, board, tiles, level, theme, side)
    page.place(plan, _EDGE + (width - plan.width) / 2, _EDGE + (height - plan.height) / 2)
    style = TextStyle(8.5, colours.ink)

    def entry(sign: Picture, words: str, size: float) -> Picture:
        box = Picture(22, max(size, 12))
        box.place(sign, 9, box.height / 2, scale=size)
        return beside([box, paragraph(words, _SIDEBAR - 22, style)], centred=True)

    signs = {marker.note: marker for marker in _loose_signs(dungeon, level) if is_fixture(marker)}
    entries = [entry(sign_face(marker, theme), note, 16) for note, marker in sorted(signs.items())[:10]]
    entries.append(entry(doorway_sign("secret", 2, theme), "Secret door", 15))
    for kind in kinds():
        if tile := next((tiles[at] for at in board.places(level) if tiles[at].kind == kind and tiles[at].number), None):
            small = Picture()
            small.place(tile_face(tile._replace(facing=0), theme, lettered=False), scale=1 / TILE)
            entries.append(entry(small, kinds()[kind].name, 18))
    head = [
        paragraph(LEVEL_NAMES[level], _SIDEBAR, TextStyle(16, colours.accent, "title")),
        paragraph(shortened(dungeon.name, "bold", 8.5, 2 * _SIDEBAR - 40), _SIDEBAR, replace(style, font="bold")),
        paragraph("For the host’s eyes, or to play on face up. North is at the top.", _SIDEBAR, style),
    ]
    page.place(stack([stack(head, 2), stack(entries, 2.5)], 8), page.width - _EDGE - _SIDEBAR, _EDGE)
    return page


def _notes(dungeon: Dungeon) -> dict[BoardPlace, list[str]]:
    notes: dict[BoardPlace, list[str]] = defaultdict(list)
    for number, level in enumerate(dungeon.levels):
        for marker in level.markers:
            words = sign_name(marker) if not is_fixture(marker) and marker in signed(level) else marker.note
            notes[place_of(number, marker.cells[0])] += [words[:60]] if words else []
        for link in (link for link in level.links if link.kind == "secret"):
            for here, there in (link.edges[0], link.edges[0][::-1]):
                notes[place_of(number, here)].append(f"Secret door to {place_of(number, there).label}")
        for space in level.spaces:
            notes[place_of(number, space.cells[0])] += ["Untriggered"] if is_untriggered(space) else []
    return notes


def _key_pages(dungeon: Dungeon, board: Board, tiles: Tiles, options: PrintOptions) -> list[Picture]:
    layout, notes, colours = Layout(options), _notes(dungeon), options.theme.page
    width, style, bodies = (layout.width - 10 * (_KEY_COLUMNS - 1)) / _KEY_COLUMNS, TextStyle(8.5, colours.ink), []
    arrows = [Picture(9, 9) for _ in FACINGS]
    for facing, arrow in enumerate(arrows):
        arrow.place(icon("mdi:arrow-up-bold", colours.accent), 4.5, 4.5, scale=8, turn=90 * facing)
    lead = (
        "Look up a space only as someone enters it. Lay the tile with that **number**, turned so that its arrow points "
        "as shown. A Trapdoor stands for the card drawn there. Tell of a secret only when its tile is searched."
    )
    for level in (UPPER, LOWER):
        rows = []
        for index, place in enumerate(at for at in sorted(board.places(level)) if tiles[at].number):
            tile, room = tiles[place], width - 58
            told = [paragraph(kinds()[tile.kind].name, room, style)]
            told += [paragraph(note, room, TextStyle(7.5, colours.accent, "italic", 1.1)) for note in notes[place][:6]]
            cells: list[str | Picture] = [
                Marked(f"**{place.label}**"),
                str(tile.number),
                arrows[tile.facing],
                stack(told),
            ]
            stripe = colours.paper if index % 2 else colours.tint
            rows.append(table([], [cells], [26, 15, 13, width - 54], style, stripe=stripe, padding=(2, 1.2)))
        head = layout.title(f"Key: {LEVEL_NAMES[level].lower()}", lead)
        columns = _columns(rows, layout.height - head.height - 6)
        bodies += [
            stack([head, beside(columns[n : n + _KEY_COLUMNS], 10)], 6) for n in range(0, len(columns), _KEY_COLUMNS)
        ]
    pages = [options.paper.page() for _ in bodies]
    for page, body in zip(pages, bodies, strict=True):
        page.place(body, (page.width - layout.width) / 2, 32)
        page.text(38, page.height - 24, shortened(dungeon.name, "regular", 8, layout.width), 8, colours.faint)
    return pages


def _columns(rows: list[Picture], room: float) -> list[Picture]:
    """Rows in columns of like length, on as few pages as will hold them."""
    total, tallest = sum(row.height for row in rows), max(row.height for row in rows)
    length = total / (_KEY_COLUMNS * math.ceil(total / (room - tallest) / _KEY_COLUMNS))
    columns: dict[int, list[Picture]] = defaultdict(list)
    top = 0.0
    for row in rows:
        columns[int(top / length)].append(row)
        top += row.height
    return [stack(column) for column in columns.values()]
