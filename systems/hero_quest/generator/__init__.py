"""A quest for one party and a game master, as a list of passes."""

import math
from contextlib import suppress
from itertools import islice
from random import Random

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError, out_of_range
from delvekit.basics.problems import TableSize, change
from delvekit.generator.brief import NARROWEST
from delvekit.generator.features import add_features
from delvekit.generator.furnishing import furnish, scatter_litter
from delvekit.generator.names import legend
from delvekit.generator.purposes import choose_purposes, name_rooms
from delvekit.generator.randomness import DeadEnd, stream
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.model import Dungeon, Settings, Table
from delvekit.systems.hero_quest.checks import check
from delvekit.systems.hero_quest.generator.casting import cast_quest, with_chapter
from delvekit.systems.hero_quest.generator.floor import dig_floor
from delvekit.systems.hero_quest.generator.lettering import letter_spaces
from delvekit.systems.hero_quest.generator.secret_doors import add_secrets
from delvekit.systems.hero_quest.generator.stocking import roll_searches, stock_quest
from delvekit.systems.hero_quest.rules.quest_file import with_own_quests
from delvekit.systems.hero_quest.tags import Quest

TABLE = Table(30, 36)
ATTEMPTS = 150
FEWEST_CHAMBERS, MOST_CHAMBERS = 5, 16  # not counting hidden rooms
USUAL_CHAMBERS = range(5, 11)  # of which the seed picks; ten fill a long evening
SQUARES_A_CHAMBER = 105  # of table, which leaves rock to hide rooms in


def generate(settings: Settings, table: Table | None) -> Dungeon:
    if settings.chambers is not None and not FEWEST_CHAMBERS <= settings.chambers <= MOST_CHAMBERS:
        raise out_of_range("chambers", settings.chambers, FEWEST_CHAMBERS, MOST_CHAMBERS, " in a hero quest")
    settings, usual = with_chapter(with_own_quests(settings)), _table_for(settings.chambers or 0)
    table = table or usual
    if dungeon := _first_sound(settings, table):
        return dungeon
    sizes = (Table(usual.width + more, usual.height + more) for more in range(0, 12, 2))
    mends = islice((change(table=size) for size in sizes if _first_sound(settings, size)), 1)
    what = f"No quest of {settings.chambers} chambers" if settings.chambers else "No quest"
    words = f"{what} fits on ", TableSize(table.width, table.height), "."
    raise DelvekitError(*words, cause="no-room", setting="table", mends=mends)


def _table_for(chambers: int) -> Table:
    stretch = max(1, math.sqrt(chambers * SQUARES_A_CHAMBER / (TABLE.width * TABLE.height)))
    return Table(math.ceil(TABLE.width * stretch), math.ceil(TABLE.height * stretch))


def _stream(settings: Settings, *names: object) -> Random:
    """Each quest of a campaign has its own."""
    return stream(settings.seed, *([settings.chapter] if settings.chapter else []), *names)


def _first_sound(settings: Settings, table: Table) -> Dungeon | None:
    room = table.width * table.height // SQUARES_A_CHAMBER
    chambers = settings.chambers or min(room, _stream(settings, "size").choice(USUAL_CHAMBERS))
    if FEWEST_CHAMBERS <= chambers <= room and min(table.width, table.height) >= NARROWEST:
        for number in range(ATTEMPTS):
            with suppress(DeadEnd):
                return _attempt(settings, table, chambers, number)
    return None


def _attempt(settings: Settings, table: Table, chambers: int, number: int) -> Dungeon:
    def rng(name: str) -> Random:
        return _stream(settings, "quest", number, name)

    cast = cast_quest(settings)
    plan, lair = dig_floor(table, chambers, rng)
    vault = add_secrets(plan, lair, rng("secrets"), behind_lair=cast.goal.hidden)
    choose_purposes(plan, rng("purposes"))
    level = name_rooms(furnish(plan.level(), PrintedTiles(), rng("furniture")), rng("names"))
    level = roll_searches(letter_spaces(level, rng("hidden names")), _stream(settings, "searches"))
    goal = vault if cast.goal.hidden else lair
    level = stock_quest(level, min(lair.cells), min(goal.cells), cast, settings, rng)
    featured = add_features(level, settings, rng("features"))
    # On the players' map, a centrepiece would show them the goal.
    markers = (m if m in level.markers else m.kept_from_players() for m in featured.markers)
    level = scatter_litter(replace(featured, markers=tuple(markers)), PrintedTiles(), rng("litter"))
    name = cast.goal.name if settings.own_goals else legend(_stream(settings, "name")).name
    tags = Quest(cast.goal.aim, cast.wandering.title, cast.goal.captive, cast.goal.ending, cast.thread, cast.token).tags
    dungeon = Dungeon(settings.name or name, settings, table, (level,), cast.goal.story, tags=tags)
    if faults := check(dungeon).faults:
        raise DeadEnd(*faults)
    return dungeon
