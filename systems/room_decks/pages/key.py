"""The key to a dealt dungeon: each section's cards, and what they put in it."""

from collections import Counter
from collections.abc import Iterator

from delvekit.layouts.model import Space
from delvekit.layouts.pieces import COMPASS
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked
from delvekit.printables.game_master.pages import fact, feature_facts, key_entry
from delvekit.printables.guide.columns import in_columns
from delvekit.printables.guide.layout import Layout
from delvekit.systems.room_decks.deal import DeckDeal, Section, card_of
from delvekit.systems.room_decks.rules.cards import NO_AMBIENCE, decks


def key_sections(layout: Layout, deal: DeckDeal) -> list[Picture]:
    entries = [
        key_entry(layout, passage.id, f"Start {number}", [], [fact("Stairs:", f"{stairs.id}."), *_ways(deal, passage)])
        for number, (stairs, passage) in enumerate(deal.starts, 1)
    ]
    for section in sorted(deal.sections, key=lambda s: (not s.draw.card.is_room, len(s.space.id), s.space.id)):
        cards = [*section.draw.cards, *(card for card in section.ambience if card.name != NO_AMBIENCE)]
        name = f"{section.draw.card.name} ({', '.join(card.code for card in cards)})"
        aloud = " ".join(card.line for card in cards)
        facts = [
            *_contents(deal, section),
            *(Marked(card.rule if card.is_section else f"**{card.name}.** {card.rule}") for card in cards if card.rule),
            *feature_facts(deal.level, section.space),
            *_ways(deal, section.space),
        ]
        entries.append(key_entry(layout, section.space.id, name, [aloud], facts))
    lead = (
        "Read the italics aloud as a section is laid. The codes are its cards’, and a monster’s number is on the map."
    )
    return in_columns(layout, layout.title("The key", lead), entries)


def _contents(deal: DeckDeal, section: Section) -> Iterator[Marked]:
    cast = decks().cast(deal.objective)
    if monsters := Counter(section.monsters):
        groups = (f"{count} × {monster.name} ({cast.index(monster) + 1})" for monster, count in monsters.items())
        yield fact("Monsters:", ", ".join(groups) + ".")
    if section.draw.card.kind == "objective room":
        yield fact("The objective.", deal.objective.goal)
    if chests := sum(marker.kind == "chest" for marker in section.markers):
        yield fact("Chests:", "d12×10 gold each.") if chests > 1 else fact("Chest:", "d12×10 gold.")
    for marker in section.markers:
        if marker.kind == "trap" and (trap := card_of(marker)):
            yield Marked(f"**Trap: {trap.name}, De {trap.detect}, Di {trap.disable}.** {trap.rule}")


def _ways(deal: DeckDeal, space: Space) -> Iterator[Marked]:
    for heading, kind in (("Doors:", "door"), ("Secret door:", "secret")):
        if ways := [f"{COMPASS[way.side]} to {way.to}" for way in deal.ways[space.id] if way.kind == kind]:
            yield fact(heading, ", ".join(ways) + ".")
