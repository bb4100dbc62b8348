"""What a quest is stocked from."""

from functools import cache

from msgspec import Struct

from delvekit.systems.hero_quest.rules import read_data


class QuestMonster(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    figure: str
    attack: int
    defend: int
    body: int
    mind: int
    move: int
    unholy: bool = False
    special: str = ""

    @property
    def title(self) -> str:
        """Its name at the start of a line."""
        return self.name[0].upper() + self.name[1:]

    def body_against(self, heroes: int) -> int:
        return self.body + (heroes if any(self in band.bosses for band in bands().values()) else 0)


class Band(Struct, frozen=True, forbid_unknown_fields=True):
    ranks: list[QuestMonster]  # from the weakest
    bosses: list[QuestMonster]


class Trap(Struct, frozen=True, forbid_unknown_fields=True):
    icon: str
    text: str


class Goal(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    aim: str
    story: str
    found: str
    hidden: bool = False


class Stock(Struct, frozen=True, forbid_unknown_fields=True):
    search: list[tuple[int, int, str]]
    treasures: list[str]
    artefacts: list[str]
    signs: list[str]
    hidden_rooms: list[tuple[str, str]]
    alchemists_bench: str
    furniture: dict[str, list[str]]
    traps: dict[str, Trap]
    goals: list[Goal]

    @property
    def finds(self) -> dict[str, str]:
        """The search table, by each roll as a tag spells it."""
        return {str(roll): find for low, high, find in self.search for roll in range(low, high + 1)}


@cache
def stock() -> Stock:
    return read_data("quests.toml", Stock)


@cache
def bands() -> dict[str, Band]:
    return read_data("monsters.toml", dict[str, Band])


@cache
def monsters() -> dict[str, QuestMonster]:
    """By title, each band from its weakest to its bosses."""
    return {monster.title: monster for band in bands().values() for monster in (*band.ranks, *band.bosses)}
