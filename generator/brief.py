"""The host's settings, checked, and with every blank filled in."""

from collections import Counter
from collections.abc import Collection
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError, out_of_range
from delvekit.basics.phrases import counted
from delvekit.basics.problems import Setting, change
from delvekit.generator.box import PieceBox
from delvekit.generator.prospects import Needs
from delvekit.generator.sizing import sized
from delvekit.layouts.length import usual_chambers
from delvekit.layouts.measures import CROWDED
from delvekit.layouts.model import Level, Settings, Table
from delvekit.rules.effects import LastStanding
from delvekit.rules.rulebook import load_rulebook
from delvekit.settings.dungeon import MOST_CHAMBERS, MOST_ENTRANCES
from delvekit.settings.plans import PlanStyle, plan_styles

DEFAULT_TABLES = {2: Table(24, 30), 3: Table(30, 36), 4: Table(30, 44), 5: Table(36, 48), 6: Table(36, 48)}

# Squares of table for each chamber, with its share of corridors, stairs and rock.
ROOMY = 112  # a larger table is left partly bare: more floor only means more cutting
TIGHT = 54  # below this, too few plans fit and come out fair
NARROWEST = 16  # two rows of chambers and a way between them
ORDINARY = 85  # from this, a floor can be made to suit every scenario
FEWEST_INNER = 2  # chambers of a plan, beside its gates
JUNCTIONS_A_DEN = 1.5  # in a box. With fewer, most attempts run out of pieces, and the rest are slow to lay out
SLENDEREST = 2  # times as long as wide, for the table of a plan that the seed picks

# How far the seed may vary the usual counts. A box's tokens were printed for those, so there it only takes away.
MORE_ENCOUNTERS = (-1, 2)
MORE_CHESTS = (-3, 3)


class Counts(Struct, frozen=True):
    """Tokens to deal. A vault takes one of the portals; its guard and its prize are extra."""

    encounters: int
    chests: int
    specials: int
    candidates: int
    portals: int


class Brief(Struct, frozen=True):
    players: int
    entrances: int
    chambers: int
    table: Table
    counts: Counts
    vault: bool
    box: PieceBox | None  # the pieces to build from, if tiles are not to be printed
    plan: str = "hub"
    any_plan: bool = True  # the host named none, so a plan that will not come right may give way to the hub
    room_for_candidates: bool = False  # asked of the floor, whether or not this scenario has them
    rivals_hunt: bool = False
    lone_gates: bool = False  # each stands apart, with one way on, so that hunting parties meet late
    dens: int = 0  # of the chambers, those that are dug with the stairs, to hold the candidates

    @property
    def style(self) -> PlanStyle:
        return plan_styles()[self.plan]

    @property
    def sketched(self) -> int:
        """The chambers that the plan itself lays out."""
        return self.chambers - self.dens

    @property
    def eased(self) -> "Brief":
        """Without what only serves fairness in play, and may not fit."""
        return replace(self, dens=0, lone_gates=False)

    @property
    def room_each(self) -> float:
        return min(ROOMY, self.table.width * self.table.height / self.chambers)

    @property
    def is_ordinary(self) -> bool:
        return self.room_each >= ORDINARY and self.chambers >= usual_chambers(self.entrances)

    @property
    def needs(self) -> Needs:
        candidates = self.counts.candidates if self.room_for_candidates else 0
        return Needs(self.entrances, candidates, self.shared_portals, self.rivals_hunt, self.dens > 0)

    @property
    def least_area(self) -> int:
        return TIGHT * (self.chambers + self.vault)

    @property
    def shared_portals(self) -> int:
        """How many portals can be walked to, if they are few. Otherwise 0."""
        count = self.counts.portals - self.vault
        return count if few_portals(count, self.entrances) else 0

    @property
    def wheel(self) -> bool:
        """Whether the plan must be round. Many entrances can share a portal only if their arms are of one length."""
        return self.shared_portals > 0 and self.entrances > 4

    @property
    def fits(self) -> bool:
        width, height = self.table.width, self.table.height
        return min(width, height) >= NARROWEST and width * height >= self.least_area


