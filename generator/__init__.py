"""Settings in, dungeon out. `recipe` lists the passes."""

import secrets
from functools import lru_cache

from msgspec.structs import replace

from delvekit.generator.advice import refusal
from delvekit.generator.box import Box
from delvekit.generator.brief import make_brief
from delvekit.generator.recipe import first_fair
from delvekit.generator.shortage import lacking_basics
from delvekit.layouts.model import Dungeon, Settings, Table
from delvekit.layouts.tile_sets import load_tile_set, pooled, shipped_sets
from delvekit.rules.errors import DelvekitError

# A kit asks whether its dungeon came from a seed, nearly always just after it did.
_first_fair = lru_cache(maxsize=1)(first_fair)


def generate(settings: Settings | None = None, table: Table | None = None) -> Dungeon:
    """A sound and fair dungeon. With no seed one is chosen, and kept in the dungeon's settings.

    Raises DelvekitError, naming the smallest change that would work, if the request cannot be met.
    """
    settings = settings or Settings()
    if settings.seed is None:
        settings = replace(settings, seed=secrets.randbelow(1_000_000))
    sets = [load_tile_set(name) for name in settings.tiles]
    settings = replace(settings, tiles=tuple(tile_set.name for tile_set in sets))
    brief = make_brief(settings, table, Box(pooled(sets)) if sets else None)
    if not lacking_basics(brief) and (dungeon := _first_fair(settings, brief)):
        return dungeon
    raise refusal(settings, brief)


def made_from_seed(dungeon: Dungeon) -> bool:
    """Whether this release makes exactly this dungeon from its settings."""
    settings = dungeon.settings
    if settings.source:
        return False
    # A file's settings never make us open another file.
    if settings.seed is None or settings.restock_seed is not None or not set(settings.tiles) <= set(shipped_sets()):
        return False
    try:
        box = Box(pooled([load_tile_set(name) for name in settings.tiles])) if settings.tiles else None
        brief = make_brief(settings, dungeon.table, box)
    except DelvekitError:
        return False
    return not lacking_basics(brief) and _first_fair(settings, brief) == dungeon
