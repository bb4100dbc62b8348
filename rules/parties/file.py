"""Reading a party file. Reading goes on past a fault, so that the user hears of them all at once."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from delvekit.basics.errors import DelvekitError
from delvekit.basics.portraits import read_portrait
from delvekit.basics.problems import Problem, Step
from delvekit.basics.reading import one_line, read_user_toml
from delvekit.basics.spelling import folded
from delvekit.rules.parties.goodies import equipped, read_item, with_rolled_goodies
from delvekit.rules.parties.legality import faults
from delvekit.rules.parties.model import Build, LoggedGame, Member, Party, party_rules
from delvekit.rules.parties.words import T, likeliest, look_up, reason, refusal
from delvekit.rules.rulebook import Rulebook

_PARTY_KEYS = ("name", "player", "build", "level", "seed", "games", "members", "log")
_MEMBER_KEYS = (
    "name",
    "class",
    "race",
    "equipment",
    "improvements",
    "goodies",
    "rnd",
    "bought",
    "dead",
    "picture",
    "replaces",
)
_LOG_KEYS = ("date", "dungeon", "won", "winner", "gold")
_MOST_LOGGED = 500
_LONGEST_LIST = 100
_LONGEST_TEXT = 120
_MOST_ENTRIES = 1000  # in all the members' lists together
_MOST_REASONS = 40  # each costs a hunt for the name that was meant


def _by_name(names: Sequence[str] | Mapping[str, Any]) -> dict[str, str]:
    return {name: name for name in names}


def improvement_names() -> dict[str, str]:
    improvements = party_rules().improvements
    return _by_name(improvements) | {other: name for name, each in improvements.items() for other in each.also}


class _TooManyFaults(Exception):
    """Not a DelvekitError, which would be noted as one more."""


class _FileTable:
    """One table of the file. What cannot be read is noted, and a likely value stands in for it."""

    def __init__(self, table: Mapping[str, Any], keys: Sequence[str], owner: str, reasons: list[Problem]) -> None:
        self.reasons, self.owner = reasons, owner
        self.values: dict[str, Any] = {}
        name = next((value for key, value in table.items() if folded(key) == "name"), None)
        if owner and isinstance(name, str):
            self.owner = (one_line(name) or owner)[:_LONGEST_TEXT]
        for written, value in list(table.items())[:_LONGEST_LIST]:
            if owner and folded(written) in _PARTY_KEYS and folded(written) not in keys:
                self.fault(f"{written} belongs to the party. Move it above the first [[members]].")
            elif key := self.known(written, _by_name(keys), "a key"):
                if key in ("members", "log") and isinstance(value, list) and isinstance(self.values.get(key), list):
                    value = self.values[key] + value
                elif key in self.values and folded(written) == key:
                    self.fault(f"{key} is given twice. Keep one.")
                self.values[key] = value

    def fault(self, words: str, *mends: Step) -> None:
        self.reasons.append(reason(words, owner=self.owner, mends=mends))
        if len(self.reasons) > _MOST_REASONS:
            raise _TooManyFaults

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except DelvekitError as error:
            self.fault(str(error))

    def known(self, word: str, known: Mapping[str, T], what: str) -> T | None:
        with self.noting():
            return look_up(word, known, what)
        guess = likeliest(word, known)
        return known[guess] if guess else None

    def text(self, key: str, *, needed: str = "") -> str:
        """`needed` is an example of a value that may not be left out."""
        value = self.values.get(key, "")
        if type(value) not in (str, int):
            self.fault(f"{key} must be text in quotes.")
            return ""
        if (line := one_line(str(value))) is None:
            self.fault(f"{key} holds a character that cannot be printed. Type it again.")
            return ""
        if len(line) > _LONGEST_TEXT:
            self.fault(f"{key} has {len(line)} characters. Shorten it to {_LONGEST_TEXT}.")
            return ""
        if needed and not line:
            self.fault(f"{key} is missing.", Step("add-line", f'{key} = "{needed}"'))
        return line

    def choice(self, key: str, known: Mapping[str, T], *, needed: bool = True) -> T | None:
        word = self.text(key, needed=next(iter(known)) if needed else "")
        return self.known(word, known, f"a {key}") if word else None

    def count(self, key: str, default: int = 0) -> int:
        if number := re.fullmatch(r"([0-9]{1,4})(\.0)?", str(self.values.get(key, default)).strip()):
            return int(number[1])
        self.fault(f"{key} must be a whole number from 0 to 9999.")
        return default

    def flag(self, key: str) -> bool:
        if not isinstance(value := self.values.get(key, False), bool):
            self.fault(f"{key} must be true or false, without quotes.")
        return value is True

    def date(self, key: str) -> datetime.date | None:
        if key not in self.values:
            return None
        value = self.values[key]
        try:
            return datetime.datetime.fromisoformat(str(value).strip()).date()
        except ValueError:
            self.fault(f"{key} must be a year, month and day, like 2026-03-14.")
            return None

    def gold(self, key: str) -> int | None:
        if key not in self.values:
            return None
        if number := re.fullmatch(r"(-?(?:[0-9]{1,6}|[0-9]{1,3},[0-9]{3}))(\.0)?", str(self.values[key]).strip()):
            return int(number[1].replace(",", ""))
        self.fault(f"{key} must be a whole number of up to six digits.")
        return None

    def words(self, key: str) -> list[str]:
        value = self.values.get(key, [])
        entries = [value] if isinstance(value, str) else value
        if isinstance(entries, list) and len(entries) <= _LONGEST_LIST and all(isinstance(e, str) for e in entries):
            return [entry for entry in entries if entry.strip()]
        self.fault(f'{key} must be a list of up to {_LONGEST_LIST} names in quotes, like ["one", "two"].')
        return []

    def improvements(self, key: str) -> tuple[str, ...]:
        names = improvement_names()
        return tuple(filter(None, (self.known(word, names, "an improvement") for word in self.words(key))))


def _member(table: _FileTable, rulebook: Rulebook) -> Member:
    name = table.text("name", needed="Brakka") or table.owner
    hero_class = table.choice("class", _by_name(rulebook.classes)) or ""
    race = table.choice("race", _by_name(rulebook.races)) or ""
    items, shop = [], {gear.name: gear for gear in party_rules().equipment}
    shop |= {gear.goodies[0]: gear for gear in shop.values() if folded(gear.goodies[0]) != folded(gear.name)}
    for word in table.words("equipment"):
        if gear := table.known(word, shop, "start-up equipment"):
            items.append(replace(equipped(gear, hero_class, rulebook), written=word))
    for word in table.words("goodies"):
        with table.noting():
            items.append(read_item(word, rulebook))
    dead, replaces = table.flag("dead"), table.text("replaces")
    improvements, bought = table.improvements("improvements"), table.improvements("bought")
    rnd, picture = table.count("rnd"), table.text("picture")
    return Member(name, hero_class, race, tuple(items), improvements, rnd, bought, dead, picture, replaces=replaces)


def read_recruit(name: str, race: str, hero_class: str, rulebook: Rulebook) -> tuple[Member, list[Problem]]:
    """As far as it can be read, and what is wrong with it. The race and the class may come in either order."""
    if folded(race) in rulebook.classes or folded(hero_class) in rulebook.races:
        race, hero_class = hero_class, race
    reasons: list[Problem] = []
    table = _FileTable({"name": name, "race": race, "class": hero_class}, _MEMBER_KEYS, "The recruit", reasons)
    return _member(table, rulebook), [replace(each, mends=()) for each in reasons]


def _logged_game(table: _FileTable) -> LoggedGame:
    date, dungeon, winner = table.date("date"), table.text("dungeon"), table.text("winner")
    return LoggedGame(date, dungeon, table.flag("won"), winner, table.gold("gold"))


def read_logged_game(content: Mapping[str, Any], heading: str) -> LoggedGame:
    reasons: list[Problem] = []
    game = _logged_game(_FileTable(content, _LOG_KEYS, "", reasons))
    if reasons:
        raise refusal(heading, reasons)
    return game


def _log(top: _FileTable, name: str) -> tuple[LoggedGame, ...]:
    tables = top.values.get("log", [])
    if not (isinstance(tables, list) and len(tables) <= _MOST_LOGGED and all(isinstance(t, dict) for t in tables)):
        top.fault(f"A log has up to {_MOST_LOGGED} games, each under a line of its own that says [[log]].")
        return ()
    games = (_logged_game(_FileTable(t, _LOG_KEYS, f"Log entry {n}", top.reasons)) for n, t in enumerate(tables, 1))
    # Someone who types an entry may well name their own party as its winner.
    return tuple(
        replace(game, won=True) if game.winner and folded(game.winner) == folded(name) else game for game in games
    )


def draft_party(content: Mapping[str, Any], rulebook: Rulebook, heading: str) -> tuple[Party, list[Problem]]:
    """The party as far as it can be read, and every reason why it is not legal. One with no members is refused."""
    reasons: list[Problem] = []
    try:
        return _draft(content, rulebook, heading, reasons)
    except _TooManyFaults:
        raise refusal(heading, [*reasons, reason("There may be more. Mend these first.")]) from None


def _draft(
    content: Mapping[str, Any], rulebook: Rulebook, heading: str, reasons: list[Problem]
) -> tuple[Party, list[Problem]]:
    top = _FileTable(content, _PARTY_KEYS, "", reasons)
    name, player, seed = top.text("name", needed="The Late Shift"), top.text("player"), top.text("seed")
    builds: dict[str, Build] = {build: build for build in get_args(Build)}
    build = top.choice("build", builds) or "points"
    level = top.choice("level", _by_name(rulebook.levels), needed=False) or "basic"
    tables = top.values.get("members")
    if not (isinstance(tables, list) and 0 < len(tables) <= _LONGEST_LIST and all(isinstance(t, dict) for t in tables)):
        mend = f"A party has up to {_LONGEST_LIST} members, each under a line of its own that says [[members]]."
        raise refusal(heading, [*reasons, reason(mend)])
    entries = sum(len(value) for table in tables for value in table.values() if isinstance(value, list))
    if entries > _MOST_ENTRIES:
        raise refusal(
            heading, [reason(f"Its members' lists have {entries} entries in all. The limit is {_MOST_ENTRIES}.")]
        )
    members = tuple(
        _member(_FileTable(table, _MEMBER_KEYS, f"Member {number}", reasons), rulebook)
        for number, table in enumerate(tables, 1)
    )
    log = _log(top, name)
    games = top.count("games", max(len(log), *(member.rnd for member in members)))
    party = Party(name, build, members, level, player, games, log=log)
    if reasons := [*reasons, *faults(party, rulebook)]:
        return party, reasons
    if rulebook.levels[level].goodies and not party.games and not any(member.goodies for member in members):
        return with_rolled_goodies(party, rulebook, folded(seed or name)), []
    return party, []


def read_party(content: Mapping[str, Any], rulebook: Rulebook, heading: str) -> Party:
    """A legal party, or an error that lists every reason under `heading`."""
    party, reasons = draft_party(content, rulebook, heading)
    if reasons:
        raise refusal(heading, reasons)
    return party


def load_party_living_or_dead(path: str | Path, rulebook: Rulebook) -> Party:
    """One that was wiped out still has its place in the league, and can recruit."""
    return read_party(read_user_toml(path, "party"), rulebook, f"{path} is not a legal party:")


def load_party(path: str | Path, rulebook: Rulebook) -> Party:
    party = load_party_living_or_dead(path, rulebook)
    if not party.living:
        raise DelvekitError(f"Every member of {party.name} is dead. Recruit, or add new [[members]] to {path}.")
    return party


def load_party_to_print(path: str | Path, rulebook: Rulebook) -> Party:
    """With its members' pictures, which lie beside the file. A party that comes by any other way opens none."""
    party = load_party(path, rulebook)

    def pictured(member: Member) -> Member:
        try:
            return replace(member, portrait=read_portrait(member.picture, Path(path).parent))
        except DelvekitError as error:
            raise DelvekitError(f"{path}, {member.name}: {error}", cause="damaged-file") from None

    return replace(party, members=tuple(pictured(m) if m.picture and not m.dead else m for m in party.members))
