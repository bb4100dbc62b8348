"""bestiary.pdf: a stat card and standees for every critter. The sheets that low and mid critters need come first."""

from msgspec import Struct

from delvekit.layouts.model import Dungeon
from delvekit.printables.bestiary.cards import blank_card, stat_cards
from delvekit.printables.bestiary.figures import troop_standees
from delvekit.printables.bestiary.roster import entries, troops
from delvekit.printables.drawing.picture import INCH, Picture, Placed
from delvekit.printables.paper import PrintOptions
from delvekit.printables.playing_cards import card_grid, per_sheet
from delvekit.printables.sheet import Line, sheet_page, usable_box
from delvekit.printables.tokens.layout import Group, lay_out
from delvekit.printables.tokens.standees import FOLD_FIRST
from delvekit.rules.critters import Tier
from delvekit.rules.rulebook import Rulebook

_COMMON = ("low", "mid")


class _Sheet(Struct, frozen=True):
    content: Picture
    holds: str
    tiers: list[Tier]
    lines: tuple[Line, ...]

    @property
    def common(self) -> bool:
        return any(tier in _COMMON for tier in self.tiers)


def _card_sheets(options: PrintOptions, rulebook: Rulebook) -> list[_Sheet]:
    theme, sheets = options.theme, []
    cards = [(entry.tier, card) for entry in entries(rulebook) for card in stat_cards(entry, rulebook, theme)]
    size = per_sheet(options)
    for start in range(0, len(cards), size):
        dealt = cards[start : start + size]
        content = card_grid([card for _, card in dealt] + [blank_card(theme)] * (size - len(dealt)), options)
        sheets.append(_Sheet(content, "cards", list(dict.fromkeys(tier for tier, _ in dealt)), ("cut",)))
    return sheets


def _standee_sheets(options: PrintOptions, rulebook: Rulebook) -> list[_Sheet]:
    theme, box, scale = options.theme, usable_box(options.paper), options.square / INCH
    strips = {strip: troop.tier for troop in troops(rulebook) for strip in troop_standees(troop, theme)}
    groups = [
        Group(title, FOLD_FIRST, [strip for strip, tier in strips.items() if tier in tiers])
        for title, tiers in (("Low", ["low"]), ("Mid, high and elite", ["mid", "high", "elite"]))
    ]
    sheets = []
    for sheet in lay_out(groups, box.width / scale, box.height / scale, theme):
        content = Picture()
        content.place(sheet, scale=scale)
        held = [strips.get(mark.picture) for mark in sheet.marks if isinstance(mark, Placed)]
        sheets.append(
            _Sheet(content, "standees", [t for t in rulebook.critters if t in held], ("cut", "valley", "mountain"))
        )
    return sheets


def bestiary_pages(dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook) -> list[Picture]:
    """The pages of bestiary.pdf."""
    sheets = [*_card_sheets(options, rulebook), *_standee_sheets(options, rulebook)]
    sheets.sort(key=lambda sheet: not sheet.common)
    note = f"Low and mid critters: sheets 1–{sum(sheet.common for sheet in sheets)}"
    pages = []
    for number, sheet in enumerate(sheets, 1):
        title = f"{dungeon.name}: {', '.join(sheet.tiers)} {sheet.holds}"
        words = note if sheet.holds == "standees" else f"{rulebook.credit} · {note}"
        pages.append(sheet_page(sheet.content, options, title, number, len(sheets), lines=sheet.lines, note=words))
    return pages
