"""The pages of tiles.pdf."""

from collections import Counter
from typing import get_args

from delvekit.basics.phrases import counted, times
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import Line, draw_line, sheet_page
from delvekit.printables.tiles.faces import Faces
from delvekit.printables.tiles.nets import Net
from delvekit.printables.tiles.pieces import DoorPiece, Piece
from delvekit.printables.tiles.plan import Sheet, TilePlan


def tile_pages(
    plan: TilePlan, options: PrintOptions, *, lined: bool = True, after: int = 0, faces: Faces | None = None
) -> list[Picture]:
    """The sheets, numbered on from `after`. They are not `lined` when a machine is to cut and score them."""
    faces = faces or Faces(plan.levels, plan.pieces, options)
    key: tuple[Line, ...] = ("cut", "valley", "mountain") if options.walls == "folded" else ("cut", "mountain")
    hidden_faces, lines = Faces(plan.hidden, plan.pieces, options), (key if lined else ())
    pages = []
    for number, sheet in enumerate(plan.sheets, after + 1):
        content = Picture()
        for at in sheet.placements:
            x, y = at.point((0, 0))
            art = net_art(at.item, at.net, hidden_faces if sheet.secret else faces)
            content.place(
                art, x * options.square, y * options.square, scale=options.square, turn=90 if at.turned else 0
            )
        if lined:
            content.place(sheet_lines(sheet, options), scale=options.square)
        note = _contents(sheet)
        # An open sheet does not count the secret ones.
        count = after + (len(plan.sheets) if sheet.secret else plan.open_sheets)
        title = "Hidden rooms: keep from the players" if sheet.secret else plan.name
        pages.append(sheet_page(content, options, title, number, count, lines=lines, note=note, box=sheet.box))
    return pages


def net_art(item: Piece | DoorPiece, net: Net, faces: Faces) -> Picture:
    """All that is printed on a net, but for its cuts and folds."""
    picture = Picture(net.width, net.height)
    for panel in net.panels:
        picture.place(faces.face(item, panel), *panel.origin, turn=90 * panel.quarters)
    return picture


def sheet_lines(sheet: Sheet, options: PrintOptions) -> Picture:
    """Every cut and fold of a sheet, in squares."""
    paths: dict[Line, Path] = {line: Path() for line in get_args(Line)}
    for at in sheet.placements:
        paths["cut"].polygon(map(at.point, at.net.outline))
        for line, ends in at.net.lines:
            paths[line].polyline(map(at.point, ends))
    picture = Picture()
    # On clear strips, or dashes over dark art would read as solid, and a cut between two walls as mortar.
    for line, path in paths.items():
        clear = (3.0 if line == "cut" else 1.4) / options.square
        picture.draw(path, stroke=options.theme.page.paper, width=clear, rounded=False)
    for line, path in paths.items():
        draw_line(picture, path, line, options.theme, options.square)
    return picture


def _contents(sheet: Sheet) -> str:
    copies = Counter(at.item.label for at in sheet.placements if isinstance(at.item, Piece))
    doors = len(sheet.placements) - copies.total()
    labels = [times(label, count) for label, count in copies.items()]
    return ", ".join(sorted(labels) + ([counted(doors, "door")] if doors else []))
