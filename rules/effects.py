"""What the rules do, as typed data. The cards take their figures from these records, and the engine plays them.

Distances are in inches, and a `die` is a number of sides.
"""

from typing import Literal

from msgspec import Struct

from delvekit.rules.dice import DiceText

Tier = Literal["low", "mid", "high", "elite"]
Element = Literal["fireball", "lightning"]
Liquid = Literal["water", "lava"]


class Typed(Struct, frozen=True, forbid_unknown_fields=True, tag_field="does", tag=str.lower):
    """In a template, `does` names the kind of effect: `{ does = "gold", amount = "d6x500" }`."""


# Results of a roll or a card.


class Nothing(Typed, frozen=True):
    """The token or the special spot stays as it was."""


class Critters(Typed, frozen=True):
    tier: Tier | None = None  # rolled, if none is given


class Wander(Typed, frozen=True):
    distance: DiceText


class Pit(Typed, frozen=True):
    side: int
    av: int
    die: int
    water: bool = False


class Explosion(Typed, frozen=True):
    radius: int
    av: int
    die: int
    wounds: int


class Gold(Typed, frozen=True):
    amount: DiceText = "0"
    per_pip: int = 0  # of the card that was drawn


class Goodies(Typed, frozen=True):
    count: DiceText = "1"
    table: str | None = None  # rolled for each, if none is given
    name: str | None = None  # of one goodie, in place of a roll


class NewToken(Typed, frozen=True):
    nearest: int
    farthest: int


class Fee(Typed, frozen=True):
    per_hero: int


class HealAll(Typed, frozen=True):
    radius: int


class Teleport(Typed, frozen=True):
    distance: DiceText


class SendHome(Typed, frozen=True):
    """The party goes back to its own entrance."""


class ToPortal(Typed, frozen=True):
    number: int


class ToEntrance(Typed, frozen=True):
    """One at random."""


class Eject(Typed, frozen=True):
    """The party is put outside."""


class Improve(Typed, frozen=True):
    """Changes a figure for good, by `steps` of an improvement. With no `heroes` to pick at random, the toucher's."""

    stat: Literal["av", "wounds", "mr", "cd", "specialist av"]
    steps: int = 1
    heroes: int = 0


class Pace(Typed, frozen=True):
    """Changes the move of random heroes for good."""

    inches: int
    heroes: int
    slower: bool = False


class LoseGoodie(Typed, frozen=True):
    thrown: DiceText | None = None  # how far off it lands, if it is not gone for good


class Slay(Typed, frozen=True):
    """The toucher falls, unless mr saves them."""


class Ordeal(Typed, frozen=True):
    wounds: DiceText
    mr: int


class Shock(Typed, frozen=True):
    radius: int
    wounds: int


class Branch(Struct, frozen=True, forbid_unknown_fields=True):
    first: int
    last: int
    effect: "Outcome"


class Gamble(Typed, frozen=True):
    die: int
    branches: tuple[Branch, ...]


Outcome = (
    Nothing | Critters | Wander | Pit | Explosion | Gold | Goodies | NewToken | Fee | HealAll | Teleport | SendHome
) | (ToPortal | ToEntrance | Eject | Improve | Pace | LoseGoodie | Slay | Ordeal | Shock | Gamble)


# Spells.


class Bolt(Typed, frozen=True):
    """A magical attack on one target, or on a square of this `side`. With no `reach`, on anything in sight."""

    element: Element
    av: int
    die: int
    wounds: int
    side: int = 0
    nearest: int = 0
    reach: int | None = None


class Unlock(Typed, frozen=True):
    av: int
    die: int
    reach: int


class Transform(Typed, frozen=True):
    av: int
    die: int
    reach: int
    tier_die: int
    branches: tuple[Branch, ...]


class Quicken(Typed, frozen=True):
    reach: int
    dv: int
    wounds: int
    wounds_again: int


class Shield(Typed, frozen=True):
    reach: int
    dv_at_once: int
    dv: int


SpellEffect = Bolt | Unlock | Transform | Quicken | Shield


# What critters are, and what goodies give. Where a critter's own effect leaves a figure at 0, its trait's stands.


class Bows(Typed, frozen=True):
    one_in: int


class Flies(Typed, frozen=True):
    through_walls: bool = False


class Walks(Typed, frozen=True):
    on: tuple[Liquid, ...]


class Undead(Typed, frozen=True):
    """Can be banished."""


class Poison(Typed, frozen=True):
    av: int
    die: int
    wounds: int = 1


class Tongue(Typed, frozen=True):
    av: int
    die: int
    reach: int
    bonus: int


class AsHeroes(Typed, frozen=True):
    race: str
    goodies: int


class Regenerates(Typed, frozen=True):
    wounds: int


class Immune(Typed, frozen=True):
    to: Element | Literal["weapon"]


class Casts(Typed, frozen=True):
    av: int = 0
    die: int = 0
    spells: tuple[str, ...] = ()  # keys of the rulebook's spells; none means any


class Gaze(Typed, frozen=True):
    av: int
    die: int
    reach: int


class Breath(Typed, frozen=True):
    av: int
    die: int
    wounds: int
    side: int = 0
    reach: int = 0


class Tax(Typed, frozen=True):
    gold: int
    flees_after: int


class Blow(Typed, frozen=True):
    """An ordinary attack that reaches further, or hurts more."""

    reach: int = 1
    wounds: int = 1


class Silver(Typed, frozen=True):
    """Hurts what plain weapons cannot."""


class Grenade(Typed, frozen=True):
    reach: int
    stray: DiceText
    side: int
    av: int
    die: int
    wounds: int
    resisted: int  # the wounds, if mr saves


class Heals(Typed, frozen=True):
    """As a cleric does."""


TraitEffect = (Bows | Flies | Walks | Undead | Poison | Tongue | AsHeroes | Regenerates | Immune | Casts) | (
    Gaze | Breath | Tax | Blow
)
GoodiePower = Silver | Poison | Bolt | Grenade | Heals | Walks | Flies | SendHome


# How a scenario is won.


class MostGold(Typed, frozen=True):
    ends: Literal["no-tokens", "first-out"]


class CarryOut(Typed, frozen=True):
    """The flag."""


class LastStanding(Typed, frozen=True):
    """Every other party is wiped out."""


class KillEvil(Typed, frozen=True):
    tier: Tier
    guards: Tier
    bonus: int  # to av and dv
    move: int


Victory = MostGold | CarryOut | LastStanding | KillEvil
