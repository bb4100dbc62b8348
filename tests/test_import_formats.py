"""Maps that are drawn with lines or typed as text, and our own exports, judged by the floor and doors that arrive."""

import io
import json
import math
import zipfile

import pytest
from click.testing import CliRunner
from saved import made, record_of

import delvekit
from delvekit import DelvekitError, Settings
from delvekit.cli import main


def plan(dungeon, *, stairs=False):
    """Floor and doors from the saved file, moved to the corner."""
    level = record_of(dungeon)["levels"][0]
    rock = {tuple(cell) for area in level["terrain"] if area["kind"] == "rock" for cell in area["cells"]}
    floor = {tuple(c) for s in level["spaces"] if stairs or s["kind"] != "entry" for c in s["cells"]} - rock
    left, top = (min(cell[axis] for cell in floor) for axis in (0, 1))
    doors = {
        tuple(sorted((x - left, y - top) for x, y in between)): link["kind"]
        for link in level["links"]
        for between in link["edges"]
        if link["kind"] != "open"
    }
    return {(x - left, y - top) for x, y in floor}, doors


@pytest.fixture
def read(tmp_path):
    def opened(content, widen=False):
        content = json.dumps(content) if isinstance(content, dict) else content
        (tmp_path / "map").write_bytes(content.encode() if isinstance(content, str) else content)
        settings = Settings(seed=1, players=2, portals=0, specials=0, chests=2)
        return delvekit.import_dungeon(tmp_path / "map", settings, widen=widen)

    return opened


def squares(left, top, right, bottom):
    return {(x, y) for x in range(left, right) for y in range(top, bottom)}


@pytest.mark.parametrize("form", ["text", "uvtt"])
@pytest.mark.parametrize(("seed", "players"), [(1, 2), (2, 4), (18, 5)])
def test_our_own_exports_come_back_as_the_same_floor_and_doors(form, seed, players, tmp_path):
    dungeon = made("dungeoncrawl", seed, players=players)
    [path] = delvekit.export(dungeon, form, tmp_path, **({"pixels": 20} if form == "uvtt" else {}))
    again = delvekit.import_dungeon(path, Settings(seed=1, players=players))
    floor, doors = plan(dungeon, stairs=True)
    if form == "uvtt":
        doors = {between: kind.replace("portcullis", "door") for between, kind in doors.items()}
    assert plan(again, stairs=True) == (floor, doors)
    assert len(again.levels[0].markers_of("entrance")) == len(dungeon.levels[0].markers_of("entrance"))
    assert sum(s.sealed for s in again.levels[0].spaces) == sum(s.sealed for s in dungeon.levels[0].spaces)


def uvtt(walls, doors=(), origin=(0, 0), **more):
    def line(points):
        return [{"x": x + origin[0], "y": y + origin[1]} for x, y in points]

    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": origin[0], "y": origin[1]}, "map_size": {"x": 40, "y": 40}},
        "line_of_sight": [line(wall) for wall in walls],
        "portals": [{"bounds": line(door), "closed": True} for door in doors],
        **more,
    }


OUTER = [(1, 1), (17, 1), (17, 9), (1, 9), (1, 1)]
PARTED = [OUTER, [(9, 1), (9, 4.1)], [(9, 4.9), (9, 9)]], [[(9, 4.1), (9, 4.9)]]


@pytest.mark.parametrize("origin", [(0, 0), (12, 7), (-3.5, 2.25)])
def test_a_door_in_a_gap_is_hung_wherever_the_origin_is(read, origin):
    assert plan(read(uvtt(*PARTED, origin))) == (squares(0, 0, 16, 8), {((7, 3), (8, 3)): "door"})


def test_a_narrow_door_doubles_the_map_and_a_wide_one_does_not(read):
    assert plan(read(uvtt(*PARTED), widen=True))[0] == squares(0, 0, 32, 16)
    wide = uvtt([OUTER, [(9, 1), (9, 4)], [(9, 6), (9, 9)]], [[(9, 4), (9, 6)]])
    assert plan(read(wide, widen=True))[0] == squares(0, 0, 16, 8)


def test_a_curved_cave_with_an_open_mouth_keeps_its_island_of_rock(read):
    def arc(radius, first, last):
        return [(12 + radius * math.cos(n / 10), 12 + radius * math.sin(n / 10)) for n in range(first, last)]

    island = [*arc(3, 0, 63), (15, 12)]
    floor, _ = plan(read(uvtt([arc(10, 1, 63), island])))
    ring = {(x, y) for x, y in squares(0, 0, 20, 20) if 3.1 < math.dist((x + 0.5, y + 0.5), (10, 10)) < 9.8}
    assert ring <= floor and len(floor) < len(ring) + 25 and (10, 10) not in floor


def test_a_slanting_passage_still_joins_its_rooms(read):
    wall = [(1, 1), (8, 1), (8, 7.4), (13.6, 13), (20, 13), (20, 20), (13, 20), (13, 13.6), (7.4, 8), (1, 8), (1, 1)]
    assert squares(0, 0, 7, 7) | squares(12, 12, 19, 19) <= plan(read(uvtt([wall])))[0]


