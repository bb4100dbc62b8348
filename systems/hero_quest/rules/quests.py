"""What a quest is stocked from."""

from functools import cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from delvekit.settings.dungeon import Settings
from delvekit.settings.own_quests import Goal, QuestMonster
from delvekit.systems.hero_quest.rules import read_data


class Difficulty(NamedTuple):
    threat: float  # times the usual strength of the monsters in a room
    boss_body: int


DIFFICULTY = {"easy": Difficulty(0.6, -1), "normal": Difficulty(1, 0), "hard": Difficulty(1.5, 2)}
THREAT_A_CHAPTER = 0.2  # more in each later quest of a campaign, as the heroes advance
XP_A_POINT = 5  # of a monster's attack, defend and body, past the first two
CAPTIVE = QuestMonster("Captive", "mdi:human-handsup", attack=0, defend=2, body=3, mind=2, move=6)


class Band(Struct, frozen=True, forbid_unknown_fields=True):
    ranks: list[QuestMonster]  # from the weakest
    bosses: list[QuestMonster]


class Trap(Struct, frozen=True, forbid_unknown_fields=True):
    icon: str
    text: str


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


def monsters_in(settings: Settings) -> dict[str, QuestMonster]:
    """Ours and the host's own, by title."""
    return monsters() | {monster.title: monster for monster in settings.own_monsters}


def threat_scale(settings: Settings) -> float:
    return DIFFICULTY[settings.difficulty].threat * (1 + THREAT_A_CHAPTER * ((settings.chapter or 1) - 1))


def as_met(monster: QuestMonster, settings: Settings) -> QuestMonster:
    """A boss has 1 more body for each hero, and for each quest that the campaign has had."""
    if not monster.boss:
        return monster
    more = settings.players + DIFFICULTY[settings.difficulty].boss_body + (settings.chapter or 1) - 1
    return replace(monster, body=monster.body + more)


def xp_for(monster: QuestMonster) -> int:
    return XP_A_POINT * max(1, monster.strength - 2)
