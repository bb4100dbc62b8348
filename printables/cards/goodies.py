"""The three goodie tables."""

from delvekit.printables.cards.column import Column, bold, roll_of
from delvekit.printables.cards.frame import Card, Filler
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked
from delvekit.rules.charts import Chart
from delvekit.rules.heroes import Goodie
from delvekit.rules.rulebook import Rulebook

_KEY = "**av** attack · **dv** defence · **cd** combat die (sizes d6, d8, d10, d12) · **mv** move · **wnd** wounds · **mr** magic resistance"


def _effect(goodie: Goodie) -> str:
    if goodie.charges is None:
        return goodie.text
    return f"{goodie.text.rstrip('.')}. {'One use' if goodie.charges == 1 else f'{goodie.charges} charges'}."


def _table(column: Column, chart: Chart[Goodie], name_ems: float) -> Picture:
    rows = [
        (bold(row.label), bold(row.name), ", ".join(row.classes).capitalize() or "Anyone", Marked(_effect(row)))
        for row in chart.rows
    ]
    return column.table(("Roll", "Goodie", "Used by", "Effect"), rows, (2.5, name_ems, 6.5, 0), [0])


def goodie_cards(rulebook: Rulebook) -> list[Card]:
    offensive, defensive, others = (rulebook.goodies[name] for name in ("offensive", "defensive", "miscellaneous"))

    def half(chart: Chart[Goodie]) -> Filler:
        return lambda column: [column.section(chart.name, _table(column, chart, 8.6), note=roll_of(chart))]

    return [
        Card(
            offensive.name,
            "mdi:sword",
            [(1, lambda column: [_table(column, offensive, 15.5)])],
            _KEY,
            f"Roll {roll_of(offensive)}",
        ),
        Card("Defensive and miscellaneous goodies", "mdi:shield", [(1, half(defensive)), (1.3, half(others))], _KEY),
    ]
