"""The host's settings, checked, and with every blank filled in."""

from dataclasses import dataclass

from delvekit.basics.errors import DelvekitError, out_of_range
from delvekit.basics.problems import Setting, change
from delvekit.generator.box import PieceBox
from delvekit.layouts.model import Settings, Table
from delvekit.settings.dungeon import MOST_CHAMBERS, MOST_ENTRANCES

DEFAULT_TABLES = {2: Table(24, 30), 3: Table(30, 36), 4: Table(30, 44), 5: Table(36, 48), 6: Table(36, 48)}

# Squares of table for each chamber, with its share of corridors, stairs and rock.
ROOMY = 112  # a larger table is left partly bare: more floor only means more cutting
TIGHT = 54  # below this, too few plans fit and come out fair
NARROWEST = 16  # two rows of chambers and a way between them


@dataclass(frozen=True)
class Counts:
    """Tokens to deal. A vault takes one of the portals; its guard and its prize are extra."""

    encounters: int
    chests: int
    specials: int
    candidates: int
    portals: int


@dataclass(frozen=True)
class Brief:
    players: int
    entrances: int
    chambers: int
    table: Table
    counts: Counts
    vault: bool
    box: PieceBox | None  # the pieces to build from, if tiles are not to be printed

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
    chests = max(13 * players // 2, chambers * 3 // 2)
    chests = _count("chests", settings.chests, chests, 0, 4 * chambers, rooms)
    entrances = settings.entrances or players
    return Counts(
        encounters=_count("encounters", settings.encounters, chambers * 5 // 4, chambers, 2 * chambers, rooms),
        chests=chests,
        specials=_count("specials", settings.specials, min(chambers, max(entrances, chests // 8)), 0, chambers, rooms),
        candidates=settings.candidates or (6 if entrances > 4 else 4),
        portals=_count("portals", settings.portals, min(max(entrances + settings.vault, 3), 5), 0, 6),
    )


def make_brief(settings: Settings, table: Table | None, box: PieceBox | None) -> Brief:
    players = settings.players
    entrances = _count("entrances", settings.entrances, players, players, MOST_ENTRANCES, f" for {players} players")
    chambers = _count("chambers", settings.chambers, 2 * entrances + 4, entrances + 3, MOST_CHAMBERS)
    if table is None:
        table = DEFAULT_TABLES[min(entrances, 6)]
        if settings.chambers or entrances > 6:
            stretch = max(1, ROOMY * chambers / (table.width * table.height)) ** 0.5
            table = Table(round(table.width * stretch), round(table.height * stretch))
    return Brief(players, entrances, chambers, table, token_counts(settings, chambers), settings.vault, box)
