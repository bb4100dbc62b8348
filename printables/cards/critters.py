"""The four critter charts, each beside the special rules that its rows use."""

from collections.abc import Sequence

from delvekit.printables.cards.column import Cell, Column, bold, ems_for, flagged, lead_in, roll_of
from delvekit.printables.cards.frame import ChartCard
from delvekit.printables.cards.terms import FIGURES, key_to
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import critter_icon, icon
from delvekit.rules.critters import Critter, Escort, Jump, Tier, Trait
from delvekit.rules.dice import Dice
from delvekit.rules.rulebook import Rulebook

_HEAD = ("Roll", "Critter", "No.", "mv", "av", "dv", "cd", "wnd", "att", "mr", "Special")
_NAME_EMS = 10.9
_KEY = key_to(*FIGURES, "No.", "att", "mod")


def figures_of(critter: Critter) -> list[str]:
    """Its mv, av, dv, cd, wnd, att and mr, as they are printed."""
    if stats := critter.stats:
        return [*map(str, (stats.move, stats.av, stats.dv, stats.die, stats.wounds, stats.attacks, stats.mr or "–"))]
    return ["–"] * 7


def leads(escort: Escort, rulebook: Rulebook) -> str:
    return f"{Dice.parse(escort.group)} {escort.name} ({rulebook.home_of(escort.name)[0]} chart)"


def trait_text(trait: Trait) -> str:
    return lead_in(flagged(trait, trait.name), trait.text)


def _special(critter: Critter, rulebook: Rulebook) -> str:
    """Its traits by name, but for those that its own text names with their figures."""
    traits = (rulebook.traits[key] for key in critter.traits)
    parts = [(trait.name, trait.house) for trait in traits if trait.name not in critter.special]
    if critter.escort:
        parts.append((f"Leads {leads(critter.escort, rulebook)}", False))
    if critter.special:
        parts.append((critter.special, critter.house))
    return ", ".join(
        part[0].lower() + part[1:] if index and not as_typed else part for index, (part, as_typed) in enumerate(parts)
    )


def _cells(row: Critter | Jump, tier: Tier, column: Column, rulebook: Rulebook) -> list[Cell]:
    roll = bold(flagged(row, row.label))
    if isinstance(row, Jump):
        text = "Roll again" if row.to == tier else f"Go to the {row.to} chart"
        arrow = icon("mdi:refresh" if row.to == tier else "mdi:arrow-right-bold", column.page.faint)
        return [roll, column.named(arrow, text, "italic"), *[""] * 9]
    name = column.named(critter_icon(row.name, column.colour, row.icon), row.name, ems=_NAME_EMS)
    return [roll, name, str(Dice.parse(row.group)), *figures_of(row), _special(row, rulebook)]


def _card(rulebook: Rulebook, tiers: Sequence[Tier], title: str, symbol: str) -> ChartCard:
    critters = [critter for tier in tiers for critter in rulebook.critters_of(tier)]
    rolls = ems_for((flagged(row, row.label) for tier in tiers for row in rulebook.critters[tier].rows), 2.5)
    groups = ems_for((str(Dice.parse(critter.group)) for critter in critters), 3.2)
    dice = ems_for((critter.stats.die for critter in critters if critter.stats), 2.1)
    ems = (rolls, _NAME_EMS, groups, 2.0, 1.7, 1.7, dice, 2.5, 1.95, 2.05, 0)
    throws = list(dict.fromkeys(roll_of(rulebook.critters[tier]) for tier in tiers))

    def charts(column: Column) -> list[Picture]:
        blocks = []
        for tier in tiers:
            chart, reward = rulebook.critters[tier], rulebook.rewards[tier]
            rows = [_cells(row, tier, column, rulebook) for row in chart.rows]
            table = column.table(_HEAD, rows, ems, [0, *range(2, 10)])
            note = f"{flagged(reward, 'Reward')}: {Dice.parse(reward.gold)} gold, {Dice.parse(reward.goodies)} goodies"
            blocks.append(table if len(tiers) == 1 else column.section(chart.name, table, note=note))
        return blocks

    def rules(column: Column) -> list[Picture]:
        used = dict.fromkeys(rulebook.traits[key] for critter in critters for key in critter.traits)
        texts = [trait_text(trait) for trait in sorted(used, key=lambda trait: trait.name)]
        blocks = [column.section("Special rules", column.paragraphs(texts or ["None"]))]
        if len(tiers) == 1:
            reward = rulebook.rewards[tiers[0]]
            prize = f"**{Dice.parse(reward.gold)}** gold and **{Dice.parse(reward.goodies)}** goodies"
            blocks.append(column.section("Reward", column.text(flagged(reward, prize))))
        return blocks

    note = (
        ", ".join(f"{throw} for {tier}" for throw, tier in zip(throws, tiers, strict=False))
        if throws[1:]
        else throws[0]
    )
    return ChartCard(title, symbol, [(3.45, charts), (1, rules)], _KEY, f"Roll {note}", repeats_last=True)


def critter_cards(rulebook: Rulebook) -> list[ChartCard]:
    return [
        _card(rulebook, ["low"], rulebook.critters["low"].name, "mdi:spider"),
        _card(rulebook, ["mid"], rulebook.critters["mid"].name, "rpg:monster-skull"),
        _card(rulebook, ["high", "elite"], "High and elite critters", "rpg:dragon"),
    ]


def fight_record(*, solitaire: bool = False) -> ChartCard:
    """A card to write on, for the half sheet that would otherwise be empty."""

    def record(column: Column) -> list[Picture]:
        wounds = Picture(5 * 11, 12)
        for step in range(5):
            wounds.draw(Path().circle(5.5 + 11 * step, 6, 4), stroke=column.page.faint, width=0.6)
        rows: list[list[Cell]] = [["", "", "", wounds]] * 16
        return [column.table(("Standee", "Critter", "Fighting", "Wounds"), rows, (4.6, 0, 7, 6.6), [3])]

    foe = "hero" if solitaire else "party"
    key = f"Note each critter of more than one wound, and the {foe} that it fights. Mark its wounds in pencil."
    return ChartCard("Fight record", "mdi:sword-cross", [(1, record), (1, record)], key)
