"""New tokens on an old floor, so that printed tiles get a second night."""

import dataclasses
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.options import fresh_seed, options_of
from delvekit.basics.problems import Change, Step, fault
from delvekit.generator.brief import counts_on
from delvekit.generator.comparing import Unfairness, fairest_deal
from delvekit.generator.features import TOKEN_SQUARES, add_features
from delvekit.generator.imported_maps import stock_imported
from delvekit.generator.lenient_stocking import LenientDealer
from delvekit.generator.randomness import DeadEnd, stream
from delvekit.generator.recipe import ATTEMPTS, proven
from delvekit.generator.stocking import Dealer, Order
from delvekit.generator.token_floor import TokenFloor
from delvekit.layouts.dungeoncrawl import check
from delvekit.layouts.feature_tags import unrolled
from delvekit.layouts.model import Dungeon, Level, Settings
from delvekit.layouts.openings import opening_faults
from delvekit.layouts.routes import Routes
from delvekit.rules.rulebook import load_rulebook
from delvekit.settings.checks import require_rivals


def restock(
    dungeon: Dungeon,
    *,
    seed: int | str | None = None,
    scenario: str | None = None,
    encounters: int | None = None,
    chests: int | None = None,
    specials: int | None = None,
    candidates: int | None = None,
    portals: int | None = None,
    features: bool = False,
) -> Dungeon:
    """The same floor, doors, terrain, dressing and entrances, with a fresh and fair deal of tokens.

    Most tokens move, and the pieces that were printed for the first night serve again.
    What is not given stays as it was. The seed, chosen if need be, is kept as the settings' `restock_seed`.
    `features` rolls Dungeon Features afresh, whether or not it had any.
    An imported floor, or one with a door at the foot of its stairs, gets the fairest deal that was found.
    """
    if not dungeon.settings.has_scenario:
        words = f"Only DungeonCrawl’s tokens can be dealt afresh, and this dungeon is {dungeon.settings.system}."
        raise DelvekitError(words, cause="conflict")
    report = check(dungeon)
    if any(Step("restock") not in problem.mends for problem in report.problems):
        report.require_sound()
    asked = {
        "seed": seed,
        "scenario": scenario,
        "encounters": encounters,
        "chests": chests,
        "specials": specials,
        "candidates": candidates,
        "portals": portals,
        "features": features or None,
    }
    changes = {name: options_of(Settings)[name].read(value) for name, value in asked.items() if value is not None}
    chosen = changes.pop("seed") if "seed" in changes else fresh_seed()
    try:
        return _restocked(dungeon, chosen, changes, ATTEMPTS)
    except DeadEnd as end:
        words = f"No fair deal was found for this floor: {end.args[0].rstrip('.')}."
        problem = fault("no-fair-plan", words)
    except DelvekitError as refusal:  # a count is out of range, and this floor may not hold even the nearest in range
        problem = refusal.problem
    error = DelvekitError.of(dataclasses.replace(problem, mends=_mends(dungeon, chosen, changes)))
    raise error.with_seed(chosen) if seed is None else error


def _mends(dungeon: Dungeon, seed: int | str, changes: dict[str, Any]) -> tuple[Change, ...]:
    """The fewest of the host's changes to leave out."""
    for names in dict.fromkeys([*((name,) for name in changes), tuple(changes)] if changes else []):
        with suppress(DeadEnd, DelvekitError):
            _restocked(dungeon, seed, {name: changes[name] for name in changes if name not in names}, ATTEMPTS // 3)
            return (Change(dict.fromkeys(names)),)
    return ()


def _restocked(dungeon: Dungeon, seed: int | str, changes: dict[str, Any], attempts: int) -> Dungeon:
    level, settings = dungeon.levels[0], replace(dungeon.settings, restock_seed=seed, **changes)
    require_rivals(settings)
    bare = level.without_tokens()
    order = Order(counts_on(level, settings, changes), settings.scenario, last_time=level.markers)
    same_sites = load_rulebook().scenarios[settings.scenario].candidates and not {"candidates", "features"} & {*changes}
    sites = level.markers_of("objective") if same_sites else []
    dungeon = replace(dungeon, settings=settings, fingerprint="")

    def floor(attempt: int) -> Level:
        if not changes.get("features"):
            return bare
        rng = stream(seed, attempt, "features")
        return add_features(unrolled(bare), replace(settings, seed=seed), rng, spare=TOKEN_SQUARES)

    def deal(tonight: Order, attempt: int) -> tuple[Unfairness, Dungeon]:
        dealer = Dealer(floor(attempt), tonight, stream(seed, attempt, "restock"), squares)
        stocked = proven(replace(dungeon, levels=(dealer.stocked(),)))
        return dealer.unfairness, stocked

    if settings.source:
        return replace(dungeon, levels=(stock_imported(floor(0), settings, stream(seed, "restock"), level.markers),))
    if any(problem.cause == "locked-in" for problem in opening_faults(bare, Routes(bare))):
        # No deal can make such a floor fair, and its tiles are printed already.
        stocked = LenientDealer(floor(0), order, stream(seed, "restock")).stocked()
        return replace(dungeon, levels=(stocked,))
    squares = None if changes.get("features") else TokenFloor(bare)
    # A floor may have only one fair set of rooms for its candidates, or even of squares.
    same_rooms, half, most = replace(order, new_site=False), attempts // 2, attempts * 3 // 4
    for tonight, numbers in ((order, range(half)), (same_rooms, range(half, most))):
        with suppress(DeadEnd):
            return fairest_deal(partial(deal, tonight), numbers, settings.scenario)
    return fairest_deal(partial(deal, replace(same_rooms, pinned=sites)), range(most, attempts), settings.scenario)
