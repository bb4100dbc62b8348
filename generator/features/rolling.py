"""The dice of Dungeon Features: how many for each room, and which."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from delvekit.layouts.model import Settings
from delvekit.rules.features.model import Feature
from delvekit.rules.features.tables import centrepieces, feature_table, features_for


class Rolled(Struct, frozen=True):
    feature: Feature
    roll: int | None = None  # a centrepiece has none
    hidden: bool = False
    counters: int = 1


class Rolls(Struct, frozen=True):
    power: list[int]  # one for each room
    features: list[Rolled]  # as many for rooms as the power rolls ask, and whatever came up for corridors meanwhile
    centrepiece: Rolled


def roll_features(rooms: int, settings: Settings, dice: Callable[[str], Random]) -> Rolls:
    """`dice` gives a stream by name. With a stream each, one more room adds rolls and changes none."""
    power_die, table_dice = dice("power"), dice("table")
    power = [power_die.randint(1, 6) for _ in range(rooms)]
    table = feature_table(settings.feature_table, settings.own_features)
    for_rooms = any(feature.place != "corridor" for results in table.values() for feature in results)
    wanted, features = sum(map(features_for, power)), []
    while wanted:
        roll = table_dice.choice(list(table))
        features.append(_detailed(table_dice.choice(table[roll]), roll, table_dice))
        # Lava waits for a corridor, and its room takes the next result.
        wanted -= features[-1].feature.place != "corridor" or not for_rooms
    centre = dice("centrepiece")
    return Rolls(power, features, _detailed(centre.choice(centrepieces(settings.own_features)), None, centre))


def _detailed(feature: Feature, roll: int | None, dice: Random) -> Rolled:
    return Rolled(feature, roll, dice.randint(1, 6) <= feature.hidden_on, dice.randint(1, feature.most) if roll else 1)
