"""The guide's pages for rivals. Everyone reads them, so they show only the starts."""

from msgspec.structs import replace

from delvekit.basics.phrases import counted
from delvekit.layouts.fairness import entrances_of
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Dungeon
from delvekit.layouts.pieces import COMPASS
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, stack
from delvekit.printables.guide.assembly import building_pages
from delvekit.printables.guide.cutting import workshop_sections
from delvekit.printables.guide.layout import Layout
from delvekit.printables.job import Job
from delvekit.printables.maps import map_heading, plan_picture
from delvekit.printables.poster import PosterPlan
from delvekit.printables.tiles import TilePlan
from delvekit.printables.tokens.faces import token_face
from delvekit.systems.room_decks.deal import DeckDeal, starts_only
from delvekit.systems.room_decks.rules.cards import decks
from delvekit.systems.room_decks.rules.dealing import SEATS, rival_of

_MOVE = 8  # squares in a turn
_BORDER = 1.5  # squares round the table, in its plan


def rival_cover(layout: Layout, dungeon: Dungeon, deal: DeckDeal, printing: Picture) -> Picture:
    heading = map_heading(dungeon, layout.theme, layout.width, square=layout.options.square)
    warning = "**No peeking.** This guide is safe to read, and **sections.pdf** tells all."
    if layout.options.walls == "poster":
        warning = (
            "**A poster shows every route,** as does its plan in this guide. **sections.pdf** tells what is where."
        )
    note = layout.panel(layout.text(warning, layout.width - 12), 6)
    room = layout.height - heading.height - note.height - printing.height - 24
    return stack([heading, _starts_plan(layout, dungeon, deal, room), note, printing], 8)


def rival_pages(layout: Layout, job: Job, deal: DeckDeal, floor: TilePlan | PosterPlan | None) -> list[Picture]:
    if isinstance(floor, TilePlan):
        building = layout.squeezed(lambda page: _workshop(page, floor))
    else:
        building = building_pages(layout, job.dungeon, floor)
    setting_up = _setting_up(layout, job.dungeon, deal)
    if isinstance(floor, TilePlan):
        setting_up.chores = {"pieces": len(floor.pieces) + len(floor.doors)}
    return [*building, setting_up, *layout.squeezed(lambda page: _playing(page, job, deal))]


def _workshop(layout: Layout, floor: TilePlan) -> list[Picture]:
    title, *steps = workshop_sections(layout, floor)
    waiting = "**Lay nothing yet.** The next page shows only the starts. Each other piece is laid in play, by its card."
    return [stack([title, layout.text(waiting)], 2), *steps]


def _starts_plan(layout: Layout, dungeon: Dungeon, deal: DeckDeal, height: float) -> Picture:
    """The table, bare but for the starts."""
    table, colours, plan = dungeon.table, layout.colours, Picture(layout.width, height)
    scale = min(layout.width / (table.width + 2 * _BORDER), height / (table.height + 2 * _BORDER))
    x, y = (layout.width - table.width * scale) / 2, (height - table.height * scale) / 2
    plan.draw(Path().rect(x, y, table.width * scale, table.height * scale), fill=colours.tint, stroke=colours.rule)
    level = starts_only(dungeon).levels[0]
    plan.place(plan_picture(replace(level, markers=()), layout.theme, hatched=False), x, y, scale=scale)
    for entrance, (_, passage) in zip(entrances_of(deal.level), deal.starts, strict=True):
        for cells, mark, size in (
            (entrance.cells, token_face(entrance, layout.theme), max(13, 1.6 * scale)),
            ([min(passage.cells, key=lambda cell: _remoteness(cell, passage.cells))], layout.plate(passage.id, 8), 1),
        ):
            left, top, right, bottom = bounds(cells)
            plan.place(mark, x + (left + right) / 2 * scale, y + (top + bottom) / 2 * scale, scale=size)
    plan.label(layout.width / 2, height / 2, "?", 6 * scale, colours.rule, "title")
    plan.place(layout.north(), x + table.width * scale - 22, y + 8)
    return plan


