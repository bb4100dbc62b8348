"""Every reader, on damaged copies of good files. Each reads its file, or refuses in words that a host can read."""

import copy
import json
import re
import shlex
import tomllib
from pathlib import Path

import msgspec
import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from test_check import two_rooms
from test_importing import HALLS, VAULTS

import delvekit
from delvekit import DelvekitError
from delvekit.command_lines import command_line
from delvekit.exchange.importing import read_map
from delvekit.layouts.file import decode, encode
from delvekit.layouts.tile_sets import load_tile_set
from delvekit.options import SETTINGS
from delvekit.printables.theme import load_theme, theme_text
from delvekit.rules.dice import Dice
from delvekit.rules.features.own import load_features
from delvekit.rules.house_rules import with_house_rules
from delvekit.rules.parties import load_party
from delvekit.rules.rulebook import load_rulebook
from delvekit.saving import slug
from delvekit.systems.hero_quest.rules.file import load_hero
from delvekit.table_sizes import typed_table

ROOT = Path(__file__).parents[1]
QUICK = settings(derandomize=True, database=None, deadline=None, max_examples=25, suppress_health_check=[*HealthCheck])

THEME = """
base = "moonlight"
art = { water = "#7fc98f" }
parties = [{ name = "Night Owls", colour = "#112233" }, { name = "Larks" }]
"""
TILES = """
name = "crypts"
players = 3
pieces = [
  { label = "R1", kind = "room", size = [4, 6], walls = "all", doorways = { north = [1], east = [0, 4] }, count = 2 },
  { label = "O1", name = "Pool", kind = "overlay", size = [2, 2], shows = "deep-water" },
  { label = "D", kind = "door", count = 12 },
]
"""


def example(name):
    return (ROOT / "docs" / "examples" / f"{name}.toml").read_text(encoding="utf-8")


READERS = {
    "party": (example("party-veterans"), lambda file: load_party(file, load_rulebook())),
    "hero": (example("hero"), load_hero),
    "house rules": (example("house-rules"), with_house_rules),
    "features": (example("features"), lambda file: load_features(file, "d66")),
    "theme": (THEME, lambda file: msgspec.to_builtins(load_theme(file))),
    "tile set": (TILES, load_tile_set),
}

AWKWARD = [
    *(0, -1, 1, 2, 7, 100, 10_000, 2**62, 0.5, 3.0, 1e300, True, [], {}, [[]], [{}], [0, 0], [""], {"name": 1}),
    *("", " ", "0", "-", "d0", "9d99", "9-1", "99+", "(", "x (0 left)", "²", "٣", "\x00", "\uffff", "ß" * 400, "<b>&"),
]


def slots(value):
    """Every place in a document that holds something. Long lists of cells would crowd out the rest."""
    keys = value if isinstance(value, dict) else range(len(value))[:12] if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        if not (isinstance(value, list) and isinstance(value[key], list) and key > 0):
            yield from slots(value[key])


def damage(document, rng, awkward):
    """A copy with one to three values dropped, doubled, nudged, put under another key, or replaced."""
    document = copy.deepcopy(document)
    for _ in range(rng.randint(1, 3)):
        if not (places := list(slots(document))):
            break
        (holder, key), (other, other_key) = rng.choice(places), rng.choice(places)
        harm = rng.choice(["replace", "replace", "replace", "borrow", "drop", "move", "nudge"])
        if harm == "drop":
            del holder[key]
        elif harm == "move" and isinstance(holder, list):
            holder.append(copy.deepcopy(holder[key]))
        elif harm == "move":
            holder[str(other_key)] = holder.pop(key)
        elif harm == "nudge" and isinstance(holder[key], int):
            holder[key] += rng.choice([-1, 1])
        else:
            holder[key] = copy.deepcopy(other[other_key] if harm == "borrow" else rng.choice(awkward))
    return document


def damaged(document, *more):
    return st.randoms(use_true_random=True).map(lambda rng: damage(document, rng, [*AWKWARD, *more]))


@st.composite
def mistyped(draw, text):
    """The bytes of a file with a stretch cut out, and something else in its place."""
    content = text.encode()
    start = draw(st.integers(0, len(content)))
    slip = draw(st.binary(max_size=3) | st.text('[]{}"=,.#\\\n\r“\u00a0', max_size=4).map(str.encode))
    return content[:start] + slip + content[start + draw(st.integers(0, 30)) :]


def outcome(read, *arguments):
    """What was read, or None after a decent refusal. Any other error fails the test."""
    try:
        return read(*arguments)
    except DelvekitError as error:
        assert all(0 < len(line) < 1000 for line in str(error).split("\n"))
        assert not re.search(r"[\x00-\x09\x0b-\x1f]", str(error))
        return None


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "mine.toml"


