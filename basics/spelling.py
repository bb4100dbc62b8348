"""Matching what people type to the names that we know."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_COMPARED = 50  # letters, which keeps a hunt quick


def folded(words: str) -> str:
    """What is left of a name when case, spaces, punctuation and American spelling do not count."""
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", words).casefold())
    return letters.replace("armor", "armour").replace("fense", "fence") or words


def spelt_as(word: str, names: Iterable[str]) -> str | None:
    """The name that a word is, if any: `Snatch & Grab` is `snatch-and-grab`."""
    return next((name for name in names if folded(name) == folded(word.replace("&", "and"))), None)


def nearest(word: str, names: Iterable[str], likeness: float = 0.6) -> str | None:
    """The name that a word is most like, if any is like enough."""
    known = {folded(name): name for name in names}
    close = get_close_matches(folded(word)[:_LONGEST_COMPARED], known, 1, likeness)
    return known[close[0]] if close else None