def _remoteness(cell: tuple[int, int], cells: tuple[tuple[int, int], ...]) -> int:
    return sum(abs(cell[0] - x) + abs(cell[1] - y) for x, y in cells)


def _setting_up(layout: Layout, dungeon: Dungeon, deal: DeckDeal) -> Picture:
    steps = [
        "Fold each sheet of **sections.pdf** down the middle, print outwards and **letters up**. Glue it, and cut the "
        "cards apart without turning them over. Pile them by their letters, and the floor pieces too.",
        f"Clear **{dungeon.table.width} × {dungeon.table.height} squares** of table, and choose north. A sign on "
        "each piece gives its name, and says which wall bears the sign. Rooms have capital letters.",
        "Lay **only the stairs and their passages**, as below, with a door at each end of each bar. Stand each party "
        "on its stairs. Give each player a party sheet, and turn up the cards of the starts.",
    ]
    rows = []
    for party, (side, (stairs, passage)) in enumerate(zip(SEATS[len(deal.starts)], deal.starts, strict=True), 1):
        left, top, _, _ = bounds(stairs.cells)
        name, pieces = layout.theme.parties[party - 1].name, f"stairs {stairs.id}, passage {passage.id}"
        rows.append([Marked(f"**{party}**"), name, COMPASS[side].title(), pieces, str(left), str(top)])
    head = ["Start", "Party", "Side", "Pieces", "Stairs to west edge", "Stairs to north edge"]
    table = layout.table(head, rows, [36, layout.width - 402, 46, 120, 100, 100], [0, 4, 5])
    title = layout.title("Set up", "The rest of the dungeon is laid as its doors are opened. Distances are in squares.")
    words = stack([title, layout.points(steps, numbered=True), table], 8)
    return stack([words, _starts_plan(layout, dungeon, deal, layout.height - words.height - 8)], 8)


def _playing(layout: Layout, job: Job, deal: DeckDeal) -> list[Picture]:
    words, count, styles = decks().procedures, len(deal.starts), layout.theme.parties
    walks = next(reading.values for reading in job.fairness.readings if reading.key == "objective_nearest")
    rows = []
    for party in range(1, count + 1):
        rival, lead = rival_of(party, count), round((walks[party - 1] - min(walks)) / _MOVE)
        rows.append([f"{party}: {styles[party - 1].name}", f"{rival}: {styles[rival - 1].name}", str(lead or "–")])
    head_starts = any(row[-1] != "–" for row in rows)
    head = ["The player of", "Is GM to", *(["Head start, in turns"] if head_starts else [])]
    table = layout.table(head, [row[: len(head)] for row in rows], [layout.width / len(head)] * len(head), [2])
    # The table of measures would tell each party what waits for it, so only their gaps are given.
    gaps = {reading.key: reading.gap for reading in job.fairness.readings}
    evenness = (
        f"**{'The race is even' if job.fairness.fair else 'The race is not quite even'}.** On their shortest ways to "
        f"the objective, parties differ by at most {counted(round(gaps['objective_nearest']), 'square')} of walk, "
        f"{counted(gaps['fights'], 'fight')}, {gaps['hit_dice']:g} HD of monsters and {counted(gaps['traps'], 'trap')}."
    )
    if head_starts:
        evenness += " A party with a **head start** explores for so many turns before the rest begin."
    ours = layout.points(words.opening, numbered=True), layout.points([*words.our_rivals, words.scenery])
    return [
        layout.title("Play", f"**Goal.** {deal.objective.goal} The party sheets say how to move and fight."),
        layout.section("Rival parties", layout.points(words.rivals), table),
        layout.section("Delvekit’s own rules for rivals", *ours, layout.text(evenness)),
    ]
