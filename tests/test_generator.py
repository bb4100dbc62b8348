import json
from collections import Counter
from functools import cache
from itertools import combinations, product
from random import Random

import networkx as nx
import pytest
from referee import Referee, cells
from stock import SCENARIOS, stock

from delvekit import DelvekitError, Settings, Table, check, generate, restock
from delvekit.generator.plan import shape_sites
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.file import encode
from delvekit.layouts.grid import bounds
from delvekit.layouts.measures import MEASURES
from delvekit.layouts.routes import space_graph

CASES = list(product(range(2, 7), range(5)))


@cache
def made(players, seed):
    dungeon = stock(players, seed)
    return dungeon, Referee(json.loads(encode(dungeon)))


@pytest.mark.parametrize(("players", "seed"), CASES)
def test_the_saved_file_is_fair(players, seed):
    dungeon, referee = made(players, seed)
    assert referee.uneven() == referee.spoilt_openings() == []
    assert min(referee.figures()["rival"]) >= 16
    assert min(map(min, referee.inches("encounter"))) >= 6
    for entrance in referee.markers("entrance"):
        others = [m for kind in ("encounter", "objective", "entrance") for m in referee.markers(kind) if m != entrance]
        assert not any(referee.sees(a, b) for a in cells(entrance) for other in others for b in cells(other))
    reported = {reading.key: reading.values for reading in check(dungeon).fairness.readings}
    assert reported == {key: pytest.approx(values) for key, values in referee.figures().items()}


@pytest.mark.parametrize(("players", "seed"), CASES)
def test_the_floor_is_whole_and_stocked_by_the_rules(players, seed):
    dungeon, referee = made(players, seed)
    level = dungeon.levels[0]
    assert set(referee.walks[0]) == referee.free
    assert all(0 <= x < dungeon.table.width and 0 <= y < dungeon.table.height for x, y in referee.space)
    graph = space_graph(level)
    assert nx.is_connected(graph)
    assert graph.number_of_edges() - len(graph) + 1 >= players - 1
    chambers = [space.id for space in level.spaces if space.kind == "chamber"]
    assert len(chambers) >= 2 * players + 3
    assert sum(link.kind == "door" for link in level.links) >= len(chambers) / 2
    lurking = Counter(referee.space[marker.cells[0]]["id"] for marker in level.markers_of("encounter"))
    assert {lurking[chamber] for chamber in chambers} <= {1, 2}
    count = Counter(marker.kind for marker in level.markers)
    assert count["entrance"] == players
    assert 5 * players <= count["chest"] <= 10 * players
    assert 1 <= count["special"] <= count["chest"] / 5
    assert 3 <= count["portal"] <= 5
    assert count["objective"] in ((4, 6) if dungeon.settings.scenario in ("capture-the-flag", "crusade") else (0,))
    assert all(marker.name for marker in level.markers_of("special"))


@pytest.mark.parametrize(("players", "seed"), CASES)
def test_two_can_stand_abreast_on_every_square(players, seed):
    _, referee = made(players, seed)
    for x, y in referee.free:
        blocks = [set(product((x - u, x - u + 1), (y - v, y - v + 1))) for u, v in product((0, 1), (0, 1))]
        assert any(referee.steps.subgraph(block).number_of_edges() >= 4 for block in blocks)


def test_no_two_floors_are_much_alike():
    floors = [set(made(4, seed)[1].space) for seed in range(10)]
    assert max(len(a & b) / len(a | b) for a, b in combinations(floors, 2)) < 0.6


def test_floors_have_junctions_bends_and_shared_walls():
    seen = Counter()
    for seed in range(10):
        level = made(4, seed)[0].levels[0]
        graph = space_graph(level)
        for space in level.spaces:
            left, top, right, bottom = bounds(space.cells)
            boxy = len(space.cells) == (right - left) * (bottom - top)
            seen["bend"] += space.kind == "corridor" and not boxy
            seen["junction"] += space.kind == "corridor" and graph.degree(space.id) > 2
        seen["shared"] += sum(graph.nodes[a]["kind"] == graph.nodes[b]["kind"] == "chamber" for a, b in graph.edges())
    assert min(seen.values()) >= 10, seen


def test_a_floor_that_was_dug_for_one_scenario_serves_them_all():
    dungeon = generate(Settings(seed="moss"))
    for name in SCENARIOS:
        again = restock(dungeon, seed=1, scenario=name)
        assert again.levels[0].spaces == dungeon.levels[0].spaces
        assert Referee(json.loads(encode(again))).uneven() == []


