"""Hold the printed charts against a second transcription, taken from the rule texts and not from the templates.

Each file in transcriptions/ is a list of passages. A passage has a heading, and then its rows in printed order:

    [cards] Start … End + word, word     cards.pdf from Start to End, where those words count as figures too
    [cards] Title                        the whole card of that title
    | d20                                the figures before the first row
    9 Orcs | 2d4 6 4 3 d6                a row's opening words, and every figure from there to the next row

"Two", "twice" and "double" are read as 2, and so on; "one" is too common a word to count. `?` stands for a figure that
is Delvekit's own, and `*` for a row of them. Under [data], a row is the path to a figure that is never printed.
Under [counted], it is something that the test counts.
"""

import re
import tomllib
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pytest
from saved import kit_of, made, pages_of, record_of, space_at

FIGURE = r"[+−]?(?:[ad]v|\d*d)?\d+½?(?:[–+−×]\d+)?[+″°]?|[½–]"
COUNTING = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
SPELT = {word: str(number) for number, word in enumerate(COUNTING, 2)}
SPELT |= {"fifty": "50", "twice": "2", "double": "2", "half": "½", "halves": "½"}
# A card's title is the line above one of these.
SUBTITLE = r"1 square ·|\d × \d ·|Battle level _|Double-decker ·|X\d ·|Beginner (?:and|play)|Advanced play|Stands in"


class Passage(NamedTuple):
    rule_set: str
    source: str
    place: str
    words: list[str]
    rows: list[tuple[str, str]]


def passages(*, printed):
    found = []
    for path in sorted(Path(__file__).with_name("transcriptions").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if heading := re.fullmatch(r"\[(\w+)\] (.+?)(?: \+ (.+))?", line):
                source, place, words = heading.groups()
                found.append(Passage(path.stem, source, place, words.split(", ") if words else [], []))
            elif line and not line.startswith("#"):
                label, figures = line.split("|")
                found[-1].rows.append((label.strip(), " ".join(figures.split())))
    chosen = [passage for passage in found if (passage.source not in ("data", "counted")) == printed]
    return [pytest.param(passage, id=f"{passage.rule_set}: {passage.place}") for passage in chosen]


@cache
def flooded():
    """A guide gives the rules for water only if its dungeon has some."""
    for seed in range(1, 40):
        dungeon = made("dungeoncrawl", seed, players=2, portals=3)
        if all(kind in str(record_of(dungeon)) for kind in ("deep-water", "shallow-water")):
            return dungeon
    raise AssertionError("No dungeon has both kinds of water")


def two_levels():
    return made("double-decker", 1, players=1, board="6x6", features=True)


def kit(rule_set):
    """Small dungeons, printed in the quickest way."""
    plain = {"theme": "ink-saver"}
    match rule_set:
        case "dungeoncrawl":
            return kit_of(flooded(), walls="poster", **plain)
        case "room-decks":
            return kit_of(made(rule_set, 1, objective="Sweet Water"), walls="flat", backs="duplex", **plain)
        case "hero-quest":
            return kit_of(made(rule_set, 1, players=1), walls="flat", **plain)
        case "double-decker" | "dungeon-features":
            return kit_of(two_levels(), all_features=True, as_written=True, **plain)


@cache
def text(rule_set, pdf):
    """On one line, with ¶ before each card's title and each sheet's footer."""
    lines = "\n".join("\n".join(page.splitlines()) for page in pages_of(kit(rule_set)[pdf]))
    return " ".join(re.sub(rf"(?m)^(?=.*\n(?:{SUBTITLE})|Print at 100%)", "¶ ", lines).split())


def find(words, within, start=0):
    found = re.compile(rf"(?<![\w–+−]){re.escape(words)}(?![\w–+])").search(within, start)
    assert found, f"“{words}” is not printed after “{within[max(start - 60, 0) : start]}”"
    return found


def printed_rows(passage, labels):
    """The text before the first label, and the text after each."""
    within = text(passage.rule_set, passage.source)
    start, _, end = passage.place.partition(" … ")
    if end:
        marks = [find(start, within)]
    else:
        card = re.search(rf"¶ {re.escape(start)} (?={SUBTITLE})[^¶]*", within)
        assert card, f"No card is called “{start}”"
        within, end = f"{card[0]} ¶", "¶"
        marks = [find(start, within)]
    for label in (*labels, end):
        marks.append(find(label, within, marks[-1].end()))
    return [within[before.end() : after.start()] for before, after in pairwise(marks)]


def figures_in(row, words):
    named = "|".join(map(re.escape, sorted([*words, *SPELT], key=len, reverse=True)))
    found = re.findall(rf"(?<!\w)(?:(?:{named})(?![\w-])|{FIGURE})", row.lower())
    return " ".join(SPELT.get(figure, figure) for figure in found)


@pytest.mark.parametrize("passage", passages(printed=True))
def test_the_printed_figures_are_those_of_the_rule_text(passage):
    rows = passage.rows if passage.rows and not passage.rows[0][0] else [("", ""), *passage.rows]
    printed = printed_rows(passage, [label for label, _ in rows[1:]])
    faults = []
    for (label, wanted), row in zip(rows, printed, strict=True):
        pattern = re.escape(wanted).replace(r"\?", r"\S+").replace(r"\*", ".*")
        if not re.fullmatch(pattern, found := figures_in(row, passage.words)):
            faults.append(f"{label}: the rules have [{wanted}], but [{found}] is printed in “{row.strip()}”")
    assert not faults, "\n".join(faults)


def numbers_in(value):
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [number for part in parts for number in numbers_in(part)]
    return [value] if type(value) in (int, float) else []


def in_template(name, path):
    """A step of the path is a key, the name of an entry in a list, or `*` for every key."""
    values = [tomllib.loads((Path(__file__).parents[1] / name).read_text(encoding="utf-8"))]
    for step in path.split("."):
        tables = [{entry["name"]: entry for entry in value} if isinstance(value, list) else value for value in values]
        values = [table[key] for table in tables for key in (table if step == "*" else [step])]
    return numbers_in(values)


def counted(rule_set):
    if rule_set == "double-decker":
        upper, lower = map(space_at, record_of(two_levels())["levels"])
        # A tile is four cells a side.
        lacking = [(len({cell[axis] for cell in upper}) - len({cell[axis] for cell in lower})) // 4 for axis in (0, 1)]
        return {"columns and rows that the lower level lacks": lacking}
    ambience, decks = text(rule_set, "ambience"), text(rule_set, "decks")
    cards, blanks = ambience.count("· Ambience ·"), len(re.findall(r"No Ambience A\d+ ·", ambience))
    doors = re.findall(r"(\d) \D+ G\d+ · Objective room", decks)
    return {
        "ambience cards": [cards - blanks],
        "blank ambience cards": [blanks],
        "doors of the objective rooms": doors,
        "sizes of objective room": [len(set(re.findall(r"· Objective room · (\d+ × \d+)", decks)))],
    }


@pytest.mark.parametrize("passage", passages(printed=False))
def test_the_figures_on_no_chart_are_those_of_the_rule_text(passage):
    if passage.source == "counted":
        found = counted(passage.rule_set)
    else:
        found = {path: in_template(passage.place, path) for path, _ in passage.rows}
    assert {label: " ".join(map(str, values)) for label, values in found.items()} == dict(passage.rows)
