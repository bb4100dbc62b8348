"""The pages of tiles.pdf."""

import math
from typing import get_args

from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import Line, draw_line, sheet_page
from delvekit.printables.tiles.faces import Faces
from delvekit.printables.tiles.nets import Net
from delvekit.printables.tiles.pieces import Door, Piece
from delvekit.printables.tiles.plan import Placement, Sheet, TilePlan

_SCISSORS_IN = 0.16  # from the mouth of a snip, in squares


def tile_pages(plan: TilePlan, options: PrintOptions) -> list[Picture]:
    faces = Faces(plan.levels, plan.pieces, options)
    lines: tuple[Line, ...] = get_args(Line) if options.walls == "folded" else ("cut", "mountain")
    pages = []
    for number, sheet in enumerate(plan.sheets, 1):
        content = Picture()
        # All the art comes before any line, or one net would cover half of the cut that it shares with the last.
        for at in sheet.placements:
            _lay(content, net_art(at.item, at.net, faces), at, options.square)
        for at in sheet.placements:
            _lay(content, net_lines(at.net, faces), at, options.square)
        count, note = len(plan.sheets), _contents(sheet)
        pages.append(sheet_page(content, options, plan.name, number, count, lines=lines, note=note, box=sheet.box))
    return pages


def net_art(item: Piece | Door, net: Net, faces: Faces) -> Picture:
    """All that is printed on a net, but for its cuts and folds."""
    picture = Picture(net.width, net.height)
    for panel in net.panels:
        picture.place(faces.face(item, panel), *panel.origin, turn=90 * panel.quarters)
    return picture


def net_lines(net: Net, faces: Faces) -> Picture:
    """A net's cuts and folds, with scissors on every snip."""
    picture, theme = Picture(net.width, net.height), faces.theme
    paths: dict[Line, Path] = {line: Path() for line in get_args(Line)}
    for line, (start, end) in net.lines:
        paths[line].segment(*start, *end)
    for line in ("valley", "mountain"):
        # On a clear strip, since dashes over dark art would read as a solid cut.
        picture.draw(paths[line], stroke=theme.page.paper, width=1.4 * faces.point, rounded=False)
        draw_line(picture, paths[line], line, theme, 1 / faces.point)
    draw_line(picture, paths["cut"].rect(0, 0, net.width, net.height), "cut", theme, 1 / faces.point)
    for line, ((x, y), (to_x, to_y)) in net.lines:
        if line == "cut":
            angle = math.atan2(to_y - y, to_x - x)
            x, y = x + _SCISSORS_IN * math.cos(angle), y + _SCISSORS_IN * math.sin(angle)
            picture.place(faces.scissors(), x, y, turn=math.degrees(angle))
    return picture


def _lay(content: Picture, picture: Picture, at: Placement, square: float) -> None:
    x, y = at.point((0, 0))
    content.place(picture, x * square, y * square, scale=square, turn=90 * at.turned)


def _contents(sheet: Sheet) -> str:
    labels = [at.item.label for at in sheet.placements if isinstance(at.item, Piece)]
    doors = len(sheet.placements) - len(labels)
    return ", ".join(sorted(labels) + [f"{doors} door{'s' * (doors > 1)}"] * bool(doors))
