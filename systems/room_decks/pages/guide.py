"""guide.pdf: building, playing, the host's map and key, and how to deal a dungeon by hand."""

from delvekit.layouts.pieces import COMPASS
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, paragraph, stack
from delvekit.printables.game_master.pages import host_map_pages
from delvekit.printables.guide.assembly import building_pages
from delvekit.printables.guide.cover import cover, printing_section, printing_table
from delvekit.printables.guide.fairness import again_section, gaps_table
from delvekit.printables.guide.layout import Layout
from delvekit.printables.job import Job, Listing
from delvekit.printables.poster import PosterPlan
from delvekit.printables.tiles import TilePlan
from delvekit.systems.room_decks.deal import DeckDeal
from delvekit.systems.room_decks.pages.key import key_sections
from delvekit.systems.room_decks.rules.cards import decks
from delvekit.systems.room_decks.rules.dealing import SEATS, deck_counts, rival_of

WHOLE_DECKS = ("decks", "ambience")  # the documents that a dealt dungeon does not need

_MOVE = 8  # squares in a turn
_STOCK = {"fold": "Thin card; fold and glue", "duplex": "Card, **two-sided**, long edge"}
_LAYING = "Lay only the stairs and their passage, and then **one section for each door that is opened**."


def guide_pages(
    job: Job, deal: DeckDeal, floor: TilePlan | PosterPlan | None, listings: dict[str, Listing]
) -> list[Picture]:
    layout, dungeon, stock = Layout(job.options), job.dungeon, _STOCK[job.printing.backs]
    files = {
        "guide": ("Plain paper, or read on screen", "The rules, map and key. **Spoilers!**"),
        "tokens": ("Thin card", "Standees and tokens"),
        "cards": ("Card or paper", "This dungeon’s objective and monsters"),
        "decks": (stock, "Every deck, to deal by hand"),
        "ambience": (stock, "The ambience deck"),
    }

    def closing(page: Layout) -> list[Picture]:
        again = again_section(page, job.commands, decks().procedures.credit)
        return [*key_sections(page, deal), *_dealing(page, deal, dungeon.settings.deck_mode), again]

    lead = "**Keep this from the heroes.** A monster’s number gives its kind. The tiles show no trap or secret door."
    bodies = [
        *building_pages(layout, dungeon, floor, _LAYING),
        *layout.squeezed(lambda page: _playing(page, deal)),
        *(layout.squeezed(lambda page: _rivals(page, job, deal)) if len(deal.starts) > 1 else []),
        *host_map_pages(layout, dungeon, lead),
        *layout.snug(closing),
    ]
    table = printing_table(layout, bodies, listings, files, WHOLE_DECKS)
    printing = printing_section(layout, table, floor, "and a handful of d12s")
    bodies.insert(0, cover(layout, dungeon, printing))
    return [layout.page(body, dungeon.name, number, len(bodies)) for number, body in enumerate(bodies, 1)]


def _playing(layout: Layout, deal: DeckDeal) -> list[Picture]:
    words, objective = decks().procedures, deal.objective
    base = (
        "The Room Decks text covers the dungeon alone. If you have Advanced Heroquest, take the heroes and the "
        "fighting from it. If not, these few rules of Delvekit’s own will serve."
    )
    return [
        layout.title("Play", f"**{objective.name}.** {objective.story}"),
        layout.panel(layout.text(f"**Goal.** {objective.goal}", layout.width - 16)),
        layout.section("Exploring", layout.points(words.exploring, numbered=True), layout.text(words.scenery)),
        layout.section("Heroes and fighting", layout.text(base), layout.points(words.stand_in)),
        layout.section("The party", _roster(layout)),
    ]


def _roster(layout: Layout) -> Picture:
    head = ["Hero", "WS", "ST", "TH", "SP", "CO", "IN", "DD", "Wounds", "Fate", "Carrying"]
    widths = [100, *[27] * 7, 52, 36]
    row: list[str | Picture] = [Picture(0, 19), *[""] * (len(head) - 1)]
    return layout.table(head, [row] * 6, [*widths, layout.width - sum(widths)], range(1, 10))


def _rivals(layout: Layout, job: Job, deal: DeckDeal) -> list[Picture]:
    count, styles = len(deal.starts), layout.theme.parties
    walks = next(reading.values for reading in job.fairness.readings if reading.key == "objective_nearest")
    rows = []
    for party, side in enumerate(SEATS[count], 1):
        rival, lead = rival_of(party, count), round((walks[party - 1] - min(walks)) / _MOVE)
        against = f"{rival}: {styles[rival - 1].name}"
        rows.append([Marked(f"**{party}**"), styles[party - 1].name, COMPASS[side].title(), against, str(lead or "–")])
    head = ["Start", "Party", "Side", "Runs the monsters against", "Head start"]
    widths = [50, 130, 80, layout.width - 340, 80]
    gaps = (
        "The cards decide what lies where, so the starts are **not promised to be even**. Delvekit lays the sections "
        "to make the race to the objective as close as it can. To even out the rest, let each party with a **head "
        "start** explore for that many turns before the game begins. Walks are in inches, and a door counts as 6."
    )
    return [
        layout.title("Rival parties", "Each party has its own stairs, and the same objective."),
        layout.points(decks().procedures.rivals),
        layout.section("Who runs whose monsters", layout.table(head, rows, widths, [0, 4])),
        layout.section("How even is it?", layout.text(gaps), gaps_table(layout, job.fairness)),
    ]


def _dealing(layout: Layout, deal: DeckDeal, mode: str) -> list[Picture]:
    rooms, passages = deck_counts(deal.objective.size, mode)
    made = (
        f"**Mode {mode}** with a size of {deal.objective.size} takes {rooms} room cards, {passages} passages and the "
        f"objective room: **{rooms + passages + 1} cards**. They came out in this order:"
    )
    order = ", ".join(f"{card.name} ({card.code})" for card in deal.played) + "."
    if deal.unplayed:
        order += f" No room was left for {', '.join(card.name for card in deal.unplayed)}."
    lead = "Print **decks.pdf** once. Each card shows its floor: draw it on a squared mat, or build it from any tiles."
    return [
        stack([layout.title("Dealing by hand", lead), layout.points(decks().procedures.composing, numbered=True)], 8),
        layout.section("This dungeon’s deck", layout.text(made), paragraph(order, layout.width, layout.small)),
    ]
