"""Nothing that a person made or changed is replaced or removed."""

import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pypdf
import pytest
from click.testing import CliRunner
from PIL import Image
from test_check import two_rooms

import delvekit
from delvekit.basics.checksums import unsealed
from delvekit.cli import main
from delvekit.settings.exporting import EXPORT_FORMATS

FIXTURE = Path(__file__).parent / "fixtures" / "version-1.json"
PARTY = Path(__file__).parents[1] / "docs" / "examples" / "party.toml"
SMALL = ["--players", "2", "--walls", "flat"]


def run(*words, code=0):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def files_in(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in Path(folder).rglob("*.*")}


def add_note(file):
    Path(file).write_text(json.dumps(json.loads(Path(file).read_bytes()) | {"my note": "The altar talks."}, indent=4))


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    run("kit", *SMALL, "--seed", "40", "--out", folder := tmp_path_factory.mktemp("kit"))
    return folder


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def kit(made):
    return Path(shutil.copytree(made, "e"))


def test_a_kit_of_the_same_name_gets_a_folder_of_its_own(kit):
    add_note(kit / "dungeon.json")
    first = kit.rename(f"{run('generate', '--players', '2', '--seed', '71').split()[-1].removesuffix('.json')}-kit")
    before = files_in(first)
    assert f"{first}-2" in run("kit", *SMALL, "--seed", "71")
    assert files_in(first) == before
    assert f"{first}-2" in run("kit", *SMALL, "--seed", "71", "--paper", "letter"), "a dungeon keeps its own folder"


@pytest.mark.parametrize(
    "command",
    [
        "generate --players 2 --name Same --seed {seed}",
        "generate --players 2 --count 1 --seed 1 --chests 1{seed}",
        "generate --players 2 --name Alike --seed {seed} --out sub/",
        "restock saved.json --seed 1 --chests 1{seed}",
        "export alike-{seed}.json --format text",
        "party --colour {seed}",
    ],
)
def test_no_default_name_lands_on_other_work(command):
    for seed in (1, 2):
        run("generate", "--players", "2", "--name", "Alike", "--seed", seed, "--out", f"alike-{seed}.json")
    shutil.copy("alike-1.json", "saved.json")
    run(*command.format(seed=1).split())
    first = files_in(".")
    run(*command.format(seed=2).split())
    second = files_in(".")
    assert first.items() < second.items()
    run(*command.format(seed=2).split())
    assert files_in(".") == second, "the same again needs no new name"


def test_the_players_map_and_the_hosts_never_take_each_others_name():
    shutil.copy(FIXTURE, "d.json")
    assert [run("map", "d.json", "--view", view).split()[-1] for view in ("player", "host", "player")] == [
        "d.png",
        "d-2.png",
        "d.png",
    ]


def test_a_kit_leaves_the_file_that_it_was_made_from(kit):
    add_note(kit / "dungeon.json")
    before = (kit / "dungeon.json").read_bytes()
    run("kit", kit / "dungeon.json", "--walls", "flat", "--scale", "30mm", "--out", kit)
    assert (kit / "dungeon.json").read_bytes() == before


def retouched(content):
    image = Image.open(io.BytesIO(content))
    image.putpixel((0, 0), (1, 2, 3))
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def filled_in(content):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(content))
    writer.update_page_form_field_values(writer.pages[0], {"party 1 player": "Łucja"})
    writer.write(file := io.BytesIO())
    return file.getvalue()


EDITS = {
    "dungeon.json": lambda content: content.replace(b'"story": "', b'"story": "Mine. '),
    "map.svg": lambda content: content.replace(b"</svg>", b"<circle r='1'/></svg>"),
    "map.png": retouched,
    "characters.pdf": filled_in,
    "guide.pdf": lambda content: content + b"1 0 obj (a note that a viewer added) endobj\n%%EOF\n",
}


@pytest.mark.parametrize("name", EDITS)
def test_an_edited_file_stops_the_next_kit(kit, name):
    (kit / name).write_bytes(EDITS[name]((kit / name).read_bytes()))
    before = files_in(kit)
    assert f"{name} is in the way" in run("kit", *SMALL, "--seed", "71", "--out", kit, code=1)
    assert files_in(kit) == before


@pytest.mark.parametrize("format", EXPORT_FORMATS)
def test_an_export_replaces_its_untouched_files_and_no_edited_one(format):
    for seed in (1, 2):
        dungeon = delvekit.generate(delvekit.Settings(players=2, seed=seed, name="Alike"))
        files = delvekit.export(dungeon, format, "out", pixels=20)
    assert not Path("out/earlier-files").exists()
    files[0].write_bytes(edited := files[0].read_bytes() + b"\n")
    with pytest.raises(delvekit.DelvekitError, match="changed since"):
        delvekit.export(dungeon, format, "out", pixels=20)
    assert files[0].read_bytes() == edited


