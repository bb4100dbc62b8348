"""The dealt layout: each level in its tiles' own pictures, and the host's key."""

import math
from collections import defaultdict

from msgspec.structs import replace

from delvekit.layouts.feature_tags import feature_markers, is_feature, is_further_counter
from delvekit.layouts.grid import SIDES, span
from delvekit.layouts.model import Dungeon, Marker
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, TextStyle, beside, paragraph, stack, table
from delvekit.printables.guide.layout import Layout
from delvekit.printables.icons import icon
from delvekit.printables.maps.signs import sign_face, signed
from delvekit.printables.maps.symbols import doorway_sign
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import shortened
from delvekit.printables.theme import Theme
from delvekit.systems.double_decker.floor import TILE, Tiles, blind_sides, place_of
from delvekit.systems.double_decker.pages.boards import fixtures, middle
from delvekit.systems.double_decker.pages.faces import plate, tile_face
from delvekit.systems.double_decker.pages.notes import Notes, home_of, keyed_places, notes_of
from delvekit.systems.double_decker.rules.board import LEVEL_NAMES, LOWER, UPPER, Board, BoardPlace
from delvekit.systems.double_decker.rules.tiles import Tile, kinds
from delvekit.systems.double_decker.tags import is_fixture

_EDGE, _SIDEBAR, _RULER = 26.0, 118.0, 14.0
_KEY_COLUMNS = 3
_MOST_NOTES = 8
# Where a tile's features are drawn, from its middle: the corners that its number leaves, clear of every doorway.
_FEATURE_SPOTS = ((1.3, -1.3), (1.3, 1.3), (-1.3, 1.3))
_LEGEND_ENTRY, _MOST_ENTRIES = 100.0, 48


def layout_pages(dungeon: Dungeon, board: Board, tiles: Tiles, options: PrintOptions) -> list[Picture]:
    plans = [_plan_page(dungeon, board, tiles, level, options) for level in (UPPER, LOWER)]
    return plans + _key_pages(dungeon, board, tiles, options)


def _loose_signs(dungeon: Dungeon, level: int) -> list[Marker]:
    """The markers that no tile shows by itself."""
    signs = (marker for marker in signed(dungeon.levels[level]) if not is_feature(marker))
    return [marker for marker in signs if marker.note or not is_fixture(marker)]


def _features(dungeon: Dungeon, level: int) -> list[Marker]:
    return [marker for marker in feature_markers(dungeon.levels[level]) if not is_further_counter(marker)]


def _bricks(theme: Theme) -> Picture:
    """What closes a doorway that leads nowhere, in cells about its own middle."""
    bricks, joints = Picture(), Path().segment(-0.25, -0.15, -0.25, 0.15).segment(0.25, -0.15, 0.25, 0.15)
    bricks.draw(Path().rect(-0.75, -0.15, 1.5, 0.3), fill=theme.art.line)
    bricks.draw(joints, stroke=theme.page.paper, width=0.07)
    return bricks


def _feature_legend(dungeon: Dungeon, level: int, width: float, theme: Theme) -> Picture:
    signs = {marker.name: marker for marker in sorted(_features(dungeon, level), key=lambda m: not m.hidden)}
    across = int(width / _LEGEND_ENTRY)
    names = sorted(signs)[:_MOST_ENTRIES]
    rows = math.ceil(len(names) / across)
    legend = Picture(width, rows * 13 + 8 if names else 0)
    for index, name in enumerate(names):
        x, y = index // rows * width / across, 14 + index % rows * 13
        legend.place(sign_face(signs[name], theme), x + 6, y, scale=12)
        legend.text(x + 15, y + 2.7, shortened(name, "regular", 7.5, width / across - 17), 7.5, theme.page.ink)
    return legend


