"""The dungeon, as immutable data. Every generator yields this, and every output reads only this.

Lengths are in squares, from the table's top left corner, with y running down. Walls are thin and implied:
one stands on every edge between a space and anything else, unless a link lists that edge.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from delvekit.basics.lengths import inches_in
from delvekit.basics.text import LONGEST_NAME as LONGEST_NAME
from delvekit.basics.text import Name, Note
from delvekit.settings.dungeon import Settings as Settings
from delvekit.settings.table import SCALE_BOUNDS, Scale
from delvekit.settings.table import Table as Table

Coordinate = Annotated[int, Meta(ge=-10_000, le=10_000)]
Cell = tuple[Coordinate, Coordinate]
Edge = tuple[Cell, Cell]
Length = Annotated[float, Meta(ge=-10_000, le=10_000)]
Point = tuple[Length, Length]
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
_UNSEEN = "unseen"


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
    tags: tuple[Name, ...] = ()  # what a rule set knows of it, such as the card that it was dealt from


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
    hidden: bool = False  # it takes a search to find, or the host to set it out
    note: Note = ""  # for the host's key
    tags: tuple[Name, ...] = ()

    @property
    def host_only(self) -> bool:
        """Whether to keep it off all that players get: it is hidden, or is seen only on entering its room."""
        return self.hidden or _UNSEEN in self.tags

    def kept_from_players(self) -> "Marker":
        return replace(self, tags=(*self.tags, _UNSEEN))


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
    lips: bool = False  # its open ends reach a little way into the next piece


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
    name: Name = ""
    # Levels share their coordinates, so a cell lies under the same cell of the level before. On the table they lie
    # side by side: a cell is `cell_size` squares wide, and cell [0, 0] is at `origin`.
    origin: Point = (0.0, 0.0)
    cell_size: Annotated[float, Meta(ge=0.1, le=10)] = 1.0

    def markers_of(self, kind: MarkerKind) -> list[Marker]:
        return [marker for marker in self.markers if marker.kind == kind]

    def without_tokens(self) -> "Level":
        """Entrances belong to the floor, and stay."""
        kept = (marker for marker in self.markers if marker.kind == "entrance" or marker.kind not in TOKEN_KINDS)
        return replace(self, markers=tuple(kept))


class LevelLink(Struct, frozen=True, omit_defaults=True):
    """A way from a cell of one level to a cell of another. It leads one way: a way back is listed too."""

    kind: Name  # "stairs", "trapdoor", "pit"
    from_level: Annotated[int, Meta(ge=0)]  # a place in the dungeon's levels
    from_cell: Cell
    to_level: Annotated[int, Meta(ge=0)]
    to_cell: Cell
    hidden: bool = False


class Dungeon(Struct, frozen=True):
    name: Name
    settings: Settings
    table: Table
    levels: Annotated[tuple[Level, ...], Meta(min_length=1)]
    story: Note = ""
    pieces: tuple[SetPiece, ...] = ()  # all that the levels' placements name
    level_links: tuple[LevelLink, ...] = ()
    tags: tuple[Name, ...] = ()  # what a rule set knows of the whole, such as its deck in the order drawn
    scale: Scale = "1in"  # the size of a square that the table was measured in
    set_players: Annotated[int, Meta(ge=1, le=6)] | None = None  # the parties that its box has tokens and sheets for
    fingerprint: Name = ""  # of the dungeon as its seed gave it; after any edit, it no longer matches
    prize: Name = ""  # what the story sends the parties for, and so what the flag stands for
    plan: Name = ""  # the kind of plan that it was dug to

    def __post_init__(self) -> None:
        least, most = SCALE_BOUNDS
        if not inches_in(least) <= inches_in(self.scale) <= inches_in(most):
            raise ValueError(f"The scale must be from {least} to {most}")
