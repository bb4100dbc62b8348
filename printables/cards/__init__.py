"""cards.pdf: a player aid for each party, and one set of charts for the table."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace

from delvekit.layouts.model import Dungeon
from delvekit.printables.cards.aid import player_aid
from delvekit.printables.cards.critters import critter_cards, fight_record
from delvekit.printables.cards.exploring import encounter_card, lock_card, shrine_card
from delvekit.printables.cards.frame import ChartCard, deal, framed
from delvekit.printables.cards.goodies import goodie_cards
from delvekit.printables.cards.heroes import hero_card
from delvekit.printables.cards.scenarios import scenario_card, solitaire_card
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.paper import PrintOptions
from delvekit.rules.parties import Party
from delvekit.rules.rulebook import Rulebook


def card_pages(
    dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook, parties: Sequence[Party] = ()
) -> list[Picture]:
    """Two cards to a sheet, so that each sheet takes one cut."""
    styles = options.theme.parties[: dungeon.settings.players]
    alone = dungeon.settings.solitaire
    aids = [player_aid(rulebook, *team, solitaire=alone) for team in zip_longest(parties[: len(styles)], styles)]
    scenarios = (solitaire_card if alone else scenario_card)(rulebook, dungeon.settings.scenario)
    return _dealt([*aids, *_charts(dungeon, rulebook), scenarios], dungeon, options, rulebook)


def shared_card_pages(dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook) -> list[Picture]:
    """Only what a first game needs: one aid for the table, and the charts."""
    aid = player_aid(rulebook, None, options.theme.parties[0], solitaire=dungeon.settings.solitaire)
    aid = replace(aid, title="How to play", symbol="fighter", note="Table card", colour=None)
    return _dealt([aid, *_charts(dungeon, rulebook)], dungeon, options, rulebook)


def _charts(dungeon: Dungeon, rulebook: Rulebook) -> list[ChartCard]:
    portals = sum(len(level.markers_of("portal")) for level in dungeon.levels)
    return [
        encounter_card(rulebook),
        lock_card(rulebook),
        *critter_cards(rulebook),
        *goodie_cards(rulebook),
        shrine_card(rulebook, portals),
        hero_card(rulebook),
    ]


def _dealt(cards: Sequence[ChartCard], dungeon: Dungeon, options: PrintOptions, rulebook: Rulebook) -> list[Picture]:
    faces = [face for card in cards for face in framed(card, options, rulebook.credit)]
    if len(faces) % 2:
        faces += framed(fight_record(solitaire=dungeon.settings.solitaire), options, rulebook.credit)
    return deal(faces, options)
