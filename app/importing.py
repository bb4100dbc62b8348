"""Maps from other generators, made ready to play."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from delvekit.exchange.importing import read_map
from delvekit.generator.adopting import adopt
from delvekit.layouts.file import LARGEST_MAP
from delvekit.layouts.model import Dungeon, Settings, Table
from delvekit.rules.reading import read_user_text


class Imported(NamedTuple):
    dungeon: Dungeon
    remarks: tuple[str, ...]  # what could not be kept


def import_dungeon(
    path: str | Path, settings: Settings | None = None, table: Table | None = None, *, widen: bool = True
) -> Dungeon:
    """A Watabou or donjon map, with entrances and tokens. It is sound, and `check` says how fair.

    `widen` doubles the map, so that passages are two squares wide. With no table it gets the least that will do.
    """
    return import_text(read_user_text(path, LARGEST_MAP), str(path), settings, table, widen=widen).dungeon


def import_text(
    text: str, source: str, settings: Settings | None = None, table: Table | None = None, *, widen: bool = True
) -> Imported:
    """The same from a file's text, which the caller keeps within `LARGEST_MAP`. Refusals call it `source`."""
    drawing = read_map(text, source, widen=widen)
    settings = replace(settings or Settings(), source=drawing.source)
    return Imported(adopt(drawing.level, drawing.name, drawing.story, settings, table), drawing.remarks)
