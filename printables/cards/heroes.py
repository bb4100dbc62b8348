"""Classes, races, party levels and spells."""

from collections.abc import Sequence

from delvekit.printables.cards.column import Cell, Column, bold, signed
from delvekit.printables.cards.diagrams import fireball
from delvekit.printables.cards.frame import ChartCard
from delvekit.printables.cards.terms import FIGURES, key_to
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import beside
from delvekit.printables.icons import icon
from delvekit.rules.rulebook import Rulebook


def class_table(column: Column, rulebook: Rulebook) -> Picture:
    rows: list[Sequence[Cell]] = [
        (
            column.named(icon(key, column.colour), hero.name),
            *(str(figure or "–") for figure in (hero.av, hero.dv, hero.wounds, hero.mr)),
            f"av{hero.specialist_av} {hero.specialist_die}" if hero.skills else "–",
            hero.ability,
        )
        for key, hero in rulebook.classes.items()
    ]
    head = ("Class", "av", "dv", "wnd", "mr", "Specialist", "Special ability")
    return column.table(head, rows, (5.6, 2, 2, 2.6, 2, 6, 0), range(1, 6))


def race_table(column: Column, rulebook: Rulebook) -> Picture:
    rows = [
        (bold(race.name), str(race.move), race.die, *(signed(n) if n else "–" for n in (race.dv, race.wounds, race.mr)))
        for race in rulebook.races.values()
    ]
    ems = column.width / column.size * 0.14
    return column.table(("Race", "mv", "cd", "dv", "wnd", "mr"), rows, (0, *[ems] * 5), range(1, 6))


def _level_table(column: Column, rulebook: Rulebook) -> Picture:
    rows = [
        (
            bold(level.name),
            signed(level.modifier),
            f"{level.points} ({level.points_each} a hero at most)" if level.points else "–",
            str(level.goodies or "–"),
            str(level.least_rnd),
        )
        for level in rulebook.levels.values()
    ]
    head = ("Level", "mod", "Improvement points", "Random goodies", "From RND")
    return column.table(head, rows, (0, 3, 10.5, 8.2, 5.4), range(1, 5))


def hero_card(rulebook: Rulebook) -> ChartCard:
    passages = rulebook.passages

    def party(column: Column) -> list[Picture]:
        half = column.narrowed(column.width / 2 + 4)
        making = beside([race_table(half, rulebook), half.lines(passages["party"].lines)], 8, centred=True)
        return [
            column.section(passages["party"].title, class_table(column, rulebook), making),
            column.section(
                passages["levels"].title, _level_table(column, rulebook), column.lines(passages["levels"].lines)
            ),
            column.passage(passages["campaign"]),
        ]

    def spells(column: Column) -> list[Picture]:
        blocks = []
        for key, spell in rulebook.spells.items():
            text = f"**Range: {spell.range}.** {spell.text}"
            body = column.text(text)
            if key == "fireball":
                plan = fireball(column)
                body = beside([column.narrowed(plan.width + 5).text(text), plan], 5)
            blocks.append(column.section(spell.name, body, note=spell.attack))
        return blocks

    return ChartCard("Heroes and spells", "mage", [(1.9, party), (1, spells)], key_to(*FIGURES, "mod"))
