"""How a dungeon's tags record its tiles. docs/double-decker.md lists them."""

import re

from msgspec.structs import replace

from delvekit.layouts.model import Level, Marker, Space
from delvekit.systems.double_decker.rules.tiles import FACINGS, Tile, kinds

_BELT, _UNTRIGGERED = "belt", "untriggered"
_FIXTURE = "double-decker"
_HOLES = ("bridge", "pit", "pit-above", "chasm", "chasm-above", "collapsed")


def tile_tags(tile: Tile, *, in_belt: bool, untriggered: bool) -> tuple[str, ...]:
    notes = [tag for tag, holds in ((_BELT, in_belt), (_UNTRIGGERED, untriggered)) if holds]
    return f"tile:{tile.kind}", f"exits:{tile.exits}", f"facing:{FACINGS[tile.facing]}", *notes


def is_untriggered(space: Space) -> bool:
    return _UNTRIGGERED in space.tags


def as_fixture(marker: Marker) -> Marker:
    """A fixture is one of this game's own markers. Dungeon Features has stairs and trapdoors too."""
    return replace(marker, tags=(_FIXTURE,))


def is_fixture(marker: Marker) -> bool:
    return _FIXTURE in marker.tags


def treasure_rooms(level: Level) -> list[Space]:
    return [space for space in level.spaces if (tile := tile_of(space)) and tile.kind == "treasure"]


def holed_rooms(level: Level) -> list[Space]:
    """The tiles that are mostly a drop, with no floor for a feature."""
    return [space for space in level.spaces if (tile := tile_of(space)) and tile.kind in _HOLES]


def tile_of(space: Space) -> Tile | None:
    tags = {key: value for key, _, value in (tag.partition(":") for tag in space.tags)}
    if (
        tags.get("tile") in kinds()
        and re.fullmatch("[od-]{3}", tags.get("exits", ""))
        and tags.get("facing") in FACINGS
    ):
        return Tile(tags["tile"], tags["exits"], FACINGS.index(tags["facing"]))
    return None
