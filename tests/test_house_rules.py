import re
from pathlib import Path

import pytest
from saved import pages_of

import delvekit
from delvekit.basics.errors import DelvekitError
from delvekit.printables.bestiary import bestiary_pages
from delvekit.printables.cards import card_pages
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.paper import PrintOptions
from delvekit.rules.house_rules import house_texts, with_house_rules
from delvekit.rules.rulebook import load_rulebook

RULES = load_rulebook()
DOCS = Path(__file__).parents[1] / "docs"


@pytest.fixture
def read(tmp_path):
    def rulebook(text):
        (tmp_path / "house.toml").write_text(text.replace("; ", "\n"), encoding="utf-8")
        return with_house_rules(tmp_path / "house.toml")

    return rulebook


def rolls(chart):
    return {row.roll: getattr(row, "name", None) or getattr(row, "to", None) or row.text for row in chart.rows}


def test_three_lines_change_one_figure_and_nothing_else(read):
    rulebook = read('[[" LOW "]]; Name = "  goblins "; AV = 6')
    pairs = zip(rulebook.critters["low"].rows, RULES.critters["low"].rows, strict=True)
    ((new, old),) = [(new, old) for new, old in pairs if new != old]
    assert (new.name, new.stats.av, new.stats.dv, new.traits, new.house) == ("Goblins", 6, 3, old.traits, True)
    assert rulebook.goodies == RULES.goodies
    assert load_rulebook().critters["low"].row_for(8).stats.av == 3


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("3", ["1", "2", "3", "4-5", "6"]),
        ('"3 – 4"', ["1", "2", "3-4", "5", "6"]),
        ('"2-6"', ["1", "2-6"]),
        ('"4+"', ["1", "2-3", "4+"]),
    ],
)
def test_a_new_row_takes_its_rolls_from_the_rows_that_held_them(read, typed, expected):
    chart = read(f'[[encounter]]; roll = {typed}; text = "A draught"').encounter
    assert list(rolls(chart)) == expected
    assert chart.row_for(int(re.search(r"\d", typed)[0])).text == "A draught"


def test_a_larger_die_keeps_the_jumps_on_top(read):
    chart = read('[dice]; low = "D24"; [[low]]; roll = "20-23"; name = "Moles"; like = "giant rats"').critters["low"]
    assert list(rolls(chart).items())[-4:] == [("20-23", "Moles"), ("24", "mid"), ("25", "high"), ("26+", "elite")]
    assert chart.row_for(21).stats == chart.row_for(1).stats


def test_a_smaller_die_drops_what_it_cannot_give(read):
    assert list(rolls(read('[dice]; offensive = "d6"').goodies["offensive"])) == ["1", "2", "3", "4", "5-6"]


@pytest.mark.parametrize("name", ["Дракон", "Łucja’s Pet", "竜", "🐺"])
def test_a_name_in_any_script_is_kept_and_listed(read, name):
    rulebook = read(f'[[low]]; roll = 1; name = "{name}"; like = "Orcs"; [[mid]]; roll = 1; name = "{name.upper()}"')
    assert rulebook.critters["mid"].row_for(1).name == name
    assert house_texts(rulebook) == [name]


def test_two_critters_can_change_places(read):
    chart = read('[[low]]; roll = 1; name = "Zombies"; [[low]]; roll = 10; name = "Giant Rats"').critters["low"]
    assert (chart.row_for(1).stats.move, chart.row_for(10).stats.move) == (4, 6)


def test_a_goodies_text_and_effects_stay_in_step(read):
    cloak = read('[[defensive]]; name = "magic cloak"; dv = 2; mv = -1').goodies["defensive"].row_for(6)
    assert cloak.text == "+2 dv, −1″ mv"
    assert [(effect.stat, effect.add) for effect in cloak.effects] == [("dv", 2), ("move", -1)]


def test_the_example_is_valid_and_its_texts_are_listed():
    texts = house_texts(with_house_rules(DOCS / "examples" / "house-rules.toml"))
    assert {"Dire Wolves", "Pack hunter", "Lucky Saucepan", "A kindly ghost points out the nearest chest."} < set(texts)
    assert house_texts(RULES) == []


