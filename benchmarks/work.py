"""The work that kits ask for, counted from their pages. For docs/figures.md.

python3 run.py benchmark work [SEEDS]
"""

import sys
import tempfile
from dataclasses import asdict
from statistics import median

import delvekit
from delvekit import Printing, Settings
from delvekit.printables.work import Work

WAYS = {
    "Folded": ({}, {}),
    "Quick": ({}, {"quick": True}),
    "Flat": ({}, {"walls": "flat"}),
    "From `express`": ({"tiles": ("express",)}, {}),
    "From `standard`": ({"tiles": ("standard",)}, {}),
}


def kits(seeds: int, asked: dict, look: dict) -> list[tuple[int, Work, dict[str, Work]]]:
    found = []
    for seed in range(1, seeds + 1):
        dungeon = delvekit.generate(Settings(scenario="capture-the-flag", seed=seed, **asked))
        with tempfile.TemporaryDirectory() as folder:
            kit = delvekit.write_kit(dungeon, folder, Printing(paper="letter" if seed % 2 else "a4", **look))
        needed = [name for name in kit.sheets if name not in kit.optional]
        found.append((sum(map(kit.sheets.get, needed)), sum(map(kit.work.get, needed), Work()), kit.work))
    return found


def main(seeds: int) -> None:
    steps = [step for step in asdict(Work()) if step != "inches"]
    print("| Kit | Sheets | Minutes | With optional files |", " | ".join(map(str.capitalize, steps)), "|")
    print("|---" * (4 + len(steps)) + "|")
    for name, (asked, look) in WAYS.items():
        sheets, totals, files = zip(*kits(seeds, asked, look), strict=True)
        cells = [
            f"{median(each):g} / {max(each)}"
            for each in (
                sheets,
                [work.minutes for work in totals],
                [sum(each.values(), Work()).minutes for each in files],
            )
        ]
        cells += [f"{median(getattr(work, step) for work in totals):g}" for step in steps]
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 12)
