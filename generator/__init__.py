"""Settings in, dungeon out. `recipe` lists the passes."""

import secrets

from msgspec.structs import replace

from delvekit.generator.advice import refusal
from delvekit.generator.brief import make_brief
from delvekit.generator.recipe import first_fair
from delvekit.layouts.model import Dungeon, Settings, Table


def generate(settings: Settings | None = None, table: Table | None = None) -> Dungeon:
    """A sound and fair dungeon. With no seed one is chosen, and kept in the dungeon's settings.

    Raises DelvekitError, naming the smallest change that would work, if the request cannot be met.
    """
    settings = settings or Settings()
    if settings.seed is None:
        settings = replace(settings, seed=secrets.randbelow(1_000_000))
    brief = make_brief(settings, table)
    if dungeon := first_fair(settings, brief):
        return dungeon
    raise refusal(settings, brief)
