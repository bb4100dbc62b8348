"""A tile in cells: a block of four by four, with doorways two cells wide in the middle of its sides."""

from collections.abc import Iterator, Mapping

from delvekit.basics.problems import Problem, fault
from delvekit.layouts.grid import SIDES, block, bounds, edge
from delvekit.layouts.model import Cell, Edge, Link, LinkKind
from delvekit.systems.double_decker.rules.board import UPPER, Board, BoardPlace
from delvekit.systems.double_decker.rules.tiles import DOOR, PORTCULLIS, WALL, Tile

TILE = 4
CELL_SIZE = 0.375  # which makes a tile 1 1/2 inches: 35 to a sheet, on either paper

Tiles = Mapping[BoardPlace, Tile]

_MIDDLE = block(1, 1, 2, 2)
_DOORWAYS = (((1, 0), (2, 0)), ((3, 1), (3, 2)), ((1, 3), (2, 3)), ((0, 1), (0, 2)))
_ACROSS = block(0, 1, TILE, 2)
_PLANK = block(1, 1, 1, 2)
# Terrain by the kind of tile, as it lies when facing north.
_GAPS = {
    "pit": {"chasm": _MIDDLE},
    "pit-above": {"chasm": _MIDDLE},
    "chasm": {"chasm": _ACROSS},
    "chasm-above": {"chasm": _ACROSS},
    "bridge": {"chasm": [cell for cell in _ACROSS if cell not in _PLANK], "bridge": _PLANK},
    "collapsed": {"open-to-below": _MIDDLE},
}


def cell_in(place: BoardPlace, cell: Cell, facing: int = 0) -> Cell:
    """A tile's own cell on the board, with the tile turned to face a side."""
    x, y = cell
    for _ in range(facing):
        x, y = TILE - 1 - y, x
    return place.column * TILE + x, place.row * TILE + y


def middle_of(place: BoardPlace) -> tuple[Cell, ...]:
    return tuple(cell_in(place, cell) for cell in _MIDDLE)


def tile_fault(place: BoardPlace, words: str) -> Problem:
    return fault("deal", words, middle_of(place)[0]).on_level(place.level + 1)


def place_of(level: int, cell: Cell) -> BoardPlace:
    return BoardPlace(level, cell[0] // TILE, cell[1] // TILE)


def cells_of(place: BoardPlace, tile: Tile) -> list[Cell]:
    cells = block(0, 0, TILE, TILE)
    if tile.kind == "corridor":
        cells = _MIDDLE + [cell for side in range(4) if tile.side(side) != WALL for cell in _DOORWAYS[side]]
    return sorted(cell_in(place, cell) for cell in cells)


def terrain_of(board: Board, place: BoardPlace, tile: Tile) -> dict[str, list[Cell]]:
    if place == board.chamber(UPPER)[0]:
        left, top, right, bottom = bounds(cell for part in board.chamber(UPPER) for cell in cells_of(part, tile))
        return {"open-to-below": block(left + 1, top + 1, right - left - 2, bottom - top - 2)}
    gaps = _GAPS.get(tile.kind, {})
    return {kind: sorted(cell_in(place, cell, tile.facing) for cell in cells) for kind, cells in gaps.items()}


def has_floor_at(tile: Tile, side: int) -> bool:
    """Whether someone can stand in the middle of a side, to use a secret door there."""
    narrow = tile.kind == "corridor" or _GAPS.get(tile.kind, {}).get("chasm", _MIDDLE) != _MIDDLE
    return not narrow or tile.side(side) != WALL


def doorway(place: BoardPlace, side: int) -> tuple[Edge, ...]:
    across, down = SIDES[side]
    return tuple(edge((x, y), (x + across, y + down)) for x, y in (cell_in(place, cell) for cell in _DOORWAYS[side]))


def joint(tiles: Tiles, place: BoardPlace, side: int) -> LinkKind | None:
    """What joins a tile to its neighbour. A doorway that meets a wall leads nowhere."""
    other = tiles.get(place.beside(side))
    both = (tiles[place].opening(side), other.opening((side + 2) % 4) if other else WALL)
    if WALL in both:
        return None
    return "portcullis" if PORTCULLIS in both else "door" if DOOR in both else "open"


def blind_sides(tiles: Tiles, place: BoardPlace) -> list[int]:
    """The sides with a doorway that meets a wall, or the edge of the board."""
    return [side for side in range(4) if tiles[place].side(side) != WALL and not joint(tiles, place, side)]


def links_of(board: Board, tiles: Tiles, level: int) -> Iterator[Link]:
    chamber = board.chamber(level)
    for place in board.places(level):
        for side in (1, 2):
            if (kind := joint(tiles, place, side)) and not (place in chamber and place.beside(side) in chamber):
                yield Link(kind, doorway(place, side))