def dealt_plan(dungeon: Dungeon, board: Board, tiles: Tiles, level: int, theme: Theme, side: float) -> Picture:
    """A level in points, with `side` to a tile, and the letters and numbers of its spaces along two edges."""
    columns, rows, scale = board.columns(level), board.rows(level), side / TILE
    plan, cells, seams = Picture(_RULER + len(columns) * side, _RULER + len(rows) * side), Picture(), Path()
    for place in board.places(level):
        if tiles[place].number:
            x, y = middle(place)
            cells.place(tile_face(tiles[place], theme, lettered=False), x, y)
            seams.rect(x - 2, y - 2, TILE, TILE)
    cells.place(fixtures(board, level, theme, lettered=False, numbered=side > 20))
    seams.rect(level * TILE, level * TILE, len(columns) * TILE, len(rows) * TILE)
    cells.draw(seams, stroke=theme.art.line, width=0.4 / scale)
    bricks = _bricks(theme)
    for place in board.places(level):
        for wall in blind_sides(tiles, place):
            (x, y), (u, v) = middle(place), SIDES[wall]
            cells.place(bricks, x + 1.85 * u, y + 1.85 * v, turn=90 * wall)
    for link in dungeon.levels[level].links:
        if link.kind == "secret":
            (x, y), (u, v) = span(link.edges)
            cells.place(doorway_sign("secret", 2, theme), (x + u) / 2, (y + v) / 2, scale=1.3)
    for marker in _loose_signs(dungeon, level):
        # A sign on a ledge is drawn further in, since the corners are taken.
        centre = middle(place_of(level, marker.cells[0]))
        x, y = (at + max(-0.5, min(0.5, cell + 0.5 - at)) for cell, at in zip(marker.cells[0], centre, strict=True))
        cells.place(sign_face(marker, theme), x, y, scale=1.5 if is_fixture(marker) else 1)
    held: dict[BoardPlace, list[Marker]] = defaultdict(list)
    for marker in _features(dungeon, level):
        held[home_of(board, level, marker)].append(marker)
    for place, markers in held.items():
        for marker, (across, down) in zip(markers, _FEATURE_SPOTS, strict=False):
            cells.place(sign_face(marker, theme), middle(place)[0] + across, middle(place)[1] + down, scale=1.25)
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
    legend = _feature_legend(dungeon, level, width, theme)
    height -= legend.height
    page.place(legend, _EDGE, _EDGE + height)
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
    entries.append(entry(_bricks(theme), "Bricked up", 12))
    for kind in kinds():
        if tile := next((tiles[at] for at in board.places(level) if tiles[at].kind == kind and tiles[at].number), None):
            small = Picture()
            small.place(tile_face(tile._replace(facing=0), theme, lettered=False), scale=1 / TILE)
            entries.append(entry(small, kinds()[kind].name, 18))
    head = [
        paragraph(LEVEL_NAMES[level], _SIDEBAR, TextStyle(16, colours.accent, "title")),
        paragraph(shortened(dungeon.name, "bold", 8.5, 2 * _SIDEBAR - 40), _SIDEBAR, replace(style, font="bold")),
        paragraph(
            "For the host’s eyes, or to play on face up. North is at the top. A broken outline means hidden.",
            _SIDEBAR,
            style,
        ),
    ]
    page.place(stack([stack(head, 2), stack(entries, 2.5)], 8), page.width - _EDGE - _SIDEBAR, _EDGE)
    return page


def facing_arrow(facing: int, theme: Theme) -> Picture:
    arrow = Picture(9, 9)
    arrow.place(icon("mdi:arrow-up-bold", theme.page.accent), 4.5, 4.5, scale=8, turn=90 * facing)
    return arrow


def told(tile: Tile, notes: list[str], width: float, theme: Theme) -> list[Picture]:
    """A tile's name, with notes under it."""
    small = TextStyle(7.5, theme.page.accent, "italic", 1.1)
    name = paragraph(kinds()[tile.kind].name, width, TextStyle(8.5, theme.page.ink))
    return [name, *(paragraph(note, width, small) for note in notes[:_MOST_NOTES])]


def _key_pages(dungeon: Dungeon, board: Board, tiles: Tiles, options: PrintOptions) -> list[Picture]:
    layout, notes, theme = Layout(options), notes_of(dungeon, board, tiles), options.theme
    width, style, bodies = column_width(layout), TextStyle(8.5, theme.page.ink), []
    lead = (
        "**Host only.** As someone enters a space, lay the tile with that **number**, with its arrow as shown. "
        "A Trapdoor stands for the card drawn there. Tell of a secret only when its tile is searched."
    )
    for level in (UPPER, LOWER):
        rows: list[Picture] = []
        for place in keyed_places(board, level):
            tile, here = tiles[place], notes[place]
            if tile.number or here != Notes():
                cells: list[str | Picture] = [
                    Marked(f"**{place.label}**"),
                    str(tile.number or ""),
                    facing_arrow(tile.facing, theme) if tile.number else "",
                    stack(told(tile, [*here.searching, *here.for_host, *here.entering], width - 58, theme)),
                ]
                stripe = theme.page.paper if len(rows) % 2 else theme.page.tint
                rows.append(table([], [cells], [26, 15, 13, width - 54], style, stripe=stripe, padding=(2, 1.2)))
        bodies += in_columns(layout, layout.title(f"Key: {LEVEL_NAMES[level].lower()}", lead), rows)
    return [layout.page(body, dungeon.name, number, len(bodies), "Key") for number, body in enumerate(bodies, 1)]


def column_width(layout: Layout) -> float:
    return (layout.width - 10 * (_KEY_COLUMNS - 1)) / _KEY_COLUMNS


def in_columns(layout: Layout, head: Picture, rows: list[Picture]) -> list[Picture]:
    """The bodies of as many pages as the rows need, each under the same head."""
    columns = _columns(rows, layout.height - head.height - 6)
    return [stack([head, beside(columns[n : n + _KEY_COLUMNS], 10)], 6) for n in range(0, len(columns), _KEY_COLUMNS)]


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
