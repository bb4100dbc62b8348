"""tokens.pdf: the heroes, and what the dealt cards put in the dungeon."""

from collections import Counter
from collections.abc import Iterable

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
from delvekit.systems.room_decks.rules.cards import DeckMonster, Objective, decks

_GREAT = Build(INCH * 15 / 8, 140, 106, 84)  # it stands on 2x2 squares


def token_pages(dungeon: Dungeon, deal: DeckDeal, options: PrintOptions) -> list[Picture]:
    theme = options.theme
    rooms = [section.draw.card for section in deal.sections if section.draw.card.swarm]
    swarms = [counter(icon(card.icon, theme.tokens["encounter"]), card.name, theme) for card in rooms]
    groups = [
        *hero_groups(len(deal.starts), heroes_of(dungeon.settings), theme),
        *monster_groups([deal.objective], [section.monsters for section in deal.sections], theme),
        *found_tokens(deal.level, theme, "objective", swarms),
    ]
    return piece_pages(groups, f"{dungeon.name}: tokens", options)


def hero_groups(parties: int, size: int, theme: Theme) -> list[Group]:
    heroes = [
        standee(HERO, Look(hero.name, hero.figure, style.colour, style.symbol, style.name), theme)
        for style in theme.parties[:parties]
        for hero in decks().heroes[:size]
    ]
    return [Group("Heroes", FOLD_FIRST, heroes, runs=[size] * parties), how_it_stands(theme)]


def monster_groups(objectives: Iterable[Objective], fights: list[list[DeckMonster]], theme: Theme) -> list[Group]:
    """Enough of each for the largest of these fights, and for any den or wandering group, and one more."""
    most: Counter[DeckMonster] = Counter()
    numbers: dict[DeckMonster, int] = {}
    for objective in objectives:
        numbers |= {monster: number for number, monster in enumerate(decks().cast(objective), 1)}
        for group in (*fights, *decks().groups(decks().wandering + decks().dens, objective)):
            most |= Counter(group)
    strips: dict[Build, list[Picture]] = {MONSTER: [], _GREAT: []}
    for monster, number in numbers.items():
        build = _GREAT if monster.squares > 1 else MONSTER
        colour = theme.tokens["objective" if monster.boss else "encounter"]
        look = Look(monster.name, monster.icon.removeprefix("own:"), colour, number, "", wounds=monster.wounds)
        strips[build] += [standee(build, look, theme)] * (1 if monster.boss else most[monster] + 1)
    return [
        Group("Monsters", "Numbered by kind. Use the fallen again.", strips[MONSTER]),
        Group("Great monsters", "Each takes 2 × 2.", strips[_GREAT]),
    ]
