"""Looking up what a player typed, and wording what is wrong with it."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Mend, Problem, Setting
from delvekit.basics.reading import one_line
from delvekit.basics.spelling import folded, nearest

T = TypeVar("T")

_LISTED = 12  # more choices than this would bury the message


def likeliest(word: str, known: Mapping[str, T]) -> str | None:
    """The known name that a word is most like, or else one of which it is a part."""
    typed = folded(word)
    return nearest(word, known) or next((name for name in known if len(typed) > 2 and typed in folded(name)), None)


def look_up(word: str, known: Mapping[str, T], what: str) -> T:
    """`what` ends the sentence "X is not ...", such as `a class`."""
    typed = folded(word)
    for name, thing in known.items():
        if folded(name) == typed:
            return thing
    if guess := likeliest(word, known):
        mend = f' Did you mean "{guess}"?'
    else:
        mend = f" Choose from: {', '.join(known)}." if 0 < len(known) <= _LISTED else ""
    shown = one_line(word[:60]) or ascii(word[:60])[1:-1]
    raise DelvekitError(f'"{shown}" is not {what}.{mend}')


def reason(*words: str | Setting, owner: str = "", mends: tuple[Mend, ...] = ()) -> Problem:
    return Problem("bad-value", words, mends=mends, owner=owner)


def refusal(heading: str, reasons: Iterable[Problem]) -> DelvekitError:
    return DelvekitError(heading, reasons=reasons)
