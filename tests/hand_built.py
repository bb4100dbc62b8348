"""A small dungeon with one of everything that floors and maps can show."""

import math

import shapely
from msgspec.structs import replace

from delvekit.basics.reading import read_template
from delvekit.layouts.grid import block
from delvekit.layouts.model import Dungeon, Level, Link, Marker, Settings, Space, Table, Terrain


def across(kind, x, y):
    """A doorway in the wall that runs east from a grid corner."""
    return Link(kind, tuple(((x + step, y - 1), (x + step, y)) for step in range(2)))


def down(kind, x, y):
    return Link(kind, tuple(((x - 1, y + step), (x, y + step)) for step in range(2)))


def space(label, kind, *box, outline=()):
    return Space(label, kind, tuple(block(*box)), outline=outline)


def furnished():
    """A hall with every prop, above a row of rooms with every terrain."""
    props = read_template("places.toml", dict)["props"]
    markers, x, y = [], 0, 0
    for name, prop in props.items():
        width, depth = prop["size"]
        x, y = (0, y + 2) if x + width > 14 else (x, y)
        cells = tuple(block(x, y, width, depth))
        markers.append(Marker("dressing", cells, name=name, facing="south", blocks=prop.get("blocks", False)))
        x += width
    spaces = [replace(space("A", "chamber", 0, 0, 14, 6), name="Lumber Room")]
    terrain = [Terrain("carpet", True, False, tuple(block(1, 13, 4, 2)))]
    terrain.append(Terrain("mosaic", True, False, tuple(block(6, 13, 3, 3))))
    terrain.append(Terrain("shallow-water", True, False, (*block(10, 13, 3, 2), (11, 15), (12, 15))))
    for index, (kind, purpose) in enumerate((("deep-water", "cistern"), ("lava", "shrine"), ("chasm", "cavern"))):
        left = 5 * index
        spaces.append(replace(space("BCD"[index], "chamber", left, 6, 5, 6), purpose=purpose, name=purpose.title()))
        band, bridge = block(left, 7, 5, 2 - index % 2), block(left + 1, 7, 2, 2 - index % 2)
        cells = [cell for cell in band if cell not in bridge] + block(left + 2, 10, 2, 2)
        terrain += [Terrain(kind, False, False, tuple(cells)), Terrain("bridge", True, False, tuple(bridge))]
    spaces.append(replace(space("E", "chamber", 0, 12, 14, 5), purpose="library"))
    level = Level(tuple(spaces), (), tuple(terrain), tuple(markers))
    return Dungeon("Odds and Ends", Settings(), Table(24, 20), (level,), "Nobody has tidied up since the flood.")


def showcase(name="The Vaults of the Ashen King"):
    ring = [(16 + 4.13 * math.cos(n * math.tau / 48), 8 + 4.13 * math.sin(n * math.tau / 48)) for n in range(48)]
    disc = shapely.Polygon(ring).intersection(shapely.box(12, 4, 20, 12))
    rotunda = space("B", "chamber", 12, 4, 8, 8, outline=tuple(disc.exterior.coords[:-1]))
    rock = tuple((x, y) for x, y in rotunda.cells if not disc.contains(shapely.Point(x + 0.5, y + 0.5)))
    spaces = (
        space("A", "chamber", 1, 4, 7, 8),
        rotunda,
        space("C", "chamber", 1, 12, 5, 5),
        space("D", "chamber", 12, 15, 7, 5),
        space("a", "corridor", 8, 7, 4, 2),
        space("b", "corridor", 15, 12, 2, 3),
        Space("c", "corridor", tuple(block(6, 14, 4, 2) + block(8, 16, 4, 2))),
        space("1", "entry", 3, 0, 2, 4),
        space("2", "entry", 19, 16, 4, 2),
    )
    links = (
        *(across("open", 3, 4), down("door", 8, 7), down("open", 12, 7), across("door", 2, 12)),
        *(across("portcullis", 15, 12), across("open", 15, 15), down("secret", 6, 14), down("door", 12, 16)),
        down("open", 19, 16),
    )
    terrain = (Terrain("rock", False, True, rock), Terrain("pillar", False, True, ((2, 6), (6, 6), (2, 9), (6, 9))))
    markers = (
        Marker("entrance", tuple(block(3, 0, 2, 4)), 1),
        Marker("entrance", tuple(block(19, 16, 4, 2)), 2),
        Marker("encounter", ((4, 8),)),
        Marker("encounter", ((15, 17),)),
        Marker("chest", ((1, 16),), name="barrel"),
        Marker("chest", ((18, 19),), name="chest"),
        Marker("special", ((16, 8),), name="altar"),
        Marker("objective", ((14, 6),), 1),
        Marker("portal", ((3, 14),), 1),
    )
    settings = Settings(players=2, scenario="capture-the-flag", seed=7)
    return Dungeon(name, settings, Table(24, 20), (Level(spaces, links, terrain, markers),))
