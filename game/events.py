"""What happens in a game. Figures go by the `figure` number that `Entered` gives, and parties by their entrance."""

from typing import Literal

from msgspec import Struct

from delvekit.layouts.model import Cell


class Event(Struct, frozen=True, gc=False, tag_field="event"):
    pass


class TurnBegan(Event, frozen=True, tag=True):
    round: int
    party: int


class Entered(Event, frozen=True, tag=True):
    figure: int
    name: str
    kind: str  # a hero's class, or a critter's name
    party: int | None
    cell: Cell
    facing: int  # clockwise from north
    wounds: int
    move: int = 0  # in inches


class Moved(Event, frozen=True, tag=True):
    figure: int
    path: tuple[Cell, ...]  # without the square that it left; empty if it only turned
    facing: int
    pace: Literal["walk", "run", "fly", "drift"]  # one that drifts through walls shows only where it stops


class Placed(Event, frozen=True, tag=True):
    figure: int
    cell: Cell
    cause: Literal["teleport", "dragged", "fell", "dodged", "jumped", "climbed-in", "climbed-out", "returned"]


class Left(Event, frozen=True, tag=True):
    figure: int
    cause: Literal["stairs", "ejected", "fled"]


class Initiative(Event, frozen=True, tag=True):
    party: int
    heroes_first: bool


class TokenPlaced(Event, frozen=True, tag=True):
    cell: Cell
    party: int | None  # whose hindrance token it is


class TokenTested(Event, frozen=True, tag=True):
    cell: Cell
    result: Literal["nothing", "critters", "wanders"]
    to: Cell | None = None


class CrittersCame(Event, frozen=True, tag=True):
    party: int
    name: str
    count: int
    tier: str
    cell: Cell


class Attacked(Event, frozen=True, tag=True):
    attacker: int | None  # none for a trap
    target: int
    cell: Cell
    power: str
    result: Literal["hit", "miss", "resisted", "immune"]
    attack: int
    defence: int | None
    free: bool = False


class Wounded(Event, frozen=True, tag=True):
    figure: int
    wounds: int
    left: int
    cause: str


class Fell(Event, frozen=True, tag=True):
    """A hero is mostly dead."""

    figure: int
    cell: Cell


class Died(Event, frozen=True, tag=True):
    figure: int
    cell: Cell


class Healed(Event, frozen=True, tag=True):
    healer: int | None
    figure: int
    result: Literal["healed", "revived", "spoiled", "too-late"]
    left: int


class Changed(Event, frozen=True, tag=True):
    """By a spell or a special spot."""

    figure: int
    change: Literal["shielded", "quickened", "transformed", "improved", "slowed"]
    detail: str
    left: int
    move: int | None = None  # of the new form, after Hocus Pocus


Task = Literal["disarm", "door", "container", "jump", "climb"]


class Tried(Event, frozen=True, tag=True):
    figure: int
    task: Task
    succeeded: bool
    total: int
    difficulty: int


class Helped(Event, frozen=True, tag=True):
    figure: int
    friend: int


class Opened(Event, frozen=True, tag=True):
    figure: int
    thing: str  # "door", or what the container is
    cells: tuple[Cell, ...]
    unlocked: bool  # and so empty


class TrapSprung(Event, frozen=True, tag=True):
    figure: int
    cell: Cell


class PitOpened(Event, frozen=True, tag=True):
    cells: tuple[Cell, ...]
    water: bool


class Touched(Event, frozen=True, tag=True):
    figure: int
    thing: str
    roll: str
    result: str


class GoldChanged(Event, frozen=True, tag=True):
    party: int
    amount: int
    gold: int
    cause: Literal["reward", "found", "fee", "tax", "refund"]


class GoodieMoved(Event, frozen=True, tag=True):
    figure: int
    goodie: str
    how: Literal["gained", "lost", "used"]


class SiteReached(Event, frozen=True, tag=True):
    """For the first time: a flag's site is touched, and a lair is seen."""

    party: int
    number: int
    cell: Cell
    prize: bool


class FlagMoved(Event, frozen=True, tag=True):
    bearer: int | None
    cell: Cell


class ExitChosen(Event, frozen=True, tag=True):
    entrance: int


class RivalsMet(Event, frozen=True, tag=True):
    """Two parties see each other for the first time."""

    party: int
    rival: int


class WipedOut(Event, frozen=True, tag=True):
    party: int


Ending = Literal["no-tokens", "party-out", "flag-out", "last-standing", "evil-killed", "nobody-left", "time"]


class GameEnded(Event, frozen=True, tag=True):
    round: int
    ending: Ending
    winner: int | None
    scores: dict[int, int]
