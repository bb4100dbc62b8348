"""Drawing a party sheet, blank or filled. Every blank is a form field."""

from collections.abc import Sequence
from functools import cache

from delvekit.printables.cards.column import Column
from delvekit.printables.cards.heroes import class_table, race_table
from delvekit.printables.cards.terms import FIGURES, key_to
from delvekit.printables.characters.blanks import (
    CREST,
    EDGE,
    FOOT,
    HEAD,
    NOTE,
    PAD,
    PANELS,
    Blank,
    panels,
    sheet_blanks,
)
from delvekit.printables.characters.entries import sheet_entries
from delvekit.printables.characters.fields import FIGURE, NAME, TYPED, add_ticks, field_prefix, ruled_form, text_field
from delvekit.printables.drawing.fonts import Font
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Field, Picture
from delvekit.printables.drawing.typeset import Marked, TextStyle, beside, fitted_size, paragraph
from delvekit.printables.icons import icon
from delvekit.printables.paper import Paper, PrintOptions
from delvekit.printables.sheet import shortened
from delvekit.printables.theme import PageColours, PartyStyle
from delvekit.rules.parties import Member, Party
from delvekit.rules.rulebook import Rulebook


@cache
def _form(paper: Paper, colours: PageColours) -> Picture:
    """The same on every party's sheet."""
    return ruled_form(sheet_blanks(paper), colours)


def _text_field(name: str, blank: Blank, entry: str, ink: str) -> Field:
    is_name = blank.label.endswith(" name")
    size = FIGURE if blank.boxed and len(blank.label) < 10 else NAME if is_name else TYPED
    if any(word in blank.name for word in ("goodie", "charges", "special")):
        size = NOTE
    font: Font = "bold" if is_name or blank.boxed else "regular"
    return text_field(name, blank, entry, ink, size, font, tall=blank.name == "gold")


def _crest(party: PartyStyle, colours: PageColours) -> Picture:
    def shield(inset: float) -> Path:
        left, right, middle, point = inset, CREST - inset, CREST / 2, HEAD - 1.3 * inset
        path = Path().move(left, inset).line(right, inset).line(right, 44)
        path.curve(right, 66 - inset / 2, middle + 16, point - 7, middle, point)
        return path.curve(middle - 16, point - 7, left, 66 - inset / 2, left, 44).close()

    crest = Picture(CREST, HEAD)
    crest.draw(shield(0), fill=party.colour)
    crest.draw(shield(4), stroke=colours.paper, width=0.9)
    crest.place(icon(party.symbol, colours.paper), CREST / 2, 38, scale=40)
    return crest


def _reference(page: Picture, style: PartyStyle, colours: PageColours, rulebook: Rulebook) -> None:
    """The foot of the sheet: all that it takes to fill in a new hero."""
    width = page.width - 2 * EDGE
    size = min(8.5, width / 65)  # so that no row wraps inside a wide margin
    classes = Column(width * 0.62, size, colours, style.colour, 1.8)
    races = Column(width * 0.38 - 12, size, colours, style.colour, 1.8)
    advice = races.text("Add the race’s dv, wnd and mr to those of the class.")
    top = page.height - EDGE - FOOT
    page.place(beside([class_table(classes, rulebook), race_table(races, rulebook)], 12), EDGE, top)
    page.place(advice, page.width - EDGE - races.width + 2, top + 70)
    key = Marked(key_to(*FIGURES, "RND"))
    page.place(paragraph(key, width, TextStyle(6.8, colours.faint)), EDGE, page.height - EDGE - 9)
    page.text(page.width - EDGE, page.height - EDGE - 2.6, rulebook.credit, 6.2, colours.faint, "italic", "end")


def _frames(page: Picture, style: PartyStyle, members: Sequence[Member], first: int, options: PrintOptions) -> None:
    colours = options.theme.page
    for index, panel in enumerate(panels(options.paper)):
        mark = f"shadow:{members[index].hero_class}" if index < len(members) else style.symbol
        x, y = panel.x + panel.width * 0.4, panel.y + panel.height - 37
        if index < len(members) and members[index].portrait:
            page.bitmap(members[index].portrait, x - 40, y - 16, 80, 46)
            # Veiled, so that the goodies can be written over it.
            page.draw(Path().rect(x - 40, y - 16, 80, 46), fill=colours.paper, opacity=0.45)
        else:
            page.place(icon(mark, colours.tint), x, y, scale=56)
        page.draw(Path().rect(*panel, 6), stroke=style.colour, width=1.1)
        page.draw(Path().circle(panel.x + PAD + 8, panel.y + 14, 8), fill=style.colour)
        page.label(panel.x + PAD + 8, panel.y + 14, str(first + index + 1), 10, colours.paper)


def party_sheets(party: Party | None, style: PartyStyle, options: PrintOptions, rulebook: Rulebook) -> list[Picture]:
    """A sheet for every six members, or one blank sheet for no party."""
    paper, colours = options.paper, options.theme.page
    pages: list[Picture] = []
    living, room = party.living if party else [], (paper.width - 2 * EDGE - CREST) * 0.64
    for first in range(0, len(living) or 1, PANELS):
        page, members = paper.page(), living[first : first + PANELS]
        page.place(_crest(style, colours), EDGE, EDGE)
        title = party.name if party else style.name
        size = max(12.0, fitted_size(title, room - 1, "title", 21))
        page.text(EDGE + CREST + 8, EDGE + 17, shortened(title, "title", size, room), size, style.colour, "title")
        _frames(page, style, members, first, options)
        page.place(_form(paper, colours))
        entries = sheet_entries(party, members, rulebook, paper) if party else {}
        prefix = field_prefix(f"party {options.theme.parties.index(style) + 1}", party.name if party else "")
        if pages:
            prefix += f" sheet {len(pages) + 1}"
        for blank in sheet_blanks(paper):
            name, entry = f"{prefix} {blank.name}", entries.get(blank.name, "")
            if blank.ticks:
                add_ticks(page, name, blank.space, int(entry or blank.ticks), colours)
            else:
                page.fields.append(_text_field(name, blank, entry, colours.ink))
        _reference(page, style, colours, rulebook)
        pages.append(page)
    return pages
