"""A reusable tile set, with all else that a host needs to print only once."""

import re
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError, unwanted
from delvekit.basics.options import cleaned
from delvekit.basics.problems import change
from delvekit.basics.spelling import spelt_as
from delvekit.command_lines import command_line
from delvekit.layouts.model import Dungeon, Level, Settings, Table
from delvekit.layouts.tile_sets import TileSet, load_tile_set
from delvekit.printables import tiles
from delvekit.printables.cards import card_pages
from delvekit.printables.characters import character_pages
from delvekit.printables.drawing.fonts import lacking
from delvekit.printables.drawing.lock import one_at_a_time
from delvekit.printables.drawing.pdf import to_pdf
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.guide.layout import Layout
from delvekit.printables.paper import PrintOptions, mounted, print_options
from delvekit.printables.tiles.machine import CUT_FILES
from delvekit.printables.tileset.contents import contents_bodies
from delvekit.printables.tileset.faces import SetFaces
from delvekit.printables.tileset.handbook import furnished, handbook_pages
from delvekit.printables.tileset.plan import plan_set
from delvekit.printables.tileset.tokens import set_token_pages
from delvekit.rules.rulebook import Rulebook, load_rulebook
from delvekit.saving import remove_leftovers, write_files
from delvekit.set_tokens import set_tokens
from delvekit.settings.printing import Printing

MOST_PRINTED = 1000
ROOM_DECKS = "room-decks"
_PORTALS = "**Portals:** the night’s guide and the handbook have their table."


@dataclass(frozen=True)
class PrintedSet:
    """What was written. `sheets` has the number of pages in each PDF, and `command` makes a dungeon from the set.

    A set that is dealt by hand has no command.
    """

    folder: Path
    sheets: dict[str, int]
    command: str
    unprintable: tuple[str, ...]  # names with a letter that the font lacks


@one_at_a_time
def write_tile_set(
    name_or_path: str | Path,
    folder: str | Path,
    printing: Printing | None = None,
    *,
    card_file: str | Path | None = None,
) -> PrintedSet:
    """Write a set's pieces, handbook, tokens, party sheets and cards into a folder, which is made if need be.

    The set `room-decks` has the sections and cards to deal that game by hand, with any in `card_file`.
    """
    folder, printing = Path(folder), cleaned(printing or Printing())
    if is_room_decks(name_or_path):
        return _write_room_decks(folder, printing, card_file)
    if card_file or printing.backs != "fold":
        raise unwanted("card_file" if card_file else "backs", f" is for the set {ROOM_DECKS}.")
    options, tile_set = print_options(printing), load_tile_set(name_or_path)
    if printing.walls != "folded":
        raise DelvekitError(
            "A tile set needs fold-up walls: on a flat piece, nothing would show which doorways are closed.",
            cause="conflict",
            setting="walls",
            mends=[change(walls=None)],
        )
    if not 0 < (total := sum(count for _, count in tile_set.stock)) <= MOST_PRINTED:
        raise DelvekitError(
            f"{name_or_path} has {total} pieces. Change its counts: 1 to {MOST_PRINTED} can be printed."
        )
    layout, rulebook, plan = Layout(options), load_rulebook(), plan_set(tile_set, options)
    faces = SetFaces(tile_set, plan, options)
    contents = contents_bodies(layout, tile_set, plan, faces)
    documents = {
        "tiles": [
            *furnished(layout, contents, plan.name, "sheet", len(contents) + len(plan.sheets)),
            *tiles.tile_pages(plan, options, after=len(contents), faces=faces),
        ],
        **_table_pieces(tile_set, options, rulebook),
    }
    sets = ["standard", "expansion"] if str(name_or_path).lower() == "expansion" else [str(name_or_path)]
    words = [
        "delvekit",
        "kit",
        *(word for name in sets for word in ("--tiles", name)),
        "--players",
        str(tile_set.players),
    ]
    command = command_line(
        words
        + (["--scale", printing.scale] if printing.scale != "1in" else [])
        + (["--paper", printing.paper] if printing.paper != "a4" else [])
        + (["--margin", printing.margin] if options.inset else [])
    )
    counts = {name: len(mounted(pages, options)) for name, pages in documents.items()}
    documents = {"handbook": handbook_pages(layout, plan.name, rulebook, counts, command), **documents}
    documents = {name: mounted(pages, options) for name, pages in documents.items()}

    files = {folder / f"{name}.pdf": to_pdf(pages, f"{tile_set.name}: {name}") for name, pages in documents.items()}
    if printing.cut_files:
        cuts = tiles.cut_files(plan, options, after=len(contents), faces=faces)
        files |= {folder / "cut-files" / name: content for name, content in cuts.items()}
    write_files(files, "set")
    remove_leftovers((path for pattern in CUT_FILES for path in folder.glob(pattern) if path not in files), "set")
    names = dict.fromkeys([tile_set.name, *(piece.name for piece, _ in tile_set.stock)])
    sheets = {f"{name}.pdf": len(pages) for name, pages in documents.items()}
    return PrintedSet(folder, sheets, command, tuple(filter(lacking, names)))


def is_room_decks(name: str | Path) -> bool:
    return isinstance(name, str) and not re.search(r"[./\\]", name) and bool(spelt_as(name, [ROOM_DECKS]))


def _write_room_decks(folder: Path, printing: Printing, card_file: str | Path | None) -> PrintedSet:
    from delvekit.systems.room_decks.pages.reusable import reusable_prints
    from delvekit.systems.room_decks.rules.own import load_cards

    if printing.walls == "poster":
        raise unwanted("walls", " cannot be a poster here: each section is a flat piece of its own.")
    options = print_options(replace(printing, walls="flat"))
    prints = reusable_prints(load_cards(card_file) if card_file else (), printing, options)
    documents = {name: mounted(pages, options) for name, pages in prints.documents.items()}
    files = {
        folder / f"{name}.pdf": to_pdf(pages, f"Room Decks: {name}", two_sided=name in prints.two_sided)
        for name, pages in documents.items()
    }
    files |= {folder / name: content for name, content in prints.files.items()}
    write_files(files, "set")
    remove_leftovers((path for pattern in CUT_FILES for path in folder.glob(pattern) if path not in files), "set")
    sheets = {f"{name}.pdf": len(pages) // (2 if name in prints.two_sided else 1) for name, pages in documents.items()}
    return PrintedSet(folder, sheets, "", tuple(filter(lacking, prints.texts)))


def _table_pieces(tile_set: TileSet, options: PrintOptions, rulebook: Rulebook) -> dict[str, list[Picture]]:
    """Tokens, party sheets and cards, for a stand-in dungeon that has the most of everything."""
    settings = Settings(players=tile_set.players, scenario="capture-the-flag", vault=True)
    markers = set_tokens(tile_set.players)
    dungeon = Dungeon(f"Tile set: {tile_set.name}", settings, Table(1, 1), (Level((), markers=tuple(markers)),))
    # The cards name no scenario and no count of portals, since those change from night to night.
    bare = replace(dungeon, settings=replace(settings, scenario=""), levels=(Level(()),))
    shrine = replace(rulebook.passages["shrine"], lines=(*rulebook.passages["shrine"].lines, _PORTALS))
    return {
        "tokens": set_token_pages(dungeon, options, rulebook),
        "characters": character_pages(dungeon, options, rulebook),
        "cards": card_pages(bare, options, replace(rulebook, passages={**rulebook.passages, "shrine": shrine})),
    }
