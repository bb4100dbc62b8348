"""The routes for dungeons. Each takes its settings from the query, and with POST a dungeon or map from the body."""

import hashlib
import io
import mimetypes
from typing import Any, NamedTuple

from flask import Blueprint, Response, abort, current_app, request, send_file
from msgspec import to_builtins

import delvekit
from delvekit import DelvekitError, Dungeon, Printing, Settings
from delvekit.analysis import report_record
from delvekit.basics.lengths import inches_in
from delvekit.basics.options import Option
from delvekit.exchange.importing import read_map
from delvekit.exchange.options import ExportOptions
from delvekit.exchange.size_notes import size_notes
from delvekit.exporting import PIXELS
from delvekit.layouts.file import encode
from delvekit.layouts.length import expected_minutes
from delvekit.maps import LEVEL
from delvekit.options import PRINTING
from delvekit.printables.maps import one_level
from delvekit.rule_sets import is_hostless
from delvekit.saving import slug
from delvekit.settings.dungeon import TILE_SETS
from delvekit.settings.exporting import EXPORT_FORMATS, ExportFormat
from delvekit.web import jobs
from delvekit.web.dungeon_request import (
    UPLOAD,
    DungeonRequest,
    commands,
    make_dungeon,
    read_request,
    saved_dungeon,
    with_own_files,
)
from delvekit.web.option_list import option_list
from delvekit.web.own_files import OwnPaths
from delvekit.web.playtest_request import offer
from delvekit.web.preview import plan_record
from delvekit.web.query import read, require_known
from delvekit.web.voice import PageVoice
from delvekit.web.workers import Workers

api = Blueprint("api", __name__, url_prefix="/api")

EITHER = ["GET", "POST"]
_VIEW = Option("View", "What the map is for.", "choice", ("host", "player", "assembly"), flag="view", name="view")
_NO_GRID = Option("No grid", "Leave the grid to the client.", "flag", flag="no-grid", name="no_grid")


class _Asked(NamedTuple):
    order: DungeonRequest
    printing: Printing
    dungeon: Dungeon
    remarks: tuple[str, ...]
    extras: dict[str, Any]


def workers() -> Workers:
    shop: Workers = current_app.extensions["workers"]
    return shop


def attachment(content: bytes, name: str, *, saved: bool = True) -> Response:
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return send_file(io.BytesIO(content), kind, as_attachment=saved, download_name=name)


def order_in_hand(*extras: Option) -> tuple[DungeonRequest, Printing]:
    order, printing = read_request(request.args, _body(), *extras)
    return with_own_files(order, printing, _own_paths()) if _is_form() else (order, printing)


def _is_form() -> bool:
    return request.mimetype == "multipart/form-data"


def _body() -> bytes | None:
    if _is_form():
        return request.files["dungeon"].read() if "dungeon" in request.files else None
    return request.get_data() if request.method == "POST" else None


def _own_paths() -> OwnPaths:
    files = request.files.getlist("own") if _is_form() else []
    return workers().own_files.keep_all((file.filename or "", file.read()) for file in files)


def _asked(*extras: Option) -> _Asked:
    with workers().digging.turn():
        (order, printing), values = order_in_hand(*extras), read(request.args, extras)
        return _Asked(order, printing, *make_dungeon(order, printing), values)


def _kit() -> tuple[jobs.KitFiles, str]:
    asked = _asked()
    kit = workers().run(jobs.kit, asked.dungeon, asked.printing, long=asked.printing.playtest)
    return kit, slug(asked.dungeon.name)


def _document(name: str) -> tuple[bytes, int]:
    kit, _ = _kit()
    if name not in kit.sheets:
        abort(404, f"This kit has no such document. It has {', '.join(kit.sheets)}.")
    return kit.files[name], kit.pages[name]


@api.get("/options")
def options() -> dict[str, Any]:
    return option_list()


@api.route("/dungeon", methods=EITHER)
def dungeon_file() -> Response:
    dungeon = _asked().dungeon
    return attachment(encode(dungeon), f"{slug(dungeon.name)}.json", saved=False)


@api.route("/check", methods=EITHER)
def check() -> dict[str, Any]:
    return report_record(delvekit.check(_asked().dungeon), PageVoice())


@api.route("/map.<any(svg, png, pdf):format>", methods=EITHER)
def map_file(format: str) -> Response:
    _, printing, dungeon, _, extras = _asked(_VIEW, LEVEL)
    if (level := extras.get("level")) is not None:
        one_level(dungeon, level)
    view = extras.get("view", "host")
    content = workers().run(jobs.map_file, dungeon, format, view, level, printing)
    parts = [slug(dungeon.name), *([] if view == "host" else [view]), *([f"level-{level}"] if level else [])]
    return attachment(content, f"{'-'.join(parts)}.{format}", saved=False)


