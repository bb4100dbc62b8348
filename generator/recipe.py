"""The passes that make a dungeon, in order."""

from msgspec.structs import replace

from delvekit.generator.brief import Brief
from delvekit.generator.chambers import place_chambers
from delvekit.generator.chance import DeadEnd, stream
from delvekit.generator.corridors import join_chambers
from delvekit.generator.doors import hang_doors
from delvekit.generator.entrances import add_entrances
from delvekit.generator.graph import sketch_dungeon
from delvekit.generator.names import dungeon_name
from delvekit.generator.stocking import stock
from delvekit.layouts.model import Dungeon, Settings
from delvekit.layouts.validation import check
from delvekit.rules.rulebook import load_rulebook

ATTEMPTS = 60


def first_fair(settings: Settings, brief: Brief, attempts: int = ATTEMPTS) -> Dungeon | None:
    """The first attempt that comes out sound and fair."""
    for number in range(attempts if brief.fits else 0):
        try:
            return _attempt(settings, brief, number)
        except DeadEnd:
            continue
    return None


def _attempt(settings: Settings, brief: Brief, number: int) -> Dungeon:
    seed = settings.seed, number
    sketch = sketch_dungeon(brief, stream(*seed, "graph"))
    plan = place_chambers(sketch, stream(*seed, "chambers"))
    join_chambers(plan, sketch, brief.entrances - 1, stream(*seed, "corridors"))
    hang_doors(plan, brief.entrances, stream(*seed, "doors"))
    add_entrances(plan, brief.entrances, brief.counts.candidates, stream(*seed, "entrances"))
    # Candidates are always dealt, so that every floor is known to suit every scenario.
    level = stock(plan.level(), brief.counts, stream(*seed, "tokens"))
    if not load_rulebook().scenarios[settings.scenario].candidates:
        level = replace(level, markers=tuple(marker for marker in level.markers if marker.kind != "objective"))
    dungeon = Dungeon(settings.name or dungeon_name(stream(settings.seed, "name")), settings, brief.table, (level,))
    report = check(dungeon)
    if not report.fair:
        raise DeadEnd(*report.faults, *(report.fairness.faults if report.fairness else ()))
    return dungeon
