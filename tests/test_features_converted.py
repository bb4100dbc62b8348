"""Dungeon Features in each game's own terms, read back from the cards."""

import re
from functools import cache

import pypdfium2
import pytest
from card_reading import crowding
from feature_dungeons import EXAMPLE, holding, rolled
from msgspec.structs import replace
from saved import kit_of, pages_of

from delvekit import DelvekitError, Printing
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.features.document import feature_pages
from delvekit.printables.paper import print_options
from delvekit.rule_sets import rule_set
from delvekit.rules.features.converting import Converter
from delvekit.rules.features.own import load_features
from delvekit.rules.features.tables import shipped

FOREIGN = r"modified|Toughness|Initiative|Willpower|Reaction|Fear \d|Terror|Magic Items|[2-9]D6|warrior|[{}]"
# What the Gas Chest's D6+4 and the Stake Pit's 4D6 and Reaction test at -2 become.
EXPECTED = {
    "dungeoncrawl": ("takes 1 wound.", "Pass a test against dv5 d6, or take an av5 d8 attack for 2 wounds"),
    "hero-quest": ("takes 1 body damage.", "Pass a defend test (6), or take a 4-dice attack"),
    "room-decks": ("takes 2 Wounds.", "Pass an SP check at −4, or take 5 DD"),
    "double-decker": ("takes d3 damage.", "Pass an Agility check at −2, or take d12+2 − Armour damage"),
}


@cache
def printed(dungeon, system=None, level=4, everything=False):
    converter = system and Converter(rule_set(system).feature_terms(), level)
    options = print_options(Printing(theme="ink-saver"))
    return to_pdf(feature_pages(dungeon, options, converter, everything=everything), "Test")


def words(pdf, kind=""):
    return " ".join(" ".join(page for page in pages_of(pdf) if kind in page.lower()).split())


@pytest.mark.parametrize("system", EXPECTED)
def test_every_card_is_in_the_terms_of_the_game_and_marked_as_ours(system):
    pdf = printed(rolled(0), system, everything=True)
    cards = words(pdf, "feature cards")
    assert not re.findall(FOREIGN, cards)
    assert all(phrase in cards for phrase in EXPECTED[system])
    assert cards.count("† Delvekit’s version") == len(shipped())
    assert "Mousetrap" in cards  # Items 3 is not left blank
    assert crowding(pypdfium2.PdfDocument(pdf)[0]) == []


def test_the_battle_level_scales_the_harm():
    dungeon = holding("Stake Pit")
    for level, dice in ((1, 2), (10, 5)):
        cards = words(printed(dungeon, "hero-quest", level), "feature cards")
        assert f"(6), or take a {dice}-dice attack" in cards and f"Battle level {level} " in cards


@pytest.mark.parametrize("printing", [{"battle_level": 0}, {"battle_level": 11}, {"battle_level": 2, "as_written": 1}])
def test_a_battle_level_that_cannot_be_met_is_refused(printing):
    with pytest.raises(DelvekitError, match="battle_level"):
        kit_of(rolled(0), **printing)


def test_a_blank_card_that_was_dealt_is_announced():
    assert "Items 3 is in this dungeon, and its card is blank" in words(printed(holding("Items 3")))


def test_rival_parties_get_no_map_of_the_features():
    dungeon = rolled(0)
    rivals = replace(dungeon, settings=replace(dungeon.settings, competitive=True))
    assert "host’s map" in words(printed(dungeon, "room-decks")).lower()
    assert "host’s map" not in words(printed(rivals, "room-decks")).lower()


def test_own_features_stay_as_typed_and_come_with_a_table_to_read_them_by():
    text = words(printed(rolled(0, own_features=load_features(EXAMPLE, "d66")), "room-decks"))
    assert "The warrior takes 2D6 modified wounds." in text
    assert "2D6 wounds 3 DD 1 Wound" in text
