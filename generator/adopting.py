"""Make a game of a floor plan that was drawn elsewhere: as fair as it can be, and never refused as unfair."""

import dataclasses
import secrets
from random import Random

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from delvekit.generator.balance import Deal
from delvekit.generator.brief import Counts, make_brief, token_counts
from delvekit.generator.chance import DeadEnd, stream
from delvekit.generator.features import TOKEN_SQUARES, add_features, with_own_features
from delvekit.generator.names import name_and_story, token_names
from delvekit.generator.stocking import Floor, for_scenario, stock
from delvekit.generator.ways_in import add_ways_in
from delvekit.layouts.geometry import clear_of_wall
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Cell, Dungeon, Level, Marker, MarkerKind, Settings, Table
from delvekit.layouts.request import require_sensible
from delvekit.layouts.routes import blocked_cells
from delvekit.layouts.validation import require_sound
from delvekit.rules.errors import DelvekitError

_WIDEST_TASTE = 20


def adopt(level: Level, name: str, story: str, settings: Settings, table: Table | None = None) -> Dungeon:
    """A sound dungeon on this floor, whose `source` the settings name. With no table, it gets the least one."""
    if settings.system != "dungeoncrawl":
        raise DelvekitError(f"An imported map is played as DungeonCrawl. Leave out --system {settings.system}.")
    settings = with_own_features(settings)
    require_sensible(settings, None)
    for option in ("tiles", "chambers", "vault"):
        if getattr(settings, option):
            raise DelvekitError(f"An imported map keeps its own floor plan. Leave out --{option}.")
    if settings.seed is None:
        settings = replace(settings, seed=secrets.randbelow(1_000_000))
    # The counts of tokens are checked later, against the chambers that this floor has.
    entrances = make_brief(replace(settings, encounters=None, chests=None, specials=None), None, None).entrances
    try:
        level = _to_corner(add_ways_in(level, entrances))
    except DeadEnd as end:
        raise _too_small(end) from None
    table = _table_for(level, table)
    level = add_features(level, settings, stream(settings.seed, "features"), spare=TOKEN_SQUARES)
    level = stock_adopted(level, settings, stream(settings.seed, "tokens"))
    name = settings.name or name or name_and_story(stream(settings.seed, "name"))[0]
    dungeon = Dungeon(name, settings, table, (level,), story)
    require_sound(dungeon)
    return dungeon


def least_table(level: Level) -> Table:
    left, top, right, bottom = bounds(cell for space in level.spaces for cell in space.cells)
    return Table(right - left, bottom - top)


def stock_adopted(level: Level, settings: Settings, rng: Random) -> Level:
    """The level, which has its entrances, with the fairest deal of tokens that was found."""
    try:
        level = stock(level, _counts(level, settings), rng, _AnyFloor)
    except DeadEnd as end:
        raise _too_small(end, ", leave out --features" * settings.features) from None
    return for_scenario(replace(level, markers=(*level.markers, *_hoards(level, rng))), settings.scenario)


def _too_small(end: DeadEnd, mend: str = "") -> DelvekitError:
    return DelvekitError(f"The map is too small: {end}. Ask for fewer players or tokens{mend}, or use a larger map.")


def _table_for(level: Level, table: Table | None) -> Table:
    """A table serves either way round, since the host can sit at its other side."""
    least = least_table(level)
    if table is None:
        return least
    for width, height in ((table.width, table.height), (table.height, table.width)):
        if width >= least.width and height >= least.height:
            if max(width, height) > 1000:
                raise DelvekitError("A table may be at most 1000 in a side. Leave out --table.")
            return Table(width, height)
    raise DelvekitError(
        f"This map needs a table of {least.width}x{least.height} in, and yours is {table.width}x{table.height} in. "
        f"Use --table {least.width}x{least.height}in, or a smaller map; --no-widen halves a map's size."
    )


def _to_corner(level: Level) -> Level:
    """The level moved, so that new stairs to the north and west are on the table."""
    left, top, _, _ = bounds(cell for space in level.spaces for cell in space.cells)

    def moved(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
        return tuple((x - left, y - top) for x, y in cells)

    return Level(
        tuple(
            replace(
                s, cells=moved(s.cells), outline=tuple((round(x - left, 2), round(y - top, 2)) for x, y in s.outline)
            )
            for s in level.spaces
        ),
        tuple(replace(link, edges=tuple(map(moved, link.edges))) for link in level.links),
        tuple(replace(area, cells=moved(area.cells)) for area in level.terrain),
        tuple(replace(marker, cells=moved(marker.cells)) for marker in level.markers),
    )


def _counts(level: Level, settings: Settings) -> Counts:
    chambers = sum(space.kind == "chamber" and not space.sealed for space in level.spaces)
    counts = token_counts(replace(settings, entrances=len(level.markers_of("entrance"))), chambers)
    return dataclasses.replace(counts, chests=min(counts.chests, 4 * chambers))


def _hoards(level: Level, rng: Random) -> list[Marker]:
    """A guard and a container in each room behind a secret door, so that finding it is worth the while."""
    used = blocked_cells(level).union(*(marker.cells for marker in level.markers))
    used.update(cell for link in level.links for between in link.edges for cell in between)
    tokens = []
    for space in level.spaces:
        if space.sealed and space.kind == "chamber":
            left, top, right, bottom = bounds(space.cells)
            clear = zip(space.cells, clear_of_wall(space, space.cells), strict=True)
            free = [cell for cell, fits in clear if fits and cell not in used]
            rng.shuffle(free)
            free.sort(key=lambda cell: abs(2 * cell[0] + 1 - left - right) + abs(2 * cell[1] + 1 - top - bottom))
            tokens += [Marker("encounter", (cell,)) for cell in free[:1]]
            tokens += [Marker("chest", (cell,), name=token_names("chest", 1, rng)[0]) for cell in free[1:][-1:]]
    return tokens


class _AnyFloor(Floor):
    """A floor that cannot be dug again: the best deal stands, and a rule that leaves no square gives way."""

    insists = False

    def squares_for(self, kind: MarkerKind, count: int) -> NDArray[np.bool_]:
        self.deals = 6 if count > 30 else 40  # a deal of many tokens is slow, and evens itself out
        allowed, free = super().squares_for(kind, count), np.isfinite(self.clutter)
        if kind == "encounter":
            self.chambers = [room for room in self.chambers if (free & (self.room == room)).any()]
            allowed |= free & ~np.isin(self.room, self.room[allowed]) & self.in_chamber
        if allowed.sum() < count or (kind == "objective" and len(set(self.room[allowed].tolist())) < count):
            allowed = free & self.in_chamber
        if allowed.sum() < count:
            allowed = free
        if allowed.sum() < count:
            raise DeadEnd(f"it has no squares for {count} {kind} tokens")
        return allowed

    def _deal(self, kind: MarkerKind, count: int, allowed: NDArray[np.bool_], whim: int, rng: Random) -> Deal:
        deal = super()._deal(kind, count, allowed, whim, rng)
        _, first, sizes = np.unique(deal.room, return_index=True, return_counts=True)
        more = 0  # tokens that each room takes past its limit
        while np.minimum(deal.room_limit[first] + more, sizes).sum() < count:
            more += 1
        # Looks are weighed by the size of a room, and in vast ones would outweigh fairness.
        taste = deal.taste * min(1, _WIDEST_TASTE / (np.ptp(deal.taste) + 1))
        return dataclasses.replace(deal, taste=taste, room_limit=deal.room_limit + more)
