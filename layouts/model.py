"""The dungeon, as immutable data. Every generator yields this, and every output reads only this.

Lengths are in squares, from the table's top left corner, with y running down. Walls are thin and implied:
one stands on every edge between a space and anything else, unless a link lists that edge.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Coordinate = Annotated[int, Meta(ge=-10_000, le=10_000)]
Cell = tuple[Coordinate, Coordinate]
Edge = tuple[Cell, Cell]
Length = Annotated[float, Meta(ge=-10_000, le=10_000)]
Point = tuple[Length, Length]
LONGEST_NAME = 120
# One line with no control characters, which XML could not hold.
_ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f\ufffe\uffff]*$(?!\n)"
Name = Annotated[str, Meta(max_length=LONGEST_NAME, pattern=_ONE_LINE)]
Note = Annotated[str, Meta(max_length=1000, pattern=_ONE_LINE)]
Cells = Annotated[tuple[Cell, ...], Meta(min_length=1)]

SpaceKind = Literal["chamber", "corridor", "entry"]
Compass = Literal["north", "east", "south", "west"]
PieceKind = Literal["room", "passage", "stairs", "block", "door", "overlay"]
LinkKind = Literal["open", "door", "secret", "portcullis"]
MarkerKind = Literal[
    "entrance", "encounter", "chest", "special", "objective", "portal", "dressing", "feature", "trap", "stairs"
]

# Markers that are loose pieces on the table. Tiles never show them, and they never block a square.
TOKEN_KINDS: tuple[MarkerKind, ...] = ("entrance", "encounter", "chest", "special", "objective", "portal")
NUMBERED_KINDS: tuple[MarkerKind, ...] = ("entrance", "objective", "portal")


class Space(Struct, frozen=True, omit_defaults=True):
    """A stretch of floor with no wall inside it."""

    id: Name
    kind: SpaceKind
    cells: Cells
    sealed: bool = False  # out of reach on foot, on purpose
    name: Name = ""
    purpose: Name = ""  # "crypt", "forge", "cavern"
    note: Note = ""  # a line to read out
    # The drawn wall of a room that does not follow the grid. The cells that it cuts off are `rock` terrain.
    outline: tuple[Point, ...] = ()


class Link(Struct, frozen=True):
    """A gap in the wall between two spaces. Each edge is the pair of cells on its two sides."""

    kind: LinkKind
    edges: Annotated[tuple[Edge, ...], Meta(min_length=1)]


class Terrain(Struct, frozen=True):
    """Cells that are not plain floor, such as `rock`, `lava` or `carpet`."""

    kind: Name
    passable: bool
    opaque: bool
    cells: Cells


class Marker(Struct, frozen=True, omit_defaults=True):
    """A token, or something that is drawn on the floor."""

    kind: MarkerKind
    cells: Cells
    number: int | None = None  # from 1, for the dice
    name: Name = ""  # what a special spot or a container is: "altar", "barrel"
    facing: Compass | None = None  # the way that a prop's front looks; its back is often to a wall
    blocks: bool = False
    opaque: bool = False


class SetPiece(Struct, frozen=True, omit_defaults=True):
    """A reusable piece from a host's box, as it lies unturned."""

    label: Name
    name: Name
    kind: PieceKind
    width: Annotated[int, Meta(ge=1, le=100)]
    height: Annotated[int, Meta(ge=1, le=100)]
    walls: tuple[Compass, ...] = ()
    # Flaps two squares wide that may stand or lie: a side, and squares from its west or north end. Numbered from 1.
    doorways: tuple[tuple[Compass, Annotated[int, Meta(ge=0)]], ...] = ()
    shape: Name = "plain"
    shows: Name = ""  # an overlay's terrain or prop


class SetPlacement(Struct, frozen=True, omit_defaults=True):
    """A piece on the table: turned clockwise, and then with its top left corner at x and y."""

    label: Name
    x: Coordinate
    y: Coordinate
    turn: Annotated[int, Meta(ge=0, le=270, multiple_of=90)]
    down: tuple[int, ...] = ()  # the flaps that are doorways; the rest stand as walls


class Level(Struct, frozen=True):
    spaces: Annotated[tuple[Space, ...], Meta(min_length=1)]
    links: tuple[Link, ...] = ()
    terrain: tuple[Terrain, ...] = ()
    markers: tuple[Marker, ...] = ()
    placements: tuple[SetPlacement, ...] = ()  # if the level is built from a box

    def markers_of(self, kind: MarkerKind) -> list[Marker]:
        return [marker for marker in self.markers if marker.kind == kind]


class Table(Struct, frozen=True):
    """The room that the host has, in squares."""

    width: Annotated[int, Meta(ge=1, le=1000)]
    height: Annotated[int, Meta(ge=1, le=1000)]


class Settings(Struct, frozen=True):
    """What the host asked for. A count of `None` leaves the choice to the generator."""

    system: Name = "dungeoncrawl"
    players: Annotated[int, Meta(ge=1, le=6)] = 4
    scenario: Name = "basic"
    seed: int | Name | None = None
    name: Name | None = None
    entrances: int | None = None
    chambers: int | None = None
    encounters: int | None = None
    chests: int | None = None
    specials: int | None = None
    candidates: int | None = None
    portals: int | None = None
    vault: bool = False
    tiles: tuple[Name, ...] = ()  # tile sets to build from, by name or file; a dungeon keeps only their names
    restock_seed: int | Name | None = None  # set once the tokens have been dealt afresh
    source: Name = ""  # where an imported floor plan came from: "watabou" or "donjon"


class Dungeon(Struct, frozen=True):
    name: Name
    settings: Settings
    table: Table
    levels: Annotated[tuple[Level, ...], Meta(min_length=1)]
    story: Note = ""
    pieces: tuple[SetPiece, ...] = ()  # all that the levels' placements name
