"""Drawing a hero's sheet, empty or filled. Every blank is a form field."""

from delvekit.printables.characters.blanks import EDGE, LABEL, NOTE, Blank, BlankBox
from delvekit.printables.characters.fields import FIGURE, NAME, TYPED, add_ticks, field_prefix, ruled_form, text_field
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Field, Picture
from delvekit.printables.drawing.typeset import TextStyle, fitted_size, paragraph
from delvekit.printables.icons import icon
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import shortened
from delvekit.printables.theme import PageColours, PartyStyle, blend
from delvekit.systems.hero_quest.pages.blanks import (
    COLUMN_HEADS,
    HEADING,
    PORTRAIT,
    SPELL_LINES,
    STAT_COLUMNS,
    Parts,
    entries_of,
    rows,
    ruled_blanks,
    sheet_parts,
    spell_blanks,
    spell_cells,
    stat_cells,
)
from delvekit.systems.hero_quest.rules.file import MOST_SPELLS
from delvekit.systems.hero_quest.rules.hero import Hero
from delvekit.systems.hero_quest.rules.rulebook import hero_rules

BLANK_TITLE = "Hero sheet"
_STAT_ICONS = {"attack": "mdi:sword", "defend": "mdi:shield", "body": "mdi:heart", "mind": "mdi:brain"}
_FATE = "Humans: roll each set as the quest begins. Once, use one in place of a roll just made."
_TURN = (
    "A turn is 1 free square and two actions: move 2 red dice (one at 1 body or 1 mind), attack, search, cast, "
    "use an item or try a feat."
)


class _HeroSheet:
    def __init__(self, hero: Hero | None, style: PartyStyle, options: PrintOptions, prefix: str) -> None:
        self.hero, self.style, self.prefix = hero, style, prefix
        self.page, self.entries = options.paper.page(), entries_of(hero)
        self.colours: PageColours = options.theme.page
        self.parts: Parts = sheet_parts(options.paper)

    def heading(self, box: BlankBox, title: str, hint: str = "") -> None:
        self.page.text(box.x, box.y + 10, title, 12, self.style.colour, "title")
        right = box.x + box.width
        self.page.text(right, box.y + 9, hint, 7.5, self.colours.faint, "italic", "end")
        end = right - text_width(hint, "italic", 7.5) - (6 if hint else 0)
        rule = Path().segment(box.x + text_width(title, "title", 12) + 6, box.y + 6.5, end, box.y + 6.5)
        self.page.draw(rule, stroke=self.style.colour, width=0.8)

    def head(self) -> None:
        page, colour, hero, (x, y, width, height) = self.page, self.style.colour, self.hero, self.parts.head
        half, pale = PORTRAIT / 2, blend(self.colours.paper, colour, 0.1)
        niche = Path().arc(x + half, y + half, half, 180, 360).line(x + PORTRAIT, y + height).line(x, y + height)
        page.draw(niche.close(), fill=pale if hero else None, stroke=colour, width=1.4)
        if hero:
            figure = icon(f"own:{hero_rules().classes[hero.hero_class].figure}", colour)
            page.place(figure, x + half, y + height - 35, scale=68)
        else:
            page.place(icon(self.style.symbol, colour), x + half, y + 11, scale=11)
            page.label(x + half, y + height - 8, "Draw your hero", 6.5, self.colours.faint, "italic")
        title, room = hero.name if hero else BLANK_TITLE, width - PORTRAIT - 9
        size = max(12.0, fitted_size(title, room - 1, "title", 22))
        page.text(x + PORTRAIT + 9, y + 19, shortened(title, "title", size, room), size, colour, "title")

        x, y, width, height = self.parts.fate
        page.draw(Path().rect(x, y, width, height, 6), stroke=colour, width=1.1)
        page.label(x + width / 2, y + 12, "Roll of Fate", 12, colour, "title")
        note = paragraph(_FATE, width - 14, TextStyle(7.5, self.colours.faint, align="middle"))
        page.place(note, x + 7, y + (63 + height - note.height) / 2)

    def stats(self) -> None:
        page, box, colours, rules = self.page, self.parts.stats, self.colours, hero_rules()
        self.heading(box, "Stats", f"Allot {rules.points} points.")
        for column, cell in zip(STAT_COLUMNS, stat_cells(box)[1:], strict=True):
            page.label(cell.x + cell.width / 2, box.y + HEADING + 4, column.capitalize(), LABEL, colours.ink)
        for stat, row in zip(rules.base, rows(box, len(rules.base), HEADING + COLUMN_HEADS - 3), strict=True):
            name, *cells = stat_cells(row._replace(y=row.y + 3, height=row.height - 3))
            middle = name.y + name.height / 2
            page.place(icon(_STAT_ICONS[stat], self.style.colour), name.x + 7, middle, scale=13)
            page.text(name.x + 19, middle + 3.6, stat.title(), 11, colours.ink, "bold")
            for column, cell in zip(STAT_COLUMNS, cells, strict=True):
                total, key = column == "total", f"{stat} {column}"
                line, fill = (self.style.colour, None) if total else (colours.rule, colours.tint)
                outline = Path().rect(*cell, 3)
                page.draw(
                    outline, fill=fill if column == "base" else None, stroke=line, width=0.7 + (0.6 if total else 0.0)
                )
                size, value, look = FIGURE if total else 11, self.entries.get(key, ""), Picture()
                look.label(cell.width / 2, cell.height / 2, value, size, colours.ink, "bold" if total else "regular")
                page.fields.append(Field(self.prefix + key, *cell, value, look, size, centred=True))

    def spells(self, box: BlankBox, numbers: range) -> None:
        rules, known = hero_rules(), self.hero.spells if self.hero else []
        limit = self.hero.magic_note if self.hero else f"Casting needs {rules.mind_to_cast} mind, but for a Paladin."
        self.heading(box, "Spells", f"{limit} Roll to cast a spell until both its practice quests are ticked.")
        counts = {"practice": rules.practice_quests, "taken": 1, "spent": 1}
        for column, cell in spell_cells(box).items():
            x, y = cell.x + (cell.width / 2 if column in counts else 0.0), box.y + HEADING + 7
            self.page.text(
                x, y, column.title(), LABEL, self.colours.ink, "bold", "middle" if column in counts else "start"
            )
        for number, row in zip(numbers, rows(box, len(numbers), HEADING + COLUMN_HEADS), strict=True):
            for column, count in counts.items():
                cell = spell_cells(row._replace(y=row.y + 3))[column]
                if column == "practice" and number <= len(known) and not known[number - 1].needs_practice:
                    self.page.label(
                        cell.x + cell.width / 2, cell.y + cell.height / 2, "none", LABEL, self.colours.faint
                    )
                else:
                    add_ticks(self.page, f"{self.prefix}spell {number} {column}", cell, count, self.colours)

    def fill(self, blank: Blank) -> None:
        name, ink = self.prefix + blank.name, self.colours.ink
        if blank.ticks:
            add_ticks(self.page, name, blank.space, blank.ticks, self.colours)
            return
        wordy = blank.name.endswith(("trait", "gift", "training", "effect", "source"))
        size = FIGURE if blank.boxed else NAME if blank.name == "name" else NOTE if wordy else TYPED
        bold = blank.boxed or blank.name.endswith("name")
        entry, prompt = self.entries.get(blank.name, ""), hero_rules().prompts.get(blank.name.removeprefix("about "))
        field = text_field(name, blank, entry, ink, size, "bold" if bold else "regular", tall=bool(prompt))
        if prompt:
            self.page.text(blank.box.x, blank.box.y - 2, prompt, 8, ink, "bold")
            field.size = min(field.size, NOTE)
        self.page.fields.append(field)


