"""Dungeons built from a box of reusable pieces."""

import json
import re
from collections import Counter
from functools import cache
from importlib.resources import files
from itertools import product

import pytest
from referee import Referee

import delvekit
from delvekit import DelvekitError, Settings, check, generate, restock
from delvekit.layouts.file import decode, encode
from delvekit.layouts.tile_sets import load_tile_set, pooled

CASES = [
    *product((2, 3, 4), [("standard",)], range(3)),
    *product((5, 6), [("standard", "expansion")], range(2)),
    *product((2, 4), [("blocks",)], range(2)),
    *product((2, 3), [("express",)], (2,)),
    *product((3,), [("express",), ("standard",)], (1,), ["chasm"]),
]
STANDARD = files("delvekit.templates").joinpath("tilesets/standard.toml").read_text(encoding="utf-8")


@cache
def saved(players, tiles, seed, plan=None):
    scenario = "basic" if seed == 1 else "crusade"
    settings = Settings(players=players, tiles=tiles, seed=seed, scenario=scenario, vault=seed == 2, plan=plan)
    return json.loads(encode(generate(settings)))


def laid_out(piece, at):
    """A piece's cells and walls on the table, as points at their middles, by turning it about its own centre."""
    width, height = piece["width"], piece["height"]
    cells = [complex(x + 0.5, y + 0.5) for x in range(width) for y in range(height)]
    sides = {
        "north": [complex(n + 0.5, 0) for n in range(width)],
        "south": [complex(n + 0.5, height) for n in range(width)],
        "west": [complex(0, n + 0.5) for n in range(height)],
        "east": [complex(width, n + 0.5) for n in range(height)],
    }
    walls = {point for side in piece.get("walls", []) for point in sides[side]}
    for number in at.get("down", []):
        side, start = piece["doorways"][number - 1]
        walls -= set(sides[side][start : start + 2])
    across, down = (height, width) if at["turn"] % 180 else (width, height)

    def moved(points):
        centre = complex(at["x"] + across / 2, at["y"] + down / 2)
        return [(point - complex(width, height) / 2) * 1j ** (at["turn"] // 90) + centre for point in points]

    return moved(cells), moved(walls), moved([complex(0.5, 1), complex(1.5, 1)])


def middle(*cells):
    return sum(complex(x + 0.5, y + 0.5) for x, y in cells) / len(cells)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_pick_list_and_placements_rebuild_the_dungeon(case):
    record = saved(*case)
    level, pieces, referee = record["levels"][0], {piece["label"]: piece for piece in record["pieces"]}, Referee(record)
    floor, walls, doors, shown = [], set(), set(), Counter()
    for at in level["placements"]:
        piece = pieces[at["label"]]
        cells, its_walls, door = laid_out(piece, at)
        if piece["kind"] == "door":
            doors.update(door)
        elif piece["kind"] == "overlay":
            shown.update((piece["shows"], cell) for cell in cells)
        else:
            floor += cells
            walls.update(its_walls)
    assert Counter(floor) == Counter(map(middle, referee.space))
    pairs = [((x, y), (x + u, y + v)) for x, y in referee.space for u, v in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    assert walls == {middle(*pair) for pair in pairs if referee.between(*pair) == "wall"}
    assert doors == {middle(*pair) for pair in pairs if referee.between(*pair) == "door"}
    loose = [(area["kind"], area["cells"]) for area in level["terrain"] if area["kind"] not in ("rock", "pillar")]
    loose += [(prop["name"], prop["cells"]) for prop in referee.markers("dressing")]
    wanted = Counter((name, middle(cell)) for name, cells in loose for cell in cells)
    bridged = Counter(("chasm", cell) for name, cell in wanted if name == "bridge")
    assert wanted <= shown <= wanted + bridged


@pytest.mark.parametrize("case", CASES, ids=str)
def test_no_more_of_a_piece_than_the_box_holds_and_still_fair(case):
    record = saved(*case)
    owned = Counter({piece.label: count for piece, count in pooled([load_tile_set(name) for name in case[1]])})
    assert Counter(at["label"] for at in record["levels"][0]["placements"]) <= owned
    assert Referee(record).uneven() == []


def test_floors_differ_even_turned_or_mirrored():
    def plain(points):
        left, top = min(point.real for point in points), min(point.imag for point in points)
        return frozenset(point - complex(left, top) for point in points)

    seen = set()
    for seed in range(20):
        level = generate(Settings(players=2, tiles=("standard",), seed=seed)).levels[0]
        floor = [complex(*cell) for space in level.spaces for cell in space.cells]
        views = {
            plain([(p.conjugate() if flip else p) * 1j**turn for p in floor]) for flip in (0, 1) for turn in range(4)
        }
        assert not views & seen
        seen |= views


def test_the_saved_dungeon_needs_no_set_file(tmp_path):
    (file := tmp_path / "mine.toml").write_text(STANDARD.replace('name = "standard"', 'name = "My box"'), "utf-8")
    delvekit.save(generate(Settings(players=2, seed=1, tiles=(str(file),))), tmp_path / "dungeon.json")
    file.unlink()
    dungeon = delvekit.load(tmp_path / "dungeon.json")
    assert dungeon.settings.tiles == ("My box",)
    assert check(dungeon).fair
    assert restock(dungeon, seed=1).levels[0].placements == dungeon.levels[0].placements


def test_a_piece_that_was_moved_by_hand_is_noticed():
    record = json.loads(json.dumps(saved(2, ("standard",), 0)))
    record["levels"][0]["placements"][0]["down"] = []
    assert "walls are not the dungeon's" in check(decode(json.dumps(record))).faults[0]


def test_six_players_are_sent_to_the_expansion():
    with pytest.raises(DelvekitError, match=r"tiles=\('standard', 'expansion'\)"):
        generate(Settings(players=6, seed=1, tiles=("standard",)))


def with_counts(text, counts):
    for label, count in counts.items():
        text = re.sub(rf'(label = "{label}"\n.*?count = )\d+', rf"\g<1>{count}", text, count=1, flags=re.DOTALL)
    return text.replace('name = "standard"', 'name = "small"')


@pytest.mark.parametrize(
    "counts", [{"D": 2, "S3": 1, "S4": 0, "S5": 0}, dict.fromkeys(["P1", "P2", "P3", "P4", "P6", "C", "T"], 1)]
)
def test_a_small_box_is_told_what_to_add_and_that_is_enough(tmp_path, counts):
    (file := tmp_path / "small.toml").write_text(with_counts(STANDARD, counts), "utf-8")
    settings = Settings(seed=1, tiles=(str(file),))
    with pytest.raises(DelvekitError, match=r"too small for 4 players and 12 chambers\..*it is enough: \d") as refused:
        generate(settings)
    owned = {piece.label: count for piece, count in load_tile_set(file).stock}
    added = {label: owned.get(label, 0) + int(n) for n, label in re.findall(r"(\d+) of (\w+)", str(refused.value))}
    file.write_text(with_counts(STANDARD, counts | added), "utf-8")
    assert check(generate(settings)).fair


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('kind = "room"', 'kind = "rom"', "Did you mean 'room'"),
        ("size = [4, 4]", "size = [4]", "across and down"),
        ("north = [1]", "north = [3]", "north doorway at 3"),
        ('label = "R2"', 'label = "r1"', "earlier piece has this label"),
        ('shows = "lava"', 'shows = "larva"', "Did you mean 'lava'"),
        ("count = 3", "cuont = 3", "Did you mean 'count'"),
        ("count = 3", "count = -3", "whole number"),
    ],
)
def test_a_mistake_in_a_set_is_named(tmp_path, old, new, words):
    (file := tmp_path / "set.toml").write_text(STANDARD.replace(old, new, 1), "utf-8")
    with pytest.raises(DelvekitError, match=words):
        load_tile_set(file)


def test_a_set_as_people_type_it_reads_as_the_clean_one(tmp_path):
    typed = STANDARD.replace('kind = "room"', 'Kind = " Room "').replace("size = [4, 4]", 'SIZE = "4 x 4"')
    (file := tmp_path / "set.toml").write_bytes(typed.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_tile_set(file) == load_tile_set("Standard")
