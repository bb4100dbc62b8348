"""Cut files: each tile sheet as an SVG for a cutting machine, with print, fold and cut layers."""

import shapely

from delvekit.layouts.model import Point
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.svg import to_layered_svg
from delvekit.printables.paper import MILLIMETRE, PrintOptions
from delvekit.printables.tiles.faces import Faces
from delvekit.printables.tiles.nets import Net, Segment
from delvekit.printables.tiles.pages import tile_pages
from delvekit.printables.tiles.plan import Placement, Sheet, TilePlan

# These are never printed. A machine picks its tool by the colour of a line, so no theme may change them.
_BLADE, _SCORER = "#ff0000", "#0000ff"
_STROKE = 0.1  # mm
_GRID = 1e-4  # in squares: corners this close together are one


def cut_files(plan: TilePlan, options: PrintOptions, *, after: int = 0, faces: Faces | None = None) -> dict[str, bytes]:
    """The files by name, numbered as the plan's sheets are."""
    files, digits = {}, max(2, len(str(after + len(plan.sheets))))
    pages = tile_pages(plan, options, lined=False, after=after, faces=faces)
    for number, (sheet, page) in enumerate(zip(plan.sheets, pages, strict=True), after + 1):
        art = Picture()
        art.place(page, scale=1 / MILLIMETRE)
        layers = {"print": art, **_tool_paths(sheet, options.square)}
        size = page.width / MILLIMETRE, page.height / MILLIMETRE
        files[f"tiles-{number:0{digits}}.svg"] = to_layered_svg(layers, *size, f"{plan.name}: tiles, sheet {number}")
    return files


def _tool_paths(sheet: Sheet, square: float) -> dict[str, Picture]:
    """Plain paths in millimetres, with no transform for a machine's software to misread."""

    def on_paper(at: Placement, point: Point) -> Point:
        x, y = at.point(point)
        return (sheet.box.x + x * square) / MILLIMETRE, (sheet.box.y + y * square) / MILLIMETRE

    folds, cuts, outlines = Picture(), Picture(), []
    for at in sheet.placements:
        outline, snips = _cuts(at.net)
        outlines.append(Path().polygon(on_paper(at, corner) for corner in outline))
        for ends in (ends for line, ends in at.net.lines if line != "cut"):
            folds.draw(Path().polyline(on_paper(at, end) for end in ends), stroke=_SCORER, width=_STROKE)
        for ends in snips:
            cuts.draw(Path().polyline(on_paper(at, end) for end in ends), stroke=_BLADE, width=_STROKE)
    # Outlines come last, so that each piece is still held by its sheet while it is snipped.
    for path in outlines:
        cuts.draw(path, stroke=_BLADE, width=_STROKE)
    return {"fold": folds, "cut": cuts}


def _cuts(net: Net) -> tuple[list[Point], list[Segment]]:
    """The one way round a net, which leaves out its waste corners, and the snips inside that."""
    kept = [shapely.Polygon(panel.corners) for panel in net.panels if panel.kind != "waste"]
    shape = shapely.union_all(kept, grid_size=_GRID).simplify(0)
    inside = shape.buffer(-_GRID * 10, join_style="mitre")
    snips = [ends for line, ends in net.lines if line == "cut" and inside.intersects(shapely.LineString(ends))]
    return [(x, y) for x, y in shapely.get_coordinates(shape)[:-1].tolist()], snips
