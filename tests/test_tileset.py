"""A printed tile set, read back from its files."""

import re
from collections import Counter
from itertools import takewhile

import pypdfium2
import pytest
from click.testing import CliRunner

import delvekit
from delvekit.cli import main
from delvekit.layouts.model import TOKEN_KINDS, Settings
from delvekit.layouts.pieces import turned
from delvekit.layouts.tile_sets import load_tile_set
from delvekit.printables.paper import PAPERS, PrintOptions
from delvekit.printables.tiles.folds import raised
from delvekit.printables.tiles.pieces import LIP, Piece
from delvekit.printables.tileset.plan import plan_set
from delvekit.rules.rulebook import load_rulebook
from delvekit.settings.printing import Printing
from delvekit.tileset import write_tile_set

STANDARD = load_tile_set("standard")


def texts(file):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(file)]


def runs(page):
    """Each run of text as it was drawn, with its place."""
    text = page.get_textpage()
    found = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], textpage=text)
    return [(run.extract().strip(), run.get_matrix().on_point(0, 0)) for run in found]


@pytest.fixture(scope="module", params=["a4", "letter"])
def folder(request, tmp_path_factory):
    return write_tile_set("standard", tmp_path_factory.mktemp("set"), Printing(paper=request.param)).folder


def test_every_copy_is_printed_within_the_sheet_limit(folder):
    contents, *sheets = texts(folder / "tiles.pdf")
    assert 1 + len(sheets) <= 26
    pages = list(pypdfium2.PdfDocument(folder / "tiles.pdf"))[1:]
    # The footer lists labels too, after its ruler.
    drawn = [takewhile(lambda run: "100%" not in run[0], runs(page)) for page in pages]
    words = Counter(text.split()[0] for page in drawn for text, _ in page if text)
    for piece, count in STANDARD.stock:
        assert re.search(rf"\b{piece.label} +×{count}\b", contents)
        # A door has its label on both feet.
        assert words[piece.label] == count * (2 if piece.kind == "door" else 1), piece.label


def test_a_room_is_printed_at_true_size(folder):
    document = pypdfium2.PdfDocument(folder / "tiles.pdf")
    page = next(page for page in list(document)[1:] if "R10" in page.get_textpage().get_text_range())
    # Flaps 2 and 3 of the great hall are five squares apart, and each has its number on its floor and on itself.
    two, three = ([place for text, place in runs(page) if text == number] for number in "23")
    gaps = [max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a in two for b in three]
    assert sum(gap == pytest.approx(5 * 72, abs=1) for gap in gaps) >= 2


def test_the_handbook_has_every_scenario_and_portal_count(folder):
    handbook = " ".join(" ".join(texts(folder / "handbook.pdf")).split())
    assert all(scenario.goal in handbook for scenario in load_rulebook().scenarios.values())
    assert all(f"With {count} portals" in handbook for count in range(2, 7))
    assert "paper clip" in handbook


def test_the_tokens_cover_a_dungeon_from_the_set(folder):
    printed = Counter(" ".join(texts(folder / "tokens.pdf")).split())
    level = delvekit.generate(Settings(seed=1, scenario="crusade", vault=True, tiles=("standard",))).levels[0]
    needed = Counter((m.name or m.kind).capitalize() for m in level.markers if m.kind in TOKEN_KINDS)
    needed["Lair?"] = needed["Flag?"] = needed.pop("Objective")
    assert not needed - printed


@pytest.mark.parametrize(
    ("name", "square"), [("standard", 72), ("standard", 90), ("expansion", 72), ("express", 72), ("blocks", 72)]
)
def test_folding_gives_each_piece_its_walls_and_flaps(name, square):
    tile_set = load_tile_set(name)
    plan = plan_set(tile_set, PrintOptions(PAPERS["letter"], square=square))
    standing, area = Counter(), Counter()
    for at in (at for sheet in plan.sheets for at in sheet.placements if isinstance(at.item, Piece)):
        part, (left, top) = at.item, at.net.panels[0].origin
        area[part.space] += part.width * part.height
        for panel in (panel for panel in at.net.panels if panel.kind in ("wall", "flap")):
            x, y, _ = raised(panel, 0, 0, 90)
            lip = LIP if (x - left) % 1 or (y - top) % 1 else 0
            for step in range(int(panel.length)):
                x, y, _ = raised(panel, lip + step + 0.5, 0, 90)
                standing[part.space, panel.neighbour, round(x - left + part.x, 3), round(y - top + part.y, 3)] += 1
    expected = Counter()
    for piece, count in tile_set.stock:
        if piece.kind != "door":
            assert area[piece.label] == count * piece.width * piece.height
            shape = turned(piece, 0)
            for number, faces in enumerate((shape.walls, *shape.flaps)):
                for (x, y), (u, v) in faces:
                    expected[piece.label, str(number or ""), (x + u + 1) / 2, (y + v + 1) / 2] = count
    assert standing == expected


def test_a_large_room_of_ones_own_is_printed_in_parts(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('players = 2\n[[pieces]]\nlabel = "A"\nkind = "room"\nsize = [12, 6]\nwalls = "all"\n')
    result = CliRunner().invoke(main, ["tileset", str(file), "--cut-files", "--out", str(tmp_path)])
    assert "--players 2" in result.output
    pages = texts(tmp_path / "tiles.pdf")
    assert {"A.1", "A.2"} <= set(" ".join(pages).split())
    assert len(list(tmp_path.glob("cut-files/*.svg"))) == len(pages) - 1


def test_flat_pieces_are_refused_with_the_reason(tmp_path):
    result = CliRunner().invoke(main, ["tileset", "--walls", "flat", "--out", str(tmp_path)])
    assert result.exit_code == 1
    assert "which doorways are closed" in result.output
