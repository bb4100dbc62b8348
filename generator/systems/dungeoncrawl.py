"""A fair dungeon for rival parties. `recipe` lists the passes."""

from msgspec.structs import replace

from delvekit.generator.advice import refusal
from delvekit.generator.box import Box
from delvekit.generator.brief import make_brief
from delvekit.generator.recipe import ATTEMPTS, first_fair
from delvekit.generator.shortage import lacking_basics
from delvekit.layouts.model import Dungeon, Settings, Table
from delvekit.layouts.tile_sets import load_tile_set, pooled


def generate(settings: Settings, table: Table | None) -> Dungeon:
    sets = [load_tile_set(name) for name in settings.tiles]
    settings = replace(settings, tiles=tuple(tile_set.name for tile_set in sets))
    brief = make_brief(settings, table, Box(pooled(sets)) if sets else None)
    # On a table of our own choosing there is no larger one to offer, so a hard request gets more attempts.
    hard = brief.shared_portals or brief.entrances > 6
    attempts = ATTEMPTS * (5 if hard and brief.table == make_brief(settings, None, None).table else 1)
    if not lacking_basics(brief) and (dungeon := first_fair(settings, brief, attempts)):
        return dungeon
    raise refusal(settings, brief)
