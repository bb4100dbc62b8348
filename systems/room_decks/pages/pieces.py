"""tokens.pdf: the heroes, and what the dealt cards put in the dungeon."""

from collections import Counter

from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.picture import INCH, Picture
from delvekit.printables.game_master.pieces import found_tokens
from delvekit.printables.icons import icon
from delvekit.printables.paper import PrintOptions
from delvekit.printables.theme import Theme
from delvekit.printables.tokens import piece_pages
from delvekit.printables.tokens.counters import counter
from delvekit.printables.tokens.layout import Group
from delvekit.printables.tokens.standees import FOLD_FIRST, HERO, MONSTER, Build, Look, how_it_stands, standee
from delvekit.systems.room_decks.deal import DeckDeal, heroes_of
from delvekit.systems.room_decks.rules.cards import DeckMonster, decks

_HEROES = {
    "Warrior": "fighter",
    "Ranger": "archer",
    "Mage": "mage",
    "Priest": "cleric",
    "Rogue": "thief",
    "Barbarian": "barbarian",
}
_WOUND_BOXES = 6
_GREAT = Build(INCH * 15 / 8, 140, 106, 84)  # it stands on 2x2 squares


def token_pages(dungeon: Dungeon, deal: DeckDeal, options: PrintOptions) -> list[Picture]:
    theme, size = options.theme, heroes_of(dungeon.settings)
    styles = theme.parties[: len(deal.starts)]
    looks = [
        Look(name, figure, style.colour, style.symbol, style.name)
        for style in styles
        for name, figure in list(_HEROES.items())[:size]
    ]
    heroes = [standee(HERO, look, theme) for look in looks]
    rooms = [section.draw.card for section in deal.sections if section.draw.card.swarm]
    swarms = [counter(icon(card.icon, theme.tokens["encounter"]), card.name, theme) for card in rooms]
    groups = [
        Group("Heroes", FOLD_FIRST, heroes, runs=[size] * len(styles)),
        how_it_stands(theme),
        *_monsters(deal, theme),
        *found_tokens(deal.level, theme, "objective", swarms),
    ]
    return piece_pages(groups, f"{dungeon.name}: tokens", options)


def _monsters(deal: DeckDeal, theme: Theme) -> list[Group]:
    """Enough of each for its largest fight, and one more for a card to call in."""
    most: Counter[DeckMonster] = Counter()
    for section in deal.sections:
        most |= Counter(section.monsters)
    strips: dict[Build, list[Picture]] = {MONSTER: [], _GREAT: []}
    for number, monster in enumerate(decks().cast(deal.objective), 1):
        build = _GREAT if monster.squares > 1 else MONSTER
        colour = theme.tokens["objective" if monster.boss else "encounter"]
        strip = standee(
            build, Look(monster.name, monster.icon.removeprefix("own:"), colour, number, "", wounds=_WOUND_BOXES), theme
        )
        strips[build] += [strip] * (most[monster] + (not monster.boss))
    return [
        Group("Monsters", "Numbered by kind, as on the host’s map. Use the fallen again.", strips[MONSTER]),
        Group("Great monsters", "Each takes 2 × 2.", strips[_GREAT]),
    ]
