"""The party and record commands, run as a player would run them."""

import codecs
import errno
import os
import re
import shlex
import shutil
import tomllib
from itertools import permutations
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from click.testing import CliRunner
from PIL import ImageChops

from delvekit.cli import main

DOCS = Path(__file__).parents[1] / "docs"
FILE = Path("party.toml")


@pytest.fixture(autouse=True)
def examples(tmp_path, monkeypatch):
    shutil.copytree(DOCS / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def run(command, code=0):
    result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def fields(path="party.pdf"):
    form = pypdf.PdfReader(path).get_fields()
    return {re.sub(r" \(.*\)", "", name).removeprefix("party 1 "): field["/V"] for name, field in form.items()}


def pages(path="party.pdf"):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path)]


def members(path=FILE):
    return {member["name"]: member for member in tomllib.loads(path.read_text("utf-8-sig"))["members"]}


def write(*names, top=""):
    tables = "".join(f'[[members]]\nname = "{name}"\nclass = "thief"\nrace = "human"\n' for name in names)
    FILE.write_text(f'name = "Us"\nbuild = "points"\n{top}\n{tables}', "utf-8")


def test_a_sheet_holds_the_totals():
    assert "costs 8 of 8 points" in run("party party.toml")
    sheet = fields()
    keys = ("character name", "class", "race", "mv", "av", "dv", "cd", "mr", "total wnd", "specialist")
    assert "|".join(sheet[f"member 3 {key}"] for key in keys) == "Łucja|Mage|Elf|10|1|3|d6|4|1|av5 d8"
    assert (sheet["name"], sheet["level"], sheet["member 1 av"]) == ("The Late Shift", "Basic +0", "6")
    assert sheet["member 4 character name"] == ""


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_goodies_are_in_one_size_and_in_full_beside_the_log(paper):
    run(f"party party-veterans.toml --paper {paper} --out party.pdf")
    widgets = [widget.get_object() for widget in pypdf.PdfReader("party.pdf").pages[0]["/Annots"]]
    assert len({widget["/DA"] for widget in widgets if "goodie" in widget["/T"]}) == 1
    assert (fields()["member 5 charges 2"], fields()["level"]) == ("4", "Heroic +2")
    _, standees = pages()
    assert all(words in standees for words in ("Wand of Fireballs", "2″ blast", "Goodies found, used and lost"))


def test_names_come_out_right_on_sheet_and_standee():
    names = ["Łucja", "Дракон", "O’Neil", "<Boss>", "**A** (b)"]
    write(*names)
    assert "Warning" not in run("party party.toml")
    assert [fields()[f"member {number} character name"] for number in range(1, 6)] == names
    assert all(name in pages()[1] for name in names)


def test_a_letter_that_the_font_lacks_gets_a_warning():
    write("Ann", "Bo", "龍")
    assert "Warning: the font has no 龍" in run("party party.toml")


def test_a_viewer_draws_what_is_filled_in():
    run("party party.toml")
    document = pypdfium2.PdfDocument("party.pdf")
    document.init_forms()
    page = document[0]
    filled, bare = (page.render(may_draw_forms=on, draw_annots=on).to_pil().convert("L") for on in (True, False))
    ink = ImageChops.difference(filled, bare)
    for widget in (each.get_object() for each in pypdf.PdfReader("party.pdf").pages[0]["/Annots"]):
        if widget["/T"].endswith("character name"):
            left, bottom, right, top = widget["/Rect"]
            darkest = ink.crop((left, ink.height - top, right, ink.height - bottom)).getextrema()[1]
            assert (darkest > 128) == bool(widget["/V"])


def test_a_blank_sheet_is_an_empty_form():
    run("party --out party.pdf")
    assert len(pages()) == 1
    assert set(fields().values()) == {"", "/Off"}


@pytest.mark.parametrize("scale", ["1in", "1.25in"])
def test_eight_members_get_a_second_sheet(scale):
    write(*(f"Hero {number}" for number in range(1, 9)))
    run(f"party party.toml --scale {scale}")
    assert (fields()["member 6 character name"], fields()["sheet 2 member 2 character name"]) == ("Hero 6", "Hero 8")
    assert all(f"Hero {number}" in "".join(pages()[2:]) for number in range(1, 9))


def test_a_random_party_prints_the_same_from_its_file():
    run("party --random --seed 3 --level elite --build points --out party.pdf")
    assert FILE.read_bytes() == (DOCS / "examples/party.toml").read_bytes()
    run("party party-2.toml")
    assert fields("party-2.pdf") == fields()


def test_a_typed_higher_level_party_keeps_the_goodies_rolled_for_it():
    write("Ann", "Bo", "Cy", top='level = "advanced"')
    assert "rolled at random" in run("party party.toml")
    first = fields()
    run("party party.toml")
    assert fields() == first
    news = run("record party.toml --survived all")
    kept = [goodie for member in members().values() for goodie in member.get("goodies", [])]
    assert len(kept) + news.count(" sold ") == 5
    assert all(goodie in " ".join(first.values()) for goodie in kept)


