"""The key to a dealt dungeon: each section's cards, and what they put in it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, cast

from delvekit.layouts.model import Space
from delvekit.layouts.pieces import COMPASS
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked
from delvekit.printables.game_master.pages import fact, feature_facts, key_entry
from delvekit.printables.guide.columns import in_columns
from delvekit.printables.guide.layout import Layout
from delvekit.systems.room_decks.deal import DeckDeal, Section
from delvekit.systems.room_decks.pages.fronts import rule_line
from delvekit.systems.room_decks.rules.cards import NO_AMBIENCE, decks


class Entry(NamedTuple):
    letter: str
    name: str
    aloud: list[str]
    facts: list[str]


def key_sections(layout: Layout, deal: DeckDeal) -> list[Picture]:
    # A host's own rules are plain text, and stay so.
    entries = [key_entry(layout, e.letter, e.name, e.aloud, cast(list[Marked], e.facts)) for e in key_entries(deal)]
    lead = "As a section is laid, read out its name and italics. The codes are its cards’."
    return in_columns(layout, layout.title("The key", f"{lead} A monster’s number is on the map."), entries)


def key_entries(deal: DeckDeal) -> Iterator[Entry]:
    """The starts, the rooms and the passages."""
    for number, (stairs, passage) in enumerate(deal.starts, 1):
        yield Entry(passage.id, f"Start {number}", [], [fact("Stairs:", f"{stairs.id}."), *_ways(deal, passage)])
    for section in sorted(deal.sections, key=lambda s: (not s.draw.card.is_room, len(s.space.id), s.space.id)):
        cards = [*section.draw.cards, *(card for card in section.ambience if card.name != NO_AMBIENCE)]
        name = f"{section.draw.card.name} ({', '.join(card.code for card in cards)})"
        facts = [
            *_contents(deal, section),
            *(rule_line(card, "" if card.is_section else f"{card.name}.") for card in cards if card.rule),
            *feature_facts(deal.level, section.space),
            *_ways(deal, section.space),
        ]
        if any(card.points_the_way for card in cards):
            facts.append(fact("The way to the objective:", _way_on(deal, section.space)))
        yield Entry(section.space.id, name, [card.line for card in cards if card.line], facts)


def _contents(deal: DeckDeal, section: Section) -> Iterator[str]:
    kinds = decks().cast(deal.objective)
    if monsters := Counter(section.monsters):
        groups = (f"{count} × {monster.name} ({kinds.index(monster) + 1})" for monster, count in monsters.items())
        yield fact("Monsters:", ", ".join(groups) + ".")
    if section.draw.card.kind == "objective room":
        yield fact("The objective.", deal.objective.goal)
    if code := section.draw.card.rules_card:
        yield fact("Rules:", f"see card {code}.")
    for marker in section.markers:
        card = deal.card_of(marker)
        if marker.kind == "chest":
            # Older files name no treasure.
            yield rule_line(card, f"Chest: {card.name}.") if card else fact("Chest:", "d12×10 gold.")
        elif marker.kind == "trap" and card:
            yield rule_line(card, f"Trap: {card.name}, De {card.detect}, Di {card.disable}.")


def _way_on(deal: DeckDeal, space: Space) -> str:
    onward = deal.ways_to_goal.get(space.id, [])[1:2]
    return next((f"{COMPASS[way.side]}." for way in deal.doors(space) if way.to in onward), "it is here.")


def _ways(deal: DeckDeal, space: Space) -> Iterator[Marked]:
    for heading, kind in (("Doors:", "door"), ("Secret door:", "secret")):
        if ways := [f"{COMPASS[way.side]} to {way.to}" for way in deal.ways[space.id] if way.kind == kind]:
            yield fact(heading, ", ".join(ways) + ".")
