"""What simulated games showed of a dungeon, as data and in words. `game/` fills it in; pages and commands read it."""

from typing import Literal

from msgspec import Struct

from delvekit.basics.phrases import counted
from delvekit.layouts.model import Cell

EVEN_SPREAD = 0.05  # a gap between the best and the worst entrance that nobody at a table would notice
_RARELY = 0.02

Verdict = Literal["even", "slightly-uneven", "uneven", "unclear"]


class Share(Struct, frozen=True):
    """Of all games, from 0 to 1. `margin` is the half width of a 95% interval."""

    number: int
    wins: float
    margin: float


class Range(Struct, frozen=True):
    """The 10th, 50th and 90th percentiles."""

    low: int
    median: int
    high: int


class Candidate(Struct, frozen=True):
    number: int
    games: int  # in which someone reached it
    first: dict[int, float]  # the share of those in which each entrance's party was first
    prize_games: int  # in which it held the flag or the great evil
    wins: dict[int, float]  # each entrance's share of those


class RoomVisits(Struct, frozen=True):
    id: str
    name: str
    visited: float  # the share of games


class Heat(Struct, frozen=True):
    """Counts over all games, for each cell that has any."""

    walks: tuple[tuple[Cell, int], ...]
    fights: tuple[tuple[Cell, int], ...]
    deaths: tuple[tuple[Cell, int], ...]


class Playtest(Struct, frozen=True):
    games: int
    seed: int | str
    scenario: str
    exit: str | None
    undecided: float
    decisions: int
    verdict: Verdict
    spread: float  # the best entrance's share less the worst's
    chance_spread: float  # what equal entrances would pass only once in twenty
    entrances: tuple[Share, ...]
    seats: tuple[Share, ...]  # 1 plays first
    tempers: dict[str, float]  # the share that won, of the parties of each temper
    rounds: Range
    minutes: Range
    endings: dict[str, float]
    # Means for one game.
    fights: float
    deaths: float
    wiped_out: float
    # Shares of games.
    rivals_meet: float
    rivals_fight: float
    candidates: tuple[Candidate, ...]
    rooms: tuple[RoomVisits, ...]
    seconds_assumed: dict[str, float]
    not_played: tuple[str, ...]
    heat: Heat

    @property
    def solitaire(self) -> bool:
        return len(self.seats) == 1

    @property
    def verdict_words(self) -> str:
        if not self.solitaire:
            return self._evenness_words
        wins = f"The party wins {self.seats[0].wins:.0%} of its games."
        # With one party, "unclear" can come of few wins, which more games would not change.
        return f"{wins} {self._evenness_words}" if self.verdict in ("uneven", "slightly-uneven") else wins

    @property
    def _evenness_words(self) -> str:
        best = max(self.entrances, key=lambda share: share.wins)
        worst = min(self.entrances, key=lambda share: share.wins)
        points = f"{self.spread * 100:.0f}"
        gap = f"entrance {best.number} wins {points} points more often than entrance {worst.number}"
        gap = gap if self.spread else "every entrance won as often"
        chance = f"{self.chance_spread * 100:.0f}"
        if self.undecided == 1:
            return "Too soon to say: no game had a winner."
        return {
            "even": f"Even: the entrances differ by {points} points, and chance alone could give {chance}.",
            "slightly-uneven": f"Nearly even: {gap}. That is more than chance, but too little to notice.",
            "uneven": f"Uneven: {gap}. Chance alone would seldom give more than {chance}.",
            "unclear": f"No bias shown: {gap}, but chance alone could give {chance}. More games would tell.",
        }[self.verdict]

    @property
    def length_words(self) -> str:
        rounds, minutes = self.rounds, self.minutes
        return (
            f"A game takes about {counted(rounds.median, 'round')}, or an estimated {minutes.median} minutes. "
            f"Eight in ten take {rounds.low} to {rounds.high} rounds, or {minutes.low} to {minutes.high} minutes."
        )

    @property
    def action_words(self) -> str:
        if self.solitaire:
            return (
                f"An average game has {self.fights:.1f} fights with critters and {self.deaths:.1f} fallen heroes. "
                f"The party is wiped out in {self.wiped_out:.0%} of games."
            )
        return (
            f"An average game has {self.fights:.1f} fights with critters and {self.deaths:.1f} fallen heroes, and "
            f"{self.wiped_out:.1f} parties are wiped out. Rivals meet in {self.rivals_meet:.0%} of games, and fight in "
            f"{self.rivals_fight:.0%}."
        )

    @property
    def room_words(self) -> str:
        rare = [f"{room.id} ({room.name})" if room.name else room.id for room in self.rooms if room.visited < _RARELY]
        return f"Hardly anyone visits: {', '.join(rare)}." if rare else "Every room gets visitors."

    @property
    def method_words(self) -> str:
        rates = ", ".join(f"{seconds:g} s a {what}" for what, seconds in self.seconds_assumed.items())
        option = f" with exit option {self.exit}" if self.exit else ""
        alone = " They ran the critters by their own tactics, not by the printed steps." if self.solitaire else ""
        games = f"{self.games:,} simulated game{'s' if self.games > 1 else ''}"
        return f"Bots played {games}{option}.{alone} Minutes assume {rates}."
