"""The bestiary, and house rules as they reach the printed page."""

import re
from collections import Counter

import pypdfium2
import pytest
from card_reading import crowding, one_room, printed, squeezed

from delvekit.printables.bestiary import bestiary_pages
from delvekit.printables.cards import card_pages
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.paper import PAPERS, PrintOptions
from delvekit.printables.theme import load_theme
from delvekit.printables.tokens import template_pages
from delvekit.rules.dice import Dice
from delvekit.rules.house_rules import house_texts, with_house_rules
from delvekit.rules.rulebook import load_rulebook

RULES = load_rulebook()
WORDY = "**Stars** and <b>tags</b> stay as typed, however long the tale may run. " * 4
LONGEST = "The Most Dreadful Keeper of the <Nine> **Moons** X"


def crowded_rules():
    """A d100 chart, and the longest of everything."""
    parts = ['[dice]\nlow = "d100"\ntraps = "d20"\nmiscellaneous = "d20"\n[traits]']
    parts += [f'"Knack {n}" = "{n} {WORDY}"' for n in range(8)]
    parts += [f'[[low]]\nroll = {n}\nname = "Beast {n}"\nlike = "Ogres"\ngroup = 1' for n in range(20, 100)]
    parts += [f'[[traps]]\nroll = {n}\ntext = "{n} {WORDY}"' for n in range(8, 20)]
    parts += [f'[[misc]]\nroll = {n}\nname = "{LONGEST[:-2]}{n}"\ntext = "{n} {WORDY}"' for n in range(13, 21)]
    parts.append(f'[[mid]]\nroll = 3\nname = "{LONGEST}"\nlike = "Trolls"\nspecial = "{WORDY}"\nicon = "mdi:cat"')
    parts.append(f'group = "2d10+10"\nwounds = 20\ndie = "2d12"\ntraits = {[f"knack {n}" for n in range(8)]}')
    parts.append(f'[[high]]\nname = "Lich"\nescort = "3d6 skeleton"\n[shrine]\n"ace of spades" = "A {WORDY}"')
    return "\n".join(parts)


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    path = tmp_path_factory.mktemp("rules") / "house.toml"
    path.write_text(crowded_rules(), encoding="utf-8")
    return with_house_rules(path)


def document(pages_of, rulebook, paper="letter", square=72):
    options = PrintOptions(PAPERS[paper], square=square)
    return pypdfium2.PdfDocument(to_pdf(pages_of(one_room(2), options, rulebook), "Test"))


def sheets(pdf, holding=""):
    texts = [page.get_textpage().get_text_range() for page in pdf]
    return [text for text in texts if holding in text]


def bare(text):
    return "".join(text.split())


def stat_cards(pdf):
    """The text of each card, once it is cut out at poker size."""
    for page in pdf:
        text, top = page.get_textpage(), page.get_height() - 18
        left = 20.25 if page.get_width() == 612 else (page.get_width() - 540) / 2
        if "BACK" not in text.get_text_range():
            for x, y in ((left + 180 * column, top - 252 * row) for row in range(3) for column in range(3)):
                yield bare(text.get_text_bounded(x, y - 252, x + 180, y))


@pytest.mark.parametrize("paper", PAPERS)
def test_every_critter_has_a_card_with_its_figures_rules_and_reward(paper):
    cards = list(stat_cards(printed(bestiary_pages, paper)))
    for tier, chart in RULES.critters.items():
        for critter in RULES.critters_of(tier):
            billing = bare(f"{tier.title()} · {chart.die} roll {critter.label}")
            (card,) = [card for card in cards if card.startswith(bare(critter.name)) and billing in card]
            needs = [critter.special, f"{Dice.parse(RULES.rewards[tier].gold)} gold"]
            needs += [RULES.traits[trait].text for trait in critter.traits]
            if stats := critter.stats:
                needs.append(f"mv{stats.move}av{stats.av}dv{stats.dv}cd{stats.die}wnd{stats.wounds}att{stats.attacks}")
            assert [need for need in needs if bare(need) not in card] == []


@pytest.mark.parametrize(("paper", "square"), [("a4", 72), ("letter", 72 * 25 / 25.4), ("letter", 90)])
def test_each_critter_has_standees_for_its_largest_roll_in_any_chart(paper, square):
    text = bare("".join(sheets(document(bestiary_pages, RULES, paper, square), "BACK")))
    for name, count in {"Giant Ant Swarm": 12, "Kobolds": 10, "Orcs": 8, "Wight": 4, "Medusa": 1}.items():
        assert text.count(bare(name)) == count
    most = Counter()
    for critter in (critter for tier in RULES.critters for critter in RULES.critters_of(tier)):
        most |= {critter.name: Dice.parse(critter.group).highest}
    assert text.count("BACK") == most.total()


@pytest.mark.parametrize("paper", PAPERS)
def test_the_low_and_mid_sheets_come_first(paper):
    texts = sheets(printed(bestiary_pages, paper))
    last = int(re.search(r"sheets 1–(\d+)", texts[0])[1])
    assert (last, len(texts)) == (9, 12)
    assert not re.search(r"(low|mid) chart|(Low|Mid) ·", "".join(texts[last:]))


def test_long_charts_continue_on_further_cards_with_every_word(house):
    pdf = document(card_pages, house)
    text = bare("".join(sheets(pdf)))
    assert [words for words in house_texts(house) if bare(words) not in text] == []
    assert all(f"{n}†Beast{n}" in text for n in range(20, 100))
    assert re.search(r"Lowcritters\(2of\d\)", text)
    assert "†houserule" in text
    assert [fault for page in pdf for fault in crowding(page)] == []


def test_the_standard_cards_have_no_house_marks():
    assert "†" not in "".join(sheets(printed(card_pages)) + sheets(printed(bestiary_pages, "a4")))


def test_the_bestiary_has_the_house_critters_whole(house):
    pdf = document(bestiary_pages, house)
    cards = [card for card in stat_cards(pdf) if card.startswith(bare(LONGEST))]
    assert len(cards) > 1
    for n in range(8):
        assert any(bare(f"Knack {n}†: {n} {WORDY}") in card for card in cards)
    standees = squeezed("".join(sheets(pdf, "BACK")))
    assert [standees.count(name) for name in ("Dreadful", "Skeleton", "Beast99")] == [30, 18, 1]


def test_the_tokens_have_enough_critters_for_the_largest_house_roll(house):
    assert "60" in "".join(sheets(document(template_pages, house), "More critters")).split()


def test_wound_tracks_match_the_cards_own_group():
    wights = [card for card in stat_cards(printed(bestiary_pages, "a4")) if card.startswith("Wight")]
    assert [re.search(r"Wounds(\d+)", card)[1] for card in wights] == ["12", "1234"]


def test_the_ink_saver_bestiary_takes_much_less_ink():
    def ink(theme):
        pages = bestiary_pages(one_room(2), PrintOptions(PAPERS["a4"], theme=load_theme(theme)), RULES)
        pdf = pypdfium2.PdfDocument(to_pdf(pages, "Test"))
        return sum((255 - page.render(scale=0.5, grayscale=True).to_numpy()).mean() for page in pdf)

    assert ink("ink-saver") < 0.7 * ink("stone")
