"""Settings in, dungeon out. `recipe` lists the passes."""

import secrets
from functools import lru_cache

from msgspec.structs import replace

from delvekit.generator.advice import refusal
from delvekit.generator.brief import make_brief
from delvekit.generator.recipe import first_fair
from delvekit.layouts.model import Dungeon, Settings, Table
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
    brief = make_brief(settings, table)
    if dungeon := _first_fair(settings, brief):
        return dungeon
    raise refusal(settings, brief)


def made_from_seed(dungeon: Dungeon) -> bool:
    """Whether this release makes exactly this dungeon from its settings."""
    try:
        brief = make_brief(dungeon.settings, dungeon.table)
    except DelvekitError:
        return False
    return (
        dungeon.settings.seed is not None
        and dungeon.settings.restock_seed is None
        and _first_fair(dungeon.settings, brief) == dungeon
    )
