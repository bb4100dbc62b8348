"""The whole kit for one dungeon: which files it has, and what goes in each."""

import math
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import asdict

from delvekit.generator import made_from_seed
from delvekit.layouts.fairness import Fairness
from delvekit.layouts.file import encode
from delvekit.layouts.model import Dungeon, Settings
from delvekit.layouts.validation import require_sound
from delvekit.printables import tiles
from delvekit.printables.bestiary import bestiary_pages
from delvekit.printables.cards import card_pages
from delvekit.printables.characters import character_pages
from delvekit.printables.drawing.fonts import lacking
from delvekit.printables.drawing.pdf import to_pdf, to_png
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.svg import to_svg
from delvekit.printables.guide import Contents, guide_pages
from delvekit.printables.maps import map_sheet
from delvekit.printables.paper import PAPERS, PrintOptions
from delvekit.printables.poster import PosterPlan, plan_poster, poster_pages
from delvekit.printables.theme import DEFAULT_THEME, load_theme
from delvekit.printables.tokens import token_pages
from delvekit.rules.errors import DelvekitError
from delvekit.rules.house_rules import house_texts, with_house_rules
from delvekit.rules.parties import load_party
from delvekit.rules.rulebook import load_rulebook
from delvekit.saving import remove_own, write_files
from delvekit.typed import SCALES, WALLS

# What one kit may have and the next may not. Left in the folder, these would belong to another dungeon.
_OPTIONAL_FILES = ("tiles.pdf", "bestiary.pdf", "cut-files/tiles-*.svg")


@dataclass(frozen=True)
class Kit:
    """What was written. `sheets` has the number of pages in each PDF, by file name."""

    folder: Path
    sheets: dict[str, int]
    fairness: Fairness
    unprintable: tuple[str, ...]  # names and texts with a letter that the font lacks


def print_options(paper: str, theme: str | Path, scale: str, walls: Any) -> PrintOptions:
    for name, value, known in (("paper", paper, PAPERS), ("scale", scale, SCALES), ("walls", walls, WALLS)):
        if value not in known:
            raise DelvekitError(f"The {name} must be one of {', '.join(known)}, not {value!r}.")
    return PrintOptions(PAPERS[paper], walls, load_theme(theme), SCALES[scale] * INCH)


def write_kit(
    dungeon: Dungeon,
    folder: str | Path,
    *,
    paper: Literal["a4", "letter"] = "a4",
    walls: Literal["folded", "flat", "poster"] = "folded",
    scale: Literal["1in", "25mm", "30mm", "1.25in"] = "1in",
    theme: str | Path = DEFAULT_THEME,
    rules: str | Path | None = None,
    parties: Sequence[str | Path] = (),
    bestiary: bool = False,
    cut_files: bool = False,
) -> Kit:
    """Write every file of the kit into a folder, which is made if need be. `rules` and `parties` are TOML files."""
    folder, options = Path(folder), print_options(paper, theme, scale, walls)
    fairness, rulebook = require_sound(dungeon), with_house_rules(rules) if rules else load_rulebook()
    if dungeon.settings.scenario not in rulebook.scenarios:
        known = ", ".join(rulebook.scenarios)
        raise DelvekitError(f"The dungeon's scenario, {dungeon.settings.scenario!r}, is not one of {known}.")
    heroes = [load_party(file, rulebook) for file in parties]

    plan, floor = _floor(dungeon, options, cut_files)
    documents = {
        **floor,
        "tokens": token_pages(dungeon, options, rulebook, heroes),
        "characters": character_pages(dungeon, options, rulebook, heroes),
        "cards": card_pages(dungeon, options, rulebook, heroes),
    }
    if bestiary:
        documents["bestiary"] = bestiary_pages(dungeon, options, rulebook)
    flags = _flags(
        {"walls": walls, "scale": scale, "theme": Path(theme).name, "rules": rules and Path(rules).name},
        {"walls": "folded", "scale": "1in", "theme": DEFAULT_THEME},
    )
    flags += _flags({"party": [Path(file).name for file in parties], "bestiary": bestiary, "cut-files": cut_files}, {})
    commands = [shlex.join(["delvekit", "kit", *start, *flags, "--paper", paper]) for start in _sources(dungeon, scale)]
    contents = Contents({name: len(pages) for name, pages in documents.items()}, plan, fairness, commands)
    documents = {"guide": guide_pages(dungeon, options, rulebook, contents), **documents}

    picture = map_sheet(dungeon, options.theme, square=options.square)
    files = {f"{name}.pdf": to_pdf(pages, f"{dungeon.name}: {name}") for name, pages in documents.items()}
    files |= {"dungeon.json": encode(dungeon), "map.svg": to_svg(picture, dungeon.name), "map.png": to_png(picture)}
    if cut_files and isinstance(plan, tiles.TilePlan):
        files |= {f"cut-files/{name}": content for name, content in tiles.cut_files(plan, options).items()}
    written = {folder / name: content for name, content in files.items()}
    write_files(written)
    remove_own(path for pattern in _OPTIONAL_FILES for path in folder.glob(pattern) if path not in written)

    texts = [dungeon.name, dungeon.story, str(dungeon.settings.seed), *house_texts(rulebook)]
    texts += [space.name for level in dungeon.levels for space in level.spaces]
    texts += [style.name for style in options.theme.parties] + [text for party in heroes for text in party.texts]
    sheets = {f"{name}.pdf": len(pages) for name, pages in documents.items()}
    return Kit(folder, sheets, fairness, tuple(filter(lacking, dict.fromkeys(texts))))


def _floor(
    dungeon: Dungeon, options: PrintOptions, cut_files: bool
) -> tuple[tiles.TilePlan | PosterPlan | None, dict[str, list[Picture]]]:
    """The plan of the floor and what to print for it, in each way to build: from a box, as a poster, or as tiles."""
    if dungeon.levels[0].placements:
        if cut_files or options.walls != "folded":
            flag = "--cut-files" if cut_files else f"--walls {options.walls}"
            raise DelvekitError(
                f"This dungeon is built from pieces that you own, so its kit has no tiles for {flag} to act on. "
                f"Leave out {flag}, or make a dungeon without --tiles."
            )
        return None, {}
    if options.walls == "poster":
        if cut_files:
            raise DelvekitError(
                "A poster has no pieces to cut out. Leave out --cut-files, or use --walls folded or flat."
            )
        poster = plan_poster(dungeon, options)
        return poster, {"tiles": poster_pages(poster, options)}
    plan = tiles.plan_tiles(dungeon, options)
    return plan, {"tiles": tiles.tile_pages(plan, options)}


def _flags(values: dict[str, Any], defaults: dict[str, Any]) -> list[str]:
    """Options as they would be typed, without those that go without saying."""
    words = []
    for name, value in values.items():
        if value != defaults.get(name) and value is not False:
            for each in value if isinstance(value, list | tuple) else [value]:
                words += [f"--{name}"] if each is True else [f"--{name}", str(each)]
    return words


def _sources(dungeon: Dungeon, scale: str) -> list[list[str]]:
    """The arguments that give this dungeon again: its file, and before that its settings, unless it was edited."""
    if not made_from_seed(dungeon):
        return [["dungeon.json"]]
    plain = {name: value for name, value in asdict(Settings()).items() if name not in ("players", "scenario")}
    width, height = (
        math.ceil(side * SCALES[scale] * 100) / 100 for side in (dungeon.table.width, dungeon.table.height)
    )
    return [[*_flags(asdict(dungeon.settings), plain), "--table", f"{width:g}x{height:g}in"], ["dungeon.json"]]
