"""What settings and maps must know of each rule set: its title, its players, and its names for tokens."""

from functools import cache

from msgspec import Struct

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Setting
from delvekit.basics.reading import read_template


class System(Struct, frozen=True):
    title: str
    players: tuple[int, int]
    tokens: dict[str, str] = {}
    diagonals: bool = True


@cache
def systems() -> dict[str, System]:
    return read_template("systems.toml", dict[str, System])


def system_named(name: str) -> System:
    if name not in systems():
        raise DelvekitError(Setting("system"), f" must be one of {', '.join(systems())}, not {name!r}.")
    return systems()[name]
