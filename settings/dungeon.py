"""What a host may ask of a dungeon."""

from typing import Annotated

from msgspec import Meta, Struct

from delvekit.basics.options import Option, options_of
from delvekit.basics.text import Name
from delvekit.rules.features.model import MOST_OWN, Feature
from delvekit.settings.own_cards import MOST_OWN_CARDS, OwnCard
from delvekit.settings.own_quests import MOST_OWN_GOALS, MOST_OWN_MONSTERS, Goal, QuestMonster

SYSTEMS = ("dungeoncrawl", "room-decks", "double-decker", "hero-quest")
SCENARIOS = ("basic", "capture-the-flag", "death-match", "crusade", "snatch-and-grab")
RIVALS_ONLY = ("death-match", "snatch-and-grab")  # alone, each would be won on the first turn
PLANS = ("hub", "chasm", "warren", "keep", "catacombs")
TILE_SETS = ("express", "standard", "expansion", "blocks")
DIFFICULTIES = ("easy", "normal", "hard")
FLOOR_SHAPING = ("tiles", "chambers", "vault", "plan", "minutes")  # an imported map brings its own floor
MOST_ENTRANCES, MOST_CHAMBERS, MOST_MINUTES = 8, 150, 1440
MOST_QUESTS = 6  # in a campaign
FEWEST_ENTRANCES = 2  # even for one player, since portals, special spots and exit options lead to another

# The table is no field of the settings, since a dungeon records the one that it was fitted to.
TABLE = Option(
    "Table",
    "The room that you have, such as 30x44in or 76x112cm.",
    "size",
    unset="to suit the game",
    flag="table",
    name="table",
)

_CRAWL, _DECKS = ("dungeoncrawl",), ("room-decks",)
_QUEST = ("hero-quest",)


def _count(title: str, about: str, unset: str, most: int | None = None) -> Option:
    return Option(title, about, "count", systems=_CRAWL, unset=unset, most=most)


