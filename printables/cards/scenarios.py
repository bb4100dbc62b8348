"""The five scenarios, with the ways out and the scoring."""

from delvekit.printables.cards.column import Column, bold
from delvekit.printables.cards.frame import ChartCard
from delvekit.printables.cards.terms import key_to
from delvekit.printables.drawing.picture import Picture
from delvekit.rules.rulebook import Rulebook


def scenario_card(rulebook: Rulebook, chosen: str) -> ChartCard:
    def scenario(column: Column, key: str) -> Picture:
        rules = rulebook.scenarios[key]
        lines = [f"**{rules.goal}**", *rules.setup, *rules.rules, f"**Victory:** {rules.victory}"]
        return column.section(rules.name, column.lines(lines), note="This dungeon" if key == chosen else "")

    def short(column: Column) -> list[Picture]:
        return [scenario(column, key) for key in ("basic", "snatch-and-grab", "death-match")]

    def flag(column: Column) -> list[Picture]:
        exits = column.table((), [(bold(letter), text) for letter, text in rulebook.exit_options.items()], (1.5, 0))
        return [scenario(column, "capture-the-flag"), column.section("Exit options", exits)]

    def crusade(column: Column) -> list[Picture]:
        return [scenario(column, "crusade"), column.section("Scoring", column.lines(rulebook.scoring))]

    key = f"Set a scenario up before the entrances are given out. {key_to('av', 'dv', 'mv')}"
    return ChartCard("Scenarios", "objective", [(1, short), (1.15, flag), (1, crusade)], key)
