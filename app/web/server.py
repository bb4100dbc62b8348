"""The Flask application, and the waitress server that runs it."""

import errno
import logging
import mimetypes
import re
import socket
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from flask import Flask, Response, abort, request, send_file
from waitress.server import BaseWSGIServer, create_server
from werkzeug.exceptions import HTTPException, InternalServerError, RequestEntityTooLarge

from delvekit import DelvekitError
from delvekit.layouts.file import LARGEST_FILE
from delvekit.printables.drawing.fonts import Font, font_file
from delvekit.web.companion.host_routes import hosts
from delvekit.web.companion.player_routes import players
from delvekit.web.edit_routes import editor
from delvekit.web.guards import require_own_host, require_own_page, with_headers
from delvekit.web.jobs import warm_up
from delvekit.web.own_files import OwnFiles
from delvekit.web.party_routes import parties
from delvekit.web.playtest_routes import playtests
from delvekit.web.routes import api
from delvekit.web.voice import PageVoice
from delvekit.web.workers import Workers

if TYPE_CHECKING:
    from delvekit.web.companion.store import GameStore

_THREADS = 42  # more than all the gates admit, so that one is always free to say "busy"
_WORDS = {
    RequestEntityTooLarge: f"The file is too large: the limit is {LARGEST_FILE // 1_000_000} MB.",
    InternalServerError: "Delvekit failed, which is a fault of its own. The terminal that runs it has the details.",
}
# All that the companion's page loads.
_FOR_PHONES = re.compile(r"play[\w-]*\.(js|css)|base\.css|dom\.js|icon\.svg")
_PHONE_THREADS = 8
_LARGEST_FROM_A_PHONE = 100_000


@dataclass(frozen=True)
class Phones:
    """Where the companion alone is served, for the players' phones."""

    host: str
    port: int


def usual_games_file() -> Path:
    return Path.home() / ".delvekit" / "games.sqlite"


def _guarded_app(host: str, games: Path, phones_at: str | None, *, own_files: OwnFiles) -> Flask:
    """What the host and the phones are both served: the companion, the typefaces, and refusals in words."""
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain, which a module may not be
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_FILE, LISTENING_ON=host, GAMES_FILE=games, PHONES_AT=phones_at)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions["games"] = lambda: _store(games)
    app.before_request(lambda: require_own_host(host))
    app.before_request(require_own_page)
    app.after_request(with_headers)
    app.register_blueprint(players)

    @app.get("/fonts/<any(regular, bold, italic, title):font>.ttf")
    def typeface(font: Font) -> Response:
        return send_file(font_file(font), "font/ttf", max_age=86_400)

    @app.errorhandler(DelvekitError)
    def refuse(error: DelvekitError) -> tuple[dict[str, Any], int]:
        return own_files.without_paths(PageVoice().record(error.problem)), 400

    @app.errorhandler(HTTPException)
    def decline(error: HTTPException) -> tuple[dict[str, Any], int, list[tuple[str, str]]]:
        words = next((text for kind, text in _WORDS.items() if isinstance(error, kind)), error.description)
        headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
        return {"error": words, "options": [], "mends": []}, error.code or 500, headers

    return app


@cache
def _store(games: Path) -> "GameStore":
    from delvekit.web.companion.store import GameStore  # a page that never plays need not wait for the engine

    return GameStore(games)


def create_app(
    workers: Workers, host: str = "127.0.0.1", games: Path | None = None, phones_at: str | None = None
) -> Flask:
    app = _guarded_app(host, games or usual_games_file(), phones_at, own_files=workers.own_files)
    app.extensions["workers"] = workers
    for routes in (api, editor, parties, playtests, hosts):
        app.register_blueprint(routes)

    @app.get("/")
    def dungeon_page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/edit")
    def editor_page() -> Response:
        return app.send_static_file("edit.html")

    @app.get("/party")
    def party_page() -> Response:
        return app.send_static_file("party.html")

    return app


def create_phone_app(host: str, games: Path, phones_at: str) -> Flask:
    app = _guarded_app(host, games, phones_at, own_files=OwnFiles())

    @app.before_request
    def only_the_companions_files() -> None:
        if request.endpoint == "static" and not _FOR_PHONES.fullmatch((request.view_args or {})["filename"]):
            abort(404)

    return app


@contextmanager
def listening(
    host: str, port: int, games: Path | None = None, phones: Phones | None = None
) -> Iterator[tuple[BaseWSGIServer, str]]:
    """A server that is ready to run, and the address to open. Running it serves the phones too."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    games, phones_at = games or usual_games_file(), None
    sockets: dict[int, Any] = {}  # servers that share this share one loop
    with ExitStack() as stack:
        listener = stack.enter_context(_listener(host, port))
        if phones:
            door = stack.enter_context(_listener(phones.host, phones.port, "--phones-at", "--phones-port"))
            phones_at = _address(phones.host, door)
            create_server(
                create_phone_app(phones.host, games, phones_at),
                sockets,
                sockets=[door],
                threads=_PHONE_THREADS,
                max_request_body_size=_LARGEST_FROM_A_PHONE,
                ident="Delvekit",
            )
        workers = stack.enter_context(closing(Workers()))
        server = create_server(
            create_app(workers, host, games, phones_at),
            sockets,
            sockets=[listener],
            threads=_THREADS,
            channel_request_lookahead=1,  # so that a request can see that its client has left
            max_request_body_size=4 * LARGEST_FILE,  # up to here, Flask words the refusal
            ident="Delvekit",
        )
        assert isinstance(server, BaseWSGIServer)
        workers.start(warm_up)
        yield server, _address({"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host), listener)


def _address(name: str, listener: socket.socket) -> str:
    return f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"


def _listener(host: str, port: int, host_flag: str = "--host", port_flag: str = "--port") -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # the second is a name that cannot be encoded
        cause = getattr(error, "errno", None)
        if cause == errno.EADDRINUSE:
            raise DelvekitError(
                f"Port {port} is taken, perhaps by `delvekit serve`. Stop that, or use {port_flag} 0 for a free one."
            ) from None
        if cause == errno.EACCES:
            raise DelvekitError(f"You may not listen on port {port}. Use a {port_flag} above 1023.") from None
        raise DelvekitError(f"Cannot listen on {host!r}. Give {host_flag} an address of this machine.") from None
