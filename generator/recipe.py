"""The passes that make a dungeon, in order."""

from delvekit.generator.brief import Brief
from delvekit.generator.chambers import place_chambers
from delvekit.generator.chance import DeadEnd, stream
from delvekit.generator.corridors import join_chambers
from delvekit.generator.doors import hang_doors
from delvekit.generator.entrances import add_entrances
from delvekit.generator.furnishing import furnish, scatter_litter
from delvekit.generator.graph import sketch_dungeon
from delvekit.generator.names import name_and_story
from delvekit.generator.purposes import choose_purposes, name_rooms
from delvekit.generator.stocking import for_scenario, stock
from delvekit.generator.vault import add_vault
from delvekit.layouts.model import Dungeon, Settings
from delvekit.layouts.validation import check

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
    if brief.vault:
        add_vault(plan, brief.table, stream(*seed, "vault"))
    choose_purposes(plan, stream(*seed, "purposes"))
    level = furnish(name_rooms(plan.level(), stream(*seed, "names")), stream(*seed, "furniture"))
    level = stock(level, brief.counts, stream(*seed, "tokens"))
    level = for_scenario(scatter_litter(level, stream(*seed, "litter")), settings.scenario)
    name, story = name_and_story(stream(settings.seed, "name"))
    return proven(Dungeon(settings.name or name, settings, brief.table, (level,), story))


def proven(dungeon: Dungeon) -> Dungeon:
    report = check(dungeon)
    if not report.fair:
        raise DeadEnd(*report.faults, *(report.fairness.faults if report.fairness else ()))
    return dungeon
