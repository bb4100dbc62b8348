"""Places along one line, as near to the wished-for distances as some hard limits allow."""

from collections.abc import Hashable

import networkx as nx

START, END = "start", "end"


class Spacing:
    """A linear programme whose every term is a distance between two places. Its dual is a flow of least cost."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {START: 0, END: 1}
        self._least: dict[tuple[int, int], int] = {}
        self._wishes: dict[tuple[int, int, int], int] = {}

    def _number(self, place: Hashable) -> int:
        return self._numbers.setdefault(place, len(self._numbers))

    def require(self, first: Hashable, second: Hashable, least: int) -> None:
        pair = self._number(first), self._number(second)
        self._least[pair] = max(least, self._least.get(pair, least))

    def align(self, first: Hashable, second: Hashable) -> None:
        self.require(first, second, 0)
        self.require(second, first, 0)

    def wish(self, first: Hashable, second: Hashable, length: int, if_shorter: int, if_longer: int) -> None:
        """The costs are for each square by which the distance misses."""
        one, other = self._number(first), self._number(second)
        for key, cost in (((one, other, length), if_shorter), ((other, one, -length), if_longer)):
            self._wishes[key] = max(cost, self._wishes.get(key, 0))

    def shortest(self) -> int:
        """The least distance from START to END."""
        limits: nx.DiGraph[int] = nx.DiGraph()
        limits.add_weighted_edges_from((one, other, -least) for (one, other), least in self._least.items())
        return -int(nx.bellman_ford_path_length(limits, 0, 1))

    def solve(self) -> dict[Hashable, int]:
        arcs: nx.MultiDiGraph[int] = nx.MultiDiGraph()
        for (one, other), least in self._least.items():
            arcs.add_edge(one, other, weight=-least)
        for (one, other, length), cost in self._wishes.items():
            if cost:
                arcs.add_edge(one, other, weight=-length, capacity=cost)
        _, flow = nx.network_simplex(arcs)
        # The places are the distances along the arcs that could still carry more flow, or less.
        slack: nx.MultiDiGraph[int] = nx.MultiDiGraph()
        for one, other, key, arc in arcs.edges(keys=True, data=True):
            if flow[one][other][key] != arc.get("capacity"):
                slack.add_edge(one, other, weight=arc["weight"])
            if flow[one][other][key]:
                slack.add_edge(other, one, weight=-arc["weight"])
        distances = nx.single_source_bellman_ford_path_length(slack, 0)
        return {place: -int(distances[number]) for place, number in self._numbers.items()}
