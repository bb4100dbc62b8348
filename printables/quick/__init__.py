"""`kit --quick`: the least that a first game of DungeonCrawl needs."""

from collections.abc import Sequence

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Setting, change
from delvekit.printables.cards import shared_card_pages
from delvekit.printables.characters.sheet import party_sheets
from delvekit.printables.job import Documents, Job
from delvekit.printables.quick.boards import Boards
from delvekit.printables.quick.floor import board_pages, boards_of
from delvekit.printables.quick.pieces import party_card_pages, quick_token_pages
from delvekit.printables.tiles import TilePlan, tile_pages
from delvekit.printables.tiles.plan import with_hidden_rooms
from delvekit.rules.parties import Party
from delvekit.rules.rulebook import Rulebook


def quick_documents(job: Job, rulebook: Rulebook, parties: Sequence[Party]) -> tuple[Boards, Documents]:
    """All but the guide. There is a party for every player, and the players' own come first."""
    dungeon, options, earlier, own = job.dungeon, job.options, job.earlier, len(job.printing.parties)
    for name, given in (("walls", job.printing.walls == "poster"), ("cut_files", job.printing.cut_files)):
        if given:
            words = " cannot change a quick kit, whose floor is a few flat boards."
            raise DelvekitError(
                Setting(name), words, cause="conflict", mends=[change(**{name: None}), change(quick=None)]
            )
    boards, teams = boards_of(dungeon, options), list(zip(parties, options.theme.parties, strict=False))
    floor = board_pages(dungeon, boards, options, earlier)
    hidden = with_hidden_rooms(TilePlan(dungeon.name, (), (), (), ()), dungeon, options, earlier)
    sheets = [page for party, style in teams[:own] for page in party_sheets(party, style, options, rulebook)]
    spots = len(dungeon.levels[0].markers_of("special"))
    equipped = (
        earlier and earlier.settings.players >= len(teams) and earlier.settings.scenario == dungeon.settings.scenario
    )
    return boards, {
        "tiles": floor + tile_pages(hidden, options, after=len(floor)),
        "tokens": [] if equipped and not own else quick_token_pages(dungeon, teams, options, rulebook),
        "characters": sheets + party_card_pages(teams[own:], spots, options, rulebook),
        "cards": [] if job.same_cards else shared_card_pages(dungeon, options, rulebook),
    }
