"""The estimates of play and of length, and `--minutes`."""

import re
from statistics import median

import numpy as np
import pytest
from card_reading import squeezed
from click.testing import CliRunner
from saved import kit_of, text_of

import delvekit
from delvekit import DelvekitError, Settings, Table, generate
from delvekit.cli import main
from delvekit.generator.estimate import Estimate, tokens_on
from delvekit.generator.goals import EvenWalks
from delvekit.layouts.measures import MEASURES

FLAG = "capture-the-flag"


@pytest.fixture(scope="module")
def flag():
    return generate(Settings(players=2, seed=7, scenario=FLAG))


def test_every_goal_moves_one_token_as_it_judges_them_all(flag):
    floor, dealt = tokens_on(flag.levels[0])
    anywhere, rest, among = np.ones(len(floor.cells), bool), [3, 40, 77, 90], np.arange(0, 100, 7)
    goals = [EvenWalks(measure, floor.inches) for measure in MEASURES]
    for kind in dealt:
        goals += Estimate(floor, FLAG).goals(kind, {"objective": dealt["objective"]}, anywhere)
    assert len(goals) == len(MEASURES) + 3
    for goal in goals:
        hands = np.array([[*rest, spot] for spot in among]).T
        assert goal.cost_with(rest, among) == pytest.approx(goal.cost(hands))


def test_the_estimate_knows_who_gets_to_each_site_first(flag):
    floor, dealt = tokens_on(flag.levels[0])
    estimate, errors = Estimate(floor, FLAG), []
    for site, played in zip(dealt["objective"], delvekit.playtest(flag, 80, cores=1).candidates, strict=True):
        first = estimate.shares({**dealt, "objective": [site]})[1]
        errors.append((abs(first[0] / first.sum() - played.first[1]), abs(0.5 - played.first[1])))
    estimated, guessed = np.mean(errors, axis=0)
    assert estimated < guessed


def test_dungeons_are_dealt_to_be_even_by_the_estimate():
    spreads = []
    for seed in range(5):
        floor, dealt = tokens_on(generate(Settings(players=3, seed=seed, scenario="death-match")).levels[0])
        spreads.append(Estimate(floor, "death-match").spread(dealt))
    assert median(spreads) < 0.02


def test_minutes_sizes_the_game():
    short, long = (generate(Settings(players=2, seed=1, scenario=FLAG, minutes=minutes)) for minutes in (25, 40))
    assert len(long.levels[0].markers_of("encounter")) > 2 * len(short.levels[0].markers_of("encounter"))
    played = [delvekit.playtest(dungeon, 30, cores=1).minutes.median for dungeon in (short, long)]
    assert played == pytest.approx([25, 40], rel=0.25)


def test_the_shortest_game_for_a_crowd_can_be_made():
    with pytest.raises(DelvekitError) as refused:
        generate(Settings(players=6, seed=1, minutes=45))
    assert delvekit.check(generate(Settings(players=6, seed=1, **refused.value.problem.mends[0].values))).fair


@pytest.mark.parametrize(("minutes", "bound"), [(5, "at least"), (240, "at most")])
def test_a_length_out_of_reach_is_refused_with_the_nearest(minutes, bound):
    with pytest.raises(DelvekitError, match=f"Basic for 3 players takes {bound} about") as refused:
        generate(Settings(players=3, seed=1, minutes=minutes))
    nearest = refused.value.problem.mends[0].values["minutes"]
    assert delvekit.check(generate(Settings(players=3, seed=1, minutes=nearest))).fair


def test_a_small_table_is_blamed_for_a_short_game():
    with pytest.raises(DelvekitError, match="on this table") as refused:
        generate(Settings(players=2, seed=1, scenario=FLAG, minutes=40), Table(24, 30))
    assert refused.value.problem.mends[1].values == {"table": None}


def test_the_summary_and_the_guide_give_one_length(flag, tmp_path):
    delvekit.save(flag, file := tmp_path / "flag.json")
    [words] = re.findall(r"an estimated \d+ minutes of play", CliRunner().invoke(main, ["check", str(file)]).output)
    assert squeezed(words) in text_of(kit_of(flag)["guide"])
