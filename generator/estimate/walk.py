"""A rehearsal, with the times and sightings that several omens need. docs/fairness.md says how omens are used.

Arrays run over deals, runs and entrances, and then over steps, tokens or rivals.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from delvekit.game.tempers import DOOR
from delvekit.generator.estimate.rehearsal import STEPS, Deals, Rehearsal
from delvekit.generator.estimate.survey import Places, Survey, look_up
from delvekit.layouts.routes import Distances

CLOSE, NEAR, FAR, REMOTE = 4, 8, 20, 50  # inches or steps, over which an omen fades to a third
WIDE_OUTLOOK, AMPLE_ROOM = 80, 35  # squares
SAMPLED = slice(3, None, 6)  # the steps that stand for a whole way
# In turns, roughly.
AN_INCH, A_LOCK, A_FIGHT = 1 / 12, 1.2, 2.2
AN_INCH_FURTHER = 1 / 4  # past the last step, with all that it will meet
LONG_GAME = 12
RACE_POWER = 3  # a party's chance of being first goes by its turns to minus this power

Figures = NDArray[Any]
Named = dict[str, Figures | float]


def fading(inches: Figures, reach: float) -> Distances:
    return np.asarray(np.exp(inches / -reach))


def parts(pulls: Figures, axis: int = -2) -> Distances:
    """Each entrance's part in each place."""
    return np.asarray(pulls / pulls.sum(axis=axis, keepdims=True))


def race(turns: Figures) -> Distances:
    return np.asarray((1 / (1 + turns)) ** RACE_POWER)


def first_step(happens: NDArray[np.bool_]) -> Places:
    """Along the last axis; `STEPS` if never."""
    return np.where(happens.any(axis=-1), happens.argmax(axis=-1), STEPS)


def at(values: Figures, steps: Places) -> Figures:
    return np.take_along_axis(values, np.minimum(steps, STEPS - 1), -1)


class Walk:
    def __init__(self, survey: Survey, deals: Deals, rehearsal: Rehearsal) -> None:
        self.survey, self.rehearsal, self.path = survey, rehearsal, rehearsal.path
        self.rivals = ~np.eye(len(survey.tops), dtype=bool)
        self.tokens = {kind: squares[:, None, None] for kind, squares in deals.items()}
        self.from_stairs = {kind: self.inches(survey.tops[:, None], each) for kind, each in self.tokens.items()}
        before = np.concatenate([self.path[..., :1], self.path[..., :-1]], axis=-1)
        self.strides = self.inches(before, self.path)
        self.doors = self.strides > DOOR
        self.to_go = self.inches(self.path, rehearsal.aim)

        # The turns that have gone by at each step. Of two parties that pass one token, only the first has the fight.
        encounters = self.tokens["encounter"]
        self.sighted = self.first_sight(encounters)
        self.clock = (AN_INCH * self.strides + A_LOCK * (self.doors + rehearsal.opened)).cumsum(axis=-1)
        fights = np.zeros((self.sighted[..., 0].size, STEPS + 2))
        own = parts(race(self.when(self.sighted, encounters)))
        np.add.at(
            fights,
            (np.arange(len(fights))[:, None], self.sighted.reshape(len(fights), -1) + 1),
            own.reshape(len(fights), -1),
        )
        self.clock = self.clock + A_FIGHT * fights[:, :STEPS].cumsum(axis=-1).reshape(*own.shape[:-1], STEPS)
        self.sighted_on = self.when(self.sighted, encounters)
        self.arrival = self.clock[..., -1] + AN_INCH_FURTHER * self.to_go[..., -1]

    def inches(self, starts: Places, ends: Places) -> Distances:
        return look_up(self.survey.inches, starts, ends)

    def first_sight(self, squares: Places) -> Places:
        """The step at which each is first seen."""
        # Whole rows are quicker to take than single entries, so each deal gets a table with a row for each square.
        watched = self.survey.sees[squares[:, 0, 0]].swapaxes(1, 2)
        rows = self.path + watched.shape[1] * np.arange(len(watched))[:, None, None, None]
        return first_step(watched.reshape(-1, watched.shape[2]).take(rows, axis=0).swapaxes(-1, -2))

    def when(self, steps: Places, squares: Places) -> Distances:
        """The turn of those steps, or one long after for squares that the walk does not come to."""
        later = LONG_GAME / 2 + AN_INCH_FURTHER * self.inches(self.path[..., -1:], squares)
        return np.asarray(at(self.clock, steps) + (steps == STEPS) * later)
