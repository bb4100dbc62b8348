"""The front of each kind of card."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from delvekit.layouts.geometry import cell_shape
from delvekit.layouts.grid import bounds
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, TextStyle, paragraph, table
from delvekit.printables.icons import has_icon, icon
from delvekit.printables.playing_cards import MEASURE, text_card
from delvekit.printables.theme import Theme, blend
from delvekit.systems.room_decks.floors import footprints
from delvekit.systems.room_decks.rules.cards import (
    FIGURES,
    NO_AMBIENCE,
    DeckCard,
    DeckMonster,
    Objective,
    RulesCard,
    decks,
)
from delvekit.systems.room_decks.rules.dealing import deck_counts

# By the names of the theme's tokens.
COLOURS = {
    "objective": "objective",
    "objective room": "objective",
    "room": "encounter",
    "passage": "encounter",
    "furniture": "special",
    "cumulative": "portal",
    "trap": "objective",
    "ambience": "entrance",
    "monster": "encounter",
    "rules": "special",
    "treasure": "special",
    "dungeon": "portal",
}
_OURS = "Delvekit original"
_USUAL_ICONS = {"room": "mdi:door", "furniture": "special", "trap": "trap", "treasure": "chest"}
_FACES = 12
_LONGEST_SIDE = 8  # squares; every plan is drawn to one scale


def hit_dice_text(hit_dice: float) -> str:
    return f"{int(hit_dice) or ''}{'½' if hit_dice % 1 else ''}"


def rule_line(card: DeckCard, heading: str = "") -> str:
    """A card's rule, after any heading. A host's own words are never read for markup."""
    if card.is_own:
        return f"{heading} {card.rule}".strip()
    return Marked(f"**{heading}** {card.rule}" if heading else card.rule)


def _icon_name(card: DeckCard) -> str:
    if card.is_own:
        return card.icon if has_icon(card.icon) else _USUAL_ICONS.get(card.kind, "feature")
    return card.icon or card.token or "mdi:minus"


def _aloud(line: str, theme: Theme) -> list[Picture]:
    style = TextStyle(8.6, theme.page.ink, "italic", 1.15, "middle")
    return [paragraph(line, MEASURE, style)] if line else []


def _figures(head: tuple[str, ...], values: list[str], theme: Theme, size: float = 8.5) -> Picture:
    widths = [MEASURE / len(head)] * len(head)
    style, columns = TextStyle(size, theme.page.ink), range(len(head))
    return table(head, [values], widths, style, stripe=theme.page.tint, centred=columns, padding=(0, 1.2))


def _plan(card: DeckCard, colour: str, theme: Theme) -> Picture:
    """The section's floor on its grid, about the origin and up to 1 across."""
    floor, plan, grid = footprints(card)[0], Picture(), Path()
    _, _, width, height = bounds(floor.cells)
    outline = Path().geometry(cell_shape(floor.cells))
    if card.form == "rotunda":
        outline = Path().circle(width / 2, height / 2, width / 2)
    for x, y in sorted(floor.cells):
        grid.rect(x, y, 1, 1)
    squares = Picture()
    squares.draw(grid, fill=theme.page.paper, stroke=blend(theme.page.paper, colour, 0.35), width=0.05)
    if floor.void:
        squares.draw(Path().geometry(cell_shape(floor.void)), fill=blend(theme.page.paper, colour, 0.75))
    plan.place(squares, clip=outline)
    plan.draw(outline, stroke=colour, width=0.26, rounded=False)
    if (card.icon or card.is_own) and not floor.void:
        plan.place(icon(_icon_name(card), colour), width / 2, height / 2, scale=0.68 * min(width, height))
    fitted, scale = Picture(), 1.16 / max(_LONGEST_SIDE - 1.5, height, width)
    fitted.place(plan, -width * scale / 2, -height * scale / 2, scale=scale)
    return fitted


def _holdings(card: DeckCard) -> Iterator[str]:
    if card.hit_dice:
        yield f"{'+' if not card.is_section else ''}{card.hit_dice} HD of monsters"
    yield from (thing for thing, there in (("a chest", card.chest), ("a trap", card.trap)) if there)
    if card.kind == "objective room":
        yield "the boss and the objective"


