"""The game master's guide, and the players' handout."""

from dataclasses import replace

from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, beside, paragraph, stack
from delvekit.printables.game_master.pages import fact, host_map_pages
from delvekit.printables.guide.assembly import building_pages
from delvekit.printables.guide.cover import cover, printing_section, printing_table
from delvekit.printables.guide.fairness import again_section
from delvekit.printables.guide.layout import GUTTER, Layout
from delvekit.printables.job import Job, Listing
from delvekit.printables.maps import legend, level_map, map_heading
from delvekit.printables.poster import PosterPlan
from delvekit.printables.tiles import TilePlan
from delvekit.systems.hero_quest.pages.key import key_sections
from delvekit.systems.hero_quest.rules.odds import odds
from delvekit.systems.hero_quest.rules.quests import monsters, stock
from delvekit.systems.hero_quest.rules.rulebook import hero_rules
from delvekit.systems.hero_quest.tags import quest_of

_FILES = {
    "guide": ("Plain paper, or read on screen", "The map and key. **Game master only**"),
    "handout": ("Plain paper", "The story, and a map with no secrets"),
    "tiles": ("Thin card, 160–200 g/m²", "Floors and doors; hidden rooms come last"),
    "tokens": ("Thin card", "Standees, furniture. **Game master only**"),
    "characters": ("Plain paper", "A sheet for each hero"),
    "cards": ("Card or paper; once", "The rules and the spells"),
}
_LAYING = "Lay all but the **hidden rooms**, which wait until their secret doors are found."


def guide_pages(job: Job, floor: TilePlan | PosterPlan | None, listings: dict[str, Listing]) -> list[Picture]:
    layout, dungeon = Layout(job.options), job.dungeon
    lead = "**For the game master alone.** Monsters are numbered as their standees are. The tiles show none of this."
    bodies = [
        *building_pages(layout, dungeon, floor, _LAYING),
        *layout.squeezed(
            lambda page: [*_running(page, dungeon), again_section(page, job.commands, hero_rules().credit)]
        ),
        *host_map_pages(layout, dungeon, lead),
        *key_sections(layout, dungeon.levels[0]),
    ]
    printing = printing_section(
        layout, printing_table(layout, bodies, listings, _FILES), floor, "and half a dozen six-sided dice"
    )
    bodies.insert(0, cover(layout, dungeon, printing, "player"))
    return [layout.page(body, dungeon.name, number, len(bodies)) for number, body in enumerate(bodies, 1)]


def handout_pages(layout: Layout, dungeon: Dungeon) -> list[Picture]:
    theme, width = layout.theme, layout.width
    heading = map_heading(dungeon, theme, width, "player", square=layout.options.square)
    below = stack([_aim(layout, dungeon), legend(dungeon, theme, width, view="player")], 8)
    plan = level_map(dungeon, theme, width, layout.height - heading.height - below.height - 16, view="player")
    return [layout.page(stack([heading, plan, below], 8), dungeon.name, 1, 1, "Handout")]


def _aim(layout: Layout, dungeon: Dungeon) -> Picture:
    words = fact("The quest.", quest_of(dungeon).aim or "Reach the goal, and come back.")
    return layout.panel(paragraph(words, layout.width - 16, replace(layout.body, size=11.5, align="middle")))


def _running(layout: Layout, dungeon: Dungeon) -> list[Picture]:
    heroes, wandering, half = dungeon.settings.players, quest_of(dungeon).wandering or "", layout.half
    steps = [
        "Agree on **beginner** or **advanced** play, and put away the other kind’s cards. Read out the handout.",
        "The heroes start on the stairs. Each human makes a Roll of Fate.",
        "When a hero can first see into a space, read its key and set out its monsters, chests and furniture.",
        "Stop a hero who steps on a trap that has not been found. A search shows its square, but not its kind. "
        "Disarming one takes an action beside it.",
        "When a secret door is found, put its counter on the wall, or fold the wall down. Lay any room behind it.",
        "Nobody may stand on a pillar, deep water, lava, a chasm or anything with a bold outline. The rest is scenery.",
        "After the heroes, each monster in play may move and attack once.",
        f"The **wandering monster** is a **{wandering}**. Put it beside the hero who called it up.",
    ]
    names = dict.fromkeys([wandering, *(marker.name for marker in dungeon.levels[0].markers_of("encounter"))])
    rows = [
        [
            Marked(f"**{m.title}**"),
            *map(str, (m.move, m.attack, m.defend, m.body_against(heroes), m.mind)),
            f"{'Unholy' if m.unholy else 'Flesh and blood'}. {m.special}",
        ]
        for m in monsters().values()
        if m.title in names
    ]
    head = ["Monster", "Move", "Attack", "Defend", "Body", "Mind", ""]
    finds = [
        [Marked(f"**{low}–{high}**" if high > low else f"**{low}**"), find.capitalize()]
        for low, high, find in stock().search
    ]
    chances = [[what, f"{float(chance):.0%}"] for what, chance in odds(heroes).items()]
    note = "The Hero rules leave monsters, traps and treasure to the base game, so these are Delvekit’s own."
    return [
        layout.title("Running the quest", note),
        _aim(layout, dungeon),
        layout.section("In play", layout.points(steps, numbered=True)),
        layout.section(
            "Monsters", layout.table(head, rows, [112, 36, 40, 42, 34, 34, layout.width - 298], range(1, 6))
        ),
        beside(
            [
                layout.section(
                    "Searching for treasure",
                    layout.text("The key has each room’s first find. Elsewhere, roll two red dice.", half),
                    layout.table([], finds, [32, half - 32], [0]),
                ),
                layout.section("The odds", layout.table([], chances, [half - 36, 36], [1])),
            ],
            GUTTER,
        ),
    ]
