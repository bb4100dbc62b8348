"""Recruits, the log of games and the league table."""

import datetime
import shlex
import shutil
import tomllib
from pathlib import Path

import pypdfium2
import pytest
from click.testing import CliRunner

from delvekit import DelvekitError
from delvekit.cli import main
from delvekit.rules.parties.campaign import Events
from delvekit.rules.parties.recording import record_game
from delvekit.rules.parties.writing import party_text

FILE = Path("party.toml")


@pytest.fixture(autouse=True)
def examples(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[1] / "docs" / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def run(command, code=0):
    result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def saved():
    return tomllib.loads(FILE.read_text("utf-8-sig"))


def test_a_finished_game_is_logged_in_the_text_and_survives_being_written_afresh():
    text, game = FILE.read_text("utf-8"), {"dungeon": 'The "Pit"', "date": datetime.date(2026, 3, 14)}
    first = record_game(text, Events(survived=["all"]), **game, winner="the late shift", gold=0)
    second = record_game(first.text, Events(survived=["all"]), **game, winner="Them", gold=-500)
    entry = {"date": "2026-03-14", "dungeon": 'The "Pit"'}
    log = [entry | {"won": True, "gold": 0}, entry | {"winner": "Them", "gold": -500}]
    assert tomllib.loads(second.text)["log"] == tomllib.loads(party_text(second.party, ""))["log"] == log
    assert second.party.games == 2 and set(text.splitlines()) <= set(second.text.splitlines())
    with pytest.raises(DelvekitError, match="fate"):
        record_game(text, Events(), **game, winner=None)


def test_the_league_ranks_by_wins_and_then_gold():
    shutil.copy(FILE, "third.toml")
    run("record party.toml --survived all --won --gold 900 --dungeon '**Salt**' --date 2026-03-14")
    run("record party-veterans.toml --survived all --winner 'The Late Shift' --gold 4000 --date 2026-03-14")
    run("record party.toml --died Brakka --died Dorrum --died Łucja --gold 100 --date 2026-03-21")
    lines = run("league third.toml party-veterans.toml party.toml ./party.toml --out league.pdf").splitlines()
    assert [(line.split()[0], *line.split()[-6:-2]) for line in lines[1:4]] == [
        ("1", "2", "1", "1,000", "900"),
        ("2", "1", "0", "4,000", "4,000"),
        ("3", "0", "0", "0", "-"),
    ]
    (page,) = (page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument("league.pdf"))
    assert "2026-03-14 **Salt** The Late Shift 900 The Late Shift" in page and "3 games not in the log" in page


def test_a_long_log_runs_on_and_loses_no_game():
    games = "".join(
        f'[[log]]\ndate = 2026-01-01\ndungeon = "Hall {n}."\nwinner = "The Late Shift"\n' for n in range(90)
    )
    FILE.write_text(FILE.read_text("utf-8") + games, "utf-8")
    assert run("league party.toml --out league.pdf").splitlines()[1].split()[-6:-4] == ["90", "90"]
    pages = [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument("league.pdf")]
    assert len(pages) == 3 and all(f"Hall {n}." in "".join(pages) for n in range(90))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_recruit_takes_a_dead_heros_place_and_goodies(newline):
    FILE.write_bytes(FILE.read_text("utf-8").replace("\n", newline).encode())
    run("record party.toml --survived all --won")
    run("record party.toml --died Łucja --survived rest --recruit Pip Thief halfling --give Łucja 'magic cloak' Pip")
    pip = {"name": "Pip", "class": "thief", "race": "halfling", "goodies": ["Magic Cloak"], "replaces": "Łucja"}
    assert saved()["members"][-1] == pip
    text = FILE.read_bytes().decode()
    assert text.rindex("[[members]]") < text.index("[[log]]") and text.count("\n") == text.count(newline)
    assert "none is free" in run("record party.toml --recruit Tom human thief", 1)


def test_a_party_that_was_wiped_out_can_recruit_even_in_a_file_of_inline_tables():
    heroes = ", ".join(f'{{name = "{name}", class = "thief", race = "human"}}' for name in "ABC")
    FILE.write_text(f'name = "Us"\nbuild = "points"\nlog = []\nMembers = [{heroes}]')
    run("record party.toml --died A --died B --died C --gold -1500")
    assert "Every member is dead" in run("record party.toml --survived all", 1)
    run("record party.toml --recruit D elf mage")
    assert (saved()["Members"][-1]["name"], saved()["log"][0]["gold"], saved()["games"]) == ("D", -1500, 1)


def test_a_member_typed_below_the_log_is_kept():
    run("record party.toml --died Łucja --survived rest --won")
    FILE.write_text(FILE.read_text("utf-8") + '\n[[members]]\nname = "Tom"\nclass = "mage"\nrace = "human"\n', "utf-8")
    run("record party.toml --survived all --won")
    assert (saved()["members"][-1]["rnd"], len(saved()["log"])) == (1, 2)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--survived all --recruit Pip elf thief", "none is free"),
        ("--died Wren --survived rest --recruit Pip elf mage", "has one mage"),
        ("--died Wren --survived rest --recruit wren elf thief", "has this name"),
        ("--died Wren --survived rest --recruit Pip elf theif", 'Did you mean "thief"'),
        ("--survived all --date 14/3/26", "like 2026-03-14"),
        ("--survived all --gold 12345678", "six digits"),
        ("--spend Wren dv --won", "fate"),
    ],
)
def test_a_mistake_changes_nothing(options, words):
    before = Path("party-veterans.toml").read_bytes()
    assert words in run(f"record party-veterans.toml {options}", 1)
    assert Path("party-veterans.toml").read_bytes() == before
