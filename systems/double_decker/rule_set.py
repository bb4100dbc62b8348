"""Double-decker, as a `RuleSet`."""

from typing import TYPE_CHECKING

from delvekit.layouts.model import Dungeon, Settings, Table
from delvekit.rules.features.terms import Terms, read_terms
from delvekit.systems.double_decker.checks import check as check

if TYPE_CHECKING:
    from delvekit.printables.drawing.picture import Picture
    from delvekit.printables.job import Job, Prints
    from delvekit.printables.paper import PrintOptions


def generate(settings: Settings, table: Table | None) -> Dungeon:
    from delvekit.systems.double_decker.generator import generate

    return generate(settings, table)


def prints(job: "Job") -> "Prints":
    from delvekit.systems.double_decker.pages import prints

    return prints(job)


def assembly(dungeon: Dungeon, level: int, options: "PrintOptions") -> "Picture | None":
    from delvekit.systems.double_decker.pages import assembly

    return assembly(dungeon, level, options)


def feature_terms() -> Terms:
    return read_terms("delvekit.systems.double_decker")
