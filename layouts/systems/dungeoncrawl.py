"""A sound DungeonCrawl dungeon: one level, an entrance for each party, and room for two abreast."""

from dataclasses import replace

from delvekit.layouts.fairness import measure_fairness
from delvekit.layouts.faults import at, entrance_faults, link_faults, marker_faults, pinch, route_faults
from delvekit.layouts.model import Dungeon
from delvekit.layouts.pieces import placement_faults
from delvekit.layouts.routes import Routes
from delvekit.layouts.validation import Report


def check(dungeon: Dungeon) -> Report:
    if len(dungeon.levels) > 1:
        return Report((f"It has {len(dungeon.levels)} levels, and DungeonCrawl is played on one.",), None)
    level, players = dungeon.levels[0], dungeon.settings.players
    routes, imported = Routes(level), bool(dungeon.settings.source)
    faults = (*link_faults(level, routes, narrow=imported), *marker_faults(level, routes), *placement_faults(dungeon))
    faults = faults or (*entrance_faults(level, routes, players), *route_faults(level, routes))
    if faults:
        return Report(faults, None)
    narrow = tuple(f"The way to {at(cell)} narrows to one square." for cell in [pinch(level, routes)] if cell)
    # A plan that was drawn elsewhere may be narrow on purpose. One figure can hold such a way, which is only unfair.
    if narrow and not imported:
        return Report(narrow, None)
    fairness = measure_fairness(level, routes, players)
    return Report((), replace(fairness, faults=fairness.faults + narrow))
