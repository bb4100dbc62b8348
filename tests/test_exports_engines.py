"""The tiled, text and graphml exports, read back as an engine would read them."""

import json
import os
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
import pytiled_parser
import pytmx
import shapely
from hand_built import furnished, showcase, space
from msgspec.structs import replace
from PIL import Image
from programs import program
from referee import Referee

import delvekit
from delvekit.basics.errors import DelvekitError
from delvekit.exchange.exports import export_files
from delvekit.exchange.options import ExportOptions
from delvekit.layouts.file import encode
from delvekit.layouts.model import LevelLink, Link, Marker, Table, Terrain
from delvekit.printables.theme import load_theme

NAME = '<Boss> & Łucja "--" 50%'
PIXELS = 32
FORMATS = ("tiled", "text", "graphml")


def awkward():
    """The showcase, with one-square doors, a vault behind one, and names that need escaping."""
    dungeon = showcase(NAME)
    level = dungeon.levels[0]
    spaces = (
        replace(level.spaces[0], name=NAME, note=NAME),
        *level.spaces[1:],
        space("<&Ł>", "chamber", 8, 4, 3, 3),
        replace(space("V", "chamber", 1, 17, 3, 3), sealed=True),
    )
    links = (*level.links, Link("door", (((7, 5), (8, 5)),)), Link("secret", (((3, 16), (3, 17)),)))
    # Two squares that touch at a corner, and a kind that is not what its name says.
    terrain = (Terrain("lava", False, False, ((14, 17), (15, 18))), Terrain("deep-water", True, False, ((13, 19),)))
    markers = (
        Marker("feature", ((4, 10),), name=NAME, blocks=True, opaque=True),
        Marker("stairs", ((9, 4), (10, 4))),
        Marker("trap", ((10, 7),), name="pit", hidden=True),
    )
    level = replace(level, spaces=spaces, links=links, terrain=level.terrain + terrain, markers=level.markers + markers)
    return replace(dungeon, levels=(level,), settings=replace(dungeon.settings, source="donjon"))


@pytest.fixture(scope="module", params=["awkward", "furnished", "generated"])
def case(request, tmp_path_factory):
    makers = {"awkward": awkward, "furnished": furnished}
    dungeon = makers.get(request.param, lambda: delvekit.generate(delvekit.Settings(seed=3, vault=True)))()
    folder = tmp_path_factory.mktemp(request.param)
    for format_name in FORMATS:
        for name, content in export_files(dungeon, format_name, ExportOptions("map", PIXELS)).items():
            (folder / name).write_bytes(content)
    referee = Referee(json.loads(encode(dungeon)))
    return SimpleNamespace(dungeon=dungeon, level=dungeon.levels[0], folder=folder, referee=referee)


only_awkward = pytest.mark.parametrize("case", ["awkward"], indirect=True)


def sides_of(cells):
    return [((x, y), (x + dx, y + dy)) for x, y in sorted(cells) for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))]


def regions(steps):
    """The stretches of floor that can be reached from one another."""
    return {frozenset(part) for part in nx.connected_components(steps) if len(part) > 1}


def run_tiled(name, *arguments):
    settings = str(Path(arguments[-1]).parent / "settings")  # leave the developer's own alone
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": settings, "XDG_DATA_HOME": settings}
    subprocess.run([program(name), *arguments], env=environment, check=True, capture_output=True)


# Tiled


def read_with_pytmx(path):
    """The map's origin, and each object as its type, name, points in pixels and properties."""
    tiled = pytmx.TiledMap(str(path))
    objects = [
        (each.type, each.name or "", [tuple(at) for at in getattr(each, "points", each.as_points)], each.properties)
        for each in tiled.objects
    ]
    return tiled.properties, objects


def read_with_pytiled(path):
    tiled, objects = pytiled_parser.parse_map(path), []
    for each in (each for layer in tiled.layers for each in getattr(layer, "tiled_objects", ())):
        (x, y), (width, height) = each.coordinates, each.size
        points = getattr(each, "points", ((0, 0), (0, height), (width, height), (width, 0)))
        objects.append((each.class_, each.name, [(x + u, y + v) for u, v in points], each.properties))
    return tiled.properties, objects


