"""The quick kit's standees and counters, and its ready-made parties, four to a sheet."""

from collections.abc import Sequence

from delvekit.layouts.model import Dungeon
from delvekit.printables.cards.column import Cell, Column, bold
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, fitted_size, paragraph, stack
from delvekit.printables.icons import icon
from delvekit.printables.paper import MARGIN, PrintOptions
from delvekit.printables.sheet import draw_line
from delvekit.printables.theme import PartyStyle
from delvekit.printables.tokens import piece_pages
from delvekit.printables.tokens.counters import loose_tokens, quest_of
from delvekit.printables.tokens.standees import (
    SMALL_HERO,
    critter_counters,
    critter_standees,
    hero_standees,
    wound_boxes,
)
from delvekit.rules.parties import Member, Party
from delvekit.rules.parties.figures import figures
from delvekit.rules.rulebook import Rulebook

Team = tuple[Party, PartyStyle]

_ROW = 10  # of critters
_GAP, _PAD, _BAND = 6.0, 8.0, 22.0


def quick_token_pages(
    dungeon: Dungeon, teams: Sequence[Team], options: PrintOptions, rulebook: Rulebook
) -> list[Picture]:
    theme, players = options.theme, dungeon.settings.players
    groups = [
        hero_standees(teams, rulebook, theme, SMALL_HERO),
        critter_standees(_ROW, theme),
        critter_counters(range(_ROW + 1, 2 * _ROW + 1), theme),
        loose_tokens(players, flag=quest_of(dungeon, rulebook) == "flag", theme=theme),
    ]
    return piece_pages(groups, f"{dungeon.name}: tokens", options)


def party_card_pages(teams: Sequence[Team], spots: int, options: PrintOptions, rulebook: Rulebook) -> list[Picture]:
    paper, pages = options.paper, []
    width, height = (side / 2 - MARGIN - 1 - _GAP for side in (paper.width, paper.height))
    for start in range(0, len(teams), 4):
        pages.append(page := paper.page())
        for place, (party, style) in enumerate(teams[start : start + 4]):
            x, y = MARGIN + 1 + place % 2 * (width + 2 * _GAP), MARGIN + 1 + place // 2 * (height + 2 * _GAP)
            page.place(_party_card(party, style, spots, (width, height), options, rulebook), x, y)
        cuts = Path().segment(MARGIN + 1, paper.height / 2, paper.width - MARGIN - 1, paper.height / 2)
        foot = paper.height - MARGIN - 1 if len(teams) - start > 2 else paper.height / 2
        draw_line(page, cuts.segment(paper.width / 2, MARGIN + 1, paper.width / 2, foot), "cut", options.theme)
    return pages


def _party_card(
    party: Party, style: PartyStyle, spots: int, size: tuple[float, float], options: PrintOptions, rulebook: Rulebook
) -> Picture:
    colours, card = options.theme.page, Picture(*size)
    card.draw(Path().rect(0, 0, card.width, _BAND, 6).rect(0, 6, card.width, _BAND - 6), fill=style.colour)
    card.draw(Path().rect(0, 0, *size, 6), stroke=style.colour)
    card.place(icon(style.symbol, colours.paper), _PAD + 7, _BAND / 2, scale=15)
    card.text(
        _PAD + 20, 15.5, party.name, fitted_size(party.name, card.width - 40, "title", 13), colours.paper, "title"
    )
    column = Column(card.width - 2 * _PAD, 8.6, colours, style.colour, 3)
    head = ("Hero", "mv", "av", "dv", "cd", "mr", "Wounds")
    table = column.table(
        head, [_row(each, column, rulebook) for each in party.living], (0, *[2.1] * 5, 4.6), range(1, 7)
    )
    body = stack(
        [table, column.text(f"Special spots used (of {spots}): ____________________")] if spots else [table], 6
    )
    card.place(body, _PAD, _BAND + 4)
    lines, top = Path(), _BAND + body.height + 20
    labels = ["Gold", "Deaths, and turns since", "Goodies, and who has each"]
    for row in range(int((card.height - top - 4) / 15) + 1):
        card.text(_PAD, top + 15 * row - 2, labels[row] if row < len(labels) else "", 7, colours.faint, "bold")
        lines.segment(_PAD, top + 15 * row, card.width - _PAD, top + 15 * row)
    card.draw(lines, stroke=colours.rule, width=0.5)
    return card


def _row(member: Member, column: Column, rulebook: Rulebook) -> list[Cell]:
    hero, totals, width = (
        rulebook.classes[member.hero_class],
        figures(member, rulebook),
        column.width - 15.1 * column.size - 4,
    )
    skill = f": {next(iter(totals.skills.values()))}".replace(" d", "\N{NO-BREAK SPACE}d") if totals.skills else ""
    words = f"**{member.name}**, {rulebook.races[member.race].name.lower()} {member.hero_class}\n{hero.ability}{skill}"
    wounds = Picture(4.2 * column.size, 10)
    wounds.place(wound_boxes(totals.wounds, column.page.ink), wounds.width / 2, 5)
    numbers = (totals.move, totals.melee.av, totals.dv, f"d{totals.melee.die}", totals.mr or "–")
    return [paragraph(Marked(words), width, column.style), *(bold(str(each)) for each in numbers), wounds]
