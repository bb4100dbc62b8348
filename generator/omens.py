"""What the estimate of play looks at. Each omen is a figure for each entrance; estimate.toml says what it is worth.

Those of a token have a row for each entrance and a column for each square of the `TokenFloor`, and add up over tokens.
"""

from collections.abc import Callable, Sequence

import numpy as np

from delvekit.generator.token_floor import TokenFloor
from delvekit.layouts.model import MarkerKind
from delvekit.layouts.routes import DOOR_COST, Distances

CLOSE, NEAR, FAR = 4, 8, 20  # inches, over which an omen fades to a third
RACE_BLUR = 6  # inches: a lead of this much makes a party e times as likely to be first
INCHES_AN_ENCOUNTER = 8  # that an ordinary walk meets
ON_THE_WAY = 10  # inches of detour, over which an encounter's chance of being met fades to a third


def _fading(inches: Distances, reach: float) -> Distances:
    return np.asarray(np.exp(-inches / reach))


def _first_there(inches: Distances) -> Distances:
    pull = _fading(inches - inches.min(axis=0), RACE_BLUR)
    return np.asarray(pull / pull.sum(axis=0))


def _doors(floor: TokenFloor) -> Distances:
    return (floor.inches - floor.doorless) / DOOR_COST


def _unshielded(floor: TokenFloor) -> Distances:
    """Near, and with no door between."""
    return np.asarray(_fading(floor.doorless, FAR) * (_doors(floor) < 0.1))


Omen = Callable[[TokenFloor], Distances]

OF_THE_FLOOR: dict[str, Omen] = {
    "rivals_near": lambda floor: _fading(floor.apart, FAR).sum(axis=1),
    "remoteness": lambda floor: floor.inches.sum(axis=1) / max(1, len(floor.cells)) / FAR,
    "open_floor": lambda floor: _unshielded(floor).sum(axis=1) / FAR,
}
OF_A_TOKEN: dict[MarkerKind, dict[str, Omen]] = {
    # A party does best when its first fight comes alone, while it still has the stairs at its back.
    "encounter": {
        "encounter_seen_at_once": lambda floor: _fading(floor.sighted, CLOSE),
        "encounter_seen_soon": lambda floor: _fading(floor.sighted, NEAR),
        "encounter_near": lambda floor: _fading(floor.inches, NEAR),
        "encounter_past_a_door": lambda floor: _fading(floor.doorless, NEAR) - _fading(floor.inches, NEAR),
        "encounter_unshielded": _unshielded,
    },
    "chest": {
        "container_near": lambda floor: _fading(floor.inches, NEAR),
        "container_first": lambda floor: _first_there(floor.inches),
    },
}
# These count only in the games in which that candidate holds the flag or lair.
OF_A_SITE: dict[str, Omen] = {
    "site_far": lambda floor: np.log(floor.inches),
    "site_first": lambda floor: _first_there(floor.inches),
    "site_doors": _doors,
}


def on_the_way(floor: TokenFloor, sites: Sequence[int]) -> Distances:
    """For each site, entrance and square: how surely the walk to the site would meet an encounter there."""
    onward = floor.routes.walks([[floor.cells[site]] for site in sites])[:, None, floor.columns]
    detour = floor.inches + onward - floor.inches[:, sites].T[:, :, None]
    return _fading(np.maximum(detour, 0), ON_THE_WAY)
