"""New tokens on an old floor, so that printed tiles get a second night."""

from contextlib import suppress
from dataclasses import replace as amended
from typing import Any

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.options import fresh_seed, options_of
from delvekit.basics.problems import Change, Step, fault
from delvekit.generator.brief import token_counts
from delvekit.generator.features import TOKEN_SQUARES, add_features
from delvekit.generator.imported_maps import stock_imported
from delvekit.generator.randomness import DeadEnd, stream
from delvekit.generator.recipe import ATTEMPTS, proven
from delvekit.generator.stocking import for_scenario, stock
from delvekit.layouts.dungeoncrawl import check
from delvekit.layouts.feature_tags import unrolled
from delvekit.layouts.model import TOKEN_KINDS, Dungeon, Level, Settings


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

    What is not given stays as it was. The seed, chosen if need be, is kept as the settings' `restock_seed`.
    `features` rolls Dungeon Features afresh, whether or not it had any.
    An imported floor gets the fairest deal that was found, which may not be fair.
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
    error = DelvekitError.of(amended(problem, mends=_mends(dungeon, chosen, changes)))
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
    chambers = sum(space.kind == "chamber" and not space.sealed for space in level.spaces)
    counts = token_counts(replace(settings, entrances=len(level.markers_of("entrance"))), chambers)
    bare = replace(level, markers=tuple(m for m in level.markers if m.kind == "entrance" or m.kind not in TOKEN_KINDS))
    dungeon = replace(dungeon, settings=settings, fingerprint="")

    def floor(attempt: int) -> Level:
        if not changes.get("features"):
            return bare
        squares = stream(seed, attempt, "features")
        return add_features(unrolled(bare), replace(settings, seed=seed), squares, spare=TOKEN_SQUARES)

    def deal(attempt: int) -> Dungeon:
        stocked = for_scenario(stock(floor(attempt), counts, stream(seed, attempt, "restock")), settings.scenario)
        return proven(replace(dungeon, levels=(stocked,)))

    if settings.source:
        return replace(dungeon, levels=(stock_imported(floor(0), settings, stream(seed, "restock")),))
    for attempt in range(attempts - 1):
        with suppress(DeadEnd):
            return deal(attempt)
    return deal(attempts - 1)