def test_house_goodies_reach_the_file_and_the_sheet():
    found = 'record party.toml --survived all --found Brakka "lucky saucepan"'
    assert "is not a goodie" in run(found, 1)
    run(f"{found} --rules house-rules.toml")
    run("party party.toml --rules house-rules.toml")
    assert fields()["member 1 dv"] == "7"
    assert "Lucky Saucepan" in pages()[1]


def test_a_kit_takes_several_parties():
    run("kit --players 3 --seed 7 --party party.toml --party party-veterans.toml --out kit")
    sheet = fields("kit/characters.pdf")
    assert [sheet["name"], sheet["party 2 name"], sheet["party 3 name"]] == ["The Late Shift", "O’Neil’s Crowbars", ""]
    assert all(name in "".join(pages("kit/tokens.pdf")) for name in ("Łucja", "Дракон", "<Boss>"))


def test_an_illegal_party_prints_nothing():
    FILE.write_text(FILE.read_text("utf-8").replace("mage", "mgae"), "utf-8")
    assert 'Łucja: "mgae" is not a class. Did you mean "mage"?' in run("party party.toml", 1)
    assert not Path("party.pdf").exists()


def test_goodies_change_hands():
    run(
        'record party.toml --died łucja --survived rest --give Łucja "magic cloak" Dorrum '
        '--lost Dorrum "magic weapon" --found Brakka "silver weapon (hand weapon)" --keep Brakka "silver weapon"'
    )
    brakka, dorrum, lucja = members().values()
    assert (brakka["equipment"], brakka["goodies"]) == ([], ["Silver Weapon (hand weapon)"])
    assert (dorrum["equipment"], dorrum["goodies"], dorrum["rnd"]) == ([], ["Magic Cloak"], 1)
    assert lucja["dead"]
    assert '# Keep her at the back.\n[[members]]\nname = "Łucja"' in FILE.read_text("utf-8")


def test_a_file_from_windows_stays_one():
    FILE.write_bytes(codecs.BOM_UTF8 + FILE.read_text("utf-8").replace("\n", "\r\n").encode())
    run("record party.toml --survived all")
    content = FILE.read_bytes()
    assert content.startswith(codecs.BOM_UTF8 + b"# Three")
    assert content.count(b"\n") == content.count(b"\r\n")
    assert members()["Łucja"]["rnd"] == 1


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        ("--survived all --dry-run", 0, "Brakka stayed alive"),
        ("", 2, "Say what happened"),
        ("--survived Brakka", 1, "What became of Dorrum, Łucja?"),
        ("--survived rest --died Braka", 1, 'Did you mean "Brakka"?'),
        ("--survived rest --died Brakka --revived Brakka", 1, "Choose one"),
        ("--survived all --spend Brakka av", 1, "has earned 1"),
        ("--survived all --lost Brakka 'magic cloak'", 1, "not among this hero's goodies"),
    ],
)
def test_a_dry_run_or_a_mistake_changes_nothing(options, code, words):
    before = folder()
    assert words in run(f"record party.toml {options}", code)
    assert folder() == before


@pytest.mark.parametrize(("owner", "step"), [(os, "fsync"), (Path, "replace")])
def test_a_failed_write_never_loses_the_file(monkeypatch, owner, step):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = folder()
    monkeypatch.setattr(owner, step, fail)
    assert "No space left on device. It is unchanged." in run("record party.toml --survived all", 1)
    assert folder() == before


def test_an_edit_that_is_saved_while_a_game_is_being_recorded_is_kept(monkeypatch):
    edited = folder() | {FILE.name: FILE.read_bytes() + b"# Dorrum owes Brakka a drink.\n"}
    monkeypatch.setattr(os, "fsync", lambda _: FILE.write_bytes(edited[FILE.name]))
    assert "Another program has just changed" in run("record party.toml --survived all", 1)
    assert folder() == edited


def test_the_commands_in_the_manual_work():
    manual = (DOCS / "parties.md").read_text("utf-8")
    commands = re.findall(r"^    delvekit ((?:party|record) .*)", manual, re.MULTILINE)
    assert len(commands) >= 5
    for command in commands:
        assert re.search("Saved|Recorded", run(command))


def test_what_is_recorded_does_not_depend_on_the_order_of_the_options():
    events = [
        '--found Brakka "wand of fireballs"',
        '--used Brakka "wand of fireballs x2"',
        '--give Brakka "wand of fireballs" Dorrum',
        '--give Dorrum "wand of fireballs" Łucja',
        '--give Łucja "magic cloak" Brakka',
    ]
    start, results = FILE.read_bytes(), set()
    for order in permutations(events[2:]):
        FILE.write_bytes(start)
        run(f"record party.toml --survived all {' '.join([*order, *events[:2]])}")
        results.add(FILE.read_bytes())
    assert len(results) == 1
    assert [goodie[:19] for goodie in members()["Łucja"]["goodies"]] == ["Wand of Fireballs ("]
    assert "not among this hero's goodies" in run('record party.toml --give Dorrum "magic boots" Brakka', code=1)