@pytest.fixture(params=[(read_with_pytmx, "tmx"), (read_with_pytiled, "tmx"), (read_with_pytiled, "tmj")])
def read_back(request, case):
    """A function that finds objects by type, with their points in the dungeon's squares."""
    reader, suffix = request.param
    facts, objects = reader(case.folder / f"map.{suffix}")
    assert facts["title"] == case.dungeon.name
    origin = facts["origin_x"], facts["origin_y"]
    return lambda *types: [
        SimpleNamespace(type=kind, name=name, points=np.array(points) / PIXELS + origin, facts=properties)
        for kind, name, points, properties in objects
        if kind in types
    ]


def squares_under(found):
    (left, top), (right, bottom) = found.points.min(axis=0).astype(int), found.points.max(axis=0).astype(int)
    return set(product(range(left, right), range(top, bottom)))


def test_tiled_objects_give_the_same_walls_doors_and_reachable_floor(case, read_back):
    referee = case.referee
    rooms = shapely.union_all([shapely.Polygon(room.points) for room in read_back("chamber", "corridor", "entry")])
    table = product(range(case.dungeon.table.width), range(case.dungeon.table.height))
    free = {(x, y) for x, y in table if shapely.contains_xy(rooms, x + 0.5, y + 0.5)}
    for thing in read_back("terrain", "dressing", "feature"):
        free -= squares_under(thing) if thing.facts["blocks"] else set()
    assert free == referee.free
    sides, steps = sides_of(free), nx.Graph()
    strides, crossed = shapely.linestrings(np.array(sides) + 0.5), {}
    for kind in ("wall", "door", "secret", "portcullis"):
        lines = shapely.MultiLineString([each.points for each in read_back(kind)])
        for side, hit in zip(sides, shapely.intersects(lines, strides), strict=True):
            if hit:
                assert crossed.setdefault(side, kind) == kind
    for side in sides:
        # A curved wall stands on no edge, but it may cut off only what is rock.
        if side[1] not in referee.opaque:
            assert crossed.get(side, "open") == referee.between(*side), side
        if side[1] in free and crossed.get(side) not in ("wall", "secret"):
            steps.add_edge(*side)
    assert regions(steps) == regions(referee.steps)
    doors = read_back("open", "door", "secret", "portcullis")
    assert [(door.type, shapely.LineString(door.points).length) for door in doors] == [
        (link.kind, len(link.edges)) for link in case.level.links
    ]


def test_every_reader_finds_each_marker_by_its_type(case, read_back):
    markers = case.level.markers
    found = read_back(*{marker.kind for marker in markers})
    assert [(each.type, each.name, each.facts.get("number"), squares_under(each)) for each in found] == [
        (marker.kind, marker.name, marker.number, set(marker.cells)) for marker in markers
    ]
    assert [each.facts["hidden"] for each in found] == [marker.hidden for marker in markers]


def test_the_squares_layer_says_what_blocks_movement_and_sight(case):
    tiled = pytmx.TiledMap(str(case.folder / "map.tmx"))
    for x, y, gid in tiled.get_layer_by_name("squares").iter_data():
        cell, facts = (x + tiled.properties["origin_x"], y + tiled.properties["origin_y"]), tiled.tile_properties[gid]
        assert facts["blocks"] == (cell not in case.referee.free)
        assert facts["opaque"] == (cell in case.referee.opaque or cell not in case.referee.space)


def test_in_godot_only_what_stops_a_miniature_is_a_solid_body(case):
    facts, objects = read_with_pytmx(case.folder / "map.tmx")
    bodies = []
    for kind, _, points, properties in objects:
        assert properties["godot_node_type"] in ("area", "staticbody")
        if properties["godot_node_type"] == "staticbody":
            shape = shapely.LineString if kind in ("wall", "door", "secret", "portcullis", "open") else shapely.Polygon
            bodies.append(shape(np.array(points) / PIXELS + (facts["origin_x"], facts["origin_y"])))
    sides, referee = sides_of(case.referee.free), case.referee
    stopped = set(shapely.STRtree(bodies).query(shapely.linestrings(np.array(sides) + 0.5), "intersects")[0])
    for index, (a, b) in enumerate(sides):
        assert (index not in stopped) == (b in referee.free and referee.between(a, b) == "open"), (a, b)


