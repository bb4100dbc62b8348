"""handbook.pdf: how to make and use a set, and the rules that stay the same from one night to the next."""

from collections.abc import Sequence

from delvekit.layouts.model import Level, Marker, Space, Terrain
from delvekit.layouts.tile_sets import GROUND
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, beside, paragraph, stack
from delvekit.printables.guide.folding import SET_STEPS, folding_steps
from delvekit.printables.guide.layout import GUTTER, Layout
from delvekit.printables.guide.places import ground_section, vault_sections
from delvekit.printables.sheet import shortened
from delvekit.rules.rulebook import Rulebook
from delvekit.rules.urts import urts_table

_FILES = {
    "tiles": ("Thin card, 160–200 g/m²", "A contents page, and every piece"),
    "tokens": ("Thin card", "Tokens for every scenario, and standees"),
    "characters": ("Plain paper", "A party sheet for each player"),
    "cards": ("Plain paper or card", "Player aids, and the charts for the table"),
}
_MAP = (
    "**Pick.** Take the pieces in the pick list out of the box. Copies with one label are all alike.",
    "**Turn.** Each piece bears **the arrow** beside its label. Turn the piece until its arrow points as on the map.",
    "**Set the flaps.** A flap’s number is on the floor in front of it. Lay down the flaps that the "
    "map shows as down, and clip all the others upright.",
    "**Join.** Start with a large room and work outwards. Flaps that are down slide under the next piece.",
    "**Furnish.** Stand the doors in their doorways, and lay the overlays loose on the floor. A "
    "prop’s arrow points to its back. Line up the banks of a chasm, and turn its bridge to cross it.",
)
_CARE = (
    "Build on felt or a cloth, so that pieces do not drift. A dab of poster putty under each room also works.",
    "Tape only the corner tabs. Joins between pieces come apart after the game.",
    "A piece too large for one sheet comes in parts, such as R9.1 and R9.2. Glue those together for good.",
)
_PORTALS = range(2, 7)


def furnished(layout: Layout, bodies: Sequence[Picture], name: str, word: str, count: int) -> list[Picture]:
    """Pages with a footer such as `sheet 1 of 24`."""
    pages = []
    for number, body in enumerate(bodies, 1):
        page, faint = layout.options.paper.page(), layout.colours.faint
        side = (page.width - layout.width) / 2
        page.place(body, side, layout.top)
        page.text(side, page.height - 24, name, 8, faint)
        page.text(page.width - side, page.height - 24, f"{word} {number} of {count}", 8, faint, anchor="end")
        pages.append(page)
    return pages


def handbook_pages(
    layout: Layout, name: str, rulebook: Rulebook, sheets: dict[str, int], command: str
) -> list[Picture]:
    folding = layout.title("Cut and fold", "Make each piece once. Its numbered flaps let it serve in any dungeon.")
    bodies = [
        *layout.flow(
            [
                *_opening(layout, name, sheets, command),
                layout.section("Setting up", layout.points(rulebook.setup, numbered=True)),
            ]
        ),
        *layout.flow(
            [
                folding,
                folding_steps(layout.options, layout.width, SET_STEPS),
                layout.section("Keeping the pieces in place", layout.points(_CARE)),
            ]
        ),
        *layout.flow(_play(layout, rulebook)),
        *layout.flow(_places(layout, rulebook)),
    ]
    return furnished(layout, bodies, name, "Handbook, page", len(bodies))


def _opening(layout: Layout, name: str, sheets: dict[str, int], command: str) -> list[Picture]:
    rows = [[Marked(f"**{file}.pdf**"), str(count), *_FILES[file]] for file, count in sheets.items()]
    options = layout.options
    return [
        layout.title(
            shortened(name, "title", 21, layout.width),
            "Print this set once. After that, each new dungeon needs only its own short guide.",
        ),
        layout.section(
            "What to print",
            layout.table(["File", "Sheets", "Print on", "It holds"], rows, [95, 55, 150, layout.width - 300], [1]),
            layout.text(
                f"Print on **{options.paper.name}**, **one-sided**, at **100% (actual size)**. A square is "
                f"**{options.square_name}**: where the rules say inches, count squares. Check one sheet’s scale "
                "bar first."
            ),
            layout.text(
                "**You also need** scissors, a ruler, tape, a glue stick, small paper clips, pencils, a pack of "
                "cards, a coin, and dice from d4 to d20."
            ),
        ),
        layout.section(
            "For each game",
            layout.text("Make a new dungeon from these pieces, and print its **guide.pdf**:"),
            layout.panel(paragraph(command, layout.width - 16, layout.body)),
        ),
        layout.section("Reading an assembly map", layout.points(_MAP, numbered=True)),
    ]


def _play(layout: Layout, rulebook: Rulebook) -> list[Picture]:
    half = layout.half
    title = layout.title(
        "The scenarios", "The night’s guide names the scenario. The player aids and chart cards have the other rules."
    )
    sections = [title]
    for scenario in rulebook.scenarios.values():
        lines = [
            *(f"**Before play:** {step}" for step in scenario.setup),
            *scenario.rules,
            f"**Victory:** {scenario.victory}",
        ]
        sections.append(layout.section(scenario.name, layout.text(f"**{scenario.goal}**"), layout.points(lines)))
    exits = layout.table(
        [], [[Marked(f"**{key}**"), text] for key, text in rulebook.exit_options.items()], [24, half - 24], [0]
    )
    ending = [layout.section("Exit options", exits), layout.section("Scoring", layout.points(rulebook.scoring, half))]
    return [*sections, beside(ending, GUTTER)]


def _places(layout: Layout, rulebook: Rulebook) -> list[Picture]:
    tables = []
    for count in _PORTALS:
        chart = urts_table(count)
        rows = [[Marked(f"**1-{count}**"), "The portal with that number"]]
        rows += [[Marked(f"**{row.label}**"), row.text] for row in chart.rows[count:]]
        tables.append(layout.table([chart.die, f"With {count} portals"], rows, [36, layout.half - 36], [0]))
    parts = [layout.points(rulebook.urts.rules, layout.half), *tables]
    grid = stack((beside(parts[at : at + 2], GUTTER) for at in range(0, len(parts), 2)), 9)
    cells = ((0, 0),)
    everything = Level(
        (Space("V", "chamber", cells, purpose="vault"),),
        terrain=tuple(Terrain(kind, False, False, cells) for kind in (*GROUND, "pillar")),
        markers=(Marker("dressing", cells, blocks=True), Marker("portal", cells, 5)),
    )
    example = layout.text("Room V and portal 5 are examples. If a dungeon has a vault, its guide names the real ones.")
    return [
        layout.section(f"Portals: the {rulebook.urts.name} (URTS)", grid),
        ground_section(layout, everything),
        stack([*vault_sections(layout, everything, rulebook), example], 5),
    ]
