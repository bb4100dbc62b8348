"""A Room Decks kit: the dungeon as it was dealt, and the decks to deal another at the table."""

from delvekit.printables.job import Job, Prints, floor_prints
from delvekit.printables.playing_cards import card_sheets
from delvekit.systems.room_decks.deal import heroes_of, read_deal
from delvekit.systems.room_decks.pages.cards import ambience_deck, cards_in_play, require_printable, whole_decks
from delvekit.systems.room_decks.pages.guide import WHOLE_DECKS, guide_pages
from delvekit.systems.room_decks.pages.party import party_pages
from delvekit.systems.room_decks.pages.pieces import token_pages
from delvekit.systems.room_decks.pages.sections import section_pages


def prints(job: Job) -> Prints:
    deal, options, backs = read_deal(job.dungeon), job.options, job.printing.backs
    require_printable(backs, options)
    plan, floor = floor_prints(job)
    documents = {
        **floor.documents,
        "tokens": token_pages(job.dungeon, deal, options),
        **({"sections": section_pages(job.dungeon, deal, options)} if len(deal.starts) > 1 else {}),
        "characters": party_pages(job.dungeon.name, len(deal.starts), heroes_of(job.dungeon.settings), options),
        "cards": card_sheets(cards_in_play(deal, options.theme), options, "Room Decks"),
        **job.overlays,
        "decks": card_sheets(whole_decks(deal.decks, options.theme), options, "Room Decks", backs),
        "ambience": card_sheets(ambience_deck(deal.decks, options.theme), options, "Room Decks", backs),
    }
    two_sided = WHOLE_DECKS if backs == "duplex" else ()
    guide = guide_pages(job, deal, plan, job.listings(documents, two_sided))
    texts = [text for card in job.dungeon.settings.own_cards for text in (card.name, card.line, card.rule)]
    return Prints({"guide": guide, **documents}, floor.files, texts, optional=WHOLE_DECKS, two_sided=two_sided)
