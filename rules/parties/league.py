"""The league table: parties ranked by the games in their logs."""

from collections.abc import Sequence

from msgspec import Struct

from delvekit.basics.phrases import counted
from delvekit.rules.parties.model import LoggedGame, Party

TABLE_HEAD = ("Place", "Party", "Player", "Played", "Won", "Gold", "Best", "RND", "Dead")
GAMES_HEAD = ("Date", "Dungeon", "Party", "Gold", "Winner")
RANKING = "Most wins come first, then most gold."
_BLANK = "-"

Row = tuple[str, ...]


class League(Struct, frozen=True):
    """As rows of text, so that the terminal and the page say the same."""

    table: list[Row]
    games: list[Row]  # a row for each party in each game, the earliest first
    notes: list[str]


def _merit(party: Party) -> tuple[int, int]:
    return sum(game.won for game in party.log), sum(game.gold or 0 for game in party.log)


def _gold(gold: int | None) -> str:
    return _BLANK if gold is None else f"{gold:,}"


def _standing(party: Party, place: int) -> Row:
    wins, gold = _merit(party)
    best = max((game.gold for game in party.log if game.gold is not None), default=None)
    figures = len(party.log), wins, _gold(gold), _gold(best), party.rnd, len(party.members) - len(party.living)
    return str(place), party.name, party.player or _BLANK, *map(str, figures)


def _played(party: Party, game: LoggedGame) -> Row:
    winner = party.name if game.won else game.winner
    return str(game.date or _BLANK), game.dungeon or _BLANK, party.name, _gold(game.gold), winner or _BLANK


def league_of(parties: Sequence[Party]) -> League:
    """Parties that are level share a place."""
    ranked = sorted(parties, key=_merit, reverse=True)
    merits = [_merit(party) for party in ranked]
    table = [_standing(party, merits.index(merit) + 1) for party, merit in zip(ranked, merits, strict=True)]
    games = sorted((_played(party, game) for party in ranked for game in party.log), key=lambda row: row[:2])
    unlogged = [
        f"{party.name}: {counted(party.games - len(party.log), 'game')} not in the log, and not counted."
        for party in ranked
        if party.games > len(party.log)
    ]
    return League(table, games, [RANKING, *unlogged])
