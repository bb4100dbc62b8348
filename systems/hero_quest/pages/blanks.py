"""Where everything is written on a hero's sheet, and what a hero's file writes there."""

from collections.abc import Iterator
from dataclasses import dataclass

from delvekit.printables.characters.blanks import EDGE, Blank, BlankBox, split
from delvekit.printables.paper import Paper
from delvekit.systems.hero_quest.rules.advancement import advancement
from delvekit.systems.hero_quest.rules.hero import OWN, Hero
from delvekit.systems.hero_quest.rules.rulebook import hero_rules

PORTRAIT = 78.0
HEADING, COLUMN_HEADS, PROMPT = 17.0, 11.0, 11.0  # the heights that these take
SPELL_LINES = 9  # three schools. More go on a second page
STAT_COLUMNS = ("base", "allotted", "race bonus", "total")
SPELL_COLUMNS = {"source": 5.2, "name": 10, "effect": 29, "practice": 3.6, "taken": 2.8, "spent": 2.8}
FATE_ROLLS = ("move", "attack", "defend")
_POINTS = 12  # of body or mind that can be ticked off
_SKILLS_IN_FULL = 3
_GAP, _FOOT = 9.0, 14.0
_SHARES = {"head": 94, "stats": 112, "gifts": 86, "spells": 172, "gear": 88, "about": 114}


@dataclass(frozen=True)
class Parts:
    """The box of each part of the sheet, with its heading."""

    head: BlankBox
    fate: BlankBox
    stats: BlankBox
    play: BlankBox
    gifts: BlankBox
    spells: BlankBox
    gear: BlankBox
    pack: BlankBox
    about: BlankBox


def sheet_parts(paper: Paper) -> Parts:
    unit = (paper.height - 2 * EDGE - _FOOT - _GAP * len(_SHARES)) / sum(_SHARES.values())
    bands, y = {}, EDGE
    for name, share in _SHARES.items():
        bands[name] = BlankBox(EDGE, y, paper.width - 2 * EDGE, share * unit)
        y += share * unit + _GAP
    head, fate = split(bands["head"], (1.95, 1), 12)
    stats, play = split(bands["stats"], (1, 1), 16)
    gear, pack = split(bands["gear"], (1, 1.9), 16)
    return Parts(head, fate, stats, play, bands["gifts"], bands["spells"], gear, pack, bands["about"])


def rows(box: BlankBox, count: int, below: float = HEADING) -> list[BlankBox]:
    pitch = (box.height - below) / count
    return [BlankBox(box.x, box.y + below + row * pitch, box.width, pitch) for row in range(count)]


def stat_cells(row: BlankBox) -> list[BlankBox]:
    """The stat's name, and then its columns."""
    return list(split(row, (1.35, 1, 1, 1, 1), 4))


def spell_cells(row: BlankBox) -> dict[str, BlankBox]:
    return dict(zip(SPELL_COLUMNS, split(row, list(SPELL_COLUMNS.values()), 5), strict=True))


def _who(parts: Parts) -> Iterator[Blank]:
    x, y, width, height = parts.head
    lines = rows(BlankBox(x + PORTRAIT + 9, y, width - PORTRAIT - 9, height), 3, 24)
    yield Blank("name", "Hero’s name", lines[0])
    race, calling = split(lines[1], (1, 1.5), 8)
    yield Blank("race", "Race", race)
    yield Blank("class", "Class", calling)
    yield Blank("player", "Player", lines[2])
    x, y, width, _ = parts.fate
    *rolls, used = split(BlankBox(x + 6, y + 23, width - 12, 40), (1, 1, 1, 0.75), 4)
    for roll, box in zip(FATE_ROLLS, rolls, strict=True):
        yield Blank(f"fate {roll}", roll.title(), box, boxed=True)
    yield Blank("fate used", "Used", used, ticks=1)


