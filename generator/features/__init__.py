"""Dungeon Features, rolled on to a level before its tokens are balanced."""

from collections.abc import Collection
from random import Random

from msgspec.structs import replace

from delvekit.generator.features.placing import Care, Placer
from delvekit.generator.features.rolling import Rolled, roll_features
from delvekit.generator.features.room import FeatureRoom, rooms_of
from delvekit.generator.randomness import stream
from delvekit.layouts.feature_tags import RoomRoll, with_roll
from delvekit.layouts.features import GoalRooms, objective_rooms, steps_straight
from delvekit.layouts.model import Cell, Level, Settings
from delvekit.rules.features.tables import features_for

TOKEN_SQUARES = 4  # to keep bare in a room that is yet to be stocked
_DEALS = 8


def add_features(
    level: Level,
    settings: Settings,
    rng: Random,
    *,
    spare: int = 0,
    keep_clear: Collection[Cell] = (),
    goal_rooms: GoalRooms = objective_rooms,
) -> Level:
    """The level with features, if the settings ask for them.

    Each room keeps `spare` bare squares, for tokens still to come, and nothing is put on `keep_clear`.
    The dice depend on the seed and chapter alone, and `rng` only chooses squares. So a generator that throws
    attempts away cannot favour the rolls that are easy to place.
    """
    if not settings.features:
        return level
    every_room = rooms_of(level, keep_clear, straight=steps_straight(settings))
    rooms = {room.space.id: room for room in every_room if room.space.kind != "entry"}
    chambers = [name for name, room in rooms.items() if room.space.kind == "chamber"]
    # The chapters of a campaign share a seed, and would all meet the first one's features.
    later = [settings.chapter] if (settings.chapter or 1) > 1 else []
    rolls = roll_features(
        len(chambers), settings, lambda name: stream(settings.seed, *later, "features", level.name, name)
    )
    placer = Placer(level, spare, rng)

    # Where dice will choose the goal, the room where rivals meet stands for it.
    central = sorted(chambers, key=lambda name: placer.lopsidedness(rooms[name]))
    goals = [space.id for space in goal_rooms(level)] or central
    cramped = [] if _put(rolls.centrepiece, goals, rooms, placer) else goals[:1]

    deals = []
    for _ in range(_DEALS):
        power = dict(zip(chambers, rolls.power, strict=True))
        deals.append((*_deal(rolls.features, power, dict(rooms), placer), power))
        if not any(deals[-1][1].values()):
            break
        # Something did not fit. The rolls all stand, but the higher ones move towards the roomier chambers.
        chambers.sort(key=lambda name: len(rooms[name].bare - rooms[name].lanes) * rng.uniform(1, 2))
        rolls.power.sort()
    rooms, unfilled, power = min(deals, key=lambda deal: sum(deal[1].values()))

    cramped += [name for name, count in unfilled.items() if count]
    return replace(
        level,
        spaces=tuple(with_roll(space, RoomRoll(power.get(space.id), space.id in cramped)) for space in level.spaces),
        markers=(*level.markers, *(marker for room in rooms.values() for marker in room.markers)),
    )


def _deal(
    features: list[Rolled], power: dict[str, int], rooms: dict[str, FeatureRoom], placer: Placer
) -> tuple[dict[str, FeatureRoom], dict[str, int]]:
    """The rooms with their features, and how many more each should have had. The most awkward go first."""
    wanted = {name: features_for(roll) for name, roll in power.items()}
    corridors = [name for name in rooms if name not in power]
    for rolled in sorted(features, key=_awkwardness, reverse=True):
        in_corridor = rolled.feature.place == "corridor"
        names = corridors if in_corridor else [name for name, count in wanted.items() for _ in range(count)]
        names = list(dict.fromkeys(placer.rng.sample(names, len(names))))
        if (name := _put(rolled, names, rooms, placer)) and not in_corridor:
            wanted[name] -= 1
    return rooms, wanted


def _awkwardness(rolled: Rolled) -> tuple[bool, int, bool]:
    feature = rolled.feature
    squares = feature.size[0] * feature.size[1] * rolled.counters
    return feature.place in ("exit", "doorway"), squares, feature.blocks and not rolled.hidden


def _put(rolled: Rolled, names: list[str], rooms: dict[str, FeatureRoom], placer: Placer) -> str | None:
    """Put a feature in the first of these rooms that will take it, and say which."""
    for care in reversed(Care):
        for name in names:
            if room := placer.place(rolled, rooms[name], care):
                rooms[name] = room
                return name
    return None
