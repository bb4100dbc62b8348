"""The estimates of play and of length, and `--minutes`."""

import math
import re
from statistics import median

import numpy as np
import pytest
from card_reading import squeezed
from click.testing import CliRunner
from msgspec.structs import replace
from saved import kit_of, text_of
from stock import SCENARIOS, stock

import delvekit
from delvekit import DelvekitError, Settings, Table, generate
from delvekit.cli import main
from delvekit.game.board import ON_FOOT, Board
from delvekit.game.ground import Ground, Way
from delvekit.game.paths import Search
from delvekit.generator.estimate import deal_of, forecast, forecast_of
from delvekit.generator.estimate.survey import Survey
from delvekit.generator.goals import EvenRace, EvenWalks
from delvekit.generator.rerolling import reroll
from delvekit.generator.token_floor import TokenFloor
from delvekit.layouts.measures import MEASURES

FLAG = "capture-the-flag"


@pytest.fixture(scope="module")
def flag():
    return generate(Settings(players=2, seed=7, scenario=FLAG))


def test_every_goal_moves_one_token_as_it_judges_them_all(flag):
    inches, rest, among = TokenFloor(flag.levels[0].without_tokens()).inches, [3, 40, 77, 90], np.arange(0, 100, 7)
    hands, walks = np.array([[*rest, spot] for spot in among]).T, [EvenWalks(each, inches) for each in MEASURES]
    for goal in (*walks, EvenRace(inches)):
        assert goal.cost_with(rest, among) == pytest.approx(goal.cost(hands))
    for goal in walks:
        assert goal.gaps_with(rest, among) == pytest.approx([goal.gap(list(hand)) for hand in hands.T])


@pytest.mark.parametrize("seed", range(5))
def test_the_survey_sees_and_walks_as_the_engine_does(seed):
    level = stock(3, seed).levels[0]
    survey, ground = Survey(level), Ground(board := Board(level), {})
    cells = sorted(survey.index, key=survey.index.get)
    squares = [board.square[cell] for cell in cells]
    for start in range(0, len(cells), 23):
        (search := Search(ground.steps(Way(ON_FOOT, door=8)), [squares[start]])).nearest(0)
        # Only the engine may cross a doorway on the slant, which saves half an inch in nine.
        assert survey.inches[start] == pytest.approx([search.cost[square] / 2 for square in squares], rel=0.06)
        near = [n for n, cell in enumerate(cells) if math.dist(cell, cells[start]) <= 20]
        seen = ground.view(squares[start])
        assert survey.sees[start, near].tolist() == [bool(seen >> squares[n] & 1) for n in near]
        onward = survey.onward[start]
        assert (survey.inches[start, onward] + survey.inches[onward, range(len(cells))] == survey.inches[start]).all()


def test_the_estimate_foretells_a_lopsided_race():
    dungeon = generate(Settings(players=2, seed=4, scenario=FLAG))
    level, floor = dungeon.levels[0], TokenFloor(dungeon.levels[0])
    near = (floor.cells[np.abs(floor.inches[0] - 12).argmin()],)
    markers = tuple(replace(m, cells=near) if (m.kind, m.number) == ("objective", 1) else m for m in level.markers)
    dungeon = replace(dungeon, levels=(replace(level, markers=markers),))
    report, (wins, first) = delvekit.playtest(dungeon, 200, cores=1), forecast_of(dungeon).chances[0].T
    played = np.array([site.first[1] for site in report.candidates])
    assert np.abs(first[0] / first.sum(axis=0) - played).mean() < np.abs(0.5 - played).mean() / 2
    assert wins.sum(axis=0).mean() == pytest.approx(1 - report.undecided, abs=0.1)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_deals_are_estimated_together_as_they_are_alone(flag, scenario):
    survey = Survey(flag.levels[0])
    deal = deal_of(flag.levels[0], survey)
    other = {kind: survey.onward[squares, survey.tops[0]].astype(np.intp) for kind, squares in deal.items()}
    both = forecast(survey, scenario, {kind: np.vstack([deal[kind], other[kind]]) for kind in deal})
    alone = np.vstack([forecast(survey, scenario, each).chances for each in (deal, other)])
    assert both.chances == pytest.approx(alone, abs=1e-8)
    assert alone[0] != pytest.approx(alone[1])


def test_dungeons_are_dealt_to_be_even_by_the_estimate():
    """A deal that is only fair on foot has a spread of about 8 points."""
    assert median(forecast_of(stock(4, seed)).spreads[0] for seed in range(10)) < 0.03


def test_the_search_goes_on_while_no_floor_is_even():
    """The best of this seed's first five attempts has a spread of 10 points."""
    assert forecast_of(generate(Settings(seed=5015, scenario="death-match"))).spreads[0] < 0.05


def test_a_restock_goes_on_while_no_deal_is_even():
    """The best of its first four deals has a spread of over 5 points."""
    assert forecast_of(delvekit.restock(generate(Settings(seed=12, scenario=FLAG)), seed=1)).spreads[0] < 0.045


def test_a_reroll_compares_floors_as_a_new_dungeon_does():
    dungeons = (generate(Settings(seed=seed, scenario="death-match")) for seed in (1, 2, 3))
    assert max(forecast_of(reroll(each, ["C"], seed=1)).spreads[0] for each in dungeons) < 0.045


def test_minutes_sizes_the_game():
    short, long = (generate(Settings(players=2, seed=1, scenario=FLAG, minutes=minutes)) for minutes in (25, 35))
    assert len(long.levels[0].markers_of("encounter")) > 2 * len(short.levels[0].markers_of("encounter"))
    played = [delvekit.playtest(dungeon, 30, cores=1).minutes.median for dungeon in (short, long)]
    assert played == pytest.approx([25, 35], rel=0.25)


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


def test_an_hour_is_too_short_for_basic_so_another_scenario_is_offered():
    with pytest.raises(DelvekitError) as refused:
        generate(Settings(seed=1, minutes=60))
    offer = refused.value.problem.mends[-1].values
    assert offer == {"scenario": FLAG}
    assert delvekit.check(generate(Settings(seed=1, minutes=60, **offer))).fair


def test_a_small_table_is_blamed_for_a_short_game():
    with pytest.raises(DelvekitError, match="on this table") as refused:
        generate(Settings(players=2, seed=1, scenario=FLAG, minutes=35), Table(24, 30))
    assert refused.value.problem.mends[1].values == {"table": None}


def test_the_summary_and_the_guide_give_one_length(flag, tmp_path):
    delvekit.save(flag, file := tmp_path / "flag.json")
    [words] = re.findall(r"an estimated \d+ minutes of play", CliRunner().invoke(main, ["check", str(file)]).output)
    assert squeezed(words) in text_of(kit_of(flag)["guide"])
