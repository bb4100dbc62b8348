"""`delvekit playtest`, its report and its page in the guide."""

import json
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from saved import pages_of
from test_importing import HALLS, imported

import delvekit
from delvekit.cli import main
from delvekit.game.statistics import judge, margin

PARTY = Path(__file__).parent.parent / "docs" / "examples" / "party.toml"


def run(command, status=0):
    result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout if status == 0 else result.stderr


@pytest.fixture(scope="module")
def flag():
    return delvekit.generate(delvekit.Settings(players=2, seed=7, scenario="capture-the-flag"))


@pytest.fixture(autouse=True)
def folder(flag, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    delvekit.save(flag, "flag.json")


def test_the_report_agrees_with_its_log_on_any_number_of_cores():
    printed = run("playtest flag.json --games 12 --seed owl --json --cores 1 --log one.jsonl")
    assert run("playtest flag.json --games 12 --seed owl --json --cores 3 --log three.jsonl") == printed
    assert Path("one.jsonl").read_bytes() == Path("three.jsonl").read_bytes()
    assert run("playtest flag.json --games 12 --seed bat --json") != printed

    report, log = json.loads(printed), [json.loads(line) for line in Path("one.jsonl").read_bytes().splitlines()]
    ends = [line for line in log if line["event"] == "GameEnded"]
    wins, rounds = Counter(end["winner"] for end in ends), sorted(end["round"] for end in ends)
    assert [end["game"] for end in ends] == list(range(1, 13)) and report["games"] == 12
    assert [(each["number"], each["wins"]) for each in report["entrances"]] == [(n, wins[n] / 12) for n in (1, 2)]
    assert report["undecided"] == wins[None] / 12
    assert sum(seat["wins"] for seat in report["seats"]) + report["undecided"] == pytest.approx(1)
    assert rounds[5] <= report["rounds"]["median"] <= rounds[6]
    assert 0 < report["minutes"]["low"] <= report["minutes"]["median"] <= report["minutes"]["high"]
    assert report["fights"] == sum(line["event"] == "CrittersCame" for line in log) / 12
    assert report["wiped_out"] == sum(line["event"] == "WipedOut" for line in log) / 12
    reached = Counter(line["number"] for line in log if line["event"] == "SiteReached")
    assert {site["number"]: site["games"] for site in report["candidates"] if site["games"]} == reached
    assert report["decisions"] > sum(line["event"] == "Moved" for line in log) / 2
    assert all(line["words"].endswith((".", "!", "”")) for line in log)


def test_the_words_say_that_it_is_simulated_and_estimated():
    printed = " ".join(run("playtest flag.json --games 6 --exit d --heat-map heat.svg").split())
    assert "Bots played 6 simulated games with exit option D" in printed
    assert "an estimated" in printed and "5 s a move" in printed
    assert "Uneven" not in printed, "six games show nothing"
    assert "6 simulated games" in " ".join(ElementTree.parse("heat.svg").getroot().itertext())


@pytest.mark.parametrize("entrances", [2, 4, 6])
@pytest.mark.parametrize("games", [50, 2000])
def test_noise_is_seldom_called_bias(entrances, games):
    random = Random(f"{entrances}/{games}")
    trials = (Counter(random.choices(range(entrances), k=games)) for _ in range(100))
    verdicts = Counter(judge([wins[n] for n in range(entrances)], games)[0] for wins in trials)
    assert verdicts["uneven"] + verdicts["slightly-uneven"] <= 10
    assert (verdicts["even"] == 0) == (games == 50), "too few games cannot show that a dungeon is even"


def test_real_bias_is_called_bias_and_margins_are_for_95_in_100():
    assert judge([620, 500, 480, 400], 2000)[0] == "uneven"
    assert margin(500, 2000) == pytest.approx(1.96 * (0.25 * 0.75 / 2000) ** 0.5, rel=0.01)
    assert margin(0, 10) > 0.1


def test_a_real_party_plays_in_every_game():
    Path("party.toml").write_bytes(PARTY.read_bytes())
    run("playtest flag.json --games 3 --party party.toml --log log.jsonl")
    log = [json.loads(line) for line in Path("log.jsonl").read_bytes().splitlines()]
    assert [line["game"] for line in log if line["event"] == "Entered" and line["name"] == "Brakka"] == [1, 2, 3]


def test_what_is_not_played_is_listed():
    Path("house.toml").write_text('[[traps]]\nroll = 2\ntext = "A net drops."\n')
    run("generate --players 2 --seed 7 --features --out features.json")
    listed = run("playtest features.json --games 1 --rules house.toml").partition("Not played:")[2]
    assert "Dungeon Features" in listed and "traps chart, roll 2" in listed


def test_an_edited_dungeon_is_played_as_it_stands():
    saved = json.loads(Path("flag.json").read_bytes())
    level = saved["levels"][0]
    level["markers"] = [marker for marker in level["markers"] if marker["kind"] != "encounter"]
    Path("bare.json").write_text(json.dumps(saved))
    fights = [json.loads(run(f"playtest {name}.json --games 10 --json"))["fights"] for name in ("bare", "flag")]
    assert fights[0] < fights[1] / 2


def test_an_imported_map_is_played():
    delvekit.save(imported(HALLS).dungeon, "halls.json")
    report = json.loads(run("playtest halls.json --games 2 --json"))
    assert report["fights"] > 0 and sum(each["wins"] for each in report["entrances"]) + report["undecided"] == 1


@pytest.mark.parametrize(
    ("making", "options", "words"),
    [
        ("--system room-decks", "", "Only DungeonCrawl can be playtested"),
        ("--players 2", "--exit B", "--exit has no use in Basic"),
        ("--players 2", "--hidden-flag", "--hidden-flag has no use in Basic"),
        ("--players 2", "--temper sulky", "greedy, bold, careful"),
        ("--players 2", "--log other.json", "other.json"),
        ("--players 2", "--heat-map heat.gif", ".svg, .png or .pdf"),
    ],
)
def test_a_bad_request_is_refused_before_any_game(making, options, words):
    run(f"generate {making} --seed 1 --out other.json")
    before = Path("other.json").read_bytes()
    assert words in run(f"playtest other.json --games 100000 {options}", 1)
    assert Path("other.json").read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="it has no process groups")
def test_ctrl_c_stops_every_worker_and_leaves_no_half_log():
    command = [sys.executable, "-m", "delvekit", "playtest", "flag.json", "--games", "100000", "--log", "log.jsonl"]
    # A test run that was started in the background ignores Ctrl-C, and so would its children.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True, preexec_fn=heed
    ) as playing:
        while not any(path.is_file() and path.stat().st_size for path in Path().rglob("*") if path.name != "flag.json"):
            assert playing.poll() is None
            time.sleep(0.05)
        os.killpg(playing.pid, signal.SIGINT)
        complaint = playing.communicate(timeout=60)[1]  # which waits for every worker, since they share the pipe
    assert playing.returncode == 130 and "Traceback" not in complaint
    assert [path.name for path in Path().iterdir()] == ["flag.json"]


def test_the_kit_gains_a_page_with_the_same_figures(flag, monkeypatch):
    monkeypatch.setattr("delvekit.kit.KIT_GAMES", 10)
    delvekit.write_kit(flag, "kit", delvekit.Printing(playtest=True, walls="flat"))
    report = delvekit.playtest(flag, 10)
    pages = [" ".join(page.split()) for page in pages_of("kit/guide.pdf")]
    (page,) = [text for text in pages if "10 simulated games" in text]
    assert report.verdict_words in page and report.length_words in page
