"""New tokens on an old floor, so that printed tiles get a second night."""

import secrets

from msgspec.structs import replace

from delvekit.generator.adopting import stock_adopted
from delvekit.generator.brief import token_counts
from delvekit.generator.chance import DeadEnd, stream
from delvekit.generator.features import TOKEN_SQUARES, add_features
from delvekit.generator.recipe import ATTEMPTS, proven
from delvekit.generator.stocking import for_scenario, stock
from delvekit.layouts.features import unrolled
from delvekit.layouts.model import TOKEN_KINDS, Dungeon, Level
from delvekit.layouts.validation import require_sound
from delvekit.rules.errors import DelvekitError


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
    require_sound(dungeon)
    if not dungeon.settings.has_scenario:
        raise DelvekitError(
            f"Only DungeonCrawl's tokens can be dealt afresh, and this dungeon is {dungeon.settings.system}. "
            "Generate it again with another --seed."
        )
    level, seed = dungeon.levels[0], secrets.randbelow(1_000_000) if seed is None else seed
    asked = {
        "scenario": scenario,
        "encounters": encounters,
        "chests": chests,
        "specials": specials,
        "candidates": candidates,
        "portals": portals,
    }
    changes = {name: value for name, value in asked.items() if value is not None}
    settings = replace(dungeon.settings, restock_seed=seed, features=features or dungeon.settings.features, **changes)
    chambers = sum(space.kind == "chamber" and not space.sealed for space in level.spaces)
    counts = token_counts(replace(settings, entrances=len(level.markers_of("entrance"))), chambers)
    bare = replace(level, markers=tuple(m for m in level.markers if m.kind == "entrance" or m.kind not in TOKEN_KINDS))

    def floor(attempt: int) -> Level:
        if not features:
            return bare
        squares = stream(seed, attempt, "features")
        return add_features(unrolled(bare), replace(settings, seed=seed), squares, spare=TOKEN_SQUARES)

    if settings.source:
        return replace(dungeon, settings=settings, levels=(stock_adopted(floor(0), settings, stream(seed, "restock")),))
    for attempt in range(ATTEMPTS):
        try:
            stocked = for_scenario(stock(floor(attempt), counts, stream(seed, attempt, "restock")), settings.scenario)
            return proven(replace(dungeon, settings=settings, levels=(stocked,)))
        except DeadEnd as end:
            cause = end.args[0].rstrip(".")
    mend = (
        "Try other counts, or generate a new dungeon." if changes.keys() - {"scenario"} else "Generate a new dungeon."
    )
    raise DelvekitError(f"No fair deal was found for this floor: {cause}. {mend}")
