"""Of the ways that a deck can be dealt and laid, choose one that fits the table and makes a good game."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import networkx as nx

from delvekit.basics.errors import DelvekitError
from delvekit.basics.problems import Setting, TableSize, change
from delvekit.generator.randomness import DeadEnd, stream
from delvekit.layouts.model import Table
from delvekit.layouts.routes import DOOR_COST
from delvekit.systems.room_decks.generator.laying import lay
from delvekit.systems.room_decks.generator.wings import Wing
from delvekit.systems.room_decks.rules.cards import DeckCard

# By the number of a deal: its deck, and those of its cards that are played, in order.
Shuffle = Callable[[int], tuple[list[DeckCard], list[DeckCard]]]

# Without a table, the first of these that will do, by the number of parties.
_TABLES = {1: (Table(30, 44), Table(48, 48)), 2: (Table(36, 48), Table(48, 60))}
_CROWDED = (Table(48, 48), Table(60, 60))
_ATTEMPTS = {1: 100, 2: 200, 3: 400, 4: 1500}  # on each table
_SQUEEZES = 250  # attempts on the host's table, if it is smaller than that took
_PATIENCE = 100  # attempts, after which any that lay will do
_EACH_DEAL = 10  # attempts, after which a deal that never lay is thrown in
_GOOD = 4.0  # a shortfall that ends the search
_FAR_IN = 50.0  # a walk to the objective that is long enough, with doors counted


class Choice(NamedTuple):
    deck: list[DeckCard]
    played: list[DeckCard]
    wing: Wing

    @property
    def size(self) -> Table:
        left, top, right, bottom = self.wing.box
        return Table(right - left, bottom - top)


def on_table(shuffle: Shuffle, parties: int, table: Table | None, seed: object) -> tuple[Choice, Table]:
    """The sections in the middle of the table. Without one, the table is just the room that they need."""
    choices = (_best(shuffle, parties, each, seed, _ATTEMPTS[parties]) for each in _TABLES.get(parties, _CROWDED))
    choice = next(filter(None, choices), None)
    if not choice:
        raise DelvekitError("This ", Setting("seed"), " deals a deck that lies on no table.", cause="no-fair-plan")
    needed = choice.size
    table = table or needed
    if table.width < needed.width or table.height < needed.height:
        # Under half the room is hopeless, and not worth the wait.
        hopeful = 2 * table.width * table.height >= needed.width * needed.height
        choice = _best(shuffle, parties, table, seed, _SQUEEZES) if hopeful else None
    if not choice:
        words = "This deck does not fit on ", TableSize(table.width, table.height), "."
        raise DelvekitError(*words, cause="no-room", setting="table", mends=[change(table=needed)])
    x, y = (table.width - choice.size.width) // 2, (table.height - choice.size.height) // 2
    return choice._replace(wing=choice.wing.moved(x - choice.wing.box[0], y - choice.wing.box[1])), table


def _best(shuffle: Shuffle, parties: int, table: Table, seed: object, attempts: int) -> Choice | None:
    """The best layout found on a table. One party keeps the first deal that fits, and rivals get the closest race."""
    found: list[tuple[float, Choice]] = []
    for attempt in range(attempts):
        if attempt % _EACH_DEAL == 0:
            if found and (parties == 1 or attempt >= _PATIENCE):
                break
            deck, played = shuffle(attempt // _EACH_DEAL)
            cards = [card for card in played if card.is_section]
        with suppress(DeadEnd):
            wing = lay(cards, parties, table, stream(seed, attempt, "lay"))
            found.append(
                (_shortfall(wing, [card.kind for card in cards].index("objective room")), Choice(deck, played, wing))
            )
            if found[-1][0] <= _GOOD:
                break
    return min(found, key=lambda each: each[0])[1] if found else None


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
        points += [middles[turn]] if turn == goal or turn in starts else []
        graph.add_weighted_edges_from((a, b, math.dist(a, b) + DOOR_COST) for a in points for b in points if a < b)
    inches = nx.single_source_dijkstra_path_length(graph, middles[goal])
    walks = [float(inches[middles[turn]]) for turn in starts]
    return max(walks) - min(walks) if len(walks) > 1 else _FAR_IN - walks[0]
