"""The kinds of plan, the names and stories, and what spoils the first turns."""

import json
from collections import Counter
from functools import cache
from itertools import permutations
from pathlib import Path
from random import Random

import networkx as nx
import pytest
from card_reading import squeezed
from msgspec.structs import replace
from referee import Referee, cells
from saved import kit_of, record_of, text_of

import delvekit
from delvekit import Settings, check, generate
from delvekit.generator import recipe
from delvekit.generator.brief import make_brief
from delvekit.generator.dens import DenPlaces
from delvekit.generator.flights import rim_flights, standing_flights
from delvekit.generator.names import legend
from delvekit.generator.plan import Plan, shape_sites
from delvekit.generator.recipe import can_be_made
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.grid import block
from delvekit.layouts.shapes import FORMS
from delvekit.settings.dungeon import PLANS

FIXTURES = Path(__file__).parent / "fixtures"


@cache
def made(plan):
    return generate(Settings(seed=2, plan=plan, scenario="capture-the-flag"))


@cache
def referee_of(plan):
    return Referee(record_of(made(plan)))


def spaces(plan, kind):
    return [space for space in referee_of(plan).level["spaces"] if space["kind"] == kind]


@pytest.mark.parametrize("plan", PLANS)
def test_each_candidate_has_a_chamber_with_one_way_in_and_that_a_door(plan):
    referee = referee_of(plan)
    rooms = [referee.space[cells(site)[0]] for site in referee.markers("objective")]
    assert len({room["id"] for room in rooms}) == 4
    for room in rooms:
        ways = [
            link["kind"] for link in referee.level["links"] if any(cell in room["cells"] for cell in link["edges"][0])
        ]
        assert (room["kind"], ways) == ("chamber", ["door"])


def test_a_den_is_never_offered_the_rock_behind_the_stairs_nor_their_doorpost():
    plan, shape = Plan(40, 40, 1), FORMS["plain"](Random(0), 8, 8)
    for corner in ((8, 20), (18, 8)):
        plan.add_chamber(shape, shape_sites(shape), *corner)
    flights = rim_flights(plan, (3, 6), 4, Random(0))
    dens = DenPlaces(plan, [FORMS["plain"](Random(0), 4, 4)], PrintedTiles(), Random(0))
    for place, barred in zip(dens.places, dens.in_the_way_of(flights), strict=True):
        floor, doorway = set(block(*place.corner, 4, 4)), set(place.doorway.row(0))
        behind = [any(floor & set(flight.site.row(out)) for out in range(1, 12)) for flight in flights]
        beside = [bool(doorway & set(flight.site.row(0, 1))) for flight in flights]
        assert barred.tolist() == list(map(any, zip(behind, beside, strict=True)))


def test_no_flight_of_stairs_stands_between_another_and_the_edge_of_the_table():
    """Floors for eight are crowded, and these attempts are taken whether or not they would come out fair."""
    floors = 0
    for seed in range(12):
        settings = Settings(players=6, entrances=8, seed=seed)
        attempt = recipe.Attempt(settings, make_brief(settings, None, None), 0)
        if attempt.succeeds(recipe.floor):
            floors += 1
            flights = standing_flights(attempt.level)
            for one, other in permutations(flights, 2):
                assert not set(other.cells) & {cell for out in range(1, 60) for cell in one.site.row(out)}
    assert floors >= 8


def test_dens_count_among_the_chambers_that_were_asked_for():
    referee = Referee(record_of(generate(Settings(players=2, seed=1, scenario="crusade", chambers=9))))
    assert sum(space["kind"] == "chamber" for space in referee.level["spaces"]) == 9


def test_only_bridges_join_the_halves_of_a_chasm():
    referee = referee_of("chasm")
    rifts = [space for space in spaces("chasm", "chamber") if space["purpose"] in ("gorge", "river", "fire-gorge")]
    bridges = {cell for area in referee.level["terrain"] if area["kind"] == "bridge" for cell in cells(area)}
    over_the_rift = {cell for cell in bridges if referee.space[cell] in rifts}
    halves = sorted(map(len, nx.connected_components(referee.steps.subgraph(referee.free - over_the_rift))))
    assert len(halves) >= 2
    assert halves[-2] > len(referee.free) / 4


def test_a_warren_is_all_caves():
    assert all(len(space["outline"]) > 12 for space in spaces("warren", "chamber"))


def test_a_cave_whose_wall_pinches_at_a_doorway_is_still_one_room():
    assert check(generate(Settings(players=6, seed=67))).fair


def test_a_keep_has_a_court_and_a_tower_for_each_party():
    purposes = Counter(space["purpose"] for space in spaces("keep", "chamber"))
    assert (purposes["court"], purposes["tower"]) == (1, 4)
    assert max(spaces("keep", "chamber"), key=lambda space: len(space["cells"]))["purpose"] == "court"


