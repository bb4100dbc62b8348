"""Saved games, in one SQLite file. A tap is on the disk before any phone hears of it."""

import datetime
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from werkzeug.exceptions import NotFound, ServiceUnavailable

from delvekit.basics.errors import DelvekitError
from delvekit.game.companion.acts import Entry
from delvekit.game.companion.log import Companion
from delvekit.web.companion.deal import Deal

VERSION = 2  # which added taps, and plays those of version 1 as it did
_APPLICATION = 0x44454C56  # "DELV", which marks the file as ours
_TABLES = (
    "CREATE TABLE games (key TEXT PRIMARY KEY, title TEXT NOT NULL, played TEXT NOT NULL, summary TEXT NOT NULL,"
    " deal TEXT NOT NULL)",
    "CREATE TABLE entries (game TEXT NOT NULL, number INTEGER NOT NULL, entry TEXT NOT NULL,"
    " PRIMARY KEY (game, number))",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)
_KEY_BYTES = 16
_GAMES_IN_MEMORY = 4
_MOST_ENTRIES = 50_000
_NO_GAME = "There is no game at this link. Ask the host for the QR code."


@dataclass
class SavedGame:
    deal: Deal
    companion: Companion
    played: str  # the time of the last tap

    @property
    def summary(self) -> str:
        table = self.companion.table
        stage = "Finished" if table.ended else f"Round {table.round}"
        return f"{stage}: {', '.join(party.name for party in self.companion.parties)}"


class GameStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._games: dict[str, SavedGame] = {}  # the last used comes last
        self._lock = threading.Lock()

    def start(self, deal: Deal) -> str:
        """Gives the game's key, which is the only way to it."""
        key, game = secrets.token_urlsafe(_KEY_BYTES), SavedGame(deal, deal.companion(), _now())
        row = (key, game.companion.setting.dungeon.name, game.played, game.summary, msgspec.json.encode(deal).decode())
        with self._opened(writing=True, creating=True) as file:
            file.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", row)
        return key

    def listed(self) -> list[dict[str, Any]]:
        """The last played comes first."""
        try:
            with self._opened() as file:
                rows = file.execute("SELECT key, title, played, summary FROM games ORDER BY played DESC").fetchall()
        except NotFound:
            return []
        return [dict(zip(("key", "title", "played", "summary"), row, strict=True)) for row in rows]

    def delete(self, key: str) -> None:
        with self._opened(writing=True) as file:
            file.execute("DELETE FROM entries WHERE game = ?", [key])
            file.execute("DELETE FROM games WHERE key = ?", [key])

    @contextmanager
    def reading(self, key: str) -> Iterator[SavedGame]:
        """No tap changes the game while it is held."""
        with self._opened() as file:
            yield self._game(file, key)

    def add(self, key: str, entry: Entry) -> bool:
        """Gives whether the entry is new."""
        with self._opened(writing=True) as file:
            game = self._game(file, key)
            if len(game.companion.entries) >= _MOST_ENTRIES:
                raise DelvekitError(f"This game has reached its limit of {_MOST_ENTRIES:,} taps.")
            del self._games[key]  # it is trusted again only if all goes well
            try:
                new = game.companion.take(entry)
            except DelvekitError:
                self._games[key] = game
                raise
            if new:
                game.played, text = _now(), msgspec.json.encode(entry).decode()
                file.execute("INSERT INTO entries VALUES (?, ?, ?)", (key, len(game.companion.entries), text))
                file.execute("UPDATE games SET played = ?, summary = ? WHERE key = ?", (game.played, game.summary, key))
                file.execute(f"PRAGMA user_version = {VERSION}")  # an older Delvekit may not know this tap
                file.commit()
            self._games[key] = game
            return new

    def _game(self, file: sqlite3.Connection, key: str) -> SavedGame:
        """The file has the last word, since a second server may share it."""
        row = file.execute(
            "SELECT played, (SELECT max(number) FROM entries WHERE game = key) FROM games WHERE key = ?", [key]
        )
        if not (found := row.fetchone()):
            raise NotFound(_NO_GAME)
        game = self._games.pop(key, None)
        if not game or len(game.companion.entries) != (found[1] or 0):
            (text,) = file.execute("SELECT deal FROM games WHERE key = ?", [key]).fetchone()
            rows = file.execute("SELECT entry FROM entries WHERE game = ? ORDER BY number", [key])
            try:
                deal = msgspec.json.decode(text, type=Deal)
                entries = [msgspec.json.decode(entry, type=Entry) for (entry,) in rows]
            except msgspec.DecodeError:
                raise DelvekitError("This saved game is damaged, and cannot be opened.") from None
            game = SavedGame(deal, deal.companion(entries), found[0])
        self._games[key] = game
        for old in list(self._games)[:-_GAMES_IN_MEMORY]:
            del self._games[old]
        return game

    @contextmanager
    def _opened(self, *, writing: bool = False, creating: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. The file is made only when a game is first started."""
        with self._lock:
            try:
                if creating and not self.path.exists():
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    self.path.touch(0o600)  # it holds every game's link
                if not self.path.exists():
                    raise NotFound(_NO_GAME)
                with closing(sqlite3.connect(self.path, isolation_level=None)) as file:
                    file.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                    _require_ours(file, creating=creating)
                    yield file
                    file.commit()
            except (sqlite3.OperationalError, OSError) as error:
                cause = getattr(error, "strerror", error)
                raise ServiceUnavailable(f"The file of saved games cannot be used just now: {cause}.") from None
            except sqlite3.DatabaseError:
                raise _foreign() from None


def _require_ours(file: sqlite3.Connection, *, creating: bool) -> None:
    if not file.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        if not creating:
            raise NotFound(_NO_GAME)
        for statement in _TABLES:
            file.execute(statement)
    if file.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise _foreign()
    if file.execute("PRAGMA user_version").fetchone()[0] > VERSION:
        raise DelvekitError("The saved games are from a newer Delvekit. Update this one to open them.")


def _foreign() -> DelvekitError:
    return DelvekitError(
        "The file for saved games is damaged, or is not Delvekit's. Start `delvekit serve` with other --games."
    )


def _now() -> str:
    return datetime.datetime.now().isoformat(timespec="seconds")
