"""The work that a kit asks for, and the ways to make it less: --quick, --since and the express set."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from card_reading import squeezed
from click.testing import CliRunner
from msgspec.structs import replace
from printed_nets import read_sheets
from referee import Referee
from saved import pages_of, record_of, text_of
from stock import stock

import delvekit
from delvekit import DelvekitError, Printing, Settings
from delvekit.cli import main
from delvekit.layouts.grid import block
from delvekit.printables.drawing.path import Path as Outline
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.paper import PAPERS, PrintOptions
from delvekit.printables.quick.floor import boards_of
from delvekit.printables.quick.turns import openings
from delvekit.printables.sheet import draw_line
from delvekit.printables.theme import load_theme
from delvekit.printables.work import Work, work_on

FIXTURE = Path(__file__).parent / "fixtures" / "version-1.json"


def written(tmp_path_factory, dungeon, **printing):
    kit = delvekit.write_kit(dungeon, tmp_path_factory.mktemp("kit"), Printing(**printing))
    return kit, {file.stem: file.read_bytes() for file in kit.folder.glob("*.pdf")}


def needed(kit, figures):
    return sum(figure for name, figure in figures.items() if name not in kit.optional)


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    return written(tmp_path_factory, stock(4, 1), quick=True, paper="letter")


@pytest.fixture(scope="module")
def folded(tmp_path_factory):
    return written(tmp_path_factory, stock(4, 1), ready_made=True, goodie_cards=True, props=True)


def test_a_strip_is_cut_and_folded_once_and_its_pieces_are_snipped_apart():
    piece, page, theme = Picture(), Picture(), load_theme()
    draw_line(piece, Outline().rect(0, 0, 72, 36), "cut", theme)
    draw_line(piece, Outline().segment(0, 18, 72, 18), "valley", theme)
    draw_line(piece, Outline().segment(0, 9, 72, 9), "cut", theme, sample=True)
    for column in range(5):
        page.place(piece, 72 * column, 0)
        page.place(piece, 72 * column + 72, 72, turn=180)
    page.chores = {"joints": 2}
    assert work_on([page]) == Work(cuts=3, inches=15, snips=10, folds=2, joints=2)
    assert Work(cuts=1, inches=14, snips=5, folds=2, joints=2, clips=4, pieces=4, tokens=10).minutes == 5


def test_the_count_agrees_with_what_is_on_the_tile_sheets(folded):
    kit, pdfs = folded
    nets = [net for sheet in read_sheets(pdfs["tiles"], 72) for net in sheet.nets]
    assert kit.work["tiles.pdf"].clips == sum(len(net.saying("tab")) for net in nets) > 30
    assert f"{kit.work['tiles.pdf'].clips} small paper clips" in " ".join(pages_of(pdfs["guide"])[0].split())
    assert kit.work["guide.pdf"].pieces == sum(len(net.hinges) > 1 for net in nets)


def test_the_first_page_gives_each_files_minutes_and_marks_the_optional_ones(folded):
    kit, pdfs = folded
    first = " ".join(pages_of(pdfs["guide"])[0].split())
    assert set(kit.optional) == {"templates.pdf", "goodies.pdf", "props.pdf"}
    for name, minutes in kit.minutes.items():
        row = re.search(rf"{name} {kit.sheets[name]} {minutes or '–'} (.*?)(\w+\.pdf|You also need)", first)
        assert ("Optional" in row[1]) == (name in kit.optional), name
    assert f"For tonight {needed(kit, kit.sheets)} {needed(kit, kit.minutes)} " in first
    assert needed(kit, kit.minutes) < 125


def test_the_list_gives_every_tokens_square(folded):
    level = record_of(stock(4, 1))["levels"][0]
    [page] = [" ".join(page.split()) for page in pages_of(folded[1]["guide"]) if page.startswith("Place the tokens")]
    found = Counter()
    for name, entry in re.findall(r"(?:Room|Passage) (\w+): (.*?)(?= (?:Room|Passage) \w+:| \d+ Entrances)", page):
        [cells] = [space["cells"] for space in level["spaces"] if space["id"] == name]
        left, top = np.min(cells, axis=0)
        for part in entry.split("; "):
            what, squares = part.split(" at ")
            for column, row in re.findall(r"([a-z])(\d+)", squares):
                found[what, left + ord(column) - ord("a"), top + int(row) - 1] += 1
    names = {"chest": "container", "objective": "candidate", "encounter": "encounter", "portal": "portal"}
    assert found == Counter(
        (f"{names.get(marker['kind'], marker.get('name'))} {marker.get('number', '')}".strip(), *marker["cells"][0])
        for marker in level["markers"]
        if marker["kind"] in (*names, "special")
    )


def test_ready_made_parties_are_alike_and_show_their_races(folded):
    sheets, standees = pages_of(folded[1]["characters"]), text_of(folded[1]["tokens"])
    assert len(sheets) == 4
    for title in ("Humanfighter", "Dwarfcleric", "Elfarcher", "Halflingthief", "Humanmage"):
        assert standees.count(title) == 4


def test_the_optional_sheets_have_every_goodie_and_a_prop_for_each_token(folded):
    level, props = stock(4, 1).levels[0], " ".join(pages_of(folded[1]["props"])).split()
    assert props.count("base") == len(level.markers_of("chest"))
    assert all(squeezed(name) in text_of(folded[1]["goodies"]) for name in ("Magic Bow", "Escape Key", "Plate Armour"))


def test_a_quick_kit_takes_45_minutes_and_20_sheets_at_most(quick):
    kit, pdfs = quick
    assert sum(len(pypdfium2.PdfDocument(pdf)) for pdf in pdfs.values()) == sum(kit.sheets.values()) <= 20
    assert sum(kit.minutes.values()) <= 45
    assert sorted(pdfs) == ["cards", "characters", "guide", "tiles", "tokens"]
    assert all(f"{name}," in "".join(pages_of(pdfs["characters"])) for name in ("Aldous", "Corvin", "Tamsin", "Petra"))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("seed", range(5))
def test_a_few_boards_cover_the_floor_once(seed, paper):
    boards = boards_of(stock(4, seed), PrintOptions(PAPERS[paper]))
    covered = Counter(cell for rect in boards.rects for cell in block(*rect))
    assert set(covered.values()) == {1}
    assert covered.keys() >= {cell for space in stock(4, seed).levels[0].spaces for cell in space.cells}
    assert len(boards.sheets) <= 11 and len(boards.rects) <= 18


def test_each_token_is_printed_on_its_square_of_its_board(quick):
    """An encounter is a dark disc, and a container a yellow square."""
    dungeon, (_, pdfs) = stock(4, 1), quick
    boards, pages = boards_of(dungeon, PrintOptions(PAPERS["letter"])), list(pypdfium2.PdfDocument(pdfs["tiles"]))
    seen = Counter()
    for sheet, page in zip(sorted(boards.sheets, key=lambda sheet: min(sheet.spots)), pages, strict=True):
        pixels = np.asarray(page.render(scale=1).to_pil().convert("RGB")).astype(int)
        for key, left, top, turned in sheet.spots:
            rect = boards.rects[key]
            for token in (*dungeon.levels[0].markers_of("chest"), *dungeon.levels[0].markers_of("encounter")):
                if token.cells[0] in block(*rect):
                    x, y = token.cells[0][0] - rect.x + 0.5, token.cells[0][1] - rect.y + 0.5
                    x, y = (rect.height - y, x) if turned else (x, y)
                    red, _, blue = pixels[round(18 + 72 * (top + y)), round(18 + 72 * (left + x + 0.28))]
                    seen[token.kind] += red < 70 if token.kind == "encounter" else red - blue > 120
    assert seen == {kind: len(dungeon.levels[0].markers_of(kind)) for kind in ("chest", "encounter")}


@pytest.mark.parametrize("seed", range(5))
def test_the_lessons_first_moves_can_be_made(seed):
    referee = Referee(record_of(stock(4, seed)))
    for opening in openings(stock(4, seed).levels[0], 8):
        assert opening.path[0] in opening.entrance.cells
        assert all(referee.steps.has_edge(*step) for step in zip(opening.path, opening.path[1:], strict=False))
        assert referee.walks[opening.entrance.number - 1][opening.path[-1]] <= opening.inches <= 8
        assert not opening.seen or referee.sees(opening.path[-1], opening.seen.cells[0])


def test_the_lesson_is_on_this_dungeon_and_its_sums_are_right(quick):
    lesson = " ".join(pages_of(quick[1]["guide"])[1].split())
    rooms = [space.name.removeprefix("The ") for space in stock(4, 1).levels[0].spaces if space.name]
    assert any(f"skull in the {name}" in lesson for name in rooms)
    sums = re.findall(r"\([ad]v(\d) d\d\) rolls (\d), for (\d+)", lesson)
    assert len(sums) == 5
    assert all(int(figure) + int(roll) == int(total) for figure, roll, total in sums)


def test_a_quick_kit_has_no_poster_and_no_cut_files(tmp_path):
    with pytest.raises(DelvekitError, match="quick kit"):
        delvekit.write_kit(stock(2, 0), tmp_path, Printing(quick=True, cut_files=True))


@cache
def restocked():
    return delvekit.restock(stock(2, 0), seed=1, scenario="capture-the-flag")


@pytest.fixture(scope="module")
def first_night(tmp_path_factory):
    delvekit.save(stock(2, 0), file := tmp_path_factory.mktemp("first") / "dungeon.json")
    return file


def test_a_restocks_guide_says_what_to_reuse(tmp_path_factory):
    kit, pdfs = written(tmp_path_factory, restocked(), walls="flat")
    assert {"tiles.pdf", "tokens.pdf", "cards.pdf"} <= set(kit.optional)
    assert squeezed("Reuse the first night’s tiles") in text_of(pdfs["guide"])


def test_since_prints_only_the_new_tokens_of_a_restock(tmp_path_factory, first_night):
    kit, pdfs = written(tmp_path_factory, restocked(), since=first_night)
    assert sorted(name for name in kit.sheets if name not in kit.optional) == ["guide.pdf", "tokens.pdf"]
    words = Counter(" ".join(pages_of(pdfs["tokens"])).split())
    assert (words["Flag?"], words["flag"], words["Encounter"], words["BACK"]) == (4, 1, 0, 0)


def test_since_prints_the_one_room_that_was_edited(tmp_path_factory, first_night):
    level = stock(2, 0).levels[0]
    prop = next(prop for prop in level.markers_of("dressing") if not prop.blocks and len(prop.cells) == 1)
    [room] = [space.id for space in level.spaces if prop.cells[0] in space.cells]
    edited = replace(stock(2, 0), levels=(replace(level, markers=tuple(m for m in level.markers if m is not prop)),))
    _, pdfs = written(tmp_path_factory, edited, since=first_night)
    [sheet] = pages_of(pdfs["tiles"])
    assert [sign.partition(".")[0] for sign in re.findall(r"(\S+) · (?:north|east|south|west)", sheet)] == [room]
    assert "tokens" not in pdfs


@pytest.mark.parametrize(
    ("more", "words"),
    [
        (["--since", "nowhere.json"], "Cannot read nowhere.json"),
        (["--since", FIXTURE.with_name("version-1-hero-quest.json")], "hero-quest, whose pieces cannot serve"),
        (["--since", FIXTURE, "--scale", "30mm"], "squares of 1in"),
    ],
)
def test_a_kit_that_cannot_be_reused_is_refused(tmp_path, more, words):
    result = CliRunner().invoke(main, list(map(str, ["kit", FIXTURE, *more, "--out", tmp_path / "kit"])))
    assert (result.exit_code, words in result.output, list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.parametrize("scenario", ["basic", "capture-the-flag"])
def test_a_night_from_the_express_set_takes_20_minutes_at_most(tmp_path_factory, scenario):
    dungeon = delvekit.generate(Settings(seed=3, tiles=("express",), scenario=scenario))
    kit, pdfs = written(tmp_path_factory, dungeon)
    assert needed(kit, kit.minutes) <= 20
    guide = text_of(pdfs["guide"])
    assert all(squeezed(space.name + space.note) in guide for space in dungeon.levels[0].spaces)


def test_no_room_is_lettered_as_a_piece_is():
    dungeon = delvekit.generate(Settings(players=2, seed=1, tiles=("standard",)))
    assert not {space.id for space in dungeon.levels[0].spaces} & set("BCDHKLMTX")
