"""Recording what happened in the text of a party's file. Nothing here touches the disk."""

import datetime
from dataclasses import replace

from msgspec import Struct

from delvekit.basics.errors import DelvekitError
from delvekit.basics.reading import user_toml
from delvekit.basics.spelling import folded
from delvekit.rules.parties.campaign import Events, advance
from delvekit.rules.parties.file import read_logged_game, read_party
from delvekit.rules.parties.model import LoggedGame, Party
from delvekit.rules.parties.writing import updated_text
from delvekit.rules.rulebook import Rulebook, load_rulebook


class Recorded(Struct, frozen=True):
    text: str  # of the file afterwards
    party: Party
    news: list[str]  # a sentence for each change


def record_game(
    text: str,
    events: Events,
    *,
    dungeon: str,
    date: datetime.date | str,
    winner: str | None,
    gold: int | None = None,
    rulebook: Rulebook | None = None,
) -> Recorded:
    """Advance a party by one finished game, and log it. `text` is that of its file.

    `winner` is the name of the party that won, or None. `gold` is this party's, after deaths are paid for.
    """
    rulebook, text = rulebook or load_rulebook(), text.removeprefix("\ufeff")
    before = read_party(user_toml(text, "The file", "party"), rulebook, "This is not a legal party:")
    game = result_for(before, dungeon=dungeon, date=date, winner=winner, gold=gold)
    return record_events(text, before, events, rulebook, game)


def result_for(
    party: Party, *, dungeon: str, date: datetime.date | str, winner: str | None, gold: int | None
) -> LoggedGame:
    """The next entry of a party's log, checked as one in its file would be."""
    won = folded(winner or "") == folded(party.name)
    entry = {"date": date, "dungeon": dungeon, "won": won, "winner": None if won else winner, "gold": gold}
    return read_logged_game({key: value for key, value in entry.items() if value is not None}, "Nothing was recorded:")


def record_events(text: str, before: Party, events: Events, rulebook: Rulebook, game: LoggedGame | None) -> Recorded:
    """`before` is the party that `text` holds."""
    if game and not events.game:
        raise DelvekitError("Nothing was recorded: a game in the log needs every hero's fate. Say who survived.")
    after, news = advance(before, events, rulebook)
    if (level := after.standing(rulebook)) != before.standing(rulebook):
        news.append(f"The party is now {level.name}.")
    if game:
        after = replace(after, log=(*after.log, game))
        news.append(_log_words(game))
    return Recorded(updated_text(text, before, after, rulebook), after, news)


def _log_words(game: LoggedGame) -> str:
    result = "a win" if game.won else f"a loss to {game.winner}" if game.winner else "a game with no winner"
    place = f" in {game.dungeon}" if game.dungeon else ""
    gold = "" if game.gold is None else f", with {game.gold:,} gold"
    return f"Logged {result}{place} on {game.date}{gold}."
