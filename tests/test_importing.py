"""Small maps in Watabou's and donjon's formats, imported and then judged from the saved file."""

import cmath
import json
import random
from collections import Counter

import networkx as nx
import pytest
import shapely
from click.testing import CliRunner
from pypdf import PdfReader
from referee import Referee
from saved import pages_of

import delvekit
from delvekit import DelvekitError, Settings, Table
from delvekit.cli import main
from delvekit.exchange.importing import read_map
from delvekit.importing import import_text
from delvekit.layouts.file import encode


def watabou(rects, doors=(), **more):
    """As in real files, each door is also a rectangle of one square."""
    rects = [*rects, *((x, y, 1, 1) for x, y, *_ in doors)]
    return {
        "version": "1.2.4b",
        "title": "Test Halls",
        "story": "Nobody came back.",
        "rects": [dict(zip(("x", "y", "w", "h", "rotunda"), rect, strict=False)) for rect in rects],
        "doors": [{"x": x, "y": y, "dir": {"x": u, "y": v}, "type": kind} for x, y, u, v, kind in doors],
        **more,
    }


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


# A ring of four rooms: a pillared hall, a rotunda, two overlapping rectangles, and a plain one with a secret closet.
HALLS = watabou(
    [
        (-9, -8, 3, 6),
        (-5, -8, 5, 5, True),
        (-9, -1, 4, 3),
        (-8, 0, 3, 4),
        (-4, -1, 3, 3),
        (0, -1, 3, 3),
        (-3, -2, 1, 1),
    ],
    [
        (-6, -6, 1, 0, 1),
        (-8, -2, 0, 1, 4),
        (-5, 0, 1, 0, 5),
        (-3, -3, 0, 1, 2),
        (-1, 0, 1, 0, 6),
        (-8, -9, 0, 1, 3),
        (-10, 0, -1, 0, 8),
    ],
    notes=[
        {"text": "A **bold** <key> & a\nlock", "ref": "1", "pos": {"x": -7.5, "y": -0.5}},
        {"text": "Gems.", "ref": "2", "pos": {"x": 1.5, "y": 0.5}},
    ],
    columns=points(*((x, y) for x in (-8, -7) for y in (-7, -6, -5, -4))),
    water=points((-4, 1), (-3, 1), (-3, 2)),
)

DOORS = {"d": 0x20000, "l": 0x40000, "t": 0x80000, "s": 0x100000, "p": 0x200000, "a": 0x10000, "<": 0x800000, "+": 0}


def donjon(rows, bleed=0, rooms=(), settings=(), **more):
    """Digits are rooms. The picture includes the margin."""
    width = max(map(len, rows))
    cells = [
        [2 | int(c) << 6 if c.isdigit() else 4 | DOORS[c] if c in DOORS else 0 for c in row.ljust(width)]
        for row in rows
    ]
    settings = {"name": "Test Vaults", **({"bleed": bleed} if bleed else {}), **dict(settings)}
    return {"cells": cells, "rooms": [None, *rooms], "settings": settings, **more}


VAULTS = donjon(
    [
        "",
        "     +",
        "     +",
        "     +",
        "     +",
        "     +l11111d22222",
        "       11111 22222",
        "       11111 22222",
        "       11111 22222",
        "       11111 22222",
        "       t         p",
        "       333a+++d444s55",
        "       333     444 55",
        "     <+333     444",
        "",
        "            ++",
        "",
    ],
    bleed=4,
    rooms=[
        {"id": 1, "shape": "circle", "contents": {"detail": {"monster": ["1 x Ghoul", "--", "Treasure: 3 gp"]}}},
        {"id": 2, "shape": "polygon", "polygon": 5},
        {"id": 3, "shape": "square", "doors": {"north": [{"type": "trapped", "desc": "Oak Door", "trap": "Pit"}]}},
    ],
    egress=[{"row": 1, "col": 1, "dir": "north"}],
    corridor_features={"a": {"detail": "A chandelier", "marks": [{"row": 11, "col": 12}]}},
    details={"history": "Dug by moles.", "special": None},
)

CAVE = donjon(
    [
        "",
        "  +1111      ++2222",
        " +111111+++++222222+",
        " +111111+++++222222+",
        "  111111      222222",
        "   1111+       2222",
        "    ++          ++",
        "    ++          ++",
        "   3333+       +444",
        "  333333++++++444444",
        "  333333++++++444444+",
        "   3333        4444",
        "    +",
    ],
    settings={"dungeon_layout": "Cavernous"},
)


def imported(record, widen=True, table=None, **settings):
    return import_text(json.dumps(record), "map.json", Settings(**{"seed": 1, **settings}), table, widen=widen)


def saved(dungeon):
    return json.loads(encode(dungeon))