def test_the_squares_layer_is_clear_for_an_engine_that_draws_layers_that_are_switched_off(case):
    layers = json.loads((case.folder / "map.tmj").read_bytes())["layers"]
    assert [layer["name"] for layer in layers if layer["opacity"] != 1] == ["squares"]
    assert pytmx.TiledMap(str(case.folder / "map.tmx")).get_layer_by_name("squares").opacity == 0


def test_the_tileset_is_embedded_and_layers_are_plain_arrays(case):
    record = json.loads((case.folder / "map.tmj").read_bytes())
    (tileset,) = record["tilesets"]
    assert "source" not in tileset and tileset["image"] == "map-tiles.png"
    assert Image.open(case.folder / tileset["image"]).size == (tileset["imagewidth"], tileset["imageheight"])
    assert len({layer["name"] for layer in record["layers"]}) == len(record["layers"])
    for layer in record["layers"]:
        assert layer.keys() >= {"type", "id", "name", "x", "y", "opacity", "visible"}
        if layer["type"] == "tilelayer":
            assert layer.keys().isdisjoint({"encoding", "compression"})
            assert len(layer["data"]) == record["width"] * record["height"]
            assert all(type(gid) is int and 0 <= gid <= tileset["tilecount"] for gid in layer["data"])


def test_objects_use_type_and_no_property_takes_the_name_of_a_field(case):
    record = json.loads((case.folder / "map.tmj").read_bytes())
    objects = [each for layer in record["layers"] for each in layer.get("objects", ())]
    assert [each["id"] for each in objects] == list(range(1, record["nextobjectid"]))
    for each in objects:
        assert each["type"] and "class" not in each
        assert each.keys().isdisjoint(fact["name"] for fact in each["properties"])


def test_walls_have_finite_distinct_points_within_the_map(case):
    tiled = pytmx.TiledMap(str(case.folder / "map.tmx"))
    walls = [np.array(wall.points) for wall in tiled.get_layer_by_name("wall-objects")]
    assert walls
    for points in walls:
        assert len(points) > 1 and np.abs(np.diff(points, axis=0)).sum(axis=1).min() > 0
        assert (points > 0).all() and (points < (tiled.width * PIXELS, tiled.height * PIXELS)).all()


def rasterise(case, suffix, *options):
    picture = case.folder / "rendered.png"
    run_tiled("tmxrasterizer", "--no-smoothing", *options, case.folder / f"map.{suffix}", picture)
    return np.array(Image.open(picture).convert("RGBA")).astype(int)


def shows(picture, point, colour):
    pixel = picture[int(point[1]), int(point[0])]
    return pixel[3] == 255 and np.abs(pixel[:3] - list(bytes.fromhex(colour[1:]))).max() < 12


def test_tiled_draws_walls_doors_and_floor_where_the_objects_are(case):
    tiled, art = pytmx.TiledMap(str(case.folder / "map.tmx")), load_theme().art
    picture = rasterise(case, "tmx", "--hide-layer", "tokens", "--hide-layer", "secrets")
    assert picture.shape[:2] == (tiled.height * PIXELS, tiled.width * PIXELS)
    for each in tiled.objects:
        if each.type in ("wall", "secret", "door", "open"):
            line = shapely.LineString(each.points)
            for along in np.arange(0.36 * PIXELS, line.length - 0.25 * PIXELS, PIXELS):
                point = line.interpolate(along).coords[0]
                # Without its layer, a secret door is wall.
                assert shows(picture, point, art.line) == (each.type in ("wall", "secret")), (each.type, point)
                assert each.type != "door" or shows(picture, point, art.wood)
    left, top = tiled.properties["origin_x"], tiled.properties["origin_y"]
    squares = picture.reshape(tiled.height, PIXELS, tiled.width, PIXELS, 4)[:, 8:-8, :, 8:-8].mean(axis=(1, 3))
    for x, y in case.referee.free:
        assert squares[y - top, x - left, 3] > 250 and squares[y - top, x - left, :3].mean() > 100, (x, y)


