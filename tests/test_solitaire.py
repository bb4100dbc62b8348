"""DungeonCrawl for one player."""

import re

import pytest
from msgspec.structs import replace
from referee import Referee
from saved import faults_of, kit_of, made, pages_of, record_of

import delvekit
from delvekit import DelvekitError, Printing, Settings, edits

OTHER_PEOPLE = re.compile(
    r"rival|(previous|each|every|other) (player|party)|players (take|roll)|parties|on (your|the) right|clockwise"
    r"|goes (first|next)|seat|Clever critters",
    re.IGNORECASE,
)


def alone(scenario="basic", **settings):
    return made("dungeoncrawl", 4, players=1, scenario=scenario, **settings)


def words_of(pdf):
    return " ".join(" ".join(pages_of(pdf)).split())


@pytest.mark.parametrize(
    ("scenario", "settings", "printing"),
    [
        ("basic", {}, {"quick": True}),
        ("capture-the-flag", {}, {"walls": "flat"}),
        ("crusade", {"tiles": ("standard",)}, {}),
    ],
)
def test_a_kit_has_the_critters_steps_and_speaks_of_nobody_else(scenario, settings, printing):
    dungeon = alone(scenario, **settings)
    assert Referee(record_of(dungeon)).uneven() == []
    kit = {name: words_of(pdf) for name, pdf in kit_of(dungeon, **printing).items()}
    assert {name: found[0] for name, text in kit.items() if (found := OTHER_PEOPLE.search(text))} == {}
    assert "Delvekit’s own rule" in kit["guide"] and "nearest standing hero" in kit["guide"]
    assert "You win" in kit["guide"] and "Running the critters" in kit["cards"]


def test_the_cards_of_a_solitaire_kit_are_not_reused_for_two(tmp_path):
    delvekit.save(alone(), earlier := tmp_path / "earlier.json")
    pair = replace(alone(), settings=replace(alone().settings, players=2))
    delvekit.write_kit(pair, tmp_path / "kit", Printing(quick=True, since=str(earlier)))
    assert "previous player" in words_of((tmp_path / "kit" / "cards.pdf").read_bytes())


@pytest.mark.parametrize("scenario", ["death-match", "snatch-and-grab"])
def test_a_scenario_for_rivals_is_refused_at_every_door(scenario):
    with pytest.raises(DelvekitError, match="needs rivals") as refusal:
        delvekit.generate(Settings(players=1, scenario=scenario, seed=4))
    assert [mend.values for mend in refusal.value.problem.mends] == [{"scenario": "basic"}, {"players": 2}]
    with pytest.raises(DelvekitError, match="needs rivals"):
        delvekit.restock(alone(), scenario=scenario, seed=1)
    with pytest.raises(DelvekitError, match="needs rivals"):
        delvekit.edit(alone(), edits.SetUp(scenario=scenario))
    record = record_of(alone())
    record["settings"]["scenario"] = scenario
    assert "needs rivals" in faults_of(record)


def test_alone_only_the_goal_wins():
    report = delvekit.playtest(alone(), 24, seed=1, cores=1)
    assert 0 < report.seats[0].wins <= report.endings["no-tokens"] < 1
    assert report.fights > 2 and not OTHER_PEOPLE.search(report.verdict_words + report.action_words)


def test_a_blank_plan_for_one_is_rolled_and_restocked():
    blank = delvekit.blank_dungeon(Settings(players=1))
    dungeon = delvekit.restock(delvekit.edit(blank, edits.RollRest(1)).dungeon, scenario="crusade", seed=1)
    report = delvekit.check(dungeon)
    assert dungeon.settings.players == 1 and report.fair
    assert not OTHER_PEOPLE.search(" ".join(reading.label for reading in report.fairness.readings))
