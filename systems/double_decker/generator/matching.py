"""Turn and exchange dealt tiles, so that few doorways face a wall. Every space keeps its kind of tile."""

from random import Random

from delvekit.systems.double_decker.rules.board import BoardPlace
from delvekit.systems.double_decker.rules.tiles import ABOVE, WALL, Tile

ROOTED = ("start", "treasure", "collapsed", *ABOVE, *ABOVE.values())  # these neither move nor turn
_SWEEPS = 3
_PARTNERS = 3  # tiles on the board that each one is offered, in a sweep

Laid = dict[BoardPlace, Tile]


def match_doorways(tiles: Laid, pile: list[Tile], rng: Random) -> None:
    loose = [place for place, tile in tiles.items() if tile.kind not in ROOTED]
    for place in loose * _SWEEPS:
        laid = tiles[place]
        spares = dict.fromkeys(tile for tile in pile if tile.kind == laid.kind)
        tiles[place] = _best_turned(tiles, place, laid, *spares)
        if tiles[place].exits != laid.exits:
            pile[pile.index(tiles[place]._replace(facing=0))] = laid._replace(facing=0)
        if _clashes(tiles, place):
            alike = [other for other in loose if tiles[other].kind == laid.kind and other != place]
            for other in rng.sample(alike, min(_PARTNERS, len(alike))):
                _try_exchange(tiles, place, other)


def _try_exchange(tiles: Laid, first: BoardPlace, second: BoardPlace) -> None:
    before, one, other = _clashes(tiles, first) + _clashes(tiles, second), tiles[first], tiles[second]
    tiles[first] = _best_turned(tiles, first, other)
    tiles[second] = _best_turned(tiles, second, one)
    if _clashes(tiles, first) + _clashes(tiles, second) > before:
        tiles[first], tiles[second] = one, other


def _best_turned(tiles: Laid, place: BoardPlace, *designs: Tile) -> Tile:
    """The first design, as it lies, wins a tie."""
    wanted = _doorways_round(tiles, place)
    turned = (tile._replace(facing=(tile.facing + turn) % 4) for tile in designs for turn in range(4))
    return min(turned, key=lambda tile: _misses(tile, wanted))


def _clashes(tiles: Laid, place: BoardPlace) -> int:
    return _misses(tiles[place], _doorways_round(tiles, place))


def _misses(tile: Tile, wanted: list[bool]) -> int:
    return sum((tile.opening(side) != WALL) != doorway for side, doorway in enumerate(wanted))


def _doorways_round(tiles: Laid, place: BoardPlace) -> list[bool]:
    """For each side, whether the neighbour has a doorway there."""
    near = (tiles.get(place.beside(side)) for side in range(4))
    return [tile is not None and tile.opening((side + 2) % 4) != WALL for side, tile in enumerate(near)]
