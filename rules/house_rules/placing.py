"""Making room in a chart: for a new row, and for another die."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from delvekit.rules.charts import Chart, Row, RowT, roll_text
from delvekit.rules.dice import Dice


def _between(row: RowT, first: float, last: float) -> list[RowT]:
    """The part of a row that lies between two totals, if any does."""
    first, last = max(first, row.first), min(last, row.last)
    return [replace(row, roll=roll_text(int(first), last))] if first <= last and first != float("inf") else []


def with_row(rows: Iterable[RowT], new: RowT) -> tuple[RowT, ...]:
    """The new row takes its rolls from the rows that held them, which keep whatever is left."""
    kept = [part for row in rows for part in _between(row, 0, new.first - 1) + _between(row, new.last + 1, row.last)]
    return tuple(sorted([*kept, new], key=lambda row: row.first))


def with_die(chart: Chart[Any], die: str) -> Chart[Any]:
    """Rows that the new die cannot give are dropped.

    Where the party modifier counts, the worst results must stay at the top, so the rows from the old die's highest
    number upwards move to the new die's.
    """
    old, new = Dice.parse(chart.die).highest, Dice.parse(die)
    rows: list[Row] = []
    shift = new.highest - old
    for row in chart.rows:
        if chart.modified and row.first >= old:
            rows.append(replace(row, roll=roll_text(row.first + shift, row.last + shift)))
        else:
            rows += _between(row, new.lowest, new.highest - chart.modified)
    return replace(chart, die=die, rows=tuple(rows))
