"""A sound quest: one start, a goal that can be reached, all that the host's key needs, and no secret on show."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from delvekit.basics.problems import Problem, fault
from delvekit.layouts.fairness import Fairness
from delvekit.layouts.faults import at, entrance_faults, link_faults, marker_faults, route_faults
from delvekit.layouts.grid import neighbours
from delvekit.layouts.model import Cell, Dungeon, Level
from delvekit.layouts.routes import Routes, count_loops
from delvekit.layouts.validation import Report, check_in_stages, unsound
from delvekit.systems.hero_quest.rules.quests import DIFFICULTY, monsters, monsters_in, stock
from delvekit.systems.hero_quest.tags import is_furniture, quest_of, search_rolls, search_tag, wandering_tag


def check(dungeon: Dungeon) -> Report:
    return check_in_stages(dungeon, _check_own_rules)


def _check_own_rules(dungeon: Dungeon) -> Report:
    if len(dungeon.levels) > 1:
        return unsound(fault("floor", f"It has {len(dungeon.levels)} levels, and a quest is played on one."))
    level = dungeon.levels[0]
    routes = Routes(level)
    faults = (*link_faults(level, routes), *marker_faults(level, routes), *_lacks(level), *_key_faults(dungeon))
    faults = faults or (*entrance_faults(level, routes, 1), *route_faults(level, routes))
    faults = faults or tuple(_walk_faults(level, routes))
    return Report(faults, None if faults else Fairness((), count_loops(level), ()))


def walks_from_start(level: Level, *, secrets: bool) -> dict[Cell, float]:
    """The walk to each square that can be reached, with or without the secret doors."""
    if secrets:
        links = (replace(link, kind="door") if link.kind == "secret" else link for link in level.links)
        level = replace(level, links=tuple(links))
    routes = Routes(level)
    inches = routes.walks([level.markers_of("entrance")[0].cells])[0].tolist()
    return {cell: walk for cell, walk in zip(routes.cells, inches, strict=True) if walk < np.inf}


def _lacks(level: Level) -> Iterator[Problem]:
    for kind, name in (("entrance", "start"), ("objective", "goal")):
        if (count := sum(marker.kind == kind for marker in level.markers)) != 1:
            yield fault("deal", f"A quest has one {name}, and this has {count}.")
    needs = {
        "monster": level.markers_of("encounter"),
        "treasure": level.markers_of("chest"),
        "trap": level.markers_of("trap"),
        "furniture": [marker for marker in level.markers if is_furniture(marker)],
        "secret door": [link for link in level.links if link.kind == "secret"],
    }
    yield from (fault("deal", f"The quest has no {name}.") for name, found in needs.items() if not found)


def _key_faults(dungeon: Dungeon) -> Iterator[Problem]:
    known = monsters_in(dungeon.settings)
    if dungeon.settings.difficulty not in DIFFICULTY:
        yield fault("settings", f"The difficulty must be one of {', '.join(DIFFICULTY)}.")
    if quest_of(dungeon).wandering not in known:
        yield fault(
            "deal",
            f'The quest needs one wandering monster, in a tag such as "{wandering_tag(next(iter(monsters())))}".',
        )
    for space in dungeon.levels[0].spaces:
        if any(roll not in stock().finds for roll in search_rolls(space)):
            yield fault(
                "deal",
                f'Space {space.id} has a search that no dice give. Use "{search_tag(2)}" to "{search_tag(12)}".',
                space.cells[0],
            )
    numbers = [marker.number for marker in dungeon.levels[0].markers_of("encounter")]
    if None in numbers or len(set(numbers)) < len(numbers):
        yield fault("deal", "Each monster needs a number of its own, for the key and its standee.")
    for marker in dungeon.levels[0].markers:
        where = f"The {marker.name or marker.kind} at {at(marker.cells[0])}"
        if (marker.kind == "trap" or is_furniture(marker)) and not marker.hidden:
            yield fault("marker", f"{where} is not hidden, so the players would see it.", marker.cells[0])
        if marker.kind == "feature" and not marker.host_only:
            yield fault("marker", f'{where} would be on the players’ map. Give it the tag "unseen".', marker.cells[0])
        if marker.kind == "encounter" and marker.name not in known:
            yield fault(
                "marker", f"{where} is not one of the quest monsters, so the key has no dice for it.", marker.cells[0]
            )
        if marker.kind == "trap" and not marker.note and marker.name not in stock().traps:
            yield fault("marker", f"{where} has no note to say what it does.", marker.cells[0])


def _walk_faults(level: Level, routes: Routes) -> Iterator[Problem]:
    reached = walks_from_start(level, secrets=True)
    if lost := routes.index.keys() - reached.keys():
        yield fault(
            "route", f"Space {routes.space_at[min(lost)].id} cannot be reached, even by the secret doors.", min(lost)
        )
    for marker in level.markers:
        where = f"The {marker.name or marker.kind} at {at(marker.cells[0])}"
        if marker.kind in ("encounter", "trap", "objective") and routes.space_at[marker.cells[0]].kind == "entry":
            yield fault("marker", f"{where} is on the stairs where the heroes start.", marker.cells[0])
        elif marker.kind == "trap" and not reached.keys() & set(marker.cells):
            yield fault("marker", f"{where} is on a square where nobody can tread.", marker.cells[0])
        elif is_furniture(marker) and not any(near in reached for c in marker.cells for near in neighbours(c)):
            yield fault("marker", f"{where} has no free square beside it, so nobody can search it.", marker.cells[0])
