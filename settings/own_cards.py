"""A host's own Room Decks cards, which a dungeon keeps in its settings so that it prints without their file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_OWN_CARDS = 60
LONGEST_CARD_NAME, LONGEST_LINE, LONGEST_RULE = 30, 100, 220
ROOM_SIDES = (4, 7)  # the least and the most, in squares
MOST_DOORS, MOST_HIT_DICE, TRAP_DIE = 2, 6, 12

OwnKind = Literal["room", "furniture", "cumulative", "trap", "treasure", "ambience"]
_Side = Annotated[int, Meta(ge=ROOM_SIDES[0], le=ROOM_SIDES[1])]
_Roll = Annotated[int, Meta(ge=1, le=TRAP_DIE)]
_Word = Annotated[str, Meta(max_length=LONGEST_CARD_NAME)]


class OwnCard(Struct, frozen=True, omit_defaults=True):
    kind: OwnKind
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_CARD_NAME)]
    line: Annotated[str, Meta(max_length=LONGEST_LINE)] = ""  # to read out
    rule: Annotated[str, Meta(max_length=LONGEST_RULE)] = ""
    icon: _Word = ""
    doors: Annotated[int, Meta(ge=0, le=MOST_DOORS)] = 1
    size: tuple[_Side, _Side] = (5, 5)
    purpose: _Word = ""
    hit_dice: Annotated[int, Meta(ge=0, le=MOST_HIT_DICE)] = 0
    chest: bool = False
    trap: bool = False
    detect: _Roll = 7
    disable: _Roll = 7
