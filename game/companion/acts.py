"""What a player can tap. Saved games hold these, so a change to one needs a new version of that file.

Figures go by their number, and parties by their entrance.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from delvekit.rules.effects import Tier

Number = Annotated[int, Meta(ge=0, le=1_000_000)]
Numbers = Annotated[tuple[Number, ...], Meta(max_length=200)]
Name = Annotated[str, Meta(max_length=200)]
Gap = Literal["pit", "deep water", "lava or a chasm"]


class Tap(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="do", tag=True):
    pass


class Begin(Tap, frozen=True):
    """The first step of every game. Nobody taps it."""


class EndTurn(Tap, frozen=True):
    pass


class EndGame(Tap, frozen=True):
    pass


class TryToken(Tap, frozen=True):
    vault: bool = False


class OpenLair(Tap, frozen=True):
    site: Number


class Hinder(Tap, frozen=True):
    pass


class LandBlows(Tap, frozen=True):
    pass


class Sight(Tap, frozen=True):
    """The active party has come upon a critter's band, or has shaken it off."""

    critter: Number
    seen: bool


class Deed(Tap, frozen=True):
    figure: Number


class TryLock(Deed, frozen=True):
    thing: Literal["door", "container"]
    again: Number | None = None  # which of the locks that were tried before


class Touch(Deed, frozen=True):
    thing: Literal["spot", "portal", "prize"]
    number: Number  # from 1
    assume: bool = False  # that a portal takes the whole party. Version 1 always asked.


class Heal(Deed, frozen=True):
    patient: Number


class Climb(Deed, frozen=True):
    helped: bool = False


class Jump(Deed, frozen=True):
    inches: Number
    over: Gap


class ClimbIn(Deed, frozen=True):
    pass


class Search(Deed, frozen=True):
    """For a hidden flag."""

    site: Number


class TakeFlag(Deed, frozen=True):
    pass


class Escape(Deed, frozen=True):
    pass


class GoOut(Deed, frozen=True):
    """A critter gets away, and a hero takes the stairs, perhaps with the whole party."""

    together: bool = False


class Attack(Tap, frozen=True):
    figure: Number
    power: Name
    targets: Numbers
    past: Numbers = ()  # those beside an arrow's line, the nearest first
    free: bool = False
    assume: bool = False  # that a grenade catches only a target that it hits. Version 1 always asked.


class SetWounds(Tap, frozen=True):
    figure: Number
    left: Number


class Remove(Tap, frozen=True):
    """A hero dies for good. A critter leaves the table, and earns nobody a reward."""

    figure: Number


class SetTally(Tap, frozen=True):
    party: Number
    tally: Literal["gold", "deaths", "hindrances"]
    count: Number


class SetTokens(Tap, frozen=True):
    count: Annotated[int, Meta(ge=0, le=999)]


class SetBearer(Tap, frozen=True):
    figure: Number | None = None  # none for the floor


class Summon(Tap, frozen=True):
    tier: Tier


class AddGoodie(Tap, frozen=True):
    figure: Number
    goodie: Name


class MoveGoodie(Tap, frozen=True):
    goodie: Name  # as a party file would have it
    owner: Number | None = None  # none for the floor
    to: Number | None = None  # none if it is gone


class SetCharges(Tap, frozen=True):
    goodie: Name
    owner: Number
    charges: Number


Call = EndTurn | EndGame | TryToken | OpenLair | Hinder | LandBlows | Sight
FigureAct = TryLock | Touch | Heal | Climb | Jump | ClimbIn | Search | TakeFlag | Escape | GoOut
Correction = SetWounds | Remove | SetTally | SetTokens | SetBearer | Summon | AddGoodie | MoveGoodie | SetCharges
Act = Call | FigureAct | Attack | Correction


# These change a step that is in the log already. `ask` counts that step's rolls and questions, from 0.


class Answer(Tap, frozen=True):
    step: Number
    ask: Number
    chosen: Numbers


class RollTheRest(Tap, frozen=True):
    step: Number


class Overrule(Tap, frozen=True):
    """A roll is changed. All that came after it is played anew, and later steps are undone."""

    step: Number
    ask: Number
    face: Number


class Undo(Tap, frozen=True):
    """This step, and all after it."""

    step: Number


class Mention(Tap, frozen=True):
    """A figure was in the blast, in the arrow's way or at the portal after all, or was not. No die is rolled again."""

    step: Number
    figure: Number
    anew: Number | None = None  # the first roll that may now be of another die, so that one given by hand cannot stand


Amendment = Answer | RollTheRest | Overrule | Undo | Mention


class Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One tap, as a phone sends it and the log keeps it."""

    id: Annotated[str, Meta(min_length=1, max_length=64)]  # made by the phone, so that it can safely send it again
    seen: Number  # how many entries the phone knew of
    tap: Act | Amendment
    own_dice: bool = False
