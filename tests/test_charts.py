import pytest
from msgspec.structs import astuple

from delvekit.basics.errors import DelvekitError
from delvekit.rules.critters import Jump
from delvekit.rules.dice import Dice
from delvekit.rules.rulebook import load_rulebook
from delvekit.rules.urts import urts_table

RULES = load_rulebook()
CHARTS = [RULES.encounter, RULES.tier, RULES.traps, RULES.goodie_kind, *RULES.critters.values()]
CHARTS += [*RULES.goodies.values(), *map(urts_table, range(1, 20))]
CRITTERS = [critter for tier in RULES.critters for critter in RULES.critters_of(tier)]


@pytest.mark.parametrize("chart", CHARTS, ids=lambda chart: chart.name)
def test_every_roll_has_one_row_and_every_row_a_roll(chart):
    totals = chart.totals(max(level.modifier for level in RULES.levels.values()))
    assert list(dict.fromkeys(map(chart.row_for, totals))) == list(chart.rows)


def test_the_party_modifier_reaches_tiers_traps_and_critters_only():
    assert [chart.totals(3)[-1] for chart in CHARTS[:11]] == [6, 11, 11, 6, 23, 23, 13, 13, 10, 20, 12]


@pytest.mark.parametrize(
    ("total", "name", "stats"),
    [
        (1, "Basilisk", (6, 6, 6, "d10", 3, 1, 0)),
        (5, "Young Dragon", (10, 8, 8, "d8", 3, 3, 0)),
        (6, "Demilich", (8, 6, 7, "d8", 3, 2, 3)),
        (7, "Greater Demon", (10, 9, 9, "d10", 4, 2, 2)),
        (8, "Medusa", (8, 7, 7, "d8", 3, 2, 0)),
        (10, "Dragon", (10, 9, 9, "d10", 4, 3, 0)),
        (11, "Greater Basilisk", (8, 8, 8, "d10", 4, 2, 0)),
        (13, "Ancient Dragon", (10, 10, 10, "d12", 5, 3, 0)),
    ],
)
def test_elite_chart(total, name, stats):
    critter = RULES.critters["elite"].row_for(total)
    assert (critter.name, astuple(critter.stats)) == (name, stats)


def test_jumps_lead_up_the_tiers_and_an_elite_nine_is_rolled_again():
    jumps = {
        tier: [(row.roll, row.to) for row in chart.rows if isinstance(row, Jump)]
        for tier, chart in RULES.critters.items()
    }
    assert jumps == {
        "low": [("20", "mid"), ("21", "high"), ("22+", "elite")],
        "mid": [("20", "high"), ("21+", "elite")],
        "high": [("10+", "elite")],
        "elite": [("9", "elite")],
    }


def test_names_in_the_charts_lead_somewhere():
    assert {trait for critter in CRITTERS for trait in critter.traits} == set(RULES.traits)
    assert {critter.escort.name for critter in CRITTERS if critter.escort} <= {critter.name for critter in CRITTERS}
    users = {user for chart in RULES.goodies.values() for goodie in chart.rows for user in goodie.classes}
    assert users == set(RULES.classes)


def test_a_critter_has_the_same_figures_on_every_chart():
    assert len({(c.name, c.stats, c.traits, c.special) for c in CRITTERS}) == len({c.name for c in CRITTERS})


def test_the_largest_group_is_twelve_ants():
    largest = max(CRITTERS, key=lambda critter: critter.largest_group)
    assert (largest.name, largest.largest_group) == ("Giant Ant Swarm", 12)


def test_rewards():
    ranges = [
        [(dice.lowest, dice.highest) for dice in map(Dice.parse, (reward.gold, reward.goodies))]
        for reward in RULES.rewards.values()
    ]
    assert ranges == [[(200, 1200), (0, 2)], [(300, 1800), (1, 4)], [(500, 3000), (2, 5)], [(800, 4800), (2, 8)]]


def test_a_goodies_text_states_its_effects():
    for chart in RULES.goodies.values():
        for goodie in chart.rows:
            for effect in goodie.effects:
                if effect.stat in ("av", "dv", "mr") and effect.add:
                    assert f"{effect.add:+} {effect.stat}" in goodie.text.replace("−", "-"), goodie.name


def test_every_playing_card_has_a_shrine_result():
    assert [result.card for result in RULES.shrine.numbers] == ["Black 2–10", "Red 2–10"]
    assert [[result.card for result in suit] for suit in RULES.shrine.courts.values()] == [list("AKQJ")] * 4


@pytest.mark.parametrize(("portals", "die"), [(2, "d4"), (3, "d6"), (4, "d6"), (5, "d8"), (6, "d8")])
def test_urts_has_a_face_for_each_portal_and_scatters_only_odd_counts(portals, die):
    chart, urts = urts_table(portals), RULES.urts
    mishaps = [urts.scatter, urts.entrance, urts.home] if portals % 2 else [urts.entrance, urts.home]
    assert chart.die == die
    assert [row.text for row in chart.rows] == [f"Portal {n + 1}" for n in range(portals)] + mishaps


@pytest.mark.parametrize("portals", [0, 99])
def test_urts_refuses_counts_that_no_die_serves(portals):
    with pytest.raises(DelvekitError, match="No die can choose"):
        urts_table(portals)


def test_scenarios():
    assert {key: (rules.candidates, rules.exit_options) for key, rules in RULES.scenarios.items()} == {
        "basic": (None, False),
        "capture-the-flag": ("flag", True),
        "death-match": (None, False),
        "crusade": ("lair", False),
        "snatch-and-grab": (None, True),
    }
