"""Dungeon Features in a saved dungeon: where each may stand, and the rules that `check` holds them to."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain

from msgspec import Struct

from delvekit.basics.problems import Problem, fault
from delvekit.layouts.faults import at
from delvekit.layouts.feature_tags import feature_markers, is_further_counter, room_roll, without_features
from delvekit.layouts.grid import bounds, flood, neighbours
from delvekit.layouts.model import Cell, Dungeon, Level, Link, Marker, Settings, Space
from delvekit.layouts.routes import blocked_cells
from delvekit.rules.features.model import Feature
from delvekit.rules.features.tables import catalogue, feature_table, features_for
from delvekit.settings.rule_sets import systems

Thing = frozenset[Cell]  # the squares of one thing
GoalRooms = Callable[[Level], list[Space]]  # finds the rooms where a level's centrepiece may stand

_WHERE = {
    "wall": "against a wall",
    "doorway": "at a doorway",
    "exit": "before an exit",
    "corridor": "in a corridor",
    "centre": "in the objective room",
    "anywhere": "in a room",
}


class Opening(Struct, frozen=True):
    """A link, and its squares on one side."""

    link: Link
    cells: frozenset[Cell]


def openings_of(level: Level) -> dict[str, list[Opening]]:
    """For each space by its id, its doorways and secret doors."""
    space_at = {cell: space.id for space in level.spaces for cell in space.cells}
    found: dict[str, list[Opening]] = {space.id: [] for space in level.spaces}
    for link in level.links:
        cells = [cell for between in link.edges for cell in between if cell in space_at]
        for name in dict.fromkeys(space_at[cell] for cell in cells):
            found[name].append(Opening(link, frozenset(cell for cell in cells if space_at[cell] == name)))
    return found


def objective_rooms(level: Level) -> list[Space]:
    """The room that holds the one objective. There is none where dice choose among candidates."""
    goals = {marker.cells[0] for marker in level.markers_of("objective")}
    return [space for space in level.spaces if space.kind == "chamber" and len(goals) == 1 and goals & set(space.cells)]


def shapes_of(feature: Feature) -> list[tuple[int, int]]:
    """Its footprint either way round. Four squares may also lie in a line, along a wall or a narrow corridor."""
    across, down = feature.size
    lines = [(4, 1), (1, 4)] if feature.size == (2, 2) and feature.place in ("wall", "corridor") else []
    return [*dict.fromkeys([(across, down), (down, across)]), *lines]


def stands_before(cells: Collection[Cell], opening: Opening, feature: Feature) -> bool:
    """Whether these squares cover a doorway, or as much of a wide one as the feature can."""
    covered = len(opening.cells.intersection(cells))
    return opening.link.kind != "secret" and covered >= min(len(opening.cells), feature.size[0])


def at_wall(cells: Collection[Cell], floor: Collection[Cell], doorways: Collection[Cell]) -> bool:
    """Whether one of a rectangle's longer sides has wall all along it. `floor` is its room, less any rock."""
    left, top, right, bottom = bounds(cells)
    ways = ([(0, -1), (0, 1)] if right - left >= bottom - top else []) + (
        [(-1, 0), (1, 0)] if bottom - top >= right - left else []
    )
    sides = (([(x, y) for x, y in cells if (x + u, y + v) not in cells], u, v) for u, v in ways)
    return any(all((x + u, y + v) not in floor and (x, y) not in doorways for x, y in side) for side, u, v in sides)


def rock_cells(level: Level) -> set[Cell]:
    return {cell for area in level.terrain if area.kind == "rock" for cell in area.cells}


def steps_straight(settings: Settings) -> bool:
    return settings.system in systems() and not systems()[settings.system].diagonals


def prizes_of(level: Level) -> list[Marker]:
    """What a hero must be able to stand beside, and cannot walk through."""
    return [marker for marker in level.markers if marker.kind in ("objective", "chest")]


def in_straight_reach(things: Iterable[Thing], free: Collection[Cell], doorways: Collection[Cell]) -> set[Thing]:
    """Those that a figure can come up to from a doorway, with no diagonal step or reach."""
    reached = flood(sorted(set(doorways).intersection(free)), free)
    return {thing for thing in things if any(near in reached for cell in thing for near in neighbours(cell))}


def feature_faults(dungeon: Dungeon, goal_rooms: GoalRooms = objective_rooms) -> Iterator[Problem]:
    settings = dungeon.settings
    known = catalogue(settings.own_features)
    table = feature_table("d36", settings.own_features) if settings.feature_table == "d36" else None
    allowed = {feature.name for results in table.values() for feature in results} if table else known.keys()
    for number, level in enumerate(dungeon.levels, 1):
        if feature_markers(level) or any(room_roll(space).power for space in level.spaces):
            faults: Iterable[Problem] = list(_name_faults(level, known, allowed)) or _level_faults(
                level, known, goal_rooms(level)
            )
            if steps_straight(settings):
                faults = chain(faults, _boxed_in(level))
            yield from (problem.on_level(number) for problem in faults)


def _boxed_in(level: Level) -> Iterator[Problem]:
    prizes, openings = {frozenset(marker.cells): marker for marker in prizes_of(level)}, openings_of(level)
    before, after = (blocked_cells(each).union(*prizes) for each in (without_features(level), level))
    for space in level.spaces:
        floor, doorways = set(space.cells), [cell for opening in openings[space.id] for cell in opening.cells]
        held = [cells for cells in prizes if cells <= floor]
        lost = in_straight_reach(held, floor - before, doorways) - in_straight_reach(held, floor - after, doorways)
        for cells in sorted(lost, key=min):
            what = "goal" if prizes[cells].kind == "objective" else "treasure"
            words = f"Features box in the {what} at {at(min(cells))}, for heroes who cannot move diagonally."
            yield fault("feature", words, min(cells))


