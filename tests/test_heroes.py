"""Making a hero: the figures of the Hero rules, the hero's file, and the sheet read back."""

from fractions import Fraction
from itertools import product

import pytest
from card_reading import squeezed
from click.testing import CliRunner
from pypdf import PdfReader
from saved import text_of

from delvekit import DelvekitError
from delvekit.cli import main
from delvekit.systems.hero_quest.rules.file import load_hero, read_hero
from delvekit.systems.hero_quest.rules.odds import odds
from delvekit.systems.hero_quest.rules.random_hero import hero_text, random_hero

CLASSES = ("barbarian", "paladin", "wizard", "rogue", "brigandine", "assassin")
STATS = ("attack", "defend", "body", "mind")


def hero(race="dwarf", calling="barbarian", **more):
    return read_hero({"name": "Grum", "race": race, "class": calling, **more}, "Illegal:")


@pytest.mark.parametrize(
    ("race", "more", "totals"),
    [
        ("dwarf", {}, [1, 1, 4, 2]),
        ("elf", {}, [1, 1, 3, 3]),
        ("human", {"bonus": "body"}, [1, 1, 4, 2]),
        (" Human ", {"bonus": "MIND", "points": {"Attack": 2, "defence": 1}}, [3, 2, 3, 3]),
    ],
)
def test_stats_are_the_base_with_the_points_and_the_bonus(race, more, totals):
    assert [hero(race, **more).total(stat) for stat in STATS] == totals


@pytest.mark.parametrize(("race", "calling"), list(product(("dwarf", "elf"), CLASSES)))
def test_each_race_and_class_starts_with_the_cards_of_the_text(race, calling):
    anyone = {"wizard": ["School"] * 6, "rogue": ["Cantrip"] * 3, "paladin": ["Miracle"] * 3}
    elves = {
        "wizard": ["Elf spell"] * 3 + ["School"] * 3,
        "rogue": ["Elf spell"] * 2 + ["Cantrip"],
        "paladin": ["Elf spell"] * 3 + ["Miracle"] * 3,
    }
    spells = hero(race, calling, points={"mind": 1}).spells
    due = elves.get(calling, ["Elf spell"] * 3) if race == "elf" else anyone.get(calling, [])
    assert [spell.source for spell in spells] == due
    assert all(spell.needs_practice == (spell.source != "Cantrip") for spell in spells)


def test_casting_takes_three_mind_but_for_a_paladin():
    assert [hero(calling=calling).can_cast for calling in ("paladin", "rogue")] == [True, False]
    assert hero(calling="rogue", points={"mind": 1}).can_cast
    assert "Choose 3 cards" in hero("elf", "paladin").magic_note


def test_an_illegal_hero_gets_every_reason_at_once():
    with pytest.raises(DelvekitError) as refusal:
        hero("human", "wizzard", points={"body": 4}, miracles=["Kind Hands"], schools=["fire", "Fire"])
    for words in ('Did you mean "wizard"', "4 points", 'bonus = "body"', "needs 3 mind", "no miracles", "twice"):
        assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("more", "xp"),
    [
        ({"points": {"mind": 4}}, 200),
        ({"points": {"mind": 5}}, 500),
        ({"schools": ["fire", "air", "water"]}, 300),
        ({"schools": ["fire", "air", "water", "earth"], "bought": ["Earth"], "skills": ["trapwright"]}, 450),
    ],
)
def test_an_advance_is_legal_with_just_its_xp(more, xp):
    more = {"points": {"mind": 1}} | more
    assert hero(calling="wizard", xp=xp, **more).xp_spent == xp
    with pytest.raises(DelvekitError, match=f"takes {xp} XP"):
        hero(calling="wizard", xp=xp - 1, **more)


def test_xp_does_not_buy_everything():
    with pytest.raises(DelvekitError) as refusal:
        hero(xp=99_999, points={"attack": 6}, skills=["Herbalist"], schools=["air"], worn="a, b, c", bought=["fire"])
    for words in ("highest is 6", "elf’s trait", "no schools", "may wear 2", "does not know"):
        assert words in str(refusal.value)


def test_a_veteran_has_all_on_the_sheet(tmp_path):
    (file := tmp_path / "hero.toml").write_text(
        'name = "Ida"\nrace = "elf"\nclass = "wizard"\nxp = 1000\npoints = { mind = 4 }\nskills = ["fleet"]\n'
        'schools = ["fire", "air", "water"]\nworn = ["Warded robe"]'
    )
    assert "50 to spend" in CliRunner().invoke(main, ["hero", str(file)]).output
    form = PdfReader(tmp_path / "hero.pdf").get_fields()
    fields = {name.removeprefix("hero 1 (Ida) "): field.get("/V") for name, field in form.items()}
    due = {"mind total": "7", "xp spent": "950", "spell 12 name": "Clear Spring", "worn 1": "Warded robe (+1 defend)"}
    assert due.items() <= fields.items()
    assert fields["training"].startswith("Fleet: ")
    assert squeezed("Broadsword 200") in text_of((tmp_path / "hero.pdf").read_bytes())


def test_random_heroes_are_legal_and_whole_and_survive_their_files(tmp_path):
    heroes = [random_hero(seed) for seed in range(150)]
    assert len({(each.race, each.hero_class) for each in heroes}) == 18
    for each in heroes[:40]:
        (tmp_path / "hero.toml").write_text("\ufeff" + hero_text(each, "A test."), "utf-8", newline="\r\n")
        assert load_hero(tmp_path / "hero.toml") == each
        assert sum(map(each.total, STATS)) == 11
        assert not list(each.still_to_do())


def test_the_odds_are_those_of_the_dice():
    chances = odds(2)
    assert [chances[f"A new spell {how}"] for how in ("works", "fails", "backfires")] == [
        Fraction(n, 6) for n in (3, 2, 1)
    ]
    assert chances["An advanced rest for 2 is disturbed"] == Fraction(11, 36)
    assert chances["Five red dice reach 15"] == Fraction(
        sum(sum(r) >= 15 for r in product(range(1, 7), repeat=5)), 6**5
    )


def test_the_sheet_is_a_filled_form_and_comes_with_the_cards(tmp_path):
    file = tmp_path / "hero.toml"
    file.write_text(
        'name = "Łucja <Boss>"\nrace = "elf"\nclass = "Warrior (Rogue)"\npoints = { body = 3 }\n'
        'cantrips = ["black ice"]\npack = "Rope, Lamp"\n[about]\nfear = "Geese"',
        encoding="utf-8",
    )
    result = CliRunner().invoke(main, ["hero", str(file)])
    assert result.exit_code == 0
    assert "2 elf spells still to choose" in result.output
    form = PdfReader(tmp_path / "hero.pdf").get_fields()
    fields = {name.removeprefix("hero 1 (Łucja <Boss>) "): field.get("/V") for name, field in form.items()}
    due = {
        "name": "Łucja <Boss>",
        "body total": "6",
        "spell 3 name": "Black Ice",
        "pack 2": "Lamp",
        "about fear": "Geese",
    }
    assert due.items() <= fields.items()
    assert {"fate move", "fate attack", "fate defend", "xp"} <= fields.keys()
    assert any(name.startswith("spell 1 practice") for name in fields)
    text = text_of((tmp_path / "hero.pdf").read_bytes())
    levelled = (
        f"{card}: {level}" for card in ("Attacking", "Searching", "Resting") for level in ("Beginner", "Advanced")
    )
    assert all(squeezed(card) in text for card in ("Actions", "Spellcasting", "Retreat", "Death", *levelled))
