"""Whether a dungeon can be built and played: the `sound` verdict, beside the `fair` one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from delvekit.layouts.fairness import Fairness
from delvekit.layouts.faults import id_faults, level_link_faults, space_faults
from delvekit.layouts.features import feature_faults
from delvekit.layouts.model import Dungeon, Settings
from delvekit.rules.errors import DelvekitError
from delvekit.rules.options import changed
from delvekit.rules.problems import Problem, Step, fault
from delvekit.rules.spelling import nearest
from delvekit.rules.systems import system_module, systems
from delvekit.rules.voice import PYTHON


@dataclass(frozen=True)
class Report:
    """`problems` make a dungeon unsound. Only a sound one has its fairness measured."""

    problems: tuple[Problem, ...]
    fairness: Fairness | None

    @property
    def faults(self) -> tuple[str, ...]:
        return tuple(map(PYTHON.cause, self.problems))

    @property
    def sound(self) -> bool:
        return not self.problems

    @property
    def fair(self) -> bool:
        return self.fairness is not None and self.fairness.fair


def unsound(*problems: Problem) -> Report:
    return Report(problems, None)


def check(dungeon: Dungeon) -> Report:
    """Whether a dungeon is sound by the rules of its game, and if so how fair it is."""
    if faults := tuple(_settings_faults(dungeon.settings)):
        return unsound(*faults)
    # Each stage relies on the one before: there is no walking a floor that overlaps itself.
    floors = (
        problem.on_level(number)
        for number, level in enumerate(dungeon.levels, 1)
        for problem in space_faults(level, dungeon.table)
    )
    if faults := (*id_faults(dungeon), *floors, *level_link_faults(dungeon)):
        return unsound(*faults)
    report: Report = system_module("layouts", dungeon.settings.system).check(dungeon)
    if faults := tuple(feature_faults(dungeon)):
        return unsound(*faults, *report.problems)
    return report


def _settings_faults(settings: Settings) -> Iterator[Problem]:
    for option, value in changed(settings):
        if option.kind == "choice" and option.applies_to(settings.system) and value not in option.choices:
            words = f"Its {option.title.lower()}, {value!r}, is not one of {', '.join(option.choices)}."
            if meant := nearest(value, option.choices):
                words += f' In the file, write "{meant}".'
            yield replace(fault("settings", words), setting=option.name)
    if system := systems().get(settings.system):
        least, most = system.players
        if not least <= settings.players <= most:
            words = f"{system.title} takes {least} to {most} players, and it has {settings.players}."
            yield replace(fault("settings", words), setting="players")


def require_sound(dungeon: Dungeon) -> Fairness:
    """The dungeon's fairness, good or bad. Raises DelvekitError if it is unsound."""
    report = check(dungeon)
    if report.fairness is None:
        first, *others = report.problems
        # With other faults, mending the first would not be enough.
        mends = (Step("list-faults", str(len(report.problems))),) if others else first.mends
        raise DelvekitError.of(replace(first, words=("The dungeon is unsound. ", *first.words), mends=mends))
    return report.fairness
