"""Reading a host's own monsters and quests. Every fault is reported at once."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.options import LONGEST_NAME
from delvekit.basics.problems import Setting
from delvekit.basics.reading import one_line, read_user_toml
from delvekit.basics.spelling import folded
from delvekit.rules.house_rules.fields import Faults, Reader, icon, one_of, pick, read_table, text, whole
from delvekit.rules.parties.words import reason, refusal
from delvekit.settings.dungeon import Settings
from delvekit.settings.own_quests import MOST_DICE, MOST_OWN_GOALS, MOST_OWN_MONSTERS, MOST_POINTS, Goal, QuestMonster
from delvekit.systems.hero_quest.rules.quests import monsters

_NAME, _AIM, _RULE, _STORY = 30, 110, 200, 500  # the most letters that the pages have room for


def _yes_or_no(value: object) -> bool:
    return pick(value, {"true": True, "false": False, "yes": True, "no": False}, "true or false")


def _figure(value: object) -> str:
    from delvekit.printables.icons import whole_figure  # slow to import

    whole_figure(name := icon(value), "#000000")  # it refuses a name that no font has
    return name


_MONSTER: dict[str, Reader] = {
    "name": text(_NAME),
    "attack": whole(1, MOST_DICE),
    "defend": whole(0, MOST_DICE),
    "body": whole(1, MOST_POINTS),
    "mind": whole(0, MOST_POINTS),
    "move": whole(0, MOST_POINTS),
    "unholy": _yes_or_no,
    "boss": _yes_or_no,
    "special": text(_RULE, needed=False),
    "figure": _figure,
}
_USUAL_MONSTER: dict[str, Any] = {"mind": 1, "move": 6, "figure": ""}
_QUEST: dict[str, Reader] = {
    "name": text(2 * _NAME),
    "aim": text(_AIM),
    "story": text(_STORY),
    "goal": text(_RULE),
    "ending": text(_STORY, needed=False),
    "hidden": _yes_or_no,
    "captive": text(_NAME, needed=False),
    "boss": text(_NAME, needed=False),
}


def _entries(
    tables: object, kind: str, readers: Mapping[str, Reader], needed: tuple[str, ...], most: int, faults: Faults
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each entry that is whole, with the words that name it in a fault."""
    tables = [tables] if isinstance(tables, dict) else tables
    if not isinstance(tables, list) or len(tables) > most:
        faults.add(kind, f"give up to {most}, each under a heading [[{kind}]].")
        return
    for number, table in enumerate(tables, 1):
        where, before = f"{kind} {number}", len(faults.found)
        if isinstance(table, dict):
            table = {"defend" if folded(key) == "defence" else key: value for key, value in table.items()}
            if lacking := [key for key in needed if key not in map(folded, table)]:
                faults.add(where, f"it needs {' and '.join(lacking)}.")
        values = read_table(table, readers, f"a key of a {kind}", where, faults)
        if len(faults.found) == before:
            yield where, values


def load_quests(path: str | Path) -> tuple[tuple[QuestMonster, ...], tuple[Goal, ...]]:
    faults = Faults()
    headings = dict.fromkeys(("monster", "quest"), lambda tables: tables)
    content = read_table(read_user_toml(path, "quests"), headings, "a heading", "the file", faults)
    own: dict[str, QuestMonster] = {}
    needed = ("name", "attack", "defend", "body")
    for where, values in _entries(content.get("monster", []), "monster", _MONSTER, needed, MOST_OWN_MONSTERS, faults):
        monster = QuestMonster(**(_USUAL_MONSTER | values))
        if folded(monster.name) in map(folded, [*own, *monsters()]):
            faults.add(where, f"another monster is called {monster.name}. Choose a new name.")
        own[monster.title] = monster
    bosses = [monster.name for monster in (*own.values(), *monsters().values()) if monster.boss]
    goals, monsters_read = [], not faults.found
    needed = ("name", "aim", "story", "goal")
    for where, values in _entries(content.get("quest", []), "quest", _QUEST, needed, MOST_OWN_GOALS, faults):
        if values.get("boss") and monsters_read:
            with faults.at(where):
                values["boss"] = one_of(bosses, "a monster with boss = true")(values["boss"])
        goals.append(Goal(found=values.pop("goal"), **values))
    if not (faults.found or own or goals):
        faults.add("the file", "it has no [[monster]] and no [[quest]].")
    if faults.found:
        raise refusal(f"{path} cannot be used:", map(reason, faults.found))
    return tuple(own.values()), tuple(goals)


def with_own_quests(settings: Settings) -> Settings:
    """The settings with the host's file read into them."""
    if not settings.quest_file or settings.own_monsters or settings.own_goals:
        return settings
    if len(name := Path(settings.quest_file).name) > LONGEST_NAME or one_line(name) is None:
        raise DelvekitError(Setting("quest_file"), f" needs a plain file name of up to {LONGEST_NAME} characters.")
    own_monsters, own_goals = load_quests(settings.quest_file)
    return replace(settings, quest_file=name, own_monsters=own_monsters, own_goals=own_goals)
