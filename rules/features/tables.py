"""The shipped features, the dice tables that choose among them, and the words on how they are played."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from delvekit.basics.reading import read_template
from delvekit.rules.features.model import Feature

ROLLS = {
    name: tuple(10 * tens + units for tens in range(1, highest + 1) for units in range(1, 7))
    for name, highest in (("d66", 6), ("d36", 3))
}


class Using(Struct, frozen=True, forbid_unknown_fields=True):
    credit: str
    battle_level: str
    power: tuple[int, ...]
    open_rolls: tuple[int, ...]
    steps: tuple[str, ...]
    rivals_lay: str
    rivals_hide: str
    base_game: str
    supplied: str
    write_in: str
    converted: str
    once: str
    house: str
    rolling: str


@cache
def using() -> Using:
    return read_template("features/using.toml", Using)


@cache
def shipped() -> tuple[Feature, ...]:
    """The features of the full table in its order, and then the centrepieces."""
    files = (read_template(f"features/{name}.toml", dict[str, list[Feature]]) for name in ("table", "centrepieces"))
    return tuple(feature for file in files for feature in file["feature"])


def catalogue(own: Sequence[Feature]) -> dict[str, Feature]:
    """Every feature by name. A host's own takes the place of a shipped one of the same name."""
    return {feature.name: feature for feature in (*shipped(), *own)}


def feature_table(name: str, own: Sequence[Feature]) -> dict[int, list[Feature]]:
    """What each roll gives. A host's own features take over their rolls, and share one evenly if several name it."""
    known = catalogue(own)
    return {
        roll: [feature for feature in own if roll in feature.rolls]
        or [known[feature.name] for feature in shipped() if roll in feature.rolls]
        for roll in ROLLS[name]
    }


def centrepieces(own: Sequence[Feature]) -> list[Feature]:
    """The host's own, if there are any."""
    return next(found for features in (own, shipped()) if (found := [f for f in features if f.place == "centre"]))


def features_for(power_roll: int) -> int:
    return using().power[power_roll - 1]
