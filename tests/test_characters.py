from itertools import combinations

import pytest
import shapely
from card_reading import crowding, printed, squeezed

from delvekit.printables.characters import character_pages
from delvekit.printables.characters.blanks import sheet_blanks
from delvekit.printables.paper import MARGIN, PAPERS
from delvekit.printables.theme import load_theme

MEMBER_FIELDS = ("Character name", "RND earned", "total wnd", "Wounds taken", "Special ability", "Goodies", "Charges")


def sheets(paper="a4", **settings):
    return [page.get_textpage().get_text_bounded() for page in printed(character_pages, paper, **settings)]


@pytest.mark.parametrize("players", [2, 6])
def test_each_player_gets_a_sheet_for_their_party(players):
    for sheet, party in zip(sheets(players=players), load_theme().parties[:players], strict=True):
        assert party.name in sheet


@pytest.mark.parametrize("paper", PAPERS)
def test_a_sheet_has_every_field_for_six_members(paper):
    sheet = squeezed(sheets(paper)[0])
    for field in ("Party name", "Player name", "Party gold", "Deaths"):
        assert squeezed(field) in sheet
    for field in (*MEMBER_FIELDS, "Class", "Race", "mv av dv cd mr"):
        assert sheet.count(squeezed(field)) >= 6, field


def test_class_and_race_figures_are_at_hand():
    sheet = squeezed(sheets()[0])
    for row in ("Fighter 5 5 3 –", "Mage 1 2 2 3 av5 d8", "Elf 10 d6 – −1 +1", "Halfling 6 d6 +1 – +1"):
        assert squeezed(row) in sheet


@pytest.mark.parametrize("paper", PAPERS)
def test_blanks_are_named_apart_and_big_enough_for_a_pencil(paper):
    size = PAPERS[paper]
    blanks = sheet_blanks(size)
    boxes = [shapely.box(x, y, x + width, y + height) for x, y, width, height in (blank.box for blank in blanks)]
    printable = shapely.box(MARGIN, MARGIN, size.width - MARGIN, size.height - MARGIN)
    assert len({blank.name for blank in blanks}) == len(blanks)
    assert all(blank.box.height >= 17 and blank.box.width >= 24 for blank in blanks)
    assert all(printable.contains(box) for box in boxes)
    assert all(a.intersection(b).area < 0.01 for a, b in combinations(boxes, 2))
    assert crowding(printed(character_pages, paper)[0]) == []
