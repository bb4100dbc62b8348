"""A request's query, read by the same descriptions that make the command line's flags."""

from collections.abc import Iterable
from typing import Any

from werkzeug.datastructures import MultiDict

from delvekit.basics.errors import DelvekitError
from delvekit.basics.options import Option
from delvekit.basics.problems import Setting
from delvekit.basics.spelling import nearest
from delvekit.table_sizes import typed_table

_LONGEST_VALUE = 200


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
        if found := [_value(option, text) for text in texts]:
            values[option.name] = tuple(dict.fromkeys(found)) if option.repeatable else found[-1]
    return values


def _value(option: Option, text: str) -> Any:
    if option.kind == "size":
        if len(text) > _LONGEST_VALUE:
            raise DelvekitError(Setting(option.name), f" is too long. Keep it under {_LONGEST_VALUE} characters.")
        return typed_table(text)
    return option.choice(text) if option.kind == "file" else option.read(text)
