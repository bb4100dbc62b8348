"""Writing a party file: a new one, or the changes to one whose comments, order and spelling are the user's."""

import re
import tomllib
from typing import Any

import tomlkit
from tomlkit.items import AoT, InlineTable, Table

from delvekit.basics.errors import DelvekitError
from delvekit.basics.spelling import folded
from delvekit.rules.parties.file import read_party
from delvekit.rules.parties.model import Member, Party
from delvekit.rules.rulebook import Rulebook

_WIDEST_LIST = 90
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
    }


def _toml(value: Any, newline: str) -> str:
    text: str = tomlkit.item(value).as_string()
    if isinstance(value, list) and len(text) > _WIDEST_LIST:
        return newline.join(["[", *(f"  {_toml(entry, newline)}," for entry in value), "]"])
    return text


def party_text(party: Party, comment: str) -> str:
    top = {"name": party.name, "player": party.player, "build": party.build, "level": party.level, "games": party.games}
    tables = [top, *map(_values, party.members)]
    blocks = ["".join(f"{key} = {_toml(value, chr(10))}\n" for key, value in t.items() if value) for t in tables]
    return f"# {comment}\n" + "\n[[members]]\n".join(blocks)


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


def updated_text(text: str, before: Party, after: Party, rulebook: Rulebook) -> str:
    """The text of a party's file, with only what has changed written anew. It is read back before it is trusted."""
    document, newline = tomlkit.parse(text), "\r\n" if "\r\n" in text else "\n"
    lists: list[Any] = [document[key] for key in document if folded(key) == "members"]
    tables = [table for each in lists for table in each]
    for table, old, new in zip(tables, map(_values, before.members), map(_values, after.members), strict=True):
        if before.rolled_by:
            old["goodies"] = []
        changes = [(key, value) for key, value in new.items() if value != old[key]]
        present = [folded(key) for key in table]
        for key, value in sorted(changes, key=lambda change: change[0] not in present):
            _put(table, key, value, newline)
    if after.games != before.games:
        _put(document, "games", after.games, newline)
    result = document.as_string()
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
    return party.games, members
