"""A sound Double-decker dungeon: two full boards that agree, and a safe way from each corner to the treasure."""

from collections.abc import Iterator
from dataclasses import replace

import networkx as nx

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Problem, fault
from delvekit.layouts.fairness import Fairness, Reading, entrances_of, gap_faults
from delvekit.layouts.faults import at, link_faults, marker_faults
from delvekit.layouts.grid import edge
from delvekit.layouts.model import Cell, Dungeon, Link
from delvekit.layouts.routes import Routes, count_loops, route_graph
from delvekit.layouts.validation import Report, check_in_stages, unsound
from delvekit.systems.double_decker.checks.vertical import STAIRS, link_starts, tile_faults, way_faults
from delvekit.systems.double_decker.deal import read_tiles
from delvekit.systems.double_decker.floor import Tiles, links_of, middle_of, place_of, terrain_of, tile_fault
from delvekit.systems.double_decker.routes import BARRED, Ways, round_trips
from delvekit.systems.double_decker.rules.board import LOWER, UPPER, Board
from delvekit.systems.double_decker.tags import treasure_rooms


def check(dungeon: Dungeon) -> Report:
    return check_in_stages(dungeon, _check_own_rules, treasure_rooms)


def _check_own_rules(dungeon: Dungeon) -> Report:
    if len(dungeon.levels) != 2:
        return unsound(fault("floor", f"Double-decker is played on two levels, and it has {len(dungeon.levels)}."))
    try:
        board = Board.parse(dungeon.settings.board)
    except DelvekitError as error:
        return unsound(replace(error.problem, cause="settings", mends=()))
    tiles, faults = read_tiles(dungeon, board)
    for number, level in enumerate(dungeon.levels, 1):
        routes = Routes(level)
        faults += [each.on_level(number) for each in (*link_faults(level, routes), *marker_faults(level, routes))]
    faults = faults or [
        *tile_faults(board, tiles),
        *way_faults(dungeon, board, tiles),
        *_floor_faults(dungeon, board, tiles),
    ]
    if faults := faults or list(_start_faults(dungeon, board)):
        return unsound(*faults)

    readings = Ways(board, tiles, link_starts(dungeon, STAIRS)).readings()
    starts = [middle_of(corner)[0] for corner in board.corners]
    if barred := list(_barred_ways(readings, starts)):
        return unsound(*barred)
    return Report(
        (), Fairness(readings, sum(map(count_loops, dungeon.levels)), tuple(_uneven(board, readings, starts)))
    )


def _barred_ways(readings: tuple[Reading, ...], starts: list[Cell]) -> Iterator[Problem]:
    for reading, goal in zip(readings, ("to the hoard", "to the balcony", "home from the hoard"), strict=True):
        for number, (turns, cell) in enumerate(zip(reading.values, starts, strict=True), 1):
            if turns >= BARRED:
                yield fault("route", f"Start {number} has no safe way {goal}.", cell)


def _uneven(board: Board, readings: tuple[Reading, ...], starts: list[Cell]) -> Iterator[Problem]:
    yield from gap_faults(readings, starts)
    for number, (turns, cell) in enumerate(zip(round_trips(readings), starts, strict=True), 1):
        if turns > board.turns:
            words = (
                f"Start {number} needs {turns:g} turns to reach the hoard and return, and the game has {board.turns}."
            )
            yield fault("uneven", words, cell)


def _floor_faults(dungeon: Dungeon, board: Board, tiles: Tiles) -> Iterator[Problem]:
    """The doorways and holes in the file are those on the tiles."""

    def spelt(link: Link) -> tuple[object, ...]:
        return *sorted(edge(*between) for between in link.edges), link.kind

    for number, level in enumerate(dungeon.levels):
        # A portcullis may also be a Dungeon Feature, at any doorway.
        wanted = {spelt(link)[:-1]: link for link in links_of(board, tiles, number)}
        found = {spelt(link)[:-1]: link for link in level.links if link.kind != "secret"}
        for key, link in (wanted | found).items():
            if key not in wanted or key not in found or link.kind not in (wanted[key].kind, "portcullis"):
                yield fault(
                    "link",
                    f"The doorway at {at(link.edges[0][0])} of level {number + 1} does not match its two tiles.",
                    link.edges[0][0],
                ).on_level(number + 1)
        laid = {(area.kind, cell) for area in level.terrain for cell in area.cells}
        for place in board.places(number):
            for kind, cells in terrain_of(board, place, tiles[place]).items():
                if any((kind, cell) not in laid for cell in cells):
                    yield tile_fault(place, f"{place.label} lacks the {kind} terrain of its tile.")


def _start_faults(dungeon: Dungeon, board: Board) -> Iterator[Problem]:
    upper, lower = dungeon.levels[UPPER], dungeon.levels[LOWER]
    if [place_of(UPPER, start.cells[0]) for start in entrances_of(upper)] != board.corners or entrances_of(lower):
        yield fault(
            "entrance", "The starts are not the upper level's four corners, numbered clockwise from the north-west."
        )
        return
    graph = route_graph(dungeon)
    first = next(space.id for space in upper.spaces if (0, 0) in space.cells)
    if lost := sorted(set(graph) - {first} - nx.descendants(graph, first)):
        yield fault("route", f"No way leads to {len(lost)} of the tiles, such as {lost[0]}.")
