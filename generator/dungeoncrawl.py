"""A fair dungeon for rival parties. `recipe` lists the passes."""

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.generator.box import box_of
from delvekit.generator.brief import make_brief
from delvekit.generator.recipe import ATTEMPTS, first_fair
from delvekit.generator.refusals import Request, clash_refusal, refusal
from delvekit.generator.shortage import lacking_basics
from delvekit.layouts.measures import CROWDED
from delvekit.layouts.model import Dungeon, Settings, Table
from delvekit.layouts.tile_sets import load_tile_set


def generate(settings: Settings, table: Table | None) -> Dungeon:
    request, sets = Request(settings, table), [load_tile_set(name) for name in settings.tiles]
    try:
        box = box_of(sets)
    except DelvekitError as error:
        raise clash_refusal(request, error) from None
    brief = make_brief(settings, table, box)
    # On a table of our own choosing there is no larger one to offer, so a hard request gets more attempts.
    particular = brief.entrances >= CROWDED and (settings.plan or settings.minutes)
    hard = brief.shared_portals or brief.entrances > 6 or particular
    attempts = ATTEMPTS * (5 if hard and brief.table == make_brief(settings, None, None).table else 1)
    if lacking_basics(brief) or not (dungeon := first_fair(settings, brief, attempts)):
        raise refusal(request, brief)
    named = replace(settings, tiles=tuple(tile_set.name for tile_set in sets))
    return replace(dungeon, settings=named, set_players=max((tile_set.players for tile_set in sets), default=None))
