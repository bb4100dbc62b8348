"""The player aid: what a player needs on every turn."""

from delvekit.printables.cards.column import Column
from delvekit.printables.cards.diagrams import attack_zone
from delvekit.printables.cards.frame import ChartCard
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import beside
from delvekit.printables.theme import PartyStyle
from delvekit.rules.parties import Party
from delvekit.rules.rulebook import Rulebook


def player_aid(rulebook: Rulebook, party: Party | None, style: PartyStyle, *, solitaire: bool = False) -> ChartCard:
    passages = rulebook.passages

    def turn(column: Column) -> list[Picture]:
        return [column.passage(passages[name]) for name in ("turn", "moving", "terms")]

    def combat(column: Column) -> list[Picture]:
        zone, plan = passages["zone"], attack_zone(column)
        words = column.narrowed(plan.width + 7).lines(zone.lines)
        return [
            column.passage(passages["round"]),
            column.passage(passages["attack"]),
            column.section(zone.title, beside([plan, words], 7)),
        ]

    def classes(column: Column) -> list[Picture]:
        blocks = []
        for name, hero in rulebook.classes.items():
            attack = f"av{hero.specialist_av} {hero.specialist_die}" if hero.skills else ""
            blocks.append(column.passage(passages[name], symbol=name, note=attack))
        return [*blocks, column.passage(passages["healing"])]

    key = "The **previous player**, on your right, runs your critters (monsters) and traps. Goodies are magic items."
    if solitaire:
        key = "You play the critters (monsters) too, by **Running the critters** in the guide. Goodies are magic items."
    columns = [(1, turn), (1, combat), (1.4, classes)]
    return ChartCard((party or style).name, style.symbol, columns, key, "Player aid", style.colour)