def _name_faults(level: Level, known: dict[str, Feature], allowed: Collection[str]) -> Iterator[Problem]:
    for marker in feature_markers(level):
        cell = marker.cells[0]
        if marker.name not in known:
            yield fault("feature", f"The feature at {at(cell)}, {marker.name!r}, is not one that has a card.", cell)
        elif marker.name not in allowed and known[marker.name].place != "centre":
            yield fault("feature", f"The {marker.name} at {at(cell)} is not on the short table.", cell)


def _level_faults(level: Level, known: dict[str, Feature], goals: list[Space]) -> Iterator[Problem]:
    space_at = {cell: space for space in level.spaces for cell in space.cells}
    openings, rock = openings_of(level), rock_cells(level)
    taken = Counter(cell for marker in level.markers for cell in marker.cells)
    solid, blocked = blocked_cells(without_features(level)), blocked_cells(level)
    held: dict[str, list[Marker]] = {space.id: [] for space in level.spaces}
    for marker in feature_markers(level):
        feature, space, cells = known[marker.name], space_at.get(marker.cells[0]), set(marker.cells)
        left, top, right, bottom = bounds(cells)
        shape, which = (right - left, bottom - top), f"The {marker.name} at {at(marker.cells[0])}"
        if space is None or any(space_at.get(cell) is not space or cell in solid or taken[cell] > 1 for cell in cells):
            yield fault("feature", f"{which} is not on clear floor in one space.", marker.cells[0])
            continue
        held[space.id].append(marker)
        if shape not in shapes_of(feature) or len(cells) != shape[0] * shape[1]:
            yield fault("feature", f"{which} must cover {feature.size[0]}x{feature.size[1]} squares.", marker.cells[0])
        elif not _in_place(feature, cells, space, openings[space.id], rock, goals):
            yield fault("feature", f"{which} must be {_WHERE[feature.place]}.", marker.cells[0])
        if feature.hidden_on == (0 if marker.hidden else 6):
            yield fault("feature", f"{which} must {'not ' if marker.hidden else ''}be hidden.", marker.cells[0])
        elif marker.blocks != (feature.blocks and not marker.hidden):
            yield fault("feature", f"{which} must {'not ' if marker.blocks else ''}block its squares.", marker.cells[0])
    centrepieces = sum(known[marker.name].place == "centre" for marker in feature_markers(level))
    if centrepieces > 1:
        yield fault("feature", "A level has more than one centrepiece.")
    elif not centrepieces and not any(room_roll(space).crowded for space in goals or level.spaces):
        yield fault("feature", "The objective room has no centrepiece.")
    for space in level.spaces:
        yield from _count_faults(space, held[space.id], known)
        yield from _way_faults(space, held[space.id], openings[space.id], solid, blocked)


def _in_place(
    feature: Feature, cells: set[Cell], space: Space, openings: list[Opening], rock: set[Cell], goals: list[Space]
) -> bool:
    if space.kind != ("corridor" if feature.place == "corridor" else "chamber"):
        return False
    if feature.place in ("doorway", "exit"):
        return any(stands_before(cells, opening, feature) for opening in openings)
    if feature.place == "wall":
        return at_wall(cells, set(space.cells) - rock, {cell for opening in openings for cell in opening.cells})
    return feature.place != "centre" or not goals or space in goals


def _count_faults(space: Space, markers: list[Marker], known: dict[str, Feature]) -> Iterator[Problem]:
    firsts = Counter(marker.name for marker in markers if not is_further_counter(marker))
    for name, count in Counter(marker.name for marker in markers).items():
        if count > firsts[name] * known[name].most:
            yield fault(
                "feature",
                f"Space {space.id} has {count} counters for {name}, which takes at most {known[name].most}.",
                space.cells[0],
            )
    if space.kind == "chamber":
        rolled, roll = (
            sum(count for name, count in firsts.items() if known[name].place != "centre"),
            room_roll(space).power,
        )
        if roll is None:
            yield fault("feature", f"Room {space.id} records no power roll for its features.", space.cells[0])
        elif rolled > features_for(roll) or (rolled < features_for(roll) and not room_roll(space).crowded):
            yield fault(
                "feature",
                f"Room {space.id} has {rolled} features, and its power roll of {roll} gives {features_for(roll)}.",
                space.cells[0],
            )


def _way_faults(
    space: Space, markers: list[Marker], openings: list[Opening], solid: set[Cell], blocked: set[Cell]
) -> Iterator[Problem]:
    """All the floor that was joined without the features must be joined with them."""
    for marker in (marker for marker in markers if marker.blocks):
        which = f"The {marker.name} at {at(marker.cells[0])}"
        free = flood(marker.cells, set(space.cells) - solid) - blocked
        if any(opening.cells.intersection(marker.cells) for opening in openings):
            yield fault("feature", f"{which} blocks a doorway.", marker.cells[0])
        elif flood(sorted(free)[:1], free) != free:
            yield fault("feature", f"{which} cuts off part of space {space.id}.", marker.cells[0])
        elif not any(free.intersection(neighbours(cell)) for cell in marker.cells):
            yield fault("feature", f"{which} has no free square beside it, to investigate it from.", marker.cells[0])
