"""The guide's last page: why no entrance is better than another, and how to make the kit again."""

from msgspec.structs import replace

from delvekit.basics.phrases import counted
from delvekit.layouts.fairness import KEEP_OFF, RIVALS_APART, Fairness, Reading
from delvekit.layouts.openings import CANDIDATE_DEPTH
from delvekit.layouts.routes import DOOR_COST
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, paragraph
from delvekit.printables.guide.layout import Layout

ICONS = "Icons from RPG Awesome (after game-icons.net) and Material Design Icons."
_MOST_COLUMNS = 8
_BAR = 64.0


def fairness_section(
    layout: Layout, fairness: Fairness, *, brief: bool = False, solitaire: bool = False
) -> list[Picture]:
    if not (widest := fairness.widest):
        return []
    verdict = (
        "**Yes.** Whichever"
        if fairness.fair
        else "**Not quite:** delvekit check says why. Whichever"
        if brief
        else "**Not quite:** see the list below. Whichever"
    )
    lead = (
        f"{verdict} entrance the die gives you, none of the walks below is more than **{widest.gap:.1f} in** longer "
        f"than {'from any other' if solitaire else 'a rival’s'}. A hero’s move is about 8 in."
    )
    lead = " ".join([lead, *fairness.remarks])
    figures = gaps_table(layout, fairness)
    if brief:
        return [layout.section("Is it fair?", layout.text(lead), figures)]
    method = (
        f"Walks are in inches, by the shortest way on foot, and each closed door counts as {DOOR_COST:g} more. "
        "Shallow water counts double. An entrance’s share is the tokens nearest to it, if all were split evenly. "
        "Candidates are the numbered places where a flag or lair may be. "
        "The gap is the best entrance against the worst."
    )
    starts, other = ("Entrances are", "another entrance") if solitaire else ("Rivals start", "a rival")
    promises = [
        f"{starts} at least **{RIVALS_APART:g} in** apart on foot: two full moves.",
        f"No encounter is within **{KEEP_OFF['encounter']:g} in** of an entrance, and no flag or lair within "
        f"**{CANDIDATE_DEPTH:g} in** of any stairs. Nobody starts behind a door.",
        f"Nobody starts with an encounter, a flag, a lair or {other} in sight.",
        f"The dungeon has **{counted(fairness.loops, 'loop')}**, so there are ways round a fight.",
    ]
    return [
        layout.title("Is it fair?", lead),
        figures,
        paragraph(method, layout.width, layout.small),
        layout.section("Also checked", layout.points(promises))
        if fairness.fair
        else layout.section("Where it falls short", layout.points(fairness.faults[:20])),
    ]


def gaps_table(layout: Layout, fairness: Fairness) -> Picture:
    shown = min(len(fairness.readings[0].values), _MOST_COLUMNS)
    column = 36 if shown < 7 else 29
    widths = [layout.width - column * (shown + 1) - 40 - _BAR - 8, *[column] * (shown + 1), 40, _BAR + 8]
    rows: list[list[str | Picture]] = [
        [
            reading.label,
            *(f"{value:.1f}" for value in reading.values[:shown]),
            Marked(f"**{reading.gap:.1f}**"),
            f"{reading.limit:g}",
            _bar(layout, reading),
        ]
        for reading in fairness.readings
    ]
    head = ["From entrance", *map(str, range(1, shown + 1)), "Gap", "Limit", "Gap to limit"]
    return layout.table(head, rows, widths, range(1, shown + 4))


def _bar(layout: Layout, reading: Reading) -> Picture:
    bar, colours = Picture(_BAR, 7), layout.colours
    bar.draw(Path().rect(0, 0, _BAR, 7), fill=colours.paper, stroke=colours.rule, width=0.6)
    length = max(1, _BAR * min(1, reading.gap / reading.limit))
    bar.draw(Path().rect(0, 0, length, 7), fill=colours.faint if reading.even else colours.accent)
    return bar


def again_section(layout: Layout, commands: list[str], credit: str, *, saved: bool = True) -> Picture:
    """`saved` says that the last command reads dungeon.json."""
    style, parts = replace(layout.body, font="bold", size=9.5), []
    leads = ["This command makes the same dungeon with the same release of Delvekit:"] * (len(commands) - saved)
    leads += ["Keep **dungeon.json**. Every later release can print the kit from it:"] if saved else []
    for lead, command in zip(leads, commands, strict=True):
        parts += [layout.text(lead), layout.panel(paragraph(command, layout.width - 12, style), 6)]
    credits = f"{credit}. {ICONS} Set in Source Sans Pro and Cinzel. Made by Delvekit."
    return layout.section("Make it again", *parts, paragraph(credits, layout.width, layout.small))
