"""Maps from other programs, made ready to play."""

from contextlib import suppress
from dataclasses import replace as amended
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError, unwanted
from delvekit.basics.options import fresh_seed
from delvekit.basics.problems import change
from delvekit.basics.reading import read_user_text
from delvekit.exchange.importing import Drawing, read_map
from delvekit.generator.imported_maps import LONGEST_SIDE, finish_import
from delvekit.layouts.file import LARGEST_MAP
from delvekit.layouts.model import Dungeon, Settings, Table
from delvekit.settings.checks import checked_table

USUAL_TABLE = Table(36, 60)
_MARGINS = (0, 3, 6)  # squares of table that are kept clear for stairs, tried in turn


class Imported(NamedTuple):
    dungeon: Dungeon
    remarks: tuple[str, ...]  # what was changed, or could not be kept


def import_dungeon(
    path: str | Path,
    settings: Settings | None = None,
    table: Table | None = None,
    *,
    widen: bool = True,
    fit: bool = False,
) -> Dungeon:
    """Another program's map, with entrances and tokens. It is sound, and `check` says how fair.

    `widen` doubles a map with narrow ways, so that passages are two squares wide; with no table it gets the least that
    will do. `fit` instead widens only what is too narrow, and brings the map onto the table, or onto 36 by 60 squares.
    """
    text = read_user_text(path, "map", LARGEST_MAP)
    return import_text(text, str(path), settings, table, widen=widen, fit=fit).dungeon


def import_text(
    text: str,
    source: str,
    settings: Settings | None = None,
    table: Table | None = None,
    *,
    widen: bool = True,
    fit: bool = False,
) -> Imported:
    """The same from a file's text, which the caller keeps within `LARGEST_MAP`. Refusals call it `source`."""
    if fit and not widen:
        raise unwanted("no_widen", " cannot go with fitting, which widens what is too narrow.")
    asked = settings or Settings()
    seeded = replace(asked, seed=fresh_seed()) if asked.seed is None else asked

    def imported(widened: bool, fitted: bool) -> Imported:
        if fitted:
            return _fitted(text, source, seeded, checked_table(table, LONGEST_SIDE) or USUAL_TABLE)
        return _finished(read_map(text, source, widen=widened), seeded, table, fit=False)

    try:
        return imported(widen, fit)
    except DelvekitError as error:
        problem = error.problem
    if problem.cause == "no-room" and not fit:
        if widen and problem.setting == "table":
            with suppress(DelvekitError):
                imported(widened=True, fitted=True)
                problem = amended(problem, mends=(change(fit=True), *problem.mends))
        with suppress(DelvekitError):  # at the other size, it may fit the table, or have room for its tokens
            imported(not widen, fitted=False)
            problem = amended(problem, mends=(*problem.mends, change(widen=not widen)))
    refusal = DelvekitError.of(problem)
    raise refusal.with_seed(seeded.seed) if asked.seed is None and seeded.seed is not None else refusal


def _fitted(text: str, source: str, settings: Settings, table: Table) -> Imported:
    refusals = []
    for margin in _MARGINS:
        smaller = Table(max(1, table.width - margin), max(1, table.height - margin))
        try:
            return _finished(read_map(text, source, fit=smaller), settings, table, fit=True)
        except DelvekitError as error:
            if error.problem.cause != "no-room":
                raise
            refusals.append(error)
    raise refusals[0]


def _finished(drawing: Drawing, settings: Settings, table: Table | None, *, fit: bool) -> Imported:
    remarks, stairs = drawing.remarks, sum(space.kind == "entry" for space in drawing.level.spaces)
    if 1 < stairs < settings.players:
        settings = replace(settings, players=stairs)
        remarks += (f"It has {stairs} flights of stairs, and so is for {stairs} players.",)
    settings = replace(settings, source=drawing.source)
    return Imported(finish_import(drawing.level, drawing.name, drawing.story, settings, table, fit=fit), remarks)
