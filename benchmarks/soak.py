"""Make dungeons under every kind of setting, and judge each one. Prints a table of docs/figures.md.

    python3 run.py benchmark soak [COUNT [FIRST]]

Case N is always the same request, so `soak 1 N` repeats one. Any fault is printed with its command, and exits 1.
"""

import faulthandler
import gc
import json
import math
import shlex
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from typing import Any

from delvekit import DelvekitError, Dungeon, Printing, Settings, Table, check, export, generate, load, save, write_kit
from delvekit.command_lines import typed_flags
from delvekit.generator.brief import NARROWEST, TIGHT
from delvekit.settings.dungeon import PLANS, SCENARIOS
from delvekit.settings.exporting import EXPORT_FORMATS
from delvekit.settings.rule_sets import systems

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from referee import Referee

HANG = 600  # seconds, after which a worker prints where it is and the run fails
PRINT_EVERY = 101  # these cases are printed and exported too
SHARES = {"dungeoncrawl": 7, "room-decks": 1, "double-decker": 1, "hero-quest": 1}


def request(case: int) -> tuple[Settings, Table | None]:
    rng = Random(case)
    system = rng.choices(list(SHARES), list(SHARES.values()))[0]
    players = rng.randint(*systems()[system].players)
    asked: dict[str, Any] = {"system": system, "players": players, "seed": case, "features": rng.random() < 0.15}
    least_area = 600
    if system == "dungeoncrawl":
        boxed = rng.random() < 0.15
        fewest = Settings(players=players).fewest_entrances
        entrances = rng.choice([fewest, fewest, fewest, rng.randint(fewest, 6 if boxed else 8)])
        scenarios = [name for name in SCENARIOS if not Settings(players=players, scenario=name).lacks_rivals]
        portals = rng.choice([None, None, None, None, 0, 2, 3, 4, 5, 6])
        vault = portals != 0 and rng.random() < 0.15
        asked |= {"scenario": rng.choice(scenarios), "entrances": entrances, "portals": portals, "vault": vault}
        sets = ("standard", "expansion") if entrances > 4 or vault else ("standard",)
        asked["tiles"] = sets if boxed else ()
        asked["plan"] = rng.choice(PLANS) if portals is None and entrances == fewest and rng.random() < 0.5 else None
        least_area = TIGHT * (2 * entrances + 4 + vault)
    elif system == "room-decks":
        asked |= {"deck_mode": rng.choice("12"), "competitive": 2 <= players <= 4 and rng.random() < 0.4}
    return Settings(**asked), rng.choice([None, None, *tables(rng, least_area)])


def tables(rng: Random, least_area: int) -> list[Table]:
    """A long table, a square one, and one that is barely large enough."""
    area, narrow = least_area * rng.uniform(1.3, 2.5), rng.randint(NARROWEST, 24)
    side, bare = math.ceil(area**0.5), round(least_area**0.5 * rng.uniform(0.8, 1.25))
    return [Table(math.ceil(area / narrow), narrow), Table(side, side), Table(bare, math.ceil(least_area / bare))]


def require_right(dungeon: Dungeon, case: int, folder: Path) -> None:
    save(dungeon, file := folder / "dungeon.json")
    assert load(file) == dungeon, "its file reads back as another dungeon"
    report = check(dungeon)
    assert report.sound, report.faults
    if dungeon.settings.system == "dungeoncrawl":
        referee = Referee(json.loads(file.read_bytes()))
        assert report.fair, report.fairness
        assert not (faults := referee.uneven() + referee.spoilt_openings()), faults
        assert len(referee.markers("entrance")) == dungeon.settings.entrances
        assert dungeon.settings.portals in (None, len(referee.markers("portal")))
        assert all(cell in referee.walks[0] or referee.space[cell].get("sealed") for cell in referee.free)
    if case % PRINT_EVERY == 0:
        write_kit(dungeon, folder, Printing(paper="letter" if case % 2 else "a4"))
        export(dungeon, EXPORT_FORMATS[case % len(EXPORT_FORMATS)], folder)


def outcome(case: int) -> tuple[str, str, float]:
    """The kind of request, "made", "refused" or a fault, and the seconds until the answer."""
    settings, table = request(case)
    kind = systems()[settings.system].title + (", from a box" if settings.tiles else "")
    faulthandler.dump_traceback_later(HANG, exit=True)
    start = time.process_time()
    try:
        try:
            dungeon = generate(settings, table)
        except DelvekitError as refusal:
            assert table, f"refused on the default table: {refusal}"
            return kind, "refused", time.process_time() - start
        seconds = time.process_time() - start
        assert table in (None, dungeon.table)
        with tempfile.TemporaryDirectory() as folder:
            require_right(dungeon, case, Path(folder))
        return kind, "made", seconds
    except Exception:
        size = ["--table", f"{table.width}x{table.height}"] if table else []
        command = shlex.join(["delvekit", "kit", *typed_flags(settings), *size])
        print(f"Case {case}: {command}\n{traceback.format_exc(-2)}", flush=True)
        return kind, "fault", 0.0
    finally:
        faulthandler.cancel_dump_traceback_later()


def main(count: int = 10_000, first: int = 0) -> None:
    ends: dict[str, Counter[str]] = defaultdict(Counter)
    slowest: dict[str, float] = defaultdict(float)
    with ProcessPoolExecutor(initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        for done, (kind, end, seconds) in enumerate(pool.map(outcome, range(first, first + count), chunksize=10), 1):
            ends[kind][end] += 1
            slowest[kind] = max(slowest[kind], seconds)
            if done % 500 == 0:
                print(f"{done} of {count}", file=sys.stderr)
    print("| Rule set | Made | Refused | Faults | Slowest answer |\n|---|---|---|---|---|")
    for kind, tally in sorted(ends.items()):
        print(f"| {kind} | {tally['made']} | {tally['refused']} | {tally['fault']} | {slowest[kind]:.1f} s |")
    sys.exit(any(tally["fault"] for tally in ends.values()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
