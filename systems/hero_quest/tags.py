"""How a dungeon's tags record a quest. docs/hero-quest.md lists them."""

from dataclasses import dataclass

from msgspec.structs import replace

from delvekit.layouts.model import Dungeon, Marker, Space
from delvekit.layouts.tags import tagged

_AIM, _WANDERING = "aim", "wandering"  # of the dungeon
_SEARCH = "search"  # of a chamber
_BOSS, _FURNITURE = "boss", "furniture"  # of markers


@dataclass(frozen=True)
class Quest:
    """What holds for the whole quest."""

    aim: str
    wandering: str | None  # the monster's name; None unless the tags give just one

    @property
    def tags(self) -> tuple[str, ...]:
        return f"{_AIM}:{self.aim}", wandering_tag(self.wandering or "")


def quest_of(dungeon: Dungeon) -> Quest:
    wandering = tagged(dungeon.tags, _WANDERING)
    return Quest(" ".join(tagged(dungeon.tags, _AIM)), wandering[0] if len(wandering) == 1 else None)


def wandering_tag(monster: str) -> str:
    return f"{_WANDERING}:{monster}"


def search_tag(roll: int) -> str:
    return f"{_SEARCH}:{roll}"


def with_search(space: Space, roll: int) -> Space:
    return replace(space, tags=(*space.tags, search_tag(roll)))


def search_rolls(space: Space) -> list[str]:
    """The roll for a chamber's first search for treasure, as a key of the table of finds."""
    return tagged(space.tags, _SEARCH)


def as_boss(marker: Marker) -> Marker:
    return replace(marker, tags=(_BOSS,))


def is_boss(marker: Marker) -> bool:
    return _BOSS in marker.tags


def as_furniture(marker: Marker, find: str) -> Marker:
    """Furniture is a loose piece that the game master sets out, and can be searched."""
    return replace(marker, hidden=True, note=find, tags=(_FURNITURE,))


def is_furniture(marker: Marker) -> bool:
    return _FURNITURE in marker.tags
