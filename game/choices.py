"""What a player may be asked, and the answers. A bot and a person get the same `Decision`."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from msgspec import Struct

from delvekit.game.profiles import Power
from delvekit.game.squares import Square
from delvekit.game.state import Figure, Lock, Side
from delvekit.rules.parties.model import Item


class Done(Struct, frozen=True):
    """No more moves or actions, or no to what was offered."""


class Move(Struct, frozen=True):
    """With an empty path, the figure only turns. After the path it may jump a gap, or else climb down into it."""

    figure: Figure
    path: tuple[Square, ...]
    facing: int
    pace: Literal["walk", "run", "fly"] = "walk"
    jump_to: Square | None = None
    climb_to: Square | None = None
    leave: bool = False  # by the stairs


class Strike(Struct, frozen=True):
    """An attack or a spell on figures: a target for each attack made. Banishing needs none."""

    figure: Figure
    power: Power
    targets: tuple[Figure, ...] = ()


class Blast(Struct, frozen=True):
    figure: Figure
    power: Power
    centre: Square


class Heal(Struct, frozen=True):
    """By a potion, unless the figure is a cleric."""

    figure: Figure
    patient: Figure


class TryLock(Struct, frozen=True):
    figure: Figure
    lock: Lock


class Touch(Struct, frozen=True):
    """A special spot, a portal or a vault's prize."""

    figure: Figure
    square: Square


class Loot(Struct, frozen=True):
    figure: Figure
    square: Square


class Climb(Struct, frozen=True):
    figure: Figure
    to: Square


class Help(Struct, frozen=True):
    """A hand for a friend who has yet to climb this turn."""

    figure: Figure
    friend: Figure


class Escape(Struct, frozen=True):
    """By the Escape Key, which takes no action."""

    figure: Figure


class Give(Struct, frozen=True):
    item: Item
    hero: Figure


class PlaceToken(Struct, frozen=True):
    square: Square


class ComeBack(Struct, frozen=True):
    entrance: int


Action = Strike | Blast | Heal | TryLock | Touch | Loot | Climb | Help | Escape
Choice = Done | Move | Action | Give | PlaceToken | ComeBack
Question = Literal[
    "move", "late-move", "act", "sneak", "backstab", "free-attack", "strike-back", "revive", "give", "hinder",
    "new-token", "come-back",
]  # fmt: skip
DONE = Done()


@dataclass(slots=True, eq=False)
class Decision:
    """A step of a turn, such as moving, is one decision that is put again after each answer, until `Done`."""

    question: Question
    player: Side
    figures: Sequence[Figure]  # whom it concerns
    choices: Callable[[], list[Choice]]  # all that are legal; for a move, by one shortest path to each square
    fault: Callable[[Choice], str]  # why a choice is not legal, or nothing if it is


T = TypeVar("T")
Playing = Generator[Decision, Choice, T]


def among(question: Question, player: Side, figures: Sequence[Figure], choices: Sequence[Choice]) -> Decision:
    return Decision(
        question, player, figures, lambda: list(choices), lambda choice: "" if choice in choices else "Not on offer."
    )
