"""The passes that make a dungeon, in order."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from delvekit.generator.brief import Brief
from delvekit.generator.chambers import place_chambers
from delvekit.generator.corridors import join_chambers
from delvekit.generator.doors import hang_doors
from delvekit.generator.entrances import add_entrances
from delvekit.generator.features import TOKEN_SQUARES, add_features
from delvekit.generator.furnishing import furnish, scatter_litter
from delvekit.generator.graph import sketch_dungeon
from delvekit.generator.names import name_and_story
from delvekit.generator.purposes import choose_purposes, name_rooms
from delvekit.generator.randomness import DeadEnd, stream
from delvekit.generator.stocking import for_scenario, stock
from delvekit.generator.supplies import BoxedPieces, PrintedTiles
from delvekit.generator.vault import add_vault
from delvekit.layouts.dungeoncrawl import check
from delvekit.layouts.model import Dungeon, Settings

ATTEMPTS = 60


def first_fair(settings: Settings, brief: Brief, attempts: int = ATTEMPTS) -> Dungeon | None:
    """The first attempt that comes out sound and fair."""
    return next(fair_dungeons(settings, brief, attempts), None)


def fair_dungeons(settings: Settings, brief: Brief, attempts: int) -> Iterator[Dungeon]:
    for number in range(attempts if brief.fits else 0):
        with suppress(DeadEnd):
            yield attempt(settings, brief, number)


def attempt(settings: Settings, brief: Brief, number: int) -> Dungeon:
    def rng(name: str) -> Random:
        return stream(settings.seed, number, name)

    supplies, gates = BoxedPieces(brief.box) if brief.box else PrintedTiles(), brief.entrances
    sketch = sketch_dungeon(brief, supplies, rng("graph"))
    plan = place_chambers(sketch, supplies.step, rng("chambers"))
    join_chambers(plan, sketch, gates - 1, supplies, rng("corridors"))
    hang_doors(plan, gates, supplies.doors, rng("doors"), shared_portals=brief.shared_portals > 0)
    add_entrances(plan, brief, supplies, rng("entrances"))
    if brief.vault:
        add_vault(plan, brief.table, supplies.vaults(rng("vault shape")), rng("vault"))
    supplies.build(plan)
    choose_purposes(plan, rng("purposes"))
    level = furnish(name_rooms(plan.level(), rng("names")), supplies, rng("furniture"))
    level = add_features(level, settings, rng("features"), spare=TOKEN_SQUARES)
    level = stock(level, brief.counts, rng("tokens"))
    level = for_scenario(scatter_litter(level, supplies, rng("litter")), settings.scenario)
    level = replace(level, placements=tuple(supplies.placements))
    name, story = name_and_story(stream(settings.seed, "name"))
    return proven(Dungeon(settings.name or name, settings, brief.table, (level,), story, supplies.used()))


def proven(dungeon: Dungeon) -> Dungeon:
    report = check(dungeon)
    if not report.fair:
        raise DeadEnd(*report.faults, *(report.fairness.faults if report.fairness else ()))
    return dungeon
