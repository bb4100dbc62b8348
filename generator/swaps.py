"""One step of the search that places stairs, dens and scarce tokens: many hands, each improved a row at a time."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from delvekit.layouts.routes import Distances

Hands = NDArray[np.intp]  # a row for each thing to place, and a column for each trial


def best_swaps(hands: Hands, row: int, offers: Hands, cost: Callable[[Hands], Distances]) -> tuple[Hands, Distances]:
    """Each hand, with the best of its own row of `offers` for one thing; and what it then costs."""
    trials = np.repeat(hands[:, :, None], offers.shape[1], axis=2)
    trials[row] = offers
    costs = cost(trials.reshape(len(hands), -1)).reshape(offers.shape)
    return trials[:, range(len(offers)), costs.argmin(axis=1)], costs.min(axis=1)
