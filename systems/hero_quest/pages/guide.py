"""The game master's guide."""

from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.drawing.typeset import Marked, beside, paragraph
from delvekit.printables.game_master.pages import fact, host_map_pages
from delvekit.printables.guide.assembly import building_pages
from delvekit.printables.guide.cover import printing_section, printing_table
from delvekit.printables.guide.fairness import again_section
from delvekit.printables.guide.layout import GUTTER, Layout
from delvekit.printables.job import Job, Listing
from delvekit.printables.maps import map_heading
from delvekit.printables.poster import PosterPlan
from delvekit.printables.tiles import TilePlan
from delvekit.systems.hero_quest.pages.handout import aim_panel, quest_rules
from delvekit.systems.hero_quest.pages.key import key_sections
from delvekit.systems.hero_quest.rules.odds import odds
from delvekit.systems.hero_quest.rules.quests import as_met, monsters_in, stock, xp_for
from delvekit.systems.hero_quest.rules.rulebook import hero_rules
from delvekit.systems.hero_quest.tags import quest_of

_FILES = {
    "guide": ("Plain paper, or read on screen", "The map and key. **Game master only**"),
    "handout": ("Plain paper", "The story, a first turn and the armoury"),
    "tiles": ("Thin card, 160–200 g/m²", "Floors and doors, laid as doors open"),
    "tokens": ("Thin card", "Standees, furniture. **Game master only**"),
    "characters": ("Plain paper", "A sheet for each hero"),
    "cards": ("Card or paper; once", "The rules and the spells"),
    "features": ("Thin card, after the text", "Feature counters and cards. **Game master only**"),
}
_KEPT_FROM_THE_FIRST_CHAPTER = {
    "characters": ("Plain paper", "Only if a hero needs a new sheet"),
    "cards": ("Card or paper; once", "The same as in the first chapter"),
}
_KEEP_BACK = (
    "**For the game master alone.** The players get handout.pdf, characters.pdf and cards.pdf. They discover the plan "
    "as they open doors, so keep everything else out of their sight."
)
_LAYING = "**Lay only the stairs at first**, and each other piece when the key says."


def guide_pages(job: Job, floor: TilePlan | PosterPlan | None, listings: dict[str, Listing]) -> list[Picture]:
    layout, dungeon = Layout(job.options), job.dungeon
    lead = "**For the game master alone.** Monsters are numbered as their standees are. The tiles show none of this."
    again = again_section(layout, job.commands, hero_rules().credit)
    bodies = [
        *building_pages(layout, dungeon, floor, _LAYING, laid_in_play=True),
        *layout.squeezed(lambda page: [*_running(page, dungeon, floor), _ending(page, dungeon)]),
        *host_map_pages(layout, dungeon, lead),
        *key_sections(layout, dungeon),
    ]
    kept = _KEPT_FROM_THE_FIRST_CHAPTER if (dungeon.settings.chapter or 1) > 1 else {}
    printing = printing_section(
        layout, printing_table(layout, bodies, listings, _FILES | kept, kept), floor, "and half a dozen six-sided dice"
    )
    # The cover has no map, since it may lie face up on the table.
    heading = map_heading(dungeon, layout.theme, layout.width, square=layout.options.square)
    warning = layout.panel(layout.text(_KEEP_BACK, layout.width - 16))
    bodies[:0] = layout.flow([heading, warning, printing, again])
    return [layout.page(body, dungeon.name, number, len(bodies)) for number, body in enumerate(bodies, 1)]


def _ending(layout: Layout, dungeon: Dungeon) -> Picture:
    settings, ending, parts = dungeon.settings, quest_of(dungeon).ending, quest_rules(layout, dungeon)
    if ending:
        parts.append(paragraph(fact("When it is won, read out:", ending), layout.width, layout.body))
    after, following = "Then turn to Between quests, in the handout.", (settings.chapter or 1) + 1
    if following <= (settings.campaign or 1):
        after += " Keep the cards, and the heroes’ sheets and standees. For the next quest, make this kit again with"
        after += f" seed {settings.seed} and chapter {following}."
    return layout.section("Ending the quest: our rules", *parts, paragraph(after, layout.width, layout.body))


