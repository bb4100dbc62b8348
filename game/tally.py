"""Counting what happens in games. All counts are whole, so tallies add up alike in any order."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from delvekit.game import events as ev
from delvekit.game.engine import Game
from delvekit.game.tempers import assumptions
from delvekit.layouts.model import Cell


@dataclass(frozen=True, slots=True)
class Result:
    """Of one game. Parties go by their entrance."""

    winner: int | None
    ending: ev.Ending
    seats: tuple[int, ...]
    tempers: Mapping[int, str]
    rounds: int
    seconds: float
    decisions: int
    fights: int
    deaths: int
    wiped_out: int
    rivals_met: bool
    rivals_fought: bool
    first_at: Mapping[int, int]  # by the site's number
    prize_at: int | None


@dataclass
class Tally:
    results: list[Result] = field(default_factory=list)
    walks: Counter[Cell] = field(default_factory=Counter)
    fights: Counter[Cell] = field(default_factory=Counter)
    deaths: Counter[Cell] = field(default_factory=Counter)
    visits: Counter[str] = field(default_factory=Counter)  # games, by the space's id

    def merge(self, other: "Tally") -> None:
        self.results += other.results
        self.walks += other.walks
        self.fights += other.fights
        self.deaths += other.deaths
        self.visits += other.visits

    def add(self, game: Game, tempers: Mapping[int, str]) -> None:
        state, end = game.state, game.events[-1]
        assert isinstance(end, ev.GameEnded)
        party_of = [figure.side.entrance for figure in state.figures]
        walked, fallen = list[Cell](), set[int]()
        first_at, prize_at, rivals_fought, moves, goodies = dict[int, int](), None, False, 0, 0
        for event in game.events:
            if isinstance(event, ev.Moved):
                moves += 1 if event.path else 0
                walked += event.path if party_of[event.figure] else ()
            elif isinstance(event, ev.Attacked) and event.attacker is not None:
                self.fights[event.cell] += 1
                rivals_fought = rivals_fought or 0 != party_of[event.attacker] != party_of[event.target] != 0
            elif isinstance(event, ev.Placed) and party_of[event.figure]:
                walked.append(event.cell)
            elif isinstance(event, ev.Fell | ev.Died) and party_of[event.figure]:
                if isinstance(event, ev.Fell) or event.figure not in fallen:  # one who drowns does not fall first
                    self.deaths[event.cell] += 1
                fallen.add(event.figure)
            elif isinstance(event, ev.Healed):
                fallen -= {event.figure} if event.result == "revived" else set()
            elif isinstance(event, ev.GoodieMoved):
                goodies += 1 if event.how == "gained" else 0
            elif isinstance(event, ev.SiteReached):
                first_at[event.number] = event.party
                prize_at = event.number if event.prize else prize_at
        self.walks.update(walked)
        self.visits.update({state.board.space_at[cell].id for cell in set(walked)})
        kinds, rate = Counter(map(type, game.events)), assumptions().seconds
        seconds = state.turn * rate.turn + moves * rate.move + state.dice.rolls * rate.roll
        seconds += party_of.count(0) * rate.critter + goodies * rate.goodie
        result = Result(
            end.winner,
            end.ending,
            tuple(party.entrance for party in state.parties),
            tempers,
            end.round,
            seconds,
            game.decisions,
            kinds[ev.CrittersCame],
            sum(party.deaths for party in state.parties),
            kinds[ev.WipedOut],
            ev.RivalsMet in kinds,
            rivals_fought,
            first_at,
            prize_at,
        )
        self.results.append(result)