@only_awkward
def test_tiled_draws_both_files_alike_with_terrain_and_tokens(case):
    picture, theme = rasterise(case, "tmj"), load_theme()
    assert (picture == rasterise(case, "tmx")).all()
    facts, _ = read_with_pytmx(case.folder / "map.tmx")

    def holds(cell, colour):
        x, y = (cell[0] - facts["origin_x"]) * PIXELS, (cell[1] - facts["origin_y"]) * PIXELS
        return any(shows(picture, (x + u, y + v), colour) for u, v in product(range(4, PIXELS - 4), repeat=2))

    for cell, colour in (((14, 17), theme.art.lava), ((3, 14), theme.tokens["portal"]), ((10, 7), theme.page.accent)):
        assert holds(cell, colour) and not holds((4, 6), colour)


@only_awkward
def test_hidden_markers_are_drawn_only_on_the_secrets_layer(case):
    tiled = pytmx.TiledMap(str(case.folder / "map.tmx"))
    x, y = 10 - tiled.properties["origin_x"], 7 - tiled.properties["origin_y"]
    assert [name for name in ("props", "tokens", "secrets") if tiled.get_layer_by_name(name).data[y][x]] == ["secrets"]


@pytest.mark.parametrize("suffix", ["tmx", "json"])
def test_a_map_that_tiled_has_saved_is_not_replaced(tmp_path, suffix):
    paths = delvekit.export(showcase(), "tiled", tmp_path, pixels=8)
    path = paths[suffix == "json"]
    run_tiled("tiled", "--export-map", suffix, path, path)
    with pytest.raises(DelvekitError, match="in the way"):
        delvekit.export(showcase(), "tiled", tmp_path, pixels=8)


@pytest.mark.parametrize("pixels", [-1, 0, 7, 257, 10**9])
def test_a_tile_size_out_of_range_is_refused(tmp_path, pixels):
    with pytest.raises(DelvekitError, match=r"pixels must be (from 8 to 256|a whole number)"):
        delvekit.export(showcase(), "tiled", tmp_path, pixels=pixels)
    assert not list(tmp_path.iterdir())


def test_no_picture_is_wider_than_a_device_can_load(monkeypatch):
    level = replace(showcase().levels[0], spaces=(space("a", "corridor", 0, 0, 300, 1),), links=(), terrain=())
    long = replace(showcase(), table=Table(300, 1), levels=(replace(level, markers=()),))
    record = json.loads(export_files(long, "tiled", ExportOptions("map"))["map.tmj"])
    assert max(record["width"] * record["tilewidth"], record["tilesets"][0]["imagewidth"]) <= 8192
    with pytest.raises(DelvekitError, match="pixels must be from 8 to 26"):
        export_files(long, "tiled", ExportOptions("map", 64))
    monkeypatch.setattr("delvekit.exchange.tiled.tileset.LARGEST_TEXTURE", 100)
    with pytest.raises(DelvekitError, match="some devices stop at 100"):
        export_files(long, "tiled", ExportOptions("map"))


# Text


def read_text(path):
    """By the file's own legend: each cell's movement, sight and meaning, and the cell of a dungeon square."""
    grid, header, legend, markers, *exits = (part.splitlines() for part in path.read_text("utf-8").split("\n\n"))
    fields = dict(line.split(": ", 1) for line in header[:3])
    assert {(len(row), len(grid)) for row in grid} == {tuple(map(int, fields["Size"].split()))}
    left, top = map(int, fields["Origin"].split())
    signs = {line[0]: line[2:].split(maxsplit=2) for line in legend[1:]}
    assert len(signs) == len(legend) - 1 and signs.keys() == set("".join(grid))
    assert set(grid[0] + grid[-1] + "".join(row[0] + row[-1] for row in grid)) == {"#"}
    return SimpleNamespace(
        name=fields["Name"],
        cells={(x, y): signs[character] for y, row in enumerate(grid) for x, character in enumerate(row)},
        at=lambda x, y: (2 * (x - left) + 1, 2 * (y - top) + 1),
        markers=[line.split(maxsplit=5) for line in markers[1:]],
        exits=[line.split(maxsplit=6) for section in exits for line in section[1:]],
    )