def own_floor(dungeon):
    """The floor without the stairs that were added, and where its top left corner is."""
    cells = {cell for space in dungeon.levels[0].spaces if space.kind != "entry" for cell in space.cells}
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return {(x - left, y - top) for x, y in cells}, (left, top)


def scaled(cells, scale):
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    steps = range(scale)
    return {((x - left) * scale + u, (y - top) * scale + v) for x, y in cells for u in steps for v in steps}


def rect_cells(record):
    return {(r["x"] + u, r["y"] + v) for r in record["rects"] for u in range(r["w"]) for v in range(r["h"])}


def ground(dungeon, kind):
    return {cell for area in dungeon.levels[0].terrain if area.kind == kind for cell in area.cells}


def room_at(dungeon, x, y):
    """By widened squares from the corner of the map's own floor."""
    left, top = own_floor(dungeon)[1]
    return next(space for space in dungeon.levels[0].spaces if (x + left, y + top) in space.cells)


@pytest.fixture(scope="module")
def halls():
    return imported(HALLS, scenario="crusade").dungeon


@pytest.fixture(scope="module")
def vaults():
    return imported(VAULTS, players=2)


@pytest.mark.parametrize("scale", [1, 2])
def test_floor_with_negative_coordinates_and_stairs_on_the_border_keeps_its_shape(scale):
    dungeon = imported(HALLS, widen=scale == 2).dungeon
    assert own_floor(dungeon)[0] == scaled(rect_cells(HALLS), scale)
    assert delvekit.check(dungeon).sound
    assert (dungeon.name, dungeon.story, dungeon.settings.source) == ("Test Halls", "Nobody came back.", "watabou")