def scrawl(grid="square"):
    def box(left, top, right, bottom):
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        return [[[36 * x, 36 * y] for x, y in corners]]

    nodes = {
        "document": {"type": "DOCUMENT", "selectedPage": "page", "children": ["page"]},
        "page": {"type": "PAGE", "grid": {"type": grid, "cellDiameter": 36}, "children": ["a", "b", "door", "page"]},
        "a": {"type": "GEOMETRY", "geometryId": "rooms"},
        "b": {"type": "GEOMETRY", "geometryId": "hidden", "visible": False},
        "door": {"type": "DUNGEON_ASSET", "name": "Door", "transform": [0, 1, -1, 0, 0, 72], "children": ["leaf"]},
        "leaf": {"type": "GEOMETRY", "geometryId": "leaf"},
    }
    geometry = {
        "rooms": {"polygons": [box(-8, 0, -0.001, 7), box(0.001, 0, 8, 7)], "polylines": []},
        "hidden": {"polygons": [box(0, 0, 30, 30)], "polylines": []},
        "leaf": {"polygons": [], "polylines": [[[0, 0], [6, 0]], [[30, 0], [36, 0]]]},
    }
    return zipped(json.dumps({"version": 1, "state": {"document": {"nodes": nodes}}, "data": {"geometry": geometry}}))


def zipped(text):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("map", text)
    return content.getvalue()


def test_dungeon_scrawl_gives_its_visible_floor_and_its_doors(read, tmp_path):
    assert plan(read(scrawl())) == (squares(0, 0, 16, 7), {((7, 2), (8, 2)): "door"})
    result = CliRunner().invoke(main, ["import", str(tmp_path / "map"), "--fit", "--out", str(tmp_path / "d.json")])
    assert "with every room" in result.output
    assert delvekit.load(tmp_path / "d.json").settings.source == "scrawl"


def test_an_old_dungeon_scrawl_file_has_its_doors_cut_out_of_the_floor(read):
    def box(left, top, right, bottom):
        left, top, right, bottom = 50 * left + 0.01, 50 * top + 0.01, 50 * right - 0.01, 50 * bottom - 0.01
        return [[[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]]

    door = [box(6.9, 2, 7.1, 2.2), box(6.9, 2.2, 7.1, 2.8), box(6.9, 2.8, 7.1, 3)]
    shape = {"shapeMemory": [[[[]]], [box(0, 0, 6.9, 7), box(7.1, 0, 15, 7), *door]], "currentShapeIndex": 1}
    file = {"version": 1, "layerController": {"config": {"gridCellSize": 50}, "layers": [{"type": 1, "shape": shape}]}}
    assert plan(read(file)) == (squares(0, 0, 15, 7), {((6, 2), (7, 2)): "door"})


TYPED = """\
###############
#......########
#......+......#
#......#......#
#......#..O...#
#......S....~~#
###############
"""
ROGUE = """\
+------+
|......|   +-----+
|......+###+.....|
|......|   |.....|
|......|   |.....|
+------+   +-----+
"""


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        "\ufeff\n" + TYPED.replace("\n", "  \r\n"),
        TYPED.lower().replace("+", "d"),
        TYPED.replace(".", " "),
        f"Name: The Cellar\n{TYPED}\n# is rock\n. is floor\n",
    ],
)
def test_a_typed_grid_reads_alike_however_it_was_saved(read, text):
    dungeon = read(text)
    floor, doors = plan(dungeon)
    assert floor == squares(0, 0, 6, 5) | squares(7, 1, 13, 5) | {(6, 1), (6, 4)}
    assert sorted(doors.values()) == ["door", "secret"]
    assert {area.kind: len(area.cells) for area in dungeon.levels[0].terrain} == {"pillar": 1, "shallow-water": 2}


def test_in_rogues_style_a_hash_is_a_passage(read):
    floor, doors = plan(read(ROGUE))
    assert floor == squares(0, 0, 6, 4) | squares(6, 1, 11, 2) | squares(11, 1, 16, 4)
    assert set(doors) == {((5, 1), (6, 1)), ((10, 1), (11, 1))}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("....   ....\n....###....\n....   ....\n", "line 1, column 4, so # could be either rock or passage"),
        (TYPED.replace("O", "?"), "'\\?' at line 5, column 11"),
        (TYPED.replace("#..O", "#\tO"), "a tab at line 5"),
        (f"{TYPED}\n{TYPED}", "a second grid at line 9"),
        (uvtt([]), "a picture but no walls"),
        (uvtt([[(0, 0), (20, 0), (20, 20)]]), "enclose no floor"),
        (uvtt([[(0, 0), (900, 0), (900, 9), (0, 0)]]), "900 squares along one side"),
        (json.dumps(uvtt(*PARTED))[:-30], "cut short"),
        (scrawl("hex"), "not drawn on a square grid"),
        (zipped(" " * 40_000_001), "is too large once it is unpacked: the limit is 40 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value and len(value) < 60 else "",
)
def test_a_doubtful_or_oversized_file_is_refused_by_its_cause(read, content, cause):
    with pytest.raises(DelvekitError, match=cause):
        read(content)
