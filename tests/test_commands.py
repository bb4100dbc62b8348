"""The commands, run as a host would run them."""

import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
from click.testing import CliRunner
from PIL import Image

import delvekit
from delvekit.cli import main
from delvekit.rules.rulebook import load_rulebook
from delvekit.settings.dungeon import SCENARIOS

PDFS = ["guide.pdf", "tiles.pdf", "tokens.pdf", "characters.pdf", "cards.pdf", "templates.pdf"]
MAIN_JOB = ["kit", "--players", "4", "--scenario", "capture-the-flag", "--seed", "7"]


def run(*arguments, code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def texts(file):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(file)]


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    return folder, run(*MAIN_JOB, "--out", folder)


def test_the_kit_has_its_files_and_the_summary_counts_them(kit):
    folder, summary = kit
    assert sorted(files_in(folder)) == sorted([*PDFS, "dungeon.json", "map.svg", "map.png"])
    dungeon, cover = delvekit.load(folder / "dungeon.json"), texts(folder / "guide.pdf")[0]
    for words in (dungeon.name, "seed 7", "30x44", f"widest gap is {delvekit.check(dungeon).fairness.widest.gap:.1f}"):
        assert words in summary
    for name in PDFS:
        sheets = len(pypdfium2.PdfDocument(folder / name))
        assert re.search(rf"{name} +{sheets} sheets", summary)
        assert f"{name} {sheets} " in cover
    sheets = sum(len(pypdfium2.PdfDocument(folder / name)) for name in PDFS[:-1])
    minutes = sum(map(int, re.findall(r"(\d+) min$", summary, re.MULTILINE)))
    assert re.search(rf"for this game +{sheets} sheets +{minutes} min of work, as an estimate", summary)


@pytest.mark.parametrize("name", PDFS)
def test_pages_are_a4_with_clear_margins(kit, name):
    for page in pypdfium2.PdfDocument(kit[0] / name):
        assert sorted(page.get_size()) == pytest.approx([595.28, 841.89], abs=0.01)
        picture = page.render(scale=1).to_pil().convert("L")
        left, top, right, bottom = picture.point(lambda grey: 255 * (grey < 245)).getbbox()
        assert min(left, top, picture.width - right, picture.height - bottom) >= 17


def test_the_guide_has_this_game_in_it(kit):
    guide = " ".join(texts(kit[0] / "guide.pdf"))
    rulebook, dungeon = load_rulebook(), delvekit.load(kit[0] / "dungeon.json")
    scenario = rulebook.scenarios["capture-the-flag"]
    for line in (
        *rulebook.setup,
        *scenario.rules,
        scenario.victory,
        *rulebook.exit_options.values(),
        *rulebook.scoring,
    ):
        assert " ".join(line.replace("**", "").replace("a die for", "a d4 for").split()) in guide
    assert "4 Portal 4 5 A random entrance" in guide
    for reading in delvekit.check(dungeon).fairness.readings:
        assert " ".join([reading.label, *(f"{value:.1f}" for value in reading.values)]) in guide


def test_the_command_in_the_guide_gives_the_same_bytes_under_any_hash_seed(kit, tmp_path):
    command = re.search(r"delvekit (kit --.*? --table \S+)", " ".join(texts(kit[0] / "guide.pdf")))[1]
    for hash_seed, arguments in (("1", shlex.split(command)), ("2", ["kit", kit[0] / "dungeon.json"])):
        out, env = tmp_path / hash_seed, {**os.environ, "PYTHONHASHSEED": hash_seed}
        subprocess.run([sys.executable, "-m", "delvekit", *arguments, "--out", out], env=env, check=True, cwd=tmp_path)
        assert files_in(out) == files_in(kit[0])


def test_an_edited_dungeon_is_printed_with_its_true_gaps_and_no_seed_command(kit, tmp_path):
    record = json.loads((kit[0] / "dungeon.json").read_bytes())
    markers = record["levels"][0]["markers"]
    for special in [marker for marker in markers if marker["kind"] == "special"][1:]:
        markers.remove(special)
    (tmp_path / "dungeon.json").write_text(json.dumps(record))
    assert "Not fair" in run("kit", tmp_path / "dungeon.json", "--paper", "Letter", "--out", tmp_path)
    guide = " ".join(texts(tmp_path / "guide.pdf"))
    assert "Not quite" in guide
    assert "--seed" not in guide
    assert pypdfium2.PdfDocument(tmp_path / "guide.pdf")[0].get_size() == (612, 792)


