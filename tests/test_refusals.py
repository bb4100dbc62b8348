"""Every mend that is offered is taken, in the terminal, on the page and from Python, and must work."""

import ast
import io
import json
import re
import shlex
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from PIL import Image
from test_check import two_rooms
from test_importing import HALLS, watabou
from werkzeug.datastructures import MultiDict

import delvekit
from delvekit import Change, DelvekitError, Printing, Settings, Table
from delvekit.cli import main
from delvekit.table_sizes import typed_table
from delvekit.units import Units
from delvekit.web.server import create_app
from delvekit.web.workers import Workers

ROOT = Path(__file__).parents[1]
FIXTURE = ROOT / "tests" / "fixtures" / "version-1.json"
PARTY = ROOT / "docs" / "examples" / "party.toml"
NOT_FOR_THE_PAGE = re.compile(r"`|--[a-z]|\$\.|delvekit [a-z]|Relabel|\(\)")

REQUESTS = [
    "--seed 1 --table 24x24 --scale 1.25in",
    "--seed 2 --table 50x50cm --players 3",
    "--table 20x20 --players 3",
    "--seed 1 --players 9",
    "--seed 1 --players 2 --table 999x999",
    "--seed 1 --players 2 --entrances 1",
    "--seed 1 --players 2 --chambers 2",
    "--seed 1 --players 2 --encounters 99",
    "--seed 1 --players 2 --candidates 5",
    "--seed 1 --players 2 --portals 1",
    "--seed 1 --players 2 --portals 0 --vault",
    "--seed 1 --players 2 --tiles standard --tiles blocks",
    "--seed 1 --players 6 --tiles standard",
    "--seed 1 --players 2 --tiles expansion",
    "--seed 1 --system hero-quest --table 40x40cm --scale 30mm",
    "--seed 1 --system hero-quest --vault",
    "--seed 1 --system double-decker --board 6x7 --table 9x9 --scale 25mm",
    "--seed 1 --system double-decker --board 4x7",
    "--seed 1 --system room-decks --table 12x12 --scale 1.25in",
    "--seed 1 --system room-decks --players 1 --competitive",
    "--seed 1 --system room-decks --objective 'stolen bel'",
]


@pytest.fixture(scope="module")
def client():
    workers = Workers()
    yield create_app(workers).test_client()
    workers.close()


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def pairs(typed):
    """Flags and their values, as a query."""
    parts = (shlex.split(part) for part in typed.split("--")[1:])
    return MultiDict((flag, value[0] if value else "1") for flag, *value in parts)


def as_words(query):
    switches = ("vault", "competitive", "no-widen", "fit", "features")
    return [
        word for flag, value in query.items(multi=True) for word in [f"--{flag}", value][: 1 + (flag not in switches)]
    ]


def mended(query, mend):
    query = query.copy()
    for flag, value in mend.items():
        query.setlist(flag, [] if value is None else value if isinstance(value, list) else [value])
    return query


def offers_in(message):
    """The mends in a terminal's sentence, read as a host would read them."""
    sentence = re.search(r"(?:works: |Use |(?=Leave out ))(.*?)\.(?: |$)", message.strip())[1]
    for offer in sentence.split(", or "):
        dropped, _, given = offer.partition("use ") if offer.lower().startswith("leave") else ("", "", offer)
        yield dict.fromkeys(re.findall(r"--([\w-]+)", dropped)) | dict(pairs(given).lists())


def take_each_in_the_terminal(command, typed):
    refused = run(*command, *shlex.split(typed), "--out", "-")
    assert refused.exit_code == 1
    for mend in offers_in(refused.output):
        again = run(*command, *as_words(mended(pairs(typed), mend)), "--out", "-")
        assert again.exit_code == 0, (refused.output, again.output)
    return refused.output


