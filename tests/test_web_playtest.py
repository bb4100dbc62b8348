"""The routes for playtests, held against the command. Nothing here depends on who wins."""

import json
import multiprocessing
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from delvekit.cli import main
from delvekit.web.server import create_app
from delvekit.web.workers import Workers

FLAG = {"players": 2, "seed": 7, "scenario": "capture-the-flag"}
TERMS = {"exit": "D", "dice": "owl", "hidden-flag": 1}


@pytest.fixture(scope="module")
def client():
    workers = Workers()
    yield create_app(workers).test_client()
    workers.close()


def test_the_report_and_its_games_are_those_of_the_command(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved = client.get("/api/dungeon", query_string=FLAG).data
    party = client.get("/api/party/random?seed=3").json | {"name": "<b>Owls</b>"}
    (tmp_path / "dungeon.json").write_bytes(saved)
    (tmp_path / "owls.toml").write_bytes(client.post("/api/party.toml", json=party).data)
    command = (
        "playtest dungeon.json --games 2 --exit D --seed owl --hidden-flag --party owls.toml --json --log log.jsonl"
    )
    printed = json.loads(CliRunner().invoke(main, command.split(), catch_exceptions=False).stdout)
    logged = [json.loads(line) for line in (tmp_path / "log.jsonl").read_bytes().splitlines()]

    def ask(route, **more):
        return client.post(f"/api/{route}", query_string=TERMS | {"party": json.dumps(party)} | more, data=saved)

    *steps, last = map(json.loads, ask("playtest/progress", games=2).data.splitlines())
    assert (steps[0], steps[-1]) == ({"played": 0}, {"played": 2})
    report = ask("playtest", games=2).json
    assert report == last["report"]
    assert {key: report[key] for key in printed} == printed
    assert report["dungeon"] == client.get("/api/preview", query_string=FLAG).json["playtest"]["dungeon"]
    assert report["words"]["method"] in " ".join(
        ElementTree.fromstring(ask("playtest/heat.svg", games=2).data).itertext()
    )

    game = ask("playtest/game", game=2).json
    assert [{"game": 2, **event} for event in game["events"]] == [line for line in logged if line["game"] == 2]
    assert "<b>Owls</b>" in [each["name"] for each in game["parties"]]


@pytest.mark.parametrize(
    ("route", "query", "words"),
    [
        ("playtest", {"games": 0}, "Games must be"),
        ("playtest/progress", {"games": "lots"}, "Games must be a whole number"),
        ("playtest/heat.png", {"games": 999_999}, "Games must be"),
        ("playtest/game", {"game": -1}, "Game must be"),
        ("playtest", {"gmaes": 5}, "Did you mean games?"),
        ("playtest", {"exit": "Z"}, "Exit must be one of A, B, C, D, E"),
        ("playtest/progress", {"exit": "B"}, "Exit has no use in Basic"),
        ("playtest/game", {"hidden-flag": 1}, "Hidden flag has no use in Basic"),
        ("playtest", {"party": "owls.toml"}, "Parties must each be a JSON object"),
        ("playtest", {"party": "{}"}, "Your party is not legal"),
        ("playtest", {"party": ["{}"] * 3}, "Parties has 3 entries, and this dungeon is for 2 players"),
        ("playtest/fairest", {"players": 1}, "two players or more"),
        ("playtest/fairest", {"system": "room-decks"}, "needs DungeonCrawl"),
        ("playtest/fairest", {"restock": 1}, "another seed"),
        ("playtest/fairest", {"games": 0}, "Games must be"),
        ("playtest/board", {"system": "room-decks"}, "Only DungeonCrawl can be playtested"),
    ],
)
def test_a_bad_request_is_refused_in_plain_words(client, route, query, words):
    response = client.get(f"/api/{route}", query_string={"players": 2, "seed": 7} | query)
    assert response.status_code == 400
    assert words in response.json["error"]


def test_a_playtest_holds_up_no_map_and_ends_with_its_client(client):
    before = set(multiprocessing.active_children())
    response = client.get("/api/playtest/progress", query_string=FLAG | {"games": 100_000})
    assert json.loads(next(response.response)) == {"played": 0}
    (playing,) = set(multiprocessing.active_children()) - before
    assert client.get("/api/map.svg", query_string=FLAG).status_code == 200
    assert playing.is_alive()
    response.close()
    assert not playing.is_alive()
