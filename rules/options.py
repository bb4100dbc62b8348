"""How a setting is offered. Each is described once, on its field, and the commands and the page are built from that."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, get_type_hints

import msgspec

from delvekit.rules.errors import DelvekitError


@dataclass(frozen=True)
class Option:
    title: str
    about: str
    kind: Literal["choice", "count", "flag", "text", "seed", "size", "file"]
    choices: tuple[str, ...] = ()  # of a file: the shipped ones, which go by name
    systems: tuple[str, ...] = ()  # the rule sets that heed it, if not all
    unset: str = ""  # what happens when it is left out, if its default does not say
    flag: str = ""  # if not the field's name
    most: int | None = None  # of a count
    # Filled in from the field.
    name: str = ""
    default: Any = None

    @property
    def repeatable(self) -> bool:
        return bool(self.default == ())

    def applies_to(self, system: str) -> bool:
        return not self.systems or system in self.systems


@cache
def options_of(shape: type[msgspec.Struct]) -> dict[str, Option]:
    """The fields that a host may set, by name."""
    hints = get_type_hints(shape, include_extras=True)
    return {
        field.name: replace(
            note, name=field.name, default=field.default, flag=note.flag or field.name.replace("_", "-")
        )
        for field in msgspec.structs.fields(shape)
        for note in getattr(hints[field.name], "__metadata__", ())
        if isinstance(note, Option)
    }


def changed(values: msgspec.Struct) -> list[tuple[Option, Any]]:
    """The options that are not at their defaults."""
    pairs = ((option, getattr(values, name)) for name, option in options_of(type(values)).items())
    return [(option, value) for option, value in pairs if value != option.default and value != []]


def require_fitting(values: msgspec.Struct, system: str) -> None:
    """Refuse a choice that is not on offer, a count past its limit, and an option that this rule set would ignore."""
    for option, value in changed(values):
        if option.kind == "choice" and value not in option.choices:
            raise DelvekitError(f"--{option.flag} must be one of {', '.join(option.choices)}, not {value!r}.")
        if not option.applies_to(system):
            games = " or ".join(option.systems)
            raise DelvekitError(f"--{option.flag} is for --system {games}, and this dungeon is {system}. Leave it out.")
        if option.most is not None and value > option.most:
            raise DelvekitError(
                f"--{option.flag} {value} is over the limit. Use --{option.flag} {option.most} or fewer."
            )
