"""The page that goes with an empty sheet: all that it takes to make a hero in pencil."""

from delvekit.basics.phrases import counted
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked
from delvekit.printables.guide.layout import Layout
from delvekit.printables.paper import PrintOptions
from delvekit.systems.hero_quest.rules.rulebook import PICKS, SCHOOLS, hero_rules, spell_lists


def hero_creation_pages(options: PrintOptions) -> list[Picture]:
    layout = Layout(options)
    bodies = layout.squeezed(_sections)
    return [layout.page(body, "Hero rules", n, len(bodies), "Making a hero") for n, body in enumerate(bodies, 1)]


def _picks(magic: dict[str, int]) -> str:
    return ", ".join(counted(count, PICKS[pick]) for pick, count in magic.items()) or "None"


def _sections(layout: Layout) -> list[Picture]:
    rules, width = hero_rules(), layout.width
    races = [
        [
            Marked(f"**{name.title()}**"),
            " or ".join(f"+1 {stat}" for stat in race.bonus),
            Marked(f"**{race.trait}.** {race.text}"),
        ]
        for name, race in rules.races.items()
    ]
    classes = [
        [Marked(f"**{rules.class_title(name)}**"), each.gift, _picks(each.magic), _picks(each.elf_magic)]
        for name, each in rules.classes.items()
    ]
    base = ", ".join(f"**{stat} {points}**" for stat, points in rules.base.items())
    stats = (
        f"Everyone begins with {base}. Allot **{rules.points} more points** as you please, and add your race’s bonus. "
        f"Attack and defend are the dice that you roll. Casting takes **{rules.mind_to_cast} mind**, so a Wizard must "
        "have that much. A Paladin casts at any mind."
    )
    magic = (
        "A **school** is all three of its spells. A **cantrip** is any one spell of any school, and needs no practice. "
        f"An elf Paladin knows six, but takes only {rules.classes['paladin'].equips} on each quest. The rules list no "
        "spells, so these are Delvekit’s own: write in others if you like."
    )
    titles = {**{school: f"{school.title()} school" for school in SCHOOLS}, "elf": "Elf spells", "miracle": "Miracles"}
    spells = [
        [Marked(f"**{titles[key]}**"), ", ".join(spell.name for spell in listed)]
        for key, listed in spell_lists().items()
    ]
    return [
        layout.title("Making a hero", "Four choices, and then answer the questions at the foot of your sheet."),
        layout.section("1. Race", layout.table(["Race", "Bonus", "Trait"], races, [54, 92, width - 146])),
        layout.section(
            "2. Class",
            layout.table(["Class", "Gift", "Magic", "An elf’s magic"], classes, [68, width - 210, 58, 84]),
        ),
        layout.section("3. Stats", layout.text(stats)),
        layout.section("4. Magic", layout.text(magic), layout.table([], spells, [80, width - 80])),
    ]
