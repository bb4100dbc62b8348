import re
from pathlib import Path

import pypdfium2
import pytest
from card_reading import crowding, one_room, printed, squeezed
from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.printables.cards import card_pages
from delvekit.printables.drawing.fonts import lacking
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.drawing.typeset import Marked, TextStyle, paragraph
from delvekit.printables.paper import PAPERS, PrintOptions
from delvekit.printables.theme import load_theme
from delvekit.rules.dice import Dice
from delvekit.rules.parties import load_party
from delvekit.rules.rulebook import load_rulebook

RULES = load_rulebook()
both_papers = pytest.mark.parametrize("paper", PAPERS)


def cards(paper="a4", **settings):
    """The text of each card, as it is once the sheets are cut in two."""
    texts = []
    for page in printed(card_pages, paper, **settings):
        text, middle = page.get_textpage(), page.get_height() / 2
        texts += [text.get_text_bounded(bottom=middle), text.get_text_bounded(top=middle)]
    return texts


def rule_texts():
    for passage in RULES.passages.values():
        yield from passage.lines
    for scenario in RULES.scenarios.values():
        yield from (scenario.goal, scenario.victory, *scenario.setup, *scenario.rules)
    for chart in (RULES.encounter, RULES.tier, RULES.traps, RULES.goodie_kind):
        yield from (row.label + row.text for row in chart.rows)
    for chart in RULES.goodies.values():
        yield from (text for row in chart.rows for text in (row.label + row.name, row.text))
    for results in (RULES.contents, RULES.shrine.numbers, *RULES.shrine.courts.values()):
        yield from (result.card + result.text for result in results)
    yield from (spell.text for spell in RULES.spells.values())
    yield from (hero.ability for hero in RULES.classes.values())
    yield from (f"{trait.name}: {trait.text}" for trait in RULES.traits.values())
    yield from (*RULES.chasms.lines, *RULES.urts.rules, *RULES.scoring, *RULES.exit_options.values())


@both_papers
def test_every_rule_is_printed_whole_on_one_card(paper):
    texts = [squeezed(card) for card in cards(paper)]
    assert [rule for rule in rule_texts() if not any(squeezed(rule) in text for text in texts)] == []


def test_the_font_has_every_character():
    assert lacking("".join(rule_texts())) == ""


@both_papers
def test_each_critter_is_printed_with_its_figures_and_its_special_rules(paper):
    texts = [squeezed(card).lower() for card in cards(paper)]
    for tier in RULES.critters:
        for critter in RULES.critters_of(tier):
            row = f"{critter.label}{critter.name}{Dice.parse(critter.group)}"
            if stats := critter.stats:
                row += f"{stats.move}{stats.av}{stats.dv}{stats.die}{stats.wounds}{stats.attacks}{stats.mr or '–'}"
            (card,) = [text for text in texts if squeezed(row).lower() in text]
            for rule in (critter.special, *(RULES.traits[trait].text for trait in critter.traits)):
                assert squeezed(rule).lower() in card


@both_papers
def test_no_text_is_in_the_margin_or_on_other_text(paper):
    assert [fault for page in printed(card_pages, paper) for fault in crowding(page)] == []


def test_each_card_credits_the_author_and_explains_its_abbreviations():
    for card in cards():
        assert "Steven Daggs" in card
        assert "rulebook" not in card.lower()
        for term, meaning in {"av": "attack", "dv": "defence", "mv": "move", "mr": "magic", "cd": "combat"}.items():
            if re.search(rf"\b{term}(\b|\d)", card):
                assert term + meaning in squeezed(card), (term, card[:40])


@pytest.mark.parametrize(("players", "sheets"), [(2, 6), (3, 7), (4, 7), (6, 8)])
def test_each_player_gets_an_aid_and_every_sheet_is_full(players, sheets):
    texts = cards(players=players)
    aids = [text for text in texts if "Player aid" in text]
    assert len(texts) == 2 * sheets
    assert all(len(text) > 200 for text in texts)
    for aid, party in zip(aids, load_theme().parties[:players], strict=True):
        assert party.name in aid


@pytest.mark.parametrize(("portals", "die", "home"), [(2, "d4", 4), (5, "d8", 8), (13, "d20", 16)])
def test_the_portal_table_suits_the_dungeon(portals, die, home):
    (card,) = [squeezed(card) for card in cards("letter", portals=portals) if "URTS" in card]
    for text in (f"Portals{die}", f"1–{portals}The portal", f"{home}{RULES.urts.home}"):
        assert squeezed(text) in card


def test_no_portals_means_no_portal_rules():
    text = " ".join(cards(portals=0))
    assert "Spades" in text
    assert "portal" not in text.lower()


def test_the_dungeons_scenario_is_marked():
    assert "CrusadeThisdungeon" in squeezed("".join(cards(scenario="crusade")))


def test_a_paragraph_longer_than_a_card_is_refused_not_clipped():
    with pytest.raises(DelvekitError, match="Scenarios"):
        card_pages(one_room(), PrintOptions(), replace(RULES, scoring=(" ".join(RULES.scoring * 20),)))


def test_a_length_stays_on_one_line_with_its_unit():
    for width in range(40, 120, 5):
        page = paragraph(Marked("A move is about 8 in, or **12.5 in** inside."), width, TextStyle(10, "#000000"))
        text = pypdfium2.PdfDocument(to_pdf([page], "Test"))[0].get_textpage().get_text_range()
        assert "8 in," in text
        assert "12.5 in" in text


def test_a_partys_aid_bears_its_name():
    party = load_party(Path(__file__).parents[1] / "docs/examples/party.toml", RULES)
    pages = card_pages(one_room(2), PrintOptions(PAPERS["a4"]), RULES, [party])
    text = pypdfium2.PdfDocument(to_pdf(pages, "Test"))[0].get_textpage().get_text_range()
    first, second = load_theme().parties[:2]
    assert [name in text for name in (party.name, first.name, second.name)] == [True, False, True]
