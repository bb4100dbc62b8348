"""The three goodie tables."""

from delvekit.printables.cards.column import Cell, Column, bold, ems_for, flagged, roll_of, wording
from delvekit.printables.cards.frame import ChartCard
from delvekit.printables.cards.terms import FIGURES, key_to
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import icon
from delvekit.rules.charts import Chart
from delvekit.rules.heroes import Goodie, Slot
from delvekit.rules.rulebook import Rulebook

_NAME_EMS = 16.0
# A word of a goodie's name picks its icon, and otherwise its slot does.
_WORD_ICONS = {
    "Bow": "mdi:bow-arrow",
    "Staff": "mdi:magic-staff",
    "Mace": "mdi:mace",
    "Wand": "rpg:crystal-wand",
    "Potion": "rpg:round-bottom-flask",
    "Key": "mdi:key-variant",
}
_SLOT_ICONS: dict[Slot, str] = {
    "weapon": "mdi:sword",
    "armour": "rpg:vest",
    "shield": "mdi:shield",
    "helm": "rpg:knight-helmet",
    "cloak": "rpg:cloak-and-dagger",
    "boots": "rpg:boot-stomp",
    "gauntlets": "mdi:hand-back-right",
    "ring": "mdi:ring",
    "amulet": "rpg:gem-pendant",
    "girdle": "rpg:muscle-up",
    "quiver": "rpg:arrow-cluster",
    "carried": "mdi:sack",
}


def goodie_icon(goodie: Goodie) -> str:
    return goodie.icon or next(filter(None, map(_WORD_ICONS.get, goodie.name.split())), _SLOT_ICONS[goodie.slot])


def users_of(goodie: Goodie) -> str:
    return "By its type" if goodie.type_roll else ", ".join(goodie.classes).capitalize() or "Anyone"


def _cells(goodie: Goodie, column: Column) -> list[Cell]:
    name = column.named(icon(goodie_icon(goodie), column.colour), goodie.name, ems=_NAME_EMS)
    effect = goodie.text
    if goodie.charges:
        effect = f"{effect.rstrip('.')}. {'One use' if goodie.charges == 1 else f'{goodie.charges} charges'}."
    return [bold(flagged(goodie, goodie.label)), name, users_of(goodie), wording(goodie, effect)]


def _table(chart: Chart[Goodie], column: Column) -> Picture:
    head = (roll_of(chart), chart.name, "Used by", "Effect")
    rolls = ems_for([head[0], *(flagged(row, row.label) for row in chart.rows)], 2.6)
    return column.table(head, [_cells(row, column) for row in chart.rows], (rolls, _NAME_EMS, 6.8, 0), [0])


def goodie_cards(rulebook: Rulebook) -> list[ChartCard]:
    def card(title: str, symbol: str, *tables: str) -> ChartCard:
        def fill(column: Column) -> list[Picture]:
            return [_table(rulebook.goodies[table], column) for table in tables]

        return ChartCard(title, symbol, [(1, fill)], key_to(*FIGURES))

    return [
        card("Offensive goodies", "mdi:sword", "offensive"),
        card("Defensive and miscellaneous goodies", "mdi:shield", "defensive", "miscellaneous"),
    ]
