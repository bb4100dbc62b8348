"""One game's words and figures for what features do. Each rule set has them in its data/features.toml."""

import math
from functools import cache
from typing import Literal

from msgspec import Struct

from delvekit.basics.reading import read_template

Score = Literal["strength", "reaction", "initiative", "willpower"]


class Harm(Struct, frozen=True, forbid_unknown_fields=True):
    """Wounds as Warhammer Quest deals them: so many D6, and so many more."""

    dice: int = 0
    plus: int = 0
    modified: bool = True  # whether Toughness or armour reduces them

    @property
    def mean(self) -> float:
        return 3.5 * self.dice + self.plus


class Trial(Struct, frozen=True, forbid_unknown_fields=True):
    """A test as Warhammer Quest asks for it."""

    score: Score
    penalty: int = 0


class Rung(Struct, frozen=True, forbid_unknown_fields=True):
    """What a game deals for a harm whose mean is no more than `up_to` wounds."""

    deals: str
    up_to: float = math.inf


class Words(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the cards quote in braces. The defaults suit a game that is played on squares."""

    monster: str  # each of these three follows "fight"
    monsters: str
    champion: str
    gold: str  # each of these four follows "take"
    riches: str
    magic: str
    weapon: str
    weaker: str  # each of these two follows "have"
    stronger: str
    healing: str  # follows "regain"
    die: str  # follows "you"
    jump: str  # follows "pass"
    drained: str  # follows "nobody can"
    empowered: str  # a whole sentence
    here: str = "in the room"
    beside: str = "beside it"
    approach: str = "Stepping next to it"
    enter: str = "Entering the room"
    tread: str = "step on it"
    cross: str = "cross it"
    gate: str = "behind the last hero to pass it"
    slowed: str = "move at half speed"
    back: str = "to the doorway by which you came into the room before this one"


class Terms(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    game: str
    rules: tuple[str, ...]  # how its tests, harm and monsters work
    scores: dict[Score, str]
    tests: tuple[str, ...]  # for no penalty, for 1, and so on. Each may quote {score}
    modified: tuple[Rung, ...]
    unmodified: tuple[Rung, ...]
    words: Words
    steps: tuple[str, ...] = ()  # in place of the usual ones
    mapped_in_guide: bool = False  # the game master's own map shows them, so features.pdf needs none
    on_squares: bool = True  # or else a feature belongs to a whole tile, and the rule set maps it

    def test(self, trial: Trial) -> str:
        return self.tests[min(trial.penalty, len(self.tests) - 1)].format(score=self.scores[trial.score])

    def harm(self, harm: Harm, scale: float = 1) -> str:
        ladder = self.modified if harm.modified else self.unmodified
        return next(rung.deals for rung in ladder if harm.mean * scale <= rung.up_to)


@cache
def read_terms(package: str) -> Terms:
    return read_template("data/features.toml", Terms, package)
