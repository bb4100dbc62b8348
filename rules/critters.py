"""Critters, and what beating them earns."""

from delvekit.rules.charts import Amendable, Chart, Record, Row
from delvekit.rules.dice import Dice, DiceText
from delvekit.rules.effects import Tier as Tier
from delvekit.rules.effects import TraitEffect


class Stats(Record, frozen=True):
    move: int
    av: int
    dv: int
    die: DiceText
    wounds: int
    attacks: int
    mr: int = 0  # in tenths


class Trait(Amendable, frozen=True):
    name: str
    text: str
    effect: TraitEffect | None = None  # none for a host's own


class Escort(Record, frozen=True):
    name: str  # of another critter
    group: DiceText


class Critter(Row, frozen=True, tag="critter", tag_field="kind"):
    name: str
    group: DiceText
    stats: Stats | None = None  # none for those who are made like heroes
    traits: tuple[str, ...] = ()  # keys of the rulebook's traits
    special: str = ""  # figures for its traits, or a rule of its own
    escort: Escort | None = None
    effects: tuple[TraitEffect, ...] = ()  # what `special` says
    picture: bytes = b""  # a host's own, as a PNG
    singular: str = ""  # what one figure is called, if `name` is a group's

    @property
    def largest_group(self) -> int:
        """The most that one roll can bring, with any escort."""
        return sum(Dice.parse(part.group).highest for part in (self, self.escort) if part)


class Jump(Row, frozen=True, tag="jump", tag_field="kind"):
    """A row that sends the roller to a chart, which may be the same one."""

    to: Tier


class Reward(Amendable, frozen=True):
    gold: DiceText
    goodies: DiceText


CritterChart = Chart[Critter | Jump]
