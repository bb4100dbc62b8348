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
from delvekit.systems.room_decks.generator.evening_out import evened, unevenness
from delvekit.systems.room_decks.generator.laying import lay
from delvekit.systems.room_decks.generator.wings import Wing
from delvekit.systems.room_decks.rules.cards import DeckCard, Decks
from delvekit.systems.room_decks.rules.dealing import draws_of

# By the number of a deal: its deck, and those of its cards that are played, in order.
Shuffle = Callable[[int], tuple[list[DeckCard], list[DeckCard]]]

# Without a table, the first of these that will do, by the number of parties.
_TABLES = {1: (Table(30, 44), Table(48, 48)), 2: (Table(36, 48), Table(48, 60))}
_CROWDED = (Table(48, 48), Table(60, 60))
_ATTEMPTS = {1: 100, 2: 200, 3: 400, 4: 1500}  # on each table
_SQUEEZES = 250  # attempts on the host's table, if it is smaller than that took
_GOOD_ENOUGH = 5.5  # a shortfall that will do: just under a fight
_PATIENCE = 500  # attempts, over which the search comes down to that
_EACH_DEAL = 10  # attempts, after which a deal that never lay is thrown in
_CLOSE = 8.0  # a gap between rivals' walks that ends the search
_FIGHTS = 3  # that a game master wants before the objective room
_A_FIGHT = 6.0  # the inches of walk that a fight too few or too many is as bad as
_FAR_IN = 46.0  # a walk to the objective that is long enough, with doors counted


class Choice(NamedTuple):
    deck: list[DeckCard]
    played: list[DeckCard]
    wing: Wing

    @property
    def size(self) -> Table:
        left, top, right, bottom = self.wing.box
        return Table(right - left, bottom - top)


class Dealer(NamedTuple):
    shuffle: Shuffle
    cards: Decks
    parties: int
    cunning: bool  # a game master chooses the order, and where each card goes
    seed: object


def on_table(dealer: Dealer, table: Table | None) -> tuple[Choice, Table]:
    """The sections in the middle of the table. Without one, the table is just the room that they need."""
    choices = (_best(dealer, each, _ATTEMPTS[dealer.parties]) for each in _TABLES.get(dealer.parties, _CROWDED))
    choice = next(filter(None, choices), None)
    if not choice:
        raise DelvekitError("This ", Setting("seed"), " deals a deck that lies on no table.", cause="no-fair-plan")
    needed = choice.size
    table = table or needed
    if table.width < needed.width or table.height < needed.height:
        # Under half the room is hopeless, and not worth the wait.
        hopeful = 2 * table.width * table.height >= needed.width * needed.height
        choice = _best(dealer, table, _SQUEEZES) if hopeful else None
    if not choice:
        words = "This deck does not fit on ", TableSize(table.width, table.height), "."
        raise DelvekitError(*words, cause="no-room", setting="table", mends=[change(table=needed)])
    x, y = (table.width - choice.size.width) // 2, (table.height - choice.size.height) // 2
    return choice._replace(wing=choice.wing.moved(x - choice.wing.box[0], y - choice.wing.box[1])), table


def _best(dealer: Dealer, table: Table, attempts: int) -> Choice | None:
    """The best layout found on a table. A shuffled deck for one party stands as it fell, if it fits."""
    found: list[tuple[float, Choice]] = []
    least = math.inf
    for attempt in range(attempts):
        if attempt % _EACH_DEAL == 0:
            if found and dealer.parties == 1 and not dealer.cunning:
                break
            deck, played = dealer.shuffle(attempt // _EACH_DEAL)
            cards = [card for card in played if card.is_section]
        with suppress(DeadEnd):
            wing = lay(cards, dealer.parties, table, stream(dealer.seed, attempt, "lay"), cunning=dealer.cunning)
            found.append(_judged(dealer, Choice(deck, played, wing), attempt, least))
            least = min(least, found[-1][0])
        if least <= _GOOD_ENOUGH * min(1, attempt / _PATIENCE):
            break
    return min(found, key=lambda each: each[0])[1] if found else None


def _judged(dealer: Dealer, choice: Choice, attempt: int, to_beat: float) -> tuple[float, Choice]:
    """How far a layout falls short of a good game, in inches of walk. Rivals' dangers are evened out first."""
    draws = draws_of(choice.played)
    goal = [draw.card.kind for draw in draws].index("objective room")
    walks, routes = _walks(choice.wing, goal), _routes(choice.wing, goal)
    if dealer.parties > 1:
        if (gap := max(0, max(walks) - min(walks) - _CLOSE)) >= to_beat:
            return math.inf, choice
        deck, played = evened(choice.deck, choice.played, routes, dealer.cards, stream(dealer.seed, attempt, "even"))
        dangers = unevenness(draws_of(played), routes)
        return gap + _A_FIGHT * dangers, Choice(deck, played, choice.wing)
    if dealer.cunning:
        return _A_FIGHT * max(0, _FIGHTS - sum(draws[turn].danger > 0 for turn in routes[0])), choice
    return _FAR_IN - walks[0], choice


def _routes(wing: Wing, goal: int) -> list[list[int]]:
    """The turns of the sections between each start and the objective room."""
    graph = nx.Graph([(door.owner, wing.floor[door.site.facing[:2]]) for door in wing.opened])
    paths = nx.single_source_shortest_path(graph, goal)
    return [[turn for turn in path[1:] if turn >= 0] for start, path in paths.items() if start < 0]


def _walks(wing: Wing, goal: int) -> list[float]:
    """About how far each start is from the objective room."""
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
    return [float(inches[middles[turn]]) for turn in starts]