def test_doors_stand_at_the_edge_of_their_own_squares(halls):
    level, (left, top) = halls.levels[0], own_floor(halls)[1]
    stairs = {cell for space in level.spaces if space.kind == "entry" for cell in space.cells}
    found = {
        (link.kind, *sorted({((x - left) // 2 - 10, (y - top) // 2 - 9) for pair in link.edges for x, y in pair}))
        for link in level.links
        if link.kind != "open" and stairs.isdisjoint(link.edges[0])
    }
    assert found == {
        ("door", (-7, -6), (-6, -6)),
        ("portcullis", (-8, -3), (-8, -2)),
        ("door", (-6, 0), (-5, 0)),
        ("secret", (-2, 0), (-1, 0)),
    }
    assert {len(link.edges) for link in level.links} == {2}


def test_overlapping_rectangles_are_one_room_and_keep_their_note(halls):
    room = room_at(halls, 2, 16)
    assert len(room.cells) == 4 * (12 + 12 - 6)
    assert room.note == "A **bold** <key> & a lock."


def test_a_rotunda_is_round(halls):
    room = room_at(halls, 14, 6)
    assert shapely.Polygon(room.outline).area == pytest.approx(3.1416 * 25, rel=0.02)
    assert {min(room.cells), max(room.cells)} <= ground(halls, "rock")


def test_pillars_and_water_are_kept_and_two_can_still_pass(halls):
    left, top = own_floor(halls)[1]
    assert len(ground(halls, "pillar")) == 7  # the eighth would stand in a doorway
    assert len({y % 2 for _, y in ground(halls, "pillar")}) == 1
    assert {x - left for x, _ in ground(halls, "pillar")} == {3, 6}
    assert {(x - left, y - top) for x, y in ground(halls, "shallow-water")} == {
        (x, y) for x in range(12, 16) for y in (20, 21)
    }
    assert not any("narrows" in fault for fault in delvekit.check(halls).fairness.faults)


def test_a_room_behind_a_secret_door_is_sealed_and_worth_finding(halls):
    closet = room_at(halls, 22, 18)
    assert closet.sealed and closet.note == "Gems."
    assert sorted(m.kind for m in halls.levels[0].markers if m.cells[0] in closet.cells) == ["chest", "encounter"]


def test_the_gaps_reported_are_the_referees(halls):
    fairness, figures = delvekit.check(halls).fairness, Referee(saved(halls)).figures()
    assert len(fairness.readings) == len(figures) == 8
    assert sorted(r.gap for r in fairness.readings) == pytest.approx(
        sorted(float(max(values) - min(values)) for values in figures.values())
    )
    assert fairness.loops == 1 and not fairness.fair


def test_an_even_plan_comes_out_fair():
    rooms = [(5 * x, 5 * y, 4, 4) for x in range(3) for y in range(3)]
    doors = [(5 * x + 4, 5 * y + 1, 1, 0, 1) for x in range(2) for y in range(3)]
    doors += [(5 * x + 1, 5 * y + 4, 0, 1, 1) for x in range(3) for y in range(2)]
    dungeon = imported(watabou(rooms, doors), scenario="capture-the-flag").dungeon
    assert delvekit.check(dungeon).fair
    assert not Referee(saved(dungeon)).uneven()


def test_donjons_margin_moves_nothing(vaults):
    dungeon, remarks = vaults
    floor = {(x, y) for y, row in enumerate(VAULTS["cells"]) for x, bits in enumerate(row) if bits and y < 15}
    assert own_floor(dungeon)[0] == scaled(floor, 2)
    assert remarks == ("Squares that nothing leads to were left out: 2.",)
    assert room_at(dungeon, 14, 20).note == "A chandelier."
    way_out = room_at(dungeon, 0, 0)
    assert len(way_out.cells) == 4  # its last square is steps, or the landing of an entrance
    assert dungeon.story == "Dug by moles."


def test_donjons_doors_rooms_and_notes(vaults):
    dungeon = vaults.dungeon
    kinds = Counter(link.kind for link in dungeon.levels[0].links)
    assert (kinds["door"], kinds["portcullis"], kinds["secret"]) == (4, 1, 1)
    rooms = {space.name: space for space in dungeon.levels[0].spaces if space.kind == "chamber"}
    assert rooms["Room 1"].note == "Monsters: 1 x Ghoul. Treasure: 3 gp."
    assert rooms["Room 3"].note == "North: Oak Door. Pit."
    assert [name for name, room in sorted(rooms.items()) if room.outline] == ["Room 1", "Room 2"]
    # Their doors are in corners that the round walls cut off.
    assert not any("narrows" in fault for fault in delvekit.check(dungeon).fairness.faults)


@pytest.mark.parametrize("corners", [3, 4, 5, 6, 7, 8, None])
def test_a_way_into_a_shaped_room_leaves_no_spike_of_rock(corners):
    rows = ["  +   + +", "  d   d d", *["  1111111"] * 2, "+d1111111", *["  1111111"] * 3, "+d1111111d+"]
    room = {"id": 1, "shape": "polygon" if corners else "circle", "polygon": corners}
    level = read_map(json.dumps(donjon(rows, rooms=[room])), "map.json").level
    outline = next(space.outline for space in level.spaces if space.outline)
    wall, ring = shapely.Polygon(outline), [complex(*corner) for corner in outline]
    way_round = 1 if wall.exterior.is_ccw else -1
    turns = [
        way_round * cmath.phase((c - b) / (b - a))
        for a, b, c in zip(ring, ring[1:] + ring, ring[2:] + ring, strict=False)
    ]
    assert wall.is_valid and min(turns) >= -cmath.pi / 2 - 0.02
    doorways = [pair for link in level.links if link.kind == "door" for pair in link.edges]
    middles = shapely.points([((x + u + 1) / 2, (y + v + 1) / 2) for (x, y), (u, v) in doorways])
    assert len(doorways) == 12 and wall.exterior.distance(middles).max() < 0.01


def test_a_note_that_is_cut_short_is_remarked_on():
    notes = [{"text": "word " * 300, "pos": {"x": 0, "y": 0}}, {"text": "word " * 199, "pos": {"x": 4, "y": 0}}]
    drawing = read_map(json.dumps(watabou([(0, 0, 3, 3), (4, 0, 3, 3)], [(3, 1, 1, 0, 1)], notes=notes)), "map.json")
    assert drawing.remarks == ("The ends of notes over 1,000 characters were left out: 1.",)


@pytest.mark.parametrize("scale", [1, 2])
def test_a_cave_is_parted_into_its_rooms_with_no_false_loops(scale):
    dungeon = imported(CAVE, widen=scale == 2, players=2).dungeon
    floor = {(x, y) for y, row in enumerate(CAVE["cells"]) for x, bits in enumerate(row) if bits}
    assert own_floor(dungeon)[0] == scaled(floor, scale)
    caves = [space for space in dungeon.levels[0].spaces if space.kind == "chamber"]
    assert sorted((cave.name, cave.purpose) for cave in caves) == [(f"Room {n}", "cavern") for n in (1, 2, 3, 4)]
    assert delvekit.check(dungeon).fairness.loops == 1


@pytest.mark.parametrize("seed", range(3))
def test_any_heap_of_rectangles_comes_out_sound(seed):
    rng = random.Random(seed)

    def spot():
        return rng.randint(-7, 7), rng.randint(-7, 7)

    rects = [(*spot(), rng.randint(1, 6), rng.randint(1, 6), rng.random() < 0.3) for _ in range(9)]
    doors = [(*spot(), *rng.choice([(1, 0), (0, -1)]), rng.randrange(10)) for _ in range(14)]
    record = watabou([(0, 0, 5, 5), *rects], doors, columns=points(*(spot() for _ in range(20))))
    dungeon = imported(record, widen=seed % 3 > 0, players=2 + seed % 5).dungeon
    assert delvekit.check(dungeon).sound
    rooms = delvekit.graph(dungeon)
    assert nx.is_connected(nx.Graph(rooms)) and len(dungeon.levels[0].markers_of("entrance")) == 2 + seed % 5


def test_the_table_named_is_the_least_that_serves_whatever_the_seed(halls):
    width, height = halls.table.width, halls.table.height
    with pytest.raises(DelvekitError, match=f"needs a table of {width}x{height} squares"):
        imported(HALLS, table=Table(min(width, height) - 1, 200), seed=2)
    assert imported(HALLS, table=Table(height, width), seed=3).dungeon.table == halls.table


def test_restocking_keeps_the_floor_and_the_entrances(halls):
    again = delvekit.restock(halls, seed=5, scenario="basic", chests=8)
    old, new = halls.levels[0], again.levels[0]
    assert (new.spaces, new.links, new.markers_of("entrance")) == (old.spaces, old.links, old.markers_of("entrance"))
    assert (len(new.markers_of("chest")), new.markers_of("objective")) == (8 + 1, [])
    assert delvekit.check(again).sound


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty, not a map"),
        ("F\tF\tDB\n", "plain text, not a map"),
        ("[1, 2]", "JSON of another kind"),
        ('{"a":' * 50_000, "nested too deeply"),
        (json.dumps(HALLS)[:-20], "cut short"),
        ('{"layers": []}', "JSON of another kind"),
        ('{"format": "delvekit-dungeon"}', "is a Delvekit dungeon, not"),
        ('{"rects": []}', "has no rooms"),
        ('{"cells": [], "rooms": []}', "has no rooms"),
        ('{"rects": [{"x": 0, "y": 0, "w": -1, "h": 2}]}', r"damaged.*rects\[0\]\.w"),
        ('{"cells": [["F"]], "rooms": []}', "damaged"),
        (json.dumps(watabou([(0, 0, 10**9, 10**9)])), "too large"),
        (json.dumps(watabou([(0, 0, 150, 150)])), "limit is 12,000"),
        (json.dumps(watabou([(0, 0, 3, 3), (900, 0, 3, 3)])), "limit is 200"),
        (json.dumps(watabou([(0, 0, 2, 2)])), "too small"),
    ],
    ids=lambda value: value[:24],
)
def test_other_files_are_refused_in_one_line(text, cause):
    with pytest.raises(DelvekitError, match=cause) as refusal:
        import_text(text, "map.json")
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "wrong", [{"vault": True}, {"players": 9}, {"system": "hero-quest"}, {"encounters": 99}], ids=str
)
def test_settings_that_cannot_apply_are_refused(wrong):
    with pytest.raises(DelvekitError) as refused:
        imported(HALLS, **wrong)
    assert refused.value.problem.setting in wrong


def test_the_command_and_the_api_agree_and_the_kit_carries_the_notes(tmp_path, halls):
    source, out = tmp_path / "map.txt", tmp_path / "out.json"
    source.write_bytes(json.dumps(HALLS, indent=1).replace("\n", "\r\n").encode("utf-8-sig"))
    assert delvekit.import_dungeon(source, halls.settings) == halls
    words = ["import", str(source), "--seed", "1", "--scenario", "crusade", "--out"]
    result = CliRunner().invoke(main, [*words, str(out)])
    assert f"needs a table of {halls.table.width}x{halls.table.height} in" in result.output
    assert "Sound, but not fair" in result.output and delvekit.load(out) == halls
    assert "overwrite the map" in CliRunner().invoke(main, [*words, str(source)]).output

    kit = delvekit.write_kit(halls, tmp_path / "kit")
    guide = " ".join(" ".join(pages_of(kit.folder / "guide.pdf")).split())
    assert "A **bold** <key> & a lock." in guide and "Gems." in guide
    assert len(PdfReader(kit.folder / "tiles.pdf").pages) == kit.sheets["tiles.pdf"] > 5


def test_a_long_map_with_long_notes_gets_more_pages_of_guide(tmp_path):
    rooms, doors = [(6 * n, 0, 5, 2) for n in range(11)], [(6 * n + 5, 0, 1, 0, 1) for n in range(10)]
    notes = [{"text": f"Note{n} " + "words " * 400, "pos": {"x": 6 * n, "y": 0}} for n in range(11)]
    kit = delvekit.write_kit(imported(watabou(rooms, doors, notes=notes), players=2).dungeon, tmp_path)
    pages = pages_of(kit.folder / "guide.pdf")
    assert sum("column 2 of" in page for page in pages) == 2
    assert sum("Note0 " in page or "Note10 " in page for page in pages) == 2
