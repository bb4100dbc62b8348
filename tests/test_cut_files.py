"""Cut files, read back as a cutting machine's software would read them."""

import io
import re
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
import shapely
from msgspec.structs import replace
from PIL import Image
from stock import stock

from delvekit import Printing
from delvekit.printables.paper import print_options
from delvekit.printables.tiles import cut_files, plan_tiles
from delvekit.printables.tiles.pieces import Piece

SVG, INKSCAPE = "{http://www.w3.org/2000/svg}", "{http://www.inkscape.org/namespaces/inkscape}"
WAYS = [("a4", "folded", "1in"), ("letter", "folded", "30mm"), ("a4", "flat", "25mm")]
SHEET_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}
MILLIMETRES = {"1in": 25.4, "25mm": 25, "30mm": 30}


@cache
def made(paper, walls, square):
    options = print_options(Printing(paper=paper, walls=walls, scale=square, cut_files=True))
    plan = plan_tiles(stock(2, 0), options)
    plan = replace(plan, sheets=plan.sheets[:: len(plan.sheets) // 2])  # each sheet's picture takes a while
    return plan, cut_files(plan, options)


def sheets(*way):
    plan, files = made(*way)
    names = [f"tiles-{number:02}" for number in range(1, len(plan.sheets) + 1)]
    assert sorted(files) == sorted(["print.pdf", *(f"{name}.{kind}" for name in names for kind in ("svg", "png"))])
    return [
        (sheet, ElementTree.fromstring(files[f"{name}.svg"])) for sheet, name in zip(plan.sheets, names, strict=True)
    ]


def strokes(root, layer):
    """The closed paths as polygons, and the open ones as lines."""
    closed, opened = [], []
    for path in root.find(f"{SVG}g[@id='{layer}']"):
        assert path.tag == f"{SVG}path" and path.get("fill") == "none" and path.get("d").count("M") == 1
        assert not {"transform", "clip-path", "stroke-dasharray"} & set(path.attrib)
        points = [(float(x), float(y)) for x, y in re.findall(r"[ML]([\d.]+) ([\d.]+)", path.get("d"))]
        if path.get("d").endswith("Z"):
            closed.append(shapely.Polygon(points))
        else:
            opened.append(shapely.LineString(points))
    return closed, opened


@pytest.mark.parametrize("way", WAYS)
def test_a_file_is_true_to_size_and_holds_only_paths(way):
    width, height = SHEET_MM[way[0]]
    for _, root in sheets(*way):
        assert [root.get(key) for key in ("width", "height")] == [f"{width}mm", f"{height}mm"]
        assert root.get("viewBox") == f"0 0 {width} {height}"
        assert root.findtext(f"{SVG}desc") == "Made by Delvekit"
        layers = [(g.get("id"), g.get(f"{INKSCAPE}label"), g.get("transform")) for g in root.findall(f"{SVG}g")]
        assert layers == [(name, name, None) for name in ("marks", "frame", "fold", "cut")]
        assert {node.tag for layer in root.findall(f"{SVG}g") for node in layer} == {f"{SVG}path"}
        assert not list(root.iter(f"{SVG}clipPath"))
        [frame], _ = strokes(root, "frame")
        assert all(frame.buffer(0.01).covers(outline) for outline in strokes(root, "cut")[0])
        assert np.all(np.ptp(np.reshape(frame.bounds, (2, 2)), axis=0) <= np.array([7.44, 9.94]) * 25.4)


@pytest.mark.parametrize("way", WAYS[:2])
def test_the_print_matches_the_paths(way):
    (_, files), (_, root) = made(*way), sheets(*way)[0]
    page = pypdfium2.PdfDocument(files["print.pdf"])[0]
    ink = np.asarray(page.render(scale=4 * 25.4 / 72).to_pil().convert("L")) < 200  # four pixels a millimetre
    crosses = np.array(re.findall(r"[ML]([\d.]+) ([\d.]+)", root.find(f"{SVG}g[@id='marks']")[0].get("d")), float)
    assert all(ink[round(4 * y - 0.5), round(4 * x - 0.5)] for x, y in crosses.reshape(4, 4, 2).mean(axis=1))
    [frame], _ = strokes(root, "frame")
    rows, columns = np.nonzero(ink)
    art = shapely.contains_xy(frame, columns / 4, rows / 4)
    pieces = shapely.union_all(shapely.envelope(strokes(root, "cut")[0])).buffer(0.5)
    assert art.any() and shapely.contains_xy(pieces, columns[art] / 4, rows[art] / 4).all()
    picture = Image.open(io.BytesIO(files["tiles-01.png"]))
    assert picture.width / picture.info["dpi"][0] * 25.4 == pytest.approx(frame.bounds[2] - frame.bounds[0], abs=0.2)


@pytest.mark.parametrize("way", WAYS)
def test_each_piece_has_one_outline_and_no_fold_is_cut(way):
    for sheet, root in sheets(*way):
        (outlines, snips), (rings, folds) = strokes(root, "cut"), strokes(root, "fold")
        assert not rings and len(folds) == sum(line != "cut" for at in sheet.placements for line, _ in at.net.lines)
        for at, outline in zip(sheet.placements, outlines, strict=True):
            squares = sum(panel.length * panel.depth for panel in at.net.panels if panel.kind != "waste")
            assert outline.is_valid and outline.area == pytest.approx(squares * MILLIMETRES[way[2]] ** 2, rel=1e-3)
        edges = shapely.union_all(shapely.boundary(outlines)).buffer(0.01)
        cuts = shapely.union_all([edges, *(snip.buffer(0.01) for snip in snips)])
        assert all(fold.intersection(cuts).length < 0.2 for fold in folds)
        assert all(0 < snip.intersection(edges).length < 0.1 for snip in snips)
        # Once every cut is made, each piece is still in one part, and so is each door of a strip.
        count = sum(1 if isinstance(at.item, Piece) else at.item.count for at in sheet.placements)
        assert len(shapely.get_parts(shapely.union_all(outlines).difference(cuts))) == count


def test_tabs_are_snipped_free():
    for sheet, root in sheets(*WAYS[0]):
        tabs = [panel for at in sheet.placements for panel in at.net.panels[1:] if panel.kind == "tab"]
        assert len(strokes(root, "cut")[1]) >= len(tabs)
