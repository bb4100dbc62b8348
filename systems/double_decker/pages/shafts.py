"""The guide's picture of how the levels meet: a tile above, the tile below, and the ways between them."""

from msgspec.structs import replace

from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import beside, paragraph, stack
from delvekit.printables.guide.layout import Layout
from delvekit.printables.icons import icon
from delvekit.systems.double_decker.floor import TILE
from delvekit.systems.double_decker.pages.faces import chamber_face, tile_face
from delvekit.systems.double_decker.pages.pieces import marker_face
from delvekit.systems.double_decker.rules.board import LOWER, UPPER
from delvekit.systems.double_decker.rules.tiles import Tile

_SIDE, _ARROW = 56.0, 20.0
_BOTH, _DOWN, _NEITHER = "mdi:swap-vertical-bold", "mdi:arrow-down-bold", "mdi:close-thick"


def shafts(layout: Layout) -> Picture:
    theme = layout.theme

    def tile(kind: str, exits: str = "-o-") -> Picture:
        return tile_face(Tile(kind, exits), theme, lettered=False)

    room, stairs, marked = tile("room", "ooo"), tile("stairs", "ooo"), Picture()
    marked.place(room)
    marker = marker_face("stairs", "", theme.tokens["entrance"], theme)
    marked.place(marker, -1.2, -1.2, scale=2.4 / marker.width)
    balcony, hoard = (chamber_face(level, 1, 1, theme, lettered=False) for level in (UPPER, LOWER))
    pairs = [
        (stairs, _BOTH, marked, "Stairs to a new tile: mark it"),
        (stairs, _DOWN, room, "Stairs to an old tile: one way"),
        (tile("pit"), _DOWN, tile("pit-above"), "A Pit has Pit Above under it"),
        (tile("chasm"), _DOWN, tile("chasm-above"), "A Chasm has Chasm Above"),
        (tile("bridge"), _DOWN, room, "A bridge hangs over any tile"),
        (tile("collapsed", "ooo"), _DOWN, room, "No stairs under a collapse"),
        (balcony, _NEITHER, hoard, "No jumping on to the hoard"),
    ]
    width, columns = layout.width / len(pairs), []
    for upper, way, lower, words in pairs:
        column = Picture(width - 4, 2 * _SIDE + _ARROW)
        column.place(upper, column.width / 2, _SIDE / 2, scale=_SIDE / TILE)
        column.place(icon(way, layout.colours.accent), column.width / 2, _SIDE + _ARROW / 2, scale=13)
        column.place(lower, column.width / 2, 1.5 * _SIDE + _ARROW, scale=_SIDE / TILE)
        style = replace(layout.body, size=9, leading=1.15, align="middle")
        columns.append(stack([column, paragraph(words, column.width, style)], 4))
    return beside(columns, 4)
