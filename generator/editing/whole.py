"""Changes that dig nothing: words, locks, and the game that the dungeon is set up for."""

from msgspec.structs import replace

from delvekit.basics.options import options_of
from delvekit.generator.editing import operations
from delvekit.generator.editing.draft import Draft, cannot
from delvekit.layouts.grid import bounds
from delvekit.layouts.locks import called, with_lock
from delvekit.layouts.model import TOKEN_KINDS, Settings
from delvekit.layouts.moving import moved_level
from delvekit.rules.rulebook import load_rulebook
from delvekit.settings.checks import checked_table


def describe_room(draft: Draft, operation: operations.DescribeRoom) -> None:
    words = {key: text for key in ("name", "note") if (text := getattr(operation, key)) is not None}
    draft.put(replace(draft.space(operation.room), **words))


def lock_room(draft: Draft, operation: operations.LockRoom) -> None:
    draft.put(with_lock(draft.space(operation.room), locked=operation.locked))


def lock_token(draft: Draft, operation: operations.LockToken) -> None:
    if (marker := draft.marker_at(operation.at)).kind not in TOKEN_KINDS:
        raise cannot(f"{called(marker)} stays with its room. Lock the room.", operation.at)
    draft.markers[draft.markers.index(marker)] = with_lock(marker, locked=operation.locked)


def set_up(draft: Draft, operation: operations.SetUp) -> None:
    dungeon, settings = draft.dungeon, draft.dungeon.settings
    scenario = options_of(Settings)["scenario"].read(operation.scenario or settings.scenario)
    settings = replace(settings, players=operation.players or settings.players, scenario=scenario)
    if settings.lacks_rivals:
        name = load_rulebook().scenarios[scenario].name
        raise cannot(f"{name} needs rivals. Choose Basic, Capture the Flag or Crusade, or seat two players.")
    if operation.name:
        dungeon, settings = replace(dungeon, name=operation.name), replace(settings, name=operation.name)
    dungeon = replace(dungeon, settings=settings)
    if (table := checked_table(operation.table)) and table != dungeon.table:
        left, top, right, bottom = bounds(draft.id_at)
        if right - left > table.width or bottom - top > table.height:
            raise cannot(f"The plan is {right - left} by {bottom - top} squares, and would hang off that table.")
        level = moved_level(draft.level(), (table.width - left - right) // 2, (table.height - top - bottom) // 2)
        dungeon = replace(dungeon, table=table, levels=(level,))
        draft.load(level)
    if not load_rulebook().scenarios[scenario].candidates and scenario != draft.dungeon.settings.scenario:
        draft.markers = [marker for marker in draft.markers if marker.kind != "objective"]
    draft.dungeon = dungeon
