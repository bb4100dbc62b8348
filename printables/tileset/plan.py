"""A set's pieces as nets on sheets. Each kind of piece is a small level of its own, so that the tiles' art serves."""

from collections.abc import Iterator
from itertools import groupby
from random import Random
from typing import Any

import shapely

from delvekit.basics.reading import read_template
from delvekit.layouts.grid import block, side_of
from delvekit.layouts.model import Level, Link, Marker, Point, SetPiece, Space, SpaceKind, Terrain
from delvekit.layouts.pieces import DOORWAY, turned
from delvekit.layouts.shapes import FORMS, outer_wall
from delvekit.layouts.tile_sets import GROUND, TileSet
from delvekit.printables.paper import PrintOptions
from delvekit.printables.tiles.cutting import Cutter
from delvekit.printables.tiles.nets import Net, door_net, piece_net
from delvekit.printables.tiles.packing import pack
from delvekit.printables.tiles.pieces import DoorPiece, Face, Piece, Stretch, StretchKind, beyond
from delvekit.printables.tiles.plan import TilePlan, box_sizes, packed_sheets

_NARROWEST = 0.99  # spacers and props are one square wide


def plan_set(tile_set: TileSet, options: PrintOptions) -> TilePlan:
    """Every copy of every piece. A part's `level` is its place in the stock; a door's `between` is its label."""
    levels = tuple(piece_level(piece) for piece, _ in tile_set.stock)
    nets: list[tuple[Piece | DoorPiece, Net]] = []
    for number, (piece, count) in enumerate(tile_set.stock):
        if piece.kind == "door":
            door = DoorPiece("door", DOORWAY, (piece.label,))
            nets += [(door, door_net(door))] * count
        else:
            parts = _parts(piece, levels[number].spaces[0].kind, number, options)
            nets += [(part, piece_net(part, piece.kind != "overlay")) for part in parts] * count
    _, bins = pack([[[(net.width, net.height)]] for _, net in nets], box_sizes(options), _NARROWEST)
    pieces = tuple(item for item, _ in nets if isinstance(item, Piece))
    doors = tuple(item for item, _ in nets if isinstance(item, DoorPiece))
    return TilePlan(f"Tile set: {tile_set.name}", levels, pieces, doors, packed_sheets(nets, [], bins, options))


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
    cutter = Cutter(space, walls, set(), box_sizes(options), piece.kind != "overlay", frozenset(flaps))
    rects, tongues = cutter.cuttings()[0]
    names = [f"{piece.label}.{part}" if len(rects) > 1 else piece.label for part in range(1, len(rects) + 1)]
    labels = {cell: name for name, rect in zip(names, rects, strict=True) for cell in block(*rect)}

    def nature(face: Face) -> tuple[StretchKind, str]:
        if face in walls:
            return ("flap", flaps[face]) if face in flaps else ("wall", "")
        return "tongue" if face in tongues else "open", labels.get(beyond(face), "")

    def stretches(faces: list[Face]) -> Iterator[Stretch]:
        for (kind, neighbour), run in groupby(range(len(faces)), lambda step: nature(faces[step])):
            steps = list(run)
            yield Stretch(kind, steps[0], len(steps), neighbour)

    return [
        Piece(name, piece.label, space.kind, number, *rect, tuple(tuple(stretches(rect.rim(s))) for s in range(4)))
        for name, rect in zip(names, rects, strict=True)
    ]
