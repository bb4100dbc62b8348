"""What is known of each kind of plan. templates/plans.toml explains the keys."""

from functools import cache

from msgspec import Struct

from delvekit.basics.reading import read_template


class PlanStyle(Struct, frozen=True):
    title: str
    extra_chambers: tuple[int, ...]
    least_room: int
    most_chambers: int
    huddle: tuple[float, float]
    doors: tuple[float, float]
    extra_loops: tuple[int, int]
    purposes: tuple[str, ...]
    places: tuple[str, ...]
    den: str = "den"
    corridors: str = ""


@cache
def plan_styles() -> dict[str, PlanStyle]:
    return read_template("plans.toml", dict[str, PlanStyle])
