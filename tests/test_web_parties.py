"""The routes for parties."""

import io
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from delvekit.cli import main
from delvekit.web.server import create_app
from delvekit.web.workers import Workers

EXAMPLE = Path(__file__).parents[1] / "docs" / "examples" / "party.toml"


@pytest.fixture(scope="module")
def client():
    return create_app(Workers()).test_client()


@pytest.fixture
def party():
    return tomllib.loads(EXAMPLE.read_text(encoding="utf-8"))


def test_a_party_over_its_points_is_counted_but_not_printed(client, party):
    count = client.post("/api/party", json=party).json
    assert (count["cost"], count["budget"], count["faults"]) == (8, 8, [])
    party["members"].append({"name": "Tam", "class": "thief", "race": "human"})
    count = client.post("/api/party", json=party).json
    assert (count["cost"], count["members"][-1]["cost"], len(count["faults"])) == (9, 1, 1)
    for route in ("party.pdf", "party.toml"):
        assert count["faults"][0] in client.post(f"/api/{route}", json=party).json["error"]


def test_the_file_gives_the_command_the_same_sheet(client, party, tmp_path):
    party["name"] = 'The "Late" <Shift> \\ #1'
    (file := tmp_path / "party.toml").write_bytes(client.post("/api/party.toml", json=party).data)
    flags = ["--paper", "letter", "--colour", "blue", "--out", str(tmp_path / "sheet.pdf")]
    CliRunner().invoke(main, ["party", str(file), *flags], catch_exceptions=False)
    sheet = client.post("/api/party.pdf?paper=letter&colour=blue", json=party).data
    assert sheet == (tmp_path / "sheet.pdf").read_bytes()
    assert PdfReader(io.BytesIO(sheet)).metadata.title == party["name"]


@pytest.mark.parametrize("build", ["standard", "points"])
def test_a_rolled_party_is_legal_at_every_level_and_repeats(client, build):
    for level in client.get("/api/party/options").json["levels"]:
        first, second = (client.get(f"/api/party/random?seed=3&build={build}&level={level}").json for _ in range(2))
        assert first == second
        assert client.post("/api/party", json=first).json["faults"] == []


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{}", b"\xff", b"[" * 40_000, b" " * 60_000, b'{"members": [3]}'], ids=len
)
def test_what_is_no_party_is_refused(client, body):
    response = client.post("/api/party", data=body)
    assert (response.status_code, "party" in response.json["error"]) == (400, True)


@pytest.mark.parametrize("value", [None, 1.5, -1, 10**30, [], [None], {"a": 1}, "", True], ids=repr)
def test_a_value_of_the_wrong_kind_is_a_fault_and_no_failure(client, party, value):
    for key in ("name", "class", "race"):
        wrong = party | {"members": [party["members"][0] | {key: value}]}
        assert client.post("/api/party", json=wrong).json["faults"]
    for key in ("equipment", "improvements", "goodies"):
        wrong = party | {"members": [party["members"][0] | {key: value}]}
        assert client.post("/api/party", json=wrong).status_code == 200


def test_a_party_file_opens_whole_and_is_written_back_whole(client):
    text = 'player = "Łucja"\n' + EXAMPLE.with_name("party-veterans.toml").read_text(encoding="utf-8").replace(
        "player =", "#"
    )
    opened = client.post("/api/party/open", data=text).json
    assert (opened["player"], opened["games"]) == ("Łucja", tomllib.loads(text)["games"])
    assert client.post("/api/party/open", data=client.post("/api/party.toml", json=opened).data).json == opened


def test_a_fault_says_whose_it_is_in_words_for_a_form(client, party):
    party["build"], party["members"][1]["name"] = "standard", ""
    problems = client.post("/api/party", json=party).json["problems"]
    assert {"member": 1, "words": "name is missing."} in problems
    assert not any("=" in problem["words"] for problem in problems)
