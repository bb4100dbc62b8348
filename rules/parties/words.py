"""Matching what people type to the names that we know."""

import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from typing import TypeVar

from delvekit.rules.errors import DelvekitError

T = TypeVar("T")

_BRITISH = {"armor": "armour", "fense": "fence"}
_LISTED = 12  # more choices than this would bury the message


def folded(text: str) -> str:
    """A text without what never matters: letter case, spaces, hyphens and American spelling."""
    letters = "".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())
    for other, ours in {"-": "", "_": "", **_BRITISH}.items():
        letters = letters.replace(other, ours)
    return letters


def nearest(word: str, known: Mapping[str, T]) -> str | None:
    """The known name that a word is most like, or else one of which it is a part."""
    names, typed = {folded(name): name for name in known}, folded(word)[:100]
    close = get_close_matches(typed, names, 1) or [name for name in names if len(typed) > 2 and typed in name]
    return names[close[0]] if close else None


def look_up(word: str, known: Mapping[str, T], what: str) -> T:
    """`what` ends the sentence "X is not ...", such as `a class`."""
    typed = folded(word)
    for name, thing in known.items():
        if folded(name) == typed:
            return thing
    if guess := nearest(word, known):
        mend = f' Did you mean "{guess}"?'
    else:
        mend = f" Choose from: {', '.join(known)}." if 0 < len(known) <= _LISTED else ""
    raise DelvekitError(f'"{word[:60]}" is not {what}.{mend}')


def counted(count: float, thing: str) -> str:
    return f"{count:g} {thing}{'s' * (count != 1)}"


def refusal(heading: str, reasons: list[str]) -> DelvekitError:
    return DelvekitError("\n  - ".join([heading, *dict.fromkeys(reasons)]))
