"""The uvtt, foundry and image exports, read back as a client would read them."""

import base64
import io
import json
import math
import re
from functools import cache
from itertools import pairwise, permutations
from pathlib import PurePosixPath

import networkx as nx
import numpy as np
import pytest
import shapely
from click.testing import CliRunner
from hand_built import furnished, showcase, space
from msgspec.structs import replace
from PIL import Image

import delvekit
from delvekit.basics.errors import DelvekitError
from delvekit.cli import main
from delvekit.exchange.exports import export_files
from delvekit.exchange.options import ExportOptions
from delvekit.layouts.model import TOKEN_KINDS, Dungeon, Level, Link, Marker, Settings, Table
from delvekit.printables.theme import theme_names

PIXELS = 30
FORMATS = ["uvtt", "foundry", "image"]


def with_level(dungeon, **changes):
    return replace(dungeon, levels=(replace(dungeon.levels[0], **changes),))


def bare(*box):
    return Dungeon(
        "Bare",
        Settings(),
        Table(1000, 1000),
        (
            Level(
                (space("A", "chamber", *box),),
            ),
        ),
    )


def secretive():
    """The showcase, with a closet behind a narrow door, and a vault behind a narrow secret one."""
    level = showcase().levels[0]
    rooms = space("E", "chamber", 8, 10, 2, 2), replace(space("V", "chamber", 1, 17, 4, 3), sealed=True)
    links = Link("door", (((7, 11), (8, 11)),)), Link("secret", (((3, 16), (3, 17)),))
    things = Marker("chest", ((2, 18),), name="prize"), Marker("dressing", ((18, 15),), name="brazier", blocks=True)
    return with_level(
        showcase(), spaces=level.spaces + rooms, links=level.links + links, markers=level.markers + things
    )


@cache
def dungeon_called(name):
    if name == "generated":
        return delvekit.generate(delvekit.Settings(players=2, seed=7, vault=True, portals=2))
    return {"secretive": secretive, "furnished": furnished, "bare": lambda: bare(40, 30, 9, 8)}[name]()


@cache
def exported(dungeon, format_name, pixels=PIXELS, grid=True):
    return export_files(dungeon, format_name, ExportOptions("map", pixels, grid))


@pytest.fixture(params=["secretive", "generated", "furnished", "bare"])
def dungeon(request):
    return dungeon_called(request.param)


def opened(png):
    return Image.open(io.BytesIO(png))


def uvtt(dungeon, **options):
    return json.loads(exported(dungeon, "uvtt", **options)["map.dd2vtt"])


def scene(dungeon):
    return json.loads(exported(dungeon, "foundry")["map-scene.json"])


def picture(dungeon, who, **options):
    [png] = [png for name, png in exported(dungeon, "image", **options).items() if name.startswith(f"map-{who}-")]
    return opened(png)


def floor_of(level):
    return {cell: room for room in level.spaces for cell in room.cells}


def corner(level):
    """The table's point at the picture's top left, as the docs give it."""
    return np.min(list(floor_of(level)), axis=0) - 2


def middle(a, b):
    return (a[0] + b[0] + 1) / 2, (a[1] + b[1] + 1) / 2


def crossings(level):
    """Every step from a square of floor, with what the dungeon puts in its way."""
    floor, links = floor_of(level), {frozenset(pair): link.kind for link in level.links for pair in link.edges}
    for (x, y), room in floor.items():
        for other in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            kind = "open" if floor.get(other) is room else links.get(frozenset(((x, y), other)), "wall")
            yield (x, y), other, kind


def blocked(level, opaque_only=False):
    things = [area for area in level.terrain if not area.passable] + [each for each in level.markers if each.blocks]
    return {cell for thing in things if thing.opaque or not opaque_only for cell in thing.cells}