@cache
def card_front(card: DeckCard, theme: Theme) -> Picture:
    colour, parts = theme.tokens[COLOURS[card.kind]], list[str | Picture](_aloud(card.line, theme))
    if card.kind == "trap":
        parts.append(_figures(("Detect (De)", "Disable (Di)"), [f"{card.detect}+", f"{card.disable}+"], theme, 10))
    if holdings := ", ".join(_holdings(card)):
        parts.append(Marked(f"**{holdings[0].upper()}{holdings[1:]}.**"))
    parts += [rule_line(card)] if card.rule else []
    if card.den:
        more = card.hit_dice - sum(decks().dens[0])
        parts.append(f"Or roll on the Dens card{f', and add {more:g} HD' if more else ''}.")
    if card.rules_card:
        parts.append(f"See the rules card {card.rules_card}.")
    if card.kind in ("furniture", "cumulative"):
        parts.append(Marked("**Draw again.** This goes in the next room."))
    if card.name == NO_AMBIENCE:
        colour, parts = theme.page.faint, list(_aloud("Nothing odd here.", theme))
    symbol = _plan(card, colour, theme) if card.is_section else icon(_icon_name(card), colour)
    size = " · {} × {}".format(*card.size) if card.is_section else ""
    foot = f"{card.code} · {card.kind.capitalize()}{size} · {'Your own' if card.is_own else _OURS}"
    return text_card(
        card.name, symbol, parts, colour, theme, foot=foot, corner=str(card.doors) if card.is_section else ""
    )


def objective_front(card: Objective, theme: Theme) -> Picture:
    colour, counts = theme.tokens[COLOURS["objective"]], ["{} + {}".format(*deck_counts(card.size, m)) for m in "12"]
    parts: list[str | Picture] = [
        *_aloud(card.story, theme),
        Marked(f"**Goal.** {card.goal}"),
        Marked(f"**Monsters:** {card.kin}. **Boss:** {decks().monsters[card.boss].name}."),
        Marked("**Rooms + passages:** {} in Mode 1, or {} in Mode 2.".format(*counts).replace(" + ", "\u00a0+\u00a0")),
    ]
    foot = f"{card.code} · Objective · {_OURS}"
    return text_card(card.name, icon(card.icon, colour), parts, colour, theme, foot=foot, corner=str(card.size))


@cache
def monster_front(monster: DeckMonster, theme: Theme) -> Picture:
    colour = theme.tokens[COLOURS["objective" if monster.boss else "monster"]]
    values = [*map(str, monster.figures), "/".join(map(str, monster.damage))]
    parts: list[str | Picture] = [_figures((*FIGURES, "DD"), values, theme), *_aloud(monster.line, theme)]
    parts += [Marked(f"**{skill}.** {decks().skills[skill]}") for skill in monster.skills]
    parts += [Marked(monster.spells)] if monster.spells else []
    foot = f"{monster.code} · {monster.kin}{' boss' if monster.boss else ''} · {_OURS}"
    corner = hit_dice_text(monster.hit_dice)
    return text_card(monster.name, icon(monster.icon, colour), parts, colour, theme, foot=foot, corner=corner)


def matrix_fronts(objective: Objective, theme: Theme) -> list[Picture]:
    """The wandering monsters and the dens of an objective's kin."""
    colour, fronts = theme.tokens[COLOURS["monster"]], []
    for name, symbol, matrix in (
        ("Wandering Monsters", "rpg:footprint", decks().wandering),
        ("Dens", "rpg:pawprint", decks().dens),
    ):
        faces, rows = _FACES // len(matrix), []
        for row, group in enumerate(decks().groups(matrix, objective)):
            members = ", ".join(f"{count}\u00a0×\u00a0{monster.name}" for monster, count in Counter(group).items())
            rows.append([f"{row * faces + 1}–{(row + 1) * faces}", members])
        style = TextStyle(8.2, theme.page.ink)
        rolls = table(("d12", objective.kin), rows, [34, MEASURE - 34], style, stripe=theme.page.tint, padding=(2, 1.2))
        parts: list[str | Picture] = [rolls, "With one or two heroes, only half of them come, rounded up: the weakest."]
        fronts.append(text_card(name, icon(symbol, colour), parts, colour, theme, foot=f"Monsters Matrix · {_OURS}"))
    return fronts


def rules_front(card: RulesCard, theme: Theme) -> Picture:
    colour, lines = theme.tokens[COLOURS["rules"]], [Marked(line) for line in card.lines]
    return text_card(card.name, icon(card.icon, colour), lines, colour, theme, foot=f"{card.code} · Rules")
