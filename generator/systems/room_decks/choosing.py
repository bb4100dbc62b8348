"""Of the ways that one deal can lie, choose one that fits the table and makes a good game."""

import math
from collections.abc import Sequence

import networkx as nx

from delvekit.generator.chance import DeadEnd, stream
from delvekit.generator.systems.room_decks.laying import lay
from delvekit.generator.systems.room_decks.wings import Wing
from delvekit.layouts.model import Table
from delvekit.layouts.routes import DOOR_COST
from delvekit.rules.errors import DelvekitError
from delvekit.rules.room_decks.cards import Card

# Without a table, the first of these that will do.
_ONE_PARTY = (Table(30, 44), Table(36, 48), Table(72, 72))
_RIVALS = (Table(36, 48), Table(48, 48), Table(72, 72))
_ATTEMPTS = 150  # on each table
_CHOICES = 16
_GOOD = 2.0  # a shortfall that ends the search
_FAR_IN = 50.0  # a walk to the objective that is long enough, with doors counted


def on_table(cards: Sequence[Card], parties: int, table: Table | None, seed: object) -> tuple[Wing, Table]:
    """The sections in the middle of the table. Without one, the table is just the room that they need."""
    tables = _RIVALS if parties > 1 else _ONE_PARTY
    wing = next(filter(None, (_best(cards, parties, each, seed) for each in tables)), None)
    if not wing:
        raise DelvekitError(
            f"This deck's {len(cards)} sections cannot join {parties} starts. "
            "Try another --seed, --deck-mode 1, or fewer --players."
        )
    needed = _size(wing)
    table = table or needed
    if table.width < needed.width or table.height < needed.height:
        wing = _best(cards, parties, table, seed)
    if not wing:
        raise DelvekitError(
            f"This deck's {len(cards)} sections do not fit a {table.width}x{table.height} table. "
            f"Use --table {needed.width}x{needed.height}in, or a smaller deck from --objective or --deck-mode 2."
        )
    size = _size(wing)
    x, y = (table.width - size.width) // 2, (table.height - size.height) // 2
    return wing.moved(x - wing.box[0], y - wing.box[1]), table


def _size(wing: Wing) -> Table:
    left, top, right, bottom = wing.box
    return Table(right - left, bottom - top)


def _best(cards: Sequence[Card], parties: int, table: Table, seed: object) -> Wing | None:
    found: list[tuple[float, Wing]] = []
    for attempt in range(_ATTEMPTS):
        try:
            wing = lay(cards, parties, table, stream(seed, attempt, "lay"))
        except DeadEnd:
            continue
        found.append((_shortfall(wing, [card.kind for card in cards].index("objective room")), wing))
        if found[-1][0] <= _GOOD or len(found) == _CHOICES:
            break
    return min(found, key=lambda choice: choice[0])[1] if found else None


def _shortfall(wing: Wing, goal: int) -> float:
    """How uneven the rivals' race to the objective room is, or how near to one party's stairs that lies."""
    middles = {
        laid.turn: (laid.x + laid.form.shape.width / 2, laid.y + laid.form.shape.height / 2) for laid in wing.sections
    }
    doorways: dict[int, list[tuple[float, float]]] = {turn: [] for turn in middles}
    for door in wing.opened:
        site = door.site
        middle = site.x + (1 + site.dx) / 2 + abs(site.dy) / 2, site.y + (1 + site.dy) / 2 + abs(site.dx) / 2
        for turn in (door.owner, wing.floor[site.facing[:2]]):
            doorways[turn].append(middle)
    starts = [turn for turn in middles if turn < 0 and turn % 2]
    graph: nx.Graph[tuple[float, float]] = nx.Graph()
    for turn, points in doorways.items():
        points += [middles[turn]] * (turn == goal or turn in starts)
        graph.add_weighted_edges_from((a, b, math.dist(a, b) + DOOR_COST) for a in points for b in points if a < b)
    inches = nx.single_source_dijkstra_path_length(graph, middles[goal])
    walks = [float(inches[middles[turn]]) for turn in starts]
    return max(walks) - min(walks) if len(walks) > 1 else _FAR_IN - walks[0]
