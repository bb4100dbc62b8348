"""A sound Room Decks dungeon: one that its own deck could have dealt, with a way from every start to the objective."""

from dataclasses import replace as amended

from msgspec.structs import replace

from delvekit.layouts.fairness import Fairness, measure_fairness
from delvekit.layouts.faults import entrance_faults, link_faults, marker_faults, route_faults
from delvekit.layouts.model import Dungeon, Level
from delvekit.layouts.routes import Routes
from delvekit.layouts.systems.room_decks.contents import deck_faults, stock_faults
from delvekit.layouts.systems.room_decks.doors import door_faults, shape_faults, start_faults, wall_faults
from delvekit.layouts.systems.room_decks.floors import VOID
from delvekit.layouts.systems.room_decks.reading import Deal, parties_of, read_deal
from delvekit.layouts.validation import Report
from delvekit.rules.errors import DelvekitError
from delvekit.rules.room_decks.dealing import MODES, SEATS

# The shared measures speak of DungeonCrawl's pieces.
_WORDS = {
    "the nearest candidate": "the objective",
    "a flag or lair candidate": "the objective",
    "an encounter token": "a monster",
    "encounters": "monsters",
    "special spot": "furniture",
    "containers": "chests",
    "Containers": "Chests",
}


def check(dungeon: Dungeon) -> Report:
    level, settings, parties = dungeon.levels[0], dungeon.settings, parties_of(dungeon.settings)
    if len(dungeon.levels) > 1:
        return Report((f"It has {len(dungeon.levels)} levels, and Room Decks is played on one.",), None)
    if settings.deck_mode not in MODES:
        return Report((f"Its deck mode, {settings.deck_mode!r}, is neither 1 nor 2.",), None)
    if settings.competitive and not 1 < parties <= max(SEATS):
        return Report((f"A competitive game takes 2 to {max(SEATS)} parties, and it has {parties}.",), None)
    if (starts := len(level.markers_of("entrance"))) != parties:
        return Report((f"It needs one start for each party: {parties}, and not {starts}.",), None)
    routes = Routes(level)
    if faults := (*link_faults(level, routes), *marker_faults(level, routes)):
        return Report(faults, None)
    try:
        deal = read_deal(dungeon)
    except DelvekitError as error:
        return Report((str(error),), None)
    routes = Routes(_with_void_jumped(deal))
    faults = (
        *deck_faults(deal, settings.deck_mode),
        *start_faults(deal, competitive=settings.competitive),
        *shape_faults(deal),
        *wall_faults(deal),
        *(f"Space {space.id} is sealed, and no card makes a sealed one." for space in level.spaces if space.sealed),
        *entrance_faults(level, routes, parties),
        *route_faults(level, routes),
        *stock_faults(deal, settings),
    )
    if faults := faults or tuple(door_faults(deal)):
        return Report(faults, None)
    return Report((), _in_our_words(measure_fairness(level, routes, parties)))


def _with_void_jumped(deal: Deal) -> Level:
    """The void room's far side is reached by a jump. No door is there, so the way to the objective never needs one."""
    floor = {cell for section in deal.sections if section.draw.card.form == "void" for cell in section.space.cells}
    terrain = (area for area in deal.level.terrain if area.kind != VOID or not floor.issuperset(area.cells))
    return replace(deal.level, terrain=tuple(terrain))


def _in_our_words(fairness: Fairness) -> Fairness:
    def reworded(text: str) -> str:
        for theirs, ours in _WORDS.items():
            text = text.replace(theirs, ours)
        return text

    # With one objective, the average walk to the candidates only repeats the nearest.
    mean = next((r.label for r in fairness.readings if r.key == "objective_mean"), None)
    return Fairness(
        tuple(amended(r, label=reworded(r.label), unit=reworded(r.unit)) for r in fairness.readings if r.label != mean),
        fairness.loops,
        tuple(reworded(fault) for fault in fairness.faults if not (mean and fault.startswith(mean))),
    )
