"""The whole kit for one dungeon: which files it has, and what goes in each."""

import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import asdict

from delvekit.generator import made_from_seed
from delvekit.layouts.fairness import Fairness
from delvekit.layouts.file import encode
from delvekit.layouts.model import Dungeon, Settings
from delvekit.layouts.validation import require_sound
from delvekit.printables.cards import card_pages
from delvekit.printables.characters import character_pages
from delvekit.printables.drawing.pdf import to_pdf, to_png
from delvekit.printables.drawing.picture import INCH
from delvekit.printables.drawing.svg import to_svg
from delvekit.printables.guide import Contents, guide_pages
from delvekit.printables.maps import map_sheet
from delvekit.printables.paper import PAPERS, PrintOptions
from delvekit.printables.theme import load_theme
from delvekit.printables.tiles import plan_tiles, tile_pages
from delvekit.printables.tokens import token_pages
from delvekit.rules.errors import DelvekitError
from delvekit.rules.rulebook import load_rulebook
from delvekit.saving import write_files
from delvekit.typed import SCALES

WALLS = ("folded", "flat", "poster")


@dataclass(frozen=True)
class Kit:
    """What was written. `sheets` has the number of pages in each PDF, by file name."""

    folder: Path
    sheets: dict[str, int]
    fairness: Fairness


def print_options(paper: str, theme: str | Path, scale: str, walls: Any) -> PrintOptions:
    for name, value, known in (("paper", paper, PAPERS), ("scale", scale, SCALES), ("walls", walls, WALLS)):
        if value not in known:
            raise DelvekitError(f"The {name} must be one of {', '.join(known)}, not {value!r}.")
    return PrintOptions(PAPERS[paper], walls, load_theme(str(theme)), SCALES[scale] * INCH)


def write_kit(
    dungeon: Dungeon,
    folder: str | Path,
    *,
    paper: Literal["a4", "letter"] = "a4",
    walls: Literal["folded", "flat"] = "folded",
) -> Kit:
    """Write every file of the kit into a folder, which is made if need be."""
    if paper not in PAPERS or walls not in ("folded", "flat"):
        raise DelvekitError("The paper must be a4 or letter, and the walls folded or flat.")
    fairness, rulebook, options = require_sound(dungeon), load_rulebook(), PrintOptions(PAPERS[paper], walls)
    if dungeon.settings.scenario not in rulebook.scenarios:
        known = ", ".join(rulebook.scenarios)
        raise DelvekitError(f"The dungeon's scenario, {dungeon.settings.scenario!r}, is not one of {known}.")
    tiles = plan_tiles(dungeon, options)
    documents = {
        "tiles": tile_pages(tiles, options),
        "tokens": token_pages(dungeon, options, rulebook),
        "characters": character_pages(dungeon, options, rulebook),
        "cards": card_pages(dungeon, options, rulebook),
    }
    print_flags = ["--paper", paper, *["--walls", walls] * (walls != "folded")]
    commands = [shlex.join(["delvekit", "kit", *source, *print_flags]) for source in _sources(dungeon)]
    contents = Contents({name: len(pages) for name, pages in documents.items()}, tiles, fairness, commands)
    documents = {"guide": guide_pages(dungeon, options, rulebook, contents), **documents}
    picture = map_sheet(dungeon, options.theme)
    files = {f"{name}.pdf": to_pdf(pages, f"{dungeon.name}: {name}") for name, pages in documents.items()}
    files |= {"dungeon.json": encode(dungeon), "map.svg": to_svg(picture, dungeon.name), "map.png": to_png(picture)}
    write_files({Path(folder) / name: content for name, content in files.items()})
    return Kit(Path(folder), {f"{name}.pdf": len(pages) for name, pages in documents.items()}, fairness)


def _sources(dungeon: Dungeon) -> list[list[str]]:
    """The arguments that give this dungeon again: its file, and before that its settings, unless it was edited."""
    if not made_from_seed(dungeon):
        return [["dungeon.json"]]
    plain, flags = asdict(Settings()), []
    for name, value in asdict(dungeon.settings).items():
        if value != plain[name] or name in ("players", "scenario"):
            flags += [f"--{name}"] if value is True else [f"--{name}", str(value)]
    return [[*flags, "--table", f"{dungeon.table.width}x{dungeon.table.height}in"], ["dungeon.json"]]
