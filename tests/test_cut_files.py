"""Cut files, read back as a cutting machine's software would read them."""

import re
from functools import cache
from xml.etree import ElementTree

import pytest
import shapely

from delvekit.layouts.model import Settings
from delvekit.printables.paper import PAPERS, PrintOptions
from delvekit.printables.tiles import cut_files, plan_tiles
from delvekit.rule_sets import generate

SVG, INKSCAPE = "{http://www.w3.org/2000/svg}", "{http://www.inkscape.org/namespaces/inkscape}"
WAYS = [("a4", "folded", "1in"), ("letter", "folded", "30mm"), ("a4", "flat", "25mm")]
SHEET_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}
MILLIMETRES = {"1in": 25.4, "25mm": 25, "30mm": 30}


@cache
def sheets(paper, walls, square):
    options = PrintOptions(PAPERS[paper], walls, square=MILLIMETRES[square] * 72 / 25.4)
    plan = plan_tiles(generate(Settings(players=2, seed=3)), options)
    files = cut_files(plan, options)
    assert list(files) == [f"tiles-{number:02}.svg" for number in range(1, len(plan.sheets) + 1)]
    return list(zip(plan.sheets, map(ElementTree.fromstring, files.values()), strict=True))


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
def test_a_file_is_true_to_size_with_three_layers(way):
    width, height = SHEET_MM[way[0]]
    for _, root in sheets(*way):
        assert [root.get(key) for key in ("width", "height")] == [f"{width}mm", f"{height}mm"]
        assert root.get("viewBox") == f"0 0 {width} {height}"
        assert root.findtext(f"{SVG}desc") == "Made by Delvekit"
        layers = [(g.get("id"), g.get(f"{INKSCAPE}label"), g.get("transform")) for g in root.findall(f"{SVG}g")]
        assert layers == [(name, name, None) for name in ("print", "fold", "cut")]
        assert "This bar is 2 in (50.8 mm)" in root.itertext()
        scale = re.search(r"scale\(([\d.]+)", root.find(f"{SVG}g[@id='print']")[0].get("transform"))
        assert float(scale[1]) * 144 == pytest.approx(50.8, abs=0.001)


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
        assert all(fold.intersection(cuts).length < 0.1 for fold in folds)
        assert all(0 < snip.intersection(edges).length < 0.1 for snip in snips)
        # Once every cut is made, each piece is still in one part.
        assert len(shapely.get_parts(shapely.union_all(outlines).difference(cuts))) == len(outlines)


def test_tabs_are_snipped_free():
    for sheet, root in sheets(*WAYS[0]):
        tabs = [panel for at in sheet.placements for panel in at.net.panels[1:] if panel.kind == "tab"]
        assert len(strokes(root, "cut")[1]) >= len(tabs)
