"""A step of the game, with the rolls, questions and words that came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from delvekit.game.companion.acts import Act, Begin

Tone = Literal["plain", "good", "bad", "turn", "rule"]


class Line(Struct, tag="line"):
    words: str
    tone: Tone = "plain"


class Roll(Struct, tag="roll"):
    ask: int
    purpose: str
    kind: Literal["die", "coin", "card", "pick"]
    sides: int
    plus: int = 0
    faces: tuple[str, ...] = ()  # none if they are only numbers
    face: int = 0  # from 1, once it is rolled
    given: bool = False  # by a player
    means: str = ""
    part_of: str = ""  # the dice that are totalled, such as 2d4+2


class Option(Struct):
    number: int
    label: str
    hint: str = ""
    party: int | None = None


class Question(Struct, tag="question"):
    ask: int
    words: str
    options: Sequence[Option]
    several: bool = False  # any number may be chosen, or none
    ticked: tuple[int, ...] = ()  # from the start


class Assumption(Struct):
    """What a step took for granted about where figures stand. The players may say otherwise afterwards."""

    words: str
    counted: tuple[int, ...]  # the figures that were taken to be there
    open_to: tuple[int, ...]  # those that can still be mentioned
    anew: int | None = None


class Asking(Exception):
    """Stops a step until the players answer. It is then played again from its start."""

    def __init__(self, about: Roll | Question) -> None:
        self.about = about


@dataclass(eq=False)
class Step:
    number: int  # of the entry that began it
    act: Act | Begin
    own_dice: bool = False
    answers: dict[int, tuple[int, ...]] = field(default_factory=dict)
    mentioned: list[int] = field(default_factory=list)
    # What came of it when it was last played.
    title: str = ""
    party: int = 0  # whose turn it was
    told: list[Line | Roll] = field(default_factory=list)
    asks: int = 0
    assumed: Assumption | None = None

    def next_ask(self) -> int:
        self.asks += 1
        return self.asks - 1

    def tell(self, words: str, tone: Tone = "plain") -> None:
        self.told.append(Line(words, tone))

    def ask(
        self, words: str, options: Sequence[Option], *, several: bool = False, ticked: tuple[int, ...] = ()
    ) -> tuple[int, ...]:
        if len(options) < (1 if several else 2):
            return tuple(option.number for option in options)
        if (ask := self.next_ask()) not in self.answers:
            raise Asking(Question(ask, words, options, several, ticked))
        return self.answers[ask]
