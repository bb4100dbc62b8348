"""The quick kit's guide: one page to set up from, and one to learn from."""

from collections.abc import Collection

from msgspec.structs import replace

from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import beside, paragraph, stack
from delvekit.printables.guide.assembly import coverage
from delvekit.printables.guide.cover import printing_table
from delvekit.printables.guide.fairness import ICONS
from delvekit.printables.guide.layout import GUTTER, Layout
from delvekit.printables.guide.notes import note_sections
from delvekit.printables.guide.places import ground_rules, vault_sections
from delvekit.printables.guide.play import before_play
from delvekit.printables.guide.trial import MARGIN_ADVICE, margin_ladders, scale_bar
from delvekit.printables.job import Job, Listing
from delvekit.printables.maps import fit_map, legend, level_map, map_heading
from delvekit.printables.maps.views import tokens_of
from delvekit.printables.quick.boards import Boards
from delvekit.printables.quick.lesson import lesson_sections
from delvekit.rules.rulebook import BEST_EXIT, Rulebook

_MAP_SHARE, _MAP_HEIGHT = 0.38, 280.0
_FILES = {
    "guide": ("Plain paper", "Setting up, and a lesson"),
    "tiles": ("Paper, or thin card", "The floor, with its doors and tokens"),
    "tokens": ("Thin card", "Standees and counters"),
    "characters": ("Plain paper", "A ready-made party for each player"),
    "cards": ("Plain paper", "The rules and charts, to share"),
}
_ALONE = {"characters": ("Plain paper", "Your party"), "cards": ("Plain paper", "The rules and charts")}


def quick_guide_pages(
    job: Job,
    boards: Boards,
    rulebook: Rulebook,
    listings: dict[str, Listing],
    optional: Collection[str],
    more: list[Picture],
) -> list[Picture]:
    """`more` are the bodies of further pages."""
    dungeon, layout = job.dungeon, Layout(job.options)
    notes = note_sections(layout, dungeon.levels[0], dungeon.settings.source) if dungeon.settings.source else []
    later = [
        *layout.squeezed(lambda page: lesson_sections(page, dungeon, boards)),
        *more,
        *layout.flow(notes)[: len(notes)],
    ]
    doors = sum(link.kind in ("door", "portcullis") for link in dungeon.levels[0].links)
    coins = doors + sum(token.kind in ("encounter", "chest") for token in tokens_of(dungeon.levels[0]))
    # The first page lists the guide's own work, so a later one carries it.
    later[0].chores = {"pieces": len(boards.rects), "joints": len(boards.rects), "tokens": coins}
    front = layout.inside_ladders().in_type(9.2)

    def opening(page: Layout) -> list[Picture]:
        width = page.width * (1 - _MAP_SHARE) - GUTTER / 2
        steps = page.points(_steps(page, dungeon, boards, coins), width, numbered=True)
        key = page.panel(legend(_in_view(dungeon), page.theme, page.width - 12), 6)
        column = stack([page.section("Setting up", steps), _scenario(page, dungeon, rulebook, width)], 8)
        plan = _board_map(page, dungeon, boards, page.width * _MAP_SHARE, _MAP_HEIGHT)
        credit = paragraph(f"{rulebook.credit}. {ICONS} To make this again: {job.commands[0]}", page.width, page.small)
        return [
            stack(
                [
                    map_heading(dungeon, page.theme, page.width, square=page.options.square),
                    printing_table(
                        page, later, listings, _FILES | (_ALONE if dungeon.settings.solitaire else {}), optional
                    ),
                ],
                6,
            ),
            beside([stack([plan, *ground_rules(page, dungeon.levels[0], plan.width)], 4), column], GUTTER / 2),
            *vault_sections(page, dungeon.levels[0], rulebook),
            stack([key, credit], 4),
        ]

    bar = scale_bar(front)
    front.height -= bar.height + 4
    first, *rest = front.squeezed(opening)
    bodies = [*rest, *later]
    pages = [front.page(stack([first, bar], 4), dungeon.name, 1, len(bodies) + 1)]
    margin_ladders(pages[0], job.options)
    return pages + [layout.page(body, dungeon.name, number, len(bodies) + 1) for number, body in enumerate(bodies, 2)]


def _in_view(dungeon: Dungeon) -> Dungeon:
    """Every player reads the first page, so its legend names nothing that only a host may know."""
    level = dungeon.levels[0]
    return replace(dungeon, levels=(replace(level, markers=tuple(m for m in level.markers if not m.host_only)),))


def _steps(layout: Layout, dungeon: Dungeon, boards: Boards, coins: int) -> list[str]:
    return [
        f"**Gather** scissors, a glue stick, masking tape, pencils, {coins} coins or buttons, a pack of cards without "
        "jokers, and a d4, d6, d8, d10, d12 and d20.",
        f"**Print** this page first, on {layout.options.paper.name} at 100% (actual size). {MARGIN_ADVICE}",
        f"**Cut out** the {len(boards.rects)} boards. Lay them as the map shows, with every arrow to the north, and "
        f"stick each to the table with a loop of tape. {coverage(layout, dungeon)}",
        "**Put a coin** on every skull: it is that encounter’s token, and moves if it wanders. Put another kind on "
        "every container and door, until it is opened.",
        "**Fold** each row of standees back along its middle, and glue it back to back, but not the feet. Cut it "
        "apart, and fold the feet out.",
        "Take the party, its standees and two hindrances. **Learn from page 2**, which says how to run the critters."
        if dungeon.settings.solitaire
        else "Each player takes a party, its standees and two hindrances. Agree a time to stop. **Learn from page 2.**",
    ]


def _scenario(layout: Layout, dungeon: Dungeon, rulebook: Rulebook, width: float) -> Picture:
    scenario = rulebook.scenarios[dungeon.settings.scenario]
    steps = [step for step in before_play(dungeon, rulebook, brief=True) if "exit option" not in step]
    alone, cost = dungeon.settings.solitaire, rulebook.play.death_cost
    first = "" if alone else "The highest d6 goes first. "
    lines = [*steps, f"{first}North is twelve o’clock, and drawn cards go back in.", *scenario.rules]
    lines += [rulebook.exit_options[BEST_EXIT]] if scenario.exit_options else []
    gold = "Win or lose, your score is your gold" if alone else "If time runs out, gold decides"
    lines.append(f"**Victory.** {scenario.victory} {gold}, less {cost} a death.")
    return layout.section(scenario.name, layout.text(f"**{scenario.goal}**", width), layout.points(lines, width))


def _board_map(layout: Layout, dungeon: Dungeon, boards: Boards, width: float, height: float) -> Picture:
    plan = board_map(layout, dungeon, boards, width, height)
    plan.place(layout.north(), 0, 0)
    return plan


def board_map(layout: Layout, dungeon: Dungeon, boards: Boards, width: float, height: float) -> Picture:
    plan = level_map(dungeon, layout.theme, width, height, view="player", tokens=False, labels=False, hatched=False)
    fit, outlines = fit_map(dungeon, width, height, view="player"), Path()
    for rect in boards.rects:
        outlines.rect(*fit.point(rect.x, rect.y), rect.width * fit.scale, rect.height * fit.scale)
    plan.draw(outlines, stroke=layout.colours.paper, width=2.4, rounded=False)
    plan.draw(outlines, stroke=layout.colours.accent, width=1.1, rounded=False)
    for letter, rect in boards.lettered:
        size = 9 if min(rect.width, rect.height) > 2 else 6.5
        plan.place(layout.plate(letter, size), *fit.point(rect.x + rect.width / 2, rect.y + rect.height / 2))
    return plan
