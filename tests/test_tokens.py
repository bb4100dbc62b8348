import io
import re
from collections import Counter

import numpy as np
import pypdfium2
import pytest
import shapely
from hand_built import showcase
from msgspec.structs import replace
from PIL import Image
from stock import SCENARIOS, stock

from delvekit.layouts.model import Marker
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.pdf import to_pdf, to_png
from delvekit.printables.drawing.picture import Picture, Placed, Text
from delvekit.printables.icons import whole_figure
from delvekit.printables.paper import MARGIN, PAPERS, PrintOptions
from delvekit.printables.theme import load_theme
from delvekit.printables.tokens import template_pages, token_pages
from delvekit.printables.tokens.standees import CRITTER, HERO, LARGE, MONSTER, SMALL_HERO, critter_standees
from delvekit.rules.rulebook import load_rulebook

MM25 = 72 * 25 / 25.4
KITS = [(2, "a4", 72), (2, "letter", MM25), (6, "letter", 72), (6, "a4", 90), (4, "letter", 90)]


def dungeon(players, scenario="capture-the-flag"):
    return stock(players, SCENARIOS.index(scenario))


def pages(plan, paper="a4", square=72):
    options = PrintOptions(PAPERS[paper], square=square)
    return [*token_pages(plan, options, load_rulebook()), *template_pages(plan, options, load_rulebook())]


def printed(*kit):
    return pypdfium2.PdfDocument(to_pdf(pages(*kit), "Tokens"))


def words(document):
    return " ".join(page.get_textpage().get_text_range() for page in document)


def tally(document):
    return Counter(re.findall(r"[A-Za-z?]+", words(document)))


def texts(picture, scale=1.0):
    for mark in picture.marks:
        if isinstance(mark, Text):
            yield mark.text, mark.size * scale
        elif isinstance(mark, Placed):
            yield from texts(mark.picture, scale * mark.scale)


def dark_lines(document, phrase, offset=0):
    """Where dark ink crosses the row of pixels through a phrase, in points from that phrase's middle."""
    for page in document:
        text = page.get_textpage()
        if found := text.search(phrase, match_case=True).get_next():
            first, last = text.get_charbox(found[0]), text.get_charbox(sum(found) - 1)
            pixels = np.asarray(page.render(scale=4).to_pil().convert("RGB")).max(axis=2)
            row = pixels[round((page.get_height() - first[1] + offset) * 4)] < 110
            return np.nonzero(row[1:] & ~row[:-1])[0] / 4 - (first[0] + last[2]) / 2
    raise AssertionError(f"{phrase} is not printed")


@pytest.mark.parametrize(("players", "paper", "square"), KITS)
def test_every_token_on_the_map_is_printed_once(players, paper, square):
    plan = dungeon(players)
    found = tally(printed(plan, paper, square))
    found["Portal"] -= 2  # the radius and its caption
    labels = [
        (marker.name or marker.kind).capitalize() for marker in plan.levels[0].markers if marker.kind != "dressing"
    ]
    for label, count in Counter(labels).items():
        assert found["Flag?" if label == "Objective" else label] == count, label
    assert found["Hindrance"] == 2 * players
    assert found["Spare"] >= players
    assert [found[hero] for hero in ("FIGHTER", "CLERIC", "ARCHER", "THIEF", "MAGE")] == [players] * 5
    assert found["CRITTER"] == 20
    assert found["BACK"] == 5 * players + found["CRITTER"] + found["BOSS"]


@pytest.mark.parametrize(("players", "paper", "square"), KITS)
def test_pieces_lie_apart_and_inside_the_margins(players, paper, square):
    for page in pages(dungeon(players), paper, square):
        content = page.marks[0].picture.marks[0]
        sheet = content.picture.marks[0].picture
        placed = [mark for mark in sheet.marks if isinstance(mark, Placed)]
        boxes = [shapely.box(p.x, p.y, p.x + p.picture.width, p.y + p.picture.height) for p in placed]
        boxes += [
            shapely.box(t.x, t.y - t.size, t.x + text_width(t.text, t.font, t.size), t.y)
            for t in sheet.marks
            if isinstance(t, Text)
        ]
        assert placed
        assert shapely.union_all(boxes).area == pytest.approx(sum(box.area for box in boxes))
        assert shapely.box(0, 0, sheet.width + 0.01, sheet.height + 0.01).covers(shapely.union_all(boxes))
        assert content.y + sheet.height * square / 72 <= page.height - MARGIN + 0.01
        assert min(size for _, size in texts(page)) >= 6