def test_most_crowds_meet_the_narrow_limits():
    def is_narrow(referee):
        gaps = {key: max(values) - min(values) for key, values in referee.figures().items()}
        return all(gaps.get(measure.key, 0) <= measure.narrow_limit + 1e-6 for measure in MEASURES)

    assert sum(is_narrow(made(players, seed)[1]) for players in (5, 6) for seed in range(5)) >= 5


def test_rivals_start_further_apart_in_a_death_match():
    def apart(scenario):
        dungeons = (generate(Settings(players=3, seed=seed, scenario=scenario)) for seed in range(3))
        return sum(sum(Referee(json.loads(encode(dungeon))).figures()["rival"]) for dungeon in dungeons)

    assert apart("death-match") > apart("basic")


@pytest.mark.afresh
def test_a_seed_is_chosen_and_kept():
    dungeon = generate(Settings(players=2))
    assert dungeon.settings.seed is not None
    generate(Settings(players=2, seed=0))
    assert generate(dungeon.settings) == dungeon


@pytest.mark.parametrize(
    ("asked", "kind", "count"),
    [
        ({"portals": 0}, "portal", 0),
        ({"portals": 3}, "portal", 3),
        ({"portals": 6}, "portal", 6),
        ({"entrances": 6}, "entrance", 6),
        ({"chests": 8}, "chest", 8),
        ({"chests": 0}, "chest", 0),
        ({"specials": 2}, "special", 2),
        ({"encounters": 24}, "encounter", 24),
        ({"candidates": 6}, "objective", 6),
    ],
)
def test_the_host_sets_the_counts(asked, kind, count):
    scenario = "crusade" if "candidates" in asked else "basic"
    referee = Referee(json.loads(encode(generate(Settings(seed=3, scenario=scenario, **asked)))))
    assert len(referee.markers(kind)) == count
    assert referee.uneven() == []


@pytest.mark.parametrize("table", [Table(44, 30), Table(20, 70), Table(100, 17), Table(32, 32), Table(96, 144)])
def test_other_tables(table):
    dungeon = generate(Settings(seed=1), table)
    assert dungeon.table == table
    assert check(dungeon).fair
    assert sum(len(space.cells) for space in dungeon.levels[0].spaces) < 700


@pytest.mark.parametrize(
    ("seed", "entrances", "portals", "vault"),
    [(585, 7, 3, False), (1003, 8, 3, True), (1, 8, 2, True), (1, 4, 2, True)],
)
def test_a_few_portals_serve_many_entrances(seed, entrances, portals, vault):
    settings = Settings(players=3, seed=seed, entrances=entrances, portals=portals, vault=vault)
    referee = Referee(json.loads(encode(generate(settings))))
    assert len(referee.markers("portal")) == portals
    assert referee.uneven() == []


@pytest.mark.parametrize(("seed", "players", "table"), [(869, 5, Table(112, 17)), (1721, 6, Table(96, 19))])
def test_a_long_table_is_left_bare_at_its_ends(seed, players, table):
    referee = Referee(json.loads(encode(generate(Settings(players=players, seed=seed), table))))
    across = [x for x, _ in referee.space]
    assert max(across) - min(across) < 0.7 * table.width
    assert referee.uneven() == []


def test_a_convention_table_is_filled_and_fair():
    referee = Referee(json.loads(encode(generate(Settings(seed=1, chambers=128), Table(96, 144)))))
    assert len(referee.space) > 4500
    assert set(referee.walks[0]) == referee.free
    assert referee.uneven() == []


def test_every_cave_has_a_place_for_a_doorway():
    """One without would cost its whole attempt, and a wide floor has many caves."""
    caves = [
        shape
        for seed in range(16)
        for shape in PrintedTiles().chambers([""] * 128, 110, Random(seed))
        if shape.form == "cave"
    ]
    assert len(caves) > 50
    assert all(map(shape_sites, caves))


def test_a_tea_tray_is_refused_with_the_smallest_table_that_works():
    settings = Settings(players=6, seed=1)
    with pytest.raises(DelvekitError, match="do not fit") as refused:
        generate(settings, Table(12, 16))
    table = refused.value.problem.mends[0].values["table"]
    assert check(generate(settings, table)).fair
    with pytest.raises(DelvekitError, match=r"players=[45]"):
        generate(settings, Table(table.width - 1, table.height - 1))


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"players": 7}, "players=6"),
        ({"entrances": 3}, "entrances=4"),
        ({"portals": 1}, "portals=2"),
        ({"encounters": 5}, "encounters=12"),
        ({"candidates": 5}, "4 or 6"),
        ({"scenario": "picnic"}, "crusade"),
        ({"name": "a\0b"}, "cannot be printed"),
    ],
)
def test_impossible_settings_name_their_mend(asked, words):
    with pytest.raises(DelvekitError, match=words):
        generate(Settings(**asked))