def test_each_example_in_the_manual_is_valid(tmp_path):
    examples = re.findall(r"```toml\n(.*?)```", (DOCS / "house-rules.md").read_text("utf-8"), re.DOTALL)
    assert len(examples) > 2
    for example in examples:
        (tmp_path / "house.toml").write_text(example, encoding="utf-8")
        assert with_house_rules(tmp_path / "house.toml") != RULES


ORCS = '[[low]]; name = "Orcs"; '


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "no house rules"),
        ("[[trapz]]; roll = 1", "Did you mean 'traps'"),
        ("low = 3", "must be a heading"),
        (ORCS + "wonds = 2", r"low chart \(Orcs\).*Did you mean 'wounds'"),
        (ORCS + 'traits = "flyng, undead"', "Did you mean 'flying'"),
        (ORCS + 'icon = "dargon"', "Did you mean 'dragon'"),
        pytest.param(ORCS + "av = 0x" + "f" * 5000, "too large", id="huge number"),
        pytest.param(ORCS + f"traits = {['bows'] * 61}", "limit is 60", id="long list"),
        (ORCS + "av = true", "whole number"),
        (ORCS + 'av = "1 2"', "whole number"),
        (ORCS + "av = 1; AV = 2", "twice"),
        (ORCS + 'group = "10d10"', "from 1 to 30"),
        (ORCS + 'group = "d4-2"', "from 1 to 30"),
        (ORCS + f'special = "{"x" * 301}"', "Shorten it to 300"),
        (ORCS + 'escort = "d4 Gobblins"', r"roll 9 \(Orcs\).*Did you mean 'Goblins'"),
        (ORCS + 'roll = "7-5"', "not a roll"),
        ('[[low]]; name = "Gobblins"; av = 2', "Did you mean 'Goblins'"),
        ('[[low]]; roll = 2; name = "Mole"; av = 2', "needs move, dv, die, wounds"),
        ('[[low]]; roll = 9; name = "Zombies"', r"mid chart, roll 11 \(Orc Champion\).*'Orcs', is in no chart"),
        ('[[offensive]]; name = "Magic Bow"; classes = ["archr"]', "Did you mean 'archer'"),
        ('[[offensive]]; name = "Magic Bow"; av = 2', "no longer be true"),
        ('[dice]; defensive = "d12"', "defensive chart, roll 11-12: there is a gap"),
        ('[dice]; low = "d100"', "low chart, roll 20-99: there is a gap"),
        ('[[traps]]; roll = 12; text = "Boo"', "traps chart, roll 12: it can never be rolled.*1 to 11"),
        ('[[encounter]]; roll = "6-7"; text = "Boo"', "part of it can never be rolled"),
        ('[[traps]]; roll = "2-4"; text = "A"; [[traps]]; roll = "4+"; text = "B"', "overlaps.* on 4"),
        ('[[high]]; roll = "4+"; go_to = "high"', r"high chart, roll 4\+: this jump loops.*\+3"),
        ('[[high]]; roll = "1+"; go_to = "elite"; [[elite]]; roll = "1+"; "go to" = "high"', "elite chart.*loops"),
        ('[shrine]; "king of harts" = "Boo"', "Did you mean 'king of hearts'"),
        ('[rewards.low]; gold = "lots"', "rewards.low: gold"),
    ],
)
def test_a_fault_is_named_with_its_place_and_its_mend(read, text, fault):
    with pytest.raises(DelvekitError, match=fault):
        read(text)


def test_every_fault_is_reported_at_once_and_only_once(read):
    with pytest.raises(DelvekitError, match="4 faults") as error:
        read('[dice]; high = "d12"; [[high]]; roll = 10; name = "X"; av = -1; dv = "a"; [[tier]]; roll = 1')
    places = [line.partition(":")[0] for line in str(error.value).split("\n  - ")[1:]]
    assert places == [*["high chart, roll 10 (X)"] * 2, "high chart, roll 11", "tier chart, roll 1"]


@pytest.mark.parametrize("pages", [card_pages, bestiary_pages])
def test_a_rule_of_three_lines_prints_as_three(read, pages):
    rulebook = read('[[low]]; name = "Goblins"; special = """\r\nSly\r\n  Wily \r\n\r\nQuick\r\n"""')
    dungeon = delvekit.load(Path(__file__).parent / "fixtures" / "version-1.json")
    text = "".join(pages_of(to_pdf(pages(dungeon, PrintOptions(), rulebook), "")))
    assert re.search(r"Sly ?\r\nWily ?\r\nQuick", text)
