"""What a Dungeon Feature is. A dungeon's file holds its host's own features in this shape."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

LONGEST_NAME = 40
LONGEST_TEXT = 500
LONGEST_SIDE = 4
MOST_ROWS = 20
MOST_OWN = 100

_ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f\ufffe\uffff]*$(?!\n)"
Label = Annotated[str, Meta(max_length=LONGEST_NAME, pattern=_ONE_LINE)]
Wording = Annotated[str, Meta(max_length=LONGEST_TEXT, pattern=_ONE_LINE)]
Side = Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
Place = Literal["anywhere", "wall", "doorway", "exit", "corridor", "centre"]


class Investigation(Struct, frozen=True, omit_defaults=True):
    """A table on a feature's card. Each row is its rolls, a name and what happens."""

    when: Annotated[str, Meta(max_length=2 * LONGEST_NAME, pattern=_ONE_LINE)]
    rows: Annotated[tuple[tuple[Label, Label, Wording], ...], Meta(max_length=MOST_ROWS)]
    die: Annotated[int, Meta(ge=2, le=MOST_ROWS)] = 6


class Feature(Struct, frozen=True, omit_defaults=True):
    name: Label
    rolls: Annotated[tuple[int, ...], Meta(max_length=36)] = ()  # a centrepiece has none
    icon: Label = "feature"
    size: tuple[Side, Side] = (1, 1)  # along its wall or doorway, and out from it
    place: Place = "anywhere"
    blocks: bool = True
    hidden_on: Annotated[int, Meta(ge=0, le=6)] = 0  # the highest roll of a D6 that hides it
    most: Annotated[int, Meta(ge=1, le=3)] = 1  # it has from one counter to this many
    battle_level: Label = ""
    text: Wording = ""
    tables: Annotated[tuple[Investigation, ...], Meta(max_length=4)] = ()
    write_in: bool = False
