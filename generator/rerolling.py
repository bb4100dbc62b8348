"""Run the passes again on a finished dungeon, round what is pinned."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.options import fresh_seed, options_of
from delvekit.basics.phrases import first_few
from delvekit.basics.problems import Setting
from delvekit.basics.spelling import spelt_as
from delvekit.generator import recipe
from delvekit.generator.brief import counts_on, make_brief
from delvekit.generator.pins import Pins
from delvekit.generator.randomness import DeadEnd
from delvekit.layouts.dungeoncrawl import check
from delvekit.layouts.feature_tags import unrolled
from delvekit.layouts.length import size_of
from delvekit.layouts.model import Dungeon, Settings
from delvekit.settings.dungeon import PLANS

ATTEMPTS = 200  # kept rooms make most of them fail early, and so cheaply


def reroll(dungeon: Dungeon, keep: Sequence[str], *, seed: int | str | None = None) -> Dungeon:
    """A fair dungeon in which the rooms with these ids keep their place, id, name and furniture. The rest is new."""
    rooms = [space.id for space in dungeon.levels[0].spaces if space.kind == "chamber"]
    if unknown := [name[:20] for name in keep if not spelt_as(name, rooms)]:
        words = f" names {first_few(unknown, 5)}, and this dungeon’s rooms are {first_few(rooms, 30)}."
        raise DelvekitError(Setting("keep"), words)
    pins = Pins(frozenset(spelt_as(name, rooms) or name for name in keep))
    chosen = fresh_seed() if seed is None else options_of(Settings)["seed"].read(seed)
    try:
        return resume(dungeon, pins, chosen)
    except DelvekitError as error:
        raise (error.with_seed(chosen) if seed is None and error.problem.cause == "no-fair-plan" else error) from None


def resume(dungeon: Dungeon, pins: Pins, seed: int | str, start: recipe.Pass = recipe.floor) -> Dungeon:
    """`start` is `floor`, `doors` or `tokens`. What the passes before it made stays, and so does all that is pinned."""
    settings = dungeon.settings
    if not settings.has_scenario or settings.source or settings.tiles:
        raise DelvekitError(
            "Only a DungeonCrawl dungeon that was dug for printed tiles can be rolled again.", cause="conflict"
        )
    check(dungeon).require_sound()
    passes, level = recipe.PASSES[recipe.PASSES.index(start) :], dungeon.levels[0].without_tokens()
    level = unrolled(level) if recipe.features in passes else level
    entrances, plan = len(level.markers_of("entrance")), dungeon.plan if dungeon.plan in PLANS else "hub"
    asked = replace(settings, seed=None, minutes=None, entrances=entrances, chambers=size_of(dungeon)[1], plan=plan)
    brief = dataclasses.replace(make_brief(asked, dungeon.table, None), counts=counts_on(dungeon.levels[0], settings))
    # Its seed alone no longer gives this dungeon.
    dungeon = replace(dungeon, settings=replace(settings, seed=seed, restock_seed=None), fingerprint="")
    dressed = frozenset(space.id for space in level.spaces if start is not recipe.floor)
    for number in range(ATTEMPTS):
        attempt = recipe.Attempt(dungeon.settings, brief, number, level, pins, kept=dressed)
        with suppress(DeadEnd):
            return recipe.proven(replace(dungeon, levels=(attempt.run(*passes),)))
    raise DelvekitError("No fair dungeon was found round what is kept. Keep less.", cause="no-fair-plan")
