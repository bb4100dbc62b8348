"""Dungeon Features over many seeds: the dice, and where things lie in the saved file."""

import json
import math
from collections import Counter
from functools import cache
from random import Random

import networkx as nx
import pytest
from feature_dungeons import D66, POWER, SQUARES, features, made, record, rolled
from referee import Referee, cells
from test_importing import HALLS

import delvekit
from delvekit import Settings
from delvekit.generator.features.rolling import roll_features
from delvekit.generator.randomness import stream
from delvekit.importing import import_text

SEEDS = range(90)
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


@cache
def saved(seed):
    return record(rolled(seed))["levels"][0]


def laid(level):
    """Each feature's marker, and the space that it is in."""
    space_at = {cell: space for space in level["spaces"] for cell in cells(space)}
    return [(m, space_at[cells(m)[0]]) for m in level["markers"] if "dungeon-feature" in m.get("tags", ())]


def every(name):
    found = [(saved(seed), m, space) for seed in SEEDS for m, space in laid(saved(seed)) if m["name"] == name]
    assert len(found) >= 8
    return found


def doorways(level, space):
    sides = ({tuple(cell) for pair in link["edges"] for cell in pair} & set(cells(space)) for link in level["links"])
    return [side for side in sides if side]


def assert_counts_follow_the_power_roll(level):
    held = Counter(space["id"] for m, space in laid(level) if not {"further", "centrepiece"} & set(m["tags"]))
    for space in level["spaces"]:
        if space["kind"] == "chamber":
            (roll,) = (int(tag[-1]) for tag in space["tags"] if tag.startswith("power:"))
            assert held[space["id"]] == POWER[roll] or ("crowded" in space["tags"] and held[space["id"]] < POWER[roll])
        elif space["kind"] == "entry":
            assert not held[space["id"]]


def assert_as_likely(counts, chances):
    """Every result lies within four standard deviations of its share."""
    total = sum(counts.values())
    assert counts.keys() == chances.keys()
    for result, chance in chances.items():
        assert abs(counts[result] - total * chance) < 4 * math.sqrt(total * chance * (1 - chance)), result


@cache
def long_run(table):
    return roll_features(20_000, Settings(feature_table=table), lambda name: Random(f"{table} {name}"))


def test_the_power_die_is_even_and_gives_none_one_or_two():
    rolls = long_run("d66")
    assert_as_likely(Counter(rolls.power), dict.fromkeys(range(1, 7), 1 / 6))
    assert sum(each.feature.name != "Lava Flow" for each in rolls.features) == sum(map(POWER.get, rolls.power))


@pytest.mark.parametrize(("table", "results"), [("d66", 36), ("d36", 18)])
def test_every_result_of_a_table_is_as_likely(table, results):
    counts = Counter((each.roll, each.feature.name) for each in long_run(table).features)
    assert_as_likely(counts, dict.fromkeys(list(D66.items())[:results], 1 / results))


def test_traps_hide_and_grates_multiply_as_often_as_the_rules_say():
    rolls = long_run("d66").features
    for name, chance in {"Trapdoor": 1 / 6, "Stake Pit": 4 / 6, "Trip Wire": 3 / 6}.items():
        hidden = Counter(each.hidden for each in rolls if each.feature.name == name)
        assert_as_likely(hidden, {True: chance, False: 1 - chance})
    assert all(each.hidden for each in rolls if each.feature.name == "Stairs")
    assert {each.feature.name for each in rolls if each.hidden} == {"Trapdoor", "Stake Pit", "Trip Wire", "Stairs"}
    grates = Counter(each.counters for each in rolls if each.feature.name == "Air Grates")
    assert_as_likely(grates, dict.fromkeys((1, 2, 3), 1 / 3))
    assert {each.feature.name for each in rolls if each.counters > 1} == {"Air Grates"}


def test_what_ends_up_on_the_floor_is_as_likely_as_on_the_dice():
    counts = Counter(
        m["name"] for seed in SEEDS for m, _ in laid(saved(seed)) if not {"further", "centrepiece"} & set(m["tags"])
    )
    assert_as_likely(counts, {name: rolls / 36 for name, rolls in Counter(D66.values()).items()})


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (2, 2), (3, 3), (3, 4), (4, 5)])
def test_thrown_away_attempts_change_no_roll_and_the_dungeon_is_fair(players, seed):
    dungeon = made(players=players, seed=seed, features=True, scenario="basic" if seed % 2 else "crusade")
    rooms = [space for space in dungeon.levels[0].spaces if space.kind == "chamber"]
    dice = roll_features(len(rooms), dungeon.settings, lambda name: stream(seed, "features", "", name))
    first_rolls = [(r.feature.name, r.hidden) for r in (*dice.features, dice.centrepiece) for _ in range(r.counters)]
    assert sorted((marker.name, marker.hidden) for marker in features(dungeon)) == sorted(first_rolls)
    assert sorted(room.tags[-1] for room in rooms) == sorted(f"power:{roll}" for roll in dice.power)
    assert Referee(record(dungeon)).uneven() == []


def test_each_room_has_what_its_power_roll_gives():
    for seed in SEEDS:
        assert_counts_follow_the_power_roll(saved(seed))
        assert delvekit.check(rolled(seed)).sound


