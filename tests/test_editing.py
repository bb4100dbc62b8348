"""Each operation by its effect on the saved file, and seeded runs of random ones."""

import json
from functools import reduce
from pathlib import Path
from random import Random

import networkx as nx
import pytest
from click.testing import CliRunner
from random_edits import random_edit
from referee import Referee
from saved import made, record_of, room_graph, space_at
from test_importing import HALLS, imported

import delvekit
from delvekit import DelvekitError, Settings, Table, edits
from delvekit.cli import main
from delvekit.layouts.file import decode, encode
from delvekit.web.edit_board import edit_board


def after(dungeon, *operations):
    return reduce(lambda each, operation: delvekit.edit(each, operation).dungeon, operations, dungeon)


def level_of(dungeon):
    return record_of(dungeon)["levels"][0]


def tokens(dungeon, kind):
    return [marker.cells[0] for marker in dungeon.levels[0].markers_of(kind)]


def room(dungeon, letter):
    return next(space for space in dungeon.levels[0].spaces if space.id == letter)


def neighbours(dungeon, letter):
    """The rooms and stairs that a room leads to, by a doorway or through passages."""
    level = level_of(dungeon)
    graph, passages = room_graph(level, secrets=False), {s["id"] for s in level["spaces"] if s["kind"] == "corridor"}
    near = nx.node_connected_component(graph.subgraph(passages | {letter}), letter)
    return nx.node_boundary(graph, near)


@pytest.fixture(scope="module")
def plan():
    """A in the middle, B to its west and C to its east, each of those with stairs."""
    return after(
        delvekit.blank_dungeon(Settings(players=2), Table(36, 30)),
        edits.AddRoom((4, 12), (9, 17)),
        edits.AddRoom((26, 12), (31, 17)),
        edits.AddEntrance((6, 9)),
        edits.AddEntrance((28, 20)),
        edits.AddToken("chest", (4, 17)),
    )


def test_a_blank_plan_is_kept_but_not_printed(plan, tmp_path):
    blank = delvekit.blank_dungeon()
    delvekit.save(blank, tmp_path / "plan.json", unfinished=True)
    assert delvekit.load(tmp_path / "plan.json") == blank
    with pytest.raises(DelvekitError, match="unsound"):
        delvekit.write_kit(blank, tmp_path / "kit")
    assert delvekit.check(plan).sound and neighbours(plan, "A") == {"B", "C"}


def test_a_moved_room_takes_its_tokens_and_stairs_and_its_passage_follows(plan):
    moved = after(plan, edits.SetDoor((10, 15)), edits.MoveRoom("B", (2, 9)))
    assert set(room(moved, "B").cells) == {(x + 2, y + 9) for x, y in room(plan, "B").cells}
    assert tokens(moved, "chest") == [(6, 26)]
    assert {(x + 2, y + 9) for x, y in tokens(plan, "entrance")[:1]} < set(tokens(moved, "entrance"))
    assert neighbours(moved, "B") == neighbours(plan, "B") and delvekit.check(moved).sound
    assert [link.kind for link in moved.levels[0].links].count("door") == 1
    assert sum(space.kind == "corridor" for space in moved.levels[0].spaces) == 2


@pytest.mark.parametrize("gap", [0, 1, 2])
def test_a_room_that_is_pushed_up_to_its_neighbour_stays_joined(plan, gap):
    moved = after(plan, edits.MoveRoom("B", (5 - gap, 0)))
    assert "A" in neighbours(moved, "B") and delvekit.check(moved).sound


@pytest.mark.parametrize("shape", ["ell", "tee", "cross", "hall", "rotunda", "octagon", "cave"])
def test_a_room_keeps_its_ways_through_a_new_size_and_shape(plan, shape):
    changed = after(plan, edits.ResizeRoom("A", (13, 10), (21, 19)), edits.ReshapeRoom("A", shape))
    cells = room(changed, "A").cells
    assert (min(x for x, _ in cells), max(y for _, y in cells)) == (13, 19)
    assert len(cells) < 90 or changed.levels[0].terrain
    for each in (changed, after(changed, edits.ResizeRoom("A", (14, 8), (21, 15)))):
        assert neighbours(each, "A") == {"B", "C"} and delvekit.check(each).sound


def test_a_removed_room_takes_its_blind_passage_and_stairs_with_it(plan):
    left, remarks, _ = delvekit.edit(plan, edits.RemoveRoom("B"))
    assert remarks == ("Removed room B, with passage a, stairs S1, 1 token.",)
    assert sorted(space.kind for space in left.levels[0].spaces) == ["chamber", "chamber", "corridor", "entry"]
    assert [(marker.kind, marker.number) for marker in left.levels[0].markers] == [("entrance", 1)]


