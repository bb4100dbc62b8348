"""The key to a quest: every secret, space by space."""

from collections import defaultdict
from collections.abc import Iterator

import networkx as nx

from delvekit.basics.phrases import times
from delvekit.layouts.grid import side_of
from delvekit.layouts.model import Dungeon, Level, Space
from delvekit.layouts.pieces import COMPASS
from delvekit.layouts.routes import space_graph
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked
from delvekit.printables.game_master.pages import fact, feature_facts, key_entry
from delvekit.printables.guide.columns import in_columns
from delvekit.printables.guide.layout import Layout
from delvekit.systems.hero_quest.rules.quests import stock
from delvekit.systems.hero_quest.tags import is_furniture, quest_of, search_rolls

_KINDS = {"entry": "Stairs", "chamber": "Room", "corridor": "Passage"}  # in the order of the key
_LEAD = (
    "Read the italics aloud, and set out the monsters, chests, furniture and goal. The rest must be searched for. "
    "Furniture gives its finds in the order listed, one to a piece. What betrays a secret door may serve as a hint."
)


def key_sections(layout: Layout, dungeon: Dungeon) -> list[Picture]:
    level, entries = dungeon.levels[0], []
    for space in sorted(level.spaces, key=lambda space: (list(_KINDS).index(space.kind), len(space.id), space.id)):
        facts = [*_contents(dungeon, space), *_ways_on(level, space), *_secret_doors(level, space)]
        facts += feature_facts(level, space)
        name = (space.name or _KINDS[space.kind]) + (" (hidden)" if space.sealed else "")
        entries.append(key_entry(layout, space.id, name, [space.note], facts))
    return in_columns(layout, layout.title("The key", _LEAD), entries)


def _ways_on(level: Level, space: Space) -> Iterator[Marked]:
    """Each door, and all that is laid when it opens: whatever no further door shuts off."""
    graph = space_graph(level)
    space_at = {cell: each.id for each in level.spaces for cell in each.cells}
    in_view = nx.Graph([(a, b) for a, b, way in graph.edges(data=True) if way["kind"] == "open"])
    in_view.add_nodes_from(graph)
    ways = []
    for link in (link for link in level.links if link.kind != "secret"):
        for near, far in (link.edges[0], link.edges[0][::-1]):
            if space_at[near] == space.id:
                wall, beyond = COMPASS[side_of(near, far)], space_at[far]
                others = sorted(nx.node_connected_component(in_view, beyond) - {beyond, space.id})
                if link.kind == "open":
                    ways.append(f"{wall} arch to {beyond}")
                else:
                    ways.append(f"{wall} door to {beyond}" + (f" (lay {', '.join(others)} too)" if others else ""))
    if ways:
        yield fact("Ways:", f"{'; '.join(ways)}.")


def _contents(dungeon: Dungeon, space: Space) -> Iterator[Marked]:
    level, captive = dungeon.levels[0], quest_of(dungeon).captive
    markers = [marker for marker in level.markers if marker.cells[0] in space.cells]
    numbers: dict[str, list[str]] = defaultdict(list)
    for marker in markers:
        if marker.kind == "encounter":
            numbers[marker.name].append(str(marker.number))
    if numbers:
        yield fact("Monsters:", ", ".join(f"{name} ({', '.join(each)})" for name, each in numbers.items()) + ".")
    standee = " Stand the captive here." if captive else ""
    yield from (fact("The goal.", marker.note + standee) for marker in markers if marker.kind == "objective")
    for trap in (marker for marker in markers if marker.kind == "trap"):
        yield fact(f"Trap: {trap.name}.", trap.note or stock().traps[trap.name].text)
    yield from (fact("Chest:", f"{marker.note or 'empty'}.") for marker in markers if marker.kind == "chest")
    finds: dict[str, list[str]] = defaultdict(list)
    for marker in markers:
        if is_furniture(marker):
            finds[marker.name].append(marker.note)
    for name, notes in finds.items():
        found = "; then ".join(filter(None, notes)) or "nothing"
        bench = " It is an alchemist’s bench: spells come back here." if name == stock().alchemists_bench else ""
        yield fact(f"{times(name.replace('-', ' ').capitalize(), len(notes))}:", f"{found}.{bench}")
    yield from (fact("A search finds", f"{stock().finds[roll]}.") for roll in search_rolls(space))


def _secret_doors(level: Level, space: Space) -> Iterator[Marked]:
    space_at, signs = {cell: each.id for each in level.spaces for cell in each.cells}, stock().signs
    for number, link in enumerate(link for link in level.links if link.kind == "secret"):
        for near, far in (link.edges[0], link.edges[0][::-1]):
            if space_at[near] == space.id:
                wall = COMPASS[side_of(near, far)]
                yield fact("Secret door", f"in the {wall} wall, to {space_at[far]}: {signs[number % len(signs)]}.")