class Client:
    """An export's lines, in the table's squares, and its picture."""

    def __init__(self, dungeon, format_name):
        self.lines = {kind: [] for kind in ("wall", "door", "secret", "portcullis", "fence")}
        self.corner = corner(dungeon.levels[0])
        if format_name == "uvtt":
            file = uvtt(dungeon)
            self.picture = opened(base64.b64decode(file["image"], validate=True))
            for kind, lines in (("wall", file["line_of_sight"]), ("door", [p["bounds"] for p in file["portals"]])):
                self.lines[kind] = [[(p["x"], p["y"]) for p in line] + self.corner for line in lines]
        else:
            file = scene(dungeon)
            self.picture = opened(exported(dungeon, "foundry")[file["background"]["src"]])
            kinds = {(0, 20): "wall", (0, 0): "fence", (1, 20): "door", (1, 0): "portcullis", (2, 20): "secret"}
            for wall in file["walls"]:
                assert (wall["move"], wall["ds"]) == (20, 0)
                ends = np.reshape(wall["c"], (2, 2)) / file["grid"]["size"] + self.corner
                self.lines[kinds[wall["door"], wall["sight"]]].append(ends)

    def shape(self, *kinds):
        return shapely.MultiLineString([line.tolist() for kind in kinds for line in self.lines[kind]])


def step(a, b):
    return shapely.LineString(np.array([a, b]) + 0.5)


def inked(image, points):
    """Whether the picture is dark within a pixel of each point, given in squares from its corner."""
    grey = np.asarray(image.convert("L"))
    spots = np.rint(np.reshape(points, (-1, 2)) * PIXELS).astype(int)
    return [grey[y - 1 : y + 1, x - 1 : x + 1].min() < 110 for x, y in spots]


@pytest.mark.parametrize("format_name", ["uvtt", "foundry"])
def test_a_client_finds_the_dungeons_walls_and_doors(dungeon, format_name):
    level, client = dungeon.levels[0], Client(dungeon, format_name)
    shapes = {kind: client.shape(kind) for kind in ("wall", "door", "secret", "portcullis")}
    becomes = {"secret": "wall", "portcullis": "door"} if format_name == "uvtt" else {}
    solid = blocked(level, opaque_only=True)
    for a, b, kind in crossings(level):
        if a not in solid and b not in solid:
            found = [name for name, shape in shapes.items() if shape.intersects(step(a, b))]
            assert found == ([] if kind == "open" else [becomes.get(kind, kind)]), (a, b)
    doors = [link for link in level.links if becomes.get(link.kind, link.kind) not in ("open", "wall")]
    widths = shapely.length(shapely.get_parts(client.shape("door", "secret", "portcullis")))
    assert sorted(widths) == sorted(len(link.edges) for link in doors)


@pytest.mark.parametrize("format_name", ["uvtt", "foundry"])
def test_a_client_reaches_the_same_floor(dungeon, format_name):
    level, walls = dungeon.levels[0], Client(dungeon, format_name).shape("wall", "secret", "fence")
    # Universal VTT cannot fence off what may be seen across.
    shut = blocked(level, opaque_only=format_name == "uvtt")
    ours, theirs = nx.Graph(), nx.Graph()
    for a, b, kind in crossings(level):
        if kind not in ("wall", "secret") and a not in shut and b not in shut:
            ours.add_edge(a, b)
        if not walls.intersects(step(a, b)):
            theirs.add_edge(a, b)
    for region in nx.connected_components(ours):
        assert nx.node_connected_component(theirs, min(region)) == region


@pytest.mark.parametrize("format_name", ["uvtt", "foundry"])
def test_no_light_leaks_between_walls(dungeon, format_name):
    level, client = dungeon.levels[0], Client(dungeon, format_name)
    lines = shapely.union_all(client.shape("wall", "door", "secret", "portcullis"), grid_size=0.001)
    enclosed = shapely.union_all(shapely.get_parts(shapely.polygonize([lines])))
    assert shapely.contains_xy(enclosed, np.array(list(floor_of(level).keys() - blocked(level))) + 0.5).all()


@pytest.mark.parametrize("format_name", ["uvtt", "foundry"])
def test_walls_lie_on_the_pictures_walls(dungeon, format_name):
    client = Client(dungeon, format_name)
    points = shapely.get_coordinates(client.shape("wall", "secret").segmentize(0.25)) - client.corner
    assert all(inked(client.picture, points))
    assert np.mean(inked(client.picture, points + 0.4)) < 0.7


