"""A sound Room Decks dungeon: one that its own deck could have dealt, with a way from every start to the objective."""

from collections.abc import Iterator

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Problem, fault
from delvekit.layouts.faults import entrance_faults, link_faults, marker_faults, route_faults
from delvekit.layouts.model import Dungeon, Level
from delvekit.layouts.routes import Routes
from delvekit.layouts.validation import Report, check_in_stages, unsound
from delvekit.systems.room_decks.checks.contents import deck_faults, stock_faults
from delvekit.systems.room_decks.checks.doors import door_faults, shape_faults, start_faults, wall_faults
from delvekit.systems.room_decks.checks.race import race_fairness
from delvekit.systems.room_decks.deal import DeckDeal, parties_of, read_deal
from delvekit.systems.room_decks.floors import VOID
from delvekit.systems.room_decks.rules.dealing import SEATS


def check(dungeon: Dungeon) -> Report:
    return check_in_stages(dungeon, _check_own_rules)


def _check_own_rules(dungeon: Dungeon) -> Report:
    level, settings, parties = dungeon.levels[0], dungeon.settings, parties_of(dungeon.settings)
    if len(dungeon.levels) > 1:
        return unsound(fault("floor", f"It has {len(dungeon.levels)} levels, and Room Decks is played on one."))
    if settings.competitive and not 1 < parties <= max(SEATS):
        return unsound(fault("settings", f"A competitive game takes 2 to {max(SEATS)} parties, and it has {parties}."))
    if (starts := len(level.markers_of("entrance"))) != parties:
        return unsound(fault("entrance", f"It needs one start for each party: {parties}, and not {starts}."))
    routes = Routes(level)
    if faults := (*link_faults(level, routes), *marker_faults(level, routes)):
        return unsound(*faults)
    try:
        deal = read_deal(dungeon)
    except DelvekitError as error:
        return unsound(fault("deal", str(error)))
    routes = Routes(_with_void_jumped(deal))
    faults = (
        *deck_faults(deal, settings.deck_mode),
        *start_faults(deal, competitive=settings.competitive),
        *shape_faults(deal),
        *wall_faults(deal),
        *_sealed_faults(level),
        *entrance_faults(level, routes, parties),
        *route_faults(level, routes),
        *stock_faults(deal, settings),
    )
    if faults := faults or tuple(door_faults(deal)):
        return unsound(*faults)
    return Report((), race_fairness(deal, routes))


def _sealed_faults(level: Level) -> Iterator[Problem]:
    for space in level.spaces:
        if space.sealed:
            yield fault("deal", f"Space {space.id} is sealed, and no card makes a sealed one.", space.cells[0])


def _with_void_jumped(deal: DeckDeal) -> Level:
    """The void room's far side is reached by a jump. No door is there, so the way to the objective never needs one."""
    floor = {cell for section in deal.sections if section.draw.card.form == "void" for cell in section.space.cells}
    terrain = (area for area in deal.level.terrain if area.kind != VOID or not floor.issuperset(area.cells))
    return replace(deal.level, terrain=tuple(terrain))
