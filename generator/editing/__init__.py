"""Editing: a typed operation on a dungeon gives a new dungeon, which may be unsound but can always be drawn."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from delvekit.basics.errors import DelvekitError
from delvekit.basics.json_faults import shape_fault
from delvekit.basics.reading import one_line
from delvekit.generator.brief import DEFAULT_TABLES
from delvekit.generator.editing import doorways, markers, operations, rolling, rooms, whole
from delvekit.generator.editing.draft import Draft, Move, cannot
from delvekit.generator.editing.make_fair import make_fair
from delvekit.generator.editing.operations import Operation
from delvekit.generator.editing.passages import draw_passage
from delvekit.generator.editing.settling import settle
from delvekit.generator.editing.stairs import add_entrance
from delvekit.layouts.faults import id_faults, link_faults, space_faults
from delvekit.layouts.grid import block
from delvekit.layouts.limits import excesses
from delvekit.layouts.model import Dungeon, Level, Settings, Space, Table
from delvekit.layouts.routes import Routes
from delvekit.settings.checks import checked_settings, checked_table

_FIRST_ROOM = 6  # squares a side
_EDITORS: dict[type, Callable[[Draft, Any], None]] = {
    operations.AddToken: markers.add_token,
    operations.AddFurniture: markers.add_furniture,
    operations.AddEntrance: lambda draft, operation: add_entrance(draft, operation.at),
    operations.MoveMarker: markers.move_marker,
    operations.RemoveMarker: markers.remove_marker,
    operations.SetDoor: doorways.set_door,
    operations.MoveDoor: doorways.move_door,
    operations.RemoveDoor: doorways.remove_door,
    operations.AddRoom: rooms.add_room,
    operations.MoveRoom: rooms.move_room,
    operations.ResizeRoom: rooms.resize_room,
    operations.ReshapeRoom: rooms.reshape_room,
    operations.RemoveRoom: rooms.remove_room,
    operations.DescribeRoom: whole.describe_room,
    operations.DrawPassage: draw_passage,
    operations.Paint: markers.paint,
    operations.LockToken: whole.lock_token,
    operations.LockRoom: whole.lock_room,
    operations.SetUp: whole.set_up,
    operations.RollTokens: rolling.roll_tokens,
    operations.RollRest: rolling.roll_rest,
    operations.MakeFair: lambda draft, _: make_fair(draft),
}


class Edited(NamedTuple):
    dungeon: Dungeon
    remarks: tuple[str, ...]  # what else had to change, or what is in the way
    moves: tuple[Move, ...]  # what making it fair changed


def edit(dungeon: Dungeon, operation: Operation) -> Edited:
    """The dungeon after one operation. The one that was given is as it was, so keeping it is all that undo takes.

    An operation that cannot be done raises DelvekitError. One that leaves the plan unsound is done: `check` says so.
    """
    require_editable(dungeon)
    operation, draft = read_operation(msgspec.to_builtins(operation)), Draft(dungeon)
    _EDITORS[type(operation)](draft, operation)
    edited = settle(draft)
    if excess := next(excesses(edited), None):
        raise DelvekitError(f"The dungeon would be too large: {excess}", cause="too-large")
    return Edited(edited, tuple(dict.fromkeys(draft.remarks)), tuple(draft.moves))


def read_operation(record: Any) -> Operation:
    """From plain data, with its class's name under "do". Text may be typed over several lines."""
    if isinstance(record, dict):
        record = {
            key: (one_line(value) or value.strip()) if isinstance(value, str) else value
            for key, value in record.items()
        }
    try:
        operation: Operation = msgspec.convert(record, Operation)
    except msgspec.ValidationError as error:
        raise DelvekitError("That is no edit: ", *shape_fault(error)) from None
    return operation


def require_editable(dungeon: Dungeon) -> None:
    """Edits never leave spaces that overlap, or a door in no wall. A file that was typed by hand may have them."""
    if not dungeon.settings.has_scenario or len(dungeon.levels) > 1:
        raise cannot(f"Only a DungeonCrawl dungeon of one level can be edited, and this is {dungeon.settings.system}.")
    level = dungeon.levels[0]
    floor = {cell for space in level.spaces for cell in space.cells}
    faults = [*id_faults(dungeon), *space_faults(level, dungeon.table)] or list(
        link_faults(level, Routes(level), narrow=True)
    )
    for problem in faults:
        raise DelvekitError("This file must be mended before it can be edited. ", *problem.words, cause=problem.cause)
    if not all(map(floor.issuperset, [*(m.cells for m in level.markers), *(area.cells for area in level.terrain)])):
        raise cannot("This file must be mended before it can be edited. It has something off the floor.")


def blank_dungeon(settings: Settings | None = None, table: Table | None = None) -> Dungeon:
    """One bare room in the middle of the table, to draw the rest round. It is unsound until it has entrances."""
    asked = checked_settings(settings or Settings())
    settings = Settings(players=asked.players, scenario=asked.scenario, seed=asked.seed or 1, name=asked.name)
    table = checked_table(table) or DEFAULT_TABLES[settings.fewest_entrances]
    side = min(_FIRST_ROOM, table.width, table.height)
    room = Space(
        "A", "chamber", tuple(sorted(block((table.width - side) // 2, (table.height - side) // 2, side, side)))
    )
    return Dungeon(settings.name or "My Dungeon", settings, table, (Level((room,)),))
