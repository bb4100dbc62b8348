"""What the commands print."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from delvekit.basics.lengths import inches_in
from delvekit.basics.phrases import counted
from delvekit.cli.voice import TerminalVoice
from delvekit.table_sizes import TypedTable
from delvekit.units import Units

if TYPE_CHECKING:
    from delvekit.kit import Kit
    from delvekit.layouts.fairness import Fairness
    from delvekit.layouts.model import Dungeon
    from delvekit.layouts.validation import Report


def headline(dungeon: "Dungeon", typed: TypedTable | None = None) -> str:
    from delvekit.layouts.length import expected_minutes

    settings, table, units = dungeon.settings, dungeon.table, Units(dungeon.scale, typed)
    square = inches_in(dungeon.scale) * units.per_inch
    size = "x".join(f"{round(side * square, 1):g}" for side in (table.width, table.height))
    game = settings.scenario if settings.has_scenario else settings.system
    facts = [counted(settings.players, "player"), game, f"table {size} {units.unit}"]
    if dungeon.scale != "1in":
        facts.append(f"scale {dungeon.scale}")
    if settings.seed is not None:
        facts.append(f"seed {settings.seed}")
    if settings.restock_seed is not None:
        facts.append(f"restocked with seed {settings.restock_seed}")
    if minutes := expected_minutes(dungeon):
        facts.append(f"an estimated {minutes} minutes of play")
    return f"{click.style(dungeon.name, bold=True)}\n{', '.join(facts)}"


def verdict(fairness: "Fairness") -> str:
    if not fairness.readings:
        return "Sound."
    words = "Fair." if fairness.fair else "Not fair: `delvekit check` says why."
    if widest := fairness.widest:
        words += f" The widest gap is {widest.gap:.1f} in, with {widest.limit:g} allowed: {widest.label.lower()}."
    return "\n".join([words, *fairness.remarks])


def what_to_print(kit: "Kit", paper: str, *, from_a_box: bool) -> Iterator[str]:
    def line(name: str, sheets: int, minutes: int) -> str:
        return f"  {name:<16}{sheets:>3} {'sheets' if sheets > 1 else 'sheet '}{f'{minutes:>5} min' if minutes else ''}"

    needed = [name for name in kit.sheets if name not in kit.optional]
    yield from (line(name, kit.sheets[name], kit.minutes[name]).rstrip() for name in needed)
    totals = (sum(each[name] for name in needed) for each in (kit.sheets, kit.minutes))
    yield f"{line('for this game' if kit.optional else 'in all', *totals)} of work, as an estimate"
    for name in kit.optional:
        two_sided = ", two-sided" if name in kit.two_sided else ""
        yield f"{line(name, kit.sheets[name], kit.minutes[name]).rstrip()}, optional{two_sided}"
    boxed = "The pieces come from your box. " if from_a_box else ""
    yield f"\n{boxed}Print on {paper}, one-sided, at actual size. Start with {kit.folder / 'guide.pdf'}"


def fairness_table(fairness: "Fairness") -> Iterator[str]:
    if not fairness.readings:
        return
    rows = [["Entrance", *map(str, range(1, len(fairness.readings[0].values) + 1)), "Gap", "Limit", ""]]
    for reading in fairness.readings:
        figures = [f"{figure:.1f}" for figure in (*reading.values, reading.gap, reading.limit)]
        rows.append(
            [reading.label + (" (in)" if reading.unit == "in" else ""), *figures, "" if reading.even else "over"]
        )
    width = max(len(row[0]) for row in rows)
    for label, *cells in rows:
        yield (label.ljust(width) + "".join(cell.rjust(7) for cell in cells)).rstrip()


def report_lines(dungeon: "Dungeon", report: "Report", typed: TypedTable | None = None) -> list[str]:
    if report.fairness is None:
        verdicts = ["Unsound:", *map(TerminalVoice(click.get_current_context()).say, report.problems)]
        return [headline(dungeon, typed), "", "\n- ".join(verdicts)]
    if not report.fairness.readings:
        return [headline(dungeon, typed), "", "Sound. With no rival entrances, there is no fairness to measure."]
    fair = "Sound, and fair as far as it is measured." if report.fairness.remarks else "Sound and fair."
    verdicts = [fair if report.fair else "Sound, but not fair:", *report.fairness.faults]
    figures = [*fairness_table(report.fairness), f"Loops: {report.fairness.loops}"]
    return [headline(dungeon, typed), "", *figures, "", "\n- ".join(verdicts), *report.fairness.remarks]


def warn_of_lacking_letters(*texts: str) -> None:
    from delvekit.printables.drawing.fonts import lacking

    for text in texts:
        if letters := lacking(text):
            click.echo(f"Warning: the font has no {' '.join(letters)}, so {text!r} will print with boxes.", err=True)
