"""The rules for making a party and carrying it from game to game."""

import tomllib

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from delvekit.basics.errors import DelvekitError
from delvekit.rules.parties.campaign import Events, advance
from delvekit.rules.parties.figures import figures
from delvekit.rules.parties.file import read_party
from delvekit.rules.parties.goodies import catalogue
from delvekit.rules.parties.random_party import random_party
from delvekit.rules.parties.writing import party_text, updated_text
from delvekit.rules.rulebook import load_rulebook

RULES = load_rulebook()
CLASSES = ["archer", "cleric", "fighter", "mage", "thief"]
# Improvement points, the most for one hero, random goodies, and the encounter modifier.
LEVELS = {"basic": (0, 0, 0, 0), "advanced": (5, 2, 5, 1), "heroic": (10, 3, 10, 2), "elite": (15, 4, 15, 3)}
SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=30)
seeds, builds = st.integers(0, 10**6), st.sampled_from(["standard", "points"])


def hero(name="Ann", kind="fighter", race="human", **more):
    return {"name": name, "class": kind, "race": race, **more}


def party(*members, **top):
    return read_party({"name": "Us", "build": "points", "members": list(members), **top}, RULES, "Illegal:")


def veteran(kind="fighter", race="human", **more):
    return party(hero("Ann", kind, race, **more), games=40)


def reasons(make, *members, **top):
    with pytest.raises(DelvekitError) as refusal:
        make(*members, **top)
    return str(refusal.value).split("\n  - ")[1:]


def parsed(text):
    return read_party(tomllib.loads(text), RULES, "Illegal:")


def after(before, **events):
    return advance(before, Events(**events), RULES)[0]


def owned(member):
    return sorted(item.entry for item in member.items)


def test_the_example_in_the_rules_costs_exactly_eight():
    dwarves = [hero(name, "fighter", "dwarf", equipment=["magic weapon"]) for name in ("Ann", "Bo")]
    gear = ["magic cloak", "healing potion"]
    assert party(*dwarves, hero("Cy", "mage", "elf", equipment=gear)).cost(RULES) == 8
    dearer = hero("Cy", "mage", "elf", equipment=[*gear, "healing potion"])
    assert reasons(party, *dwarves, dearer) == [
        "The party costs 8.5 points, which is 0.5 more than 8: Ann 2.5, Bo 2.5, Cy 3.5."
    ]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("build", ["standard", "points"])
@settings(SEEDED, max_examples=15)
@given(seed=seeds)
def test_random_parties_are_legal_and_survive_their_file(level, build, seed):
    made, (points, each, goodies, modifier) = random_party(seed, RULES, build, level), LEVELS[level]
    assert made == random_party(seed, RULES, build, level) == parsed(party_text(made, "Random."))
    if build == "standard":
        assert sorted(member.hero_class for member in made.members) == CLASSES
    else:
        assert len(made.members) >= 3
        assert made.cost(RULES) <= 8
    spent = [len(member.improvements) for member in made.members]
    assert sum(spent) == min(points, each * len(spent))
    assert max(spent) <= each
    assert sum(len(member.goodies) for member in made.members) == goodies
    assert made.standing(RULES).modifier == modifier


def test_every_reason_comes_at_once_and_names_its_member():
    found = reasons(
        party,
        hero("Ann", "figther"),
        hero("Bo", "mage", "dwraf", improvements=["dv"]),
        hero("Cy", "thief", equipment=["magic cloak", "magic cloak"], colour="red"),
        hero("Di", "archer", goodies=["Wand of Firebals"], rnd=1, bought=["av"]),
    )
    for name, words in [
        ("Ann", 'Did you mean "fighter"?'),
        ("Bo", 'Did you mean "dwarf"?'),
        ("Bo", "the basic level allows none"),
        ("Cy", "only one magic cloak"),
        ("Cy", '"colour" is not a key'),
        ("Di", 'Did you mean "Wand of Fireballs"?'),
        ("Di", "spends 2 RND"),
    ]:
        assert any(reason.startswith(f"{name}: ") and words in reason for reason in found), (words, found)


def test_a_hero_has_no_more_rnd_than_the_party_has_games():
    assert party(hero(rnd=3), games=3).members[0].rnd == 3
    with pytest.raises(DelvekitError, match="has 4 RND after 3 games"):
        party(hero(rnd=4), games=3)


@pytest.mark.parametrize(
    ("race", "expected"),
    [("dwarf", (6, 8, 5, 4, 1)), ("elf", (10, 6, 5, 2, 1)), ("halfling", (6, 6, 6, 3, 1))],
)
def test_a_race_adds_to_the_figures_of_the_class(race, expected):
    """A fighter alone has dv 5, 3 wounds and no mr."""
    fighter = figures(veteran("fighter", race).members[0], RULES)
    assert (fighter.move, fighter.melee.die, fighter.dv, fighter.wounds, fighter.mr) == expected


