"""Roll again all that is not locked: the tokens alone, or the whole dungeon."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from delvekit.basics.options import options_of
from delvekit.generator.brief import Counts, token_counts
from delvekit.generator.comparing import Unfairness, fairest_deal
from delvekit.generator.editing.draft import Draft, cannot
from delvekit.generator.editing.operations import RollRest, RollTokens
from delvekit.generator.editing.settling import unboxed
from delvekit.generator.lenient_stocking import LenientDealer
from delvekit.generator.pins import locked_pins
from delvekit.generator.randomness import DeadEnd, stream
from delvekit.generator.rerolling import dig_round
from delvekit.generator.stocking import Dealer, Order
from delvekit.generator.token_floor import TokenFloor
from delvekit.layouts.faults import entrance_faults, route_faults
from delvekit.layouts.locks import is_locked
from delvekit.layouts.model import TOKEN_KINDS, Level, Settings
from delvekit.layouts.routes import Routes

FAIR_TRIES = 6


def roll_tokens(draft: Draft, operation: RollTokens) -> None:
    level, settings = draft.level(), draft.dungeon.settings
    routes = Routes(level)
    for problem in (*entrance_faults(level, routes, settings.players), *route_faults(level, routes)):
        raise cannot(f"Tokens are dealt by the walk from each entrance, so mend this first. {problem.words[0]}")
    tokens = [marker for marker in level.markers if marker.kind in TOKEN_KINDS and marker.kind != "entrance"]
    shut_in = [token for token in tokens if routes.space_at[token.cells[0]].sealed]
    pinned = [token for token in tokens if is_locked(token) and token not in shut_in]
    order = Order(_counts(level, settings, routes), settings.scenario, pinned)
    # What is sealed off keeps its tokens, so the dealer is shown no vault to stock.
    bare = level.without_tokens()
    bare = replace(bare, spaces=tuple(replace(space, purpose="") for space in bare.spaces))
    floor = TokenFloor(bare, {token.cells[0] for token in pinned})

    def deal(kind: type[Dealer], attempt: int) -> tuple[Unfairness, Level]:
        dealer = kind(bare, order, stream(operation.seed, attempt, "edit"), floor)
        stocked = dealer.stocked()
        return dealer.unfairness, stocked

    for kind, tries in ((Dealer, FAIR_TRIES), (LenientDealer, 1)):
        with suppress(DeadEnd):
            draft.markers = [*fairest_deal(partial(deal, kind), range(tries), settings.scenario).markers, *shut_in]
            return
    raise cannot("There is too little floor for the tokens. Draw more rooms, or larger ones.")


def _counts(level: Level, settings: Settings, routes: Routes) -> Counts:
    """As many as it has. A kind that it lacks comes in the usual number, and every room gets its encounter."""
    has = [marker.kind for marker in level.markers if not routes.space_at[marker.cells[0]].sealed]
    if not (chambers := sum(space.kind == "chamber" and not space.sealed for space in level.spaces)):
        raise cannot("Tokens need a room that the parties can walk to.")
    usual = token_counts(Settings(players=settings.players, entrances=has.count("entrance")), chambers)
    return replace(
        usual,
        encounters=max(has.count("encounter") or usual.encounters, chambers),
        chests=has.count("chest") or usual.chests,
        specials=has.count("special") or usual.specials,
        candidates=has.count("objective") or usual.candidates,
        portals=has.count("portal") or (0 if "chest" in has else usual.portals),
    )


def roll_rest(draft: Draft, operation: RollRest) -> None:
    dungeon = draft.dungeon
    if dungeon.settings.tiles:
        draft.remarks.append("It was dug afresh for printed tiles, and no longer comes from your tile set.")
    seed = options_of(Settings)["seed"].read(operation.seed)
    draft.dungeon = dig_round(unboxed(dungeon), locked_pins(dungeon.levels[0]), seed)
    draft.load(draft.dungeon.levels[0])
