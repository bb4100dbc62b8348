"""The editor's routes. They keep nothing: the page sends a file with one operation, and gets the next file."""

from typing import Any, get_args

import msgspec
from flask import Blueprint, request

import delvekit
from delvekit import DelvekitError, Dungeon, Settings
from delvekit.analysis import report_record
from delvekit.basics.reading import user_text
from delvekit.edits import Edited
from delvekit.generator.editing import read_operation, require_editable
from delvekit.generator.editing.operations import GroundKind, RoomShape, TokenKind
from delvekit.generator.purposes import places
from delvekit.importing import import_text
from delvekit.layouts.file import LARGEST_FILE, decode, encode
from delvekit.layouts.locks import LINK_NOUNS, TOKEN_NOUNS
from delvekit.saving import slug
from delvekit.web.choices import choice_titles
from delvekit.web.dungeon_request import source_of
from delvekit.web.edit_board import edit_board
from delvekit.web.routes import workers
from delvekit.web.voice import PageVoice

editor = Blueprint("editor", __name__, url_prefix="/api/edit")

_SHAPES = {"plain": "rectangle", "ell": "L", "tee": "T", "hall": "pillared hall", "rotunda": "round"}


@editor.get("/menu")
def menu() -> dict[str, Any]:
    def choices(values: Any, titles: dict[str, str] | None = None) -> list[dict[str, str]]:
        named = ((value, (titles or {}).get(value, value).replace("-", " ")) for value in values)
        return [{"value": value, "title": title[0].upper() + title[1:]} for value, title in named]

    scenarios = choice_titles()["scenario"]
    return {
        "token": choices(get_args(TokenKind), TOKEN_NOUNS),
        "door": choices(sorted(LINK_NOUNS, key=lambda kind: kind == "open"), LINK_NOUNS),
        "room": choices(get_args(RoomShape), _SHAPES),
        "paint": choices(get_args(GroundKind), {"floor": "plain floor"}),
        "furniture": choices(sorted(places().props)),
        "scenario": choices(scenarios, scenarios),
        "largest_upload": LARGEST_FILE,
    }


@editor.route("", methods=["GET", "POST"])
def edit() -> dict[str, Any]:
    """With no body, a blank plan. With no `operation`, the body as it is."""
    with workers().digging.turn():
        edited = _opened()
        if operation := request.args.get("operation"):
            edited = delvekit.edit(edited.dungeon, read_operation(_plain_data(operation)))
        else:
            require_editable(edited.dungeon)
        dungeon = edited.dungeon
        report = report_record(delvekit.check(dungeon), PageVoice())
    with workers().drawing.turn():
        board = edit_board(dungeon)
    return {
        "file": encode(dungeon).decode(),
        "file_name": f"{slug(dungeon.name)}-dungeon.json",
        **_set_up(dungeon),
        "remarks": edited.remarks,
        "moves": [move._asdict() for move in edited.moves],
        "report": report,
        "board": board,
    }


def _opened() -> Edited:
    if request.method == "GET":
        return Edited(delvekit.blank_dungeon(), (), ())
    called = request.args.get("upload", "The file")[:120]
    text = user_text(request.get_data(), called, "dungeon", LARGEST_FILE)
    if source_of(text) == "imported":
        return Edited(*import_text(text, called, Settings(seed=slug(called)), fit=True), ())
    return Edited(decode(text, called), (), ())


def _plain_data(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise DelvekitError("That is no edit: it must be a JSON object.") from None


def _set_up(dungeon: Dungeon) -> dict[str, Any]:
    settings, table = dungeon.settings, dungeon.table
    return {
        "name": dungeon.name,
        "players": settings.players,
        "scenario": settings.scenario,
        "width": table.width,
        "height": table.height,
    }