def test_courts_differ_in_their_ground():
    grounds = set()
    for seed in range(8):
        referee = Referee(record_of(generate(Settings(players=2, seed=seed, plan="keep"))))
        areas = referee.level["terrain"]
        grounds |= {area["kind"] for area in areas if referee.space[cells(area)[0]].get("purpose") == "court"}
    assert len(grounds) >= 3


def test_catacombs_have_long_galleries():
    def length(space):
        return max(len(set(along)) for along in zip(*cells(space), strict=True))

    assert sum(length(space) >= 12 for space in spaces("catacombs", "corridor")) >= 3


def test_catacombs_differ_in_their_galleries():
    def galleries(seed):
        """Without their places, so that a mirror image is no new layout."""
        spaces = record_of(generate(Settings(players=3, seed=seed, plan="catacombs")))["levels"][0]["spaces"]
        sides = (sorted(len(set(along)) for along in zip(*cells(space), strict=True)) for space in spaces)
        return tuple(sorted(long for short, long in sides if short == 2 and long > 10))

    assert len(set(map(galleries, range(8)))) >= 4


@pytest.mark.parametrize("plan", ["hub", "warren", "chasm"])
def test_parties_start_far_apart_in_a_death_match(plan):
    def nearest_rivals(seed):
        settings = Settings(seed=seed, plan=plan, scenario="death-match")
        first = next(recipe.fair_dungeons(settings, make_brief(settings, None, None), 30, compare=False))
        referee = Referee(record_of(first))
        tops = [cells(entrance)[0] for entrance in referee.markers("entrance")]
        return min(sorted(walk[top] for top in tops)[1] for walk in referee.walks)

    assert sum(map(nearest_rivals, range(4))) / 4 > 43


@pytest.mark.parametrize("seed", range(3))
def test_catacombs_have_room_for_a_crowd(seed):
    settings = Settings(players=6, seed=seed, plan="catacombs")
    assert can_be_made(settings, make_brief(settings, None, None), attempts=5)


def test_the_seed_picks_the_plan_and_the_counts():
    dungeons = [generate(Settings(players=2, seed=seed)) for seed in range(10)]
    assert len({dungeon.plan for dungeon in dungeons}) >= 4
    for kind in ("encounter", "chest"):
        assert len({len(dungeon.levels[0].markers_of(kind)) for dungeon in dungeons}) >= 3


def test_names_and_prizes_seldom_repeat():
    legends = [legend(Random(seed)) for seed in range(300)]
    assert len({each.name for each in legends}) >= 295
    assert max(Counter(each.prize for each in legends).values()) <= 3
    assert all(each.prize.lower() in each.story.lower() for each in legends)


def test_the_guide_names_the_flag_and_recommends_a_way_out():
    dungeon = replace(generate(Settings(players=2, seed=2, scenario="capture-the-flag")), prize="the **odd** <b>orb")
    guide = text_of(kit_of(dungeon)["guide"])
    assert squeezed("The flag is the **odd** <b>orb.") in guide
    assert squeezed("Leave by your own entrance. Recommended.") in guide


def test_an_old_file_is_sound_and_is_told_that_its_parties_are_locked_in():
    report = check(delvekit.load(FIXTURES / "version-1.json"))
    spoilt = Referee(json.loads((FIXTURES / "version-1.json").read_bytes())).spoilt_openings()
    assert report.sound
    assert not report.fair
    locked_in = [problem for problem in report.fairness.problems if problem.cause == "locked-in"]
    assert len(locked_in) == sum(marker["kind"] == "entrance" for marker in spoilt) > 0


@pytest.mark.parametrize("name", ["version-1.json", "version-1-box.json"])
def test_an_old_file_can_still_be_restocked(name):
    old = delvekit.load(FIXTURES / name)
    new = delvekit.restock(old, seed=1)
    assert check(new).sound
    assert new.levels[0].links == old.levels[0].links
    assert new.levels[0].markers_of("chest") != old.levels[0].markers_of("chest")


@pytest.mark.parametrize("plan", ["hub", "keep"])
def test_a_candidate_by_the_stairs_is_unfair(plan):
    level, referee = made(plan).levels[0], referee_of(plan)
    taken = {cell for marker in level.markers for cell in marker.cells}
    taken |= {cell for link in level.links for pair in link.edges for cell in pair}
    near = [cell for cell, inches in sorted(referee.walks[0].items()) if 7 < inches < 10 and cell not in taken]
    site = level.markers_of("objective")[0]
    causes = set()
    for cell in near:
        markers = tuple(replace(marker, cells=(cell,)) if marker is site else marker for marker in level.markers)
        if (report := check(replace(made(plan), levels=(replace(level, markers=markers),)))).sound:
            causes.add(any("from the stairs" in fault for fault in report.fairness.faults))
            break
    assert causes == {True}
