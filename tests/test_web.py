"""The routes for dungeons, through Flask's client. What they give is held against the commands."""

import base64
import io
import json
import re
import shlex
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from PIL import Image
from pypdf import PdfReader
from test_importing import HALLS

import delvekit
from delvekit.cli import main
from delvekit.layouts.file import encode
from delvekit.settings.exporting import EXPORT_FORMATS
from delvekit.settings.rule_sets import systems
from delvekit.web.server import create_app
from delvekit.web.workers import Workers

SMALL = "players=2&seed=7"
KIT = f"{SMALL}&paper=letter"
DOC = (Path(__file__).parents[1] / "docs" / "web.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def client():
    workers = Workers()
    yield create_app(workers).test_client()
    workers.close()


def unzipped(response):
    with zipfile.ZipFile(io.BytesIO(response.data)) as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def run(command):
    result = CliRunner().invoke(main, shlex.split(command)[1:], catch_exceptions=False)
    assert result.exit_code == 0, result.output


def test_a_query_gives_the_dungeon_of_the_api_however_it_is_typed(client):
    settings = delvekit.Settings(players=2, seed="crypt", scenario="snatch-and-grab")
    typed = {"players": " 2", "seed": "Crypt ", "scenario": "Snatch & Grab", "table": "70 × 90 cm", "name": ""}
    assert client.get("/api/dungeon", query_string=typed).data == encode(
        delvekit.generate(settings, delvekit.Table(27, 35))
    )


def test_the_page_offers_every_flag_of_the_kit_command_that_is_no_file(client):
    offered = {option["flag"] for option in client.get("/api/options").json["options"]}
    flags = {flag.opts[0][2:] for flag in main.commands["kit"].params if flag.opts[0].startswith("--")}
    files = {flag.opts[0][2:] for flag in main.commands["kit"].params if flag.metavar in ("FILE", "FOLDER")}
    buttons = {"fairest"}  # it is too slow to be a setting, which every request would obey
    assert offered == flags - files - buttons | {"restock", "upload", "no-widen", "fit"}


def test_the_zip_is_the_kit_that_the_shown_command_writes(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (command,) = client.get(f"/api/preview?{KIT}").json["commands"]
    run(f"{command} --out kit")
    assert unzipped(client.get(f"/api/kit.zip?{KIT}")) == {p.name: p.read_bytes() for p in Path("kit").iterdir()}


def test_sheets_are_counted_and_pictured_as_they_print(client):
    sheets = client.get(f"/api/kit?{KIT}").json["sheets"]
    for name, count in sheets.items():
        pages = PdfReader(io.BytesIO(client.get(f"/api/kit/{name}?{KIT}").data)).pages
        assert (len(pages), sorted(pages[0].mediabox[2:])) == (count, [612, 792])
    thumbnails = client.get(f"/api/kit/tokens.pdf/thumbnails?{KIT}").json
    assert len(thumbnails) == sheets["tokens.pdf"]
    assert max(Image.open(io.BytesIO(base64.b64decode(thumbnails[0].partition(",")[2]))).size) < 200
    assert max(Image.open(io.BytesIO(client.get(f"/api/kit/tokens.pdf/1.png?{KIT}").data)).size) > 1000
    last = sheets["tokens.pdf"]
    statuses = [client.get(f"/api/kit/tokens.pdf/{number}.png?{KIT}").status_code for number in (0, last, last + 1)]
    assert statuses == [404, 200, 404]
    for missing in ("kit/nothing.pdf", "kit/map.png/thumbnails", "export/doc"):
        assert client.get(f"/api/{missing}?{KIT}").status_code == 404


def test_two_sided_decks_take_a_sheet_for_two_pages(client):
    query = "system=room-decks&players=1&seed=1&backs=duplex"
    kit = client.get(f"/api/kit?{query}").json
    pages = PdfReader(io.BytesIO(client.get(f"/api/kit/decks.pdf?{query}").data)).pages
    assert len(pages) == kit["pages"]["decks.pdf"] == 2 * kit["sheets"]["decks.pdf"]
    assert kit["pages"]["tiles.pdf"] == kit["sheets"]["tiles.pdf"]


@pytest.mark.parametrize("format", EXPORT_FORMATS)
def test_an_export_is_the_apis(client, tmp_path, format):
    pixels = {} if format in ("text", "graphml") else {"pixels": 32}
    files = delvekit.export(delvekit.generate(delvekit.Settings(players=2, seed=7)), format, tmp_path, **pixels)
    response = client.get(f"/api/export/{format}", query_string={"players": 2, "seed": 7, **pixels})
    assert unzipped(response) == {file.relative_to(tmp_path).as_posix(): file.read_bytes() for file in files}


def test_an_export_can_leave_out_the_grid(client, tmp_path):
    dungeon = delvekit.generate(delvekit.Settings(players=2, seed=7))
    files = delvekit.export(dungeon, "uvtt", tmp_path, pixels=20, grid=False)
    response = client.get(f"/api/export/uvtt?{SMALL}&pixels=20&no-grid=true")
    assert unzipped(response) == {file.name: file.read_bytes() for file in files}


@pytest.mark.parametrize(
    ("query", "source"),
    [
        (f"{SMALL}&restock=5&table=80x100cm&scale=30mm&scenario=crusade", "seed"),
        ("restock=5&scenario=crusade&upload=my cave.json", "saved"),
        ("players=2&seed=3&restock=5&upload=-halls.json", "imported"),
    ],
)
def test_the_shown_commands_make_the_shown_dungeon(client, tmp_path, monkeypatch, query, source):
    monkeypatch.chdir(tmp_path)
    saved, foreign = client.get(f"/api/dungeon?{SMALL}").data, json.dumps(HALLS).encode()
    Path("my cave.json").write_bytes(saved)
    Path("-halls.json").write_bytes(foreign)
    body = {"saved": saved, "imported": foreign}.get(source)
    how = {"method": "POST" if body else "GET", "data": body}
    preview = client.open(f"/api/preview?{query}", **how).json
    *steps, kit = preview["commands"]
    for step in steps:
        run(step)
    assert preview["source"] == source
    assert Path(shlex.split(kit)[2]).read_bytes() == client.open(f"/api/dungeon?{query}", **how).data


def test_a_saved_file_reads_the_same_from_windows(client):
    saved = client.get(f"/api/dungeon?{SMALL}").data
    assert client.post("/api/dungeon", data=b"\xef\xbb\xbf" + saved.replace(b"\n", b"\r\n")).data == saved


def test_each_entrance_reaches_first_the_containers_that_the_report_gives_it(client):
    preview, level = client.get("/api/preview?seed=7").json, client.get("/api/dungeon?seed=7").json["levels"][0]
    reaches = [{tuple(cell) for cell in entrance["reach"]} for entrance in preview["plan"]["entrances"]]
    chests = [tuple(marker["cells"][0]) for marker in level["markers"] if marker["kind"] == "chest"]
    shares = [sum(1 / sum(c in other for other in reaches) for c in chests if c in reach) for reach in reaches]
    claim = next(each for each in client.get("/api/check?seed=7").json["measures"] if each["key"] == "claim")
    assert shares == pytest.approx(claim["values"], abs=0.01)


@pytest.mark.parametrize("system", systems())
def test_every_rule_set_shows_every_view_of_its_last_level(client, system):
    query = f"system={system}&{SMALL}"
    level = len(client.get(f"/api/dungeon?{query}").json["levels"])
    plans = [
        client.get(f"/api/preview?{query}&view={view}&level={level}").json["plan"]["svg"]
        for view in ("host", "player", "assembly")
    ]
    assert len(set(plans)) == 3
    assert all(len(ElementTree.fromstring(plan).findall(".//{*}path")) > 20 for plan in plans)
    assert client.get(f"/api/preview?{query}&level={level + 1}").json["options"] == ["level"]


def test_a_name_stays_text_in_the_map_and_in_the_files_name(client):
    name = '<b>Łódź</b> & "co" ../x'
    response = client.get("/api/map.svg", query_string={"players": 2, "seed": 7, "name": name, "view": "player"})
    assert ElementTree.fromstring(response.data).findtext("{*}title") == name
    assert not re.search(r"[<>/]|%2F|%3C", response.headers["Content-Disposition"])


@pytest.mark.parametrize(
    ("query", "flag"),
    [
        ("players=9", "players"),
        ("players=4&table=20x20in", "table"),
        ("players=4&table=24x24in&scale=1.25in", "table"),
        ("system=double-decker&scenario=crusade", "scenario"),
        ("system=double-decker&restock=1", "restock"),
    ],
)
def test_a_refusal_names_its_setting_and_its_mend_works(client, query, flag):
    asked = dict(pair.split("=") for pair in f"{query}&seed=7".split("&"))
    refused = client.get("/api/check", query_string=asked)
    assert (refused.status_code, refused.json["options"][0]) == (400, flag)
    mended = {key: value for key, value in (asked | refused.json["mends"][0]).items() if value is not None}
    assert client.get("/api/check", query_string=mended).json["sound"]


@pytest.mark.parametrize(
    ("query", "body", "words"),
    [
        ("playrs=3", None, "Did you mean players?"),
        ("players=three", None, "whole number"),
        ("table=big", None, "like 30x44in"),
        ("vault=perhaps", None, "1 or 0"),
        (f"name={'x' * 500}", None, "too long"),
        ("name=a%00b", None, "cannot be printed"),
        ("no-widen=1", None, "cannot change a generated dungeon"),
        ("upload=notes.txt", b"shopping list", "notes.txt"),
        ("upload=deep.json", b"[" * 100_000, "deep.json"),
        ("upload=photo.png", b"\x89PNG\r\n\x1a\n\xff\xfe", "photo.png"),
        ("upload=cut.json", b'{"format": "delvekit-dungeon", "version": 1}', "cut.json"),
        ("upload=empty.json", b"", "empty.json"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_refused_in_words(client, query, body, words):
    response = client.open(f"/api/dungeon?{query}", method="GET" if body is None else "POST", data=body)
    assert response.status_code == 400
    assert words in response.json["error"]


def test_a_ticked_set_can_be_printed_from_the_page(client):
    files = unzipped(client.get("/api/tileset/expansion.zip?paper=letter"))
    assert sorted(PdfReader(io.BytesIO(files["tiles.pdf"])).pages[0].mediabox[2:]) == [612, 792]
    assert client.get("/api/tileset/mine.zip").status_code == 404


def test_each_view_of_the_map_has_a_picture_and_a_name_of_its_own(client):
    maps = [client.get(f"/api/map.svg?{SMALL}&view={view}") for view in ("host", "player", "assembly")]
    assert len({each.headers["Content-Disposition"] for each in maps}) == len({each.data for each in maps}) == 3
    assert len(PdfReader(io.BytesIO(client.get(f"/api/map.pdf?{SMALL}&view=assembly").data)).pages) == 1


def test_a_dungeon_remembers_its_scale(client):
    saved = client.get(f"/api/dungeon?{SMALL}&scale=1.25in").data
    assert client.post("/api/preview", data=saved).json["table"] == [30, 37.5]
    other = client.post("/api/preview?scale=1in", data=saved).json
    assert (other["table"], other["commands"]) == ([24, 30], ["delvekit kit dungeon.json --scale 1in"])


def test_the_docs_name_every_route(client):
    for rule in client.application.url_map.iter_rules():
        if rule.rule.startswith("/api/"):
            pattern = re.sub(r"<.*?>", "[A-Z]+", rule.rule.replace(".", r"\."))
            assert re.search(f"`{pattern}`", DOC), rule.rule
