"""characters.pdf: a sheet for each party, with its heroes and how they fight. It tells nothing of the dungeon."""

from functools import partial

from msgspec.structs import replace

from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, beside, paragraph, stack, table
from delvekit.printables.guide.layout import GUTTER, Layout
from delvekit.printables.icons import whole_figure
from delvekit.printables.paper import PrintOptions
from delvekit.systems.room_decks.rules.cards import FATE_POINTS, FIGURES, Hero, decks

_PORTRAIT, _BOX = 44.0, 9.0


def party_pages(name: str, parties: int, size: int, options: PrintOptions) -> list[Picture]:
    layout = Layout(options)
    bodies = [body for party in range(parties) for body in layout.squeezed(partial(_sheet, party, size))]
    return [layout.page(body, name, number, len(bodies), "Parties") for number, body in enumerate(bodies, 1)]


def fighting_section(layout: Layout, more: str = "") -> Picture:
    lead = "The Room Decks text leaves these to Advanced Heroquest. Use that game if you have it, or else these rules."
    rules = layout.points(decks().procedures.stand_in)
    return layout.section("Heroes and fighting: Delvekit’s own rules", layout.text(f"{lead} {more}".strip()), rules)


def _sheet(party: int, size: int, layout: Layout) -> list[Picture]:
    style, heroes = layout.theme.parties[party], decks().heroes[:size]
    bonus = f"{sum(hero.surprise for hero in heroes):+}".replace("-", "−")
    lead = (
        f"The party’s **surprise bonus** is **{bonus}**: the sum of its living heroes’. The heroes are Delvekit’s own."
    )
    records = [_record(layout, hero, style.colour) for hero in heroes]
    rows = [beside(records[first : first + 2], GUTTER) for first in range(0, size, 2)]
    return [layout.title(style.name, lead), stack(rows, 10), fighting_section(layout.in_type(9))]


def _record(layout: Layout, hero: Hero, colour: str) -> Picture:
    width, ink = layout.half - 12, layout.colours.ink
    style, beside_it = replace(layout.body, size=9, leading=1.17), width - _PORTRAIT
    portrait = Picture(_PORTRAIT, _PORTRAIT)
    portrait.place(whole_figure(hero.figure, colour), _PORTRAIT / 2 - 2, _PORTRAIT / 2, scale=_PORTRAIT - 4)
    head, values = (*FIGURES, "DD"), [str(figure) for figure in (*hero.figures, hero.damage)]
    figures = table(
        head, [values], [beside_it / 8] * 8, style, stripe=layout.colours.paper, centred=range(8), padding=(0, 1)
    )
    name = paragraph(hero.name, beside_it, replace(style, font="title", size=12, colour=layout.colours.accent))
    ticks, x = Picture(width, _BOX + 3), 0.0
    for label, room, count in (("Wounds", 38, hero.figures[-1]), ("Fate", 23, FATE_POINTS), ("Gold", 0, 0)):
        ticks.text(x, _BOX, label, 9, ink, "bold")
        for box in range(count):
            outline = Path().rect(x + room + box * (_BOX + 2), 1, _BOX, _BOX, 1)
            ticks.draw(outline, fill=layout.colours.paper, stroke=ink, width=0.6)
        x += room + count * (_BOX + 2) + 8
    surprise = f" **Surprise** {hero.surprise:+}.".replace("-", "−") if hero.surprise else ""
    words = stack(
        paragraph(Marked(text), width, style) for text in (hero.talent + surprise, f"**Carries:** {hero.gear}")
    )
    words.height = max(words.height, 5.6 * style.size * style.leading)  # the rest is for what is found
    return layout.panel(stack([beside([portrait, stack([name, figures], 2)]), ticks, words], 4), 6)