def test_the_short_table_alone_asks_for_features_and_gives_only_its_own():
    dungeon = made(players=2, seed=1, feature_table="d36")
    names = {marker.name for marker in features(dungeon) if "centrepiece" not in marker.tags}
    assert dungeon.settings.features and names
    assert names <= {name for roll, name in D66.items() if roll < 40}
    assert not features(made(players=2, seed=1))


def test_footprints_are_the_rules_own_and_overlap_nothing():
    for seed in SEEDS:
        taken = Counter(cell for marker in saved(seed)["markers"] for cell in cells(marker))
        for marker, space in laid(saved(seed)):
            assert len(cells(marker)) == (4 if "centrepiece" in marker["tags"] else SQUARES.get(marker["name"], 1))
            assert all(taken[cell] == 1 and cell in cells(space) for cell in cells(marker))
            assert (space["kind"] == "corridor") == (marker["name"] == "Lava Flow")


@pytest.mark.parametrize("name", ["Pit", "Portcullis"])
def test_it_covers_a_whole_doorway(name):
    for level, marker, space in every(name):
        assert any(len(doorway & set(cells(marker))) == 2 for doorway in doorways(level, space))
        assert not marker.get("blocks")


@pytest.mark.parametrize(("name", "length"), [("Trip Wire", 1), ("Prisoners", 2)])
def test_it_lies_against_a_wall(name, length):
    for level, marker, space in every(name):
        rock = {cell for area in level["terrain"] if area["kind"] == "rock" for cell in cells(area)}
        floor, open_sides = set(cells(space)) - rock, set().union(*doorways(level, space))
        assert open_sides.isdisjoint(cells(marker))
        assert max(sum((x + u, y + v) not in floor for x, y in cells(marker)) for u, v in SIDES) >= length


def test_air_grates_come_in_ones_twos_and_threes():
    sets = Counter((id(level), space["id"]) for level, _, space in every("Air Grates"))
    firsts = Counter((id(level), s["id"]) for level, m, s in every("Air Grates") if "further" not in m["tags"])
    assert {count for room, count in sets.items() if firsts[room] == 1} == {1, 2, 3}


def test_features_cut_off_no_door_token_or_square():
    for seed in SEEDS[:40]:
        referee = Referee(record(rolled(seed)))
        reached = nx.node_connected_component(referee.steps, cells(referee.markers("entrance")[0])[0])
        assert reached == referee.free
        assert reached >= set().union(*referee.links)
        for marker in referee.level["markers"]:
            if marker["kind"] != "dressing":
                beside = {(x + u, y + v) for x, y in cells(marker) for u, v in SIDES}
                assert reached & beside if marker.get("blocks") else reached >= set(cells(marker))


def test_every_dungeon_has_one_centrepiece():
    names = [[m["name"] for m, _ in laid(saved(seed)) if "centrepiece" in m["tags"]] for seed in SEEDS]
    assert {len(found) for found in names} == {1}
    assert len({found[0] for found in names}) == 4


@pytest.mark.parametrize(
    "settings", [{"tiles": ("standard",)}, {"vault": True}, {"plan": "warren"}, {"plan": "catacombs"}], ids=str
)
def test_features_go_with_other_floors(settings):
    dungeon = made(players=2, seed=2, features=True, **settings)
    assert any("centrepiece" in marker.tags for marker in features(dungeon))
    assert delvekit.check(dungeon).fair
    assert_counts_follow_the_power_roll(record(dungeon)["levels"][0])


@pytest.mark.parametrize(
    "settings", [{"system": "double-decker", "board": "9x8"}, {"system": "hero-quest"}], ids=lambda s: s["system"]
)
def test_other_rule_sets_get_features_and_a_centrepiece_at_their_goal(settings):
    dungeon = made(seed=1, features=True, **settings)
    levels = record(dungeon)["levels"]
    for level in levels:
        assert_counts_follow_the_power_roll(level)
    (room,) = (space for level in levels for marker, space in laid(level) if "centrepiece" in marker["tags"])
    goals = [cells(marker)[0] for marker in levels[0]["markers"] if marker["kind"] == "objective"]
    assert "tile:treasure" in room["tags"] or goals[0] in cells(room)


def test_an_imported_map_gets_features():
    dungeon = import_text(json.dumps(HALLS), "halls", Settings(players=2, seed=3, features=True)).dungeon
    assert len(features(dungeon)) > 2 and delvekit.check(dungeon).sound
    assert_counts_follow_the_power_roll(record(dungeon)["levels"][0])


def test_restocking_keeps_the_features_unless_asked_to_roll_them():
    before = made(players=2, seed=1, features=True, scenario="crusade")
    assert features(delvekit.restock(before, seed=5)) == features(before)
    for old in (before, made(players=2, seed=1)):
        new = delvekit.restock(old, seed=5, features=True)
        assert features(new) and features(new) != features(old)
        assert new.levels[0].markers_of("dressing") == old.levels[0].markers_of("dressing")
        assert_counts_follow_the_power_roll(record(new)["levels"][0])
        assert Referee(record(new)).uneven() == []
