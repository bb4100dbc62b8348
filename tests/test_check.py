"""`delvekit check` on files that were damaged in one way each."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import delvekit
from delvekit.cli import main
from delvekit.layouts.file import encode

FIXTURES = sorted((Path(__file__).parent / "fixtures").glob("version-*.json"))


def box(x, y, width, height):
    return [[x + across, y + down] for across in range(width) for down in range(height)]


def doorway(x, y, kind="door"):
    return {"kind": kind, "edges": [[[x, y], [x + 1, y]], [[x, y + 1], [x + 1, y + 1]]]}


def two_rooms():
    """Stairs, two chambers and more stairs in a row."""
    level = {
        "spaces": [
            {"id": "S1", "kind": "entry", "cells": box(0, 2, 3, 2)},
            {"id": "A", "kind": "chamber", "cells": box(3, 0, 6, 6)},
            {"id": "B", "kind": "chamber", "cells": box(9, 0, 6, 6)},
            {"id": "S2", "kind": "entry", "cells": box(15, 2, 3, 2)},
        ],
        "links": [doorway(2, 2), doorway(8, 2), doorway(14, 2)],
        "terrain": [],
        "markers": [
            {"kind": "entrance", "number": 1, "cells": [[0, 2], [0, 3]]},
            {"kind": "entrance", "number": 2, "cells": [[17, 2], [17, 3]]},
            {"kind": "encounter", "cells": [[6, 2]]},
        ],
    }
    head = {"format": "delvekit-dungeon", "version": 1, "name": "Row", "settings": {"players": 2}}
    return {**head, "table": {"width": 18, "height": 6}, "levels": [level]}


def run_check(tmp_path, content, *flags):
    file = tmp_path / "dungeon.json"
    file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    result = CliRunner().invoke(main, ["check", str(file), *flags])
    assert result.exception is None or isinstance(result.exception, SystemExit)
    return result


def test_an_unfair_dungeon_fails_only_when_strict(tmp_path):
    result = run_check(tmp_path, two_rooms())
    assert result.exit_code == 0
    # Six steps and a door from one end; eleven steps and two doors from the other.
    assert "12.0   23.0   11.0    2.0   over" in result.output
    assert "need 1 loops" in result.output
    assert run_check(tmp_path, two_rooms(), "--strict").exit_code == 1


def test_an_archway_puts_the_encounter_in_sight(tmp_path):
    record = two_rooms()
    assert "in sight" not in run_check(tmp_path, record).output
    record["levels"][0]["links"][0]["kind"] = "open"
    assert "Entrance 1 has an encounter token in sight" in run_check(tmp_path, record).output


def rock(cells):
    return {"kind": "rock", "passable": False, "opaque": True, "cells": cells}


DAMAGE = {
    "overlap": lambda level: level["spaces"][1]["cells"].append([9, 0]),
    "hangs off": lambda level: level["spaces"][1]["cells"].append([3, -1]),
    "not one stretch": lambda level: level["spaces"][1]["cells"].append([0, 0]),
    "have the id": lambda level: level["spaces"][1].update(id="B"),
    "simple ring": lambda level: level["spaces"][1].update(outline=[[3, 0], [9, 6], [9, 0], [3, 6]]),
    "touches the wall": lambda level: level["spaces"][1].update(outline=[[3, 0], [6.6, 0], [6.6, 6], [3, 6]]),
    "two spaces share": lambda level: level["links"].append(doorway(5, 0)),
    "share the edge": lambda level: level["links"].append(doorway(8, 2, "open")),
    "straight stretch": lambda level: level["links"][1]["edges"].pop(),
    "cannot be reached": lambda level: level["links"].pop(1),
    "narrows to one square": lambda level: level["terrain"].append(rock(box(5, 0, 1, 5))),
    "off the floor": lambda level: level["markers"][2].update(cells=[[0, 0]]),
    "in a doorway": lambda level: level["markers"][2].update(cells=[[8, 2]]),
    "blocked square": lambda level: level["terrain"].append(rock([[6, 2]])),
    "share the square": lambda level: level["markers"].append({"kind": "chest", "cells": [[6, 2]]}),
    "not numbered": lambda level: level["markers"][1].update(number=3),
    "1 entrance for 2": lambda level: level["markers"].pop(1),
    "0 entrances for 2": lambda level: level["markers"].clear(),
    "entry space of its own": lambda level: level["markers"][0].update(cells=[[4, 4]]),
    "6 free squares": lambda level: level["spaces"][0]["cells"].remove([1, 3]),
    "is sealed, yet": lambda level: level["spaces"][2].update(sealed=True),
}


@pytest.mark.parametrize("words", DAMAGE)
def test_damage_is_named(tmp_path, words):
    record = two_rooms()
    DAMAGE[words](record["levels"][0])
    result = run_check(tmp_path, record)
    assert (result.exit_code, words in result.output) == (1, True), result.output
    with pytest.raises(delvekit.DelvekitError, match="unsound"):
        delvekit.save(delvekit.load(tmp_path / "dungeon.json"), tmp_path / "copy.json")
    assert not (tmp_path / "copy.json").exists()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"[1, 2]", "not a valid dungeon"),
        (b'{"rects": []}', "not a Delvekit dungeon"),
        (b'{"a":' * 100_000, "nested too deeply"),
        (b" " * 8_000_001, "too large"),
        (json.dumps(two_rooms()).encode("utf-16"), "UTF-8"),
        ({**two_rooms(), "version": 2}, "Upgrade"),
        ({**two_rooms(), "name": "bell\a"}, "$.name"),
        ({**two_rooms(), "table": {"width": "wide", "height": 6}}, "$.table.width"),
    ],
    ids=range(9),
)
def test_a_bad_file_gets_a_line_with_the_cause(tmp_path, content, words):
    result = run_check(tmp_path, content)
    assert result.exit_code == 1
    assert words in result.output
    assert len(result.output.splitlines()) == 1


def holds(whole, part):
    """Whether all that a record says is in another, which may have gained keys."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda file: file.stem)
