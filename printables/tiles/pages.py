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


def tile_pages(plan: TilePlan, options: PrintOptions, *, after: int = 0, faces: Faces | None = None) -> list[Picture]:
    """The sheets, numbered on from `after`."""
    pages, options = [], options.for_floors()
    for number, (sheet, art) in enumerate(zip(plan.sheets, sheet_arts(plan, options, faces), strict=True), after + 1):
        content = Picture()
        content.place(art)
        content.place(sheet_lines(sheet, options), scale=options.square)
        note = sheet_contents(sheet)
        # An open sheet does not count the secret ones.
        count = after + (len(plan.sheets) if sheet.secret else plan.open_sheets)
        title = "Hidden rooms: keep from the players" if sheet.secret else plan.name
        pages.append(sheet_page(content, options, title, number, count, note=note, box=sheet.box))
    return pages


def sheet_arts(plan: TilePlan, options: PrintOptions, faces: Faces | None = None) -> list[Picture]:
    """What is printed in each sheet's box, but for the cuts and folds."""
    faces, hidden_faces = faces or Faces(plan.levels, plan.pieces, options), Faces(plan.hidden, plan.pieces, options)
    arts, square = [], options.square
    for sheet in plan.sheets:
        arts.append(content := Picture(sheet.box.width, sheet.box.height))
        for at in sheet.placements:
            (x, y), art = at.point((0, 0)), net_art(at.item, at.net, hidden_faces if sheet.secret else faces)
            content.place(art, x * square, y * square, scale=square, turn=90 if at.turned else 0)
    return arts


def net_art(item: Piece | DoorPiece, net: Net, faces: Faces) -> Picture:
    """All that is printed on a net, but for its cuts and folds."""
    tabs = sum(panel.kind == "tab" for panel in net.panels)
    picture = Picture(
        net.width, net.height, chores={"joints": 1} if isinstance(item, DoorPiece) else {faces.tab_chore: tabs}
    )
    for panel in net.panels:
        picture.place(faces.face(item, panel), *panel.origin, turn=90 * panel.quarters)
    if isinstance(item, Piece):
        picture.place(faces.lettering(item), *net.panels[0].origin)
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


def sheet_contents(sheet: Sheet) -> str:
    copies = Counter(at.item.label for at in sheet.placements if isinstance(at.item, Piece))
    doors = sum(at.item.count for at in sheet.placements if isinstance(at.item, DoorPiece))
    labels = [times(label, count) for label, count in copies.items()]
    return ", ".join(sorted(labels) + ([counted(doors, "door")] if doors else []))
