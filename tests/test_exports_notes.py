"""What exports tell the host: Foundry's journal, the icons' credit and notes on size. And several dungeons at once."""

import base64
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
import shapely
from click.testing import CliRunner
from hand_built import showcase, space
from msgspec.structs import replace
from PIL import Image

import delvekit
from delvekit.cli import main
from delvekit.exchange.exports import export_files
from delvekit.exchange.options import ExportOptions
from delvekit.exchange.size_notes import size_notes
from delvekit.exchange.uvtt import frame_of
from delvekit.layouts.model import Dungeon, Level, Link, Marker, Settings, Table

NAME, NOTE = "<b>Łucja’s</b> Den", 'A sign says "1 < 2 & <script>".'


def hall(length, name="Hall"):
    """A room with an entry at each end."""
    stairs = [space(id, "entry", x, 0, 4, 2) for id, x in (("1", 0), ("2", length - 4))]
    links = tuple(Link("open", tuple(((x, y), (x + 1, y)) for y in (0, 1))) for x in (3, length - 5))
    entrances = tuple(Marker("entrance", each.cells[:1], number=int(each.id)) for each in stairs)
    level = Level((space("A", "chamber", 4, 0, length - 8, 2), *stairs), links, markers=entrances)
    return Dungeon(name, Settings(players=2, source="donjon"), Table(length, 2), (level,))


def run(*words, code=0):
    result = CliRunner().invoke(main, ["export", *words])
    assert result.exit_code == code, result.output
    return result.output


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def foundry():
    spaces = (
        replace(space("A", "chamber", 0, 0, 6, 6), name=NAME, note=NOTE),
        replace(space("a", "corridor", 6, 2, 5, 2), name="Long Walk", note="It drips."),
    )
    markers = (
        Marker("trap", ((8, 2),), name="pit", hidden=True, note="Ten feet deep."),
        *(Marker("encounter", ((x, 0),), name="Rat") for x in (0, 1)),
    )
    level = Level(spaces, (Link("secret", (((5, 2), (6, 2)),)),), markers=markers)
    files = export_files(replace(hall(11), story="Long ago.", levels=(level,)), "foundry", ExportOptions("map", 20))
    return {kind: json.loads(files[f"map-{kind}.json"]) for kind in ("scene", "journal")}


def test_foundrys_journal_has_each_rooms_name_note_and_contents_as_text(foundry):
    pages = {
        page["name"]: list(ElementTree.fromstring(f"<div>{page['text']['content']}</div>").itertext())
        for page in sorted(foundry["journal"]["pages"], key=lambda page: page["sort"])
    }
    assert list(pages.items())[:-1] == [
        ("Story", ["Long ago."]),
        (f"A. {NAME}", [NOTE, "2 × Encounter: Rat", "Secret door to a"]),
        ("a. Long Walk", ["It drips.", "Trap: pit (hidden) — Ten feet deep.", "Secret door to A"]),
    ]
    assert "game-icons.net" in pages["Credits"][0]


def test_foundry_shows_names_and_notes_to_the_host_alone(foundry):
    scene, journal = foundry["scene"], foundry["journal"]
    assert journal["ownership"] == {"default": 0}
    assert all(page["ownership"] == {"default": -1} for page in journal["pages"])
    assert not scene.get("notes") and all(drawing["hidden"] is True for drawing in scene["drawings"])
    rooms = {"A": (2, 2, 8, 8), NAME: (2, 2, 8, 8), "a. Long Walk": (8, 4, 13, 6)}
    assert [drawing["text"] for drawing in scene["drawings"]] == list(rooms)
    for drawing in scene["drawings"]:
        x, y = drawing["x"] + drawing["shape"]["width"] / 2, drawing["y"] + drawing["shape"]["height"] / 2
        assert shapely.contains_xy(shapely.box(*rooms[drawing["text"]]), x / 20, y / 20)
        assert 8 <= drawing["fontSize"] <= 256


