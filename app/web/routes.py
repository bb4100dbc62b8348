"""The routes for dungeons. Each takes its settings from the query, and with POST a dungeon or map from the body."""

import io
import mimetypes
from typing import Any, NamedTuple

from flask import Blueprint, Response, abort, current_app, request, send_file
from msgspec import to_builtins

import delvekit
from delvekit import Dungeon, Printing
from delvekit.analysis import report_record
from delvekit.layouts.file import encode
from delvekit.printables.printing import SCALES
from delvekit.rules.options import Option
from delvekit.saving import slug
from delvekit.typed import EXPORT_FORMATS
from delvekit.web import jobs
from delvekit.web.menu import menu
from delvekit.web.order import Order, commands, fulfil, read_order
from delvekit.web.preview import chosen_level, plan_record
from delvekit.web.query import read
from delvekit.web.workshop import Workshop

api = Blueprint("api", __name__, url_prefix="/api")

_EITHER = ["GET", "POST"]
_VIEW = Option("View", "Who the map is for.", "choice", ("host", "player"), flag="view", name="view")
_PAGE_VIEW = Option("View", "What the map is for.", "choice", ("host", "player", "assembly"), flag="view", name="view")
_LEVEL = Option("Level", "From 1.", "count", flag="level", name="level")
_PIXELS = Option("Pixels", "Pixels to a square.", "count", flag="pixels", name="pixels")
_NO_GRID = Option("No grid", "Leave the grid to the client.", "flag", flag="no-grid", name="no_grid")


class _Asked(NamedTuple):
    order: Order
    printing: Printing
    dungeon: Dungeon
    remarks: tuple[str, ...]
    extras: dict[str, Any]


def workshop() -> Workshop:
    shop: Workshop = current_app.extensions["workshop"]
    return shop


def attachment(content: bytes, name: str, *, saved: bool = True) -> Response:
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return send_file(io.BytesIO(content), kind, as_attachment=saved, download_name=name)


def _order(*extras: Option) -> tuple[Order, Printing]:
    return read_order(request.args, request.get_data() if request.method == "POST" else None, *extras)


def _asked(*extras: Option) -> _Asked:
    with workshop().digging.turn():
        (order, printing), values = _order(*extras), read(request.args, extras)
        return _Asked(order, printing, *fulfil(order, printing), values)


def _kit() -> tuple[jobs.KitFiles, str]:
    asked = _asked()
    return workshop().run(jobs.kit, asked.dungeon, asked.printing), slug(asked.dungeon.name)


def _document(name: str) -> tuple[bytes, int]:
    kit, _ = _kit()
    if name not in kit.sheets:
        abort(404, f"This kit has no such document. It has {', '.join(kit.sheets)}.")
    return kit.files[name], kit.pages[name]


@api.get("/options")
def options() -> dict[str, Any]:
    return menu()


@api.route("/dungeon", methods=_EITHER)
def dungeon_file() -> Response:
    dungeon = _asked().dungeon
    return attachment(encode(dungeon), f"{slug(dungeon.name)}.json", saved=False)


@api.route("/check", methods=_EITHER)
def check() -> dict[str, Any]:
    return report_record(delvekit.check(_asked().dungeon))


@api.route("/map.<any(svg, png, pdf):format>", methods=_EITHER)
def map_file(format: str) -> Response:
    _, printing, dungeon, _, extras = _asked(_VIEW, _LEVEL)
    if (level := extras.get("level")) is not None:
        chosen_level(dungeon, level)
    content = workshop().run(jobs.map_file, dungeon, format, extras.get("view", "host"), level, printing)
    return attachment(content, f"{slug(dungeon.name)}.{format}", saved=False)


@api.route("/preview", methods=_EITHER)
def preview() -> dict[str, Any]:
    order, printing, dungeon, remarks, extras = _asked(_PAGE_VIEW, _LEVEL)
    with workshop().drawing.turn():
        plan = plan_record(dungeon, printing, extras.get("view", "host"), extras.get("level", 1))
    return {
        "name": dungeon.name,
        "story": dungeon.story,
        "source": order.source,
        "settings": to_builtins(dungeon.settings),
        "table": [round(side * SCALES[printing.scale], 2) for side in (dungeon.table.width, dungeon.table.height)],
        "levels": [level.name or f"Level {number}" for number, level in enumerate(dungeon.levels, 1)],
        "remarks": remarks,
        "report": report_record(delvekit.check(dungeon)),
        "commands": commands(order, printing, dungeon, (request.args.getlist("table") or [""])[-1]),
        "plan": plan,
    }


@api.route("/miniature.png", methods=_EITHER)
def miniature() -> Response:
    return Response(workshop().run(jobs.miniature, *_order(), keep=False), mimetype="image/png")


@api.route("/kit", methods=_EITHER)
def kit_contents() -> dict[str, Any]:
    kit, _ = _kit()
    return kit._asdict() | {"files": list(kit.files)}


@api.route("/kit.zip", methods=_EITHER)
def kit_zip() -> Response:
    kit, stem = _kit()
    return attachment(jobs.zipped(kit.files, f"{stem}-kit"), f"{stem}-kit.zip")


@api.route("/kit/<name>", methods=_EITHER)
def kit_file(name: str) -> Response:
    kit, stem = _kit()
    if name not in kit.files:
        abort(404, f"This kit has no such file. It has {', '.join(each for each in kit.files if '/' not in each)}.")
    return attachment(kit.files[name], f"{stem}-{name}")


@api.route("/kit/<name>/thumbnails", methods=_EITHER)
def thumbnails(name: str) -> list[str]:
    return workshop().run(jobs.thumbnails, _document(name)[0])


@api.route("/kit/<name>/<int:number>.png", methods=_EITHER)
def page(name: str, number: int) -> Response:
    pdf, sheets = _document(name)
    if not 1 <= number <= sheets:
        abort(404, f"{name} has pages 1 to {sheets}.")
    return Response(workshop().run(jobs.page, pdf, number, keep=False), mimetype="image/png")


@api.route("/export/<format>", methods=_EITHER)
def export(format: str) -> Response:
    if format not in EXPORT_FORMATS:
        abort(404, f"There is no such format. Choose from {', '.join(EXPORT_FORMATS)}.")
    _, printing, dungeon, _, extras = _asked(_PIXELS, _NO_GRID)
    grid, stem = not extras.get("no_grid"), f"{slug(dungeon.name)}-{format}"
    files = workshop().run(jobs.export, dungeon, format, printing, extras.get("pixels"), grid, keep=False)
    return attachment(jobs.zipped(files, stem), f"{stem}.zip")
