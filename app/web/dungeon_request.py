"""What a request asks for: a dungeon, from a seed or from a file in its body, and a way to print it."""

import shlex
from dataclasses import dataclass
from dataclasses import replace as amended
from functools import lru_cache
from typing import Any, Literal

from flask import g
from msgspec.structs import replace
from werkzeug.datastructures import MultiDict

import delvekit
from delvekit import DelvekitError, Dungeon, Printing, Settings, Table
from delvekit.basics.errors import unwanted
from delvekit.basics.file_kinds import text_kind
from delvekit.basics.options import Option, fresh_seed, require_fitting
from delvekit.basics.problems import Setting, Step, change
from delvekit.basics.reading import user_text
from delvekit.command_lines import scale_flag, typed_flags
from delvekit.importing import import_text
from delvekit.layouts.file import LARGEST_FILE, decode
from delvekit.options import PRINTING, RESTOCKED, SETTINGS, at_scale, given, request_from
from delvekit.saving import slug
from delvekit.settings.checks import checked_settings
from delvekit.settings.dungeon import FLOOR_SHAPING
from delvekit.units import Units
from delvekit.web.own_files import OwnPaths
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
FIT = Option(
    "Fit to the table",
    "Widen only what is too narrow, shorten passages, and last of all leave out outlying rooms.",
    "flag",
    flag="fit",
    name="fit",
)
OPTIONS = offered([*SETTINGS.values(), FIT, NO_WIDEN, *PRINTING.values(), RESTOCK, UPLOAD])

_SOURCE_NAMES = {"seed": "a generated dungeon", "saved": "a saved dungeon", "imported": "an imported map"}
_MOST_FAULTS = 8


def sources_of(option: Option) -> list[Source]:
    """The kinds of dungeon that an option can act on."""
    if option in (FIT, NO_WIDEN):
        return ["imported"]
    if option.name in ("system", *FLOOR_SHAPING):
        return ["seed"]
    if option.name in SETTINGS and option.name not in RESTOCKED:
        return ["seed", "imported"]
    return ["seed", "imported", "saved"]


@dataclass(frozen=True)
class DungeonRequest:
    """All that decides a dungeon. Equal orders give equal dungeons, so this is the key to the cache."""

    source: Source
    settings: Settings
    table: Table | None
    restock: int | str | None
    changes: tuple[tuple[str, Any], ...]  # what a restock alters in a saved dungeon
    text: str  # of the file, if there is one
    upload: str
    widen: bool
    fit: bool
    seed_given: bool


def source_of(text: str | None) -> Source:
    return "seed" if text is None else "imported" if text_kind(text) == "map" else "saved"


def read_request(query: MultiDict[str, str], body: bytes | None, *extras: Option) -> tuple[DungeonRequest, Printing]:
    """`extras` are the route's own parameters, which it reads itself."""
    require_known(query, [*OPTIONS, *extras])
    values = read(query, OPTIONS)
    upload, restock = values.get("upload", ""), values.get("restock")
    called = upload or "The file"
    text = None if body is None else user_text(body, called, "dungeon", LARGEST_FILE)
    source, asked = source_of(text), given({name: values[name] for name in SETTINGS if name in values})
    scale = _saved(text, called).scale if text is not None and source == "saved" else "1in"
    printing = replace(Printing(scale=scale), **{name: values[name] for name in PRINTING if name in values})
    g.units = Units(printing.scale, values.get("table"))  # for the words of any refusal

    for option in OPTIONS:
        if option.name in given(values) and source not in sources_of(option):
            raise unwanted(option.name, f" cannot change {_SOURCE_NAMES[source]}.")
    if source == "saved" and asked and restock is None:
        words = " changes a saved dungeon only with a new deal of tokens."
        raise DelvekitError(Setting(next(iter(asked))), words, cause="conflict", mends=[change(restock=1)])

    settings, table = request_from(asked, printing.scale)
    if source != "saved":
        settings = checked_settings(settings if "seed" in asked else replace(settings, seed=fresh_seed()))
    changes, widen = tuple(asked.items()) if source == "saved" else (), not values.get("no_widen")
    return DungeonRequest(
        source, settings, table, restock, changes, text or "", upload, widen, bool(values.get("fit")), "seed" in asked
    ), printing