@pytest.mark.parametrize("name", ["secretive", "bare"])
def test_a_plain_picture_shows_the_dungeons_walls_doors_and_floor(name):
    dungeon = dungeon_called(name)
    level = dungeon.levels[0]
    image = picture(dungeon, "explored" if name == "secretive" else "player")
    curved = {cell for room in level.spaces if room.outline or room.kind == "entry" for cell in room.cells}
    steps = [(a, b, kind) for a, b, kind in crossings(level) if not {a, b} & (curved | blocked(level))]
    for a, b, kind in steps:
        at = np.array(middle(a, b)) - corner(level)
        beside = at + 0.17 * np.subtract(a, b)[::-1]  # off a door's middle seam
        red, _, blue = image.getpixel(tuple((beside * PIXELS).astype(int).tolist()))
        assert (red - blue > 50) == (kind == "door"), (a, b)
        if kind in ("wall", "secret") or floor_of(level)[a] is floor_of(level)[b]:
            assert inked(image, at) == [kind != "open"], (a, b)


def test_walls_are_merged_and_follow_a_round_room():
    assert [len(line) for line in uvtt(dungeon_called("bare"))["line_of_sight"]] == [5]
    assert len(scene(dungeon_called("bare"))["walls"]) == 4
    dungeon = dungeon_called("secretive")
    walls = Client(dungeon, "uvtt").shape("wall")
    for degrees in (30, 45, 60, 135, 225, 315):
        angle = math.radians(degrees)
        assert walls.distance(shapely.Point(16 + 4.13 * math.cos(angle), 8 + 4.13 * math.sin(angle))) < 0.04


@pytest.mark.parametrize("format_name", ["uvtt", "foundry"])
def test_a_pillar_blocks_sight(format_name):
    walls = Client(dungeon_called("secretive"), format_name).shape("wall")
    assert walls.intersects(step((1, 6), (3, 6)))
    assert not walls.intersects(step((1, 7), (3, 7)))


def test_a_doorway_stays_open_where_an_outline_stops_short_of_it():
    cave = space("A", "chamber", 0, 0, 8, 8, outline=((0, 0), (7.8, 0), (7.8, 8), (0, 8)))
    link = Link("open", (((7, 3), (8, 3)),))
    dungeon = with_level(bare(0, 0, 1, 1), spaces=(cave, space("B", "chamber", 8, 0, 4, 8)), links=(link,))
    walls = Client(dungeon, "uvtt").shape("wall")
    assert not walls.intersects(step((6, 3), (8, 3)))
    assert walls.intersects(step((6, 4), (8, 4)))


def test_uvtt_declares_a_known_format_and_has_every_key(dungeon):
    file = uvtt(dungeon)
    assert file["format"] == 0.3
    assert {"line_of_sight", "objects_line_of_sight", "portals", "lights", "image"} < file.keys()
    assert file["environment"].keys() == {"baked_lighting", "ambient_light"}
    assert all(light.keys() == {"position", "range", "intensity", "color", "shadows"} for light in file["lights"])
    for portal in file["portals"]:
        a, b = portal["bounds"]
        assert portal["position"] == {axis: (a[axis] + b[axis]) / 2 for axis in "xy"}
        assert portal["rotation"] == pytest.approx(math.pi / 2 if a["x"] == b["x"] else 0)
        assert (portal["closed"], portal["freestanding"]) == (True, False)


def test_uvtt_points_lie_on_a_picture_of_the_declared_size(dungeon):
    file = uvtt(dungeon)
    size = file["resolution"]["map_size"]
    assert file["resolution"] == {"map_origin": {"x": 0, "y": 0}, "map_size": size, "pixels_per_grid": PIXELS}
    assert opened(base64.b64decode(file["image"])).size == (size["x"] * PIXELS, size["y"] * PIXELS)
    lines = file["line_of_sight"] + [portal["bounds"] for portal in file["portals"]]
    points = [point for line in lines for point in line] + [light["position"] for light in file["lights"]]
    assert all(0 < point[axis] < size[axis] for point in points for axis in "xy")


def test_no_wall_is_empty_or_becomes_so_on_import(dungeon):
    lines = uvtt(dungeon)["line_of_sight"]
    assert all(len(line) > 1 and all(a != b for a, b in pairwise(line)) for line in lines)
    assert all(first[-1] != second[0] for first, second in permutations(lines, 2))
    for wall in scene(dungeon)["walls"]:
        assert [type(number) for number in wall["c"]] == [int] * 4
        assert wall["c"][:2] != wall["c"][2:]


