"""The changes that can be made to a dungeon, as data. Squares count from the table's top left."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from delvekit.basics.text import Name, Note
from delvekit.layouts.model import Cell, LinkKind, Point, Table

TokenKind = Literal["encounter", "chest", "special", "objective", "portal"]
GroundKind = Literal["shallow-water", "deep-water", "lava", "chasm", "bridge", "pillar", "floor"]
RoomShape = Literal["plain", "ell", "tee", "cross", "hall", "rotunda", "octagon", "cave"]


class _Operation(Struct, frozen=True, tag=True, tag_field="do", forbid_unknown_fields=True):
    pass


class AddToken(_Operation, frozen=True):
    kind: TokenKind
    at: Cell


class AddFurniture(_Operation, frozen=True):
    """It turns its back to a wall, if one is there."""

    name: Name
    at: Cell


class AddEntrance(_Operation, frozen=True):
    """Stairs are dug in the rock nearest to the square."""

    at: Cell


class MoveMarker(_Operation, frozen=True):
    """The token, entrance or furniture on one square goes to another."""

    at: Cell
    to: Cell


class RemoveMarker(_Operation, frozen=True):
    at: Cell


class SetDoor(_Operation, frozen=True):
    """In the doorway nearest to a point, or else in a shared wall, or across a passage."""

    at: Point
    kind: LinkKind = "door"


class MoveDoor(_Operation, frozen=True):
    """If it goes to another wall of its room, its passage follows."""

    at: Point
    to: Point


class RemoveDoor(_Operation, frozen=True):
    """A door leaves an archway, and an archway leaves a wall."""

    at: Point


class AddRoom(_Operation, frozen=True):
    """Between two corner squares. A passage joins it to the nearest room."""

    corner: Cell
    opposite: Cell
    shape: RoomShape = "plain"


class MoveRoom(_Operation, frozen=True):
    room: Name
    by: Cell


class ResizeRoom(_Operation, frozen=True):
    room: Name
    corner: Cell
    opposite: Cell


class ReshapeRoom(_Operation, frozen=True):
    room: Name
    shape: RoomShape


class RemoveRoom(_Operation, frozen=True):
    """A room, a passage or stairs, by its id. Passages that then lead nowhere go too."""

    room: Name


class DescribeRoom(_Operation, frozen=True):
    room: Name
    name: Name | None = None
    note: Note | None = None


class DrawPassage(_Operation, frozen=True):
    """Two squares wide, with one bend at most. It opens into all that it meets."""

    start: Cell
    end: Cell


class Paint(_Operation, frozen=True):
    ground: GroundKind
    corner: Cell
    opposite: Cell


class LockToken(_Operation, frozen=True):
    """A token or an entrance stays where it is when the rest is rolled or made fair."""

    at: Cell
    locked: bool = True


class LockRoom(_Operation, frozen=True):
    """Its walls, name and furniture stay when the rest is rolled, and its doors when it is made fair."""

    room: Name
    locked: bool = True


class SetUp(_Operation, frozen=True):
    """What is not given stays. On a new table, the plan lies in the middle."""

    name: Name | None = None
    players: Annotated[int, Meta(ge=1, le=6)] | None = None
    scenario: Name | None = None
    table: Table | None = None


class RollTokens(_Operation, frozen=True):
    """A new deal of all tokens but the locked ones."""

    seed: int | Name


class RollRest(_Operation, frozen=True):
    """A new, fair dungeon round what is locked."""

    seed: int | Name


class MakeFair(_Operation, frozen=True):
    """As few and as short moves as were found, of what is not locked."""


Operation = (
    AddToken
    | AddFurniture
    | AddEntrance
    | MoveMarker
    | RemoveMarker
    | SetDoor
    | MoveDoor
    | RemoveDoor
    | AddRoom
    | MoveRoom
    | ResizeRoom
    | ReshapeRoom
    | RemoveRoom
    | DescribeRoom
    | DrawPassage
    | Paint
    | LockToken
    | LockRoom
    | SetUp
    | RollTokens
    | RollRest
    | MakeFair
)
