"""What a request asks for: a dungeon, from a seed or from a file in its body, and a way to print it."""

import io
import math
import re
import secrets
import shlex
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import msgspec
from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

import delvekit
from delvekit import DelvekitError, Dungeon, Printing, Settings, Table
from delvekit.asking import FLOOR_SHAPING, PRINTING, RESTOCKED, SETTINGS, given, request_from
from delvekit.importing import import_text
from delvekit.kit import typed_flags
from delvekit.layouts.file import LARGEST_FILE, LARGEST_MAP, decode
from delvekit.layouts.request import require_sensible
from delvekit.layouts.validation import require_sound
from delvekit.printables.printing import SCALES
from delvekit.rules.options import Option, require_fitting
from delvekit.rules.reading import user_text
from delvekit.saving import slug
from delvekit.web.query import offered, read, require_known

Source = Literal["seed", "saved", "imported"]

RESTOCK = Option(
    "Restock",
    "A seed for new tokens on the same floor.",
    "seed",
    systems=SETTINGS["scenario"].systems,
    flag="restock",
    name="restock",
)
UPLOAD = Option("File", "What to call the file in the body.", "text", flag="upload", name="upload")
NO_WIDEN = Option(
    "Keep narrow passages",
    "Keep the map’s own size, with passages one square wide.",
    "flag",
    flag="no-widen",
    name="no_widen",
)
OPTIONS = offered([*SETTINGS.values(), NO_WIDEN, *PRINTING.values(), RESTOCK, UPLOAD])


class _Ours(msgspec.Struct):
    format: Any = None


def sources_of(option: Option) -> list[Source]:
    """The kinds of dungeon that an option can act on."""
    if option is NO_WIDEN:
        return ["imported"]
    if option.name in ("system", *FLOOR_SHAPING):
        return ["seed"]
    if option.name in SETTINGS and option.name not in RESTOCKED:
        return ["seed", "imported"]
    return ["seed", "imported", "saved"]


@dataclass(frozen=True)
class Order:
    """All that decides a dungeon. Equal orders give equal dungeons, so this is the key to the cache."""

    source: Source
    settings: Settings
    table: Table | None
    restock: int | str | None
    changes: tuple[tuple[str, Any], ...]  # what a restock alters in a saved dungeon
    text: str  # of the file, if there is one
    upload: str
    widen: bool


def read_order(query: MultiDict[str, str], body: bytes | None, *extras: Option) -> tuple[Order, Printing]:
    """`extras` are the route's own parameters, which it reads itself."""
    require_known(query, [*OPTIONS, *extras])
    values = read(query, OPTIONS)
    printing = Printing(**{name: values[name] for name in PRINTING if name in values})
    upload, restock = values.get("upload", ""), values.get("restock")
    text = "" if body is None else user_text(io.BytesIO(body), upload or "The file", LARGEST_FILE)
    source: Source = "seed" if body is None else "saved" if _is_ours(text) else "imported"
    asked = given({name: values[name] for name in SETTINGS if name in values})

    for option in OPTIONS:
        if option.name in given(values) and source not in sources_of(option):
            what = {"seed": "a generated dungeon", "saved": "a saved dungeon", "imported": "an imported map"}[source]
            raise DelvekitError(f"--{option.flag} cannot change {what}. Leave out --{option.flag}.")
    if source == "saved" and asked and restock is None:
        raise DelvekitError(f"--{next(iter(asked))} changes a saved dungeon only with a restock seed. Add one.")
    if source == "imported" and len(body or b"") > LARGEST_MAP:
        raise DelvekitError(f"{upload or 'The file'} is too large: the limit is {LARGEST_MAP // 1_000_000} MB.")

    settings, table = request_from(asked, printing.scale)
    if source != "saved":
        settings = replace(settings, seed=asked.get("seed", secrets.randbelow(1_000_000)))
        require_sensible(settings, None)
    changes = tuple(asked.items()) if source == "saved" else ()
    return Order(source, settings, table, restock, changes, text, upload, not values.get("no_widen")), printing


def _is_ours(text: str) -> bool:
    try:
        return msgspec.json.decode(text, type=_Ours).format is not None
    except (msgspec.DecodeError, RecursionError):
        return False


def fulfil(order: Order, printing: Printing) -> tuple[Dungeon, tuple[str, ...]]:
    """A sound dungeon that can be printed in this way, and remarks on what an import could not keep."""
    try:
        dungeon, remarks = _made(order)
    except DelvekitError as error:
        raise DelvekitError(_in_inches(str(error), SCALES[printing.scale])) from None
    require_fitting(printing, dungeon.settings.system)
    return dungeon, remarks


@lru_cache(maxsize=12)
def _made(order: Order) -> tuple[Dungeon, tuple[str, ...]]:
    called, remarks = order.upload or "The file", tuple[str, ...]()
    if order.source == "seed":
        dungeon = delvekit.generate(order.settings, order.table)
    elif order.source == "imported":
        dungeon, remarks = import_text(order.text, called, order.settings, order.table, widen=order.widen)
    else:
        require_sound(dungeon := decode(order.text, called))
    if order.restock is not None:
        if not RESTOCK.applies_to(system := dungeon.settings.system):
            raise DelvekitError(f"A {system} dungeon cannot be restocked. Leave out --restock.")
        require_sensible(replace(Settings(), seed=order.restock), None)
        dungeon = delvekit.restock(dungeon, seed=order.restock, **dict(order.changes))
    return dungeon, remarks


def _in_inches(message: str, square: float) -> str:
    """The generator counts a table in squares and calls them inches, which they are only at the usual scale."""

    def sized(found: re.Match[str]) -> str:
        return "{}x{}".format(*(math.ceil(int(side) * square) for side in found.groups()))

    return re.sub(r"(\d+)x(\d+)(?= ?in\b)", sized, message)


def commands(order: Order, printing: Printing, dungeon: Dungeon, typed_table: str) -> list[str]:
    """The commands that make the same kit, in the order to run them."""
    flags, file, steps = typed_flags(order.settings), order.upload or "dungeon.json", []
    file = "./" * file.startswith("-") + file
    if order.source == "seed" and order.restock is None:
        table = ["--table", typed_table] * bool(order.table)
        return [shlex.join(["delvekit", "kit", *flags, *table, *typed_flags(printing)])]
    if order.source != "saved":
        # Only `kit` knows the scale. The others take the table in squares.
        flags += ["--table", f"{order.table.width}x{order.table.height}in"] if order.table else []
        start = ["generate"] if order.source == "seed" else ["import", file, *["--no-widen"] * (not order.widen)]
        file = f"{slug(dungeon.name)}-dungeon.json"
        steps.append([*start, *flags, "--out", file])
    if order.restock is not None:
        changes = [word for name, value in order.changes for word in (f"--{name}", str(value))]
        restocked = f"{slug(dungeon.name)}-{slug(str(order.restock))}.json"
        steps.append(["restock", file, "--seed", str(order.restock), *changes, "--out", restocked])
        file = restocked
    return [shlex.join(["delvekit", *step]) for step in [*steps, ["kit", file, *typed_flags(printing)]]]
