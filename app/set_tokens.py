"""The tokens that come with a tile set, and whether they will do for a night's game."""

import math
from collections import Counter
from typing import Any

from delvekit.basics.reading import read_template
from delvekit.generator.brief import make_brief
from delvekit.layouts.model import TOKEN_KINDS, Dungeon, Marker, MarkerKind, Settings
from delvekit.layouts.tile_sets import USUAL_PLAYERS
from delvekit.settings.printing import Printing

_PORTALS = 5  # the most that a dungeon has, unless more are asked for


def set_tokens(players: int) -> list[Marker]:
    """Enough for any dungeon of so many players that has the usual counts, with or without a vault."""
    counts, cells = make_brief(Settings(players=players, vault=True), None, None).counts, ((0, 0),)
    numbered: dict[MarkerKind, int] = {"entrance": players, "portal": _PORTALS, "objective": counts.candidates}
    markers = [Marker(kind, cells, number + 1) for kind, count in numbered.items() for number in range(count)]
    markers += [Marker("encounter", cells)] * (counts.encounters + 1) + [Marker("chest", cells, name="prize")]
    named: dict[MarkerKind, int] = {"chest": counts.chests, "special": counts.specials}
    for kind, count in named.items():
        # Names are dealt in shuffled rounds, so whole rounds cover any deal.
        names = read_template("names.toml", dict[str, Any])["tokens"][kind]
        markers += [Marker(kind, cells, name=name) for name in names * math.ceil(count / len(names))]
    return markers


def in_the_box(dungeon: Dungeon, printing: Printing) -> tuple[str, ...]:
    """The documents that need not be printed again, since those of the host's set will do."""
    level, players = dungeon.levels[0], dungeon.set_players or USUAL_PLAYERS
    if not level.placements or dungeon.settings.players > players:
        return ()
    wanted, owned = (
        Counter((marker.kind, marker.number, marker.name) for marker in markers if marker.kind in TOKEN_KINDS)
        for markers in (level.markers, set_tokens(players))
    )
    filled = printing.parties or printing.ready_made
    will_do = {
        "tokens": wanted <= owned and not (printing.parties or printing.rules),
        "characters": not filled,
        "cards": not (printing.parties or printing.rules),
    }
    return tuple(name for name, does in will_do.items() if does)