@pytest.mark.parametrize("typed", REQUESTS)
def test_every_mend_works_and_the_page_offers_the_terminals(client, typed):
    message = take_each_in_the_terminal(["generate"], typed)
    refused = client.get("/api/dungeon", query_string=pairs(typed))
    assert refused.status_code == 400
    assert not NOT_FOR_THE_PAGE.search(refused.json["error"] + "".join(refused.json["offers"]))
    if "--seed" in typed:
        offered = [mended(pairs(typed), mend) for mend in refused.json["mends"]]
        assert offered == [mended(pairs(typed), mend) for mend in offers_in(message)]
    else:
        for mend in refused.json["mends"]:
            assert "seed" in mend, "a search proves its mend for one seed only"
            assert client.get("/api/dungeon", query_string=mended(pairs(typed), mend)).status_code == 200


@pytest.mark.parametrize(
    ("content", "typed"),
    [
        (HALLS, "--seed 1 --table 40x50cm --scale 30mm"),
        (HALLS, "--seed 1 --encounters 99"),
        (watabou([(0, 0, 2, 3)]), "--seed 1 --players 6 --features"),
    ],
    ids=["a small table", "a count", "a small map"],
)
def test_every_mend_of_an_import_works(content, typed):
    Path("map.json").write_text(json.dumps(content))
    take_each_in_the_terminal(["import", "map.json"], typed)


def test_the_mend_of_a_restock_works():
    run("generate", "--players", "2", "--seed", "1", "--out", "d.json")
    take_each_in_the_terminal(["restock", "d.json"], "--seed 1 --chests 99")


def test_python_is_answered_in_keywords_and_squares_and_can_take_the_mend():
    settings = Settings(players=3, seed=1)
    with pytest.raises(DelvekitError, match=r"table of 19x19 squares.*table=Table\(") as refused:
        delvekit.generate(settings, Table(19, 19))
    problem = refused.value.problem
    assert (problem.cause, problem.setting, "--" in str(refused.value)) == ("no-room", "table", False)
    for mend in problem.mends:
        assert isinstance(mend, Change)
        values = dict(mend.values)
        table = values.pop("table", Table(19, 19))
        assert delvekit.check(delvekit.generate(replace(settings, **values), table)).fair


def test_a_host_who_typed_centimetres_hears_centimetres(client):
    terminal = run("kit", "--seed", "1", "--table", "50x50cm").output
    page = client.get("/api/check?seed=1&table=50x50cm").json["error"].replace("\N{NO-BREAK SPACE}", " ")
    assert "a table of 50x50 cm" in terminal
    assert "a table of 50 × 50 cm" in page
    assert not re.search(r"\d ?in\b", terminal + page)
    assert "table 61x76.2 cm" in run("generate", "--players", "2", "--seed", "1", "--table", "61x77cm").output


@pytest.mark.parametrize(
    ("scale", "inches"), [("1in", 1), ("25mm", 25 / 25.4), ("28mm", 28 / 25.4), ("30mm", 30 / 25.4), ("1.25in", 1.25)]
)
@pytest.mark.parametrize("typed", ["1x1in", "3x3cm"])
def test_an_offered_table_reads_back_as_just_the_squares_that_were_tried(scale, inches, typed):
    units = Units(scale, typed_table(typed))
    for side in range(2, 241):
        assert typed_table(units.as_typed(Table(side, side))).squares(inches) == (side, side)


def test_no_sentence_below_the_app_names_a_flag():
    for folder in ("basics", "exchange", "game", "generator", "layouts", "rules", "settings", "systems"):
        for file in (ROOT / folder).rglob("*.py"):
            texts = [node.value for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Constant)]
            assert not [text for text in texts if re.search(r"(^|\s)--[a-z]{3}|`delvekit ", str(text))], file


def zipped(**files):
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, content in files.items():
            bundle.writestr(f"a-kit/{name}.json", content)
    return archive.getvalue()


def picture(format):
    Image.new("L", (4, 4)).save(file := io.BytesIO(), format)
    return file.getvalue()


