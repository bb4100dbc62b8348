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
from delvekit.systems.hero_quest.rules.advancement import advancement
from delvekit.systems.hero_quest.rules.hero import OWN, Hero
from delvekit.systems.hero_quest.rules.rulebook import PICKS, choices_for, hero_rules

HANDS, WORN = 2, 2
MOST_SKILLS, MOST_SPELLS = 8, 36  # that the sheets have room for
_MOST_VALUES = 60  # in one table or list, which keeps the hunt for suggestions quick
_NAME, _ITEM, _ANSWER = 60, 60, 160  # the most letters that the sheet has room for
_KEPT_AS_READ = ("player", "xp", "gold", "quests", "hands", "worn", "pack", "skills", "bought")
_SYNONYMS = {"defence": "defend", "training": "skills"}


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

    def ours_or_own(self, names: list[str], what: str) -> Reader:
        def one(word: str) -> str:
            before, colon, name = word.partition(":")
            if colon and folded(before) == "own" and name.strip():
                return OWN + name.strip()
            return self.known(word, names, f"one of our {what}s", f' For your own, write "{OWN} {word}".') or OWN + word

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
            **{pick: self.ours_or_own(choices_for(pick), PICKS[pick]) for pick in PICKS},
            "bought": self.ours_or_own([name for pick in PICKS for name in choices_for(pick)], "spell"),
            "skills": self.ours_or_own([skill.name for skill in advancement().skills], "skill"),
            "quests": whole(0, 999),
            "xp": number,
            "gold": number,
            "hands": _listed(str),
            "worn": _listed(str),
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
    for stat, most in advancement().highest.items():
        if hero.total(stat) > most:
            yield f"{stat} comes to {hero.total(stat)}, and the highest is {most}. Take off {hero.total(stat) - most}."
    if len(hero.worn) > WORN:
        yield f"worn lists {len(hero.worn)} things, and a hero may wear {WORN}. Move the rest to pack."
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
    for key, chosen in {**hero.magic, "skills": hero.skills}.items():
        for twice in dict.fromkeys(name for name in chosen if chosen.count(name) > 1):
            yield f"{key} lists {twice.removeprefix(OWN)} twice. Choose another."


def _training_faults(hero: Hero) -> Iterator[str]:
    """What the hero could not have learned, or could not have paid for."""
    if not (hero.race and hero.hero_class):
        if hero.points_earned and not hero.xp:
            yield _too_many_points(hero)
        return
    who = f"This {hero.race} {hero.hero_class}"
    for pick in (pick for pick in hero.magic if pick not in hero.picks):
        yield f"{who} can learn no {PICKS[pick]}s. Take out the line {pick}."
    for name in hero.bought:
        if not any(name in chosen for chosen in hero.magic.values()):
            yield f"bought lists {name.removeprefix(OWN)}, which the hero does not know. List it with its kind too."
    for skill in filter(None, map(advancement().skill_named, hero.skills)):
        if skill.race not in ("", hero.race):
            yield f"{skill.name} widens the {skill.race}’s trait. Choose another skill."
    for what, count, most in (("skills", len(hero.skills), MOST_SKILLS), ("spells", len(hero.spells), MOST_SPELLS)):
        if count > most:
            yield f"{who} has {count} {what}, and the sheet has room for {most}. Take some out."
    if hero.xp_spent <= hero.xp:
        return
    if not hero.xp:  # most likely a new hero, with a slip of the pen
        if hero.points_earned:
            yield _too_many_points(hero)
        for pick, count in hero.picks.items():
            if more := hero.picks_earned(pick):
                yield f"{who} starts with {counted(count, PICKS[pick])}, not {count + more}. Take {more} out of {pick}."
    costs = ", ".join(f"{xp} for {what}" for what, xp in hero.xp_costs.items())
    yield f"Advancing so far takes {hero.xp_spent} XP ({costs}), and xp is {hero.xp}. It counts all XP ever earned."


def _too_many_points(hero: Hero) -> str:
    allotted = sum(hero.points.values())
    return f"{allotted} points are allotted, and a new hero has {hero_rules().points}. Take off {hero.points_earned}."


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
        **{key: values[key] for key in _KEPT_AS_READ if key in values},
    )
    if reasons := [*reading.reasons, *_faults(hero, "bonus" in given), *_training_faults(hero)]:
        raise refusal(heading, map(reason, reasons))
    return hero


def load_hero(path: str | Path) -> Hero:
    return read_hero(read_user_toml(path, "hero"), f"{path} is not a legal hero:")
