"""How a dungeon's tags record a quest. docs/hero-quest.md lists them."""

from dataclasses import dataclass
from textwrap import wrap

from msgspec.structs import replace

from delvekit.layouts.model import LONGEST_NAME, Dungeon, Marker, Space
from delvekit.layouts.tags import tagged
from delvekit.systems.hero_quest.rules.quests import stock

_TEXTS, _WANDERING = ("aim", "captive", "ending", "thread", "token"), "wandering"  # of the dungeon
_SEARCH = "search"  # of a chamber
_BOSS, _FURNITURE = "boss", "furniture"  # of markers


@dataclass(frozen=True)
class Quest:
    """What holds for the whole quest."""

    aim: str
    wandering: str | None  # the monster's name; None unless the tags give just one
    captive: str = ""
    ending: str = ""  # to read out when it is won
    thread: str = ""  # the name of its campaign
    token: str = ""  # what each quest of that campaign yields

    @property
    def tags(self) -> tuple[str, ...]:
        """A text that is too long for one tag runs on in the next."""
        parts = (
            f"{key}:{part}"
            for key in _TEXTS
            for part in wrap(getattr(self, key), LONGEST_NAME - len(key) - 1, break_on_hyphens=False)
        )
        return *parts, wandering_tag(self.wandering or "")


def quest_of(dungeon: Dungeon) -> Quest:
    wandering = tagged(dungeon.tags, _WANDERING)
    texts = {key: " ".join(tagged(dungeon.tags, key)) for key in _TEXTS}
    if not texts["captive"] and not dungeon.settings.own_goals:  # older files name one only in their aim
        texts["captive"] = next((goal.captive for goal in stock().goals if goal.aim == texts["aim"]), "")
    return Quest(wandering=wandering[0] if len(wandering) == 1 else None, **texts)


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
