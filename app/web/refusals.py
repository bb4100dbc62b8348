"""A refusal as data: its words, the settings that it names, and the changes that it suggests."""

import re
from typing import Any

from delvekit import DelvekitError
from delvekit.web.order import OPTIONS
from delvekit.web.query import BadValueError

_KNOWN = {option.flag: option for option in OPTIONS}
_FLAG = re.compile(r"--([a-z-]+)")
_SETTING = re.compile(r"--([a-z-]+) ([a-z0-9][\w-]*)")
_ADVICE = re.compile(r"(?:works:|[Uu]se|Try|Give|Add|, or) ((?:--[a-z-]+ [\w-]+ ?)+)|[Ll]eave out --([a-z-]+)")


def refusal_record(error: DelvekitError) -> dict[str, Any]:
    """Each of `mends` is a set of parameters that would help. A null one is to be left out."""
    message = str(error)
    named = [flag for flag in dict.fromkeys(_FLAG.findall(message)) if flag in _KNOWN]
    flags = [error.flag] if isinstance(error, BadValueError) else named
    mends: list[dict[str, str | None]] = []
    for settings, needless in _ADVICE.findall(message):
        if needless in _KNOWN:
            mends.append({needless: None})
        elif (pairs := _SETTING.findall(settings)) and all(_is_value(*pair) for pair in pairs):
            mends.append(dict(pairs))
    if flags and "Leave it out" in message:
        mends.append({flags[0]: None})
    return {"error": message, "options": flags, "mends": mends}


def _is_value(flag: str, word: str) -> bool:
    """In "Give --table a smaller size", the word after the flag is only a word."""
    return flag in _KNOWN and (word in _KNOWN[flag].choices or word[0].isdigit())
