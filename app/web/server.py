"""The Flask application, and the waitress server that runs it."""

import errno
import logging
import mimetypes
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask, Response, send_file
from waitress.server import BaseWSGIServer, create_server
from werkzeug.exceptions import HTTPException, InternalServerError, RequestEntityTooLarge

from delvekit import DelvekitError
from delvekit.layouts.file import LARGEST_FILE
from delvekit.printables.drawing.fonts import Font, font_file
from delvekit.web.edit_routes import editor
from delvekit.web.guards import require_own_host, require_own_page, with_headers
from delvekit.web.jobs import warm_up
from delvekit.web.party_routes import parties
from delvekit.web.playtest_routes import playtests
from delvekit.web.routes import api
from delvekit.web.voice import PageVoice
from delvekit.web.workers import Workers

_THREADS = 42  # more than all the gates admit, so that one is always free to say "busy"
_WORDS = {
    RequestEntityTooLarge: f"The file is too large: the limit is {LARGEST_FILE // 1_000_000} MB.",
    InternalServerError: "Delvekit failed, which is a fault of its own. The terminal that runs it has the details.",
}


def create_app(workers: Workers, host: str = "127.0.0.1") -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain, which a module may not be
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_FILE
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions["workers"] = workers
    app.before_request(lambda: require_own_host(host))
    app.before_request(require_own_page)
    app.after_request(with_headers)
    app.register_blueprint(api)
    app.register_blueprint(editor)
    app.register_blueprint(parties)
    app.register_blueprint(playtests)

    @app.get("/")
    def dungeon_page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/edit")
    def editor_page() -> Response:
        return app.send_static_file("edit.html")

    @app.get("/party")
    def party_page() -> Response:
        return app.send_static_file("party.html")

    @app.get("/fonts/<any(regular, bold, italic, title):font>.ttf")
    def typeface(font: Font) -> Response:
        return send_file(font_file(font), "font/ttf", max_age=86_400)

    @app.errorhandler(DelvekitError)
    def refuse(error: DelvekitError) -> tuple[dict[str, Any], int]:
        return workers.own_files.without_paths(PageVoice().record(error.problem)), 400

    @app.errorhandler(HTTPException)
    def decline(error: HTTPException) -> tuple[dict[str, Any], int, list[tuple[str, str]]]:
        words = next((text for kind, text in _WORDS.items() if isinstance(error, kind)), error.description)
        headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
        return {"error": words, "options": [], "mends": []}, error.code or 500, headers

    return app


@contextmanager
def listening(host: str, port: int) -> Iterator[tuple[BaseWSGIServer, str]]:
    """A server that is ready to run, and the address to open."""
    listener, workers = _listener(host, port), Workers()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_app(workers, host),
        sockets=[listener],
        threads=_THREADS,
        channel_request_lookahead=1,  # so that a request can see that its client has left
        max_request_body_size=4 * LARGEST_FILE,  # up to here, Flask words the refusal
        ident="Delvekit",
    )
    assert isinstance(server, BaseWSGIServer)
    name = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
    try:
        workers.start(warm_up)
        yield server, f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
    finally:
        listener.close()
        workers.close()


def _listener(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # the second is a name that cannot be encoded
        cause = getattr(error, "errno", None)
        if cause == errno.EADDRINUSE:
            raise DelvekitError(
                f"Port {port} is taken, perhaps by `delvekit serve`. Stop that, or use --port 0 for a free one."
            ) from None
        if cause == errno.EACCES:
            raise DelvekitError(f"You may not listen on port {port}. Use a --port above 1023.") from None
        raise DelvekitError(f"Cannot listen on {host!r}. Give --host an address of this machine.") from None
