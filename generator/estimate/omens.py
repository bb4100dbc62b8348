"""What the estimate reads from a rehearsal. Each omen is a figure of about 0 to 1, and the network learns its worth."""

from typing import NamedTuple

import numpy as np

from delvekit.generator.estimate.fight_omens import FIGHTS, fight_omens
from delvekit.generator.estimate.party_omens import lair_omens, pair_omens, stairs_omens, way_omens
from delvekit.generator.estimate.rehearsal import RUNS, Deals, rehearse
from delvekit.generator.estimate.survey import Survey
from delvekit.generator.estimate.walk import Named, Walk
from delvekit.layouts.routes import Distances
from delvekit.rules.rulebook import load_rulebook
from delvekit.settings.dungeon import SCENARIOS


class Omens(NamedTuple):
    """Each runs over deals, runs and entrances. Its last axis is its omens."""

    of_fights: Distances
    of_parties: Distances
    of_pairs: Distances  # of a party and a rival


def read_omens(survey: Survey, scenario: str, deals: Deals) -> Omens:
    rules = load_rulebook().scenarios[scenario]
    walk = Walk(survey, deals, rehearse(survey, rules.effect, deals))
    _, runs, entrances = shape = walk.sighted.shape[:-1]
    game: Named = {name: float(name == scenario) for name in SCENARIOS}
    game["even_share"] = 2 / entrances
    # The sites of the flag are in no order, but tempers and rivals are.
    run = np.arange(runs)[:, None] if rules.candidates != "flag" else -1
    game |= {f"run_{number}": np.equal(run, number) for number in range(RUNS)}
    lairs = lair_omens(walk, lairs=rules.candidates == "lair")
    return Omens(
        _stacked(fight_omens(walk) | {name: np.expand_dims(omen, -1) for name, omen in game.items()}, (*shape, FIGHTS)),
        _stacked(stairs_omens(walk) | way_omens(walk) | lairs | game, shape),
        _stacked(pair_omens(walk), (*shape, entrances)),
    )


def _stacked(omens: Named, shape: tuple[int, ...]) -> Distances:
    stack = np.empty((len(omens), *shape))
    for row, omen in zip(stack, omens.values(), strict=True):
        row[...] = omen
    return np.moveaxis(stack, 0, -1)
