"""Move tokens of one kind, one at a time, until every entrance is served alike and they look well placed."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from delvekit.generator.chance import DeadEnd
from delvekit.layouts import fairness
from delvekit.layouts.fairness import MEASURES, Measure
from delvekit.layouts.model import MarkerKind
from delvekit.layouts.routes import Distances

SWEEPS = 5
AIM = 0.45  # gaps are pressed down to this share of the narrow limit; below that, looks decide

Spots = NDArray[np.intp]


@dataclass(frozen=True)
class Deal:
    """One kind of token to place. Arrays run over the squares where a token might go."""

    kind: MarkerKind
    inches: Distances  # a row for each entrance
    squares: NDArray[np.complex128]
    room: Spots
    taste: Distances  # the cost of each square by looks; infinite where it is ruled out
    room_limit: Spots  # tokens that the room of each square may hold
    crowding: float  # the cost of each token that is in the room already
    spread: float  # tokens of this kind dislike being closer than this
    bound_to: list[int | None]  # for each token, the room that it must stay in


def balance(deal: Deal) -> tuple[list[int], float]:
    """A square for each token, and the widest gap as a share of its limit."""
    measures = [measure for measure in MEASURES if measure.kind == deal.kind]
    reach = fairness.first_reach(deal.inches)
    spots: list[int] = []
    # What the tokens that are down add to each square's cost.
    nuisance, held = np.zeros(len(deal.room)), np.zeros(len(deal.room), int)

    def put(spot: int, sign: int) -> None:
        apart = np.abs(deal.squares - deal.squares[spot])
        same_room = deal.room == deal.room[spot]
        nuisance[:] += sign * (
            np.maximum(1 - apart / deal.spread, 0) * 4 + same_room * (deal.crowding + 3 * (apart < 1.5))
        )
        nuisance[spot] += sign * 1e6
        held[:] += sign * same_room

    def best(room: int | None, unevenness: Distances | float) -> int:
        cost = np.where(held < deal.room_limit, deal.taste + nuisance + unevenness, np.inf)
        if room is not None:
            cost[deal.room != room] = np.inf
        spot = int(cost.argmin())
        if cost[spot] > 1e5:
            raise DeadEnd(f"no square is left for one {deal.kind}")
        put(spot, 1)
        return spot

    def worst(limit: Callable[[Measure], float]) -> float:
        return max(float(np.ptp(measure.rule(deal.inches[:, spots]))) / limit(measure) for measure in measures)

    for room in deal.bound_to:
        spots.append(best(room, 0.0))
    for sweep in range(SWEEPS):
        before = spots.copy()
        for token, room in enumerate(deal.bound_to):
            if worst(lambda measure: measure.narrow_limit) <= AIM + 0.1:
                break
            put(spots[token], -1)
            rest = spots[:token] + spots[token + 1 :]
            unevenness = sum(_unevenness(measure, deal.inches, reach, rest) for measure in measures)
            spots[token] = best(room, unevenness * 2**sweep)
        if spots == before and sweep:
            break
    return spots, worst(lambda measure: measure.limit(len(deal.inches)))


def _unevenness(measure: Measure, inches: Distances, reach: Distances, rest: list[int]) -> Distances:
    """How uneven a measure would be with one more token on each square."""
    others = inches[:, rest]
    if measure.rule is fairness.claimed:
        values = reach[:, rest].sum(axis=1, keepdims=True) + reach
    else:
        # The other rules are all the mean of some number of the nearest tokens.
        tokens = len(rest) + 1
        counted = {fairness.nearest: 1, fairness.mean: tokens}.get(
            measure.rule, fairness.share_size(tokens, len(inches))
        )
        closest = np.sort(others)
        displaced = closest[:, counted - 1 : counted] if counted < tokens else np.inf
        values = (closest[:, : counted - 1].sum(axis=1, keepdims=True) + np.minimum(displaced, inches)) / counted
    # The gap alone would not reward a move that helps one of two entrances that are equally badly off.
    strays = np.abs(values - values.sum(axis=0) / len(values)).sum(axis=0)
    gap = values.max(axis=0) - values.min(axis=0)
    return np.asarray((8 * np.maximum(gap - AIM * measure.narrow_limit, 0) + 3 * strays) / measure.narrow_limit)