def test_the_guide_says_what_to_reroll_when_no_die_fits_the_entrances(tmp_path):
    run("kit", "--players", "2", "--entrances", "3", "--seed", "1", "--walls", "flat", "--out", tmp_path)
    assert "rolls a d4 (reroll above 3)" in " ".join(texts(tmp_path / "guide.pdf"))


def test_a_name_stays_text_and_makes_a_safe_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = '../<b>Łucja & "Дракон"</b> **x**'
    run("kit", "--players", "2", "--portals", "0", "--walls", "flat", "--name", name)
    [folder] = tmp_path.iterdir()
    assert folder.name == "b-łucja-дракон-b-x-kit"
    assert name in texts(folder / "guide.pdf")[0]
    assert "URTS" not in " ".join(texts(folder / "guide.pdf"))
    assert ElementTree.parse(folder / "map.svg").find("{*}title").text == name


def test_a_kit_replaces_its_own_files_and_no_others(kit, tmp_path):
    for name, content in {**files_in(kit[0]), "notes.txt": b"mine"}.items():
        (tmp_path / name).write_bytes(content)
    run("kit", "--players", "2", "--seed", "1", "--out", tmp_path)
    assert (tmp_path / "notes.txt").read_bytes() == b"mine"
    assert delvekit.load(tmp_path / "dungeon.json").settings.players == 2
    Image.new("L", (4, 4)).save(tmp_path / "map.png")
    before = files_in(tmp_path)
    assert "map.png is in the way" in run(*MAIN_JOB, "--out", tmp_path, code=1)
    assert files_in(tmp_path) == before


def test_a_full_disk_leaves_the_old_kit_whole(kit, monkeypatch):
    before, real_open = files_in(kit[0]), Path.open

    def failing_open(path, mode="r", *args, **kwargs):
        if mode == "xb" and path.name.endswith("-3.part"):
            raise OSError(28, "No space left on device")
        return real_open(path, mode, *args, **kwargs)

    monkeypatch.setattr(Path, "open", failing_open)
    assert "No space left" in run("kit", "--players", "2", "--out", kit[0], code=1)
    assert files_in(kit[0]) == before


def test_generate_counts_on_from_its_seed(tmp_path):
    run("generate", "--players", "2", "--seed", "8", "--count", "3", "--out", tmp_path / "many")
    run("generate", "--players", "2", "--seed", " 010", "--out", tmp_path / "one.json")
    many = files_in(tmp_path / "many")
    assert sorted(many) == ["dungeon-10.json", "dungeon-8.json", "dungeon-9.json"]
    assert many["dungeon-10.json"] == (tmp_path / "one.json").read_bytes()


def test_with_no_seed_one_is_shown(tmp_path):
    shown = re.search(r"seed (\d+)", run("generate", "--players", "2", "--out", tmp_path / "d.json"))[1]
    assert delvekit.load(tmp_path / "d.json").settings.seed == int(shown)


@pytest.mark.parametrize(
    ("typed", "squares"),
    [
        ("30x44", (30, 44)),
        ("30 X 44 in", (30, 44)),
        ('30"×44"', (30, 44)),
        ("76x112cm", (29, 44)),
        ("3x4ft", (36, 48)),
        ("1,2x0,9m", (47, 35)),
    ],
)
def test_table_sizes_as_people_type_them(tmp_path, typed, squares):
    run("generate", "--players", "2", "--scenario", "Snatch & Grab", "--table", typed, "--out", tmp_path / "d.json")
    assert delvekit.load(tmp_path / "d.json").table == delvekit.Table(*squares)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["kit", "--table", "big"], 2, "30x44in"),
        (["kit", "--table", "999x999"], 1, "at most a table of 240x240 in"),
        (["kit", "--players", "9"], 1, "--players 6"),
        (["kit", "--scenario", "picnic"], 2, "crusade"),
        (["kit", "missing.json"], 1, "Cannot read missing.json"),
        (["kit", "saved.json", "--seed", "3"], 2, "--seed cannot change"),
    ],
)
def test_bad_requests_write_nothing(tmp_path, monkeypatch, arguments, code, words):
    monkeypatch.chdir(tmp_path)
    assert words in run(*arguments, code=code)
    assert not files_in(tmp_path)


