"""A dungeon dealt from a Rooms Deck."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Setting, change
from delvekit.generator.features import add_features
from delvekit.generator.furnishing import scatter_litter
from delvekit.generator.randomness import stream
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.model import Dungeon, Level, Settings, Table
from delvekit.systems.room_decks.checks import check
from delvekit.systems.room_decks.deal import deck_tags, heroes_of, parties_of, read_deal
from delvekit.systems.room_decks.generator.building import build
from delvekit.systems.room_decks.generator.choosing import Dealer, on_table
from delvekit.systems.room_decks.generator.scenery import with_scenery
from delvekit.systems.room_decks.generator.stocking import Crowded, Piles, stock
from delvekit.systems.room_decks.rules.cards import DeckCard, Kind, Objective, decks
from delvekit.systems.room_decks.rules.dealing import SEATS, compose, deck_counts, drawn, draws_of, play
from delvekit.systems.room_decks.rules.ordering import cunning_order, named_order, order_fault
from delvekit.systems.room_decks.rules.own import with_own_cards

_DRESSINGS = 3  # after so many that crowd it, a section goes bare
_LEAST_CARDS = {4: 13}  # besides the objective room: with fewer, so many parties cannot meet


def generate(settings: Settings, table: Table | None) -> Dungeon:
    seed, parties = settings.seed, parties_of(settings)
    if settings.competitive and not 1 < parties <= max(SEATS):
        words = f" takes 2 to {max(SEATS)} players, one to a side of the table."
        mends = [change(players=2 if parties == 1 else max(SEATS)), change(competitive=None)]
        raise DelvekitError(Setting("competitive"), words, cause="conflict", mends=mends)
    settings = with_own_cards(settings)
    cards, named = decks(settings.own_cards), named_order(settings)
    if named:
        settings = replace(settings, deck_mode="2", deck_order=",".join(card.code for card in named))
    objective = _objective(settings, parties, named)
    settings = replace(settings, objective=settings.objective and objective.code)
    cunning = settings.deck_mode == "2" and not settings.competitive  # rivals have no game master to choose an order

    def shuffle(number: int) -> tuple[list[DeckCard], list[DeckCard]]:
        deck = compose(objective, settings.deck_mode, stream(seed, number, "deck"), cards, named)
        rng = stream(seed, number, "order")
        return deck, cunning_order(deck, named, rng) if cunning else play(deck, rng)

    (deck, played, wing), table = on_table(Dealer(shuffle, cards, parties, cunning, seed), table)
    draws = draws_of(played)
    rooms, rng = sum(draw.card.is_room for draw in draws), stream(seed, "ambience")
    ambience = rng.sample(drawn(cards.of("ambience"), rooms, rng), rooms)
    level = build(wing, draws, ambience, stream(seed, "secrets"))
    tags = deck_tags(objective, deck, played)
    dungeon = Dungeon(settings.name or objective.name, settings, table, (level,), objective.story, tags=tags)
    dungeon = replace(dungeon, levels=(_filled(dungeon),))
    check(dungeon).require_sound()
    return dungeon


def _objective(settings: Settings, parties: int, named: list[DeckCard]) -> Objective:
    def serves(card: Objective) -> bool:
        return sum(deck_counts(card.size, settings.deck_mode)) >= _LEAST_CARDS.get(parties, 0)

    if settings.objective is None:
        rng, offered = stream(settings.seed, "objective"), list(filter(serves, decks().objectives.values()))
        # The seed's own objective comes first, so that a host can put the hand that it dealt in another order.
        offered = [rng.choice(offered), *sorted(offered, key=lambda card: -card.size)]
        objective = next((card for card in offered if not order_fault(named, card)), offered[1])
    elif not serves(objective := decks().objective_named(settings.objective)):
        words = f"In Mode 2, the deck of {objective.name} is too small to join {parties} starts."
        mends = [change(deck_mode="1"), change(objective=None)]
        raise DelvekitError(words, cause="conflict", setting="objective", mends=mends)
    if words := order_fault(named, objective):
        raise DelvekitError(Setting("deck_order"), words, cause="conflict", mends=[change(deck_order=None)])
    return objective


def _filled(dungeon: Dungeon) -> Level:
    """Scenery, the cards' pieces, any features, and litter. Scenery gives way where the pieces need its squares."""
    deal, settings, seed = read_deal(dungeon), dungeon.settings, dungeon.settings.seed

    def shuffled(kind: Kind) -> Iterator[DeckCard]:
        return cycle(drawn(deal.decks.of(kind), len(deal.decks.of(kind)), stream(seed, kind)))

    def stocked(level: Level) -> Level:
        piles: Piles = {"trap": shuffled("trap"), "treasure": shuffled("treasure")}
        return stock(deal, level, piles, heroes_of(settings), stream(seed, "stock"))

    sections = {section.space.id: section.draw.card for section in deal.sections}
    failures: Counter[str] = Counter()
    while True:
        bare = [name for name, times in failures.items() if times >= _DRESSINGS]
        try:
            level = stocked(with_scenery(deal.level, sections, stream(seed, failures.total(), "scenery"), bare))
            break
        except Crowded as crowded:
            if crowded.space in bare:
                words = f"{sections[crowded.space].name} is too small for all that its cards put in it."
                raise DelvekitError(words, cause="no-room") from None
            failures[crowded.space] += 1
    void = [cell for section in deal.sections if section.draw.card.form == "void" for cell in section.space.cells]
    level = add_features(level, settings, stream(seed, "features"), keep_clear=void)
    return scatter_litter(level, PrintedTiles(), stream(seed, "litter"))