def with_own_files(order: DungeonRequest, printing: Printing, own: OwnPaths) -> tuple[DungeonRequest, Printing]:
    """A file that this kind of dungeon has no use for is passed over, as a setting on the page is."""
    system = (saved_dungeon(order).settings if order.source == "saved" else order.settings).system
    printing = replace(printing, theme=next(reversed(own["theme"]), printing.theme))
    if PRINTING["rules"].applies_to(system):
        printing = replace(printing, rules=next(reversed(own["rules"]), None), parties=tuple(own["party"]))
    if order.source == "seed" and SETTINGS["tiles"].applies_to(system):
        order = amended(order, settings=replace(order.settings, tiles=(*order.settings.tiles, *own["tile-set"])))
    return order, printing


def make_dungeon(order: DungeonRequest, printing: Printing) -> tuple[Dungeon, tuple[str, ...]]:
    """A sound dungeon that can be printed in this way, and remarks on what an import could not keep."""
    try:
        dungeon, remarks = _made(order)
    except DelvekitError as error:
        seed = None if order.seed_given else order.settings.seed
        raise (error if seed is None else error.with_seed(seed)) from None
    require_fitting(printing, dungeon.settings.system)
    return at_scale(dungeon, printing.scale), remarks


def saved_dungeon(order: DungeonRequest) -> Dungeon:
    return _saved(order.text, order.upload or "The file")


@lru_cache(maxsize=4)
def _saved(text: str, called: str) -> Dungeon:
    return decode(text, called)


@lru_cache(maxsize=12)
def _made(order: DungeonRequest) -> tuple[Dungeon, tuple[str, ...]]:
    called, remarks = order.upload or "The file", tuple[str, ...]()
    if order.source == "seed":
        dungeon = delvekit.generate(order.settings, order.table)
    elif order.source == "imported":
        dungeon, remarks = import_text(
            order.text, called, order.settings, order.table, widen=order.widen, fit=order.fit
        )
    else:
        dungeon = saved_dungeon(order)
    if order.restock is None:
        _require_sound(dungeon, order)
    elif not RESTOCK.applies_to(system := dungeon.settings.system):
        raise unwanted("restock", f" is for DungeonCrawl, and this dungeon is {system}.")
    else:
        dungeon = delvekit.restock(dungeon, seed=order.restock, **dict(order.changes))
    return dungeon, remarks


def _require_sound(dungeon: Dungeon, order: DungeonRequest) -> None:
    """The page has no `check` to send the host to, so it lists the faults itself."""
    if order.source == "saved" and (problems := delvekit.check(dungeon).problems):
        mends = [change(restock=1)] if all(Step("restock") in problem.mends for problem in problems) else []
        words = f"{order.upload or 'The file'} is unsound, and cannot be played as it is:"
        raise DelvekitError(words, cause=problems[0].cause, mends=mends, reasons=problems[:_MOST_FAULTS])


def commands(order: DungeonRequest, printing: Printing, dungeon: Dungeon, typed_table: str) -> list[str]:
    """The commands that make the same kit, in the order to run them."""
    flags, file, steps = typed_flags(order.settings), order.upload or "dungeon.json", []
    file = f"./{file}" if file.startswith("-") else file
    flags += ["--table", typed_table] if order.table else []
    looks = typed_flags(printing)
    if order.source == "seed" and order.restock is None:
        return [shlex.join(["delvekit", "kit", *flags, *looks])]
    if order.source == "saved":
        looks += scale_flag(saved_dungeon(order), printing)
    else:
        sizing = ["--fit"] if order.fit else [] if order.widen else ["--no-widen"]
        start = ["generate"] if order.source == "seed" else ["import", file, *sizing]
        file = f"{slug(dungeon.name)}-dungeon.json"
        steps.append([*start, *flags, *typed_flags(Printing(scale=printing.scale)), "--out", file])
    if order.restock is not None:
        changes = [word for name, value in order.changes for word in (f"--{name}", str(value))]
        restocked = f"{slug(dungeon.name)}-{slug(str(order.restock))}.json"
        steps.append(["restock", file, "--seed", str(order.restock), *changes, "--out", restocked])
        file = restocked
    return [shlex.join(["delvekit", *step]) for step in [*steps, ["kit", file, *looks]]]