def _laying(layout: Layout, dungeon: Dungeon, floor: TilePlan | PosterPlan | None) -> str:
    if isinstance(floor, PosterPlan):
        return "Cover the map with scrap paper, all but the **stairs**. Where the key says to lay a space, uncover it."
    level = dungeon.levels[0]
    left, top, _, _ = bounds(cell for space in level.spaces for cell in space.cells)
    start = level.markers_of("entrance")[0].cells[0]
    x, y = min(next(space.cells for space in level.spaces if start in space.cells))
    west, north = (round(squares * layout.options.square / INCH) for squares in (x - left, y - top))
    gaps = " and ".join(
        f"**{inches} in** from the {edge} edge" if inches else f"at the **{edge} edge**"
        for inches, edge in ((west, "west"), (north, "north"))
    )
    return (
        f"Lay only the **stairs** and their door. So that the rest will fit, put them {gaps} of the table. "
        "Keep the other pieces out of sight, sorted by letter."
    )


def _running(layout: Layout, dungeon: Dungeon, floor: TilePlan | PosterPlan | None) -> list[Picture]:
    settings, quest, half = dungeon.settings, quest_of(dungeon), layout.half
    heroes, wandering = settings.players, quest.wandering or ""
    steps = [
        "Agree on **beginner** or **advanced** play, and put away the other kind’s cards. Read out the handout.",
        _laying(layout, dungeon, floor),
        "When a **door** is opened, take it away and lay what the key says is behind it, with the doors that lead on. "
        "Read the italics aloud, and set out the monsters, chests, furniture and goal.",
        "Stop a hero who steps on a **trap** that has not been found. A search shows its square, but not its kind. "
        "A failed jump ends on the trap. A sprung trap is spent, but for a pit. Monsters never spring one.",
        "A search always finds a **secret door**: put its counter on the wall. It then opens as any door does.",
        "After the heroes, each **monster** in play may move up to its move, with no roll, and attack once, in either "
        "order. It may not go or attack diagonally, pass a hero or open a door. At 0 body it is slain.",
        "Put the **wandering monster** beside the hero who called it up, or as near as can be. It attacks at once.",
    ]
    names = {wandering, *(marker.name for marker in dungeon.levels[0].markers_of("encounter"))}
    met = [as_met(monster, settings) for title, monster in monsters_in(settings).items() if title in names]
    rows = [
        [
            fact(m.title, "(wandering)" if m.title == wandering else "(boss)" if m.boss else ""),
            *map(str, (m.move, m.attack, m.defend, m.body, m.mind, xp_for(m))),
            f"{'Unholy' if m.unholy else 'Flesh and blood'}. {m.special}",
        ]
        for m in sorted(met, key=lambda monster: (monster.boss, monster.strength))
    ]
    head = ["Monster", "Move", "Attack", "Defend", "Body", "Mind", "XP", ""]
    finds = [
        [Marked(f"**{low}–{high}**" if high > low else f"**{low}**"), find.capitalize()]
        for low, high, find in stock().search
    ]
    chances = [[what, f"{float(chance):.0%}"] for what, chance in odds(heroes).items()]
    note = "The Hero rules leave all this to the base game, so **the rules and figures on this page are our own**."
    if settings.difficulty != "normal":
        note += f" This quest is **{settings.difficulty}**."
    return [
        layout.title("Running the quest", note),
        aim_panel(layout, dungeon),
        layout.section("In play", layout.points(steps, numbered=True)),
        layout.section(
            "Monsters", layout.table(head, rows, [136, 34, 38, 42, 32, 32, 26, layout.width - 340], range(1, 7))
        ),
        beside(
            [
                layout.section(
                    "Searching for treasure",
                    layout.text("The key has each room’s one find. In a passage, roll two red dice.", half),
                    layout.table([], finds, [32, half - 32], [0]),
                ),
                layout.section("The odds", layout.table([], chances, [half - 36, 36], [1])),
            ],
            GUTTER,
        ),
    ]