def _play(parts: Parts) -> Iterator[Blank]:
    lost, earned = rows(parts.play, 2)
    for stat, box in zip(("body", "mind"), split(lost._replace(height=lost.height - 14), (1, 1), 5), strict=True):
        yield Blank(f"{stat} lost", f"{stat.title()} lost", box, ticks=_POINTS)
    boxes = split(earned._replace(y=earned.y - 8, height=earned.height + 8), (1, 1, 1, 1), 5)
    for label, box in zip(("XP", "XP spent", "Gold", "Quests"), boxes, strict=True):
        yield Blank(label.lower(), label, box, boxed=True)
    for label, box in zip(("Race trait", "Class gift", "Training"), rows(parts.gifts, 3, 12), strict=True):
        yield Blank(label.lower(), label, box)


def _carried(parts: Parts) -> Iterator[Blank]:
    for (name, label), box in zip(
        {"hand 1": "Hand", "hand 2": "Hand", "worn 1": "Worn", "worn 2": "Worn"}.items(),
        rows(parts.gear, 4, 12),
        strict=True,
    ):
        yield Blank(name, label, box)
    places = [box for column in split(parts.pack, (1, 1), 10) for box in rows(column, 4, 12)]
    size = hero_rules().pack
    for number, box in enumerate(places[: size + 1], 1):
        yield Blank(f"pack {number}", f"{number}" + (" (Brigandine)" if number > size else ""), box)
    yield Blank("herbs", "Herbs (elf)", places[-1])


def spell_blanks(box: BlankBox, numbers: range) -> Iterator[Blank]:
    for number, row in zip(numbers, rows(box, len(numbers), HEADING + COLUMN_HEADS), strict=True):
        yield from (Blank(f"spell {number} {part}", "", spell_cells(row)[part]) for part in list(SPELL_COLUMNS)[:3])


def _training(hero: Hero) -> str:
    """Each skill with its rule, while there is room."""
    skills = [(name.removeprefix(OWN), advancement().skill_named(name)) for name in hero.skills]
    if len(skills) > _SKILLS_IN_FULL:
        return ", ".join(name for name, _ in skills)
    return " ".join(f"{name}: {skill.text}" if skill else f"{name}." for name, skill in skills)


def ruled_blanks(parts: Parts) -> Iterator[Blank]:
    """All but the stats and the spells' ticks, which stand under the heads of columns."""
    yield from (*_who(parts), *_play(parts))
    yield from spell_blanks(parts.spells, range(1, SPELL_LINES + 1))
    yield from _carried(parts)
    places = [box for row in rows(parts.about, 3) for box in split(row, (1, 1), 16)]
    for key, box in zip(hero_rules().prompts, places, strict=True):
        yield Blank(f"about {key}", "", box._replace(y=box.y + PROMPT, height=box.height - PROMPT - 2))


def entries_of(hero: Hero | None) -> dict[str, str]:
    """By the name of the blank. Even an empty sheet has the base stats."""
    rules = hero_rules()
    entries = {f"{stat} base": str(base) for stat, base in rules.base.items()}
    if not hero:
        return entries
    race = rules.races[hero.race]
    entries |= {
        "name": hero.name,
        "player": hero.player,
        "race": hero.race.title(),
        "class": rules.class_title(hero.hero_class),
        "race trait": f"{race.trait}. {race.text}",
        "class gift": rules.classes[hero.hero_class].gift,
        "training": _training(hero),
        "xp": str(hero.xp or ""),
        "xp spent": str(hero.xp_spent or ""),
        "quests": str(hero.quests or ""),
        "gold": str(hero.gold or ""),
        f"{hero.bonus} race bonus": "+1",
    }
    entries |= {f"{stat} allotted": f"+{points}" for stat, points in hero.points.items()}
    # A total that is not yet final would have to be crossed out.
    if not hero.points_left:
        entries |= {f"{stat} total": str(hero.total(stat)) for stat in rules.base}
    for number, spell in enumerate(hero.spells, 1):
        for part, words in (("source", spell.source), ("name", spell.name), ("effect", spell.text)):
            entries[f"spell {number} {part}"] = words
    for place, things in (("hand", hero.hands), ("worn", hero.worn), ("pack", hero.pack)):
        entries |= {f"{place} {number}": advancement().described(thing) for number, thing in enumerate(things, 1)}
    return entries | {f"about {key}": answer for key, answer in hero.about.items()}
