"""guide.pdf: building, playing, the host's map and key, and how to deal a dungeon by hand."""

from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import paragraph, stack
from delvekit.printables.game_master.pages import host_map_pages
from delvekit.printables.guide.assembly import building_pages
from delvekit.printables.guide.cover import cover, printing_section, printing_table
from delvekit.printables.guide.fairness import again_section
from delvekit.printables.guide.layout import Layout
from delvekit.printables.job import Job, Listing
from delvekit.printables.poster import PosterPlan
from delvekit.printables.tiles import TilePlan
from delvekit.systems.room_decks.deal import DeckDeal
from delvekit.systems.room_decks.pages.key import key_sections
from delvekit.systems.room_decks.pages.party import fighting_section
from delvekit.systems.room_decks.pages.rivals import rival_cover, rival_pages
from delvekit.systems.room_decks.rules.cards import decks
from delvekit.systems.room_decks.rules.dealing import deck_counts

WHOLE_DECKS = ("decks", "ambience")  # the documents that a dealt dungeon does not need

CARD_STOCK = {"fold": "Thin card; fold and glue", "duplex": "Card, **two-sided**, long edge"}
_BY_HAND = (
    "For another night. Print **decks.pdf** once. Each card shows its floor: draw it on a squared mat, or print "
    "a piece for every card with **delvekit tileset room-decks**."
)
_LAYING = "Lay only the stairs and their passage, and then **one section for each door that is opened**."


def guide_pages(
    job: Job, deal: DeckDeal, floor: TilePlan | PosterPlan | None, listings: dict[str, Listing]
) -> list[Picture]:
    """Rivals all read theirs, so it has no map, no key and no order of the deck."""
    layout, dungeon, stock = Layout(job.options), job.dungeon, CARD_STOCK[job.printing.backs]
    rivals = len(deal.starts) > 1
    files = {
        "guide": (
            "Plain paper",
            "The rules. Everyone may read it" if rivals else "The rules, map and key. **Spoilers!**",
        ),
        "tokens": ("Thin card", "Standees and tokens"),
        "sections": ("Plain paper, face down", "A secret card for each section. **Do not read!**"),
        "characters": ("Plain paper", "A party’s heroes, and how they fight"),
        "cards": ("Thin card", f"The objective, monsters{' and dungeon cards' if rivals else ' and rules'}"),
        "decks": (stock, "Every deck, to deal by hand"),
        "ambience": (stock, "The ambience deck"),
    }

    def closing(page: Layout) -> list[Picture]:
        again = again_section(page, job.commands, decks().procedures.credit)
        if rivals:
            return [*dealing_sections(page, _BY_HAND), again]
        key, deck = key_sections(page, deal), _this_deck(page, deal, dungeon.settings.deck_mode)
        return [*key, deck, *dealing_sections(page, _BY_HAND), again]

    if rivals:
        bodies = rival_pages(layout, job, deal, floor)
    else:
        lead = "**Keep this from the heroes.** A monster’s number gives its kind."
        bodies = [
            *building_pages(layout, dungeon, floor, _LAYING, laid_in_play=True),
            *layout.squeezed(lambda page: _playing(page, deal)),
            *host_map_pages(layout, dungeon, f"{lead} The tiles show no trap or secret door."),
        ]
    bodies += layout.snug(closing)
    table = printing_table(layout, bodies, listings, files, WHOLE_DECKS)
    printing = printing_section(layout, table, floor, "and a handful of d12s")
    bodies.insert(0, rival_cover(layout, dungeon, deal, printing) if rivals else cover(layout, dungeon, printing))
    return [layout.page(body, dungeon.name, number, len(bodies)) for number, body in enumerate(bodies, 1)]


def _playing(layout: Layout, deal: DeckDeal) -> list[Picture]:
    words, objective = decks().procedures, deal.objective
    return [
        layout.title("Play", f"**{objective.name}.** {objective.story}"),
        layout.panel(layout.text(f"**Goal.** {objective.goal}", layout.width - 16)),
        layout.section("Exploring", layout.points(words.exploring, numbered=True), layout.text(words.scenery)),
        fighting_section(layout, "Give the players **characters.pdf**, which has their heroes, and these rules too."),
    ]


def _this_deck(layout: Layout, deal: DeckDeal, mode: str) -> Picture:
    rooms, passages = deck_counts(deal.objective.size, mode)
    made = (
        f"**Mode {mode}** with a size of {deal.objective.size} takes {rooms} room cards, {passages} passages and the "
        f"objective room: **{rooms + passages + 1} cards**. They came out in this order:"
    )
    order = ", ".join(f"{card.name} ({card.code})" for card in deal.played) + "."
    if deal.unplayed:
        order += f" No room was left for {', '.join(card.name for card in deal.unplayed)}."
    return layout.section("This dungeon’s deck", layout.text(made), paragraph(order, layout.width, layout.small))


def dealing_sections(layout: Layout, lead: str) -> list[Picture]:
    words = decks().procedures
    start = layout.text(
        "Every dungeon opens from the same **start**: stairs, and a passage with two doors on each side."
    )
    return [
        stack([layout.title("Dealing by hand", lead), layout.points(words.composing, numbered=True), start], 8),
        layout.section("Delvekit’s own rules for it", layout.points(words.our_composing)),
    ]