def test_files_with_no_checksum_are_kept_as_copies(kit):
    for name, content in files_in(kit).items():
        (kit / name).write_bytes(unsealed(content))
    (kit / "bestiary.pdf").write_bytes((kit / "cards.pdf").read_bytes())
    before = files_in(kit)
    said = run("kit", *SMALL, "--seed", "71", "--out", kit)
    assert (kit / "bestiary.pdf").read_bytes() == before.pop("bestiary.pdf")
    same = {
        name: before.pop(name)
        for name in ("cards.pdf", "characters.pdf")
        if unsealed((kit / name).read_bytes()) == before[name]
    }
    assert files_in(kit / "earlier-files") == before, f"only {list(same)} hold nothing that the new kit lacks"
    assert said.count("A copy is kept") == len(before) >= 6
    assert "bestiary.pdf is no part" in said


def test_a_file_of_the_first_release_is_kept_when_python_saves_over_it(caplog):
    shutil.copy(FIXTURE, "d.json")
    delvekit.save(delvekit.generate(delvekit.Settings(players=2, seed=1)), "d.json")
    assert Path("earlier-files/d.json").read_bytes() == FIXTURE.read_bytes()
    assert "A copy is kept" in caplog.text


def test_a_kit_in_a_sets_folder_costs_the_set_nothing():
    run("tileset", "standard", "--out", "box")
    before = files_in("box")
    assert "was written for a tile set" in run(
        "kit", "--tiles", "standard", "--players", "2", "--seed", "1", "--out", "box"
    )
    run("kit", "--tiles", "standard", "--players", "2", "--seed", "2", "--out", "box")
    after = files_in("box")
    assert after["tiles.pdf"] == before["tiles.pdf"]
    assert set(before.values()) <= set(after.values())


def test_a_filled_sheet_is_never_printed_over():
    shutil.copy(PARTY, "party.toml")
    run("party", "--out", "party.pdf")
    Path("party.pdf").write_bytes(filled := filled_in(Path("party.pdf").read_bytes()))
    assert "in the way" in run("party", "party.toml", "--out", "party.pdf", code=1)
    assert "party-2.pdf" in run("party", "party.toml")
    assert Path("party.pdf").read_bytes() == filled


@pytest.mark.parametrize(
    "command", ["generate --players 2", f"restock {FIXTURE}", f"map {FIXTURE}", "party", "theme stone"]
)
def test_an_out_that_ends_in_a_slash_is_a_folder(command):
    run(*command.split(), "--out", "sub/")
    assert len(files_in("sub")) == 1


def test_an_export_says_which_options_it_has_no_use_for():
    assert "ignores the choice of pixels and grid" in run(
        "export", FIXTURE, "--format", "text", "--pixels", "50", "--no-grid"
    )
    assert "ignores" not in run("export", FIXTURE, "--format", "text")


def test_a_saved_dungeon_prints_at_the_scale_that_its_table_was_measured_in():
    run("generate", "--players", "2", "--seed", "1", "--table", "30x38", "--scale", "1.25in", "--out", "d.json")
    assert "table 30x37.5 in, scale 1.25in" in run("kit", "d.json", "--walls", "flat", "--out", "kit")
    assert "1.25 in" in pypdf.PdfReader("kit/guide.pdf").pages[0].extract_text()


@pytest.mark.parametrize(
    ("error", "code"),
    [(PermissionError(13, "Permission denied"), 1), (KeyboardInterrupt(), 130)],
    ids=["open", "Ctrl-C"],
)
def test_a_stop_while_new_files_take_their_places_brings_the_old_ones_back(monkeypatch, error, code):
    Path("row.json").write_text(json.dumps(two_rooms()))
    export = ["export", "row.json", "--format", "image", "--out", "maps", "--pixels"]
    run(*export, 20)
    before, real_replace, placed = files_in("maps"), Path.replace, []

    def replace(path, target):
        if path.suffix == ".part":
            if placed:
                raise error
            placed.append(target)
        return real_replace(path, target)

    monkeypatch.setattr(Path, "replace", replace)
    run(*export, 21, code=code)
    assert files_in("maps") == before
    placed.clear()
    run(*export, 21, "--out", "new", code=code)
    assert not Path("new").exists()


THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
import delvekit

def draw(number):
    dungeon = delvekit.generate(delvekit.Settings(players=2, seed=40))
    delvekit.write_kit(dungeon, f"kit-{number}", delvekit.Printing(walls="flat"))
    delvekit.export(dungeon, "tiled", f"tiled-{number}", pixels=8)

sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(4) as pool:
    list(pool.map(draw, range(4)))
"""


def test_four_threads_write_what_one_does(made):
    """In a new process, since the fonts are at their weakest while they are first being read."""
    subprocess.run([sys.executable, "-c", THREADS], check=True)
    for number in range(4):
        assert files_in(f"kit-{number}") == files_in(made)
        assert files_in(f"tiled-{number}") == files_in("tiled-0")
