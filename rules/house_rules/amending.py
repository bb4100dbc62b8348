"""A host's rows, worked into one chart."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.rules.charts import Chart, Result, Row, roll_text
from delvekit.rules.house_rules import fields
from delvekit.rules.house_rules.fields import Faults, folded, shown, suggestion
from delvekit.rules.house_rules.placing import with_row
from delvekit.rules.house_rules.rows import RowKind, Values

_MOST_ROWS = 120


def named_rows(*charts: Chart[Any]) -> dict[str, Any]:
    """Rows by their folded names. Where a name comes twice, the earlier chart has it."""
    return {folded(row.name): row for chart in reversed(charts) for row in chart.rows if hasattr(row, "name")}


def place_of(chart: str, roll: str = "", name: str = "") -> str:
    return f"{chart} chart" + (f", roll {roll}" if roll else "") + (f" ({name})" if name else "")


def _row(values: Values, kind: RowKind, chart: Chart[Any], known: Mapping[str, Any]) -> Any:
    here, name = named_rows(chart), folded(values.get("name", ""))
    old = here.get(name) or known.get(name)
    if name and name not in here and "roll" not in values:
        hint = suggestion(values["name"], (row.name for row in here.values()))
        raise DelvekitError(f"this chart has no such {kind.noun}.{'' if old else hint} To add it here, give it a roll.")
    if old:
        values = values | {"name": old.name}
    if "like" in values:
        models = {row.name: row for row in {**known, **here}.values()}
        old = fields.pick(values["like"], models, f"a {kind.noun} to copy")
    return kind.make(values, old)


def amended(
    key: str, chart: Chart[Any], entries: list[Any], kind: RowKind, known: dict[str, Any], faults: Faults
) -> Chart[Any]:
    """The chart with the entries in it. `known` has the rows of all charts of this kind, and gains the new ones."""
    if len(entries) > _MOST_ROWS:
        faults.add(place_of(key), f"it has {len(entries)} rows. The limit is {_MOST_ROWS}.")
        return chart
    taken: list[tuple[Row, str]] = []
    for number, entry in enumerate(entries, 1):
        legible = fields.read_table(entry, kind.readers, "", "", Faults())
        roll, name = legible.get("roll", ""), legible.get("name", "")
        where = place_of(key, roll, name or (f"entry {number}" if not roll else ""))
        before, row = len(faults.found), None
        values = fields.read_table(entry, kind.readers, f"a key of a {kind.noun}", where, faults)
        if len(faults.found) == before:
            with faults.at(where):
                row = _row(values, kind, chart, known)
        if row and name:
            known[folded(name)] = row
            twins = [getattr(old, "name", None) == row.name for old in chart.rows]
            rows = (replace(row, roll=old.roll) if twin else old for old, twin in zip(chart.rows, twins, strict=True))
            chart = replace(chart, rows=tuple(rows))
        if roll:
            # A faulty row still holds its rolls, so that they are not reported as a gap too.
            row = replace(row, roll=roll) if row else Result(roll, name, house=True)
            for other, owner in taken:
                if (first := max(row.first, other.first)) <= (last := min(row.last, other.last)):
                    faults.add(where, f"it overlaps {owner} on {roll_text(first, last)}. Give each roll to one row.")
                    break
            taken.append((row, f"{shown(name)} (roll {roll})" if name else f"the other row for {roll}"))
            chart = replace(chart, rows=with_row(chart.rows, row))
    return chart
