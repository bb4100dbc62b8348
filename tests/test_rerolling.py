"""Passes that start from a finished floor, and `delvekit reroll`."""

import json
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner
from referee import Referee, cells
from saved import record_of

import delvekit
from delvekit.cli import main
from delvekit.generator import recipe
from delvekit.generator.pins import Pins
from delvekit.generator.rerolling import reroll, resume
from delvekit.layouts.length import size_of


@cache
def made(plan):
    return delvekit.generate(delvekit.Settings(players=3, seed=1, plan=plan, scenario="crusade", vault=plan == "hub"))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("plan", ["hub", "warren", "catacombs"])
def test_kept_rooms_stay_and_the_rest_is_new_and_fair(plan):
    delvekit.save(made(plan), "old.json")
    result = CliRunner().invoke(main, ["reroll", "old.json", "--keep", "b, E,G", "--seed", "4", "--out", "new.json"])
    assert result.exit_code == 0, result.output
    old, new = (Referee(json.loads(Path(name).read_bytes())) for name in ("old.json", "new.json"))

    def rooms(referee):
        return {space["id"]: (space.get("name"), cells(space)) for space in referee.level["spaces"]}

    for room in "BEG":
        assert rooms(new)[room] == rooms(old)[room]
        floor = set(rooms(old)[room][1])
        assert floor & new.free == floor & old.free
    assert len(old.space.keys() ^ new.space.keys()) > len(old.space) / 4
    assert len(new.markers("encounter")) == len(old.markers("encounter"))
    assert new.uneven() == new.spoilt_openings() == []


@pytest.mark.parametrize("start", [recipe.floor, recipe.doors, recipe.tokens])
def test_pinned_doors_and_tokens_stay(start):
    old = made("keep").levels[0]
    door = next(link for link in old.links if link.kind == "door")
    tokens = (old.markers_of("chest")[0], old.markers_of("objective")[1])
    dungeon = resume(made("keep"), Pins(doors=(door,), tokens=tokens), 3, start)
    new = dungeon.levels[0]
    assert door in new.links
    assert set(tokens) <= set(new.markers)
    assert new.markers_of("chest") != old.markers_of("chest")
    assert (new.spaces == old.spaces) == (start is not recipe.floor)
    assert (new.links == old.links) == (start is recipe.tokens)
    assert Referee(record_of(dungeon)).uneven() == []


@pytest.mark.parametrize("seed", [1, 2, 3, 4])
def test_a_rerolled_flag_dungeon_has_its_candidates_in_dens(seed):
    old = delvekit.generate(delvekit.Settings(players=2, seed=seed, plan="hub", scenario="capture-the-flag"))
    new = Referee(record_of(reroll(old, ["C"], seed=1)))
    for site in new.markers("objective"):
        room = new.space[cells(site)[0]]["cells"]
        assert [link["kind"] for link in new.level["links"] if any(at in room for at in link["edges"][0])] == ["door"]
    assert sum(space["kind"] == "chamber" for space in new.level["spaces"]) == size_of(old)[1]


def test_a_room_that_is_not_there_is_named():
    delvekit.save(made("keep"), "old.json")
    result = CliRunner().invoke(main, ["reroll", "old.json", "--keep", "A,Z9"])
    assert result.exit_code == 1
    assert "--keep names Z9, and this dungeon’s rooms are " in result.output
    assert [path.name for path in Path().iterdir()] == ["old.json"]
