"""How evenly a level treats its entrances. docs/fairness.md gives the definition and the reasons."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from delvekit.basics.problems import Problem, fault
from delvekit.basics.voice import PYTHON
from delvekit.layouts.geometry import Sight
from delvekit.layouts.measures import MEASURES, RIVAL, SLACK, Measure
from delvekit.layouts.model import Cell, Level, Marker, MarkerKind
from delvekit.layouts.routes import Distances, Routes, count_loops

RIVALS_APART = 16.0  # two moves of a human character
KEEP_OFF: dict[MarkerKind, float] = {"encounter": 6.0, "objective": 12.0}  # inches from any entrance
OUT_OF_SIGHT: tuple[MarkerKind, ...] = ("encounter", "objective", "entrance")

_NOUNS = {"encounter": "an encounter token", "objective": "a flag or lair candidate", "entrance": "a rival entrance"}


@dataclass(frozen=True)
class Reading:
    """One measure's value at each entrance, in the order of their numbers."""

    key: str
    label: str
    unit: str
    values: tuple[float, ...]
    limit: float

    @property
    def gap(self) -> float:
        return max(self.values) - min(self.values)

    @property
    def even(self) -> bool:
        return self.gap <= self.limit + SLACK


@dataclass(frozen=True)
class Fairness:
    readings: tuple[Reading, ...]
    loops: int
    problems: tuple[Problem, ...]
    remarks: tuple[str, ...] = ()  # what the verdict does not cover

    @property
    def faults(self) -> tuple[str, ...]:
        return tuple(map(PYTHON.cause, self.problems))

    @property
    def fair(self) -> bool:
        return not self.problems

    @property
    def widest(self) -> Reading | None:
        """The walk that differs most between entrances."""
        return max((reading for reading in self.readings if reading.unit == "in"), key=lambda r: r.gap, default=None)


def entrances_of(level: Level) -> list[Marker]:
    return sorted(level.markers_of("entrance"), key=lambda marker: marker.number or 0)


def measure_fairness(
    level: Level,
    routes: Routes,
    players: int,
    measures: Sequence[Measure] = MEASURES,
    nouns: Mapping[str, str] = _NOUNS,
) -> Fairness:
    """The fairness of a sound level. Tokens in sealed spaces are left out, since nobody walks to them."""
    entrances, loops = entrances_of(level), count_loops(level)
    if len(entrances) < 2:
        return Fairness((), loops, ())
    walks = routes.walks([entrance.cells for entrance in entrances])
    inches: dict[MarkerKind, Distances] = {}
    for kind in dict.fromkeys(measure.kind for measure in measures):
        places = [marker.cells for marker in level.markers_of(kind) if not routes.space_at[marker.cells[0]].sealed]
        if places:
            inches[kind] = np.array([walks[:, [routes.index[c] for c in cells]].min(axis=1) for cells in places]).T
    readings = tuple(
        Reading(m.key, m.label, m.unit, tuple(m.rule.values(inches[m.kind]).tolist()), m.limit(len(entrances)))
        for m in measures
        if m.kind in inches
    )
    faults = [*gap_faults(readings, [entrance.cells[0] for entrance in entrances])]
    faults += _close_starts(level, entrances, inches, nouns)
    if loops < players - 1:
        faults.append(fault("few-loops", f"{players} parties need {players - 1} loops, and there are {loops}."))
    return Fairness(readings, loops, tuple(faults), tuple(_secret_remarks(level, routes, walks)))


def measure_solitaire_fairness(level: Level, routes: Routes) -> Fairness:
    """The same measures, since a die still picks the entrance, but nobody starts at the others."""
    measures = [replace(m, label="Walk to the nearest other entrance") if m is RIVAL else m for m in MEASURES]
    return measure_fairness(level, routes, 1, measures, {**_NOUNS, "entrance": "another entrance"})


def gap_faults(readings: Sequence[Reading], starts: Sequence[Cell]) -> Iterator[Problem]:
    """Each is placed at the entrance that has the most."""
    for reading in readings:
        if not reading.even:
            words = f"{reading.label}: the gap of {reading.gap:.1f} {reading.unit} is over {reading.limit:g}."
            yield fault("uneven", words, starts[reading.values.index(max(reading.values))])


def _close_starts(
    level: Level, entrances: list[Marker], inches: dict[MarkerKind, Distances], nouns: Mapping[str, str]
) -> Iterator[Problem]:
    walks = [("entrance", RIVAL.rule.values(inches["entrance"]), RIVALS_APART)]
    walks += [(kind, inches[kind].min(axis=1), least) for kind, least in KEEP_OFF.items() if kind in inches]
    sight = Sight(level)
    for row, entrance in enumerate(entrances):
        who, place = f"Entrance {entrance.number}", entrance.cells[0]
        for noun, walk, least in walks:
            if walk[row] < least - SLACK:
                yield fault(
                    "too-close", f"{who} is {walk[row]:.1f} in from {nouns[noun]}; the least is {least:g}.", place
                )
        others = [
            (m.kind, cell) for m in level.markers if m.kind in OUT_OF_SIGHT and m is not entrance for cell in m.cells
        ]
        seen = sight.seen(entrance.cells, [cell for _, cell in others])
        for kind in dict.fromkeys(kind for (kind, _), in_sight in zip(others, seen, strict=True) if in_sight):
            yield fault("in-sight", f"{who} has {nouns[kind]} in sight.", place)


def _secret_remarks(level: Level, routes: Routes, walks: Distances) -> Iterator[str]:
    """The measures leave out what lies behind secret doors, and in an imported map that can be much of the game."""
    doors = [cell for link in level.links if link.kind == "secret" for between in link.edges for cell in between]
    sealed = np.array([routes.space_at[cell].sealed for cell in routes.cells])
    if not doors or not sealed.any():
        return
    hidden = sealed & np.isfinite(routes.walks([doors])[0])
    ways_in = [routes.index[cell] for cell in doors if cell in routes.index and not routes.space_at[cell].sealed]
    if hidden.any() and ways_in:
        to_door = walks[:, ways_in].min(axis=1)
        yield (
            f"{max(hidden.mean(), 0.01):.0%} of the floor lies behind secret doors, and the verdict leaves it out. "
            f"The entrances are from {to_door.min():.0f} to {to_door.max():.0f} in from their nearest secret door."
        )
