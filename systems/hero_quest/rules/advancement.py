"""What XP and gold buy between quests."""

from functools import cache

from msgspec import Struct

from delvekit.basics.spelling import folded
from delvekit.systems.hero_quest.rules import read_data


class Skill(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    text: str
    race: str = ""  # whose trait it widens, if it is not for everyone


class Ware(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    gold: int
    place: str
    brief: str
    text: str


class Advancement(Struct, frozen=True, forbid_unknown_fields=True):
    quest_xp: int
    lost_quest_xp: int
    quest_gold: int
    training_xp: int
    training_gold: int
    first_point_xp: int
    dearer_point_xp: int
    spell_xp: int
    spell_gold: int
    skill_xp: int
    highest: dict[str, int]
    skills: list[Skill]
    armoury: list[Ware]

    def xp_for_points(self, earned: int) -> int:
        return sum(self.first_point_xp + self.dearer_point_xp * before for before in range(earned))

    def skill_named(self, name: str) -> Skill | None:
        return next((skill for skill in self.skills if skill.name == name), None)

    def described(self, thing: str) -> str:
        """A thing as the player typed it, with what it does if the armoury sells it."""
        return next((f"{thing} ({ware.brief})" for ware in self.armoury if folded(ware.name) == folded(thing)), thing)


@cache
def advancement() -> Advancement:
    return read_data("advancement.toml", Advancement)
