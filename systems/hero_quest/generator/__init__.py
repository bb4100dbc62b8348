"""A quest for one party and a game master, as a list of passes."""

from contextlib import suppress
from itertools import islice
from random import Random

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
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
from delvekit.systems.hero_quest.generator.floor import dig_floor
from delvekit.systems.hero_quest.generator.secret_doors import add_secrets, name_hidden_spaces
from delvekit.systems.hero_quest.generator.stocking import Cast, roll_searches, stock_quest
from delvekit.systems.hero_quest.rules.quests import bands, stock
from delvekit.systems.hero_quest.tags import Quest

TABLE = Table(30, 36)
ATTEMPTS = 150
FEWEST_CHAMBERS, MOST_CHAMBERS = 5, 8  # not counting hidden rooms; eight fill an evening
SQUARES_A_CHAMBER = 105  # of table, which leaves rock to hide rooms in


def generate(settings: Settings, table: Table | None) -> Dungeon:
    table = table or TABLE
    if dungeon := _first_sound(settings, table):
        return dungeon
    sizes = (Table(TABLE.width + more, TABLE.height + more) for more in range(0, 12, 2))
    mends = islice((change(table=size) for size in sizes if _first_sound(settings, size)), 1)
    words = "No quest fits on ", TableSize(table.width, table.height), "."
    raise DelvekitError(*words, cause="no-room", setting="table", mends=mends)


def _first_sound(settings: Settings, table: Table) -> Dungeon | None:
    chambers = min(MOST_CHAMBERS, table.width * table.height // SQUARES_A_CHAMBER)
    if chambers >= FEWEST_CHAMBERS and min(table.width, table.height) >= NARROWEST:
        for number in range(ATTEMPTS):
            with suppress(DeadEnd):
                return _attempt(settings, table, chambers, number)
    return None


def _cast(rng: Random) -> Cast:
    band = rng.choice(list(bands().values()))
    return Cast(band, rng.choice(band.bosses), band.ranks[1], rng.choice(stock().goals))


def _attempt(settings: Settings, table: Table, chambers: int, number: int) -> Dungeon:
    def rng(name: str) -> Random:
        return stream(settings.seed, "quest", number, name)

    cast = _cast(stream(settings.seed, "cast"))
    plan, lair = dig_floor(table, chambers, rng)
    vault = add_secrets(plan, lair, rng("secrets"), behind_lair=cast.goal.hidden)
    choose_purposes(plan, rng("purposes"))
    level = name_rooms(furnish(plan.level(), PrintedTiles(), rng("furniture")), rng("names"))
    level = roll_searches(name_hidden_spaces(level, rng("hidden names")), stream(settings.seed, "searches"))
    goal = vault if cast.goal.hidden else lair
    level = stock_quest(level, min(lair.cells), min(goal.cells), cast, settings.players, rng)
    featured = add_features(level, settings, rng("features"))
    # On the players' map, a centrepiece would show them the goal.
    markers = (m if m in level.markers else m.kept_from_players() for m in featured.markers)
    level = scatter_litter(replace(featured, markers=tuple(markers)), PrintedTiles(), rng("litter"))
    name = legend(stream(settings.seed, "name")).name
    story, aim = (words.format(boss=cast.boss.name) for words in (cast.goal.story, cast.goal.aim))
    tags = Quest(aim, cast.wandering.title).tags
    dungeon = Dungeon(settings.name or name, settings, table, (level,), story, tags=tags)
    if faults := check(dungeon).faults:
        raise DeadEnd(*faults)
    return dungeon
