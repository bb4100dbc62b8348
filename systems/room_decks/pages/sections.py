"""sections.pdf: for rivals, a folding card for each section, lettered on the back and secret on the face."""

from msgspec.structs import replace

from delvekit.layouts.grid import SIDES, bounds, side_of
from delvekit.layouts.model import Dungeon, Space
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import TextStyle, paragraph, stack
from delvekit.printables.guide.layout import Layout
from delvekit.printables.maps import fit_map, level_map
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import draw_line, sheet_page, usable_box
from delvekit.systems.room_decks.deal import DeckDeal, only
from delvekit.systems.room_decks.pages.key import Entry, key_entries

_PAD = 9.0
_TYPE_SIZES = (9, 8.5, 8, 7.5, 7, 6.5)
# By the kind of space, so that a card's size tells nothing: how many go down a sheet.
_ROWS = {"chamber": 3, "corridor": 5}
_PLAN = 124.0  # the side of its box
_LEAST_PLAN = 96.0


def section_pages(dungeon: Dungeon, deal: DeckDeal, options: PrintOptions) -> list[Picture]:
    layout, box, spaces = Layout(options), usable_box(options.paper), {space.id: space for space in deal.level.spaces}
    entries = sorted(key_entries(deal), key=lambda entry: (entry.letter.islower(), len(entry.letter), entry.letter))
    width, sheets = box.width / 2 - 1, list[list[Picture]]([[]])
    for entry in entries:
        space = spaces[entry.letter]
        height = (box.height - 2) / _ROWS[space.kind]
        card = Picture(2 * width, height)
        card.place(_back(layout, space, entry if entry.name.startswith("Start ") else None, width, height))
        card.place(_face(layout, dungeon, space, entry, width, height), width, 0)
        if sum(each.height for each in sheets[-1]) + height > box.height:
            sheets.append([])
        sheets[-1].append(card)
    title, note = f"{dungeon.name}: sections", "Fold, letters up; glue; then cut"
    return [
        sheet_page(_folding(cards, options), options, title, number, len(sheets), lines=("cut", "mountain"), note=note)
        for number, cards in enumerate(sheets, 1)
    ]


def _folding(cards: list[Picture], options: PrintOptions) -> Picture:
    content, cuts, top, width = Picture(chores={"joints": 1}), Path(), 1.0, cards[0].width
    for card in cards:
        content.place(card, 1, top)
        top += card.height
        cuts.segment(1, top, 1 + width, top)
    draw_line(content, cuts, "cut", options.theme)
    draw_line(content, Path().segment(1 + width / 2, 1, 1 + width / 2, top), "mountain", options.theme)
    return content


def _back(layout: Layout, space: Space, start: Entry | None, width: float, height: float) -> Picture:
    back, colours = Picture(width, height), layout.colours
    outline = Path().rect(_PAD, _PAD, width - 2 * _PAD, height - 2 * _PAD, 6)
    back.draw(outline, fill=colours.tint, stroke=colours.accent, width=1.2)
    kind = "Room" if space.kind == "chamber" else "Passage"
    back.label(width / 2, height / 2 - 8, f"{kind} {space.id}", 34, colours.accent)
    advice = f"{start.name}: turn it up now" if start else "Only the GM of the party that opens it may read it"
    back.label(width / 2, height / 2 + 28, advice, 9, colours.ink, "regular")
    return back


def _face(layout: Layout, dungeon: Dungeon, space: Space, entry: Entry, width: float, height: float) -> Picture:
    """The plan, with what is read out beside it. A room's facts go below, and a passage's few go beside it too."""
    face, colours, inner = Picture(width, height), layout.colours, width - 2 * _PAD
    below = space.kind == "chamber"
    for size in _TYPE_SIZES:
        style = TextStyle(size, colours.ink, leading=1.14)
        side = _PLAN if size > 7.5 else _LEAST_PLAN
        narrow = inner - side - 6
        head = [paragraph(f"{entry.letter}: {entry.name}", narrow, replace(style, font="bold", size=size + 1.5))]
        head += [paragraph(line, narrow, replace(style, font="italic", colour=colours.accent)) for line in entry.aloud]
        facts = [paragraph(line, inner if below else narrow, style) for line in entry.facts]
        upper, lower = (stack(head, 2), stack(facts, 1.5)) if below else (stack(head + facts, 2), Picture())
        if (tall := max(side, upper.height) + 3 + lower.height) <= height - 2 * _PAD:
            break
    words = Picture()
    words.place(_plan(layout, dungeon, space, side))
    words.place(upper, side + 6, 0)
    words.place(lower, 0, tall - lower.height)
    face.place(words, _PAD, _PAD, scale=min(1, (height - 2 * _PAD) / tall))
    return face


def _plan(layout: Layout, dungeon: Dungeon, space: Space, side: float) -> Picture:
    """The section alone, with north up, and the letter that each door leads to."""
    whole = dungeon.levels[0]
    alone = replace(dungeon, levels=(only(whole, [space]),))
    plan, fit = level_map(alone, layout.theme, side, side, labels=False, hatched=False), fit_map(alone, side, side)
    names = {cell: other.id for other in whole.spaces for cell in other.cells}
    for link in whole.links:
        pairs = [(a, b) for pair in link.edges for a, b in (pair, pair[::-1]) if a in space.cells]
        if pairs:
            left, top, right, bottom = bounds(cell for pair in pairs for cell in pair)
            x, y, (dx, dy) = (left + right) / 2, (top + bottom) / 2, SIDES[side_of(*pairs[0])]
            across, down = (0.36, 1.8) if dx else (1.8, 0.36)
            leaf = Path().rect(*fit.point(x - across / 2, y - down / 2), across * fit.scale, down * fit.scale)
            dash = (1.5, 1.5) if link.kind == "secret" else ()
            plan.draw(leaf, fill=layout.colours.paper, stroke=layout.colours.ink, width=0.6, dash=dash, rounded=False)
            u, v = fit.point(x, y)
            plan.place(layout.plate(names[pairs[0][1]], 7.5), u + 8 * dx, v + 8 * dy)
    plan.place(layout.north(), 0, 0, scale=0.65)
    return plan