def test_colours_put_alpha_first_and_the_picture_needs_no_light(dungeon):
    file = uvtt(dungeon)
    for colour in [file["environment"]["ambient_light"], *(light["color"] for light in file["lights"])]:
        assert re.fullmatch("ff[0-9a-f]{6}", colour)
    assert np.median(opened(base64.b64decode(file["image"])).convert("L")) > 200
    assert scene(dungeon)["environment"]["globalLight"]["enabled"]


def test_fires_lava_and_stairs_give_light():
    def lit(dungeon):
        lights = [np.array([light["position"][axis] for axis in "xy"]) for light in uvtt(dungeon)["lights"]]
        assert [[light["x"], light["y"]] for light in scene(dungeon)["lights"]] == [
            (at * PIXELS).tolist() for at in lights
        ]
        return {tuple((at + corner(dungeon.levels[0])).astype(int).tolist()) for at in lights}

    level = furnished().levels[0]
    fires = [each.cells for each in level.markers if each.name in ("brazier", "candles", "furnace", "hearth", "torch")]
    fires += [area.cells for area in level.terrain if area.kind == "lava"]
    assert all(lit(furnished()).intersection(cells) for cells in fires)
    assert lit(furnished()) <= {cell for cells in fires for cell in cells}
    assert lit(dungeon_called("secretive")) == {(4, 0), (22, 17), (18, 15)}
    assert lit(dungeon_called("bare")) == set()


def test_players_pictures_do_not_change_with_tokens_or_secret_doors():
    dungeon = dungeon_called("secretive")
    level = dungeon.levels[0]
    links = tuple(link for link in level.links if link.kind != "secret")
    plain = with_level(dungeon, links=links, markers=tuple(level.markers_of("dressing")))
    for format_name in ("uvtt", "foundry"):
        assert Client(dungeon, format_name).picture.tobytes() == Client(plain, format_name).picture.tobytes()
    for who in ("player", "explored", "host"):
        assert (picture(dungeon, who).tobytes() == picture(plain, who).tobytes()) == (who != "host")


def test_the_players_plain_picture_leaves_out_the_vault():
    dungeon = dungeon_called("secretive")
    far_wall = np.array([3, 20]) - corner(dungeon.levels[0])
    assert [inked(picture(dungeon, who), far_wall)[0] for who in ("player", "explored", "host")] == [False, True, True]


def test_foundry_has_a_hidden_marker_on_every_token(dungeon):
    level, file = dungeon.levels[0], scene(dungeon)
    tokens = [marker for marker in level.markers if marker.kind in TOKEN_KINDS]
    for token, tile in zip(tokens, file["tiles"], strict=True):
        centre = (np.array([tile["x"], tile["y"]]) + tile["width"] / 2) / PIXELS + corner(level)
        assert centre == pytest.approx(np.mean(token.cells, axis=0) + 0.5, abs=0.03)
        assert tile["flags"]["delvekit"]["kind"] == token.kind
    assert {label["text"] for label in file["drawings"]} >= {room.id for room in level.spaces if room.kind == "chamber"}
    assert all(each["hidden"] is True for each in file["tiles"] + file["drawings"])
    assert not file.get("notes")


def test_foundry_names_only_pictures_that_are_shipped_by_relative_paths(dungeon):
    files, file = exported(dungeon, "foundry"), scene(dungeon)
    paths = {file["background"]["src"], *(tile["texture"]["src"] for tile in file["tiles"])}
    assert paths == files.keys() - {"map-scene.json", "map-journal.json"}
    assert not any(PurePosixPath(path).is_absolute() or re.search(r"[\\:]|\.\.", path) for path in paths)
    assert opened(files[file["background"]["src"]]).size == (file["width"], file["height"])
    assert file["padding"] == 0


def test_foundry_is_stamped_with_the_oldest_version_alone():
    for name in ("map-scene.json", "map-journal.json"):
        text = exported(dungeon_called("secretive"), "foundry")[name]
        assert set(re.findall(rb'"coreVersion": "(.*?)"', text)) == {b"12.324"}


