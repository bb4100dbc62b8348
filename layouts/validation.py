"""Whether a dungeon can be built and played: the `sound` verdict, beside the `fair` one."""

from dataclasses import dataclass

from delvekit.layouts.fairness import Fairness
from delvekit.layouts.faults import id_faults, level_link_faults, space_faults
from delvekit.layouts.features import feature_faults
from delvekit.layouts.model import Dungeon
from delvekit.rules.errors import DelvekitError
from delvekit.rules.systems import system_module, systems


@dataclass(frozen=True)
class Report:
    """`faults` make a dungeon unsound. Only a sound one has its fairness measured."""

    faults: tuple[str, ...]
    fairness: Fairness | None

    @property
    def sound(self) -> bool:
        return not self.faults

    @property
    def fair(self) -> bool:
        return self.fairness is not None and self.fairness.fair


def check(dungeon: Dungeon) -> Report:
    """Whether a dungeon is sound by the rules of its game, and if so how fair it is."""
    if dungeon.settings.system not in systems():
        return Report((f"Its rule set, {dungeon.settings.system!r}, is not one of {', '.join(systems())}.",), None)
    # Each stage relies on the one before: there is no walking a floor that overlaps itself.
    floors = (fault for level in dungeon.levels for fault in space_faults(level, dungeon.table))
    if faults := (*id_faults(dungeon), *floors, *level_link_faults(dungeon)):
        return Report(faults, None)
    report: Report = system_module("layouts", dungeon.settings.system).check(dungeon)
    if faults := tuple(feature_faults(dungeon)):
        return Report((*faults, *report.faults), None)
    return report


def require_sound(dungeon: Dungeon) -> Fairness:
    """The dungeon's fairness, good or bad. Raises DelvekitError if it is unsound."""
    report = check(dungeon)
    if report.fairness is None:
        more = f" `delvekit check` lists all {len(report.faults)} faults." * (len(report.faults) > 1)
        raise DelvekitError(f"The dungeon is unsound. {report.faults[0]}{more}")
    return report.fairness