def test_a_door_is_hung_across_a_passage_moved_to_another_wall_and_taken_out(plan):
    def doors(dungeon):
        return [link.edges for link in dungeon.levels[0].links if link.kind == "door"]

    assert doors(after(plan, edits.SetDoor((12.1, 15)))) == [(((11, 14), (12, 14)), ((11, 15), (12, 15)))]
    moved = after(plan, edits.SetDoor((15, 15)), edits.MoveDoor((15, 15), (18, 18)))
    assert doors(moved) == [(((17, 17), (17, 18)), ((18, 17), (18, 18)))]
    assert neighbours(moved, "A") == {"B", "C"}
    opened = after(moved, edits.RemoveDoor((18, 18)))
    assert doors(opened) == [] and delvekit.check(opened).sound
    [problem] = delvekit.check(after(opened, edits.RemoveDoor((18, 18)))).problems
    assert problem.cause == "route" and problem.place


def test_a_drawn_passage_makes_a_loop_and_a_secret_door_seals_a_room(plan):
    more = after(plan, edits.AddRoom((15, 22), (20, 26)))
    assert delvekit.check(after(more, edits.DrawPassage((17, 24), (6, 15)))).fairness.loops == 1
    hidden = after(more, edits.SetDoor((18, 22), "secret"))
    assert room(hidden, "D").sealed and delvekit.check(hidden).sound


def test_paint_moves_a_token_aside_and_a_barred_way_is_a_fault_with_a_place(plan):
    assert tokens(after(plan, edits.Paint("lava", (4, 16), (5, 17))), "chest") in ([(4, 15)], [(6, 17)])
    barred = after(plan, edits.Paint("chasm", (17, 12), (18, 17)))
    assert delvekit.check(barred).problems[0].place
    assert delvekit.check(after(barred, edits.Paint("bridge", (17, 14), (18, 15)))).sound
    assert after(barred, edits.Paint("floor", (15, 12), (20, 17))) == plan


@pytest.mark.parametrize(
    ("operation", "cause"),
    [
        (edits.AddToken("chest", (0, 0)), "must stand on the floor"),
        (edits.AddToken("portal", (4, 17)), "the container is there"),
        (edits.MoveRoom("B", (8, 0)), "would overlap room A"),
        (edits.MoveRoom("B", (-5, 0)), "hang off the table"),
        (edits.MoveRoom("Q", (1, 0)), "no room 'Q'"),
        (edits.AddRoom((0, 0), (1, 5)), "from 3 to 40 squares"),
        (edits.AddFurniture("piano", (5, 13)), "no furniture called 'piano'"),
        (edits.DescribeRoom("A", "x" * 121), "at most 120 characters"),
        (edits.SetUp(table=Table(20, 20)), "would hang off that table"),
    ],
)
def test_what_cannot_be_done_is_refused_by_its_cause(plan, operation, cause):
    with pytest.raises(DelvekitError, match=cause):
        delvekit.edit(plan, operation)


def test_only_dungeoncrawl_is_edited():
    with pytest.raises(DelvekitError, match="Only a DungeonCrawl dungeon"):
        delvekit.edit(made("hero-quest", 1, players=1), edits.MakeFair())


def test_a_box_dungeon_keeps_its_pieces_until_its_floor_changes():
    boxed = made("dungeoncrawl", 1, players=2, tiles=("standard",))
    assert after(boxed, edits.RemoveMarker(tokens(boxed, "chest")[0])).pieces == boxed.pieces
    edited = delvekit.edit(boxed, edits.Paint("shallow-water", *room(boxed, boxed.levels[0].spaces[0].id).cells[:2]))
    assert not edited.dungeon.pieces and "tiles to print" in edited.remarks[0]


def with_portal_by_the_stairs(dungeon):
    stairs = complex(*tokens(dungeon, "entrance")[0])
    portal = max(tokens(dungeon, "portal"), key=lambda cell: abs(complex(*cell) - stairs))
    for cell in sorted(space_at(level_of(dungeon)), key=lambda cell: (abs(complex(*cell) - stairs), cell)):
        try:
            return after(dungeon, edits.MoveMarker(portal, cell)), cell
        except DelvekitError:
            continue
    raise AssertionError("No square would take it")


def test_making_it_fair_moves_one_token_when_one_will_do():
    unfair, _ = with_portal_by_the_stairs(made("dungeoncrawl", 1))
    assert Referee(record_of(unfair)).uneven()
    fair, remarks, [move] = delvekit.edit(unfair, edits.MakeFair())
    assert Referee(record_of(fair)).uneven() == [] and remarks == ()
    assert after(unfair, edits.MoveMarker(move.start, move.end)) == fair


