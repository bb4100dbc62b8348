"""What a host may ask of a kit."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Struct

from delvekit.basics.options import Option
from delvekit.settings.table import SCALE_BOUNDS

PAPER_SIZES = ("a4", "letter", "a3", "tabloid")
WALLS = ("folded", "flat", "poster")
THEMES = ("stone", "ink-saver", "torchlight", "moonlight")

_SCALES = ("1in", "25mm", "30mm", "1.25in", "28mm")
_MARGINS = ("0.25in", "10mm", "13mm", "15mm")
_CRAWL = ("dungeoncrawl",)
_DECKER = ("double-decker",)
_TILED = ("dungeoncrawl", "room-decks", "hero-quest")


class Printing(Struct, frozen=True, kw_only=True):
    """How a kit is printed, and what goes in it. Files are TOML."""

    quick: Annotated[
        bool,
        Option("Quick kit", "The least work: flat floors, ready-made parties and a lesson.", "flag", systems=_CRAWL),
    ] = False
    paper: Annotated[
        Literal["a4", "letter", "a3", "tabloid"], Option("Paper", "Paper size.", "choice", PAPER_SIZES)
    ] = "a4"
    margin: Annotated[
        str,
        Option(
            "Margin",
            "The edge that your printer leaves blank, such as 15mm.",
            "length",
            _MARGINS,
            bounds=("0mm", "16mm"),
        ),
    ] = "0.25in"
    theme: Annotated[str | Path, Option("Theme", "The colours of the kit.", "file", THEMES)] = "stone"
    scale: Annotated[
        str, Option("Scale", "The size of a printed square, such as 28mm.", "length", _SCALES, bounds=SCALE_BOUNDS)
    ] = "1in"
    walls: Annotated[
        Literal["folded", "flat", "poster"],
        Option("Walls", "Fold-up walls, floors alone, or the whole map across sheets.", "choice", WALLS, _TILED),
    ] = "folded"
    cut_files: Annotated[
        bool, Option("Cut files", "Add the tile sheets as paths, for a cutting machine.", "flag", systems=_TILED)
    ] = False
    bleed: Annotated[
        str,
        Option("Bleed", "Colour past the edge of poker-size cards.", "length", ("0mm", "3mm"), bounds=("0mm", "4mm")),
    ] = "0mm"
    since: Annotated[
        str | Path | None,
        Option(
            "Since", "The dungeon.json of a kit that you have. Only what differs is printed.", "file", systems=_CRAWL
        ),
    ] = None

    parties: Annotated[
        tuple[str | Path, ...],
        Option("Parties", "A party’s file, for its filled sheet.", "file", systems=_CRAWL, flag="party"),
    ] = ()
    ready_made: Annotated[
        bool,
        Option(
            "Ready-made", "Fill in the sheet of every player who has no file.", "flag", systems=(*_CRAWL, "hero-quest")
        ),
    ] = False
    rules: Annotated[
        str | Path | None,
        Option("House rules", "House rules, which add or replace rows of the charts.", "file", systems=_CRAWL),
    ] = None
    bestiary: Annotated[
        bool, Option("Bestiary", "Add a card and standees for every critter.", "flag", systems=_CRAWL)
    ] = False
    goodie_cards: Annotated[
        bool, Option("Goodie cards", "Add a card for every goodie, to hand out and to loot.", "flag", systems=_CRAWL)
    ] = False
    props: Annotated[
        bool, Option("Props", "Add fold-up chests, pillars, altars and portals.", "flag", systems=_CRAWL)
    ] = False
    playtest: Annotated[
        bool, Option("Playtest", "Add a page on who wins and how long it takes. Slow.", "flag", systems=_CRAWL)
    ] = False

    all_features: Annotated[
        bool, Option("All features", "Print every Dungeon Feature, not only those in this dungeon.", "flag")
    ] = False
    as_written: Annotated[
        bool, Option("As written", "Print Dungeon Features in Warhammer Quest’s terms, not this game’s.", "flag")
    ] = False
    battle_level: Annotated[
        int | None,
        Option(
            "Battle level",
            "Scale the harm on Dungeon Features’ cards, from 1 to 10.",
            "count",
            unset="4",
            most=10,
        ),
    ] = None

    add_on: Annotated[
        bool,
        Option("Add-on", "Only what DungeonQuest lacks: the lower board and the new tiles.", "flag", systems=_DECKER),
    ] = False
    tile_size: Annotated[
        str | None,
        Option(
            "Tile size",
            "The side of your own room tiles, such as 55mm.",
            "length",
            ("1.5in", "50mm", "55mm"),
            _DECKER,
            unset="1½ squares",
            bounds=("32mm", "80mm"),
        ),
    ] = None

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
