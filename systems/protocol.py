"""What a rule set gives. `delvekit.rule_sets` is the one place that picks among them."""

from typing import TYPE_CHECKING, Protocol

from delvekit.layouts.model import Dungeon, Settings, Table
from delvekit.layouts.validation import Report
from delvekit.rules.features.terms import Terms

if TYPE_CHECKING:
    from delvekit.printables.drawing.picture import Picture
    from delvekit.printables.job import Job, Prints
    from delvekit.printables.paper import PrintOptions


class RuleSet(Protocol):
    """A module with these functions. Each imports its own machinery, so that `check` need not wait for the fonts."""

    def generate(self, settings: Settings, table: Table | None) -> Dungeon:
        """A sound dungeon, for checked settings with a seed. The table that it picks must give the same one again."""

    def check(self, dungeon: Dungeon) -> Report:
        """Whether a dungeon is sound, and how fair."""

    def prints(self, job: "Job") -> "Prints":
        """The documents of a sound dungeon's kit."""

    def assembly(self, dungeon: Dungeon, level: int, options: "PrintOptions") -> "Picture | None":
        """A plan to build one level from, counted from 0. None if it is built from the usual tiles."""

    def feature_terms(self) -> Terms:
        """The words and figures in which its kit prints Dungeon Features."""
