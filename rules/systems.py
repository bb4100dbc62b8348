"""The rule sets, and where each keeps its code."""

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Literal

from msgspec import Struct

from delvekit.rules.errors import DelvekitError
from delvekit.rules.problems import Setting
from delvekit.rules.reading import read_template


class System(Struct, frozen=True):
    title: str
    players: tuple[int, int]
    tokens: dict[str, str] = {}


@cache
def systems() -> dict[str, System]:
    return read_template("systems.toml", dict[str, System])


def system_named(name: str) -> System:
    if name not in systems():
        raise DelvekitError(Setting("system"), f" must be one of {', '.join(systems())}, not {name!r}.")
    return systems()[name]


def system_module(layer: Literal["generator", "layouts", "printables"], name: str) -> ModuleType:
    """A rule set's part in one layer. It is imported only when it is used, and so costs the others no time."""
    system_named(name)
    return import_module(f"delvekit.{layer}.systems.{name.replace('-', '_')}")
