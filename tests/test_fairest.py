"""`--fairest`, which chooses a seed by whole games."""

import json
from itertools import cycle, islice
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

import delvekit
from delvekit import fairest
from delvekit.cli import main
from delvekit.generator.token_floor import TokenFloor

FLAG = "--players 2 --scenario capture-the-flag"


def run(command, status=0):
    result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def stage(monkeypatch):
    """In place of play: for each seed, the winners and the first at the flag, over and over. Counts the games."""

    def staged(**by_seed):
        played = dict.fromkeys(by_seed, 0)

        def results_of(trial, games):
            seed = trial.dungeon.settings.seed.replace("-", "")
            for winner, first in islice(zip(*map(cycle, by_seed[seed]), strict=True), games):
                played[seed] += 1
                yield SimpleNamespace(winner=winner, first_at={1: 2, 3: first}, prize_at=3)

        monkeypatch.setattr(fairest, "results_of", results_of)
        monkeypatch.setattr(fairest, "MOST_DUNGEONS", len(by_seed))
        return played

    return staged


def test_real_games_drop_a_dungeon_whose_flag_lies_by_one_entrance(monkeypatch):
    def first_is_lopsided(settings, table):
        dungeon = delvekit.generate(settings, table)
        level, floor = dungeon.levels[0], TokenFloor(dungeon.levels[0])
        near = (floor.cells[spot] for spot in floor.inches[0].argsort())
        markers = tuple(replace(m, cells=(next(near),)) if m.kind == "objective" else m for m in level.markers)
        return replace(dungeon, levels=(replace(level, markers=markers),)) if settings.seed == 7 else dungeon

    monkeypatch.setattr(fairest, "generate", first_is_lopsided)
    monkeypatch.setattr(fairest, "GAMES", 40)
    monkeypatch.setattr(fairest, "GAMES_A_LOOK", 20)
    result = run(f"generate {FLAG} --seed 7 --fairest --out -")
    assert "in 20 simulated games. Uneven." in result.stderr and "in 40 simulated games. Kept." in result.stderr
    assert "--seed 7-2 without" in result.stderr
    assert result.stdout_bytes == run(f"generate {FLAG} --seed 7-2 --out -").stdout_bytes


def test_both_the_wins_and_the_race_must_be_even_and_play_stops_when_they_are_not(stage):
    even, uneven = [1, 2], [1, 1, 2]
    played = stage(owl=(uneven, even), owl2=(even, uneven), owl3=([1, 2, None], even), owl4=(even, even))
    run(f"kit {FLAG} --seed owl --fairest --quick --out kit")
    assert played == {"owl": 200, "owl2": 200, "owl3": 2000, "owl4": 0}
    assert json.loads(Path("kit/dungeon.json").read_bytes())["settings"]["seed"] == "owl-3"


def test_if_none_is_even_the_nearest_is_kept_and_the_host_is_told(stage):
    stage(owl=([1], [1, 2]), owl2=([1] * 6 + [2] * 5, [1, 2]), owl3=([1, 1, 2], [1, 2]))
    result = run(f"generate {FLAG} --seed owl --fairest --out -")
    assert "None proved even. Seed owl-2 came nearest" in result.stderr
    assert json.loads(result.stdout)["settings"]["seed"] == "owl-2"


def test_a_later_seed_that_does_not_fit_is_passed_over(stage, monkeypatch):
    def generate(settings, table):
        if settings.seed == "owl-2":
            raise delvekit.DelvekitError("No plan fits.")
        return delvekit.generate(settings, table)

    stage(owl=([1], [1]), owl2=(), owl3=([1, 2], [1, 2]))
    monkeypatch.setattr(fairest, "generate", generate)
    assert "Seed owl-3: the entrances differ by 0 points" in run(f"generate {FLAG} --seed owl --fairest").stderr


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("generate --count 2", "Leave out either that or --count"),
        ("generate --players 1", "two players or more"),
        ("kit --system room-decks", "needs DungeonCrawl"),
        ("kit saved.json", "--fairest cannot change a saved dungeon"),
    ],
)
def test_it_is_refused_where_it_has_no_use(command, words):
    assert words in run(f"{command} --fairest", status=2).stderr
    assert not list(Path().iterdir())
