"""What a host may ask of a kit."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Struct

from delvekit.basics.options import Option
from delvekit.settings.table import SCALES, Scale

WALLS = ("folded", "flat", "poster")
THEMES = ("stone", "ink-saver", "torchlight", "moonlight")

_CRAWL = ("dungeoncrawl",)
_TILED = ("dungeoncrawl", "room-decks", "hero-quest")


class Printing(Struct, frozen=True, kw_only=True):
    """How a kit is printed, and what goes in it. Files are TOML."""

    paper: Annotated[Literal["a4", "letter"], Option("Paper", "Paper size.", "choice", ("a4", "letter"))] = "a4"
    theme: Annotated[str | Path, Option("Theme", "The colours of the kit.", "file", THEMES)] = "stone"
    scale: Annotated[Scale, Option("Scale", "The size of a printed square.", "choice", (*SCALES,))] = "1in"
    walls: Annotated[
        Literal["folded", "flat", "poster"],
        Option("Walls", "Fold-up walls, floors alone, or the whole map across sheets.", "choice", WALLS, _TILED),
    ] = "folded"
    cut_files: Annotated[
        bool, Option("Cut files", "Add the tile sheets as SVG, for a cutting machine.", "flag", systems=_TILED)
    ] = False

    parties: Annotated[
        tuple[str | Path, ...],
        Option("Parties", "A party’s file, for its filled sheet.", "file", systems=_CRAWL, flag="party"),
    ] = ()
    rules: Annotated[
        str | Path | None,
        Option("House rules", "House rules, which add or replace rows of the charts.", "file", systems=_CRAWL),
    ] = None
    bestiary: Annotated[
        bool, Option("Bestiary", "Add a card and standees for every critter.", "flag", systems=_CRAWL)
    ] = False
    playtest: Annotated[
        bool, Option("Playtest", "Add a page on who wins and how long it takes. Slow.", "flag", systems=_CRAWL)
    ] = False

    all_features: Annotated[
        bool, Option("All features", "Print every Dungeon Feature, not only those in this dungeon.", "flag")
    ] = False

    backs: Annotated[
        Literal["fold", "duplex"],
        Option(
            "Card backs", "Backs that fold over, or print two-sided.", "choice", ("fold", "duplex"), ("room-decks",)
        ),
    ] = "fold"

    heroes: Annotated[
        tuple[str | Path, ...],
        Option("Heroes", "A hero’s file, for a filled sheet.", "file", systems=("hero-quest",), flag="hero"),
    ] = ()
