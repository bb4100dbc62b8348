"""Names for dungeons and tokens, from templates/names.toml."""

from functools import cache
from itertools import cycle, islice
from random import Random

from msgspec import Struct

from delvekit.basics.reading import read_template
from delvekit.layouts.model import MarkerKind


class _Names(Struct):
    patterns: list[str]
    stories: list[str]
    words: dict[str, list[str]]
    tokens: dict[str, list[str]]


@cache
def _names() -> _Names:
    return read_template("names.toml", _Names)


def name_and_story(rng: Random) -> tuple[str, str]:
    names = _names()
    words = {slot: rng.choice(choices) for slot, choices in names.words.items()}
    return rng.choice(names.patterns).format_map(words), rng.choice(names.stories).format_map(words)


def token_names(kind: MarkerKind, count: int, rng: Random) -> list[str]:
    names = _names().tokens.get(kind, [""])
    return list(islice(cycle(rng.sample(names, len(names))), count))
