"""Stat cards, of poker size."""

from delvekit.printables.bestiary.roster import Entry, figure_colour, tier_colour
from delvekit.printables.cards.column import HOUSE, Column, flagged, lead_in, marked
from delvekit.printables.cards.critters import figures_of, leads, trait_text
from delvekit.printables.cards.dividing import divided, divisible
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import TextStyle, beside, fitted_size, paragraph, stack
from delvekit.printables.icons import critter_icon
from delvekit.printables.playing_cards import FOOT, GAP, MEASURE, PAD, WIDTH, emblem, frame
from delvekit.printables.theme import Theme
from delvekit.rules.dice import Dice
from delvekit.rules.rulebook import Rulebook

_LEAST_ART = 58.0
_SIZE = 7.6
_BOX = 8.0
_TERMS = ("mv", "av", "dv", "cd", "wnd", "att", "mr")


def _figures(values: list[str], colour: str, theme: Theme) -> Picture:
    row, pitch, boxes = Picture(MEASURE, 26), (MEASURE + 2) / len(_TERMS), Path()
    for index in range(len(_TERMS)):
        boxes.rect(index * pitch, 0, pitch - 2, row.height, 3)
    row.draw(boxes, stroke=colour, width=0.6)
    for index, (term, value) in enumerate(zip(_TERMS, values, strict=True)):
        x = (index + 0.5) * pitch - 1
        row.label(x, 5.6, term, 6.8, colour)
        row.label(x, 17, value, fitted_size(value, pitch - 7, "bold", 12), theme.page.ink)
    return row


def _wound_boxes(figures: int, wounds: int, colour: str, theme: Theme) -> list[Picture]:
    """Rows of boxes: a run of them for each numbered standee, or a number in each where one wound is all."""
    side = min(_BOX + (2 if wounds == 1 else 0), (MEASURE - 10) / wounds)
    runs = []
    for number in range(1, figures + 1):
        indent = text_width(str(number), "bold", 7) + 2 if wounds > 1 and figures > 1 else 0
        run, boxes = Picture(indent + wounds * side, side), Path()
        for wound in range(wounds):
            boxes.rect(indent + wound * side + 0.5, 0.5, side - 1.4, side - 1.4, 1.2)
        run.draw(boxes, stroke=colour, width=0.6)
        if indent:
            run.label(indent / 2 - 0.5, side / 2, str(number), 7, theme.page.ink)
        elif figures > 1:
            run.label(side / 2 - 0.2, side / 2 - 0.2, str(number), 6.2, theme.page.faint, "regular")
        runs.append(run)
    heading = paragraph("Wounds", 28, TextStyle(7, colour, "bold", side / 7))
    rows, gap = [[heading]], 0.8 if wounds == 1 else 4
    for run in runs:
        if sum(other.width + gap for other in rows[-1]) + run.width > MEASURE + 0.5:
            rows.append([Picture(heading.width, side)] if run.width < MEASURE / 2 else [])
        rows[-1].append(run)
    return [beside(row, gap) for row in rows]


def _billing(entry: Entry, rulebook: Rulebook, column: Column) -> Picture:
    """Its tier and roll on the left, and how many come on the right. Pips tell the tier in greyscale too."""
    group = f"Group of {Dice.parse(entry.critter.group)}" if entry.critter.group != "1" else "Just one"
    pips, rank = Path(), list(rulebook.critters).index(entry.tier) + 1
    for pip in range(rank):
        pips.polygon((2.4 + 5.4 * pip + x, 4.4 + y) for x, y in ((0, -3), (2.4, 0), (0, 3), (-2.4, 0)))
    indent, die = 5.4 * rank + 2, rulebook.critters[entry.tier].die
    words = column.narrowed(indent + text_width(group, "bold", _SIZE) + 3)
    words_set = words.text(f"**{entry.tier.title()}** · {die} roll **{entry.rolls}**")
    line = Picture(MEASURE, words_set.height)
    line.draw(pips, fill=column.colour)
    line.place(words_set, indent, 0)
    line.text(MEASURE, 6.95, group, _SIZE, column.page.ink, "bold", "end")
    return line


def _rules(entry: Entry, rulebook: Rulebook) -> list[str]:
    critter = entry.critter
    texts = [lead_in("Special", critter.special)] if critter.special else []
    texts += [trait_text(rulebook.traits[key]) for key in critter.traits]
    if critter.escort:
        texts.append(lead_in("Leads", f"{leads(critter.escort, rulebook)}. One reward covers them all."))
    return texts


def stat_cards(entry: Entry, rulebook: Rulebook, theme: Theme) -> list[Picture]:
    """A critter's card, and more only if a host gave it more rules than one can hold."""
    critter, reward, colour = entry.critter, rulebook.rewards[entry.tier], tier_colour(entry.tier, theme)
    prize = f"**{flagged(reward, 'Reward')}:** {Dice.parse(reward.gold)} gold, {Dice.parse(reward.goodies)} goodies"
    foot = prize + (f" ({HOUSE} house rule)" if critter.house or reward.house else "")
    name, column = flagged(critter, critter.name), Column(MEASURE, _SIZE, theme.page, colour)
    wounds = critter.stats.wounds if critter.stats else max(hero.wounds for hero in rulebook.classes.values())
    words = [paragraph(text, MEASURE, column.style) for text in _rules(entry, rulebook)]
    boxes = divisible(_wound_boxes(entry.most, wounds, colour, theme), 1.5)
    billing = _billing(entry, rulebook, column)
    figures = [_figures(figures_of(critter), colour, theme)] if critter.stats else []

    card, top = frame(name, colour, marked(foot), theme)
    room = FOOT - top - 2 * GAP
    first = room - sum(block.height + GAP for block in (billing, *figures)) - GAP
    body, *more = divided(divisible([*words, boxes], 2.5), room, first - _LEAST_ART) or []
    art = Picture(MEASURE, first - body.height)
    if critter.picture:
        art.bitmap(critter.picture, 0, 0, art.width, art.height)
    else:
        art = emblem(critter_icon(critter.name, figure_colour(theme), critter.icon), art.height, colour, theme)
    card.place(stack([billing, art, *figures, body], GAP), PAD, top + GAP)
    cards = [card]
    for number, body in enumerate(more, 2):
        cards.append(frame(name, colour, f"Card {number} of {len(more) + 1}", theme)[0])
        cards[-1].place(body, PAD, top + GAP)
    return cards


def blank_card(theme: Theme) -> Picture:
    """A card to write a critter of one's own on, for the places that a sheet has left."""
    colour = theme.page.faint
    card, top = frame("Your own critter", colour, "Reward: that of its tier", theme)
    lines = Path()
    for y, label in ((top + 18, "Name"), (top + 35, "Tier, roll, group"), *((top + y, "") for y in (160, 177))):
        card.text(PAD, y, label, 7, colour, "bold")
        lines.segment(PAD + text_width(label, "bold", 7.5), y + 1, WIDTH - PAD, y + 1)
    card.draw(lines.rect(PAD, top + 43, MEASURE, 70, 3), stroke=theme.page.rule, width=0.5)
    card.place(_figures([""] * len(_TERMS), colour, theme), PAD, top + 117)
    card.place(_wound_boxes(1, 12, colour, theme)[0], PAD, FOOT - GAP - _BOX)
    return card