def test_maps_in_three_formats(kit, tmp_path):
    saved = kit[0] / "dungeon.json"
    run("map", saved, "--out", tmp_path / "host.svg")
    run("map", saved, "--out", tmp_path / "host.PNG")
    run("map", saved, "--view", "player", "--out", tmp_path / "player.pdf")
    assert "Encounters" in "".join(ElementTree.parse(tmp_path / "host.svg").getroot().itertext())
    assert min(Image.open(tmp_path / "host.PNG").size) > 1000
    [page] = texts(tmp_path / "player.pdf")
    assert "Entrances" in page
    assert "Encounters" not in page
    assert ".svg" in run("map", saved, "--out", tmp_path / "map.gif", code=1)


def test_every_scenario_is_offered():
    assert list(SCENARIOS) == list(load_rulebook().scenarios)


def test_every_extra_reaches_the_kit_and_leaves_with_it(tmp_path):
    examples, out = Path(__file__).parents[1] / "docs" / "examples", tmp_path / "kit"
    summary = run(
        *("kit", "--players", "2", "--seed", "3", "--vault", "--table", "38x38in", "--scale", "1.25in"),
        *("--theme", "Ink-Saver", "--bestiary", "--cut-files", "--out", out),
        *("--rules", examples / "house-rules.toml", "--party", examples / "party.toml"),
    )
    assert "table 37.5x37.5 in" in summary
    assert delvekit.load(out / "dungeon.json").table == delvekit.Table(30, 30)
    assert len(list(out.glob("cut-files/*.svg"))) == len(pypdfium2.PdfDocument(out / "tiles.pdf"))
    hero = tomllib.loads((examples / "party.toml").read_text(encoding="utf-8"))["members"][0]["name"]
    assert hero.upper() in " ".join(texts(out / "tokens.pdf")).upper()
    guide = " ".join(texts(out / "guide.pdf"))
    for words in ("The vault", "count squares", "bestiary.pdf", "--table 37.5x37.5in", "--party party.toml"):
        assert words in guide
    assert str(examples) not in guide

    (out / "cut-files" / "tiles-mine.svg").write_text("<svg/>")
    run("kit", "--players", "2", "--seed", "3", "--walls", "poster", "--out", out)
    assert "Trim and tape" in " ".join(texts(out / "guide.pdf"))
    assert not (out / "bestiary.pdf").exists()
    assert [file.name for file in (out / "cut-files").iterdir()] == ["tiles-mine.svg"]


def test_the_guide_explains_the_ground_and_names_the_rooms(kit):
    guide, level = " ".join(texts(kit[0] / "guide.pdf")), delvekit.load(kit[0] / "dungeon.json").levels[0]
    hazards = {area.kind for area in level.terrain} & {"lava", "chasm", "deep-water", "shallow-water", "bridge"}
    assert hazards
    ground = guide.partition("The ground")[2].partition("Place the tokens")[0]
    assert all(kind.replace("-", " ").capitalize() in ground for kind in hazards)
    assert all(f"{space.name} {space.note}" in guide for space in level.spaces if space.name)


def test_a_letter_that_the_font_lacks_gets_a_warning(tmp_path):
    assert "Warning: the font has no 龍" in run("kit", "--players", "2", "--name", "龍 Hall", "--out", tmp_path)


def test_a_guide_spends_no_sheet_on_a_few_lines(tmp_path):
    """On Letter, the list of tile sheets and the closing commands are each a little too long for their page."""
    dungeon = ["--players", "6", "--scenario", "crusade", "--seed", "25", "--vault", "--features"]
    run("kit", *dungeon, "--paper", "letter", "--out", tmp_path)
    pages = texts(tmp_path / "guide.pdf")
    assert pages[1].startswith("Cut and fold")
    assert "What is on each tile sheet" in pages[1]
    assert pages[-1].startswith("The rooms")
    assert "Make it again" in pages[-1]