def test_a_standard_party_is_one_of_each_class_and_buys_nothing():
    members = [hero(kind.title(), kind) for kind in CLASSES[:4]] + [hero("Twin", "mage", equipment=["magic cloak"])]
    found = " ".join(reasons(party, *members, build="standard"))
    for words in ("Mage and Twin: a standard party has one mage", "has no thief", "Twin: a standard party buys no"):
        assert words in found


def test_a_new_party_needs_three_members_with_names_of_their_own():
    found = " ".join(reasons(party, hero("Ann"), hero("ANN")))
    assert "at least 3 members" in found
    assert "another member has this name" in found


def test_letter_case_spaces_and_american_spelling_do_not_matter():
    typed = {" Name ": "Ann", "CLASS": " Fighter ", "Race": "half ling", "goodies": ["plate  ARMOR", "helm of defense"]}
    assert party(typed, games=40) == veteran(race="halfling", goodies=["Plate Armour", "Helm of Defence"])


@pytest.mark.parametrize("note", ["11 left", "0 left", "-3 left", "1.0 left", "bow"])
def test_impossible_charges_are_refused(note):
    assert "Ann: Wand of Fireballs" in reasons(veteran, goodies=[f"Wand of Fireballs ({note})"])[0]


def test_a_level_limits_improvements_for_each_hero_and_for_all():
    members = [hero(name, improvements=["dv"] * count) for name, count in (("Ann", 3), ("Bo", 2), ("Cy", 1))]
    one, everyone = reasons(party, *members, level="advanced")
    assert one == "Ann: has 3 improvements, but the advanced level allows 2 for each hero."
    assert "has 6 improvements, but the advanced level gives 5" in everyone


@pytest.mark.parametrize(
    ("figure", "most", "cap"),
    [("av", 7, 8), ("dv", 6, 8), ("wounds", 3, 5), ("mv", 2, 12), ("mr", 3, 6), ("cd", 2, "d12"),
     ("specialist av", 3, 8), ("specialist cd", 2, "d12")],
)  # fmt: skip
def test_rnd_points_buy_up_to_the_cap(figure, most, cap):
    capped = after(veteran("mage", rnd=20), spend=[("Ann", figure)] * most)
    assert capped.members[0].rnd_left == 20 - 2 * most
    assert reasons(after, capped, spend=[("Ann", figure)])[0].endswith(f"can be raised only to {cap}.")


def test_a_levels_points_may_pass_a_cap_but_not_the_largest_die():
    assert figures(party(hero(improvements=["av"] * 4), level="elite", games=1).members[0], RULES).melee.av == 9
    assert "only to d12" in reasons(party, hero(improvements=["cd"] * 3), level="elite", games=1)[0]


def test_a_fighter_has_no_specialist_figures():
    assert reasons(veteran, rnd=2, bought=["specialist av"]) == ["Ann: a fighter has no specialist av to improve."]


@pytest.mark.parametrize(
    ("kind", "goodies", "melee", "dv", "skills"),
    [
        ("fighter", ["Plate Armour", "Magic Shield", "Magic Cloak"], "av5 d8", 8, []),
        ("fighter", ["Ring of Protection", "Ring of Protection"], "av5 d8", 6, []),
        ("fighter", ["Girdle of Giant Strength", "Gauntlets of Power"], "av5 d12", 5, []),
        ("fighter", ["Gauntlets of the Thief"], "av5 d8", 5, ["av4 d6"]),
        ("mage", ["Plate Armour", "Magic Bow"], "av1 d8", 2, ["av5 d8"]),
        ("mage", ["Robe of Protection", "Robe of the Magi", "Staff of the Magi"], "av3 d10", 4, ["av7 d8"]),
        ("cleric", ["Magic Weapon"], "av5 d8", 4, ["av5 d8"]),
        ("cleric", ["Magic Weapon", "Holy Mace of the True Believer"], "av6 d10", 4, ["av7 d10"]),
        ("archer", ["Magic Bow", "Quiver of Wondrous Plenty"], "av2 d8", 3, ["av7 d8"]),
        ("thief", ["Gauntlets of the Thief", "Gauntlets of Nimbleness"], "av2 d8", 2, ["av6 d10", "av5 d8"]),
    ],
)
def test_goodies_are_worked_into_the_totals(kind, goodies, melee, dv, skills):
    totals = figures(veteran(kind, goodies=goodies).members[0], RULES)
    assert (str(totals.melee), totals.dv, list(map(str, totals.skills.values()))) == (melee, dv, skills)


