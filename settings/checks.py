"""What every rule set asks of a request. It needs none of the slow imports, so a refusal is quick."""

from pathlib import Path
from typing import Any

from delvekit.basics.errors import DelvekitError, out_of_range
from delvekit.basics.options import LONGEST_NAME, cleaned, require_fitting
from delvekit.basics.problems import Setting, TableSize, change
from delvekit.basics.reading import one_line
from delvekit.settings.dungeon import Settings
from delvekit.settings.rule_sets import system_named
from delvekit.settings.table import Table

LONGEST_SIDE = 240


def checked_settings(settings: Settings) -> Settings:
    """The settings in their one spelling. Raises DelvekitError if no dungeon could meet them."""
    settings = cleaned(settings)
    least, most = system_named(settings.system).players
    if not least <= settings.players <= most:
        raise out_of_range("players", settings.players, least, most)
    require_rivals(settings)
    # A path may be of any length, since the dungeon keeps only the file's name.
    if len(name := Path(settings.feature_file or "").name) > LONGEST_NAME or one_line(name) is None:
        raise DelvekitError(Setting("feature_file"), f" needs a plain file name of up to {LONGEST_NAME} characters.")
    require_fitting(settings, settings.system)
    return settings


def require_rivals(settings: Settings) -> None:
    if settings.lacks_rivals:
        words = f" {settings.scenario} needs rivals: one party alone would win it on the first turn."
        mends = [change(scenario="basic"), change(players=2)]
        raise DelvekitError(Setting("scenario"), words, cause="conflict", mends=mends)


def checked_table(table: Any, longest: int = LONGEST_SIDE) -> Table | None:
    if table is None:
        return None
    sides = (table.width, table.height) if isinstance(table, Table) else table
    if not (isinstance(sides, tuple | list) and len(sides) == 2 and all(map(_is_whole, sides))):
        raise DelvekitError(Setting("table"), f" must be a Table of two whole numbers of squares, not {table!r}.")
    width, height = (int(float(side)) for side in sides)
    if min(width, height) < 1:
        raise DelvekitError(Setting("table"), " is less than one square across.", mends=[change(table=None)])
    if max(width, height) > longest:
        largest = TableSize(longest, longest)
        raise DelvekitError("Delvekit can use at most ", largest, ".", setting="table", mends=[change(table=None)])
    return Table(width, height)


def _is_whole(side: Any) -> bool:
    return str(side).strip().removeprefix("-").removesuffix(".0").isdecimal()
