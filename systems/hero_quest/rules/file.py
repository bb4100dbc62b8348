"""Reading a hero's file. Reading goes on past a fault, so that the player hears of them all at once."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from delvekit.basics.errors import DelvekitError
from delvekit.basics.phrases import counted
from delvekit.basics.reading import read_user_toml
from delvekit.basics.spelling import folded
from delvekit.rules.house_rules.fields import Reader, text, whole
from delvekit.rules.parties.words import likeliest, look_up, reason, refusal
from delvekit.systems.hero_quest.rules.hero import OWN, Hero
from delvekit.systems.hero_quest.rules.rulebook import PICKS, choices_for, hero_rules

HANDS = 2
_MOST_VALUES = 60  # in one table or list, which keeps the hunt for suggestions quick
_NAME, _ITEM, _ANSWER = 60, 60, 160  # the most letters that the sheet has room for
_SYNONYMS = {"defence": "defend"}


class _Reading:
    """What cannot be read is noted. A likely value stands in for it, so that the rest can still be judged."""

    def __init__(self) -> None:
        self.reasons: list[str] = []

    def known(self, word: str, names: Iterable[str], what: str, hint: str = "") -> str:
        choices = {name: name for name in names}
        try:
            return look_up(word, choices, what)
        except DelvekitError as error:
            self.reasons.append(f"{error}{hint}")
            return likeliest(word, choices) or ""

    def table(self, table: object, readers: Mapping[str, Reader], what: str) -> dict[str, Any]:
        """Each key that is given, with None for a value that cannot be read."""
        if not isinstance(table, dict) or len(table) > _MOST_VALUES:
            raise DelvekitError(f"this must be a short table, such as {{ {next(iter(readers))} = ... }}.")
        values: dict[str, Any] = {}
        for typed, value in table.items():
            if "race" not in readers and folded(typed) in map(folded, self.readers()):
                self.reasons.append(f"{typed} is not {what}. Move it above the first heading in square brackets.")
            elif key := self.known(_SYNONYMS.get(folded(typed)) or typed, readers, what):
                if key in values:
                    self.reasons.append(f"{key} is given twice. Keep one.")
                try:
                    values[key] = readers[key](value)
                except DelvekitError as error:
                    self.reasons.append(f"{key}: {error}")
                    values[key] = None
                except (ValueError, RecursionError):
                    self.reasons.append(f"{key}: this value is too large to read. Shorten it.")
                    values[key] = None
        return values

    def choice(self, names: Iterable[str], what: str) -> Reader:
        return lambda value: self.known(text(_NAME)(value), names, what)

    def hero_class(self, value: object) -> str:
        """`Warrior (Rogue)` is a rogue."""
        word, classes = text(_NAME)(value), hero_rules().classes
        warriors = [name for name, each in classes.items() if each.warrior]
        if folded(word) == "warrior":
            raise DelvekitError(f"a Warrior is one of three. Choose from: {', '.join(warriors)}.")
        rest = folded(word).replace("warrior", "")
        return rest if rest in warriors else self.known(word, classes, "a class")

    def picks(self, pick: str) -> Reader:
        def one(word: str) -> str:
            before, colon, name = word.partition(":")
            if colon and folded(before) == "own" and name.strip():
                return OWN + name.strip()
            what = f"one of our {PICKS[pick]}s"
            return self.known(word, choices_for(pick), what, f' For your own, write "{OWN} {word}".') or OWN + word

        return _listed(one)

    def readers(self) -> dict[str, Reader]:
        rules, number = hero_rules(), whole(0, 999_999)
        return {
            "name": text(_NAME),
            "player": text(_NAME, needed=False),
            "race": self.choice(rules.races, "a race"),
            "class": self.hero_class,
            "bonus": self.choice(rules.base, "a stat"),
            "points": lambda table: self.table(table, dict.fromkeys(rules.base, whole(0, 99)), "a stat"),
            **{pick: self.picks(pick) for pick in PICKS},
            "xp": number,
            "gold": number,
            "hands": _listed(str),
            "pack": _listed(str),
            "about": lambda table: self.table(
                table, dict.fromkeys(rules.prompts, text(_ANSWER, needed=False)), "a prompt"
            ),
        }


def _listed(read_one: Callable[[str], str]) -> Reader:
    """A reader of a list, or of one text with commas."""

    def read(value: object) -> tuple[str, ...]:
        parts = value.split(",") if isinstance(value, str) else value
        if not isinstance(parts, list) or len(parts) > _MOST_VALUES:
            raise DelvekitError('this must be a short list of names in quotes, like ["one", "two"].')
        return tuple(map(read_one, filter(None, map(text(_ITEM, needed=False), parts))))

    return read


def _faults(hero: Hero, bonus_given: bool) -> Iterator[str]:
    """Why a hero is not legal. A race or class that could not be read is empty, and is not judged."""
    rules = hero_rules()
    if (spent := sum(hero.points.values())) > rules.points:
        yield f"{spent} points are allotted, and a hero has {rules.points}. Take off {spent - rules.points}."
    if len(hero.hands) > HANDS:
        yield f"hands lists {len(hero.hands)} things, and a hero has {HANDS} hands. Move the rest to pack."
    if race := rules.races.get(hero.race):
        lines = " or ".join(f'bonus = "{stat}"' for stat in race.bonus)
        if hero.bonus not in race.bonus and (hero.bonus or not bonus_given):
            yield f"The {hero.race}’s extra point goes to {' or '.join(race.bonus)}. Write {lines}."
    if calling := rules.classes.get(hero.hero_class):
        if len(hero.pack) > (room := rules.pack + calling.extra_items):
            yield f"pack lists {len(hero.pack)} things, and this hero’s holds {room}. Leave some behind."
        if race and calling.must_cast and not hero.can_cast:
            yield (
                f"A {hero.hero_class} needs {rules.mind_to_cast} mind to cast, and this one has {hero.total('mind')}. "
                "Allot a point to mind."
            )
    for pick, chosen in hero.magic.items():
        for twice in dict.fromkeys(name for name in chosen if chosen.count(name) > 1):
            yield f"{pick} lists {twice.removeprefix(OWN)} twice. Choose another."
        if race and calling and len(chosen) > (most := hero.picks.get(pick, 0)):
            has = counted(most, PICKS[pick]) if most else f"no {PICKS[pick]}s"
            mend = f"Take {len(chosen) - most} out of {pick}." if most else f"Take out the line {pick}."
            yield f"This {hero.race} {hero.hero_class} starts with {has}, not {len(chosen)}. {mend}"


def read_hero(content: Mapping[str, Any], heading: str) -> Hero:
    """A legal hero, or an error that lists every reason under `heading`."""
    reading = _Reading()
    if len(content) > _MOST_VALUES:
        raise refusal(heading, [reason(f"It has {len(content)} keys. The limit is {_MOST_VALUES}.")])
    given = reading.table(content, reading.readers(), "a key")
    for key, example in (("name", "Brakka"), ("race", "dwarf"), ("class", "barbarian")):
        if key not in given:
            reading.reasons.append(f'{key} is missing. Add a line such as {key} = "{example}".')
    values = {key: value for key, value in given.items() if value}
    race = hero_rules().races.get(values.get("race", ""))
    hero = Hero(
        name=values.get("name", ""),
        race=values.get("race", ""),
        hero_class=values.get("class", ""),
        bonus=values.get("bonus", race.bonus[0] if race and len(race.bonus) == 1 else ""),
        points={stat: points for stat, points in values.get("points", {}).items() if points},
        magic={pick: values[pick] for pick in PICKS if pick in values},
        about={prompt: answer for prompt, answer in values.get("about", {}).items() if answer},
        **{key: values[key] for key in ("player", "xp", "gold", "hands", "pack") if key in values},
    )
    if reasons := [*reading.reasons, *_faults(hero, "bonus" in given)]:
        raise refusal(heading, map(reason, reasons))
    return hero


def load_hero(path: str | Path) -> Hero:
    return read_hero(read_user_toml(path, "hero"), f"{path} is not a legal hero:")
