"""Edits as a careless hand makes them: most near the floor, and some absurd."""

from typing import get_args

from delvekit import Table, edits
from delvekit.generator.editing.operations import GroundKind, RoomShape, TokenKind
from delvekit.generator.purposes import places


def random_edit(dungeon, rng):
    level = dungeon.levels[0]

    def near(cell, reach):
        return cell[0] + rng.randint(-reach, reach), cell[1] + rng.randint(-reach, reach)

    def point(cell):
        return cell[0] + rng.random(), cell[1] + rng.random()

    room = rng.choice([space for space in level.spaces if space.kind == "chamber"])
    space = rng.choice(level.spaces)
    floor, wild = rng.choice(space.cells), near((dungeon.table.width // 2, dungeon.table.height // 2), 22)
    marker = rng.choice(level.markers).cells[0] if level.markers else floor
    door = point(rng.choice(level.links).edges[0][0] if level.links else floor)
    corner = near(floor, 8)
    return rng.choice(
        [
            edits.AddToken(rng.choice(get_args(TokenKind)), floor),
            edits.AddFurniture(rng.choice(sorted(places().props)), floor),
            edits.AddEntrance(near(floor, 3)),
            edits.MoveMarker(marker, rng.choice([floor, wild, near(marker, 2)])),
            edits.RemoveMarker(marker),
            edits.SetDoor(rng.choice([door, point(floor)]), rng.choice(["door", "open", "secret", "portcullis"])),
            edits.MoveDoor(door, point(near((int(door[0]), int(door[1])), 4))),
            edits.RemoveDoor(door),
            edits.AddRoom(corner, near(corner, 7), rng.choice(["plain", rng.choice(get_args(RoomShape))])),
            edits.MoveRoom(room.id, near((0, 0), 2)),
            edits.MoveRoom(room.id, near((0, 0), 12)),
            edits.ResizeRoom(room.id, near(min(room.cells), 2), near(max(room.cells), 2)),
            edits.ReshapeRoom(room.id, rng.choice(get_args(RoomShape))),
            edits.RemoveRoom(rng.choice([space.id, "nowhere"])),
            edits.DescribeRoom(room.id, rng.choice(["<b>&", "", "Ünï\ncode", "x" * 200]), "A **line**."),
            edits.DrawPassage(floor, near(floor, 9)),
            edits.Paint(rng.choice(get_args(GroundKind)), floor, near(floor, 2)),
            edits.LockToken(marker, rng.random() < 0.7),
            edits.LockRoom(space.id, rng.random() < 0.7),
            edits.SetUp(players=rng.randint(1, 5), scenario=rng.choice([None, "basic", "crusade", "chess"])),
            edits.SetUp(table=Table(*near((dungeon.table.width, dungeon.table.height), 4))),
        ]
    )
