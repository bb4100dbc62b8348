"""The whole kit for one dungeon: its rule set's documents, the map, and the dungeon's file."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from delvekit.basics.errors import out_of_range, unwanted
from delvekit.basics.lengths import inches_in
from delvekit.basics.options import cleaned, require_fitting
from delvekit.command_lines import command_line, scale_flag, typed_flags
from delvekit.layouts.fairness import Fairness
from delvekit.layouts.file import load
from delvekit.layouts.fingerprint import made_from_seed
from delvekit.layouts.model import Dungeon
from delvekit.layouts.playtest import Playtest
from delvekit.printables.drawing.fonts import lacking
from delvekit.printables.drawing.lock import one_at_a_time
from delvekit.printables.drawing.pdf import rendered, to_pdf
from delvekit.printables.drawing.svg import to_svg
from delvekit.printables.features.document import feature_pages, feature_texts
from delvekit.printables.job import Job, Listing
from delvekit.printables.maps import map_sheet
from delvekit.printables.paper import mounted, print_options
from delvekit.printables.tiles.machine import CUT_FILES
from delvekit.printables.work import Work, work_on
from delvekit.rule_sets import known_to_players, require_sound, rule_set
from delvekit.rules.features.converting import USUAL_LEVEL, Converter, conversions
from delvekit.saving import dungeon_file, remove_leftovers, write_files
from delvekit.set_tokens import in_the_box
from delvekit.settings.playtesting import KIT_GAMES
from delvekit.settings.printing import Printing

# What one kit may have and the next may not. Left in the folder, these would belong to another dungeon.
_OPTIONAL_PDFS = (
    "tiles characters bestiary features boards layout solo decks sections ambience handout "
    "tokens templates cards goodies props"
)
_OPTIONAL_FILES = (*(f"{name}.pdf" for name in _OPTIONAL_PDFS.split()), *CUT_FILES)


@dataclass(frozen=True)
class Kit:
    """What was written. `sheets` has the sheets of paper that each PDF takes, by file name."""

    folder: Path
    sheets: dict[str, int]
    fairness: Fairness
    unprintable: tuple[str, ...]  # names and texts with a letter that the font lacks
    optional: tuple[str, ...]  # the PDFs that this game can do without
    two_sided: tuple[str, ...]  # the PDFs with two pages to a sheet
    work: dict[str, Work]  # to make what each PDF holds. The guide's is to set it all out

    @property
    def minutes(self) -> dict[str, int]:
        """Of work for each PDF, as an estimate."""
        return {name: work.minutes for name, work in self.work.items()}


def write_kit(dungeon: Dungeon, folder: str | Path, printing: Printing | None = None) -> Kit:
    """Write every file of the kit into a folder, which is made if need be."""
    folder, printing = Path(folder), cleaned(printing or Printing(scale=dungeon.scale))
    fairness = require_sound(dungeon)
    require_fitting(printing, dungeon.settings.system)
    report = None
    if printing.playtest:
        from delvekit.playtesting import playtest  # few kits need the engine

        parties = printing.parties[: dungeon.settings.players]
        report = playtest(dungeon, KIT_GAMES, parties=parties, rules=printing.rules)
    return _write_kit(dungeon, folder, printing, fairness, report)


@one_at_a_time
def _write_kit(dungeon: Dungeon, folder: Path, printing: Printing, fairness: Fairness, report: Playtest | None) -> Kit:
    options = print_options(printing)
    # An owner of the base game draws tiles as the game goes, and so may roll any feature.
    everything = printing.all_features or (printing.add_on and dungeon.settings.features)
    features = feature_pages(dungeon, options, _converter(dungeon, printing), everything=everything)
    overlays = {"features": features} if features else {}
    job = Job(
        dungeon,
        printing,
        options,
        fairness,
        kit_commands(dungeon, printing),
        overlays,
        in_the_box(dungeon, printing),
        report,
        _earlier(printing),
    )
    picture = map_sheet(known_to_players(dungeon), options.theme, square=options.square)
    with ThreadPoolExecutor(1) as beside:
        png = beside.submit(rendered, to_pdf([picture], ""))
        prints = rule_set(dungeon.settings.system).prints(job)
        files = {
            f"{name}.pdf": to_pdf(
                mounted(pages, options), f"{dungeon.name}: {name}", two_sided=name in prints.two_sided
            )
            for name, pages in prints.documents.items()
        }
    files |= {"map.svg": to_svg(picture, dungeon.name), "map.png": png.result()}
    written = {folder / name: content for name, content in (files | prints.files).items()}
    write_files(written | dungeon_file(dungeon, folder / "dungeon.json"))
    remove_leftovers(path for pattern in _OPTIONAL_FILES for path in folder.glob(pattern) if path not in written)

    texts = [dungeon.name, dungeon.story, str(dungeon.settings.seed), *prints.texts, *feature_texts(dungeon)]
    texts += [space.name for level in dungeon.levels for space in level.spaces]
    texts += [style.name for style in options.theme.parties]
    listings = job.listings(prints.documents, prints.two_sided)
    listings["guide"] = Listing(listings["guide"].sheets, work_on(prints.documents["guide"][1:]))
    sheets = {f"{name}.pdf": listing.sheets for name, listing in listings.items()}
    work = {f"{name}.pdf": listing.work for name, listing in listings.items()}
    optional, two_sided = (tuple(f"{name}.pdf" for name in names) for names in (prints.optional, prints.two_sided))
    return Kit(folder, sheets, fairness, tuple(filter(lacking, dict.fromkeys(texts))), optional, two_sided, work)


def _converter(dungeon: Dungeon, printing: Printing) -> Converter | None:
    """None leaves the cards of Dungeon Features as they were written."""
    level, highest = printing.battle_level, len(conversions().level_scales)
    if level is not None and level < 1:
        raise out_of_range("battle_level", level, 1, highest)
    if printing.as_written and level:
        raise unwanted("battle_level", " scales only converted cards, and these are to be printed as written.")
    terms = rule_set(dungeon.settings.system).feature_terms()
    return None if printing.as_written else Converter(terms, level or USUAL_LEVEL)


def _earlier(printing: Printing) -> Dungeon | None:
    if not printing.since:
        return None
    earlier = load(printing.since)
    if not earlier.settings.has_scenario:
        raise unwanted("since", f" names a dungeon for {earlier.settings.system}, whose pieces cannot serve here.")
    if inches_in(earlier.scale) != inches_in(printing.scale):
        raise unwanted("since", f" names a kit with squares of {earlier.scale}, and this one’s are {printing.scale}.")
    require_sound(earlier)
    return earlier


def kit_commands(dungeon: Dungeon, printing: Printing) -> list[str]:
    """The commands that give this kit again: from its file, and before that from its seed, unless it was edited."""
    looks = typed_flags(replace(printing, since=None))
    commands = [["dungeon.json", *looks, *scale_flag(dungeon, printing)]]
    if made_from_seed(dungeon):
        sides = (
            math.ceil(side * inches_in(printing.scale) * 100) / 100
            for side in (dungeon.table.width, dungeon.table.height)
        )
        commands.insert(0, [*typed_flags(dungeon.settings), "--table", "{:g}x{:g}in".format(*sides), *looks])
    return [command_line(["delvekit", "kit", *words]) for words in commands]
