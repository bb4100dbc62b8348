"""Maps from other generators, made ready to play."""

from contextlib import suppress
from dataclasses import replace as amended
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.options import fresh_seed
from delvekit.basics.problems import change
from delvekit.basics.reading import read_user_text
from delvekit.exchange.importing import read_map
from delvekit.generator.imported_maps import finish_import
from delvekit.layouts.file import LARGEST_MAP
from delvekit.layouts.model import Dungeon, Settings, Table


class Imported(NamedTuple):
    dungeon: Dungeon
    remarks: tuple[str, ...]  # what could not be kept


def import_dungeon(
    path: str | Path, settings: Settings | None = None, table: Table | None = None, *, widen: bool = True
) -> Dungeon:
    """A Watabou or donjon map, with entrances and tokens. It is sound, and `check` says how fair.

    `widen` doubles the map, so that passages are two squares wide. With no table it gets the least that will do.
    """
    return import_text(read_user_text(path, "map", LARGEST_MAP), str(path), settings, table, widen=widen).dungeon


def import_text(
    text: str, source: str, settings: Settings | None = None, table: Table | None = None, *, widen: bool = True
) -> Imported:
    """The same from a file's text, which the caller keeps within `LARGEST_MAP`. Refusals call it `source`."""
    asked = settings or Settings()
    seed = fresh_seed() if asked.seed is None else asked.seed

    def imported(widened: bool) -> Imported:
        drawing = read_map(text, source, widen=widened)
        chosen = replace(asked, seed=seed, source=drawing.source)
        return Imported(finish_import(drawing.level, drawing.name, drawing.story, chosen, table), drawing.remarks)

    try:
        return imported(widen)
    except DelvekitError as error:
        problem = error.problem
    if problem.cause == "no-room":
        with suppress(DelvekitError):  # at the other size, it may fit the table, or have room for its tokens
            imported(not widen)
            problem = amended(problem, mends=(*problem.mends, change(widen=not widen)))
    refusal = DelvekitError.of(problem)
    raise refusal.with_seed(seed) if asked.seed is None else refusal