WRONG_FILES = {
    "is a PNG picture": picture("PNG"),
    "is a JPG picture": picture("JPEG"),
    "is a PDF": picture("PDF"),
    "is an SVG picture": b'<?xml version="1.0"?><svg/>',
    "is a zip with no dungeon in it": zipped(notes="{}"),
    "is a zip that is cut short": zipped(dungeon=FIXTURE.read_bytes())[:-40],
    "is too large": zipped(dungeon=" " * 9_000_000),
    "is cut short": FIXTURE.read_bytes()[:3000],
    "is a party file": PARTY.read_bytes(),
    "is a party file,": PARTY.read_bytes()[:-30],
    "is a hero file": PARTY.with_name("hero.toml").read_bytes(),
}


@pytest.mark.parametrize("words", WRONG_FILES)
def test_a_wrong_file_is_named_for_what_it_is(client, words):
    Path("given").write_bytes(WRONG_FILES[words])
    page = client.post("/api/open?upload=given", data=WRONG_FILES[words]).json["error"]
    for message in (run("check", "given").output, run("import", "given").output, page):
        assert f"given {words}" in message
        assert "UTF-8" not in message
    assert not NOT_FOR_THE_PAGE.search(page)


@pytest.mark.parametrize(
    ("command", "file", "words"),
    [
        ("party", FIXTURE, "is a Delvekit dungeon, not a party file"),
        ("hero", PARTY, "is a party file, not a hero file"),
        ("kit --theme", PARTY.with_name("house-rules.toml"), "It goes to `delvekit kit --rules`"),
        ("kit --rules", PARTY.with_name("features.toml"), "It goes to `delvekit kit --feature-file`"),
    ],
)
def test_one_of_our_files_in_the_place_of_another_is_sent_to_its_own(command, file, words):
    assert words in run(*command.split(), file).output


def test_a_map_given_to_check_is_sent_to_import():
    Path("map.json").write_text(json.dumps(HALLS))
    assert "`delvekit import` makes a dungeon of it" in run("check", "map.json").output


def test_a_kits_zip_opens_as_its_dungeon(client):
    Path("kit.zip").write_bytes(content := zipped(dungeon=FIXTURE.read_bytes(), other="{}"))
    assert run("check", "kit.zip").output == run("check", FIXTURE).output
    assert run("import", "kit.zip", "--out", "d.json").exit_code == 0
    assert delvekit.load("kit.zip") == delvekit.load("d.json") == delvekit.load(FIXTURE)
    assert client.post("/api/dungeon", data=content).data == Path("d.json").read_bytes()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"name": "x" * 121}, "“name” may have at most 120 characters"),
        ({"table": {"width": "wide", "height": 6}}, "“width” of “table” must be a whole number"),
        ({"table": {"width": 0, "height": 6}}, "must be at least 1"),
        ({"levels": [{"spaces": [{"id": "A", "kind": "hall", "cells": [[0, 0]]}]}]}, "“kind” of space 1 of level 1"),
        ({"levels": [{"spaces": [{"id": "A", "kind": "entry", "cells": [[0]]}]}]}, "needs a list of 2"),
        ({"levels": [{"spaces": []}]}, "needs at least 1"),
        ({"levels": [{}]}, 'level 1 lacks "spaces"'),
    ],
)
def test_the_page_says_in_plain_words_what_is_wrong_inside_a_file(client, change, words):
    error = client.post("/api/preview", data=json.dumps(two_rooms() | change)).json["error"]
    assert words in error
    assert not NOT_FOR_THE_PAGE.search(error)


def test_a_fault_has_its_cause_and_its_place():
    record = two_rooms()
    record["levels"][0]["markers"][2]["cells"] = [[8, 2]]
    Path("d.json").write_text(json.dumps(record))
    (problem,) = json.loads(run("check", "d.json", "--json").output)["problems"]
    assert (problem["cause"], problem["place"]) == ("marker", {"x": 8, "y": 2, "level": 1})


def flag_game():
    return json.loads(
        run("generate", "--players", "2", "--scenario", "capture-the-flag", "--seed", "1", "--out", "-").stdout
    )


