"""Mend what no token can: rivals who start unevenly, a party that is locked in, and too few loops."""

import math
from collections.abc import Callable, Iterator
from itertools import combinations

import numpy as np
from msgspec.structs import replace

from delvekit.generator.editing.draft import Draft, Move
from delvekit.generator.editing.passages import End, apart, join
from delvekit.generator.editing.stairs import dig_stairs, flights_from, remove_entrance
from delvekit.layouts.fairness import RIVALS_APART, measure_fairness
from delvekit.layouts.faults import pinch, route_faults
from delvekit.layouts.locks import LINK_NOUNS, called
from delvekit.layouts.measures import Mean, Share
from delvekit.layouts.model import Marker
from delvekit.layouts.openings import opening_faults
from delvekit.layouts.routes import Routes, count_loops

MOST_CHANGES = 8
PLACES_TRIED = 24  # for each entrance: half of them the nearest, and the rest spread over the floor
PAIRS_TRIED, PASSAGES_COMPARED = 60, 8  # of rooms, for a new passage

LEAST_GAIN = 0.01
AN_INCH, A_LOOP = 0.25, 10  # beside one fault
EASY_GAP = 2  # inches between the entrances' walks to the rooms, which tokens can make up

IsLocked = Callable[..., bool]


def mend_floor(draft: Draft, locked: IsLocked) -> Draft:
    for _ in range(MOST_CHANGES):
        if not (better := _improved(draft, locked, _trouble)):
            break
        draft = better
    return draft


def evener_floors(draft: Draft, locked: IsLocked) -> Iterator[Draft]:
    """One change after another towards entrances that have alike floor before them, which is easier to stock fairly."""
    for _ in range(MOST_CHANGES // 2):
        if not (better := _improved(draft, locked, lambda each: _trouble(each) + _lopsidedness(each))):
            return
        yield (draft := better)


def _improved(draft: Draft, locked: IsLocked, trouble_of: Callable[[Draft], float]) -> Draft | None:
    """After the best single change. The smallest kinds are tried first, and one that mends it all is taken at once."""
    best, least = None, trouble_of(draft)
    for changes in (_new_passages, _door_changes, _moved_entrances) if least else ():
        for trial in changes(draft, locked):
            if not (left := trouble_of(trial)):
                return trial
            if left < least - LEAST_GAIN:
                best, least = trial, left
        if best and changes is _new_passages:
            break
    return best


def _trouble(draft: Draft) -> float:
    """0 if some deal of tokens might make it fair. Each fault counts 1, and more by how far it is from being mended."""
    level, settings = draft.level().without_tokens(), draft.dungeon.settings
    routes = Routes(level)
    if any(route_faults(draft.level(), routes)) or (not settings.source and pinch(level, routes)):
        return math.inf
    fairness = measure_fairness(level, routes, settings.players)
    faults = len(fairness.problems) + sum(1 for _ in opening_faults(level, routes))
    shortfall = sum(max(0, RIVALS_APART - walk) for each in fairness.readings for walk in each.values)
    over = sum(max(0, each.gap - each.limit) for each in fairness.readings)
    return faults and faults + AN_INCH * (shortfall + over) + A_LOOP * max(0, settings.players - 1 - fairness.loops)


def _lopsidedness(draft: Draft) -> float:
    level = draft.level()
    routes = Routes(level)
    walks = routes.walks([entrance.cells for entrance in level.markers_of("entrance")])
    in_rooms = np.array([routes.space_at[cell].kind == "chamber" for cell in routes.cells])
    inches = walks[:, np.isfinite(walks).all(axis=0) & in_rooms]
    gaps = (float(np.ptp(rule.values(inches))) for rule in (Share(), Mean()) if inches.size)
    return AN_INCH * sum(max(0, gap - EASY_GAP) for gap in gaps)


def _new_passages(draft: Draft, locked: IsLocked) -> Iterator[Draft]:
    if count_loops(draft.level()) >= draft.dungeon.settings.players - 1:
        return
    rooms = [room for room in draft.spaces.values() if room.kind == "chamber" and not room.sealed and not locked(room)]
    beside = {room.id: {side for link in draft.links_of(room) for side in draft.sides(link)} for room in rooms}
    pairs = [(a, b) for a, b in combinations(rooms, 2) if beside[a.id].isdisjoint(beside[b.id])]
    dug = 0
    for one, other in sorted(pairs, key=lambda pair: apart(*pair))[:PAIRS_TRIED]:
        if join(trial := draft.trial(), End(one.id), End(other.id)):
            ends = [link.edges[0][0] for link in trial.links[len(draft.links) :]]
            trial.moves.append(Move(f"Dug a way from {called(one)} to {called(other)}", ends[0], ends[-1]))
            yield trial
            if (dug := dug + 1) == PASSAGES_COMPARED:
                return


def _door_changes(draft: Draft, locked: IsLocked) -> Iterator[Draft]:
    held = {cell for marker in draft.markers if locked(marker) and marker.kind != "entrance" for cell in marker.cells}
    for index, link in enumerate(draft.links):
        sides, cell = [draft.spaces[side] for side in draft.sides(link)], link.edges[0][0]
        if link.kind == "secret" or any(map(locked, sides)) or any(held.intersection(each) for each in link.edges):
            continue
        if link.kind != "open" or (len(link.edges) == 2 and any(side.kind == "chamber" for side in sides)):
            trial = draft.trial()
            trial.links[index] = replace(link, kind="door" if link.kind == "open" else "open")
            words = "Hung a door" if link.kind == "open" else f"Took out the {LINK_NOUNS[link.kind]}"
            trial.moves.append(Move(f"{words} between {' and '.join(map(called, sides))}", cell, cell))
            yield trial


def _moved_entrances(draft: Draft, locked: IsLocked) -> Iterator[Draft]:
    trials: list[tuple[float, Marker, Draft, int]] = []
    offered = {}
    for entrance in (m for m in draft.markers if m.kind == "entrance" and not locked(m)):
        if locked(draft.spaces[draft.id_at[entrance.cells[0]]]):
            continue
        remove_entrance(without := draft.trial(), entrance)
        rooms = [room for room in without.spaces.values() if room.kind == "chamber" and not locked(room)]
        flights = offered[entrance] = flights_from(without, rooms)
        gaps = sorted((math.dist(flight.top[0], entrance.cells[0]), n) for n, flight in enumerate(flights))
        half = PLACES_TRIED // 2
        trials += [(gap, entrance, without, n) for gap, n in gaps[:half] + gaps[half :: 1 + len(gaps) // half] if gap]
    for _, entrance, without, n in sorted(trials, key=lambda each: each[0]):
        dig_stairs(trial := without.trial(), flight := offered[entrance][n], entrance)
        trial.moves.append(Move(f"Moved {called(entrance)}", entrance.cells[0], flight.top[0]))
        yield trial
