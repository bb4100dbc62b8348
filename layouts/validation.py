"""Whether a dungeon can be built and played: the `sound` verdict, beside the `fair` one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.options import changed
from delvekit.basics.problems import Problem, Step, fault
from delvekit.basics.spelling import nearest
from delvekit.basics.voice import PYTHON
from delvekit.layouts.fairness import Fairness
from delvekit.layouts.faults import id_faults, level_link_faults, space_faults
from delvekit.layouts.features import GoalRooms, feature_faults, objective_rooms
from delvekit.layouts.model import Dungeon, Settings
from delvekit.settings.rule_sets import systems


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

    def require_sound(self) -> Fairness:
        """The fairness, good or bad. Raises DelvekitError if the dungeon is unsound."""
        if self.fairness is None:
            first, *others = self.problems
            # With other faults, mending the first would not be enough.
            mends = (Step("list-faults", str(len(self.problems))),) if others else first.mends
            raise DelvekitError.of(replace(first, words=("The dungeon is unsound. ", *first.words), mends=mends))
        return self.fairness


def unsound(*problems: Problem) -> Report:
    return Report(problems, None)


def check_in_stages(
    dungeon: Dungeon, own_rules: Callable[[Dungeon], Report], goal_rooms: GoalRooms = objective_rooms
) -> Report:
    """The checks that every rule set shares, and between them its own, which get spaces that lie properly."""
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
    report = own_rules(dungeon)
    if faults := tuple(feature_faults(dungeon, goal_rooms)):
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
    if settings.lacks_rivals:
        words = f'Its scenario, {settings.scenario}, needs rivals, and it has 1 player. In the file, write "basic".'
        yield replace(fault("settings", words), setting="scenario")
