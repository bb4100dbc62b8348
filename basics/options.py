"""How a setting is offered and read. Each is described once, on its field, for the commands, the page and Python."""

import os
import re
import secrets
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, TypeVar, get_type_hints

import msgspec

from delvekit.basics.errors import DelvekitError, unwanted
from delvekit.basics.lengths import inches_in, short_length
from delvekit.basics.problems import Setting, change
from delvekit.basics.reading import one_line
from delvekit.basics.spelling import nearest, spelt_as

Values = TypeVar("Values", bound=msgspec.Struct)

LONGEST_NAME = 120
_SWITCH = {"": True, "1": True, "true": True, "0": False, "false": False}


@dataclass(frozen=True)
class Option:
    title: str
    about: str
    kind: Literal["choice", "count", "flag", "text", "seed", "size", "length", "file"]
    choices: tuple[str, ...] = ()  # of a file: the shipped ones, which go by name. Of a length: common ones
    systems: tuple[str, ...] = ()  # the rule sets that heed it, if not all
    unset: str = ""  # what happens when it is left out, if its default does not say
    flag: str = ""  # if not the field's name
    most: int | None = None  # of a count
    bounds: tuple[str, str] = ("0mm", "0mm")  # of a length
    # Filled in from the field.
    name: str = ""
    default: Any = None

    @property
    def repeatable(self) -> bool:
        return bool(self.default == ())

    def applies_to(self, system: str) -> bool:
        return not self.systems or system in self.systems

    def read(self, value: Any) -> Any:
        """One value in its one spelling, however it was typed or passed: `"A4"` is `"a4"`, and `" 4"` is 4."""
        match self.kind:
            case "choice":
                return self.choice(value)
            case "count":
                if not re.fullmatch(r"-?[0-9]{1,6}(\.0)?", str(value).strip()):
                    raise self._refusal("a whole number of up to six digits", value)
                return int(float(value))
            case "flag":
                if (word := str(value).strip().lower()) not in _SWITCH:
                    raise self._refusal("1 or 0", value)
                return _SWITCH[word]
            case "file":
                if not isinstance(value, str | os.PathLike):
                    raise self._refusal("a name or a path", value)
                if isinstance(value, str) and not re.search(r"[./\\]", value):
                    return spelt_as(value, self.choices) or value
                return value
            case "length":
                least, most = self.bounds
                if not (length := short_length(str(value))):
                    raise self._refusal(f"a length with its unit, such as {self.choices[-1]}", value)
                if not inches_in(least) <= inches_in(length) <= inches_in(most):
                    closest = least if inches_in(length) < inches_in(least) else most
                    raise self._refusal(f"from {least} to {most}", value, closest)
                return length
            case "seed":
                if not (word := self._line(value).casefold()):
                    raise self._refusal("a number or a word", value)
                return int(word) if re.fullmatch(r"-?[0-9]{1,15}", word) else self._line(word)
        return self._line(value) or None

    def choice(self, value: Any) -> str:
        if found := spelt_as(str(value), self.choices):
            return found
        raise self._refusal(f"one of {', '.join(self.choices)}", value, nearest(str(value), self.choices))

    def _line(self, value: Any) -> str:
        if not isinstance(value, str | int):
            raise self._refusal("text or a whole number", value)
        if (line := one_line(str(value))) is None:
            raise DelvekitError(Setting(self.name), " holds a character that cannot be printed. Type it again.")
        if len(line) > LONGEST_NAME:
            words = f" is too long: it has {len(line)} characters, and may have {LONGEST_NAME}."
            raise DelvekitError(Setting(self.name), words)
        return line

    def _refusal(self, wanted: str, value: Any, meant: str | None = None) -> DelvekitError:
        mends = [change(**{self.name: (meant,) if self.repeatable else meant})] if meant else []
        return DelvekitError(Setting(self.name), f" must be {wanted}, not {str(value)[:40]!r}.", mends=mends)


def fresh_seed() -> int:
    """For a host who gave none. All that is left to chance starts here."""
    return secrets.randbelow(1_000_000)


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
    return [(option, value) for option, value in pairs if value != option.default]


def cleaned(values: Values) -> Values:
    """With every option read as if it had been typed, so that Python and the command line mean the same by it."""
    read = {}
    for name, option in options_of(type(values)).items():
        value = getattr(values, name)
        if value is None:
            read[name] = option.default
        elif option.repeatable:
            read[name] = tuple(map(option.read, value if isinstance(value, tuple | list) else [value]))
        else:
            read[name] = option.read(value)
    return msgspec.structs.replace(values, **read)


def require_fitting(values: msgspec.Struct, system: str) -> None:
    """Refuse an option that this rule set would ignore, and a count past its limit."""
    for option, value in changed(values):
        if not option.applies_to(system):
            raise unwanted(option.name, f" is for {' or '.join(option.systems)}, and this dungeon is {system}.")
        if option.most is not None and value > option.most:
            words = f" can be at most {option.most}, not {value}."
            raise DelvekitError(Setting(option.name), words, mends=[change(**{option.name: option.most})])