class Settings(Struct, frozen=True, kw_only=True):
    """What the host asked for. `None` leaves a choice to the generator."""

    system: Annotated[Name, Option("Rule set", "The game that the dungeon is for.", "choice", SYSTEMS)] = "dungeoncrawl"
    players: Annotated[
        int,
        Meta(ge=1, le=6),
        Option("Players", "Players, not counting a game master. DungeonCrawl with 1 is solitaire.", "count"),
    ] = 4
    scenario: Annotated[Name, Option("Scenario", "The way to win.", "choice", SCENARIOS, _CRAWL)] = "basic"
    minutes: Annotated[
        int | None, _count("Minutes", "Size the dungeon for a game of about this long.", "the usual size", MOST_MINUTES)
    ] = None
    plan: Annotated[
        Name | None, Option("Plan", "The kind of floor plan.", "choice", PLANS, _CRAWL, unset="the seed picks")
    ] = None
    seed: Annotated[int | Name | None, Option("Seed", "The same seed gives the same result.", "seed")] = None
    name: Annotated[Name | None, Option("Name", "Your own name for the dungeon.", "text")] = None
    # A dungeon keeps only the names of its sets.
    tiles: Annotated[
        tuple[Name, ...], Option("Tile set", "Build from a tile set that you own.", "file", TILE_SETS, _CRAWL)
    ] = ()
    entrances: Annotated[
        int | None,
        _count("Entrances", f"Entrances, up to {MOST_ENTRANCES}.", "1 a player, and 2 at least", MOST_ENTRANCES),
    ] = None
    chambers: Annotated[
        int | None,
        Option(
            "Chambers",
            f"Chambers, up to {MOST_CHAMBERS}. A hero quest has 5 to 16.",
            "count",
            systems=(*_CRAWL, *_QUEST),
            unset="to suit the game",
            most=MOST_CHAMBERS,
        ),
    ] = None
    encounters: Annotated[
        int | None, _count("Encounters", "Encounter tokens, 1 or 2 a chamber.", "about 5 to 4 chambers")
    ] = None
    chests: Annotated[int | None, _count("Containers", "Chests, barrels and the like.", "about 6 a player")] = None
    specials: Annotated[int | None, _count("Special spots", "Altars, pools and the like.", "1 an entrance")] = None
    candidates: Annotated[
        int | None, _count("Candidates", "Places for the flag or lair, 4 or 6.", "4, or 6 in a crowd")
    ] = None
    portals: Annotated[int | None, _count("Portals", "URTS portals, 2 to 6, or 0 for none.", "3 to 5")] = None
    vault: Annotated[
        bool, Option("Vault", "Add a sealed room with a prize, which only a portal reaches.", "flag", systems=_CRAWL)
    ] = False

    features: Annotated[bool, Option("Dungeon Features", "Roll Dungeon Features for each room.", "flag")] = False
    feature_table: Annotated[
        Name, Option("Feature table", "The full table, or the short one of 18 results.", "choice", ("d66", "d36"))
    ] = "d66"
    # A dungeon keeps the file's name, and its features in `own_features`, so that it prints without the file.
    feature_file: Annotated[Name | None, Option("Your features", "Add your own Dungeon Features.", "file")] = None

    objective: Annotated[
        Name | None, Option("Objective", "The objective card.", "text", systems=_DECKS, unset="drawn")
    ] = None
    deck_mode: Annotated[
        Name, Option("Deck mode", "1: a shuffled deck. 2: the game master’s hand.", "choice", ("1", "2"), _DECKS)
    ] = "1"
    deck_order: Annotated[
        Name | None,
        Option("Deck order", "Mode 2, led by these cards, such as P11,R1,C2,R5.", "text", systems=_DECKS),
    ] = None
    # A dungeon keeps the file's name, and its cards in `own_cards`.
    card_file: Annotated[Name | None, Option("Your cards", "Add your own cards.", "file", systems=_DECKS)] = None
    competitive: Annotated[
        bool, Option("Competitive", "Each player leads a party, from a start of its own.", "flag", systems=_DECKS)
    ] = False

    board: Annotated[
        Name | None, Option("Board", "Tiles on the upper level.", "text", systems=("double-decker",), unset="13x10")
    ] = None

    difficulty: Annotated[
        Name, Option("Difficulty", "How strong the monsters are.", "choice", DIFFICULTIES, _QUEST)
    ] = "normal"
    campaign: Annotated[
        int | None,
        Option("Campaign", "Link this many quests.", "count", systems=_QUEST, unset="one quest", most=MOST_QUESTS),
    ] = None
    chapter: Annotated[
        int | None,
        Option("Chapter", "Which quest of the campaign.", "count", systems=_QUEST, unset="the first", most=MOST_QUESTS),
    ] = None
    # A dungeon keeps the file's name, and what it held in `own_monsters` and `own_goals`.
    quest_file: Annotated[
        Name | None, Option("Your quests", "Use your own monsters and quests.", "file", systems=_QUEST)
    ] = None

    own_monsters: Annotated[tuple[QuestMonster, ...], Meta(max_length=MOST_OWN_MONSTERS)] = ()
    own_goals: Annotated[tuple[Goal, ...], Meta(max_length=MOST_OWN_GOALS)] = ()
    own_features: Annotated[tuple[Feature, ...], Meta(max_length=MOST_OWN)] = ()
    own_cards: Annotated[tuple[OwnCard, ...], Meta(max_length=MOST_OWN_CARDS)] = ()
    restock_seed: int | Name | None = None  # set once the tokens have been dealt afresh
    source: Name = ""  # where an imported floor plan came from: "watabou", "donjon", "uvtt", "scrawl" or "text"

    @property
    def has_scenario(self) -> bool:
        return options_of(Settings)["scenario"].applies_to(self.system)

    @property
    def solitaire(self) -> bool:
        """DungeonCrawl for one. The other rule sets have their own ways with one player."""
        return self.players == 1 and self.has_scenario

    @property
    def lacks_rivals(self) -> bool:
        return self.solitaire and self.scenario in RIVALS_ONLY

    @property
    def fewest_entrances(self) -> int:
        return max(self.players, FEWEST_ENTRANCES)
