"""How many maps fit a table of 36 by 60 squares with four fifths of their rooms.

python3 run.py benchmark imports MAP...
"""

import statistics
import sys
import time
from pathlib import Path

import delvekit
from delvekit import DelvekitError, Dungeon, Settings, Table

TABLE, ENOUGH = Table(36, 60), 0.8


def rooms(dungeon: Dungeon) -> int:
    return sum(space.kind == "chamber" for space in dungeon.levels[0].spaces)


def main(paths: list[Path]) -> None:
    shares, seconds, as_they_are = [], [], 0
    for path in paths:
        whole = delvekit.import_dungeon(path, Settings(seed=1))
        short, long = sorted((whole.table.width, whole.table.height))
        as_they_are += short <= TABLE.width and long <= TABLE.height
        start = time.perf_counter()
        try:
            kept = rooms(delvekit.import_dungeon(path, Settings(seed=1), TABLE, fit=True))
        except DelvekitError:
            kept = 0
        seconds.append(time.perf_counter() - start)
        shares.append(kept / rooms(whole))
        print(f"{path.name}: {kept} of {rooms(whole)} rooms")
    print(f"Of {len(paths)} maps, {as_they_are} fit once doubled.")
    print(f"Fitted: {sum(share >= ENOUGH for share in shares)} keep four fifths of their rooms, {shares.count(1)} all.")
    print(f"Seconds: median {statistics.median(seconds):.1f}, most {max(seconds):.1f}.")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
