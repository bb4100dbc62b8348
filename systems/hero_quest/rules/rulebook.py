"""The rules for making a hero, the spells and the rule cards, as they are in data/."""

from functools import cache
from typing import Literal

from msgspec import Struct

from delvekit.systems.hero_quest.rules import read_data

SCHOOLS = ("fire", "water", "earth", "air")
# The kinds of pick, by their keys in a hero's file, and what one pick is called.
PICKS = {"elf_spells": "elf spell", "schools": "school", "cantrips": "cantrip", "miracles": "miracle"}


class QuestRace(Struct, frozen=True, forbid_unknown_fields=True):
    bonus: list[str]
    names: list[str]  # for heroes made at random
    trait: str
    text: str


class QuestClass(Struct, frozen=True, forbid_unknown_fields=True):
    figure: str
    text: str
    elf_magic: dict[str, int]
    magic: dict[str, int] = {}
    warrior: bool = False
    must_cast: bool = False  # so it may not start with too little mind
    casts_freely: bool = False  # whatever its mind
    equips: int = 0  # the most cards that it takes on a quest, if there is a limit
    extra_items: int = 0
    ours: str = ""  # our own rule, where the text gives the gift no figure

    @property
    def gift(self) -> str:
        return f"{self.text} Our rule: {self.ours}" if self.ours else self.text


class HeroRules(Struct, frozen=True, forbid_unknown_fields=True):
    credit: str
    points: int
    mind_to_cast: int
    practice_quests: int
    pack: int
    combat_die: list[str]
    base: dict[str, int]
    prompts: dict[str, str]
    races: dict[str, QuestRace]
    classes: dict[str, QuestClass]

    def picks(self, race: str, hero_class: str) -> dict[str, int]:
        """How many picks of each kind a new hero has."""
        calling = self.classes[hero_class]
        return calling.elf_magic if race == "elf" else calling.magic

    def class_title(self, hero_class: str) -> str:
        return hero_class.title() + (" (Warrior)" if self.classes[hero_class].warrior else "")


class QuestSpell(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    icon: str
    text: str


class QuestRuleCard(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    icon: str
    text: list[str]
    level: Literal["", "beginner", "advanced"] = ""
    ours: bool = False


@cache
def hero_rules() -> HeroRules:
    return read_data("heroes.toml", HeroRules)


@cache
def spell_lists() -> dict[str, list[QuestSpell]]:
    """Each school, and then `elf` and `miracle`."""
    return read_data("spells.toml", dict[str, list[QuestSpell]])


@cache
def rule_cards() -> list[QuestRuleCard]:
    return read_data("cards.toml", dict[str, list[QuestRuleCard]])["cards"]


def choices_for(pick: str) -> list[str]:
    if pick == "schools":
        return list(SCHOOLS)
    lists = {"elf_spells": ("elf",), "miracles": ("miracle",), "cantrips": SCHOOLS}[pick]
    return [spell.name for name in lists for spell in spell_lists()[name]]
