"""Cut files: for each tile sheet, the paths that a cutting machine follows, and the print that they match."""

import shapely

from delvekit.layouts.model import Point
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.pdf import to_pdf, to_png
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.svg import to_layered_svg
from delvekit.printables.paper import MILLIMETRE, PrintOptions
from delvekit.printables.tiles.faces import Faces
from delvekit.printables.tiles.nets import Net, Segment
from delvekit.printables.tiles.pages import sheet_arts
from delvekit.printables.tiles.plan import REGISTRATION, Placement, Sheet, TilePlan

CUT_FILES = ("cut-files/tiles-*.svg", "cut-files/tiles-*.png", "cut-files/print.pdf")
_DPI = 200
# These are never printed. A machine picks its tool by the colour of a line, so no theme may change them.
_BLADE, _SCORER, _GUIDE = "#ff0000", "#0000ff", "#000000"
_STROKE = 0.1  # mm
_GRID = 1e-4  # in squares: corners this close together are one


def cut_files(plan: TilePlan, options: PrintOptions, *, after: int = 0, faces: Faces | None = None) -> dict[str, bytes]:
    """The files by name, numbered as the plan's sheets are."""
    files, pages, paper, digits = {}, [], options.sheet, max(2, len(str(after + len(plan.sheets))))
    for number, (sheet, art) in enumerate(zip(plan.sheets, sheet_arts(plan, options, faces), strict=True), after + 1):
        name, corner = f"tiles-{number:0{digits}}", ((paper.width - art.width) / 2, (paper.height - art.height) / 2)
        pages.append(page := paper.page())
        page.place(art, *corner)
        page.draw(_registration(corner, art, 1), stroke=_GUIDE, width=0.8, rounded=False)
        page.label(paper.width / 2, corner[1] + art.height + REGISTRATION / 2, name, 7, _GUIDE, "regular")
        marks, frame = Picture(), Picture()
        marks.draw(_registration(corner, art, MILLIMETRE), stroke=_GUIDE, width=_STROKE)
        frame.draw(
            Path().rect(*(at / MILLIMETRE for at in (*corner, art.width, art.height))), stroke=_GUIDE, width=_STROKE
        )
        layers = {"marks": marks, "frame": frame, **_tool_paths(sheet, corner, options.square)}
        size = paper.width / MILLIMETRE, paper.height / MILLIMETRE
        files[f"{name}.svg"] = to_layered_svg(layers, *size, f"{plan.name}: tiles, sheet {number}")
        files[f"{name}.png"] = to_png(art, _DPI / INCH, dpi=_DPI)
    return files | ({"print.pdf": to_pdf(pages, f"{plan.name}: tiles for a cutting machine")} if pages else {})


def _registration(corner: Point, art: Picture, unit: float) -> Path:
    """A cross just outside each corner of the art. `unit` is the points in one of the path's units."""
    marks, arm = Path(), 0.4 * REGISTRATION
    for x in (corner[0] - REGISTRATION / 2, corner[0] + art.width + REGISTRATION / 2):
        for y in (corner[1] - REGISTRATION / 2, corner[1] + art.height + REGISTRATION / 2):
            for ends in ((x - arm, y, x + arm, y), (x, y - arm, x, y + arm)):
                marks.segment(*(at / unit for at in ends))
    return marks


def _tool_paths(sheet: Sheet, corner: Point, square: float) -> dict[str, Picture]:
    """Plain paths in millimetres, with no transform for a machine's software to misread."""

    def on_paper(at: Placement, point: Point) -> Point:
        x, y = at.point(point)
        return (corner[0] + x * square) / MILLIMETRE, (corner[1] + y * square) / MILLIMETRE

    folds, cuts, outlines = Picture(), Picture(), []
    for at in sheet.placements:
        outline, snips = _cuts(at.net)
        outlines.append(Path().polygon(on_paper(at, point) for point in outline))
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
