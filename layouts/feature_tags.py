"""How a dungeon's tags record its Dungeon Features. docs/file-format.md lists them."""

from typing import NamedTuple

from msgspec.structs import replace

from delvekit.layouts.model import Level, Marker, Space
from delvekit.layouts.tags import icon_tag
from delvekit.rules.features.model import Feature

_FEATURE = "dungeon-feature"  # other rule sets have markers of kind `feature` too
_FURTHER = "further"
_CROWDED = "crowded"
_POWER_TAGS = {f"power:{roll}": roll for roll in range(1, 7)}


class RoomRoll(NamedTuple):
    """What was rolled for one room."""

    power: int | None
    crowded: bool  # it had no squares for all that the roll asked, or for the centrepiece


def feature_tags(feature: Feature, roll: int | None, *, further: bool) -> tuple[str, ...]:
    """A centrepiece has no roll. `further` is for the second or third counter of one feature."""
    tags = _FEATURE, f"roll:{roll}" if roll else "centrepiece", icon_tag(feature.icon)
    return (*tags, _FURTHER) if further else tags


def is_feature(marker: Marker) -> bool:
    return _FEATURE in marker.tags


def is_further_counter(marker: Marker) -> bool:
    return _FURTHER in marker.tags


def feature_markers(level: Level) -> list[Marker]:
    return list(filter(is_feature, level.markers))


def room_roll(space: Space) -> RoomRoll:
    return RoomRoll(next((_POWER_TAGS[tag] for tag in space.tags if tag in _POWER_TAGS), None), _CROWDED in space.tags)


def with_roll(space: Space, roll: RoomRoll) -> Space:
    tags = [tag for tag in space.tags if tag not in (*_POWER_TAGS, _CROWDED)]
    tags += [tag for tag, power in _POWER_TAGS.items() if power == roll.power]
    return replace(space, tags=(*tags, _CROWDED) if roll.crowded else tuple(tags))


def without_features(level: Level) -> Level:
    return replace(level, markers=tuple(marker for marker in level.markers if not is_feature(marker)))


def unrolled(level: Level) -> Level:
    """The level without its features, or the record of the rolls for them."""
    spaces = (with_roll(space, RoomRoll(None, crowded=False)) for space in level.spaces)
    return replace(without_features(level), spaces=tuple(spaces))
