"""A second opinion on saved dungeons. It reads the JSON alone, and shares no code with the product."""

import math
from fractions import Fraction
from itertools import product
from statistics import fmean

import networkx as nx

NARROW = {"loot": 2, "danger": 2, "special": 2, "portal": 2, "objective_mean": 2, "objective_nearest": 4, "rival": 4}


def cells(item):
    return [tuple(cell) for cell in item["cells"]]


class Referee:
    def __init__(self, record):
        self.level = level = record["levels"][0]
        self.space = {cell: space for space in level["spaces"] for cell in cells(space)}
        solid = [area for area in level["terrain"] if not area["passable"]]
        solid += [marker for marker in level["markers"] if marker.get("blocks")]
        self.opaque = {cell for item in solid if item.get("opaque") for cell in cells(item)}
        self.free = set(self.space) - {cell for item in solid for cell in cells(item)}
        self.links = {frozenset(map(tuple, pair)): link["kind"] for link in level["links"] for pair in link["edges"]}
        self.steps = nx.Graph()
        for x, y in self.free:
            for other in ((x + 1, y), (x, y + 1)):
                if other in self.free and (way := self.between((x, y), other)) not in ("wall", "secret"):
                    self.steps.add_edge((x, y), other, weight=1 if way == "open" else 7)
        for x, y in self.free:
            a, b, c, d = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
            if all(self.steps.get_edge_data(*side) == {"weight": 1} for side in ((a, b), (b, c), (c, d), (d, a))):
                self.steps.add_edges_from([(a, c), (b, d)], weight=math.sqrt(2))
        entrances = sorted(self.markers("entrance"), key=lambda marker: marker["number"])
        self.wet = {cell for area in level["terrain"] if area["kind"] == "shallow-water" for cell in cells(area)}
        self.walks = [self.walk(cells(start)) for start in entrances]

    def walk(self, start, door=6):
        def inches(a, b, _):
            delay = 0 if self.between(a, b) in ("open", "wall") else door
            return math.dist(a, b) * (2 if b in self.wet else 1) + delay

        return nx.multi_source_dijkstra_path_length(self.steps, set(start), weight=inches)

    def spoilt_openings(self):
        """Candidates that are too near the stairs, and entrances that have no chamber but through a door."""
        stairs = [cell for cell, space in self.space.items() if space["kind"] == "entry" and cell in self.free]
        depth, shut = self.walk(stairs, door=0), 10_000
        found = [marker for marker in self.markers("objective") if depth[cells(marker)[0]] < 12 - 1e-6]
        for entrance in self.markers("entrance"):
            walk = self.walk(cells(entrance), door=shut)
            if not any(inches < shut and self.space[cell]["kind"] == "chamber" for cell, inches in walk.items()):
                found.append(entrance)
        return found

    def between(self, a, b):
        same = a in self.space and self.space[a] is self.space.get(b)
        return "open" if same else self.links.get(frozenset((a, b)), "wall")

    def markers(self, kind):
        return [marker for marker in self.level["markers"] if marker["kind"] == kind]

    def inches(self, kind):
        places = [cells(marker) for marker in self.markers(kind) if not self.space[cells(marker)[0]].get("sealed")]
        return [[min(walk[cell] for cell in place) for place in places] for walk in self.walks]

    def figures(self):
        def share(row):
            return fmean(sorted(row)[: max(1, len(row) // len(self.walks))])

        rules = {
            "loot": ("chest", share),
            "danger": ("encounter", share),
            "special": ("special", min),
            "portal": ("portal", min),
            "objective_mean": ("objective", fmean),
            "objective_nearest": ("objective", min),
            "rival": ("entrance", lambda row: sorted(row)[1]),
        }
        found = {key: list(map(rule, self.inches(kind))) for key, (kind, rule) in rules.items() if self.markers(kind)}
        firsts = [[d < min(column) + 1e-6 for d in column] for column in zip(*self.inches("chest"), strict=True)]
        if firsts:
            found["claim"] = [sum(first[row] / sum(first) for first in firsts) for row in range(len(self.walks))]
        return found

    def uneven(self):
        """The measures that are over their limits."""
        limits = {key: limit * (2 if len(self.walks) > 4 else 1) for key, limit in NARROW.items()} | {"claim": 1}
        return [key for key, values in self.figures().items() if max(values) - min(values) > limits[key] + 1e-6]

    def sees(self, a, b):
        """Follow the line in exact fractions, and look at every cell that it touches at each grid line."""
        across, down = b[0] - a[0], b[1] - a[1]
        for t in sorted(Fraction(2 * n + 1, 2 * abs(run)) for run in (across, down) for n in range(abs(run))):
            x, y = a[0] + Fraction(1, 2) + t * across, a[1] + Fraction(1, 2) + t * down
            touched = set(product({math.floor(x), math.ceil(x) - 1}, {math.floor(y), math.ceil(y) - 1}))
            pairs = [(p, q) for p, q in product(touched, touched) if math.dist(p, q) == 1]
            if touched & self.opaque or any(self.between(p, q) != "open" for p, q in pairs):
                return False
        return True
