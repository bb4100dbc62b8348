"""The DungeonCrawl rules, read from templates/dungeoncrawl/. In every text, `**stars**` mean bold."""

from functools import cache
from typing import Any, Literal

import msgspec

from delvekit.basics.reading import read_template
from delvekit.rules.charts import Amendable, Chart, Record, Result
from delvekit.rules.critters import Critter, CritterChart, Reward, Tier, Trait
from delvekit.rules.effects import Outcome, Victory
from delvekit.rules.heroes import Goodie, HeroClass, PartyLevel, Race, Spell
from delvekit.rules.play import Play
from delvekit.rules.wording import worded

Suit = Literal["hearts", "diamonds", "clubs", "spades"]
_FILES = ("heroes", "critters", "goodies", "exploring", "scenarios", "procedures", "chasms", "play")


# The guide recommends it, and bots use it unless told. Rivals fight in most games with it, and a longer way out
# leaves more games with no party alive.
BEST_EXIT = "A"


class Scenario(Record, frozen=True):
    name: str
    goal: str
    victory: str
    effect: Victory
    candidates: Literal["flag", "lair"] | None = None  # what the numbered objective markers stand for
    exit_options: bool = False  # whether the players choose one of the exit options
    setup: tuple[str, ...] = ()  # done before the entrances are given out
    rules: tuple[str, ...] = ()


class CardResult(Amendable, frozen=True):
    """What a playing card means."""

    card: str
    text: str
    ranks: tuple[int, int]  # from and to; the ace is 1 and the king 13
    effects: tuple[Outcome, ...]
    colour: Literal["red", "black"] | None = None


class Shrine(Record, frozen=True):
    numbers: tuple[CardResult, ...]
    courts: dict[Suit, tuple[CardResult, ...]]  # aces too


class Urts(Record, frozen=True):
    """The portal rules, and the texts from which `urts_table` makes its rows."""

    name: str
    rules: tuple[str, ...]
    portal: str
    scatter: str
    entrance: str
    home: str
    again: str


class Passage(Record, frozen=True):
    """A titled run of rules, which are `numbered` when their order matters."""

    title: str
    lines: tuple[str, ...]
    numbered: bool = False


class Rulebook(Record, frozen=True):
    credit: str
    classes: dict[str, HeroClass]
    races: dict[str, Race]
    spells: dict[str, Spell]
    levels: dict[str, PartyLevel]
    encounter: Chart[Result]
    tier: Chart[Result]
    critters: dict[Tier, CritterChart]
    traits: dict[str, Trait]
    rewards: dict[Tier, Reward]
    goodie_kind: Chart[Result]
    goodies: dict[str, Chart[Goodie]]
    traps: Chart[Result]
    contents: tuple[CardResult, ...]
    shrine: Shrine
    urts: Urts
    setup: tuple[str, ...]
    scenarios: dict[str, Scenario]
    exit_options: dict[str, str]
    scoring: tuple[str, ...]
    passages: dict[str, Passage]
    chasms: Passage
    play: Play

    def critters_of(self, tier: Tier) -> list[Critter]:
        """A chart's critters, without its jumps."""
        return [row for row in self.critters[tier].rows if isinstance(row, Critter)]

    def home_of(self, name: str) -> tuple[Tier, Critter]:
        """A critter as its lowest chart has it, which is how it serves as an escort."""
        return next((tier, row) for tier in self.critters for row in self.critters_of(tier) if row.name == name)


@cache
def load_rulebook() -> Rulebook:
    tables: dict[str, Any] = {}
    for name in _FILES:
        tables |= read_template(f"dungeoncrawl/{name}.toml", dict[str, Any])
    return msgspec.convert(worded(tables), Rulebook)
