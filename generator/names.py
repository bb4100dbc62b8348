"""Names for dungeons and tokens, from templates/names.toml."""

from functools import cache
from itertools import cycle, islice
from random import Random

from msgspec import Struct

from delvekit.layouts.model import MarkerKind
from delvekit.rules.reading import read_template


class _Names(Struct):
    patterns: list[str]
    words: dict[str, list[str]]
    tokens: dict[str, list[str]]


@cache
def _names() -> _Names:
    return read_template("names.toml", _Names)


def dungeon_name(rng: Random) -> str:
    names = _names()
    return rng.choice(names.patterns).format_map({slot: rng.choice(words) for slot, words in names.words.items()})


def token_names(kind: MarkerKind, count: int, rng: Random) -> list[str]:
    names = _names().tokens.get(kind, [""])
    return list(islice(cycle(rng.sample(names, len(names))), count))
