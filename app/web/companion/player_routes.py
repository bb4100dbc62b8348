"""What a phone may ask. Every route needs the key of a game, and gives nothing of any other."""

import io
import re
from typing import TYPE_CHECKING, Any

import msgspec
from flask import Blueprint, Response, abort, current_app, request, send_file

from delvekit.basics.errors import DelvekitError
from delvekit.saving import slug

if TYPE_CHECKING:  # a page that never plays need not wait for the engine
    from delvekit.web.companion.store import GameStore

players = Blueprint("players", __name__)

_USUAL_STEPS = 20
_LARGEST_TAP = 10_000  # bytes


def store() -> "GameStore":
    games: GameStore = current_app.extensions["games"]()
    return games


def _link(key: str) -> str | None:
    """Where phones find the game, if they are let in."""
    address: str | None = current_app.config["PHONES_AT"]
    return address and f"{address}play/{key}"


def _view(key: str, **more: Any) -> Response:
    from delvekit.web.companion.view import view_of

    steps = max(1, request.args.get("steps", _USUAL_STEPS, type=int))
    with store().reading(key) as game:
        if not more and request.args.get("seen", type=int) == len(game.companion.entries):
            return Response(status=204)
        record = view_of(game, steps) | {"link": _link(key)} | more
        return Response(msgspec.json.encode(record), mimetype="application/json")


@players.get("/play/<key>")
def page(key: str) -> Response:
    """The page holds no game. It asks for one by the key in its address."""
    return send_file("static/play.html")


@players.get("/api/games/<key>")
def game(key: str) -> Response:
    return _view(key)


@players.post("/api/games/<key>")
def tap(key: str) -> Response:
    from delvekit.game.companion.acts import Entry

    request.max_content_length = _LARGEST_TAP
    try:
        entry = msgspec.json.decode(request.get_data(), type=Entry)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise DelvekitError(f"That is no tap: {error}") from None
    return _view(key, new=store().add(key, entry))


@players.get("/api/games/<key>/qr.svg")
def qr(key: str) -> Response:
    from delvekit.web.companion.pictures import qr_code

    with store().reading(key):
        link = _link(key) or abort(404, "Phones are not let in. Start `delvekit serve` with --phones.")
    return Response(qr_code(link), mimetype="image/svg+xml")


@players.get("/api/games/<key>/icons/<name>.svg")
def icon(key: str, name: str) -> Response:
    from delvekit.web.companion.pictures import icon_svg

    with store().reading(key):
        if not re.fullmatch(r"(\w+:)?[\w-]+", name):
            abort(404)
    return Response(icon_svg(name), mimetype="image/svg+xml", headers={"Cache-Control": "private, max-age=86400"})


@players.get("/api/games/<key>/parties/<int:entrance>.toml")
def party_file(key: str, entrance: int) -> Response:
    from delvekit.web.companion.endings import recorded

    with store().reading(key) as game:
        after = recorded(game, game.companion.table.side(entrance))
    name = f"{slug(after.party.name)}.toml"
    return send_file(io.BytesIO(after.text.encode()), "application/toml", as_attachment=True, download_name=name)