def test_text_has_the_same_walls_doors_and_obstacles(case):
    text, referee = read_text(case.folder / "map.txt"), case.referee
    meanings = {"wall": "wall or rock", "door": "door", "secret": "secret door", "portcullis": "portcullis"}
    for cell in referee.space:
        movement, sight, _ = text.cells[text.at(*cell)]
        assert (movement == "free", sight == "opaque") == (cell in referee.free, cell in referee.opaque)
    for a, b in sides_of(referee.space):
        movement, _, meaning = text.cells[text.at((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)]
        if (way := referee.between(a, b)) == "open":
            assert movement == ("free" if {a, b} <= referee.free else "blocked")
        else:
            assert meaning == meanings[way]


@pytest.mark.parametrize("ways", [[(1, 0), (0, 1)], [(1, 0), (0, 1), (1, 1), (1, -1)]], ids=["four", "eight"])
@pytest.mark.parametrize("doors_open", [True, False])
def test_a_walker_reaches_the_same_floor_in_text(case, ways, doors_open):
    text, referee = read_text(case.folder / "map.txt"), case.referee
    opened = ("door", "portcullis") if doors_open else ()
    free = {cell for cell, (movement, _, meaning) in text.cells.items() if movement == "free" or meaning in opened}
    steps = nx.Graph(((x, y), (x + u, y + v)) for x, y in free for u, v in ways if (x + u, y + v) in free)
    squares = {text.at(*cell): cell for cell in referee.space}
    found = {frozenset(squares[cell] for cell in part if cell in squares) for part in regions(steps)}
    expected = nx.Graph((a, b) for a, b, cost in referee.steps.edges(data="weight") if doors_open or cost < 2)
    assert {part for part in found if len(part) != 1} == regions(expected)


def test_text_shows_and_lists_every_marker(case):
    text = read_text(case.folder / "map.txt")
    assert text.name == case.dungeon.name
    for marker, (column, row, kind, number, seen, *name) in zip(case.level.markers, text.markers, strict=True):
        assert (int(column), int(row)) == text.at(*min(marker.cells))
        assert (kind, number, "".join(name)) == (marker.kind, str(marker.number or "-"), marker.name)
        assert (seen == "hidden") == marker.hidden
        if kind != "dressing" and not marker.blocks:
            assert {text.cells[text.at(*cell)][2] for cell in marker.cells} == {kind}


@only_awkward
def test_a_wide_door_is_one_unbroken_run_between_walls(case):
    text = read_text(case.folder / "map.txt")
    x, y = text.at(2, 11.5)
    assert [text.cells[x + step, y][2] for step in range(-1, 4)] == ["wall or rock", *["door"] * 3, "wall or rock"]


# GraphML


def test_graphml_has_the_same_spaces_and_links(case):
    graph, referee = nx.read_graphml(case.folder / "map.graphml", force_multigraph=True), case.referee
    assert graph.graph["name"] == case.dungeon.name and not graph.is_directed()
    assert list(graph) == [room.id for room in case.level.spaces]
    for room in case.level.spaces:
        node, cells = graph.nodes[room.id], set(room.cells)
        assert (node["kind"], node["sealed"], node.get("name", "")) == (room.kind, room.sealed, room.name)
        assert (node["squares"], node["free_squares"]) == (len(cells), len(cells & referee.free))
        assert (node["x"], node["y"]) == pytest.approx(np.mean(room.cells, axis=0) + 0.5, abs=0.01)
        inside = [marker for marker in case.level.markers if marker.cells[0] in cells]
        counts = {key.removesuffix("_count"): count for key, count in node.items() if key.endswith("_count") and count}
        assert counts == Counter(marker.kind for marker in inside)
        assert node.get("portal_numbers", "") == ",".join(sorted(str(m.number) for m in inside if m.kind == "portal"))
    found = [({a, b}, link["kind"], link["span"], [link["x"], link["y"]]) for a, b, link in graph.edges(data=True)]
    assert len(found) == len(case.level.links)
    for link in case.level.links:
        ends, middle = {referee.space[cell]["id"] for cell in link.edges[0]}, np.mean(link.edges, axis=(0, 1)) + 0.5
        assert (ends, link.kind, len(link.edges), middle.tolist()) in found


def test_two_doors_between_the_same_rooms_are_two_edges_with_their_own_ids(tmp_path):
    level = awkward().levels[0]
    level = replace(level, links=(*level.links, Link("secret", (((7, 4), (8, 4)),))))
    (path,) = delvekit.export(replace(awkward(), levels=(level,)), "graphml", tmp_path)
    assert nx.read_graphml(path).number_of_edges("A", "<&Ł>") == 2
    assert len({edge.get("id") for edge in ElementTree.parse(path).findall(".//{*}edge")}) == len(level.links)


# All three


@pytest.mark.parametrize("format_name", FORMATS)
def test_each_level_has_files_of_its_own(format_name):
    first, second = showcase(), furnished()
    both = export_files(replace(first, levels=first.levels + second.levels), format_name, ExportOptions("map", 8))
    alone = export_files(first, format_name, ExportOptions("map-level-1", 8))
    alone |= export_files(replace(first, levels=second.levels), format_name, ExportOptions("map-level-2", 8))
    assert both == alone


def test_a_way_between_levels_is_in_the_files_of_the_level_that_it_leaves(tmp_path):
    way = LevelLink("trap door", 1, (3, 14), 0, (5, 6), hidden=True)
    dungeon = replace(showcase(), levels=showcase().levels + furnished().levels, level_links=(way,))
    for format_name in FORMATS:
        for name, content in export_files(dungeon, format_name, ExportOptions("map", 8)).items():
            (tmp_path / name).write_bytes(content)
    texts = [read_text(tmp_path / f"map-level-{number}.txt") for number in (1, 2)]
    assert [text.exits for text in texts] == [[], [["7", "29", "1", "5", "6", "hidden", "trap door"]]]
    graphs = [nx.read_graphml(tmp_path / f"map-level-{number}.graphml") for number in (1, 2)]
    assert [nx.get_node_attributes(graph, "to_levels") for graph in graphs] == [{}, {"E": "1"}]
    maps = [read_with_pytmx(tmp_path / f"map-level-{number}.tmx")[1] for number in (1, 2)]
    found = [[(name, points[0], facts) for kind, name, points, facts in each if kind == "exit"] for each in maps]
    facts = {"to_level": 1, "to_x": 5, "to_y": 6, "hidden": True, "godot_node_type": "area"}
    assert found == [[], [("trap door", (40, 128), facts)]]


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_later_export_replaces_every_file(tmp_path, format_name):
    before = {path: path.read_bytes() for path in delvekit.export(showcase(NAME), format_name, tmp_path, pixels=8)}
    after = delvekit.export(awkward(), format_name, tmp_path, pixels=8, theme="moonlight")
    assert after == list(before) and all(path.read_bytes() != before[path] for path in after)


def test_another_process_writes_the_same_bytes(tmp_path):
    delvekit.save(awkward(), tmp_path / "dungeon.json")
    dungeon = delvekit.load(tmp_path / "dungeon.json")
    script = f"import delvekit as d\nfor name in {FORMATS}: d.export(d.load('dungeon.json'), name, 'there', pixels=8)"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": "5"}, check=True)
    for path in (path for name in FORMATS for path in delvekit.export(dungeon, name, tmp_path / "here", pixels=8)):
        assert path.read_bytes() == (tmp_path / "there" / path.name).read_bytes()