@pytest.mark.parametrize("pixels", [20, 33, 70])
def test_a_pictures_name_gives_its_size(pixels):
    files = exported(bare(3, 3, 2, 9), "image", pixels)
    for who in ("host", "player"):
        assert opened(files[f"map-{who}-{pixels}px_11x13.png"]).size == (11 * pixels, 13 * pixels)


def test_the_grid_lies_on_whole_squares_and_can_be_left_out():
    dungeon = dungeon_called("bare")
    ruled, plain = (np.asarray(picture(dungeon, "player", grid=grid).convert("L"), int) for grid in (True, False))
    row = np.abs(ruled - plain)[5 * PIXELS + PIXELS // 2]
    assert np.flatnonzero(row > 5).tolist() == [x * PIXELS + side for x in range(3, 11) for side in (-1, 0)]
    assert "map-host-gridless-30px_13x12.png" in exported(dungeon, "image", grid=False)


def test_token_pictures_have_clear_backgrounds():
    files = exported(dungeon_called("secretive"), "image")
    tokens = {PurePosixPath(name).stem: png for name, png in files.items() if name.startswith("map-tokens/")}
    assert {"encounter", "chest-barrel", "special-altar", "flag-1", "portal-1", "entrance-2", "party-2"} < tokens.keys()
    assert len(set(tokens.values())) == len(tokens)
    for png in tokens.values():
        alpha = np.asarray(opened(png).getchannel("A"))
        assert alpha[140, 140] == 255
        assert not alpha[[0, -1]].any() and not alpha[:, [0, -1]].any()


def test_a_large_level_shrinks_to_the_texture_limit():
    file = uvtt(bare(0, 0, 200, 2), pixels=None)
    assert file["resolution"]["pixels_per_grid"] == 40
    assert opened(base64.b64decode(file["image"])).width == 8160


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize(
    ("width", "pixels", "advice"),
    [(200, 41, "pixels=40"), (406, None, "405 squares"), *((5, n, "20 to 350") for n in (0, 19, 351))],
)
def test_a_picture_that_clients_cannot_load_is_refused(format_name, width, pixels, advice):
    with pytest.raises(DelvekitError, match=advice):
        exported(bare(0, 0, width, 2), format_name, pixels)


@pytest.mark.parametrize("format_name", FORMATS)
def test_each_level_has_its_own_files(format_name):
    upper, lower = dungeon_called("bare"), bare(0, 0, 12, 7)
    both = exported(replace(upper, levels=upper.levels + lower.levels), format_name)
    for number, alone in enumerate((upper, lower), 1):
        for name, content in exported(alone, format_name).items():
            own = both[name.replace("map", f"map-level-{number}", 1)]
            assert own.replace(b"-level-%d" % number, b"").replace(b", level %d" % number, b"") == content


def test_hidden_things_are_marked_for_the_host_alone():
    empty, kinds = dungeon_called("bare"), ["trap", "feature", "stairs"]
    things = tuple(Marker(kind, ((41 + 2 * n, 32),), name="brazier", hidden=True) for n, kind in enumerate(kinds))
    dungeon = with_level(empty, markers=things)
    assert [tile["flags"]["delvekit"]["kind"] for tile in scene(dungeon)["tiles"]] == kinds
    assert picture(dungeon, "host").tobytes() != picture(empty, "host").tobytes()
    assert picture(dungeon, "player").tobytes() == picture(empty, "player").tobytes()
    assert uvtt(dungeon) == uvtt(empty)


@pytest.mark.parametrize("format_name", FORMATS)
def test_the_command_replaces_its_own_export_and_keeps_the_dungeon(format_name, tmp_path):
    file = tmp_path / "ashen.json"
    delvekit.save(showcase("Ashen"), file)
    saved, states = file.read_bytes(), []
    for theme in theme_names()[:2]:
        words = ["export", str(file), "--format", format_name, "--pixels", "20", "--theme", theme]
        result = CliRunner().invoke(main, [*words, "--out", str(tmp_path)])
        assert result.exit_code == 0, result.output
        states.append({path: path.read_bytes() for path in tmp_path.rglob("*.*")})
    assert states[0].keys() == states[1].keys() and states[0] != states[1]
    assert file.read_bytes() == saved