@pytest.mark.parametrize("kind", READERS)
@settings(QUICK, max_examples=70)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(file, kind, data):
    text, read = READERS[kind]
    rewritten = damaged(tomllib.loads(text), float("nan")).map(lambda document: tomlkit.dumps(document).encode())
    file.write_bytes(data.draw(rewritten | mistyped(text)))
    outcome(read, file)


@pytest.mark.parametrize("kind", READERS)
@settings(QUICK, max_examples=8)
@given(rng=st.randoms(use_true_random=True))
def test_case_spaces_and_windows_change_nothing(file, kind, rng):
    text, read = READERS[kind]
    file.write_bytes(text.encode())
    clean = read(file)
    text = re.sub(r"\b[a-z_]+(?= = )", lambda key: rng.choice([str.upper, str.title, str])(key[0]), text)
    text = re.sub(r'(?<== ")[^"\n]*', lambda value: rng.choice(["{}", " {}", "{}\u00a0 "]).format(value[0]), text)
    text = re.sub(r"(?m)(?<== )\d+$", lambda number: rng.choice(["{}", '"{}"', "{}.0"]).format(number[0]), text)
    file.write_bytes(text.replace("\n", rng.choice(["\n", "\r\n", " \t\n"])).encode(rng.choice(["utf-8", "utf-8-sig"])))
    assert read(file) == clean


@QUICK
@given(document=damaged(tomllib.loads(THEME), "#ABC", "123456", 'a "b" \\', "👨\u200d🎨"))
def test_a_theme_that_is_taken_reads_back_from_its_copy(file, document):
    file.write_bytes(tomlkit.dumps(document).encode())
    if theme := outcome(load_theme, file):
        file.write_bytes(theme_text(theme).encode())
        assert msgspec.to_builtins(load_theme(file)) == msgspec.to_builtins(theme)


@settings(QUICK, max_examples=200)
@given(damaged(two_rooms(), None, "\ud800").map(json.dumps))
def test_a_damaged_dungeon_is_refused_or_judged_and_a_sound_one_is_drawn(text):
    if dungeon := outcome(decode, text):
        assert decode(encode(dungeon).decode()) == dungeon
        assert (outcome(delvekit.draw_map, dungeon) is not None) == delvekit.check(dungeon).sound


@QUICK
@given(mistyped(json.dumps(two_rooms(), indent=1)))
def test_a_mistyped_dungeon_is_read_or_refused(file, content):
    file.write_bytes(content)
    if dungeon := outcome(delvekit.load, file):
        assert dungeon.name == json.loads(content)["name"]


@QUICK
@given((damaged(HALLS, None) | damaged(VAULTS, None)).map(json.dumps))
def test_a_damaged_map_gives_a_floor_or_is_refused(text):
    if drawing := outcome(read_map, text, "map.json"):
        assert drawing.level.spaces


@QUICK
@given(
    tenths=st.tuples(st.integers(11, 9999), st.integers(11, 9999)),
    unit=st.sampled_from(
        [("", 1), ("in", 1), ('"', 1), ("FT", 12), ("'", 12), ("m", 1 / 0.0254), ("Metres", 1 / 0.0254)]
    ),
    by=st.sampled_from(["x", "X", "×", "*", "by"]),
    space=st.sampled_from(["", " ", "\u00a0"]),
    point=st.sampled_from(".,"),
    twice=st.booleans(),
)
def test_a_table_size_is_read_however_it_is_spelt(tenths, unit, by, space, point, twice):
    (spelling, inches), (width, depth) = unit, (f"{side / 10:g}".replace(".", point) for side in tenths)
    typed = space.join(["", width, spelling * twice, by, depth, spelling])
    assert typed_table(typed).inches == pytest.approx([side / 10 * inches for side in tenths])


@settings(QUICK, max_examples=150)
@given(st.lists(st.sampled_from([*"0139xd+-.,/'\" ½²٣", "ft", "cm", "30", "x44"]), max_size=8).map("".join))
def test_any_text_is_a_size_a_roll_or_a_seed_or_is_refused(text):
    if size := outcome(typed_table, text):
        assert min(size.inches) >= 1
    if dice := outcome(Dice.parse, text):
        assert (dice.lowest, dice.highest) == (min(dice.outcomes), max(dice.outcomes))
    seed_from = SETTINGS["seed"].read
    if (seed := outcome(seed_from, text)) is not None:
        assert seed_from(str(seed)) == seed


@QUICK
@given(st.text())
def test_any_name_gives_a_plain_file_name_and_a_command_that_reads_back(name):
    assert re.fullmatch(r"\w+(-\w+)*", slug(name))
    assert len(slug(name).encode()) <= 200
    assert shlex.split(command_line(["--name", name])) == ["--name", name]
