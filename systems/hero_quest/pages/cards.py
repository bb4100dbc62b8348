"""The rule cards and the spell cards."""

from collections.abc import Sequence

from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked
from delvekit.printables.icons import icon
from delvekit.printables.paper import PrintOptions
from delvekit.printables.playing_cards import FOOT, PAD, WIDTH, PlayingCard, card_sheets, frame, per_sheet, text_card
from delvekit.printables.theme import Theme
from delvekit.systems.hero_quest.rules.hero import Hero
from delvekit.systems.hero_quest.rules.rulebook import SCHOOLS, QuestRuleCard, QuestSpell, rule_cards, spell_lists

_TITLE = "Hero cards"
# Colours, by the names of the theme's tokens.
_LEVELS = {"": "encounter", "beginner": "entrance", "advanced": "objective"}
_LISTS = {"fire": "objective", "water": "special", "earth": "encounter", "air": "special", "elf": "entrance"}
_LINE = 19.0  # between the rules of a card to write on


def deck_pages(options: PrintOptions) -> list[Picture]:
    """The rules, and every spell. Blank cards fill the last sheet."""
    theme = options.theme
    spells = [_spell_card(spell, key, theme) for key, listed in spell_lists().items() for spell in listed]
    return card_sheets(_filled_up([*_rule_cards(theme), *spells], options), options, _TITLE)


def hero_card_pages(hero: Hero | None, options: PrintOptions) -> list[Picture]:
    """One hero's own spells, and then the rules. An empty sheet comes with the whole deck."""
    if not hero:
        return deck_pages(options)
    theme, spells = options.theme, []
    ours = {(spell.name, spell.text): (spell, key) for key, listed in spell_lists().items() for spell in listed}
    for known in hero.spells:
        found = ours.get((known.name, known.text))
        spells.append(_spell_card(*found, theme) if found else _blank_card(known.name, known.source, theme))
    return card_sheets(_filled_up([*spells, *_rule_cards(theme)], options), options, _TITLE)


def _filled_up(cards: Sequence[PlayingCard], options: PrintOptions) -> list[PlayingCard]:
    return [*cards, *[_blank_card("", "Your own", options.theme)] * (-len(cards) % per_sheet(options))]


def _rule_cards(theme: Theme) -> list[PlayingCard]:
    def front(card: QuestRuleCard) -> Picture:
        colour = theme.tokens[_LEVELS[card.level]]
        name = f"{card.name}: {card.level.title()}" if card.level else card.name
        foot = f"{card.level.title()} play only" if card.level else "Beginner and advanced"
        foot = "Stands in for the base game: our rule" if card.ours else foot
        return text_card(name, icon(card.icon, colour), [Marked(line) for line in card.text], colour, theme, foot=foot)

    return [PlayingCard(front(card), deck="rules") for card in rule_cards()]


def _spell_card(spell: QuestSpell, key: str, theme: Theme) -> PlayingCard:
    colour = theme.tokens[_LISTS.get(key, "portal")]
    kind = f"{key.title()} school" if key in SCHOOLS else {"elf": "Elf spell", "miracle": "Miracle"}[key]
    parts = [spell.text, Marked("**Turn this card over** once it is spent.")]
    front = text_card(
        spell.name, icon(spell.icon, colour), parts, colour, theme, foot=f"{kind} · level 1 · Delvekit’s own"
    )
    return PlayingCard(front, deck="spells")


def _blank_card(name: str, source: str, theme: Theme) -> PlayingCard:
    colour, lines = theme.tokens["portal"], Path()
    card, top = frame(name or "Spell", colour, source, theme)
    for line in range(1, int((FOOT - top) / _LINE)):
        lines.segment(PAD, FOOT - line * _LINE, WIDTH - PAD, FOOT - line * _LINE)
    card.draw(lines, stroke=theme.page.rule, width=0.5)
    return PlayingCard(card, deck="spells")