def few_portals(portals: int, entrances: int) -> bool:
    """Whether each portal that can be walked to must serve two entrances or more."""
    return 0 < 2 * portals <= entrances


def _count(option: str, asked: int | None, default: int, least: int, most: int, reason: str = "") -> int:
    if asked is not None and not least <= asked <= most:
        raise out_of_range(option, asked, least, most, reason)
    return default if asked is None else asked


def _candidates(settings: Settings) -> int:
    return settings.candidates or (6 if (settings.entrances or settings.players) >= CROWDED else 4)


def token_counts(settings: Settings, chambers: int) -> Counts:
    players = settings.players
    if settings.candidates not in (None, 4, 6):
        words = " must be 4 or 6, so that one die picks among them."
        nearest = 4 if (settings.candidates or 0) <= 5 else 6
        raise DelvekitError(Setting("candidates"), words, mends=[change(candidates=nearest)])
    if settings.portals == 1:
        mends = [change(portals=None)] if settings.vault else [change(portals=2), change(portals=0)]
        raise DelvekitError("A single portal leads nowhere.", setting="portals", mends=mends)
    if settings.vault and settings.portals == 0:
        mends = [change(portals=3)]
        raise DelvekitError("Only a portal reaches the vault.", cause="conflict", setting="portals", mends=mends)
    rooms = f" for {chambers} chambers"
    chests = min(max(13 * players // 2, chambers * 3 // 2), 3 * chambers)
    chests = _count("chests", settings.chests, chests, 0, 4 * chambers, rooms)
    entrances = settings.entrances or settings.fewest_entrances
    return Counts(
        encounters=_count("encounters", settings.encounters, chambers * 5 // 4, chambers, 2 * chambers, rooms),
        chests=chests,
        specials=_count("specials", settings.specials, min(chambers, max(entrances, chests // 8)), 0, chambers, rooms),
        candidates=_candidates(settings),
        portals=_count("portals", settings.portals, min(max(entrances + settings.vault, 3), 5), 0, 6),
    )


def counts_on(level: Level, settings: Settings, changed: Collection[str] = ()) -> Counts:
    """As many tokens as a floor has, but for the counts that the host has changed."""
    rooms = [space for space in level.spaces if not space.sealed]
    floor = {cell for space in rooms for cell in space.cells}
    has = Counter(marker.kind for marker in level.markers if marker.cells[0] in floor or marker.kind == "portal")
    chambers = sum(space.kind == "chamber" for space in rooms)
    asked = token_counts(replace(settings, entrances=has["entrance"]), chambers)
    kept = {
        "encounters": max(has["encounter"], chambers),
        "chests": has["chest"],
        "specials": has["special"],
        "candidates": has["objective"] if has["objective"] in (4, 6) else asked.candidates,
        "portals": has["portal"] if has["portal"] > 1 else 0,
    }
    # A file from which a kind of token was deleted gets it back.
    return replace(asked, **{name: count for name, count in kept.items() if count and name not in changed})


def make_brief(settings: Settings, table: Table | None, box: PieceBox | None) -> Brief:
    """With a seed, the plan and the counts that the host left open vary. With none, they are the usual ones."""
    players, fewest = settings.players, settings.fewest_entrances
    reason = f" for {counted(players, 'player')}"
    entrances = _count("entrances", settings.entrances, fewest, fewest, MOST_ENTRANCES, reason)
    usual, has_candidates = usual_chambers(entrances), bool(load_rulebook().scenarios[settings.scenario].candidates)
    _count("chambers", settings.chambers, usual, entrances + 3, MOST_CHAMBERS)
    # The gates are too near the stairs to hold candidates.
    inner = 4 if entrances >= CROWDED else 3
    least = entrances + (_candidates(settings) + 1 if has_candidates else inner)
    settings = sized(settings, table, usual, least)
    chambers = settings.chambers or usual
    if table is None:
        table = DEFAULT_TABLES[min(entrances, 6)]
        if settings.chambers or entrances > 6:
            stretch = max(1, ROOMY * chambers / (table.width * table.height)) ** 0.5
            table = Table(round(table.width * stretch), round(table.height * stretch))
    brief = Brief(players, entrances, chambers, table, token_counts(settings, chambers), settings.vault, box)
    # A floor that has room for candidates can be restocked for any scenario.
    ordinary = brief.is_ordinary
    hunt = ordinary and isinstance(load_rulebook().scenarios[settings.scenario].effect, LastStanding)
    # A crowd's gates would leave too few ways for the loops, and a box has too few corridors.
    lone = hunt and entrances < CROWDED and not (box or brief.shared_portals)
    brief = replace(brief, room_for_candidates=ordinary or has_candidates, rivals_hunt=hunt, lone_gates=lone)
    plan = settings.plan or "hub"
    if settings.seed is None:
        return replace(brief, plan=plan)
    plan = settings.plan or Random(f"{settings.seed}/plan").choice(suited_plans(brief))
    brief = replace(brief, plan=plan, any_plan=not settings.plan)
    open_counts = {settings.chambers, settings.encounters, settings.chests, settings.specials} == {None}
    brief = _varied(brief, settings, Random(f"{settings.seed}/counts")) if ordinary and open_counts else brief
    return with_dens(brief, settings.scenario) if ordinary else brief


def with_dens(brief: Brief, scenario: str) -> Brief:
    """If the scenario has a use for them, and the floor has room."""
    has_candidates = load_rulebook().scenarios[scenario].candidates
    return replace(brief, dens=brief.counts.candidates) if has_candidates and _suits_dens(brief) else brief


def _suits_dens(brief: Brief) -> bool:
    """Whether enough chambers would be left for the plan. A hard request could seldom be made fair with dens."""
    if brief.box and (brief.entrances >= CROWDED or brief.box.junctions < JUNCTIONS_A_DEN * brief.counts.candidates):
        return False
    hard = brief.shared_portals or brief.entrances > 6
    return not hard and brief.chambers - brief.counts.candidates >= brief.entrances + FEWEST_INNER


def suited_plans(brief: Brief) -> list[str]:
    """The plans that a seed may pick. A hard request gets the hub, which bends furthest."""
    short, long = sorted((brief.table.width, brief.table.height))
    if brief.shared_portals or brief.entrances > 6 or long > SLENDEREST * short:
        return ["hub"]
    return [
        name
        for name, style in plan_styles().items()
        if name == "hub"
        or (
            brief.room_each >= style.least_room
            and usual_chambers(brief.entrances) <= brief.chambers <= style.most_chambers
        )
        if name != "chasm" or not brief.box or brief.box.crossings
        if name != "catacombs" or not brief.box  # their galleries take half as many pieces again
    ]


def _varied(brief: Brief, settings: Settings, rng: Random) -> Brief:
    most = 0 if brief.box else MOST_CHAMBERS
    chambers = brief.chambers + min(most, rng.choice(brief.style.extra_chambers))
    # The gates are too near the stairs to hold candidates, and some of the rest will be.
    chambers = max(chambers, min(brief.chambers, brief.entrances + brief.counts.candidates + FEWEST_INNER))
    while chambers > brief.chambers and replace(brief, chambers=chambers).room_each < brief.style.least_room:
        chambers -= 1
    counts = token_counts(settings, chambers)
    encounters = max(chambers + 2, counts.encounters + min(most, rng.randint(*MORE_ENCOUNTERS)))
    if brief.rivals_hunt:  # they rush at each other, and a second token in a room decides too many games
        encounters = chambers
    chests = max(5 * counts.specials, 5 * brief.players, counts.chests + min(most, rng.randint(*MORE_CHESTS)))
    return replace(brief, chambers=chambers, counts=replace(counts, encounters=encounters, chests=chests))