def test_a_saved_file_of_every_version_opens_whole(tmp_path, fixture):
    clean = fixture.read_bytes()
    assert holds(json.loads(encode(delvekit.load(fixture))), json.loads(clean))
    # The gaps of Room Decks are only reported, and DungeonCrawl's first files have a door at the foot of each stair.
    fair = "double-decker" in fixture.name or "hero-quest" in fixture.name
    result = run_check(tmp_path, clean, *(["--strict"] if fair else []))
    assert result.exit_code == 0
    assert run_check(tmp_path, b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n")).output == result.output


def corridor_game(length, **tokens):
    """Two flights of stairs with open ways, at the ends of a straight passage."""
    end = 3 + length
    level = {
        "spaces": [
            {"id": "S1", "kind": "entry", "cells": box(0, 0, 3, 2)},
            {"id": "A", "kind": "chamber", "cells": box(3, 0, length, 2)},
            {"id": "S2", "kind": "entry", "cells": box(end, 0, 3, 2)},
        ],
        "links": [doorway(2, 0, "open"), doorway(end - 1, 0, "open")],
        "markers": [
            {"kind": "entrance", "number": 1, "cells": [[0, 0], [0, 1]]},
            {"kind": "entrance", "number": 2, "cells": [[end + 2, 0], [end + 2, 1]]},
            *({"kind": kind, "number": 1, "cells": [[x, 0]]} for kind, x in tokens.items()),
        ],
    }
    return {**two_rooms(), "table": {"width": end + 3, "height": 2}, "levels": [level]}


@pytest.mark.parametrize(
    ("at_the_limit", "too_near", "words"),
    [
        (corridor_game(11), corridor_game(10), "Entrance 1 is 15.0 in from a rival entrance; the least is 16"),
        (
            corridor_game(30, encounter=6),
            corridor_game(30, encounter=5),
            "5.0 in from an encounter token; the least is 6",
        ),
        (corridor_game(30, objective=14), corridor_game(30, objective=13), "Candidate 1 is 11.0 in from the stairs"),
    ],
    ids=["rival", "encounter", "candidate"],
)
def test_each_least_distance_is_held_to_the_square(tmp_path, at_the_limit, too_near, words):
    assert "the least is" not in run_check(tmp_path, at_the_limit).output
    assert words in run_check(tmp_path, too_near).output


@pytest.mark.parametrize("noun", ["a flag or lair candidate", "a rival entrance"])
def test_rock_hides_what_a_chasm_leaves_in_sight(tmp_path, noun):
    record = corridor_game(30, objective=16)
    level, across = record["levels"][0], box(10, 0, 1, 2)
    record["table"]["height"] = 4
    level["spaces"][1]["cells"] += box(7, 2, 7, 2)  # the way round
    level["terrain"] = [rock(across)]
    hidden = run_check(tmp_path, record)
    assert (hidden.exit_code, "Entrance 1 has" in hidden.output) == (0, False)
    level["terrain"] = [rock(across) | {"kind": "chasm", "opaque": False}]
    assert f"Entrance 1 has {noun} in sight" in run_check(tmp_path, record).output


@pytest.mark.parametrize(("entrances", "times"), [(4, 1), (5, 2)])
def test_the_limits_on_walks_double_from_five_entrances(tmp_path, entrances, times):
    record = two_rooms()
    rows = range(0, 3 * entrances, 3)
    record["table"]["height"] = 3 * entrances
    record["levels"][0] = {
        "spaces": [
            {"id": "A", "kind": "chamber", "cells": box(3, 0, 6, 3 * entrances)},
            *({"id": f"S{y}", "kind": "entry", "cells": box(0, y, 3, 2)} for y in rows),
        ],
        "links": [doorway(2, y) for y in rows],
        "markers": [
            *({"kind": "entrance", "number": y // 3 + 1, "cells": box(0, y, 1, 2)} for y in rows),
            *({"kind": kind, "cells": [[6, y]]} for y, kind in enumerate(("chest", "encounter", "special"))),
            *({"kind": kind, "number": 1, "cells": [[7, y]]} for y, kind in enumerate(("portal", "objective"))),
        ],
    }
    run_check(tmp_path, record)
    readings = delvekit.check(delvekit.load(tmp_path / "dungeon.json")).fairness.readings
    walks = {"loot": 2, "danger": 2, "special": 2, "portal": 2, "objective_mean": 2, "objective_nearest": 4, "rival": 4}
    limits = {key: inches * times for key, inches in walks.items()} | {"claim": 1}
    assert {reading.key: reading.limit for reading in readings} == limits
