"""The contents of a set: each piece's picture, label, name and count, and the sheets that it is on."""

import math
from itertools import groupby

from delvekit.layouts.model import SetPiece
from delvekit.layouts.pieces import turned
from delvekit.layouts.tile_sets import TileSet
from delvekit.printables.art import door_face
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import TextStyle, beside, paragraph, stack
from delvekit.printables.guide.layout import Layout
from delvekit.printables.sheet import shortened
from delvekit.printables.tiles import TilePlan
from delvekit.printables.tiles.pieces import Piece
from delvekit.printables.tileset.faces import SetFaces

_COLUMNS, _ROWS = 4, 10
_PICTURE = 54.0


def contents_bodies(layout: Layout, tile_set: TileSet, plan: TilePlan, faces: SetFaces) -> list[Picture]:
    each = _COLUMNS * _ROWS
    found: dict[str, list[int]] = {}
    for number, sheet in enumerate(plan.sheets, math.ceil(len(tile_set.stock) / each) + 1):
        for at in sheet.placements:
            found.setdefault(at.item.space if isinstance(at.item, Piece) else at.item.label, []).append(number)
    entries = [
        _entry(layout, _picture(piece, number, faces), piece, count, sorted(set(found[piece.label])))
        for number, (piece, count) in enumerate(tile_set.stock)
    ]
    total = sum(count for _, count in tile_set.stock)
    lead = f"**{total} pieces**, each with its arrow pointing up. Dark lines are walls, and pale ones are flaps."
    title = layout.title(shortened(plan.name, "title", 21, layout.width), lead)
    rows = [beside(entries[at : at + _COLUMNS]) for at in range(0, len(entries), _COLUMNS)]
    return [stack([title, *rows[at : at + _ROWS]], 9) for at in range(0, len(rows), _ROWS)]


def _picture(piece: SetPiece, number: int, faces: SetFaces) -> Picture:
    if piece.kind == "door":
        picture = Picture(2, 1.1)
        picture.place(door_face("door", picture.width, picture.height, faces.theme))
        return picture
    picture, shape = Picture(piece.width, piece.height), turned(piece, 0)
    picture.place(faces.art(number))
    flaps = [face for flap in shape.flaps for face in flap]
    lines = (
        (shape.open, faces.colours.rule, 0.03),
        (shape.walls, faces.colours.ink, 0.22),
        (flaps, faces.theme.tokens["chest"], 0.3),
    )
    for rim, colour, width in lines:
        path = Path()
        for (x, y), (u, v) in rim:
            path.segment(max(x, u), max(y, v), min(x, u) + 1, min(y, v) + 1)
        picture.draw(path, stroke=colour, width=width, rounded=False)
    return picture


def _entry(layout: Layout, picture: Picture, piece: SetPiece, count: int, sheets: list[int]) -> Picture:
    entry, colours = Picture(layout.width / _COLUMNS, _PICTURE), layout.colours
    scale = min(15, (_PICTURE - 8) / picture.width, _PICTURE / picture.height)
    entry.place(
        picture, (_PICTURE - 6 - scale * picture.width) / 2, (_PICTURE - scale * picture.height) / 2, scale=scale
    )
    runs = [[sheet for _, sheet in run] for _, run in groupby(enumerate(sheets), lambda at: at[1] - at[0])]
    where = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    room = entry.width - _PICTURE - 4
    entry.text(_PICTURE, 12, f"{piece.label}  ×{count}", 11, colours.accent, "bold")
    name = piece.name if piece.kind == "door" else f"{piece.name} {piece.width}×{piece.height}"
    entry.text(_PICTURE, 23, shortened(name, "regular", 8, room), 8, colours.ink)
    entry.place(
        paragraph(f"Sheet{'s' if len(sheets) > 1 else ''} {where}", room, TextStyle(7, colours.faint, leading=1.1)),
        _PICTURE,
        26,
    )
    return entry