@pytest.mark.parametrize(("paper", "square"), [("a4", 72), ("letter", MM25), ("letter", 90)])
def test_blasts_and_tokens_print_at_true_size(paper, square):
    document = printed(dungeon(4), paper, square)
    cuts = dark_lines(document, "2 × 2 in", offset=8) / square
    for edge in (1, -1, -2, -3, -5):
        assert abs(cuts - edge).min() < 0.02
    cuts = dark_lines(document, "Entrance", offset=4) / square
    assert np.diff(cuts[cuts > 0][:4]) == pytest.approx(15 / 16, abs=0.01)


def test_play_has_its_markers_and_measures():
    text = words(printed(dungeon(2)))
    needs = [
        "The flag",
        "Wound",
        "Shield",
        "Quickening",
        "Dropped loot",
        "Pit",
        "Deep water",
        "still locked",
        "Spot used",
        "30°",
    ]
    needs += ["d12 clock", "3 in radius", "6 in radius", "bow, breath", "Mostly dead"]
    assert [need for need in needs if need not in text] == []


def test_the_scenario_decides_the_objectives():
    crusade, basic = tally(printed(dungeon(2, "crusade"))), tally(printed(dungeon(2, "basic")))
    assert crusade["Lair?"] in (4, 6)
    assert crusade["Flag?"] == crusade["flag"] == basic["flag"] == basic["Lair?"] == 0


def test_an_edited_dungeon_prints_too():
    plan = showcase("<Boss> " * 40)
    level = replace(plan.levels[0], markers=(Marker("special", ((2, 5),), name="orrery of the nine moons"),))
    text = words(printed(replace(plan, levels=(level,))))
    assert re.search("Orrery of[a-z ]*…", text)
    assert "Portal" not in text


@pytest.mark.parametrize("paper", PAPERS)
def test_four_players_need_six_sheets_and_get_the_same_bytes(paper):
    sheets = pages(dungeon(4), paper)
    assert len(sheets) <= 6
    assert to_pdf(sheets, "") == to_pdf(pages(dungeon(4), paper), "")


@pytest.mark.parametrize("build", [HERO, SMALL_HERO, CRITTER, MONSTER, LARGE])
def test_a_standee_fits_a_square_and_a_dime_and_is_hard_to_tip(build):
    assert 0.705 * 72 < min(build.width, build.base) <= max(build.width, build.base) < 72
    weight_at = 2 * build.face * (build.face / 2) / (2 * build.face + build.base)
    assert np.degrees(np.arctan2(build.base / 2, weight_at)) > 30


def test_the_critters_look_unlike_and_stand_on_their_own_feet():
    def ink(picture):
        return np.asarray(Image.open(io.BytesIO(to_png(picture, 1))).convert("L"))[110:150] < 128

    figures = {ink(piece).tobytes() for piece in critter_standees(20, load_theme()).pieces}
    assert len(figures) >= 10
    page = Picture(100, 100)
    page.place(whole_figure("orc", "#000000"), 50, 50, scale=100)
    widths = (np.asarray(Image.open(io.BytesIO(to_png(page, 1))).convert("L")) < 128).sum(axis=1)
    assert widths[5:98].all() and widths[:30].max() < widths[40:60].max()


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("players", [2, 4])
def test_the_maps_tokens_share_a_sheet_and_the_folding_note_is_with_standees(players, paper):
    sheets = [words([page]) for page in printed(dungeon(players), paper)]
    assert sum("Encounter" in sheet or "Entrance" in sheet or "Hindrance" in sheet for sheet in sheets) == 1
    (noted,) = [sheet for sheet in sheets if "How a standee stands" in sheet]
    assert "BACK" in noted


@pytest.mark.parametrize(("players", "paper", "square"), KITS)
def test_parties_stay_together_and_critters_count_upwards(players, paper, square):
    sheets = [words([page]) for page in printed(dungeon(players), paper, square)]
    for party in load_theme().parties[:players]:
        assert [sheet.count(party.name) for sheet in sheets if party.name in sheet] == [5]
    numbers = [int(number) for number in re.findall(r"CRITTER\s*(\d+)", " ".join(sheets))]
    assert numbers == list(range(1, 21))
    assert str(max(24, 6 * players)) in " ".join(sheet for sheet in sheets if "More critters" in sheet).split()
    for sheet in sheets:
        assert "Tick a box" not in sheet or "Mostly dead" in sheet
