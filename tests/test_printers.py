"""Margins, large paper, any scale, bleed, and pictures of one's own."""

import io
import re
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest
from click.testing import CliRunner
from PIL import Image
from saved import kit_of, pages_of

import delvekit
from delvekit import DelvekitError, Printing
from delvekit.basics.options import cleaned
from delvekit.cli import main
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.extras.goodies import goodie_pages
from delvekit.printables.paper import print_options
from delvekit.printables.tiles import plan_tiles
from delvekit.rules.rulebook import load_rulebook

FIXTURES = Path(__file__).parent / "fixtures"
EXAMPLES = Path(__file__).parents[1] / "docs" / "examples"
POINTS = 72 / 25.4


def saved(name=""):
    return delvekit.load(FIXTURES / f"version-1{name}.json")


def ink_bounds(page):
    """In points from the left, top, right and bottom."""
    picture = page.render(scale=1).to_pil().convert("L")
    left, top, right, bottom = picture.point(lambda grey: 255 if grey < 245 else 0).getbbox()
    return left, top, picture.width - right, picture.height - bottom


@pytest.mark.parametrize(
    ("name", "printing", "size"),
    [
        ("", {"paper": "letter", "scale": "28mm"}, (612, 792)),
        ("", {"paper": "a3", "quick": True}, (841.89, 1190.55)),
        ("-hero-quest", {"walls": "poster", "ready_made": True}, (595.28, 841.89)),
    ],
)
def test_no_ink_lies_in_the_margin_and_every_page_is_the_papers_size(name, printing, size):
    for file, pdf in kit_of(saved(name), margin="15mm", **printing).items():
        for page in pypdfium2.PdfDocument(pdf):
            assert sorted(page.get_size()) == pytest.approx(size, abs=0.01), file
            assert min(ink_bounds(page)) >= 15 * POINTS - 1, file


def test_a_sheets_blanks_move_with_its_margin():
    pdf = kit_of(saved(), margin="15mm", paper="letter", scale="28mm")["characters"]
    boxes = np.array(
        [blank.get_object()["/Rect"] for blank in pypdf.PdfReader(io.BytesIO(pdf)).pages[0]["/Annots"]], float
    )
    assert boxes[:, 0].min() - 0 == pytest.approx(612 - boxes[:, 2].max(), abs=12)
    assert boxes.min() > 15 * POINTS


def test_the_test_sheet_has_a_bar_at_each_margin_and_pieces_to_try():
    guide = pypdfium2.PdfDocument(kit_of(saved())["guide"])
    ink = np.asarray(guide[0].render(scale=4).to_pil().convert("L")) < 100
    middle = ink[: 4 * 52, ink.shape[1] // 2 - 280 : ink.shape[1] // 2 + 280]
    barred = np.flatnonzero(middle.sum(axis=1) > 4 * 29)
    tops = barred[np.diff(barred, prepend=0) > 1] / 4 / POINTS
    assert tops == pytest.approx([6.35, 10, 13, 15], abs=0.3)
    text = guide[0].get_textpage().get_text_range()
    assert all(words in text for words in ("--margin", "This bar is 4 in", "room X", "foot", "FIGHTER"))


def test_large_paper_takes_fewer_pieces_and_half_the_sheets():
    small, large = (plan_tiles(saved(), print_options(Printing(paper=paper))) for paper in ("letter", "tabloid"))
    assert len(large.pieces) < len(small.pieces)
    assert len(large.sheets) <= len(small.sheets) / 2 + 1


@pytest.mark.parametrize(
    ("typed", "clean"),
    [("28mm", "28mm"), (" 2,8 CM", "28mm"), ('1¼"', "1.25in"), ("1 1/8 in", "1.125in"), ("1.0 Inch", "1in")],
)
def test_a_scale_as_people_type_it(typed, clean):
    assert cleaned(Printing(scale=typed)).scale == clean


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"scale": "28"}, "with its unit"),
        ({"scale": "15mm"}, "from 25mm to 40mm"),
        ({"margin": "nan in"}, "with its unit"),
        ({"margin": "1in"}, "from 0mm to 16mm"),
        ({"bleed": "-3mm"}, "with its unit"),
    ],
)
def test_a_length_out_of_range_is_refused(given, words):
    with pytest.raises(DelvekitError, match=words):
        cleaned(Printing(**given))


def test_a_file_with_a_scale_out_of_range_is_refused(tmp_path):
    (file := tmp_path / "d.json").write_text(
        (FIXTURES / "version-1.json").read_text("utf-8").replace('"name":', '"scale": "0mm", "name":', 1), "utf-8"
    )
    with pytest.raises(DelvekitError, match="scale"):
        delvekit.load(file)


def test_with_bleed_a_cards_colour_runs_past_its_crop_marks():
    def coloured_width(bleed):
        page = pypdfium2.PdfDocument(
            to_pdf(goodie_pages(print_options(Printing(bleed=bleed)), load_rulebook())[:1], "")
        )[0]
        pixels = np.asarray(page.render(scale=1).to_pil().convert("RGB")).astype(int)
        return np.ptp(np.flatnonzero((np.ptp(pixels[:700], axis=2) > 60).any(axis=0)))

    assert coloured_width("0mm") == pytest.approx(3 * 180 - 10, abs=2)
    assert coloured_width("3mm") == pytest.approx(2 * (252 + 6 * POINTS), abs=2)


def pictured(folder, content):
    """A party and a house rule that both name me.png."""
    if content:
        (folder / "me.png").write_bytes(content)
    party = re.sub(
        r"(?m)^\[\[members\]\]$",
        '[[members]]\npicture = "me.png"',
        (EXAMPLES / "party.toml").read_text("utf-8"),
        count=1,
    )
    (folder / "party.toml").write_text(party, "utf-8")
    (folder / "rules.toml").write_text('[[low]]\nname = "Orcs"\npicture = "me.png"\n', "utf-8")
    return folder / "party.toml", folder / "rules.toml"


def png(size, mode="RGB"):
    Image.new(mode, size, "magenta" if mode == "RGB" else 0).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def magenta_pages(pdf):
    pictures = (
        np.asarray(page.render(scale=0.5).to_pil().convert("RGB")).astype(int) for page in pypdfium2.PdfDocument(pdf)
    )
    return [n for n, rgb in enumerate(pictures) if ((rgb[..., [0, 2]].min(axis=2) - rgb[..., 1]) > 120).sum() > 100]


def test_a_picture_of_ones_own_is_on_the_standee_and_its_card(tmp_path):
    party, rules = pictured(tmp_path, png((900, 1200)))
    kit = kit_of(saved(), parties=(party,), rules=rules, bestiary=True, walls="flat")
    assert magenta_pages(kit["characters"]) == [0]
    assert len(magenta_pages(kit["tokens"])) == 1
    assert ["BACK" in pages_of(kit["bestiary"])[n] for n in magenta_pages(kit["bestiary"])][:2] == [False, True]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"", "there is no picture me.png"),
        (lambda: b"not a picture", "cannot be read"),
        (lambda: png((300, 300))[:200], "cannot be read"),
        (lambda: png((8000, 8000), "1"), "50 million pixels"),
        (lambda: bytes(20_000_001), "20 MB"),
    ],
)
def test_a_picture_that_cannot_be_used_is_refused(tmp_path, content, words):
    party, rules = pictured(tmp_path, content())
    for more in ([party], ["--rules", rules]):
        result = CliRunner().invoke(main, ["party", *map(str, more), "--out", str(tmp_path / "sheet.pdf")])
        assert (result.exit_code, words in result.output) == (1, True)
    assert not (tmp_path / "sheet.pdf").exists()
