"""From a deal of tiles to the spaces, markers and links of a dungeon."""

from collections.abc import Iterator
from random import Random

import networkx as nx

from delvekit.generator.randomness import DeadEnd
from delvekit.layouts.model import Cell, Level, LevelLink, Link, Marker, MarkerKind, Space, SpaceKind, Terrain
from delvekit.systems.double_decker import floor
from delvekit.systems.double_decker.checks.vertical import DROPS, SECRET_STAIRS, STAIRS, TRAPDOOR
from delvekit.systems.double_decker.generator.dealing import CAVE_IN, BoardDeal
from delvekit.systems.double_decker.rules.board import LEVEL_NAMES, LOWER, UPPER, BoardPlace
from delvekit.systems.double_decker.rules.tiles import kinds
from delvekit.systems.double_decker.tags import as_fixture, tile_tags

_SPACE_KINDS: dict[str, SpaceKind] = {"start": "entry", "corridor": "corridor"}
_UNNAMED = ("room", "corridor", "start")
_LEDGED = ("pit", "chasm", "bridge", "collapsed", "pit-above", "chasm-above")  # no floor in the middle


def build(deal: BoardDeal, rng: Random) -> tuple[list[Level], tuple[LevelLink, ...]]:
    ways = tuple(_level_links(deal))
    secrets, sealed = _secret_doors(deal, ways, rng)
    board, levels = deal.board, []
    for number, name in enumerate(LEVEL_NAMES):
        places = board.places(number)
        holes = [area for place in places for area in floor.terrain_of(board, place, deal.tiles[place]).items()]
        hidden = (Link("secret", floor.doorway(place, side)) for place, side in secrets if place.level == number)
        levels.append(
            Level(
                tuple(
                    _space(deal, place, place in sealed) for place in places if place not in board.chamber(number)[1:]
                ),
                (*floor.links_of(board, deal.tiles, number), *hidden),
                tuple(Terrain(kind, kind == "bridge", False, tuple(cells)) for kind, cells in holes),
                tuple(marker for place in places for marker in _markers(deal, place)),
                name=name,
                cell_size=floor.CELL_SIZE,
            )
        )
    return levels, ways


def _space(deal: BoardDeal, place: BoardPlace, sealed: bool) -> Space:
    tile, chamber = deal.tiles[place], deal.board.chamber(place.level)
    kind = kinds()[tile.kind]
    name = "" if tile.kind in _UNNAMED else "Treasure balcony" if place in deal.board.chamber(UPPER) else kind.name
    return Space(
        place.label,
        _SPACE_KINDS.get(tile.kind, "chamber"),
        tuple(cell for part in (chamber if place in chamber else [place]) for cell in floor.cells_of(part, tile)),
        sealed,
        name,
        kind.purpose,
        tags=tile_tags(tile, in_belt=deal.board.in_belt(place), untriggered=place in deal.untriggered),
    )


def _landing(deal: BoardDeal, place: BoardPlace) -> Cell:
    """Where a way between the levels meets a tile: near its middle, or on the ledge at its entrance."""
    tile = deal.tiles[place]
    if tile.kind in _LEDGED:
        return floor.cell_in(place, (0, 3), tile.facing)
    return floor.cell_in(place, (2, 2))


def _level_links(deal: BoardDeal) -> Iterator[LevelLink]:
    starts = [(place, STAIRS) for place in deal.stairs] + [way for way in deal.cards.items() if way[1] != CAVE_IN]
    starts += [(place, DROPS[tile.kind]) for place, tile in deal.tiles.items() if tile.kind in DROPS]
    for place, kind in sorted(starts):
        if not deal.board.in_belt(place) and (place.level == UPPER or kind in (STAIRS, SECRET_STAIRS)):
            ends = place.level, _landing(deal, place), place.other.level, _landing(deal, place.other)
            yield LevelLink(kind, *ends, hidden=kind in (SECRET_STAIRS, TRAPDOOR))


def _markers(deal: BoardDeal, place: BoardPlace) -> Iterator[Marker]:
    tile, board, card, far = deal.tiles[place], deal.board, deal.cards.get(place), place.other
    way = "down" if place.level == UPPER else "up"
    middle = floor.middle_of(place)

    def marker(kind: MarkerKind, name: str, cell: Cell, note: str = "", *, hidden: bool = False) -> Marker:
        return as_fixture(Marker(kind, (cell,), name=name, hidden=hidden, note=note))

    if place in board.corners:
        yield Marker("entrance", middle, board.corners.index(place) + 1)
    if place == board.chamber(LOWER)[0]:
        last = board.chamber(LOWER)[-1]
        yield as_fixture(Marker("trap", middle, name="dragon"))
        heap = floor.middle_of(last) if last != place else (floor.cell_in(place, (3, 3)),)
        yield Marker("chest", heap, name="loot")
    if sign := kinds()[tile.kind].sign:
        yield marker("trap", sign, floor.cell_in(place, (1, 1)))
    if place in deal.stairs:
        name, note = (f"stairs-{way}", "") if far in deal.stairs else (f"one-way-{way}", "One-way ")
        yield marker("stairs", name, _landing(deal, place), f"{note}stairs {way}".capitalize())
    elif far in deal.stairs:
        yield marker("stairs", "hidden-stairs", _landing(deal, place), "Hidden stairs end here", hidden=True)
    # A card shares its tile only with stairs that were dealt after it.
    cell = floor.cell_in(place, (2, 1)) if far in deal.stairs else _landing(deal, place)
    if card == SECRET_STAIRS:
        yield marker("stairs", card, cell, f"Secret Staircase {way}", hidden=True)
    elif card == TRAPDOOR:
        drops = place.level == UPPER and not board.in_belt(place)
        yield marker("trap", card, cell, "Trapdoor, drops a level" if drops else "Trapdoor, as usual", hidden=True)
    elif card == CAVE_IN:
        yield Marker("dressing", (cell,), name="rubble", note="Collapsed above")


def _secret_doors(
    deal: BoardDeal, ways: tuple[LevelLink, ...], rng: Random
) -> tuple[list[tuple[BoardPlace, int]], set[BoardPlace]]:
    """A secret door into each part that nothing else leads to, and all the places that only a secret leads to."""
    tiles, start = deal.tiles, deal.board.corners[0]
    graph: nx.DiGraph[BoardPlace] = nx.DiGraph()
    graph.add_nodes_from(tiles)
    graph.add_edges_from((at, at.beside(side)) for at in tiles for side in range(4) if floor.joint(tiles, at, side))
    for way in ways:
        if not way.hidden:
            graph.add_edge(floor.place_of(way.from_level, way.from_cell), floor.place_of(way.to_level, way.to_cell))
    reached = nx.descendants(graph, start) | {start}
    sealed, doors = set(tiles) - reached, []
    while lost := sorted(set(tiles) - reached):
        walls = [
            (place, side)
            for place in lost
            for side in range(4)
            if (near := place.beside(side)) in reached
            and not floor.joint(tiles, place, side)
            and floor.has_floor_at(tiles[place], side)
            and floor.has_floor_at(tiles[near], (side + 2) % 4)
        ]
        if not walls:
            raise DeadEnd
        doors.append(rng.choice(walls))
        reached |= nx.descendants(graph, doors[-1][0]) | {doors[-1][0]}
    return doors, sealed
