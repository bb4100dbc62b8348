"""Mode 2: the order in which a game master plays the hand, and the order that a host asks for."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Setting, change
from delvekit.basics.spelling import folded, nearest
from delvekit.settings.dungeon import Settings
from delvekit.systems.room_decks.rules.cards import DeckCard, Objective, decks
from delvekit.systems.room_decks.rules.dealing import (
    PILES,
    Draw,
    deck_counts,
    draws_of,
    goal_is_early,
    in_first_half,
    with_rooms,
)

_SIDE_DOORS = 3  # of the start's four; each needs a card that the main way cannot have


def cunning_order(deck: Sequence[DeckCard], named: Sequence[DeckCard], rng: Random) -> list[DeckCard]:
    """After any cards that are named: the main way with its fights growing harder, the side rooms, and the goal."""
    hand = rng.sample(left := [card for card in deck if card not in named], len(left))
    sections = [card for card in hand if card.is_section and card.kind != "objective room"]
    # Fights are worth most on the main way, and then rooms, which can be given one. A fork uses up a card.
    leading = sorted(
        (card for card in sections if card.doors), key=lambda card: (not Draw(card).danger, not card.is_room)
    )
    main, spare = list[DeckCard](), len(sections) - _SIDE_DOORS
    for card in leading:
        if card.doors <= spare:
            main.append(card)
            spare -= card.doors
    aside = [card for card in sections if card not in main]
    extras: dict[DeckCard, list[DeckCard]] = {card: [] for card in (*main, *aside)}
    extras |= {card: [] for card in hand if card.kind == "objective room"}
    for extra in sorted((card for card in hand if not card.is_section), key=lambda card: -card.hit_dice):
        rooms = [room for room, held in extras.items() if room.is_room and all(c.kind != extra.kind for c in held)]
        if extra.hit_dice or extra.trap:
            rooms.sort(key=lambda room: (room not in main, Draw(room, tuple(extras[room])).danger))
        else:
            rng.shuffle(rooms)
        if rooms:
            extras[rooms[0]].append(extra)
    main.sort(key=lambda card: Draw(card, tuple(extras[card])).danger)
    order = list(named)
    for section in dict.fromkeys((*main, *extras)):
        # A card that was named last may be waiting for this room already.
        waiting = [card.kind for card in draws_of([*order, section])[-1].extras]
        order += [*(card for card in extras[section] if card.kind not in waiting), section]
    if goal_is_early(played := with_rooms(order), len(deck)):
        words = " leaves too few cards that can be played before the objective room. Name more rooms."
        raise DelvekitError(Setting("deck_order"), words, cause="conflict", mends=[change(deck_order=None)])
    return played


def named_order(settings: Settings) -> list[DeckCard]:
    """The cards that the host named, by code or by name. Raises DelvekitError if no deck could come out so."""
    if not settings.deck_order:
        return []
    if settings.competitive:
        words = " is a game master’s choice, and rivals have none."
        mends = [change(deck_order=None), change(competitive=None)]
        raise DelvekitError(Setting("deck_order"), words, cause="conflict", mends=mends)
    cards = decks(settings.own_cards).of(*(kind for pile in PILES for kind in pile))
    known = {folded(word): card for card in cards for word in (card.name, card.code)}
    named: list[DeckCard] = []
    for part in re.split("[,;]", settings.deck_order):
        for word in [part] if folded(part) in known else part.split():
            if not (card := known.get(folded(word))):
                near = nearest(part, [card.name for card in cards])
                advice = (
                    f"Did you mean {near}?" if near else "Give rooms, passages and what waits for them, as P11,C2,R1."
                )
                raise DelvekitError(Setting("deck_order"), f" has no card {part.strip()[:40]!r}. {advice}")
            if card in named:
                raise DelvekitError(Setting("deck_order"), f" names {card.name} twice, and the deck has it once.")
            named.append(card)
    if not named:
        raise DelvekitError(Setting("deck_order"), " names no card. Give codes, such as P11,C2,R1.")
    for draw in draws_of([*named, cards[0]]):
        for kind, count in Counter(card.kind for card in draw.extras).items():
            if count > 1:
                raise DelvekitError(
                    Setting("deck_order"), f" has {count} {kind} cards wait for one room, which keeps one."
                )
    return named


def order_fault(named: Sequence[DeckCard], objective: Objective) -> str:
    """Why this objective's hand cannot begin with these cards, if it cannot."""
    counts = (1, *deck_counts(objective.size, "2"))
    for kinds, most, noun in zip(PILES, counts, ("objective rooms", "room cards", "passages"), strict=True):
        if (count := sum(card.kind in kinds for card in named)) > most:
            return f" names {count} {noun}, and the hand of {objective.name} has {most}."
    for turn, card in enumerate(named):
        if card.kind == "objective room" and in_first_half(turn, sum(counts)):
            return f" has the objective room as card {turn + 1} of {sum(counts)}, in the first half. Name it later."
    return ""
