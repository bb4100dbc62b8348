"""A set's pieces as nets on sheets. Each kind of piece is a small level of its own, so that the tiles' art serves."""

from collections import Counter
from random import Random
from typing import Any

import shapely
from msgspec.structs import replace

from delvekit.basics.reading import read_template
from delvekit.layouts.grid import block, side_of
from delvekit.layouts.model import Level, Link, Marker, Point, SetPiece, Space, SpaceKind, Terrain
from delvekit.layouts.pieces import DOORWAY, turned
from delvekit.layouts.shapes import FORMS, outer_wall
from delvekit.layouts.tile_sets import GROUND, TileSet
from delvekit.printables.paper import PrintOptions
from delvekit.printables.tiles.cutting import Cutter
from delvekit.printables.tiles.holds import can_have_lip
from delvekit.printables.tiles.nets import Net, piece_net
from delvekit.printables.tiles.pieces import DoorPiece, Face, Piece, StretchKind, beyond, sides_of
from delvekit.printables.tiles.plan import TilePlan, box_sizes, door_strips, packed_sheets


def plan_set(tile_set: TileSet, options: PrintOptions) -> TilePlan:
    """Every copy of every piece. A part's `level` is its place in the stock."""
    levels = tuple(piece_level(piece) for piece, _ in tile_set.stock)
    nets: list[tuple[Piece | DoorPiece, Net]] = []
    doors: list[DoorPiece] = []
    for number, (piece, count) in enumerate(tile_set.stock):
        if piece.kind == "door":
            doors += [door := DoorPiece("door", DOORWAY, label=piece.label)] * count
            nets += door_strips(Counter({door: count}), options)
        else:
            parts = _parts(piece, levels[number].spaces[0].kind, number, options)
            nets += [(part, piece_net(part, piece.kind != "overlay")) for part in parts] * count
    pieces = tuple(item for item, _ in nets if isinstance(item, Piece))
    return TilePlan(f"Tile set: {tile_set.name}", levels, pieces, tuple(doors), packed_sheets(nets, options))


def piece_level(piece: SetPiece) -> Level:
    """The piece alone, with every doorway open."""
    cells, shape = tuple(block(0, 0, piece.width, piece.height)), turned(piece, 0)
    if piece.kind == "overlay":
        floor = (Space(piece.label, "corridor", cells),)
        rim: tuple[Link, ...] = (Link("open", shape.open),)
        if piece.shows in GROUND:
            kind = "chasm" if piece.shows == "bridge" else piece.shows
            if kind == "chasm":
                # With floor to its north and south it has banks there, and runs on into the next piece at each end.
                banked = tuple(block(0, -1, piece.width, piece.height + 2))
                floor, rim = (Space(piece.label, "corridor", banked),), ()
            return Level(floor, rim, (Terrain(kind, kind in ("shallow-water", "carpet", "mosaic"), False, cells),))
        blocks = read_template("places.toml", dict[str, Any])["props"][piece.shows].get("blocks", False)
        return Level(floor, rim, markers=(Marker("dressing", cells, name=piece.shows, facing="south", blocks=blocks),))
    form = FORMS[piece.shape](Random(0), piece.width, piece.height)
    outline: tuple[Point, ...] = ()
    if form.outline:
        mouths = [shapely.box(x, y, x + 1, y + 1) for flap in shape.flaps for (x, y), _ in flap]
        ring = outer_wall([form.outline, *mouths])
        outline = tuple((x, y) for x, y in shapely.get_coordinates(ring)[:-1].tolist())
    solid = (("rock", form.rock), ("pillar", form.pillars))
    space: SpaceKind = "entry" if piece.kind == "stairs" else "corridor" if shape.open else "chamber"
    return Level(
        (Space(piece.label, space, cells, outline=outline),),
        tuple(Link("open", faces) for faces in (*shape.flaps, shape.open) if faces),
        tuple(Terrain(kind, False, True, tuple(sorted(where))) for kind, where in solid if where),
    )


def _parts(piece: SetPiece, space_kind: SpaceKind, number: int, options: PrintOptions) -> list[Piece]:
    """The piece whole or, if no sheet holds it, in parts that are taped together for good."""
    shape, space = turned(piece, 0), Space(piece.label, space_kind, tuple(block(0, 0, piece.width, piece.height)))
    sided = {
        (cell, other): (cell, side_of(cell, other)) for faces in (shape.walls, *shape.flaps) for cell, other in faces
    }
    flaps = {sided[face]: str(flap) for flap, faces in enumerate(shape.flaps, 1) for face in faces}
    walls = set(sided.values())
    rects = Cutter(space, walls, box_sizes(options), piece.kind != "overlay", frozenset(flaps)).rects()
    names = [f"{piece.label}.{part}" if len(rects) > 1 else piece.label for part in range(1, len(rects) + 1)]
    labels = {cell: name for name, rect in zip(names, rects, strict=True) for cell in block(*rect)}

    def nature(face: Face) -> tuple[StretchKind, str]:
        if face in walls:
            return ("flap", flaps[face]) if face in flaps else ("wall", "")
        return "open", labels.get(beyond(face), "")

    parts = []
    for name, rect in zip(names, rects, strict=True):
        part, lips = Piece(name, piece.label, space.kind, number, *rect, sides_of(rect, nature)), set[int]()
        for side, stretches in enumerate(part.sides):
            # At a seam the northern or western part has the lip, which is glued to the other.
            wanted = side in (1, 2) if stretches[0].neighbour and stretches[0].kind == "open" else piece.lips
            if wanted and can_have_lip(part, side, lips):
                lips.add(side)
        parts.append(replace(part, lips=frozenset(lips)))
    return parts
