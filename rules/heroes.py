"""What heroes are made of: classes, races, spells, goodies and party levels."""

from typing import Literal

from delvekit.rules.charts import Record, Row
from delvekit.rules.dice import DiceText
from delvekit.rules.effects import GoodiePower, SpellEffect

Skill = Literal["banish", "shoot", "thieve", "backstab", "cast"]
Slot = Literal[
    "weapon", "armour", "shield", "helm", "cloak", "boots", "gauntlets", "ring", "amulet", "girdle", "quiver", "carried"
]


class HeroClass(Record, frozen=True):
    name: str
    cost: float
    av: int
    dv: int
    wounds: int
    ability: str
    mr: int = 0  # in tenths
    skills: tuple[Skill, ...] = ()  # rolled with the two specialist figures, not with the hero's own
    specialist_av: int | None = None
    specialist_die: DiceText | None = None
    twice: Literal["melee", "shoot"] | None = None  # the attack that is made twice if the hero has not moved
    heals: bool = False
    bashes: bool = False  # locks
    armoured: bool = False  # and so slow to climb out of water


class Race(Record, frozen=True):
    """A move and a combat die, and what is added to the class's figures."""

    name: str
    cost: float
    move: int
    die: DiceText
    dv: int = 0
    wounds: int = 0
    mr: int = 0


class Spell(Record, frozen=True):
    name: str
    range: str
    text: str
    effect: SpellEffect
    attack: str = ""


class Effect(Record, frozen=True):
    """A change to one figure: `add` to it (die sizes, for a die), or make it `becomes`."""

    stat: Literal["av", "dv", "die", "move", "wounds", "mr", "damage"]
    add: int = 0
    becomes: int | None = None
    rolls: tuple[Skill | Literal["melee", "defence"], ...] = ()  # limits it to these; none means the standard figure


class Goodie(Row, frozen=True):
    name: str
    slot: Slot
    text: str
    classes: tuple[str, ...] = ()  # who may use it; none means anyone
    effects: tuple[Effect, ...] = ()
    charges: int | None = None
    type_roll: DiceText | None = None  # picks the row of its own table whose classes it takes
    power: GoodiePower | None = None


class PartyLevel(Record, frozen=True):
    name: str
    modifier: int
    least_rnd: int  # the party's total of RND points at which the level starts
    points: int  # improvement points, for a party that is made at this level
    points_each: int
    goodies: int