def test_a_flag_game_with_no_candidates_is_unsound_and_a_restock_mends_it(client):
    record = flag_game()
    record["levels"][0]["markers"] = [each for each in record["levels"][0]["markers"] if each["kind"] != "objective"]
    Path("d.json").write_text(json.dumps(record))
    checked = run("check", "d.json", "--strict")
    assert (checked.exit_code, "delvekit restock" in checked.output) == (1, True)
    run("restock", "d.json", "--out", "mended.json")
    assert run("check", "mended.json", "--strict").exit_code == 0
    (mend,) = client.post("/api/check", data=json.dumps(record)).json["mends"]
    assert client.post("/api/check", query_string=mend, data=json.dumps(record)).json["fair"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"scenario": "capture the flag"}, 'write "capture-the-flag"'),
        ({"players": 1, "scenario": "death-match"}, "needs rivals"),
        ({"feature_table": "d99"}, "is not one of d66, d36"),
    ],
)
def test_settings_that_no_kit_can_follow_are_unsound(change, words):
    record = flag_game()
    record["settings"] |= change
    Path("d.json").write_text(json.dumps(record))
    checked = run("check", "d.json")
    assert (checked.exit_code, words in checked.output) == (1, True)


def test_a_vault_whose_own_portal_is_the_only_one_is_unsound():
    dungeon = delvekit.generate(Settings(players=2, seed=1, vault=True))
    (level,) = dungeon.levels
    vault = next(space for space in level.spaces if space.sealed)
    markers = [m for m in level.markers if m.kind != "portal"]
    markers += [replace(m, number=1) for m in level.markers_of("portal") if m.cells[0] in vault.cells]
    cut_off = replace(dungeon, levels=(replace(level, markers=tuple(markers)),))
    assert "no portal or secret door leads there" in delvekit.check(cut_off).faults[0]


def test_floor_behind_secret_doors_is_spoken_of_wherever_fairness_is(client):
    Path("map.json").write_text(json.dumps(HALLS))
    imported = run("import", "map.json", "--seed", "1", "--players", "2", "--out", "d.json").output
    (level,) = json.loads(Path("d.json").read_bytes())["levels"]
    blocked = {tuple(cell) for area in level["terrain"] if not area["passable"] for cell in area["cells"]}
    sealed = [
        space.get("sealed", False) for space in level["spaces"] for c in space["cells"] if tuple(c) not in blocked
    ]
    words = f"{sum(sealed) / len(sealed):.0%} of the floor lies behind secret doors"
    page = client.post("/api/check", data=Path("d.json").read_bytes()).json["remarks"][0]
    assert all(words in each for each in (imported, run("check", "d.json").output, page))


def test_python_may_spell_a_setting_as_a_host_would_type_it():
    loose = Settings(players="2", seed=" Moss", tiles="Standard", scenario="Snatch & Grab")
    clean = Settings(players=2, seed="moss", tiles=("standard",), scenario="snatch-and-grab")
    assert (dungeon := delvekit.generate(loose, ("24", 30))) == delvekit.generate(clean, Table(24, 30))
    assert delvekit.restock(dungeon, seed="Moss", chests="12") == delvekit.restock(dungeon, seed="moss", chests=12)
    assert delvekit.draw_map(dungeon, "pdf", printing=Printing(paper="A4")) == delvekit.draw_map(dungeon, "pdf")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: delvekit.generate(Settings(players="four")), "players must be a whole number"),
        (lambda: delvekit.generate(Settings(tiles=3)), "tiles must be a name or a path"),
        (lambda: delvekit.generate(table="30x44"), "table must be a Table"),
        (lambda: delvekit.generate(table=Table(0, 5)), "less than one square"),
        (lambda: delvekit.draw_map(delvekit.load(FIXTURE), printing=Printing(paper="Legal")), "one of a4, letter"),
        (lambda: delvekit.export(delvekit.load(FIXTURE), "image", ".", pixels=70.5), "pixels must be a whole number"),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused_by_its_keyword(call, words):
    with pytest.raises(DelvekitError, match=words):
        call()


@pytest.mark.parametrize("table", [Table(241, 40), Table(40, 241)], ids=["wide", "long"])
def test_one_side_that_is_too_long_is_enough_to_refuse_a_table(table):
    with pytest.raises(DelvekitError, match="can use at most"):
        delvekit.generate(Settings(players=2, seed=1), table)
