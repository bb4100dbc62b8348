"""The guide's page on this game: setting up, the scenario, and the portals."""

from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, beside, paragraph
from delvekit.printables.guide.layout import GUTTER, Layout
from delvekit.rules.rulebook import BEST_EXIT, Rulebook
from delvekit.rules.solitaire import OWN_RULE, solitaire_rules
from delvekit.rules.urts import urts_table


def _die_for(count: int) -> str:
    """How to pick one of some numbered things."""
    sides = next((sides for sides in (4, 6, 8, 10, 12, 20) if sides >= count), 100)
    return f"**d{sides}**" + (f" (reroll above {count})" if sides > count else "")


def before_play(dungeon: Dungeon, rulebook: Rulebook, *, brief: bool) -> list[str]:
    """The scenario's own steps. A `brief` guide has no others, so these then give out the entrances too."""
    entrance_die, site_die = (_die_for(len(dungeon.levels[0].markers_of(kind))) for kind in ("entrance", "objective"))
    steps = [
        step.replace("Roll a die", f"Roll a {site_die}") for step in rulebook.scenarios[dungeon.settings.scenario].setup
    ]
    if not brief:
        return steps
    if not dungeon.settings.solitaire:
        return [*steps, f"Each player rolls a {entrance_die} for an entrance, until all differ."]
    return [*steps, f"Roll a {entrance_die} for your entrance."]


def critter_section(layout: Layout, *, boxed: bool = False) -> Picture:
    """For one player. The cards in a box were printed for several."""
    steps = solitaire_rules().critters
    lead = f"**{OWN_RULE}.** DungeonCrawl allows a game alone, but does not say how to play or win it."
    if boxed:
        lead += " Where your set’s cards differ, this guide stands, and you make every roll and draw."
    return layout.section(steps.title, layout.text(lead), layout.points(steps.lines, numbered=True))


def play_sections(layout: Layout, dungeon: Dungeon, rulebook: Rulebook, *, brief: bool = False) -> list[Picture]:
    """`brief` leaves out the setup steps that every game shares."""
    level, scenario, half = dungeon.levels[0], rulebook.scenarios[dungeon.settings.scenario], layout.half
    entrance_die = _die_for(len(level.markers_of("entrance")))
    steps = [step.replace(" a die for", f" a {entrance_die} for") for step in rulebook.setup]
    before = [f"**Before play:** {step}" for step in before_play(dungeon, rulebook, brief=brief)]
    rules = layout.points([*before, *scenario.rules])
    victory = layout.panel(layout.text(f"**Victory.** {scenario.victory}", layout.width - 12), 6)
    ending = [layout.section("Scoring", layout.points(rulebook.scoring, half if scenario.exit_options else None))]
    if scenario.exit_options:
        rows: list[list[str]] = [
            [Marked(f"**{letter}**"), Marked(f"{text} **Recommended.**") if letter == BEST_EXIT else text]
            for letter, text in rulebook.exit_options.items()
        ]
        ending.insert(0, layout.section("Exit options", layout.table([], rows, [24, half - 24], [0])))
    # A dungeon's prize may be the host's own words, so it is not read for markup.
    has_flag = scenario.candidates == "flag" and dungeon.prize
    flag = [paragraph(f"The flag is {dungeon.prize}.", layout.width, layout.body)] if has_flag else []
    sections = [
        layout.title(f"Play: {scenario.name}", f"**{scenario.goal}** The player aids and chart cards have the rest."),
        *([] if brief else [layout.section("Setting up", layout.points(steps, numbered=True))]),
        layout.section("The scenario", *flag, rules, victory),
        beside(ending, GUTTER),
    ]
    if dungeon.settings.solitaire:
        sections.append(critter_section(layout, boxed=brief))
    if portals := len(level.markers_of("portal")):
        chart = urts_table(portals)
        rows = [[Marked(f"**{row.label}**"), row.text] for row in chart.rows]
        destinations = layout.table([chart.die, "The portal leads to"], rows, [32, half - 32], [0])
        parts = beside([layout.points(rulebook.urts.rules, half), destinations], GUTTER)
        sections.append(layout.section(f"Portals: the {rulebook.urts.name} (URTS)", parts))
    return sections
