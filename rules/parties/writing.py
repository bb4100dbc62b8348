"""Writing a party file: a new one, or the changes to one whose comments, order and spelling are the user's."""

import re
import tomllib
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Table

from delvekit.basics.errors import DelvekitError
from delvekit.basics.spelling import folded
from delvekit.rules.parties.file import read_party
from delvekit.rules.parties.model import LoggedGame, Member, Party
from delvekit.rules.rulebook import Rulebook

_WIDEST_LIST = 90
_LOG_HEADING = re.compile(r"(?im)(?:^[ \t]*#.*\n)*^[ \t]*\[\[[ \t]*log[ \t]*\]\]")  # with the comments above it
_MEMBERS_HEADING = re.compile(r"(?im)^[ \t]*\[\[[ \t]*members[ \t]*\]\]")
_ENTRY_OR_COMMENT = re.compile(r"""(\s*)(?:("{3}.*?"{3}|'{3}.*?'{3}|"(?:\\.|[^"\\])*"|'[^']*')|(#[^\r\n]*))""", re.S)


def _values(member: Member) -> dict[str, Any]:
    return {
        "name": member.name,
        "class": member.hero_class,
        "race": member.race,
        "equipment": [item.entry for item in member.equipment],
        "improvements": list(member.improvements),
        "goodies": [item.entry for item in member.goodies],
        "rnd": member.rnd,
        "bought": list(member.bought),
        "dead": member.dead,
        "picture": member.picture,
        "replaces": member.replaces,
    }


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _log_values(game: LoggedGame) -> dict[str, Any]:
    """The date is text, since the page carries a party as JSON."""
    values = _given({"date": str(game.date or ""), "dungeon": game.dungeon, "won": game.won, "winner": game.winner})
    return values if game.gold is None else values | {"gold": game.gold}


def _toml(value: Any, newline: str) -> str:
    text: str = tomlkit.item(value).as_string()
    if isinstance(value, list) and len(text) > _WIDEST_LIST:
        return newline.join(["[", *(f"  {_toml(entry, newline)}," for entry in value), "]"])
    return text


def _lines(values: dict[str, Any], newline: str) -> str:
    return "".join(f"{key} = {_toml(value, newline)}{newline}" for key, value in values.items())


def party_text(party: Party, comment: str) -> str:
    top = {"name": party.name, "player": party.player, "build": party.build, "level": party.level, "games": party.games}
    tables = [top, *map(_values, party.members)]
    blocks = [_lines(_given(table), "\n") for table in tables]
    log = ["\n[[log]]\n" + _lines(_log_values(game), "\n") for game in party.log]
    return f"# {comment}\n" + "\n[[members]]\n".join(blocks) + "".join(log)


def _relisted(old: str, entries: list[str], newline: str) -> str:
    """A list of several lines with new entries. Every comment stays, beside its entry if that is still there."""
    left, lines = list(entries), ["["]
    for space, quoted, comment in _ENTRY_OR_COMMENT.findall(old):
        if quoted:
            was = tomllib.loads(f"entry = {quoted}")["entry"]
            alike = [entry for entry in left if folded(entry.partition("(")[0]) == folded(was.partition("(")[0])]
            entry = was if was in left else next(iter(alike), None)
            lines.append("" if entry is None else f"  {quoted if entry == was else _toml(entry, newline)},")
            if entry is not None:
                left.remove(entry)
        elif "\n" in space:
            lines.append(f"  {comment}")
        else:
            lines[-1] += f"  {comment}"
    return newline.join([*filter(None, lines), *(f"  {_toml(entry, newline)}," for entry in left), "]"])


def _put(table: Any, key: str, value: Any, newline: str) -> None:
    container: Any = table if isinstance(table, tomlkit.TOMLDocument) else table.value
    if written := next((each for each in table if folded(each) == key), None):
        old = container.item(written).as_string()
        if key == "bought" and isinstance(table[written], list):
            value = [*table[written], *value[len(list(filter(str.strip, table[written]))) :]]
        relist = isinstance(value, list) and "\n" in old
        table[written] = tomlkit.value(_relisted(old, value, newline) if relist else _toml(value, newline))
    elif isinstance(table, InlineTable):
        table[key] = value
    else:
        # tomlkit would add the key below any comment that heads the next member, so it joins the last value's line end.
        last = [item for name, item in container.body if name and not isinstance(item, Table | AoT)][-1].trivia
        line = f"{last.indent}{key} = {_toml(value, newline)}"
        last.trail += line + newline if last.trail.endswith("\n") else newline + line


def _with_table(text: str, key: str, values: dict[str, Any], newline: str) -> str:
    """With one more member or game, after the others and written as they are."""
    document = tomlkit.parse(text)
    written = next((each for each in reversed(list(document)) if folded(each) == key), key)
    if isinstance(others := document.get(written), Array):
        entry = tomlkit.inline_table()
        entry.update(values)
        others.append(entry)
        return document.as_string()
    block = f"[[{tomlkit.key(written).as_string()}]]{newline}{_lines(values, newline)}"
    members = list(_MEMBERS_HEADING.finditer(text))
    if key == "members" and members and (log := _LOG_HEADING.search(text, members[-1].end())):
        return text[: log.start()] + block + newline + text[log.start() :]
    return text.rstrip("\r\n") + newline * 2 + block


def updated_text(text: str, before: Party, after: Party, rulebook: Rulebook) -> str:
    """The text of a party's file, with only what has changed written anew. It is read back before it is trusted."""
    document, newline = tomlkit.parse(text), "\r\n" if "\r\n" in text else "\n"
    lists: list[Any] = [document[key] for key in document if folded(key) == "members"]
    tables = [table for each in lists for table in each]
    veterans, recruits = after.members[: len(before.members)], after.members[len(before.members) :]
    for table, old, new in zip(tables, map(_values, before.members), map(_values, veterans), strict=True):
        if before.rolled_by:
            old["goodies"] = []
        changes = [(key, value) for key, value in new.items() if value != old[key]]
        present = [folded(key) for key in table]
        for key, value in sorted(changes, key=lambda change: change[0] not in present):
            _put(table, key, value, newline)
    if after.games != before.games:
        _put(document, "games", after.games, newline)
    result = document.as_string()
    for recruit in recruits:
        result = _with_table(result, "members", _given(_values(recruit)), newline)
    for game in after.log[len(before.log) :]:
        result = _with_table(result, "log", _log_values(game), newline)
    heading = "Nothing was recorded, since the file could not be changed safely. Make the changes by hand."
    try:
        read_back = read_party(tomllib.loads(result), rulebook, heading)
    except tomllib.TOMLDecodeError:
        raise DelvekitError(heading) from None
    if _summary(read_back) != _summary(after):
        raise DelvekitError(heading)
    return result


def _summary(party: Party) -> object:
    """The order within a list is the file's own, and does not count."""
    members = [[sorted(v) if isinstance(v, list) else v for v in _values(m).values()] for m in party.members]
    return party.games, members, party.log
