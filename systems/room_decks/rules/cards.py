"""Every card of Room Decks, from data/."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import change
from delvekit.basics.spelling import folded, nearest
from delvekit.settings.own_cards import OwnCard
from delvekit.systems.room_decks.rules import read_data

Kind = Literal[
    "objective room", "room", "passage", "furniture", "cumulative", "trap", "treasure", "dungeon", "ambience"
]
Form = Literal["plain", "rotunda", "octagon", "void", "straight", "corner", "tee", "cross"]
FIGURES = ("WS", "ST", "TH", "SP", "CO", "IN", "W")
NO_AMBIENCE = "No Ambience"
FATE_POINTS = 2
_OWN_CODE = "U"  # a host's own cards are U1, U2 and so on


class DeckCard(Struct, frozen=True, forbid_unknown_fields=True):
    code: str
    name: str
    kind: Kind
    icon: str = ""
    line: str = ""  # to read out
    rule: str = ""
    doors: int = 0  # the ways on, besides the way in
    size: tuple[int, int] = (0, 0)
    form: Form = "plain"
    purpose: str = ""
    hit_dice: int = 0  # of its monsters, for four heroes
    chest: bool = False
    trap: bool = False
    swarm: bool = False  # its rats or bats are one token
    token: str = ""
    rules_card: str = ""
    detect: int = 0
    disable: int = 0
    den: bool = False  # in a game dealt by hand, its monsters are rolled for
    points_the_way: bool = False  # its rule needs the door that leads to the objective
    scenery: tuple[str, ...] = ()

    @property
    def is_own(self) -> bool:
        return self.code.startswith(_OWN_CODE)

    @property
    def is_room(self) -> bool:
        return self.kind in ("room", "objective room")

    @property
    def is_section(self) -> bool:
        return self.is_room or self.kind == "passage"

    @property
    def walls(self) -> int:
        """How many of its walls can take a door."""
        return {"corner": 2, "tee": 3, "void": 3}.get(self.form, 4)


class Objective(Struct, frozen=True, forbid_unknown_fields=True):
    code: str
    name: str
    size: int
    kin: str
    boss: str
    icon: str
    story: str
    goal: str


class DeckMonster(Struct, frozen=True, forbid_unknown_fields=True):
    code: str
    name: str
    kin: str
    hit_dice: float
    figures: tuple[int, int, int, int, int, int, int]
    damage: tuple[int, ...]
    icon: str
    boss: bool = False
    skills: tuple[str, ...] = ()
    spells: str = ""
    line: str = ""

    @property
    def wounds(self) -> int:
        return self.figures[-1]

    @property
    def squares(self) -> int:
        """The side of its base."""
        return 2 if "Great Monster" in self.skills else 1


class Hero(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    figure: str
    figures: tuple[int, int, int, int, int, int, int]
    damage: int
    gear: str
    talent: str
    surprise: int = 0


class RulesCard(Struct, frozen=True, forbid_unknown_fields=True):
    code: str
    name: str
    icon: str
    lines: tuple[str, ...]


class Procedures(Struct, frozen=True, forbid_unknown_fields=True):
    credit: str
    exploring: tuple[str, ...]
    scenery: str
    opening: tuple[str, ...]
    stand_in: tuple[str, ...]
    composing: tuple[str, ...]
    our_composing: tuple[str, ...]
    rivals: tuple[str, ...]
    our_rivals: tuple[str, ...]
    cards: tuple[RulesCard, ...]


Matrix = tuple[tuple[float, ...], ...]  # groups of monsters, each by their hit dice


class _Quests(Struct, frozen=True, forbid_unknown_fields=True):
    objectives: tuple[Objective, ...]
    monsters: tuple[DeckMonster, ...]
    wandering: Matrix
    dens: Matrix
    skills: dict[str, str]


@dataclass(frozen=True)
class Decks:
    """Cards, objectives and monsters are each by their code."""

    cards: dict[str, DeckCard]
    objectives: dict[str, Objective]
    monsters: dict[str, DeckMonster]
    skills: dict[str, str]
    wandering: Matrix
    dens: Matrix

    @cached_property
    def procedures(self) -> Procedures:
        return read_data("procedures.toml", Procedures)

    @cached_property
    def heroes(self) -> tuple[Hero, ...]:
        return read_data("heroes.toml", dict[str, tuple[Hero, ...]])["heroes"]

    def groups(self, matrix: Matrix, objective: Objective) -> list[list[DeckMonster]]:
        """A matrix in the monsters of one dungeon."""
        by_hit_dice = {monster.hit_dice: monster for monster in self.rank_and_file(objective)}
        return [[by_hit_dice[hit_dice] for hit_dice in group] for group in matrix]

    def of(self, *kinds: Kind) -> list[DeckCard]:
        return [card for card in self.cards.values() if card.kind in kinds]

    def rank_and_file(self, objective: Objective) -> list[DeckMonster]:
        return [monster for monster in self.monsters.values() if monster.kin == objective.kin and not monster.boss]

    def cast(self, objective: Objective) -> list[DeckMonster]:
        """The monsters of one dungeon, in the order of their numbers on its map."""
        return [*self.rank_and_file(objective), self.monsters[objective.boss]]

    def objective_named(self, typed: str) -> Objective:
        """By its code, or its name with or without `The`."""
        for card in self.objectives.values():
            if folded(typed) in map(folded, (card.code, card.name, card.name.removeprefix("The "))):
                return card
        names = [card.name for card in self.objectives.values()]
        near = nearest(typed, names)
        words = f"There is no objective card {typed[:40]!r}."
        if near:
            raise DelvekitError(words, setting="objective", mends=[change(objective=near)])
        raise DelvekitError(f"{words} Choose from: {', '.join(names)}.", setting="objective")


OWN_FIELDS = {
    "room": ("doors", "size", "purpose", "hit_dice", "chest", "trap"),
    "furniture": (),
    "cumulative": ("hit_dice", "chest", "trap"),
    "trap": ("detect", "disable"),
    "treasure": (),
    "ambience": (),
}
_PILES: dict[str, Kind] = {
    "objective_rooms": "objective room",
    "rooms": "room",
    "passages": "passage",
    "furniture": "furniture",
    "cumulative": "cumulative",
    "traps": "trap",
    "treasure": "treasure",
    "dungeon": "dungeon",
}


@lru_cache(maxsize=8)
def decks(own: tuple[OwnCard, ...] = ()) -> Decks:
    """The standard cards, and then any of the host's own."""
    added = (_own_card(card, number) for number, card in enumerate(own, 1))
    return replace(_standard(), cards=_standard().cards | {card.code: card for card in added})


def _own_card(own: OwnCard, number: int) -> DeckCard:
    """With only the fields that its kind has a use for."""
    fields = {key: getattr(own, key) for key in ("line", "rule", "icon", *OWN_FIELDS[own.kind])}
    token = own.name if own.kind == "furniture" else ""
    return DeckCard(f"{_OWN_CODE}{number}", own.name, own.kind, token=token, **fields)


@cache
def _standard() -> Decks:
    quests = read_data("quests.toml", _Quests)
    piles = read_data("sections.toml", dict[str, Any])
    ambience = read_data("ambience.toml", dict[str, Any])
    rows = [{**row, "kind": kind} for pile, kind in _PILES.items() for row in piles[pile]]
    blanks = [{"code": f"A{len(ambience['cards']) + n + 1}", "name": NO_AMBIENCE} for n in range(ambience["blanks"])]
    rows += [{**row, "kind": "ambience"} for row in (*ambience["cards"], *blanks)]
    return Decks(
        {card.code: card for card in msgspec.convert(rows, list[DeckCard])},
        {objective.code: objective for objective in quests.objectives},
        {monster.code: monster for monster in quests.monsters},
        quests.skills,
        quests.wandering,
        quests.dens,
    )