@pytest.mark.parametrize("format_name", ["uvtt", "foundry", "image", "tiled"])
def test_every_file_of_an_export_with_icons_credits_them(format_name):
    for path in delvekit.export(showcase(), format_name, "out", pixels=20):
        if path.suffix == ".png":
            with Image.open(path) as picture:
                picture.verify()
                words = picture.info["Copyright"]
        else:
            words = path.read_text(encoding="utf-8")
        assert all(name in words for name in ("RPG Awesome", "game-icons.net", "Material Design Icons")), path


@pytest.mark.parametrize("pixels", [None, 100])
def test_a_long_uvtt_keeps_the_grid_that_foundrys_importer_lays_and_says_what_that_costs(pixels, caplog):
    [path] = delvekit.export(hall(78), "uvtt", "out", pixels=pixels)
    file = json.loads(path.read_bytes())
    assert file["resolution"]["pixels_per_grid"] == 100
    assert Image.open(io.BytesIO(base64.b64decode(file["image"]))).width == 8200
    assert "8200 pixels long" in caplog.text and "ask for 99 pixels" in caplog.text


@pytest.mark.parametrize(
    ("format_name", "length", "words"),
    [
        ("uvtt", 400, "hall has 20 pixels a square, not the usual 100"),
        ("foundry", 400, "hall has 20 pixels a square, not the usual 100"),
        ("image", 400, "hall has 20 pixels a square, not the usual 70"),
        ("tiled", 130, "hall has 24 pixels a square, not the usual 64"),
    ],
)
def test_pixels_are_never_lowered_in_silence(format_name, length, words, caplog):
    delvekit.export(hall(12), format_name, "short")
    assert not caplog.text
    delvekit.export(hall(length), format_name, "long")
    assert words in caplog.text
    assert ("use the foundry format" in caplog.text) == (format_name == "uvtt")


def test_a_picture_that_owlbear_would_shrink_is_made_only_if_asked_for():
    wide = replace(hall(12), levels=(Level((space("A", "chamber", 0, 0, 120, 60),)),))
    assert [frame_of(wide.levels[0], pixels).pixels for pixels in (None, 100)] == [66, 100]
    [note] = size_notes(wide, "uvtt", ExportOptions("map", 100))
    assert "Owlbear" in note


def test_several_dungeons_get_a_folder_each_or_share_one_and_namesakes_are_kept_apart():
    for number, name in enumerate(["Hall", "HALL", "Cave"]):
        delvekit.save(hall(12 + number, name), f"{number}.json")
    for _ in range(2):
        run("0.json", "1.json", "2.json", "0.json", "--format", "text")
        run("0.json", "1.json", "2.json", "--format", "text", "--out", "all")
    widths = {path.as_posix(): len(path.read_text().split()[0]) for path in Path().rglob("*.txt")}
    expected = {"hall": 25, "hall-2": 27, "cave": 29}
    assert widths == {
        f"{folder}/{stem}.txt": width for stem, width in expected.items() for folder in ("all", f"{stem}-text")
    }


def test_a_dungeon_named_like_anothers_level_does_not_replace_it():
    deep = delvekit.generate(delvekit.Settings(system="double-decker", seed=1, name="Hall"))
    paths = delvekit.export([deep, hall(12, "Hall, level 1")], "text", "out")
    assert [path.stem for path in paths] == ["hall-level-1", "hall-level-2", "hall-level-1-2"]


@pytest.mark.parametrize("second", ["long.json", "missing.json"])
def test_if_one_of_several_is_refused_it_is_named_and_nothing_is_written(second):
    delvekit.save(hall(12), "short.json")
    delvekit.save(hall(500), "long.json")
    assert second in run("short.json", second, "--pixels", "20", code=1)
    assert sorted(path.name for path in Path().iterdir()) == ["long.json", "short.json"]