def test_making_it_fair_names_the_lock_that_is_in_the_way():
    unfair, portal = with_portal_by_the_stairs(made("dungeoncrawl", 7, players=2))
    level = unfair.levels[0]
    locks = [edits.LockRoom(space.id) for space in level.spaces]
    locked = after(unfair, *locks, *(edits.LockToken(cell) for cell in tokens(unfair, "portal")))
    edited = delvekit.edit(locked, edits.MakeFair())
    assert portal in tokens(edited.dungeon, "portal") and not delvekit.check(edited.dungeon).fair
    starts = {move.start for move in delvekit.edit(unfair, edits.MakeFair()).moves}
    [number] = (marker.number for marker in level.markers_of("portal") if marker.cells[0] in starts)
    assert edited.remarks[-1].startswith("Locks are in the way. Unlock ") and f"portal {number}" in edited.remarks[-1]


def test_making_it_fair_digs_the_loop_that_is_missing(plan):
    stocked = after(plan, edits.AddRoom((15, 22), (20, 27)), edits.AddRoom((15, 2), (20, 7)), edits.RollTokens(1))
    edited = delvekit.edit(stocked, edits.MakeFair())
    assert edited.moves[0].words.startswith("Dug a way from room")
    assert delvekit.check(edited.dungeon).fairness.loops == 1


@pytest.mark.parametrize("operation", [edits.RollTokens(3), edits.RollRest(3)])
def test_a_roll_leaves_what_is_locked(operation):
    dungeon = made("dungeoncrawl", 7, players=2)
    chest = tokens(dungeon, "chest")[0]
    rolled = after(dungeon, edits.LockToken(chest), edits.LockRoom("B"), operation)
    assert chest in tokens(rolled, "chest") and set(tokens(rolled, "chest")) != set(tokens(dungeon, "chest"))
    assert (room(rolled, "B").cells, room(rolled, "B").name) == (room(dungeon, "B").cells, room(dungeon, "B").name)
    assert Referee(record_of(rolled)).uneven() == []


def test_the_terminal_rolls_round_the_locks_of_a_half_drawn_plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blank = delvekit.blank_dungeon(Settings(players=2))
    delvekit.save(blank, "blank.json", unfinished=True)
    assert "Nothing in it is locked" in CliRunner().invoke(main, ["reroll", "blank.json"]).output
    delvekit.save(after(blank, edits.LockRoom("A"), edits.DescribeRoom("A", "My Hall")), "mine.json", unfinished=True)
    assert CliRunner().invoke(main, ["reroll", "mine.json", "--seed", "2", "--out", "new.json"]).exit_code == 0
    assert Referee(json.loads(Path("new.json").read_text())).uneven() == []
    kept = room(delvekit.load("new.json"), "A")
    assert (kept.name, kept.cells) == ("My Hall", room(blank, "A").cells)


STARTS = {
    "blank": lambda: delvekit.blank_dungeon(Settings(players=2)),
    "rolled": lambda: made("dungeoncrawl", 1),
    "features": lambda: made("dungeoncrawl", 7, players=2, features=True),
    "vault": lambda: made("dungeoncrawl", 7, players=2, vault=True),
    "box": lambda: made("dungeoncrawl", 1, players=2, tiles=("standard",)),
    "narrow import": lambda: imported(HALLS, widen=False, players=2).dungeon,
}


@pytest.mark.parametrize("start", STARTS)
def test_random_edits_never_crash_and_undo_gives_back_the_same_bytes(start):
    """The page's history is a list of files, so each step is taken from a file, as it is there."""
    rng, history = Random(start), [(STARTS[start](), None)]
    files = [encode(history[0][0])]
    for number in range(70):
        dungeon = decode(files[-1].decode())
        operation = random_edit(dungeon, rng) if number % 35 else edits.RollTokens(number)
        try:
            edited = delvekit.edit(dungeon, operation).dungeon
        except DelvekitError as error:
            assert "must be mended" not in str(error)
            continue
        assert encode(dungeon) == files[-1]
        faults = [fault for fault in delvekit.check(edited).problems if fault.cause in ("floor", "link", "feature")]
        assert faults == [], operation
        history.append((edited, operation))
        files.append(encode(edited))
    assert len(set(files)) > 15
    assert edit_board(history[-1][0])["svg"].count("<svg") == 1
    assert [encode(dungeon) for dungeon, _ in history] == files
    redone = after(history[-6][0], *(operation for _, operation in history[-5:]))
    assert encode(redone) == files[-1]
