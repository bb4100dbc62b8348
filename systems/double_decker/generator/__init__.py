"""A dealt Double-decker dungeon: both boards filled from the pile, and then evened out for the four starts."""

import math
from itertools import islice

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import TableSize, change
from delvekit.generator.features import add_features
from delvekit.generator.names import legend
from delvekit.generator.randomness import DeadEnd, stream
from delvekit.layouts.model import Dungeon, Point, Settings, Table
from delvekit.systems.double_decker.checks import check
from delvekit.systems.double_decker.floor import CELL_SIZE, TILE
from delvekit.systems.double_decker.generator.balancing import even_out
from delvekit.systems.double_decker.generator.building import build
from delvekit.systems.double_decker.generator.dealing import deal
from delvekit.systems.double_decker.rules.board import Board
from delvekit.systems.double_decker.tags import holed_rooms, treasure_rooms

_ATTEMPTS = 200
_TILE = TILE * CELL_SIZE
_GAP = 1.0  # between the boards
_STORY = "The dragon sleeps on the lower level, under a balcony. Take what you dare, and be out before the sun sets."


def generate(settings: Settings, table: Table | None) -> Dungeon:
    board = Board.parse(settings.board)
    settings = replace(settings, board=None if board == Board() else str(board))
    if dungeon := _first_even(settings, board, table):
        return dungeon
    seeds = (seed for seed in range(1, 6) if _first_even(replace(settings, seed=seed), board, table))
    mends = [change(seed=seed) for seed in islice(seeds, 1)]
    raise DelvekitError(
        f"No even deal was found for a {board} board.", cause="no-fair-plan", setting="board", mends=mends
    )


def _first_even(settings: Settings, board: Board, table: Table | None) -> Dungeon | None:
    seed = settings.seed
    table, origin = _on_table(board, table)
    for attempt in range(_ATTEMPTS):
        try:
            dealt = deal(board, stream(seed, attempt, "deal"))
            even_out(dealt, stream(seed, attempt, "even"))
            (upper, lower), ways = build(dealt, stream(seed, attempt, "secrets"))
        except DeadEnd:
            continue
        landings = [cell for way in ways for cell in (way.from_cell, way.to_cell)]
        levels = tuple(
            add_features(
                level,
                settings,
                stream(seed, "features", level.name),
                keep_clear=[*landings, *(cell for space in holed_rooms(level) for cell in space.cells)],
                goal_rooms=treasure_rooms,
            )
            for level in (upper, replace(lower, origin=origin))
        )
        name = settings.name or legend(stream(seed, "name")).name
        dungeon = Dungeon(name, settings, table, levels, _STORY, level_links=ways)
        check(dungeon).require_sound()
        return dungeon
    return None


def _on_table(board: Board, table: Table | None) -> tuple[Table, Point]:
    """The table, and the lower level's origin: to the right of the upper board, or else in front of it."""
    width, height = board.width * _TILE, board.height * _TILE
    wide = Table(math.ceil(2 * (width - _TILE) + _GAP), math.ceil(height))
    deep = Table(math.ceil(width), math.ceil(2 * (height - _TILE) + _GAP))
    table = table or wide
    for least, origin in ((wide, (width + _GAP - _TILE, 0.0)), (deep, (0.0, height + _GAP - _TILE))):
        if table.width >= least.width and table.height >= least.height:
            return table, origin
    words = f"The two levels of a {board} board do not fit on ", TableSize(table.width, table.height), "."
    raise DelvekitError(*words, cause="no-room", setting="table", mends=[change(table=wide), change(table=deep)])
