"""What a party is, and the rules for making one that templates/dungeoncrawl/parties.toml holds."""

import datetime
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from delvekit.basics.reading import read_template
from delvekit.rules.charts import Record
from delvekit.rules.heroes import Goodie, PartyLevel, Slot
from delvekit.rules.rulebook import Rulebook

Build = Literal["standard", "points"]


class Equipment(Record, frozen=True):
    name: str
    cost: float
    goodies: tuple[str, ...]


class Improvement(Record, frozen=True):
    step: int
    cap: int
    also: tuple[str, ...]  # its other names


class Names(Record, frozen=True):
    moods: tuple[str, ...]
    bands: tuple[str, ...]
    heroes: dict[str, tuple[str, ...]]  # by race


class PartyRules(Record, frozen=True):
    budget: float
    fewest: int
    rnd_price: int
    slots: dict[Slot, int]
    equipment: tuple[Equipment, ...]
    improvements: dict[str, Improvement]
    names: Names
    ready_made: dict[str, str]  # the race of each class


@cache
def party_rules() -> PartyRules:
    return read_template("dungeoncrawl/parties.toml", PartyRules)


@dataclass(frozen=True)
class Item:
    """One goodie that a hero owns."""

    goodie: Goodie
    charges: int | None = None  # that are left
    kind: Goodie | None = None  # the type of a silver or poisoned weapon
    bought_as: Equipment | None = None
    written: str = field(default="", compare=False)  # as the party file spells it

    @property
    def name(self) -> str:
        return f"{self.goodie.name} ({kind_name(self.kind)})" if self.kind else self.goodie.name

    @property
    def entry(self) -> str:
        """The item as it goes into a party file."""
        if self.written:
            return self.written
        if self.bought_as:
            return self.bought_as.name
        return self.name if self.charges == self.goodie.charges else f"{self.name} ({self.charges} left)"

    def suits(self, hero_class: str) -> bool:
        classes = (self.kind or self.goodie).classes
        return not classes or hero_class in classes


def kind_name(weapon: Goodie) -> str:
    name = weapon.name.lower().removeprefix("magic ")
    return "hand weapon" if name == "weapon" else name


@dataclass(frozen=True)
class Member:
    name: str
    hero_class: str
    race: str
    items: tuple[Item, ...] = ()
    improvements: tuple[str, ...] = ()  # from the points of the party's first level
    rnd: int = 0  # all that were ever earned
    bought: tuple[str, ...] = ()  # with RND points
    dead: bool = False
    picture: str = ""  # the name of its file
    portrait: bytes = field(default=b"", compare=False, repr=False)  # that picture, once it has been read
    replaces: str = ""  # the dead hero whose place a recruit took

    @property
    def rnd_left(self) -> int:
        return self.rnd - len(self.bought) * party_rules().rnd_price

    @property
    def equipment(self) -> list[Item]:
        return [item for item in self.items if item.bought_as]

    @property
    def goodies(self) -> list[Item]:
        return [item for item in self.items if not item.bought_as]

    def cost(self, rulebook: Rulebook) -> float:
        """A class or race that could not be read counts as the cheapest, so that the rest can still be checked."""
        hero = rulebook.classes.get(self.hero_class) or min(rulebook.classes.values(), key=lambda each: each.cost)
        race = rulebook.races.get(self.race) or min(rulebook.races.values(), key=lambda each: each.cost)
        return hero.cost + race.cost + sum(item.bought_as.cost for item in self.items if item.bought_as)


@dataclass(frozen=True)
class LoggedGame:
    """How one game ended for a party."""

    date: datetime.date | None = None
    dungeon: str = ""
    won: bool = False
    winner: str = ""  # if another party won
    gold: int | None = None  # after deaths are paid for, so it may be below zero


@dataclass(frozen=True)
class Party:
    name: str
    build: Build
    members: tuple[Member, ...]  # the dead too
    level: str = "basic"  # at which it was made
    player: str = ""
    games: int = 0
    rolled_by: str = field(default="", compare=False)  # the seed, if its goodies were rolled as the file was read
    log: tuple[LoggedGame, ...] = ()

    @property
    def living(self) -> list[Member]:
        return [member for member in self.members if not member.dead]

    @property
    def texts(self) -> list[str]:
        """All that the user wrote which gets printed."""
        names = (name for member in self.living for name in (member.name, *(item.name for item in member.items)))
        return list(dict.fromkeys(filter(None, (self.name, self.player, *names))))

    @property
    def rnd(self) -> int:
        return sum(member.rnd for member in self.living)

    def cost(self, rulebook: Rulebook) -> float:
        return sum(member.cost(rulebook) for member in self.living)

    def standing(self, rulebook: Rulebook) -> PartyLevel:
        """The level that it has reached. A party made at a higher level starts with that level's RND total."""
        total = rulebook.levels[self.level].least_rnd + self.rnd
        reached = (level for level in rulebook.levels.values() if level.least_rnd <= total)
        return max(reached, key=lambda level: level.least_rnd)
