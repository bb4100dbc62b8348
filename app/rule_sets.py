"""The one place that picks a rule set, and the public functions that work on a dungeon of any."""

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.basics.options import fresh_seed
from delvekit.layouts.fairness import Fairness
from delvekit.layouts.fingerprint import with_fingerprint
from delvekit.layouts.model import Dungeon, Settings, Table
from delvekit.layouts.validation import Report
from delvekit.settings.checks import checked_settings, checked_table
from delvekit.settings.own_features import with_own_features
from delvekit.systems.protocol import RuleSet


def rule_set(name: str) -> RuleSet:
    """Each is imported when it is first used. An unknown name gets DungeonCrawl, whose `check` then names the fault."""
    match name:
        case "room-decks":
            from delvekit.systems.room_decks import rule_set as room_decks

            return room_decks
        case "double-decker":
            from delvekit.systems.double_decker import rule_set as double_decker

            return double_decker
        case "hero-quest":
            from delvekit.systems.hero_quest import rule_set as hero_quest

            return hero_quest
    from delvekit.systems.dungeoncrawl import rule_set as dungeoncrawl

    return dungeoncrawl


def generate(settings: Settings | None = None, table: Table | None = None) -> Dungeon:
    """A sound dungeon, and a fair one if it is planned for rivals. With no seed, one is chosen.

    Raises DelvekitError, naming the smallest change that would work, if the request cannot be met.
    """
    asked, table = checked_settings(settings or Settings()), checked_table(table)
    seed = fresh_seed() if asked.seed is None else asked.seed
    try:
        dungeon = rule_set(asked.system).generate(replace(with_own_features(asked), seed=seed), table)
    except DelvekitError as error:
        raise (error.with_seed(seed) if asked.seed is None else error) from None
    return with_fingerprint(dungeon, asked)


def check(dungeon: Dungeon) -> Report:
    """Whether a dungeon is sound by the rules of its game, and if so how fair it is."""
    return rule_set(dungeon.settings.system).check(dungeon)


def is_hostless(dungeon: Dungeon) -> bool:
    return dungeon.settings.system == "room-decks" and dungeon.settings.competitive


def known_to_players(dungeon: Dungeon) -> Dungeon:
    """The part of a sound dungeon that its players may see drawn. Rivals have no host, and know only their starts."""
    if not is_hostless(dungeon):
        return dungeon
    from delvekit.systems.room_decks.deal import starts_only

    return starts_only(dungeon)


def require_sound(dungeon: Dungeon) -> Fairness:
    """The dungeon's fairness, good or bad. Raises DelvekitError if it is unsound."""
    return check(dungeon).require_sound()
