"""The kinds of plan. Each module sketches one: where its chambers lie, and which are joined."""

from collections.abc import Callable
from random import Random

from delvekit.generator.brief import Brief
from delvekit.generator.plans import catacombs, chasm, hub, keep, warren
from delvekit.generator.plans.sketch import Sketch
from delvekit.generator.supplies import PrintedTiles

SKETCHERS: dict[str, Callable[[Brief, PrintedTiles, Random], Sketch]] = {
    "hub": hub.sketch,
    "chasm": chasm.sketch,
    "warren": warren.sketch,
    "keep": keep.sketch,
    "catacombs": catacombs.sketch,
}
