"""Names for dungeons and tokens, from templates/names.toml."""

from functools import cache
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from msgspec import Struct

from delvekit.basics.reading import read_template
from delvekit.layouts.model import MarkerKind
from delvekit.settings.plans import plan_styles


class _Names(Struct):
    patterns: list[str]
    prizes: list[str]
    stories: list[str]
    told_alone: dict[str, str]
    words: dict[str, list[str]]
    tokens: dict[str, list[str]]


@cache
def _names() -> _Names:
    return read_template("names.toml", _Names)


class Legend(NamedTuple):
    name: str
    story: str
    prize: str


def legend(rng: Random, plan: str = "hub", *, solitaire: bool = False) -> Legend:
    names = _names()
    words = {slot: rng.choice(choices) for slot, choices in names.words.items()}
    words["place"] = rng.choice(plan_styles()[plan].places)
    words["prize"] = rng.choice(names.prizes).format_map(words)
    name, story = rng.choice(names.patterns), rng.choice(names.stories)
    story = names.told_alone.get(story, story) if solitaire else story
    return Legend(name.format_map(words), story.format_map(words), words["prize"])


def token_names(kind: MarkerKind, count: int, rng: Random) -> list[str]:
    names = _names().tokens.get(kind, [""])
    return list(islice(cycle(rng.sample(names, len(names))), count))
