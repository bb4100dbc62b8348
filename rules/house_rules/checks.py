"""What must hold of the finished charts: one row for every total, and nothing that leads nowhere."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from delvekit.rules.charts import Chart, Result, roll_text
from delvekit.rules.critters import Critter, Jump
from delvekit.rules.house_rules.amending import named_rows, place_of
from delvekit.rules.house_rules.fields import Faults, folded, shown, suggestion

Charts = Mapping[str, Chart[Any]]


def check_rolls(key: str, chart: Chart[Any], modifier: int, faults: Faults) -> None:
    totals = chart.totals(modifier)
    die = chart.die + (f" plus a party modifier of up to +{modifier}" if chart.modified else "")
    reach = f"{die} gives {totals[0]} to {totals[-1]}"
    for covered, run in groupby(totals, lambda total: any(row.covers(total) for row in chart.rows)):
        if not covered:
            gap = list(run)
            faults.add(place_of(key, roll_text(gap[0], gap[-1])), f"there is a gap: {reach}. Add a row for this roll.")
    for row in chart.rows:
        if row.house and (row.first not in totals or (row.last not in totals and not row.roll.endswith("+"))):
            share = "part of it" if any(map(row.covers, totals)) else "it"
            where = place_of(key, row.roll, getattr(row, "name", ""))
            faults.add(where, f"{share} can never be rolled: {reach}. Change the roll, or the die under [dice].")


def check_jumps(charts: Charts, modifier: int, faults: Faults) -> None:
    """A jump back is only a reroll, unless some party could go round for ever."""
    looping: dict[tuple[str, str], int] = {}
    for bonus in range(modifier + 1):
        reached = {
            key: [row for row in chart.rows if any(row.covers(total + bonus) for total in chart.totals(0))]
            for key, chart in charts.items()
        }
        endless = dict(reached)
        for _ in charts:
            endless = {
                key: rows
                for key, rows in endless.items()
                if all(isinstance(row, Jump) and row.to in endless for row in rows)
            }
        for key, rows in endless.items():
            for row in rows:
                looping.setdefault((key, row.roll), bonus)
    for (key, roll), bonus in looping.items():
        fault = f"this jump loops: a party with a modifier of +{bonus} would never reach a critter. Put one in its way."
        faults.add(place_of(key, roll), fault)


def with_escorts(charts: Charts, faults: Faults) -> dict[str, Chart[Any]]:
    """The charts, with each escort's name spelt as its own row spells it."""
    rows = [row for chart in charts.values() for row in chart.rows]
    names = {folded(row.text): row.text for row in rows if isinstance(row, Result)}  # rows with faults of their own
    names |= {key: row.name for key, row in named_rows(*charts.values()).items()}

    def linked(key: str, row: Any) -> Any:
        if not isinstance(row, Critter) or not row.escort:
            return row
        typed = row.escort.name
        if folded(typed) in names:
            return replace(row, escort=replace(row.escort, name=names[folded(typed)]))
        mend = f'{suggestion(typed, names.values())} Give them a roll, or give this critter escort = "none".'
        faults.add(place_of(key, row.roll, row.name), f"its escort, {shown(typed)}, is in no chart.{mend}")
        return row

    return {key: replace(chart, rows=tuple(linked(key, row) for row in chart.rows)) for key, chart in charts.items()}
