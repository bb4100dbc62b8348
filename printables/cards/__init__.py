"""cards.pdf: a player aid for each party, and one set of charts for the table."""

from collections.abc import Sequence
from itertools import zip_longest

from delvekit.layouts.model import Dungeon
from delvekit.printables.cards.aid import player_aid
from delvekit.printables.cards.critters import critter_cards, fight_record
from delvekit.printables.cards.exploring import encounter_card, lock_card, shrine_card
from delvekit.printables.cards.frame import deal, framed
from delvekit.printables.cards.goodies import goodie_cards
from delvekit.printables.cards.heroes import hero_card
from delvekit.printables.cards.scenarios import scenario_card
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.paper import PrintOptions
from delvekit.rules.parties import Party
from delvekit.rules.rulebook import Rulebook


def card_pages(
    dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook, parties: Sequence[Party] = ()
) -> list[Picture]:
    """Two cards to a sheet, so that each sheet takes one cut."""
    portals = sum(len(level.markers_of("portal")) for level in dungeon.levels)
    styles = options.theme.parties[: dungeon.settings.players]
    cards = [
        *(player_aid(rulebook, *team) for team in zip_longest(parties[: len(styles)], styles)),
        encounter_card(rulebook),
        lock_card(rulebook),
        *critter_cards(rulebook),
        *goodie_cards(rulebook),
        shrine_card(rulebook, portals),
        hero_card(rulebook),
        scenario_card(rulebook, dungeon.settings.scenario),
    ]
    faces = [face for card in cards for face in framed(card, options, rulebook.credit)]
    if len(faces) % 2:
        faces += framed(fight_record(), options, rulebook.credit)
    return deal(faces, options)
