"""The opening of a game, with each party as one point that walks where a bot would, and no dice.

A scenario is rehearsed in a few *runs*: one for each temper where there is loot to gather, one for each site of the
flag, and in a Death Match a chase and a raid on each of the two nearest stairs. Arrays run over deals, runs, entrances
and steps.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from delvekit.game.tempers import ANY_ERRAND, DOOR, assumptions
from delvekit.generator.estimate.survey import Places, Survey, look_up
from delvekit.layouts.model import MarkerKind
from delvekit.rules import effects as fx

STEPS = 56
RUNS = 3  # but for the flag
A_MOVE = 6  # steps, some of them diagonal
STEPS_AT_A_DOOR = 12
WITHIN_REACH = 1.5  # inches
TIE = 1e-9  # of two tokens that are equally near, a bot takes the one on the lower square
LEAST_WISH = 1e-6  # a party with nothing better to do goes anywhere

Deals = Mapping[MarkerKind, Places]  # for each kind of token, a row of squares for each deal


class Rehearsal(NamedTuple):
    path: Places
    aim: Places  # the square that it was making for, at each step
    opened: NDArray[np.bool_]  # whether it came to a container at that step
    touched: NDArray[np.bool_]  # or to a special spot


def rehearse(survey: Survey, goal: fx.Victory, deals: Deals) -> Rehearsal:
    """Where every deal has the same walks, they are given once."""
    sites = deals["objective"]
    if isinstance(goal, fx.CarryOut):
        path, aim = _walk_to(survey, sites[: 1 if (sites == sites[0]).all() else None, :, None])
    elif isinstance(goal, fx.LastStanding):
        path, aim = _hunt(survey)
    else:
        return _loot(survey, deals, shun_lairs=isinstance(goal, fx.KillEvil))
    return Rehearsal(path, aim, *np.zeros((2, *path.shape), bool))


def _walk_to(survey: Survey, aim: Places) -> tuple[Places, Places]:
    here, aim = np.broadcast_arrays(survey.leaders, aim)
    path = np.stack([here := survey.onward[here, aim] for _ in range(STEPS)], axis=-1).astype(np.intp)
    return path, np.broadcast_to(aim[..., None], path.shape)


@lru_cache(1)  # it needs no tokens
def _hunt(survey: Survey) -> tuple[Places, Places]:
    def rivals(here: Places) -> Places:
        """Nearest first, after the party itself."""
        return here[np.argsort(survey.inches[here[:, None], here] - np.eye(len(here)), kind="stable")]

    here, waited, path, aim = survey.leaders, np.zeros_like(survey.leaders), [], []
    for _ in range(STEPS):
        aim.append(prey := rivals(here)[:, 1])
        onward = survey.onward[here, prey]
        held = (survey.inches[here, onward] > DOOR) & (waited < STEPS_AT_A_DOOR)
        waited = np.where(held, waited + 1, 0)
        path.append(here := np.where(held | (survey.inches[here, prey] <= 2 * WITHIN_REACH), here, onward))
    raids, stairs = _walk_to(survey, rivals(survey.leaders).T[np.minimum(range(1, RUNS), len(here) - 1)])
    return np.array([[np.transpose(path), *raids]]), np.array([[np.transpose(aim), *stairs]])


def _loot(survey: Survey, deals: Deals, *, shun_lairs: bool) -> Rehearsal:
    """Each party has the tokens to itself."""
    groups = (deals["encounter"], deals["chest"], deals["special"])
    counts, tokens = [group.shape[1] for group in groups], np.hstack(groups)
    wants = [(each.wants.token, each.wants.container, each.wants.spot) for each in assumptions().tempers.values()]
    shape = (len(tokens), len(wants), len(survey.leaders))
    wishes = np.ones((*shape, 1)) * np.repeat(wants, counts, axis=1)[:, None]
    if shun_lairs:
        in_sight = np.asarray(survey.sees[tokens[:, :, None], deals["objective"][:, None]].any(axis=2))
        wishes *= ~in_sight[:, None, None]
    wishes = np.maximum(wishes, LEAST_WISH).reshape(-1, sum(counts))
    tokens = np.repeat(tokens, shape[1] * shape[2], axis=0)
    walkers, here = np.arange(len(tokens)), np.tile(survey.leaders, shape[0] * shape[1])
    (errand, past_seeing), idle = np.zeros((2, len(walkers)), np.intp), walkers
    path, errands = np.empty((2, STEPS, len(walkers)), np.intp)
    arrived = np.empty(path.shape, bool)
    for step in range(STEPS):
        offered = tokens.take(idle, axis=0)
        inches = look_up(survey.inches, here[idle, None], offered) + TIE * offered
        errand[idle] = (wishes.take(idle, axis=0) / (inches + ANY_ERRAND)).argmax(axis=1)
        aim = tokens[walkers, errand]
        path[step], errands[step] = (here := look_up(survey.onward, here, aim).astype(np.intp)), errand
        there = look_up(survey.inches, here, aim) <= WITHIN_REACH
        arrived[step] = there & (wishes[walkers, errand] > 0)
        wishes[:, : counts[0]] *= ~look_up(survey.sees, here[:, None], tokens[:, : counts[0]])
        wishes[arrived[step], errand[arrived[step]]] = 0
        # A party that sees the token which it is making for still finishes its move.
        past_seeing = np.where(wishes[walkers, errand] == 0, past_seeing + 1, 0)
        idle = np.flatnonzero((past_seeing >= A_MOVE) | there)
        past_seeing[idle] = 0
    path, aims, kind = (
        each.T.reshape(*shape, STEPS)
        for each in (path, tokens[walkers, errands], np.where(arrived, np.repeat(range(3), counts)[errands], -1))
    )
    return Rehearsal(path, aims, opened=kind == 1, touched=kind == 2)