@api.route("/preview", methods=EITHER)
def preview() -> dict[str, Any]:
    order, printing, dungeon, remarks, extras = _asked(_VIEW, LEVEL)
    usual_view = "player" if is_hostless(dungeon) else "host"
    view = extras.get("view", usual_view)
    if view == usual_view == "player":
        remarks = (*remarks, "Rivals see only their starts. The Host and Assembly views show every route.")
    with workers().drawing.turn():
        plan = plan_record(dungeon, printing, view, extras.get("level", 1))
    return {
        "name": dungeon.name,
        "story": dungeon.story,
        "minutes": expected_minutes(dungeon),
        "source": order.source,
        "settings": to_builtins(dungeon.settings),
        "table": [round(side * inches_in(printing.scale), 2) for side in (dungeon.table.width, dungeon.table.height)],
        "levels": [level.name or f"Level {number}" for number, level in enumerate(dungeon.levels, 1)],
        "remarks": remarks,
        "report": report_record(delvekit.check(dungeon), PageVoice()),
        "commands": commands(order, printing, dungeon, (request.args.getlist("table") or [""])[-1]),
        "plan": plan,
        "usual_view": usual_view,
        "playtest": offer(dungeon),
        "size_notes": {each: _size_notes(dungeon, each) for each in EXPORT_FORMATS},
    }


def _size_notes(dungeon: Dungeon, format: ExportFormat) -> list[str]:
    """A dungeon that is too large for a format is still shown."""
    try:
        return list(size_notes(dungeon, format, ExportOptions(slug(dungeon.name))))
    except DelvekitError as error:
        return [str(error)]


@api.post("/open")
def open_file() -> dict[str, Any]:
    """What the page must know of a file, to offer the right settings for it. It need only be readable."""
    with workers().digging.turn():
        order, printing = order_in_hand()
        settings = saved_dungeon(order).settings if order.source == "saved" else _imported_settings(order)
    digest = hashlib.sha256(order.text.encode()).hexdigest()[:12]
    return {"id": digest, "source": order.source, "settings": to_builtins(settings) | {"scale": printing.scale}}


@api.post("/own")
def own_file() -> dict[str, Any]:
    """What kind of file of the host's this is, once it is known to be readable."""
    require_known(request.args, [UPLOAD])
    name, content = read(request.args, [UPLOAD]).get("upload", "file.toml"), _body() or b""
    with workers().digging.turn():
        kind, _ = workers().own_files.keep(name, content, next(reversed(_own_paths()["rules"]), None))
    return {"id": hashlib.sha256(content).hexdigest()[:12], "kind": kind}


def _imported_settings(order: DungeonRequest) -> Settings:
    read_map(order.text, order.upload or "The file")
    return order.settings


@api.route("/miniature.png", methods=EITHER)
def miniature() -> Response:
    return Response(workers().run(jobs.miniature, *order_in_hand(), keep=False), mimetype="image/png")


@api.route("/kit", methods=EITHER)
def kit_contents() -> dict[str, Any]:
    kit, _ = _kit()
    return kit._asdict() | {"files": list(kit.files)}


@api.route("/kit.zip", methods=EITHER)
def kit_zip() -> Response:
    kit, stem = _kit()
    return attachment(jobs.zipped(kit.files, f"{stem}-kit"), f"{stem}-kit.zip")


@api.route("/kit/<name>", methods=EITHER)
def kit_file(name: str) -> Response:
    kit, stem = _kit()
    if name not in kit.files:
        abort(404, f"This kit has no such file. It has {', '.join(each for each in kit.files if '/' not in each)}.")
    return attachment(kit.files[name], f"{stem}-{name}")


@api.route("/kit/<name>/thumbnails", methods=EITHER)
def thumbnails(name: str) -> list[str]:
    return workers().run(jobs.thumbnails, _document(name)[0])


@api.route("/kit/<name>/<int:number>.png", methods=EITHER)
def page(name: str, number: int) -> Response:
    pdf, sheets = _document(name)
    if not 1 <= number <= sheets:
        abort(404, f"{name} has pages 1 to {sheets}.")
    return Response(workers().run(jobs.page, pdf, number, keep=False), mimetype="image/png")


@api.get("/tileset/<name>.zip")
def tile_set(name: str) -> Response:
    looks = [PRINTING[each] for each in ("paper", "margin", "theme", "scale", "cut_files")]
    require_known(request.args, looks)
    if name not in TILE_SETS:
        abort(404, f"There is no such tile set. Choose from {', '.join(TILE_SETS)}.")
    files = workers().run(jobs.tile_set, name, Printing(**read(request.args, looks)), keep=False)
    return attachment(jobs.zipped(files, f"{name}-tiles"), f"{name}-tiles.zip")


@api.route("/export/<format>", methods=EITHER)
def export(format: str) -> Response:
    if format not in EXPORT_FORMATS:
        abort(404, f"There is no such format. Choose from {', '.join(EXPORT_FORMATS)}.")
    _, printing, dungeon, _, extras = _asked(PIXELS, _NO_GRID)
    grid, stem = not extras.get("no_grid"), f"{slug(dungeon.name)}-{format}"
    files = workers().run(jobs.export, dungeon, format, printing, extras.get("pixels"), grid, keep=False)
    return attachment(jobs.zipped(files, stem), f"{stem}.zip")
