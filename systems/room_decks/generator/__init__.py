"""A dungeon dealt from a Rooms Deck."""

from contextlib import suppress

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Setting, change
from delvekit.generator.features import add_features
from delvekit.generator.furnishing import furnish, scatter_litter
from delvekit.generator.randomness import DeadEnd, stream
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.model import Dungeon, Level, Settings, Table
from delvekit.systems.room_decks.checks import check
from delvekit.systems.room_decks.deal import deck_tags, heroes_of, parties_of, read_deal
from delvekit.systems.room_decks.generator.building import build
from delvekit.systems.room_decks.generator.choosing import on_table
from delvekit.systems.room_decks.generator.stocking import stock
from delvekit.systems.room_decks.rules.cards import DeckCard, Objective, decks
from delvekit.systems.room_decks.rules.dealing import SEATS, compose, deck_counts, draws_of, play

_DRESSINGS = 12
_LEAST_CARDS = {4: 13}  # besides the objective room: with fewer, so many parties cannot meet


def generate(settings: Settings, table: Table | None) -> Dungeon:
    seed, parties = settings.seed, parties_of(settings)
    if settings.competitive and not 1 < parties <= max(SEATS):
        words = f" takes 2 to {max(SEATS)} players, one to a side of the table."
        mends = [change(players=2 if parties == 1 else max(SEATS)), change(competitive=None)]
        raise DelvekitError(Setting("competitive"), words, cause="conflict", mends=mends)
    objective = _objective(settings, parties)
    settings = replace(settings, objective=settings.objective and objective.code)
    order = "1" if settings.competitive else settings.deck_mode  # rivals have no game master to choose one

    def shuffle(number: int) -> tuple[list[DeckCard], list[DeckCard]]:
        deck = compose(objective, settings.deck_mode, stream(seed, number, "deck"))
        return deck, play(deck, order, stream(seed, number, "order"))

    (deck, played, wing), table = on_table(shuffle, parties, table, seed)
    draws = draws_of(played)
    ambience = stream(seed, "ambience").sample(decks().of("ambience"), sum(draw.card.is_room for draw in draws))
    level = build(wing, draws, ambience, stream(seed, "secrets"))
    tags = deck_tags(objective, deck, played)
    dungeon = Dungeon(settings.name or objective.name, settings, table, (level,), objective.story, tags=tags)
    dungeon = replace(dungeon, levels=(_filled(dungeon),))
    check(dungeon).require_sound()
    return dungeon


def _objective(settings: Settings, parties: int) -> Objective:
    def serves(card: Objective) -> bool:
        return sum(deck_counts(card.size, settings.deck_mode)) >= _LEAST_CARDS.get(parties, 0)

    if settings.objective is None:
        return stream(settings.seed, "objective").choice(list(filter(serves, decks().objectives.values())))
    if not serves(objective := decks().objective_named(settings.objective)):
        words = f"In Mode 2, the deck of {objective.name} is too small to join {parties} starts."
        mends = [change(deck_mode="1"), change(objective=None)]
        raise DelvekitError(words, cause="conflict", setting="objective", mends=mends)
    return objective


def _filled(dungeon: Dungeon) -> Level:
    """Scenery, the cards' pieces, any features, and litter. The scenery gives way if the pieces need its squares."""
    deal, settings, seed = read_deal(dungeon), dungeon.settings, dungeon.settings.seed
    traps = stream(seed, "traps").sample(decks().of("trap"), len(decks().of("trap")))

    def stocked(level: Level) -> Level:
        return stock(deal, level, iter(traps), heroes_of(settings), stream(seed, "stock"))

    for attempt in range(_DRESSINGS):
        with suppress(DeadEnd):
            level = stocked(furnish(deal.level, PrintedTiles(), stream(seed, attempt, "scenery")))
            break
    else:
        level = stocked(deal.level)
    void = [cell for section in deal.sections if section.draw.card.form == "void" for cell in section.space.cells]
    level = add_features(level, settings, stream(seed, "features"), keep_clear=void)
    return scatter_litter(level, PrintedTiles(), stream(seed, "litter"))