def test_a_bought_weapon_takes_the_form_of_its_class():
    forms = [veteran(kind, equipment=["magic weapon"]).members[0].items[0].name for kind in CLASSES]
    assert forms == ["Magic Bow", "Magic Weapon", "Magic Weapon", "Magic Staff", "Magic Short Sword"]


@pytest.mark.parametrize(
    ("level", "rnd", "modifier"),
    [("basic", 9, 0), ("basic", 10, 1), ("basic", 19, 1), ("basic", 20, 2), ("basic", 30, 2), ("basic", 31, 3),
     ("advanced", 9, 1), ("advanced", 10, 2)],
)  # fmt: skip
def test_the_modifier_follows_the_rnd_of_the_living(level, rnd, modifier):
    heroes = party(hero(rnd=rnd), hero("Bo", rnd=30, dead=True), games=40, level=level)
    assert heroes.standing(RULES).modifier == modifier


def test_only_those_who_never_fell_earn_rnd_and_the_dead_cost_nothing():
    played = after(party(hero(), hero("Bo"), hero("Cy", race="elf")), survived=["rest"], revived=["bo"], died=["Cy"])
    assert [(member.rnd, member.dead) for member in played.members] == [(1, False), (0, False), (0, True)]
    assert (played.games, played.cost(RULES)) == (1, 2)


def test_what_carries_over():
    kept = ["Potion of Healing", "Potion of Healing", "Ring of Hardiness", "Ring of Protection", "Robe of the Magi"]
    kept += ["Amulet of Magic Resistance", "Escape Key", "Wand of Fireballs"]
    sold = ["Robe of Protection", "Plate Armour", "Ring of Lightning", "Wand of Fireballs (2 left)", "Escape Key"]
    assert owned(after(veteran("mage", goodies=sold + kept), survived=["all"]).members[0]) == sorted(kept)


def test_keep_prefers_a_weaker_goodie_but_not_an_unusable_one():
    before = veteran(goodies=["Magic Weapon", "Silver Weapon", "Magic Bow"])
    assert owned(after(before, survived=["all"], keep=[("Ann", "silver weapon")]).members[0]) == ["Silver Weapon"]
    assert "no fighter can use" in reasons(after, before, survived=["all"], keep=[("Ann", "magic bow")])[0]


def test_charges_run_down():
    before = veteran(goodies=["Wand of Fireballs (4 left)"], equipment=["healing potion"])
    used = [("Ann", "wand of fireballs x3"), ("Ann", "potion of healing")]
    assert owned(after(before, used=used).members[0]) == ["Wand of Fireballs (1 left)"]
    assert "4 uses left, not 5" in reasons(after, before, used=[("Ann", "wand of fireballs x5")])[0]


def commented(text):
    """The same file with every list over several lines, and a comment wherever one can stand."""
    lines = []
    for line in text.splitlines():
        if line.endswith('"]'):
            line = line.replace('["', '[\n  "').replace('", "', '",\n  "').removesuffix("]") + ",\n]"
        lines += line.split("\n")
    return "".join(f'# above {n}.\n{line}  # "beside" {n}.\n' for n, line in enumerate(lines)), len(lines)


@SEEDED
@given(seed=seeds, build=builds, level=st.sampled_from(list(LEVELS)), crlf=st.booleans(), data=st.data())
def test_a_campaign_keeps_every_comment(seed, build, level, crlf, data):
    text, count = commented(party_text(random_party(seed, RULES, build, level), "Random."))
    text = text.replace("\n", "\r\n" if crlf else "\n")
    for game in (1, 2):
        before = parsed(text)
        names = st.sampled_from([member.name for member in before.living])
        found = data.draw(st.lists(st.tuples(names, st.sampled_from(list(catalogue(RULES)))), max_size=4))
        played = after(before, survived=["rest"], died=data.draw(st.lists(names, max_size=1)), found=found)
        text = updated_text(text, before, played, RULES)
        assert parsed(text).games == game
        assert list(map(owned, parsed(text).members)) == list(map(owned, played.members))
    assert all(f"# above {n}." in text and f'# "beside" {n}.' in text for n in range(count))
    assert text.count("\r\n") == text.count("\n") * crlf


def test_members_written_on_one_line_each_can_be_recorded():
    members = "".join(f'  {{ name = "{name}", class = "mage", race = "elf" }}, # {name}!\n' for name in "ABC")
    text = tomlkit.dumps({"name": "Us", "build": "points"}) + f"members = [\n{members}]"
    played = after(parsed(text), survived=["all"], found=[("B", "magic cloak")])
    changed = updated_text(text, parsed(text), played, RULES)
    assert parsed(changed) == played
    assert all(f"# {name}!" in changed for name in "ABC")
