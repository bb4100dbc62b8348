"""The rules for the cards: how the deck is made up and played, and what each card puts in its section."""

from collections import Counter
from collections.abc import Iterator

from delvekit.basics.problems import Problem, fault
from delvekit.layouts.faults import at
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Settings
from delvekit.systems.room_decks.deal import DeckDeal, Section, heroes_of, monster_of
from delvekit.systems.room_decks.rules.cards import decks
from delvekit.systems.room_decks.rules.dealing import deck_counts, hit_dice_for, in_first_half


def deck_faults(deal: DeckDeal, mode: str) -> Iterator[Problem]:
    deck = (*deal.played, *deal.unplayed)
    kinds, (rooms, passages) = Counter(card.kind for card in deck), deck_counts(deal.objective.size, mode)
    found = kinds["objective room"], kinds["room"] + kinds["furniture"] + kinds["cumulative"], kinds["passage"]
    if found != (1, rooms, passages) or sum(found) != len(deck):
        yield (
            fault(
                "deal",
                f"In Mode {mode}, {deal.objective.name} takes 1 objective room, {rooms} room cards and {passages} "
                f"passages. This deck has {found[0]}, {found[1]} and {found[2]}, of {len(deck)} cards in all.",
            )
        )
    for card in deal.unplayed:
        if card.is_section:
            yield fault("deal", f"The card {card.code}, {card.name}, was never played.")
    for turn, card in enumerate(deal.played):
        if card.kind == "objective room" and in_first_half(turn, len(deck)):
            yield fault("deal", f"The objective room is card {turn + 1} of {len(deck)}, which is in the first half.")
    for section in deal.sections:
        for kind, count in Counter(card.kind for card in section.draw.extras).items():
            if count > 1:
                yield fault(
                    "deal",
                    f"{section.title} has {count} {kind} cards, and a room keeps only the first.",
                    section.space.cells[0],
                )
        if len(section.ambience) > section.draw.card.is_room:
            yield fault(
                "deal",
                f"{section.title} has too many ambience cards: a room takes one, and a passage none.",
                section.space.cells[0],
            )


def stock_faults(deal: DeckDeal, settings: Settings) -> Iterator[Problem]:
    for section in deal.sections:
        yield from _piece_faults(deal, section)
        yield from _monster_faults(deal, section, heroes_of(settings))
    for marker in deal.level.markers:
        at_start = any(marker.cells[0] in space.cells for start in deal.starts for space in start)
        if at_start and marker.kind not in ("entrance", "dressing", "feature"):
            yield fault(
                "deal",
                f"The {marker.kind} at {at(marker.cells[0])} is in a start section, which is always empty.",
                marker.cells[0],
            )


def _piece_faults(deal: DeckDeal, section: Section) -> Iterator[Problem]:
    cards, found = section.draw.cards, Counter(marker.kind for marker in section.markers)
    for noun, count, due in (
        ("objective markers", found["objective"], int(section.draw.card.kind == "objective room")),
        ("chests", found["chest"], sum(card.chest for card in cards)),
        ("traps", found["trap"], sum(card.trap for card in cards)),
    ):
        if count != due:
            yield fault(
                "deal",
                f"{section.title} has the wrong number of {noun}: {count}, where its cards give {due}.",
                section.space.cells[0],
            )
    furniture = [deal.card_of(marker) for marker in section.markers if marker.kind == "special"]
    if furniture != [card for card in cards if card.kind == "furniture"]:
        yield fault("deal", f"{section.title} does not have the furniture that its cards give.", section.space.cells[0])
    for trap in (marker for marker in section.markers if marker.kind == "trap"):
        if not (trap.hidden and (card := deal.card_of(trap)) and card.kind == "trap"):
            yield fault(
                "deal",
                f'The trap at {at(trap.cells[0])} must be hidden, and name its card in a tag such as "card:T1".',
                trap.cells[0],
            )


def _monster_faults(deal: DeckDeal, section: Section, heroes: int) -> Iterator[Problem]:
    card, boss = section.draw.card, decks().monsters[deal.objective.boss]
    swarms = 0
    for marker in (marker for marker in section.markers if marker.kind == "encounter"):
        monster, (left, top, right, bottom) = monster_of(marker), bounds(marker.cells)
        if card.swarm and deal.card_of(marker) == card:
            swarms += 1
        elif not monster or monster not in decks().cast(deal.objective):
            yield fault(
                "deal",
                f"The monster at {at(marker.cells[0])} is not one of those in {deal.objective.name}.",
                marker.cells[0],
            )
        elif (right - left, bottom - top, len(marker.cells)) != (side := monster.squares, side, side * side):
            yield fault(
                "deal",
                f"The {monster.name} at {at(marker.cells[0])} must stand on {side}x{side} squares.",
                marker.cells[0],
            )
    if swarms != card.swarm:
        yield fault("deal", f"{section.title} needs one token for its {card.name.lower()}.", section.space.cells[0])
    if section.monsters.count(boss) != (card.kind == "objective room"):
        yield fault(
            "deal",
            f"The {boss.name} belongs in the objective room alone, and {section.title} breaks that rule.",
            section.space.cells[0],
        )
    total = sum(monster.hit_dice for monster in section.monsters if not monster.boss)
    if total != (due := hit_dice_for(section.draw.hit_dice, heroes)):
        yield fault(
            "deal",
            f"{section.title} has {total:g} hit dice of monsters, where its cards give {due:g} for {heroes} heroes.",
            section.space.cells[0],
        )
