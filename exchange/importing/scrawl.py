"""Dungeon Scrawl's .ds: layers of floor as polygons, in pixels. Version 2 is a tree of nodes, and version 1 a list."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Annotated

import shapely
from msgspec import Meta, Struct
from shapely.geometry.base import BaseGeometry

from delvekit.exchange.importing.rooms_from_floor import find_rooms
from delvekit.exchange.importing.sketch import ImportedMap, Unusable, within
from delvekit.exchange.importing.tracing import MOST_SEGMENTS, Segment, Tracing, join_slanting_ways, segments_of
from delvekit.layouts.model import LinkKind, Point

Pixels = Annotated[float, Meta(ge=-1e7, le=1e7)]
SquareSize = Annotated[float, Meta(ge=1, le=10_000)]
Line = list[tuple[Pixels, Pixels]]
Matrix = tuple[Pixels, Pixels, Pixels, Pixels, Pixels, Pixels]

_UNMOVED: Matrix = (1, 0, 0, 1, 0, 0)
_MOST_DOOR_POINTS = 200
_THINNEST_FLOOR, _HAIR = 0.45, 0.03  # squares
_PARTS_OF_A_DOOR = 3  # a leaf and two jambs


class _Geometry(Struct):
    polygons: list[list[Line]] = []  # each an outer ring, and then its holes
    polylines: list[Line] = []


class _PageGrid(Struct, rename="camel"):
    type: str = "square"
    cell_diameter: SquareSize = 36


class _Node(Struct, rename="camel"):
    type: str = ""
    name: str | None = None
    visible: bool = True
    children: list[str] = []
    selected_page: str | None = None
    grid: _PageGrid | None = None
    geometry_id: str | None = None
    transform: Matrix | None = None


class _Document(Struct):
    nodes: dict[str, _Node]


class _State(Struct):
    document: _Document


class _Data(Struct):
    geometry: dict[str, _Geometry] = {}


class ScrawlFile(Struct):
    state: _State
    data: _Data


class _History(Struct, rename="camel"):
    shape_memory: list[list[list[Line]]] = []
    current_shape_index: int = 0


class _Layer(Struct):
    type: int = 0
    visible: bool = True
    shape: _History | None = None


class _Config(Struct, rename="camel"):
    grid_cell_size: SquareSize


class _Layers(Struct):
    layers: list[_Layer]
    config: _Config | None = None


class OldScrawlFile(Struct, rename="camel"):
    layer_controller: _Layers
    config: _Config | None = None


def scrawl_sketch(file: ScrawlFile) -> ImportedMap:
    nodes = file.state.document.nodes
    pages = [node for node in nodes.values() if node.type == "PAGE"]
    chosen = next((node.selected_page for node in nodes.values() if node.type == "DOCUMENT"), None)
    if not (page := nodes.get(chosen or "", pages[0] if pages else None)):
        raise Unusable("has no page. Save it again from Dungeon Scrawl.")
    grid = page.grid or _PageGrid()
    if grid.type != "square":
        raise Unusable("is not drawn on a square grid, and tiles have squares. Draw it on one.")
    layers: list[_Geometry] = []
    doors: list[tuple[LinkKind, Segment]] = []
    for node, asset in _drawn(nodes, page):
        if not (drawn := file.data.geometry.get(node.geometry_id or "")):
            continue
        if asset is None:
            layers.append(drawn)
        elif "door" in (name := (asset.name or "").lower()):
            spans = _door_line(drawn, asset.transform or _UNMOVED, grid.cell_diameter)
            doors += [("secret" if "secret" in name else "door", span) for span in spans]
    sketch = _traced(layers, doors, grid.cell_diameter)
    if len(pages) > 1:
        sketch.remarks.append(f"Of its {len(pages)} pages, the one that was open when it was saved was read.")
    return sketch


def old_scrawl_sketch(file: OldScrawlFile) -> ImportedMap:
    if not (config := file.layer_controller.config or file.config):
        raise Unusable("does not say how large a square is. Save it again from Dungeon Scrawl.")
    shapes = [
        layer.shape for layer in file.layer_controller.layers if layer.type == 1 and layer.visible and layer.shape
    ]
    layers = [
        _Geometry(polygons) for shape in shapes for polygons in shape.shape_memory[shape.current_shape_index :][:1]
    ]
    return _traced(layers, [], config.grid_cell_size)


def _drawn(nodes: dict[str, _Node], page: _Node) -> Iterator[tuple[_Node, _Node | None]]:
    """Each visible shape on the page, and the door, stairs or other asset that it is part of."""
    waiting: list[tuple[str, _Node | None]] = [(child, None) for child in page.children]
    seen = set()
    while waiting:
        name, asset = waiting.pop()
        if name not in seen and (node := nodes.get(name)) and node.visible:
            seen.add(name)
            if node.type == "GEOMETRY":
                yield node, asset
            waiting += [(child, node if node.type == "DUNGEON_ASSET" else asset) for child in node.children]


def _door_line(drawn: _Geometry, transform: Matrix, square: float) -> list[Segment]:
    """From jamb to jamb: a door is a leaf, with a short line on each side."""
    a, b, c, d, e, f = transform
    lines = drawn.polylines or [ring for polygon in drawn.polygons for ring in polygon]
    points = [((a * x + c * y + e) / square, (b * x + d * y + f) / square) for line in lines for x, y in line]
    return sorted(combinations(points[:_MOST_DOOR_POINTS], 2), key=lambda pair: math.dist(*pair))[-1:]


def _without_cut_outs(floor: BaseGeometry) -> tuple[BaseGeometry, list[Segment]]:
    """Version 1 draws doors and steps as slivers that are cut out of the floor. Gives it whole, and the doors."""
    parts = shapely.get_parts(floor)
    slivers = parts[shapely.is_empty(shapely.buffer(parts, -_THINNEST_FLOOR / 2))]
    groups = shapely.get_parts(shapely.union_all(shapely.buffer(slivers, _HAIR, join_style="mitre")))
    doors: list[Segment] = []
    for group in (group for group in groups if shapely.intersects(group, slivers).sum() == _PARTS_OF_A_DOOR):
        ends = sorted(segments_of([group.minimum_rotated_rectangle.exterior.coords]), key=lambda side: math.dist(*side))
        start, end = (((x + u) / 2, (y + v) / 2) for (x, y), (u, v) in ends[:2])
        doors.append((start, end))
    return shapely.union_all([floor, *groups]), doors


def _traced(layers: list[_Geometry], doors: list[tuple[LinkKind, Segment]], square: float) -> ImportedMap:
    def in_squares(line: Line) -> list[Point]:
        return [(x / square, y / square) for x, y in line]

    shapes = [[in_squares(ring) for ring in rings if len(ring) > 3] for layer in layers for rings in layer.polygons]
    lines = [in_squares(line) for layer in layers for line in layer.polylines]
    within(sum(map(len, lines)) + sum(len(ring) for rings in shapes for ring in rings), MOST_SEGMENTS, "pieces of wall")
    if not (outlines := segments_of(ring for rings in shapes for ring in rings)):
        raise Unusable("has no floor on a visible layer. Draw some rooms, and save it again.")
    tracing = Tracing(outlines)
    valid = shapely.make_valid([shapely.Polygon(rings[0], rings[1:]) for rings in shapes if rings])
    floor = shapely.union_all([part for part in shapely.get_parts(valid) if part.area])
    floor, cut_in = _without_cut_outs(floor)
    # Where two rooms touch, the program leaves a hair of rock between them, which is their wall.
    rings = shapely.get_rings(shapely.get_parts(shapely.get_parts(floor)))
    walls = segments_of([*([(x, y) for x, y in ring.coords] for ring in rings), *lines])
    sketch = ImportedMap("scrawl", "", "", tracing.inside(floor), walls=tracing.crossed(walls))
    join_slanting_ways(sketch, walls)
    tracing.hang_doors(sketch, doors + [("door", line) for line in cut_in])
    find_rooms(sketch)
    return sketch
