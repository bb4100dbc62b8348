"""The quick kit's tiles.pdf: flat boards, with the doors and the place of every token printed on them."""

from collections.abc import Hashable, Sequence

import shapely

from delvekit.layouts.grid import block
from delvekit.layouts.model import Cell, Dungeon, Level
from delvekit.printables.art.ground import Ground
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.maps.symbols import doorway_sign
from delvekit.printables.maps.views import seeks_lair, tokens_of
from delvekit.printables.paper import PrintOptions
from delvekit.printables.poster.art import MapArt
from delvekit.printables.quick.boards import Boards, plan_boards
from delvekit.printables.sheet import draw_line, sheet_page
from delvekit.printables.tiles.likeness import ground_in
from delvekit.printables.tiles.packing import pack
from delvekit.printables.tiles.pieces import Rect
from delvekit.printables.tiles.plan import box_sizes, floor_boxes
from delvekit.printables.tiles.secrets import in_plain_sight
from delvekit.printables.tokens.faces import token_face

_TOKEN = 0.72  # of a square, so that a coin covers it
_EDGE_WALL = 0.2  # half of it shows where a wall runs along a board's edge


def boards_of(dungeon: Dungeon, options: PrintOptions) -> Boards:
    return plan_boards(in_plain_sight(dungeon.levels[0]), box_sizes(options))


def board_pages(dungeon: Dungeon, boards: Boards, options: PrintOptions, earlier: Dungeon | None) -> list[Picture]:
    """Without the boards that the quick kit of an `earlier` dungeon has."""
    level, square = in_plain_sight(dungeon.levels[0]), options.square
    owned = {_likeness(earlier, *each) for each in boards_of(earlier, options).lettered} if earlier else ()
    new = [each for each in boards.lettered if not owned or _likeness(dungeon, *each) not in owned]
    sheets = pack([rect[2:] for _, rect in new], box_sizes(options)) if owned else boards.sheets
    art, pages = MapArt(level, options.theme), []
    for count, sheet in enumerate(sorted(sheets, key=lambda sheet: min(sheet.spots)), 1):
        content, cuts = Picture(), Path()
        for key, x, y, turned in sheet.spots:
            letter, rect = new[key]
            across, down = (rect.height, rect.width) if turned else rect[2:]
            board = _board(dungeon, level, art, letter, rect, options)
            content.place(
                board, (x + across if turned else x) * square, y * square, scale=square, turn=90 if turned else 0
            )
            cuts.rect(x * square, y * square, across * square, down * square)
        content.draw(cuts, stroke=options.theme.page.paper, width=2.4, rounded=False)
        draw_line(content, cuts, "cut", options.theme)
        note = ", ".join(new[key][0] for key in sorted(spot.key for spot in sheet.spots))
        box = floor_boxes(options)[sheet.box]
        pages.append(
            sheet_page(
                content, options.for_floors(), dungeon.name, count, len(sheets), lines=("cut",), note=note, box=box
            )
        )
    return pages


def _likeness(dungeon: Dungeon, letter: str, rect: Rect) -> Hashable:
    level, cells = dungeon.levels[0], set(block(*rect))
    tokens = frozenset(token for token in tokens_of(level) if token.cells[0] in cells)
    links = frozenset(link for link in level.links if any(cell in cells for pair in link.edges for cell in pair))
    return letter, rect, ground_in(level, cells), tokens, links, seeks_lair(dungeon)


def _board(dungeon: Dungeon, level: Level, art: MapArt, letter: str, rect: Rect, options: PrintOptions) -> Picture:
    """In squares, from its own corner."""
    theme, cells, point = options.theme, block(*rect), 1 / options.square
    window = shapely.box(rect.x, rect.y, rect.x + rect.width, rect.y + rect.height)
    face = art.picture(window)
    rim = art.ground.walls.intersection(window.boundary)
    face.draw(
        Path().geometry(shapely.line_merge(shapely.union_all(_lines(rim)))),
        stroke=theme.art.line,
        width=_EDGE_WALL,
        rounded=False,
    )
    for doorway in art.ground.doorways:
        if doorway.kind in ("door", "portcullis") and doorway.line.intersects(window):
            face.place(doorway_sign(doorway.kind, doorway.width, theme), *doorway.middle, turn=doorway.turn)
    tokens = [token for token in tokens_of(level) if not set(cells).isdisjoint(token.cells)]
    for token in tokens:
        x, y = (sum(axis) / len(axis) + 0.5 for axis in zip(*token.cells, strict=True))
        face.place(token_face(token, theme, lair=seeks_lair(dungeon)), x, y, scale=_TOKEN)
    x, y = _quiet_cell(cells, art.ground, {cell for marker in level.markers for cell in marker.cells})
    face.place(_tag(letter, point, options), x + 0.5, y + 0.5)
    board = Picture(rect.width, rect.height)
    board.place(face, -rect.x, -rect.y, clip=Path().rect(*rect))
    return board


def _lines(shape: shapely.Geometry) -> list[shapely.Geometry]:
    return [part for part in shapely.get_parts(shape) if part.length]


def _quiet_cell(cells: Sequence[Cell], ground: Ground, used: set[Cell]) -> Cell:
    """In the rock if there is any, and else the first bare square from the north-west."""
    on_floor = {
        cell: ground.floor.intersects(shapely.box(cell[0] + 0.2, cell[1] + 0.3, cell[0] + 0.8, cell[1] + 0.7))
        for cell in cells
    }
    return min(cells, key=lambda cell: (on_floor[cell], cell in used, cell))


def _tag(letter: str, point: float, options: PrintOptions) -> Picture:
    """The board's letter, and an arrow to the north."""
    tag, colours = Picture(), options.theme.page
    half = text_width(letter, "bold", 12) * point / 2 + 0.13
    tag.draw(
        Path().rect(-half, -0.13, 2 * half, 0.26, 0.04), fill=colours.paper, stroke=colours.rule, width=0.5 * point
    )
    tag.label(-0.07, 0, letter, 12 * point, colours.accent)
    x = half - 0.1
    tag.draw(Path().polygon([(x, -0.09), (x + 0.055, 0.09), (x, 0.05), (x - 0.055, 0.09)]), fill=colours.ink)
    return tag