def hero_sheets(hero: Hero | None, style: PartyStyle, options: PrintOptions) -> list[Picture]:
    """The sheet, and a second page for a hero with more spells than it holds."""
    prefix = field_prefix(f"hero {options.theme.parties.index(style) + 1}", hero.name if hero else "")
    pages = [_first_page(_HeroSheet(hero, style, options, f"{prefix} "))]
    if hero and len(hero.spells) > SPELL_LINES:
        pages.append(_more_spells(_HeroSheet(hero, style, options, f"{prefix} "), hero.name))
    return pages


def _more_spells(sheet: _HeroSheet, name: str) -> Picture:
    page, numbers = sheet.page, range(SPELL_LINES + 1, MOST_SPELLS + 1)
    box = sheet.parts.spells._replace(y=EDGE + 32, height=page.height - 2 * EDGE - 60)
    page.text(box.x, EDGE + 19, shortened(name, "title", 18, box.width), 18, sheet.style.colour, "title")
    sheet.spells(box, numbers)
    blanks = list(spell_blanks(box, numbers))
    page.place(ruled_form(blanks, sheet.colours))
    for blank in blanks:
        sheet.fill(blank)
    return page


def _first_page(sheet: _HeroSheet) -> Picture:
    page, parts, colours = sheet.page, sheet.parts, sheet.colours
    sheet.head()
    sheet.stats()
    sheet.heading(parts.play, "In play")
    sheet.heading(parts.gifts, "Gifts", "XP buys skills, and widens your trait.")
    sheet.spells(parts.spells, range(1, SPELL_LINES + 1))
    sheet.heading(parts.gear, "Equipment")
    sheet.heading(parts.pack, "Pack", "A heavy load slows you. What you drop is lost.")
    sheet.heading(parts.about, "Who are you?", "For your eyes only, unless you care to tell.")
    blanks = list(ruled_blanks(parts))
    page.place(ruled_form(blanks, colours))
    for blank in blanks:
        sheet.fill(blank)
    page.fields.sort(key=lambda field: (round(field.y + field.height), field.x))  # the order of the Tab key
    page.label(page.width / 2, page.height - EDGE - 13, _TURN, 7.5, colours.ink, "regular")
    page.label(page.width / 2, page.height - EDGE - 4, f"{hero_rules().credit}.", 6.2, colours.faint, "italic")
    return page
