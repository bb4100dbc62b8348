"""Time Delvekit beside dungeongen, the nearest Python peer, in one run. Prints a table of docs/figures.md.

    python3 run.py benchmark speed [SEEDS]

The two take turns, so that a busy moment slows both. Memory is read with wait4, which Windows lacks.
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from dungeongen.layout import DungeonGenerator, DungeonSize, GenerationParams

import delvekit

RUNS, LARGE_RUNS = 25, 5  # of each whole process, with seeds from 1
DELVEKIT = [sys.executable, "-m", "delvekit"]
TENFOLD = ["--table", "96x144in", "--chambers", "128"]
PEER_PICTURE = """
import sys
from dungeongen.layout import DungeonGenerator, DungeonSize, GenerationParams
from dungeongen.webview.adapter import convert_dungeon
layout = DungeonGenerator(GenerationParams(size=DungeonSize.MEDIUM)).generate(seed=int(sys.argv[1]))
convert_dungeon(layout).render_to_png("peer.png")
"""


def seconds(work: Callable[[int], object], seed: int) -> float:
    start = time.perf_counter()
    work(seed)
    return time.perf_counter() - start


def process(command: list[str]) -> tuple[float, float, float]:
    """Seconds, peak megabytes of memory, and megabytes of PDF written."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        taken = time.perf_counter() - start
        if child.returncode:
            sys.exit(f"This failed: {command}")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return taken, peak / 1e6, sum(file.stat().st_size for file in Path(folder).rglob("*.pdf")) / 1e6


def row(measure: str, figure: float, unit: str, base: float | None, target: float) -> None:
    held = figure / base if base else figure
    ratio, limit = (f"{held:.2f} × {base:.3g} {unit}", f"{target:g} ×") if base else ("", f"{target:g} {unit}")
    print(f"| {measure} | {figure:.3g} {unit} | {ratio} | {limit} | {'met' if held <= target else '**missed**'} |")


def tenfold(seed: int) -> delvekit.Dungeon:
    return delvekit.generate(delvekit.Settings(seed=seed, chambers=128), delvekit.Table(96, 144))


def layouts(seeds: int) -> None:
    works: list[Callable[[int], object]] = [
        lambda seed: DungeonGenerator(GenerationParams(size=DungeonSize.MEDIUM)).generate(seed=seed),
        lambda seed: delvekit.generate(delvekit.Settings(players=4, seed=seed)),
        lambda seed: delvekit.generate(delvekit.Settings(players=6, seed=seed)),
        tenfold,
    ]
    rounds = [[seconds(work, seed) for work in works] for seed in range(seeds + 1)]
    peer, four, six, large = zip(*rounds[1:], strict=True)  # the first round pays for imports
    row("Four players, against the peer's layout", median(four), "s", median(peer), 1)
    row("Six players, against the same", median(six), "s", median(peer), 2)
    row("Slowest four-player seed, against the median", max(four), "s", median(four), 10)
    row("Slowest six-player seed, against the median", max(six), "s", median(six), 10)
    row("Ten times the floor, against four players", median(large), "s", median(four), 15)


def processes() -> None:
    def medians(runs: int, *commands: list[str]) -> list[list[float]]:
        """Each command ends with a seed. The first round only fills the disk cache."""
        rounds = [[process([*command, str(seed)]) for command in commands] for seed in range(runs + 1)][1:]
        return [[median(figures) for figures in zip(*each, strict=True)] for each in zip(*rounds, strict=True)]

    def ours(job: str, *size: str) -> list[str]:
        return [*DELVEKIT, job, *size, "--seed"]

    peer, usage, kit = medians(RUNS, [sys.executable, "-c", PEER_PICTURE], [*DELVEKIT, "--help"], ours("kit"))
    small_kit, large_kit, plain, large = medians(
        LARGE_RUNS, *(ours(job, *size) for job in ("kit", "generate") for size in ([], TENFOLD))
    )
    row("`delvekit kit`, against the peer's one PNG", kit[0], "s", peer[0], 1.5)
    row("Its peak memory", kit[1], "MB", None, 250)
    row("Its PDFs", kit[2], "MB", None, 3)
    row("`delvekit --help`, against the peer's one PNG", usage[0], "s", peer[0], 0.2)
    row("Memory to generate ten times the floor", large[1], "MB", plain[1], 10)
    row("Kit for ten times the floor", large_kit[0], "s", small_kit[0], 15)
    row("Its peak memory", large_kit[1], "MB", small_kit[1], 10)


if __name__ == "__main__":
    print("| Measure | Delvekit | Ratio | Target | |\n|---|---|---|---|---|")
    # An installed package comes compiled, as the peer does. A clone may not.
    compileall.compile_dir(delvekit.__path__[0], quiet=1)
    # A child's peak memory starts from its parent's, so these go before anything is generated here.
    processes()
    layouts(int(sys.argv[1]) if sys.argv[1:] else 100)
