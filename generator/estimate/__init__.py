"""A cheap estimate of each entrance's chances. docs/fairness.md explains it.

A floor is surveyed once. Each deal of tokens is then rehearsed, and a network weighs the omens of that rehearsal.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
import numpy as np

from delvekit.generator.estimate import network
from delvekit.generator.estimate.omens import read_omens
from delvekit.generator.estimate.rehearsal import Deals
from delvekit.generator.estimate.survey import Survey
from delvekit.layouts.model import Dungeon, Level, Marker, MarkerKind
from delvekit.layouts.routes import Distances

KINDS: tuple[MarkerKind, ...] = ("objective", "encounter", "chest", "special")  # of token, that the estimate reads
WEIGHTS_FILE = files("delvekit.templates") / "dungeoncrawl" / "estimate.json"
DIGITS = 9  # of a chance; past them, machines differ


@cache
def fitted_weights() -> network.Weights:
    layers = msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[str, list[list[float]]])
    return {name: np.array(rows) for name, rows in layers.items()}


class Forecast(NamedTuple):
    """Contests are `network.CONTESTS`. Without candidates there is only the first."""

    chances: Distances  # by deal, run, entrance and contest, as shares of all games
    doubt: Distances  # by deal, entrance and contest: the likely error of a chance, in squared points
    peril: Distances  # by deal and entrance: the chance that its party is wiped out early

    @property
    def spreads(self) -> Distances:
        return np.asarray(np.ptp(self.chances.mean(axis=1), axis=1).max(axis=1))


def forecast(survey: Survey, scenario: str, deals: Deals) -> Forecast:
    scores = network.scores(fitted_weights(), read_omens(survey, scenario, deals))
    contests = len(network.CONTESTS) if deals["objective"].size else 1
    chances, doubt = (each[..., :contests] for each in (network.chances(scores), network.doubt(scores)))
    return Forecast(*(each.round(DIGITS) for each in (chances, doubt, network.peril(scores).mean(axis=1))))


def forecast_of(dungeon: Dungeon) -> Forecast:
    survey = Survey(dungeon.levels[0])
    return forecast(survey, dungeon.settings.scenario, deal_of(dungeon.levels[0], survey))


def deal_of(level: Level, survey: Survey) -> Deals:
    """The tokens of a finished level that can be walked to."""

    def cells(markers: Sequence[Marker]) -> list[tuple[int, int]]:
        return [marker.cells[0] for marker in sorted(markers, key=lambda marker: marker.number or 0)]

    places = {kind: survey.places(cells(level.markers_of(kind))) for kind in KINDS}
    return {kind: squares[None, np.isin(squares, survey.walkable)] for kind, squares in places.items()}
