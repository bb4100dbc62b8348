"""The four critter charts, each beside the special rules that its rows use."""

from collections.abc import Sequence

from delvekit.printables.cards.column import Cell, Column, bold, roll_of
from delvekit.printables.cards.frame import Card
from delvekit.printables.cards.terms import FIGURES, key_to
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import critter_icon, icon
from delvekit.rules.critters import Critter, Jump, Tier
from delvekit.rules.dice import Dice
from delvekit.rules.rulebook import Rulebook

_HEAD = ("Roll", "Critter", "No.", "mv", "av", "dv", "cd", "wnd", "att", "mr", "Special")
_EMS = (2.5, 10.9, 3.2, 2.0, 1.7, 1.7, 2.1, 2.4, 1.8, 2.3, 0)
_KEY = key_to(*FIGURES, "No.", "att", "mod")


def _special(critter: Critter, rulebook: Rulebook) -> str:
    """Its traits by name, but for those that its own text names with their figures."""
    names = [rulebook.traits[trait].name for trait in critter.traits]
    parts = [name for name in names if name not in critter.special]
    if critter.escort:
        name = critter.escort.name
        home = next(tier for tier in rulebook.critters if any(row.name == name for row in rulebook.critters_of(tier)))
        parts.append(f"Leads {critter.escort.group} {name} ({home} chart)")
    parts += filter(None, [critter.special])
    return ", ".join(part[0].lower() + part[1:] if index else part for index, part in enumerate(parts))


def _cells(row: Critter | Jump, tier: Tier, column: Column, rulebook: Rulebook) -> list[Cell]:
    if isinstance(row, Jump):
        text = "Roll again" if row.to == tier else f"Go to the {row.to} chart"
        arrow = icon("mdi:refresh" if row.to == tier else "mdi:arrow-right-bold", column.page.faint)
        return [bold(row.label), column.named(arrow, text, "italic"), *[""] * 9]
    stats = row.stats
    figures = (
        (stats.move, stats.av, stats.dv, stats.die, stats.wounds, stats.attacks, stats.mr or "–") if stats else "–" * 7
    )
    name = column.named(critter_icon(row.name, column.colour), row.name)
    return [bold(row.label), name, str(Dice.parse(row.group)), *map(str, figures), _special(row, rulebook)]


def _card(rulebook: Rulebook, tiers: Sequence[Tier], title: str, symbol: str) -> Card:
    def charts(column: Column) -> list[Picture]:
        blocks = []
        for tier in tiers:
            chart, reward = rulebook.critters[tier], rulebook.rewards[tier]
            rows = [_cells(row, tier, column, rulebook) for row in chart.rows]
            table = column.table(_HEAD, rows, _EMS, [0, *range(2, 10)])
            note = f"Reward: {Dice.parse(reward.gold)} gold, {Dice.parse(reward.goodies)} goodies"
            blocks.append(table if len(tiers) == 1 else column.section(chart.name, table, note=note))
        return blocks

    def rules(column: Column) -> list[Picture]:
        used = dict.fromkeys(trait for tier in tiers for row in rulebook.critters_of(tier) for trait in row.traits)
        blocks = [column.section("Special rules", column.lines(sorted(rulebook.traits[trait].text for trait in used)))]
        if len(tiers) == 1:
            reward = rulebook.rewards[tiers[0]]
            prize = f"**{Dice.parse(reward.gold)}** gold and **{Dice.parse(reward.goodies)}** goodies"
            blocks.append(column.section("Reward", column.text(prize)))
        return blocks

    return Card(title, symbol, [(3.45, charts), (1, rules)], _KEY, f"Roll {roll_of(rulebook.critters[tiers[0]])}")


def critter_cards(rulebook: Rulebook) -> list[Card]:
    return [
        _card(rulebook, ["low"], rulebook.critters["low"].name, "mdi:spider"),
        _card(rulebook, ["mid"], rulebook.critters["mid"].name, "rpg:monster-skull"),
        _card(rulebook, ["high", "elite"], "High and elite critters", "rpg:dragon"),
    ]


def fight_record() -> Card:
    """A card to write on, for the half sheet that would otherwise be empty."""

    def record(column: Column) -> list[Picture]:
        wounds = Picture(5 * 11, 12)
        for step in range(5):
            wounds.draw(Path().circle(5.5 + 11 * step, 6, 4), stroke=column.page.faint, width=0.6)
        rows: list[list[Cell]] = [["", "", "", wounds]] * 16
        return [column.table(("Standee", "Critter", "Fighting", "Wounds"), rows, (4.6, 0, 7, 6.6), [3])]

    key = "Note each critter of more than one wound, and the party that it fights. Mark its wounds in pencil."
    return Card("Fight record", "mdi:sword-cross", [(1, record), (1, record)], key)
