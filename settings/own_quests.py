"""A hero quest's monsters and goals. A dungeon keeps the host's own in its settings, and so prints without the file."""

from typing import Annotated

from msgspec import Meta, Struct

from delvekit.basics.text import Name, Note

MOST_OWN_MONSTERS, MOST_OWN_GOALS = 16, 12
MOST_DICE, MOST_POINTS = 8, 20

Dice = Annotated[int, Meta(ge=0, le=MOST_DICE)]
Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]


class QuestMonster(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Annotated[Name, Meta(min_length=1)]
    figure: Name
    attack: Dice
    defend: Dice
    body: Points
    mind: Points
    move: Points
    unholy: bool = False
    special: Note = ""
    boss: bool = False

    @property
    def title(self) -> str:
        """Its name at the start of a line."""
        return self.name[0].upper() + self.name[1:]

    @property
    def strength(self) -> int:
        return self.attack + self.defend + self.body


class Goal(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """In its texts, {boss} stands for the boss's name."""

    name: Name
    aim: Note
    story: Note
    found: Note  # what the key says of the goal's square
    hidden: bool = False  # it lies in a secret room off the boss's own
    captive: Name = ""  # somebody to bring out alive
    boss: Name = ""  # if the seed is not to pick
    ending: Note = ""  # to read out when the quest is won
