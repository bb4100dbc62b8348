"""How hard a choice of stairs or doors would make it to deal fair tokens. Both searches judge by this.

Arrays run over places, then entrances, and then any number of trials.
"""

from random import Random

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from delvekit.generator.randomness import noise
from delvekit.generator.weights import PROSPECTS
from delvekit.layouts.fairness import RIVALS_APART
from delvekit.layouts.measures import RIVAL
from delvekit.layouts.routes import Distances

PORTAL_HANDS = 400


class Needs(Struct, frozen=True):
    """What the tokens will ask of a floor."""

    entrances: int
    candidates: int
    shared_portals: int  # how many can be walked to, if each must serve several entrances; otherwise 0
    rivals_hunt: bool = False  # the game is won by killing them
    dens: bool = False  # each candidate has one to itself


def gap(values: Distances) -> Distances:
    return np.asarray(values.max(axis=0) - values.min(axis=0))


def _past(values: Distances, allowance: float) -> Distances:
    return np.maximum(values - allowance, 0)


def rivals_fault(apart: Distances, widest: float) -> Distances:
    """The inches by which rivals are too near, or their gap passes `widest`. Each is infinitely far from itself."""
    nearest = apart.min(axis=0)
    return np.asarray(_past(gap(nearest), widest) + _past(-nearest.min(axis=0), -RIVALS_APART))


def _chances(inches: Distances) -> Distances:
    """Each entrance's chance of being first at each place."""
    pull = np.exp((inches.min(axis=1, keepdims=True) - inches) / PROSPECTS.territory_blur)
    return np.asarray(pull / pull.sum(axis=1, keepdims=True))


def home_walk(to_chamber: Distances, entrances: int) -> Distances:
    """The mean walk to an entrance's share of the chambers."""
    return np.asarray(np.sort(to_chamber, axis=0)[: max(1, len(to_chamber) // entrances)].mean(axis=0))


def floor_cost(apart: Distances, to_chamber: Distances, home: Distances, needs: Needs) -> Distances:
    cost = PROSPECTS.rival_fault * rivals_fault(apart, RIVAL.narrow_limit)
    if needs.rivals_hunt:
        cost += PROSPECTS.hunters_near * _past(-apart.min(axis=0), -PROSPECTS.hunters_apart).mean(axis=0)
    cost += PROSPECTS.rival_gap * _past(gap(apart.min(axis=0)), PROSPECTS.rival_allowance)
    cost += PROSPECTS.home_gap * gap(home) + PROSPECTS.remoteness_gap * gap(to_chamber.mean(axis=0))
    return np.asarray(cost + PROSPECTS.territory_gap * len(apart) * gap(_chances(to_chamber).mean(axis=0)))


def doors_cost(to_chamber: Distances, doorless: Distances) -> Distances:
    """A door shelters a party and holds it up, as no stretch of corridor does. So each should meet as many."""
    nearness = np.exp(-doorless / PROSPECTS.doors_reach)
    return np.asarray(
        PROSPECTS.doors_gap * gap(((to_chamber - doorless) * nearness).sum(axis=0) / nearness.sum(axis=0))
    )


def sites_cost(to_site: Distances, used: NDArray[np.bool_] | None = None) -> Distances:
    """How unfair some places would be as the candidates'. `used` says which of them count in each trial."""
    if used is None:
        mean, nearest, first = to_site.mean(axis=0), to_site.min(axis=0), _chances(to_site).mean(axis=0)
    else:
        parts = (used / np.maximum(used.sum(axis=0), 1))[:, None]
        mean, first = (to_site * parts).sum(axis=0), (_chances(to_site) * parts).sum(axis=0)
        nearest = np.where(used[:, None], to_site, to_site.max()).min(axis=0)
    cost = PROSPECTS.site_mean_gap * gap(mean) + PROSPECTS.site_race_gap * len(mean) * gap(first)
    return np.asarray(cost + PROSPECTS.site_nearest_gap * _past(gap(nearest), PROSPECTS.site_allowance))


def portal_hands(squares: int, portals: int, rng: Random) -> NDArray[np.intp]:
    """A column for each trial placing of the shared portals."""
    return np.arange(squares)[None] if portals == 1 else (noise(rng, portals, PORTAL_HANDS) * squares).astype(np.intp)


def portals_cost(to_portal: Distances) -> Distances:
    """From the walk to the nearest portal of each hand: the cost of the best hand."""
    gaps = (to_portal.max(axis=1) - to_portal.min(axis=1)).min(axis=0)
    return np.asarray(PROSPECTS.portal_gap * _past(gaps, PROSPECTS.portal_allowance))
