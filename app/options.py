"""The settings on offer, and the request that they make, for the command line and the page alike."""

from typing import Any

from msgspec.structs import replace

from delvekit.basics.lengths import inches_in
from delvekit.basics.options import options_of
from delvekit.layouts.model import Dungeon, Table
from delvekit.settings.dungeon import TABLE, Settings
from delvekit.settings.printing import Printing
from delvekit.table_sizes import TypedTable

SETTINGS = {"table": TABLE, **options_of(Settings)}
PRINTING = options_of(Printing)

RESTOCKED = ("scenario", "encounters", "chests", "specials", "candidates", "portals")  # may change on an old floor


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, "", ()) and value is not False}


def request_from(options: dict[str, Any], scale: str = "1in") -> tuple[Settings, Table | None]:
    chosen = given(options)
    typed: TypedTable | None = chosen.pop("table", None)
    return Settings(**chosen), Table(*typed.squares(inches_in(scale))) if typed else None


def at_scale(dungeon: Dungeon, scale: Any) -> Dungeon:
    """The dungeon, remembering the size of square that its host uses."""
    return replace(dungeon, scale=scale)
