"""The tiles of a saved dungeon, which its spaces record in their tags."""

import re

from delvekit.layouts.model import Dungeon, Space
from delvekit.layouts.systems.double_decker.floor import cells_of, place_of, tile_fault
from delvekit.rules.double_decker.board import Board, Place
from delvekit.rules.double_decker.tiles import FACINGS, Tile, kinds
from delvekit.rules.problems import Problem, fault

UNTRIGGERED = "untriggered"


def tags_for(tile: Tile) -> tuple[str, ...]:
    return f"tile:{tile.kind}", f"exits:{tile.exits}", f"facing:{FACINGS[tile.facing]}"


def tile_of(space: Space) -> Tile | None:
    tags = {key: value for key, _, value in (tag.partition(":") for tag in space.tags)}
    if (
        tags.get("tile") in kinds()
        and re.fullmatch("[od-]{3}", tags.get("exits", ""))
        and tags.get("facing") in FACINGS
    ):
        return Tile(tags["tile"], tags["exits"], FACINGS.index(tags["facing"]))
    return None


def read_tiles(dungeon: Dungeon, board: Board) -> tuple[dict[Place, Tile], list[Problem]]:
    """Each space's tile, and whatever keeps the two levels from being two full boards."""
    tiles: dict[Place, Tile] = {}
    faults = []
    for number, level in enumerate(dungeon.levels):
        for space in level.spaces:
            places = sorted({place_of(number, cell) for cell in space.cells})
            if not (tile := tile_of(space)):
                faults.append(
                    fault(
                        "deal", f"Space {space.id} lacks a good tile:, exits: or facing: tag.", space.cells[0]
                    ).on_level(number + 1)
                )
            elif any(place not in board for place in places):
                faults.append(
                    fault(
                        "deal", f"Space {space.id} lies off its level of the {board} board.", space.cells[0]
                    ).on_level(number + 1)
                )
            elif sorted(space.cells) != sorted(cell for place in places for cell in cells_of(place, tile)) or (
                places != sorted(board.chamber(number)) and len(places) > 1
            ):
                faults.append(
                    fault("deal", f"Space {space.id} has not the shape of its tile.", space.cells[0]).on_level(
                        number + 1
                    )
                )
            else:
                tiles |= dict.fromkeys(places, tile)
    if not faults and (bare := [place for level in (0, 1) for place in board.places(level) if place not in tiles]):
        faults.append(
            tile_fault(bare[0], f"The {board} board has no tile on {len(bare)} of its spaces, such as {bare[0].label}.")
        )
    return tiles, faults
