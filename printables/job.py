"""What a rule set is given to print a kit from, and what it gives back."""

import math
from collections.abc import Sequence

from msgspec import Struct, field

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Change, Setting, change
from delvekit.layouts.fairness import Fairness
from delvekit.layouts.model import Dungeon
from delvekit.layouts.playtest import Playtest
from delvekit.printables import tiles
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.paper import PrintOptions, mounted
from delvekit.printables.poster import PosterPlan, plan_poster, poster_pages
from delvekit.printables.work import Work, work_on
from delvekit.settings.printing import Printing

Documents = dict[str, list[Picture]]  # pages by the PDF's name, without `.pdf`


class Listing(Struct, frozen=True):
    """What one document costs."""

    sheets: int
    work: Work


class Job(Struct, frozen=True):
    dungeon: Dungeon
    printing: Printing
    options: PrintOptions
    fairness: Fairness
    commands: list[str]  # each makes the kit again; the last one reads dungeon.json
    overlays: Documents  # made for any rule set, and listed in its guide
    in_the_box: tuple[str, ...] = ()  # documents that the host's tile set came with, and that will do for this game
    playtest: Playtest | None = None
    earlier: Dungeon | None = None  # whose kit the host has

    @property
    def same_cards(self) -> bool:
        """Whether those of the earlier kit will do. Solitaire has its own."""
        if not self.earlier or self.printing.rules:
            return False
        return self.earlier.settings.solitaire == self.dungeon.settings.solitaire

    def listings(self, documents: Documents, two_sided: tuple[str, ...] = ()) -> dict[str, Listing]:
        return {
            name: Listing(len(mounted(pages, self.options)) // (2 if name in two_sided else 1), work_on(pages))
            for name, pages in documents.items()
        }


class Prints(Struct, frozen=True):
    documents: Documents  # the guide first, and the job's overlays among them
    files: dict[str, bytes] = field(default_factory=dict)  # whatever is no PDF, by its path in the kit
    texts: list[str] = field(default_factory=list)  # from the user's files, to be checked against the font
    optional: tuple[str, ...] = ()  # documents that this game can do without
    two_sided: tuple[str, ...] = ()  # documents with a back after each front


def guide_listing(later: Sequence[Picture], options: PrintOptions) -> Listing:
    """From its pages after the first. Its work is setting the dungeon out: the first page has only a trial."""
    return Listing(math.ceil((len(later) + 1) / (2 if options.large else 1)), work_on(later))


def floor_prints(job: Job) -> tuple[tiles.TilePlan | PosterPlan | None, Prints]:
    """The plan of the floor and what to print for it, in each way to build: from a box, as a poster, or as tiles."""
    dungeon, options, cut_files = job.dungeon, job.options, job.printing.cut_files
    if dungeon.levels[0].placements:
        if cut_files or options.walls != "folded":
            words = " has nothing to act on: this dungeon is built from pieces that you own, so its kit has no tiles."
            idle = {"cut_files": cut_files, "walls": options.walls != "folded"}
            needless = [name for name, given in idle.items() if given]
            mends = [Change(dict.fromkeys(needless))]
            raise DelvekitError(Setting(needless[0]), words, cause="conflict", mends=mends)
        return None, Prints({})
    # A kit from a box had no tiles to reuse.
    earlier = job.earlier if job.earlier and not job.earlier.levels[0].placements else None
    if options.walls == "poster":
        if cut_files:
            mends = [change(cut_files=None), change(walls="folded")]
            raise DelvekitError(
                "A poster has no pieces to cut out.", cause="conflict", setting="cut_files", mends=mends
            )
        poster = plan_poster(dungeon, options)
        same = earlier and earlier.levels[0].without_tokens() == dungeon.levels[0].without_tokens()
        return poster, Prints({} if same else {"tiles": poster_pages(poster, options)})
    plan = tiles.plan_tiles(dungeon, options, earlier)
    files = {f"cut-files/{name}": file for name, file in tiles.cut_files(plan, options).items()} if cut_files else {}
    return plan, Prints({"tiles": tiles.tile_pages(plan, options)}, files)
