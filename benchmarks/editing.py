"""How soon the editor answers a change to a default dungeon: the edit, the verdict and the new picture, over HTTP.

python3 run.py benchmark editing
"""

import json
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

import msgspec

import delvekit
from delvekit import Dungeon, Settings, edits
from delvekit.layouts.file import encode

SEEDS, ROUNDS, TARGET = range(1, 9), 4, 0.3


def changes(dungeon: Dungeon, rng: Random) -> Iterator[edits.Operation]:
    level = dungeon.levels[0]
    room, other = rng.sample([space for space in level.spaces if space.kind == "chamber"], 2)
    square, (x, y), (u, v) = rng.choice(room.cells), min(room.cells), max(room.cells)
    door = rng.choice(level.links).edges[0][1]
    yield edits.MoveMarker(rng.choice(level.markers_of("chest")).cells[0], square)
    yield edits.MoveMarker(rng.choice(level.markers_of("entrance")).cells[0], square)
    yield edits.SetDoor(door)
    yield edits.MoveRoom(room.id, (rng.randint(-2, 2), rng.randint(-2, 2)))
    yield edits.ResizeRoom(room.id, (x, y), (u + 1, v + 1))
    yield edits.ReshapeRoom(room.id, "octagon")
    yield edits.RemoveRoom(room.id)
    yield edits.DrawPassage(square, rng.choice(other.cells))
    yield edits.Paint("shallow-water", (x, y), square)
    yield edits.AddFurniture("throne", square)


def main(address: str) -> None:
    seconds = defaultdict(list)
    urlopen(f"{address}api/edit").read()  # as opening the page does
    for seed in SEEDS:
        dungeon, rng = delvekit.generate(Settings(seed=seed)), Random(seed)
        for operation in (operation for _ in range(ROUNDS) for operation in changes(dungeon, rng)):
            query, start = urlencode({"operation": json.dumps(msgspec.to_builtins(operation))}), time.perf_counter()
            try:
                urlopen(f"{address}api/edit?{query}", encode(dungeon)).read()
            except HTTPError:
                continue  # a refusal draws nothing, and would flatter the figures
            seconds[type(operation).__name__].append(time.perf_counter() - start)
    seconds["All"] = [each for times in seconds.values() for each in times]
    for name, times in seconds.items():
        late = sum(each > TARGET for each in times)
        print(
            f"{name:14} {len(times):3}, median {statistics.median(times):.2f} s, most {max(times):.2f} s, {late} late"
        )


if __name__ == "__main__":
    command = [sys.executable, "-m", "delvekit", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            main(server.stdout.readline().split()[-1] if server.stdout else "")
        finally:
            server.terminate()
