"""The scenarios, with the ways out and the scoring."""

from delvekit.printables.cards.column import Column, bold
from delvekit.printables.cards.frame import ChartCard
from delvekit.printables.cards.terms import key_to
from delvekit.printables.drawing.picture import Picture
from delvekit.rules.rulebook import Rulebook
from delvekit.rules.solitaire import OWN_RULE, solitaire_rules


def _scenario(column: Column, rulebook: Rulebook, key: str, chosen: str) -> Picture:
    rules = rulebook.scenarios[key]
    lines = [f"**{rules.goal}**", *rules.setup, *rules.rules, f"**Victory:** {rules.victory}"]
    return column.section(rules.name, column.lines(lines), note="This dungeon" if key == chosen else "")


def _flag(column: Column, rulebook: Rulebook, chosen: str) -> list[Picture]:
    exits = column.table((), [(bold(letter), text) for letter, text in rulebook.exit_options.items()], (1.5, 0))
    return [_scenario(column, rulebook, "capture-the-flag", chosen), column.section("Exit options", exits)]


def _scoring(column: Column, rulebook: Rulebook) -> Picture:
    return column.section("Scoring", column.lines(rulebook.scoring))


def scenario_card(rulebook: Rulebook, chosen: str) -> ChartCard:
    def short(column: Column) -> list[Picture]:
        return [_scenario(column, rulebook, key, chosen) for key in ("basic", "snatch-and-grab", "death-match")]

    def flag(column: Column) -> list[Picture]:
        return _flag(column, rulebook, chosen)

    def crusade(column: Column) -> list[Picture]:
        return [_scenario(column, rulebook, "crusade", chosen), _scoring(column, rulebook)]

    key = f"Set a scenario up before the entrances are given out. {key_to('av', 'dv', 'mv')}"
    return ChartCard("Scenarios", "objective", [(1, short), (1.15, flag), (1, crusade)], key)


def solitaire_card(rulebook: Rulebook, chosen: str) -> ChartCard:
    """The steps for the critters take the place of the scenarios that need rivals."""

    def critters(column: Column) -> list[Picture]:
        return [column.passage(solitaire_rules().critters), _scoring(column, rulebook)]

    def flag(column: Column) -> list[Picture]:
        return _flag(column, rulebook, chosen)

    def others(column: Column) -> list[Picture]:
        return [_scenario(column, rulebook, key, chosen) for key in ("basic", "crusade")]

    key = f"The critters’ steps and the ways to win alone are not in DungeonCrawl. {key_to('av', 'dv', 'mv')}"
    return ChartCard("Playing alone", "objective", [(1.35, critters), (1.15, flag), (0.95, others)], key, OWN_RULE)
