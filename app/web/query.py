"""A request's query, read by the same descriptions that make the command line's flags."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from werkzeug.datastructures import MultiDict

from delvekit.rules.errors import DelvekitError
from delvekit.rules.options import Option
from delvekit.rules.spelling import folded, nearest
from delvekit.typed import seed_from, table_inches, tidy

_LONGEST_VALUE = 200
_SWITCH = {"": True, "1": True, "true": True, "0": False, "false": False}


class BadValueError(DelvekitError):
    """A refusal of one parameter, whose words need not name it."""

    def __init__(self, message: str, flag: str) -> None:
        super().__init__(message)
        self.flag = flag


def offered(options: Iterable[Option]) -> list[Option]:
    """No path ever comes from a request, so a file is on offer only where some are shipped."""
    return [option for option in options if option.kind != "file" or option.choices]


def require_known(query: MultiDict[str, str], options: Iterable[Option]) -> None:
    flags = [option.flag for option in options]
    for key in query:
        if key not in flags:
            mend = f"Did you mean {near}?" if (near := nearest(key[:40], flags)) else "/api/options lists the settings."
            raise DelvekitError(f"There is no parameter {key[:40]!r} here. {mend}")


def read(query: MultiDict[str, str], options: Iterable[Option]) -> dict[str, Any]:
    """The options that the query gives, by their fields' names. A blank one is left out, as a form would mean it."""
    values = {}
    for option in options:
        texts = [text for text in query.getlist(option.flag) if text.strip() or option.kind == "flag"]
        try:
            found = [_value(option, text) for text in texts]
        except DelvekitError as error:
            raise BadValueError(str(error), option.flag) from None
        if found:
            values[option.name] = tuple(dict.fromkeys(found)) if option.repeatable else found[-1]
    return values


def _value(option: Option, text: str) -> Any:
    if len(text) > _LONGEST_VALUE:
        raise DelvekitError(f"--{option.flag} is too long. Keep it under {_LONGEST_VALUE} characters.")
    match option.kind:
        case "choice" | "file":
            if choice := {folded(each): each for each in option.choices}.get(folded(text.replace("&", "and"))):
                return choice
            raise DelvekitError(f"--{option.flag} must be one of {', '.join(option.choices)}, not {text[:40]!r}.")
        case "count":
            if re.fullmatch(r"-?[0-9]{1,6}", text.strip()):
                return int(text)
            raise DelvekitError(f"--{option.flag} must be a whole number of up to six digits, not {text[:40]!r}.")
        case "flag":
            if (word := text.strip().lower()) in _SWITCH:
                return _SWITCH[word]
            raise DelvekitError(f"--{option.flag} must be 1 or 0, not {text[:40]!r}.")
    readers: dict[str, Callable[[str], Any]] = {"text": tidy, "seed": seed_from, "size": table_inches}
    return readers[option.kind](text)
