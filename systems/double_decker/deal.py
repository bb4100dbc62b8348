"""The deal of a saved dungeon: the tile in each place of its two boards."""

from delvekit.basics.problems import Problem, fault
from delvekit.layouts.model import Dungeon, Space
from delvekit.systems.double_decker.floor import cells_of, place_of, tile_fault
from delvekit.systems.double_decker.rules.board import Board, BoardPlace
from delvekit.systems.double_decker.rules.tiles import Tile
from delvekit.systems.double_decker.tags import tile_of


def read_tiles(dungeon: Dungeon, board: Board) -> tuple[dict[BoardPlace, Tile], list[Problem]]:
    """Each space's tile, and whatever keeps the two levels from being two full boards."""
    tiles: dict[BoardPlace, Tile] = {}
    faults = []
    for number, level in enumerate(dungeon.levels):
        for space in level.spaces:
            places, tile = sorted({place_of(number, cell) for cell in space.cells}), tile_of(space)
            if wrong := _misfit(space, tile, places, board):
                faults.append(fault("deal", f"Space {space.id} {wrong}.", space.cells[0]).on_level(number + 1))
            elif tile:
                tiles |= dict.fromkeys(places, tile)
    if not faults and (bare := [place for level in (0, 1) for place in board.places(level) if place not in tiles]):
        faults.append(
            tile_fault(bare[0], f"The {board} board has no tile on {len(bare)} of its spaces, such as {bare[0].label}.")
        )
    return tiles, faults


def _misfit(space: Space, tile: Tile | None, places: list[BoardPlace], board: Board) -> str:
    if not tile:
        return "lacks a good tile:, exits: or facing: tag"
    if any(place not in board for place in places):
        return f"lies off its level of the {board} board"
    fills_them = sorted(space.cells) == sorted(cell for place in places for cell in cells_of(place, tile))
    if not fills_them or (len(places) > 1 and places != sorted(board.chamber(places[0].level))):
        return "has not the shape of its tile"
    return ""
