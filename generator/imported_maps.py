"""Add entrances and tokens to an imported floor plan. It is made as fair as it can be, and never refused as unfair."""

import dataclasses
from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError, unwanted
from delvekit.basics.problems import Change, TableSize, change
from delvekit.generator.brief import Counts, make_brief, token_counts
from delvekit.generator.entrances import dig_into_map
from delvekit.generator.features import TOKEN_SQUARES, add_features
from delvekit.generator.flights import standing_flights
from delvekit.generator.lenient_stocking import LenientDealer
from delvekit.generator.names import legend, token_names
from delvekit.generator.randomness import DeadEnd, stream
from delvekit.generator.stocking import Order
from delvekit.layouts.dungeoncrawl import check
from delvekit.layouts.geometry import clear_of_wall
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Dungeon, Level, Marker, Settings, Table
from delvekit.layouts.moving import moved_level
from delvekit.layouts.routes import blocked_cells, doorway_cells
from delvekit.settings.checks import checked_settings, checked_table
from delvekit.settings.dungeon import FLOOR_SHAPING
from delvekit.settings.own_features import with_own_features

LONGEST_SIDE = 1000  # of a table, which is all that a dungeon file holds
_LEAST = {
    "features": False,
    "encounters": None,
    "entrances": None,
    "players": 2,
    "portals": 0,
    "specials": 0,
    "chests": 0,
}


def finish_import(
    level: Level, name: str, story: str, settings: Settings, table: Table | None = None, *, fit: bool = False
) -> Dungeon:
    """A sound dungeon on this floor, for settings with a seed and a `source`. With no table, it gets the least one.

    With `fit`, the floor is known to fit the table, and its stairs are kept on it too.
    """
    settings, table = with_own_features(checked_settings(settings)), checked_table(table, LONGEST_SIDE)
    if not settings.has_scenario:
        raise unwanted("system", " cannot change an imported map, which is played as DungeonCrawl.")
    for option in FLOOR_SHAPING:
        if getattr(settings, option):
            raise unwanted(option, " cannot change an imported map, which keeps its own floor plan.")
    room = _table_for(level, table) if fit else None
    try:
        level = _playable(level, settings, room)
    except DeadEnd as end:
        raise DelvekitError(
            f"The map is too small: {end}.", cause="no-room", mends=_fewer(level, settings, room)
        ) from None
    except DelvekitError as error:  # a count is out of range, and this map may not hold even the nearest in range
        mends = [
            mend
            for mend in error.problem.mends
            if isinstance(mend, Change) and _has_room(level, settings, room, mend.values)
        ]
        raise DelvekitError.of(
            dataclasses.replace(error.problem, mends=tuple(mends or _fewer(level, settings, room)))
        ) from None
    name = settings.name or name or legend(stream(settings.seed, "name")).name
    table, least = _table_for(level, table), least_table(level)
    if fit:  # with rock on every side, for the editor to dig in
        level = moved_level(level, (table.width - least.width) // 2, (table.height - least.height) // 2)
    dungeon = Dungeon(name, settings, table, (level,), story)
    check(dungeon).require_sound()
    return dungeon


def _playable(level: Level, settings: Settings, table: Table | None) -> Level:
    # The counts of tokens are checked later, against the chambers that this floor has.
    # Every scenario gets the same stairs, so they are chosen for one that has candidates.
    usual = Settings(players=settings.players, entrances=settings.entrances)
    if flights := standing_flights(level):  # one of our own exports
        if len(flights) < settings.players:
            raise DeadEnd(f"it has {len(flights)} flights of stairs for {settings.players} players")
        level = replace(level, markers=tuple(Marker("entrance", each.top, n) for n, each in enumerate(flights, 1)))
    else:
        level = _to_corner(dig_into_map(level, make_brief(usual, None, None).needs, table))
    level = add_features(level, settings, stream(settings.seed, "features"), spare=TOKEN_SQUARES)
    return stock_imported(level, settings, stream(settings.seed, "tokens"))


def _has_room(level: Level, settings: Settings, table: Table | None, changes: dict[str, Any]) -> bool:
    try:
        _playable(level, replace(settings, **changes), table)
    except (DeadEnd, DelvekitError):
        return False
    return True


def _fewer(level: Level, settings: Settings, table: Table | None) -> list[Change]:
    """Ask for less and less, until the map has room."""
    less: dict[str, Any] = {}
    for name, least in _LEAST.items():
        if getattr(settings, name) != least and not (name == "players" and settings.solitaire):
            less[name] = least
            if _has_room(level, settings, table, less):
                return [Change({name: None if value is False else value for name, value in less.items()})]
    return []


def least_table(level: Level) -> Table:
    left, top, right, bottom = bounds(cell for space in level.spaces for cell in space.cells)
    return Table(right - left, bottom - top)


def stock_imported(level: Level, settings: Settings, rng: Random, last_time: Sequence[Marker] = ()) -> Level:
    """The level, which has its entrances, with the fairest deal of tokens that was found."""
    order = Order(_counts(level, settings), settings.scenario, last_time=last_time)
    level = LenientDealer(level, order, rng).stocked()
    return replace(level, markers=(*level.markers, *_hoards(level, rng)))


def _table_for(level: Level, table: Table | None) -> Table:
    """A table serves either way round, since the host can sit at its other side."""
    least = least_table(level)
    if table is None:
        return least
    for width, height in ((table.width, table.height), (table.height, table.width)):
        if width >= least.width and height >= least.height:
            return Table(width, height)
    needed, given = (TableSize(each.width, each.height) for each in (least, table))
    words = "This map needs ", needed, ", and does not fit on ", given, "."
    raise DelvekitError(*words, cause="no-room", setting="table", mends=[change(table=least)])


def _to_corner(level: Level) -> Level:
    """The level moved, so that new stairs to the north and west are on the table."""
    left, top, _, _ = bounds(cell for space in level.spaces for cell in space.cells)
    return moved_level(level, -left, -top)


def _counts(level: Level, settings: Settings) -> Counts:
    chambers = sum(space.kind == "chamber" and not space.sealed for space in level.spaces)
    counts = token_counts(replace(settings, entrances=len(level.markers_of("entrance"))), chambers)
    return replace(counts, chests=min(counts.chests, 4 * chambers))


def _hoards(level: Level, rng: Random) -> list[Marker]:
    """A guard and a container in each room behind a secret door, so that finding it is worth the while."""
    used = blocked_cells(level).union(*(marker.cells for marker in level.markers))
    used.update(doorway_cells(level.links))
    tokens = []
    for space in level.spaces:
        if space.sealed and space.kind == "chamber" and space.purpose != "vault":
            left, top, right, bottom = bounds(space.cells)
            clear = zip(space.cells, clear_of_wall(space, space.cells), strict=True)
            free = [cell for cell, fits in clear if fits and cell not in used]
            rng.shuffle(free)
            free.sort(key=lambda cell: abs(2 * cell[0] + 1 - left - right) + abs(2 * cell[1] + 1 - top - bottom))
            tokens += [Marker("encounter", (cell,)) for cell in free[:1]]
            tokens += [Marker("chest", (cell,), name=token_names("chest", 1, rng)[0]) for cell in free[1:][-1:]]
    return tokens
