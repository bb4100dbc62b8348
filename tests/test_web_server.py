"""The server's guards and limits, and the command that starts it."""

import io
import json
import os
import socket
import threading
import time
import webbrowser
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner
from saved import text_of
from waitress.server import BaseWSGIServer
from werkzeug.exceptions import RequestTimeout, ServiceUnavailable

from delvekit.cli import main
from delvekit.web import routes
from delvekit.web.gates import QUEUE, Gate
from delvekit.web.server import create_app
from delvekit.web.workers import WORKERS, Workers

EXAMPLES = Path(__file__).parents[1] / "docs" / "examples"


@pytest.fixture
def app():
    workers = Workers()
    yield create_app(workers)
    workers.close()


@pytest.mark.parametrize(
    ("listening_on", "host", "status"),
    [
        ("127.0.0.1", "127.0.0.1:8420", 200),
        ("127.0.0.1", "LocalHost:8420", 200),
        ("127.0.0.1", "[::1]:8420", 200),
        ("127.0.0.1", "other.example:8420", 400),
        ("127.0.0.1", "localhost.other.example", 400),
        ("127.0.0.1", "192.0.2.7:8420", 400),
        ("0.0.0.0", "192.0.2.7:8420", 200),
        ("0.0.0.0", "other.example:8420", 400),
    ],
)
def test_only_the_machines_own_names_are_answered(listening_on, host, status):
    client = create_app(Workers(), listening_on).test_client()
    for path in ("/", "/api/options"):
        with client.get(path, headers={"Host": host}) as response:
            assert response.status_code == status


@pytest.mark.parametrize("header", [{"Origin": "http://other.example"}, {"Sec-Fetch-Site": "cross-site"}])
def test_another_site_may_link_to_the_page_but_not_set_it_to_work(app, header):
    assert app.test_client().get("/api/dungeon", headers=header).status_code == 403
    with app.test_client().get("/?seed=7", headers=header) as page:
        assert page.status_code == 200
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize("flag", ["theme", "tiles", "party", "rules", "hero", "feature-file", "out"])
def test_no_parameter_is_taken_as_a_path(app, flag):
    response = app.test_client().get("/api/kit", query_string={flag: EXAMPLES / "party.toml"})
    assert response.status_code == 400
    assert "must be one of" in response.json["error"] or "no parameter" in response.json["error"]


def test_paths_inside_an_uploaded_dungeon_are_not_opened(app, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own.toml").write_text("Any reader would refuse this.")
    client = app.test_client()
    dungeon = client.get("/api/dungeon?players=2&seed=7&features=1").json
    dungeon["settings"] |= {"feature_file": "own.toml", "tiles": ["own.toml"]}
    for route in ("preview?restock=1&view=assembly", "kit?walls=flat"):
        assert client.post(f"/api/{route}", data=json.dumps(dungeon)).status_code == 200


def test_a_huge_upload_is_refused(app):
    limit = app.test_client().get("/api/options").json["largest_upload"]
    response = app.test_client().post("/api/dungeon", data=b" " * (limit + 1))
    assert (response.status_code, response.json["error"]) == (413, "The file is too large: the limit is 8 MB.")


def test_work_beyond_the_queue_is_turned_away_and_the_rest_is_done(app, monkeypatch):
    release, make = threading.Event(), routes.make_dungeon
    monkeypatch.setattr(routes, "make_dungeon", lambda *asked: release.wait(60) and make(*asked))
    admitted = 2 + QUEUE
    with ThreadPoolExecutor(admitted + 1) as pool:
        asked = [pool.submit(app.test_client().get, "/api/dungeon?players=2&seed=7") for _ in range(admitted + 1)]
        first = next(as_completed(asked)).result()
        release.set()
    assert (first.status_code, first.headers["Retry-After"]) == (503, "2")
    assert [each.result().status_code for each in asked].count(200) == admitted


def test_a_client_that_leaves_the_queue_is_not_worked_for(app):
    gate = Gate(1)
    left = app.test_request_context(environ_base={"waitress.client_disconnected": lambda: True})
    with gate.turn(), left, pytest.raises(RequestTimeout), gate.turn():
        pass


def test_a_search_stops_at_the_next_pass_once_its_client_has_left(app):
    looks = []

    def has_left():
        looks.append(len(looks) >= 3)
        return looks[-1]

    overrides = {"waitress.client_disconnected": has_left}
    response = app.test_client().get("/api/preview?chambers=150&seed=1", environ_overrides=overrides)
    assert (response.status_code, looks) == (408, [False, False, False, True])


def test_an_abandoned_job_is_stopped_and_its_worker_replaced(app, monkeypatch):
    monkeypatch.setattr("delvekit.web.workers.GRACE", 0)
    workers = app.extensions["workers"]
    for _ in range(WORKERS):
        looks = iter([False])  # there at the gate, and gone once the job has begun
        context = app.test_request_context(environ_base={"waitress.client_disconnected": partial(next, looks, True)})
        with context, pytest.raises(RequestTimeout):
            workers.run(time.sleep, 3600)
    assert workers.run(abs, -3) == 3


def test_a_worker_that_dies_is_replaced(app):
    workers = app.extensions["workers"]
    with pytest.raises(ServiceUnavailable):
        workers.run(os._exit, 1)
    assert workers.run(abs, -3) == 3


def test_a_taken_port_is_named_with_the_mend():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, ["serve", "--port", str(port), "--no-browser"])
    assert result.exit_code == 1
    assert f"Port {port} is taken" in result.stderr
    assert "--port 0" in result.stderr


def test_serve_listens_on_loopback_and_opens_the_browser_there(monkeypatch):
    opened, seen = threading.Event(), {}

    def run(server):
        seen["socket"] = server.socket.getsockname()
        opened.wait(60)

    monkeypatch.setattr(webbrowser, "open", lambda address: seen.update(address=address) or opened.set())
    monkeypatch.setattr(BaseWSGIServer, "run", run)
    monkeypatch.setattr(Workers, "start", lambda *_: None)
    result = CliRunner().invoke(main, ["serve", "--port", "0"], catch_exceptions=False)
    host, port = seen["socket"]
    assert (host, seen["address"]) == ("127.0.0.1", f"http://127.0.0.1:{port}/")
    assert seen["address"] in result.stdout


def test_a_party_that_is_sent_cannot_name_a_file_of_the_servers(app, tmp_path):
    (tmp_path / "notes.txt").write_text("no picture")
    text = (EXAMPLES / "party.toml").read_text(encoding="utf-8")
    party = text.replace('name = "Brakka"', f"name = \"Brakka\"\npicture = '{tmp_path / 'notes.txt'}'")
    form = {"own": (io.BytesIO(party.encode()), "../../party.toml")}
    response = app.test_client().post("/api/kit/characters.pdf?players=2&seed=7&quick=1", data=form)
    assert "TheLateShift" in text_of(response.data)


@pytest.mark.parametrize(
    ("operation", "cause"),
    [("{", "must be a JSON object"), ('{"do": "Burn"}', "That is no edit"), ('{"do": "MoveRoom"}', 'lacks "room"')],
)
def test_an_edit_that_is_none_is_refused(app, operation, cause):
    client = app.test_client()
    response = client.post(
        "/api/edit", query_string={"operation": operation}, data=client.get("/api/edit").json["file"]
    )
    assert response.status_code == 400 and cause in response.json["error"]
