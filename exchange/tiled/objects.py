"""The typed objects of a Tiled map. No property may share a name with an object's own fields, or PyTMX refuses it."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import shapely
from msgspec.structs import replace

from delvekit.exchange.exits import exits_from
from delvekit.exchange.tiled.files import Record, properties
from delvekit.exchange.tiled.frame import TiledFrame
from delvekit.layouts.geometry import drawn_shape
from delvekit.layouts.grid import bounds, span
from delvekit.layouts.model import Cell, Dungeon, Level
from delvekit.printables.art.ground import ground_of

_BARRIERS = ("wall", "door", "secret", "portcullis")


def object_layers(dungeon: Dungeon, level: Level, frame: TiledFrame) -> dict[str, list[Record]]:
    """By name. The names differ from the tile layers', since engines find a layer by its name alone."""
    space_at = {cell: space.id for space in level.spaces for cell in space.cells}
    spaces = [
        _object(space.kind, space.name, label=space.id, sealed=space.sealed, purpose=space.purpose, note=space.note)
        | _line("polygon", shapely.get_coordinates(shapely.get_exterior_ring(drawn_shape(space)))[:-1], frame)
        for space in level.spaces
    ]
    terrain = [
        _object("terrain", area.kind, blocks=not area.passable, opaque=area.opaque) | _box(row, frame)
        for area in level.terrain
        for row in _rows(area.cells)
    ]
    doors = [
        _object(link.kind, "", from_space=space_at[link.edges[0][0]], to_space=space_at[link.edges[0][1]])
        | _line("polyline", span(link.edges), frame)
        for link in level.links
    ]
    markers = [
        _object(
            marker.kind,
            marker.name,
            number=marker.number,
            facing=marker.facing,
            blocks=marker.blocks,
            opaque=marker.opaque,
            hidden=marker.host_only,
            note=marker.note,
            space=space_at[marker.cells[0]],
        )
        | _box(marker.cells, frame)
        for marker in level.markers
    ]
    exits = [
        _object("exit", link.kind, to_level=number, to_x=link.to_cell[0], to_y=link.to_cell[1], hidden=link.hidden)
        | _box([link.from_cell], frame)
        for link, number in exits_from(dungeon, level)
    ]
    return {
        "space-objects": spaces,
        "terrain-objects": terrain,
        "wall-objects": [_object("wall", "") | _line("polyline", points, frame) for points in _walls(level)],
        "door-objects": doors,
        "marker-objects": markers,
        "exit-objects": exits,
    }


def _walls(level: Level) -> list[list[list[float]]]:
    """The walls as they are drawn, curves and all, with a gap at every link."""
    opened = replace(level, links=tuple(replace(link, kind="open") for link in level.links))
    # Rounding takes off the slivers that drawn walls keep beside an opening.
    lines = shapely.line_merge(shapely.set_precision(ground_of(opened).walls, 0.01)).simplify(0)
    return sorted(shapely.get_coordinates(line).tolist() for line in shapely.get_parts(lines))


def _rows(cells: Iterable[Cell]) -> Iterator[list[Cell]]:
    """An area as unbroken rows of squares, since Tiled's polygons cannot have holes."""
    ordered = sorted(set(cells), key=lambda cell: cell[::-1])
    for _, run in groupby(enumerate(ordered), lambda each: (each[1][1], each[1][0] - each[0])):
        yield [cell for _, cell in run]


def _object(kind: str, name: str, **facts: str | int | None) -> Record:
    # Godot's YATI importer makes a solid body of any type that it does not know, unless this property names one.
    node = "staticbody" if kind in _BARRIERS or facts.get("blocks") else "area"
    listed = properties(**facts, godot_node_type=node)
    return {"name": name, "type": kind, "rotation": 0, "visible": True, "properties": listed}


def _box(cells: Iterable[Cell], frame: TiledFrame) -> Record:
    left, top, right, bottom = bounds(cells)
    x, y = frame.point(left, top)
    return {"x": x, "y": y, "width": (right - left) * frame.pixels, "height": (bottom - top) * frame.pixels}


def _line(shape: str, corners: Iterable[Any], frame: TiledFrame) -> Record:
    """A polygon or polyline. Tiled measures its points from the object's own place."""
    points = [frame.point(float(x), float(y)) for x, y in corners]
    left, top = points[0]
    offsets = [{"x": round(x - left, 2), "y": round(y - top, 2)} for x, y in points]
    return {"x": left, "y": top, "width": 0, "height": 0, shape: offsets}
