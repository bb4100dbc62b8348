"""A sound DungeonCrawl dungeon: one level, an entrance for each party, room for two abreast, and a game to win."""

from collections.abc import Iterator
from dataclasses import replace

from delvekit.basics.problems import Problem, Step, fault
from delvekit.layouts.fairness import measure_fairness, measure_solitaire_fairness
from delvekit.layouts.faults import at, entrance_faults, link_faults, marker_faults, pinch, route_faults
from delvekit.layouts.model import Dungeon, Level
from delvekit.layouts.openings import opening_faults
from delvekit.layouts.pieces import placement_faults
from delvekit.layouts.routes import Routes
from delvekit.layouts.validation import Report, check_in_stages, unsound
from delvekit.rules.rulebook import load_rulebook
from delvekit.rules.urts import MOST_PORTALS

_NO_GOLD = "There are no containers and no encounters, so there is no gold to win."


def check(dungeon: Dungeon) -> Report:
    return check_in_stages(dungeon, _check_own_rules)


def _check_own_rules(dungeon: Dungeon) -> Report:
    if len(dungeon.levels) > 1:
        return unsound(fault("floor", f"It has {len(dungeon.levels)} levels, and DungeonCrawl is played on one."))
    level, players = dungeon.levels[0], dungeon.settings.players
    routes, imported = Routes(level), bool(dungeon.settings.source)
    faults = (*link_faults(level, routes, narrow=imported), *marker_faults(level, routes), *placement_faults(dungeon))
    faults = faults or tuple(_way_faults(level, routes, players))
    if faults := faults or tuple(_scenario_faults(level, dungeon.settings.scenario)):
        return unsound(*faults)
    cell = pinch(level, routes)
    narrow = (fault("narrow", f"The way to {at(cell)} narrows to one square.", cell),) if cell else ()
    # A plan that was drawn elsewhere may be narrow on purpose. One figure can hold such a way, which is only unfair.
    if narrow and not imported:
        return unsound(*narrow)
    fairness = measure_fairness(level, routes, players) if players > 1 else measure_solitaire_fairness(level, routes)
    barren = () if level.markers_of("chest") or level.markers_of("encounter") else (_NO_GOLD,)
    problems = (*fairness.problems, *opening_faults(level, routes), *narrow)
    return Report((), replace(fairness, problems=problems, remarks=fairness.remarks + barren))


def _way_faults(level: Level, routes: Routes, players: int) -> Iterator[Problem]:
    yield from entrance_faults(level, routes, players)
    if level.markers_of("entrance"):  # with none, every square would be out of reach
        yield from route_faults(level, routes)


def _scenario_faults(level: Level, name: str) -> Iterator[Problem]:
    scenario = load_rulebook().scenarios[name]
    if scenario.candidates and not level.markers_of("objective"):
        words = f"{scenario.name} needs numbered places for its {scenario.candidates}, and there are none."
        yield fault("marker", words, None, Step("restock"))
    if (count := len(level.markers_of("portal"))) > MOST_PORTALS:
        yield fault("marker", f"No die can choose among {count} portals.", None, Step("restock"))
