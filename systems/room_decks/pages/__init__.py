"""A Room Decks kit: the dungeon as it was dealt, and the decks to deal another at the table."""

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Setting, change
from delvekit.printables.job import Job, Prints, floor_prints
from delvekit.printables.playing_cards import card_sheets
from delvekit.systems.room_decks.deal import read_deal
from delvekit.systems.room_decks.pages.cards import ambience_deck, cards_in_play, whole_decks
from delvekit.systems.room_decks.pages.guide import WHOLE_DECKS, guide_pages
from delvekit.systems.room_decks.pages.pieces import token_pages


def prints(job: Job) -> Prints:
    deal, options, backs = read_deal(job.dungeon), job.options, job.printing.backs
    if backs == "duplex" and options.large:
        words = f" takes only A4 or Letter, since {options.large.name} has two pages side by side."
        raise DelvekitError(Setting("backs"), words, cause="conflict", mends=[change(backs=None)])
    plan, floor = floor_prints(job)
    documents = {
        **floor.documents,
        "tokens": token_pages(job.dungeon, deal, options),
        "cards": card_sheets(cards_in_play(deal, options.theme), options, "Room Decks"),
        **job.overlays,
        "decks": card_sheets(whole_decks(options.theme), options, "Room Decks", backs),
        "ambience": card_sheets(ambience_deck(options.theme), options, "Room Decks", backs),
    }
    two_sided = WHOLE_DECKS if backs == "duplex" else ()
    guide = guide_pages(job, deal, plan, job.listings(documents, two_sided))
    return Prints({"guide": guide, **documents}, floor.files, optional=WHOLE_DECKS, two_sided=two_sided)
