"""What the game master reveals: furniture, monsters, treasure, traps and the goal."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from random import Random

from msgspec.structs import replace

from delvekit.generator.randomness import DeadEnd
from delvekit.generator.room_floor import RoomFloor, room_floors
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.grid import neighbours
from delvekit.layouts.model import Cell, Level, Marker, Settings
from delvekit.layouts.tags import icon_tag
from delvekit.settings.own_quests import QuestMonster
from delvekit.systems.hero_quest.checks import walks_from_start
from delvekit.systems.hero_quest.generator.casting import Cast
from delvekit.systems.hero_quest.rules.quests import stock, threat_scale
from delvekit.systems.hero_quest.tags import as_boss, as_furniture, is_furniture, with_search

TRAPS, CHAMBERS_A_TRAP = 5, 2  # a long quest has more
CHESTS, CHAMBERS_A_CHEST = 3, 3  # in the open rooms before the lair
FEWEST_FURNITURE = 4
MOST_MONSTERS = 4  # in a room, besides a boss, unless even the strongest would be too few
GREATEST_THREAT = 24  # six of the strongest


class _Rooms:
    """The floors from the nearest to the furthest, and the squares that are still bare."""

    def __init__(self, level: Level, lair: Cell, goal: Cell) -> None:
        self.walk = walks_from_start(level, secrets=True) | walks_from_start(level, secrets=False)
        self.floors = sorted(
            room_floors(level, PrintedTiles()), key=lambda floor: min(map(self.walk.__getitem__, floor.free))
        )
        self.lair, self.goal = (next(floor for floor in self.floors if cell in floor.cells) for cell in (lair, goal))
        chambers = [floor for floor in self.floors if floor.space.kind == "chamber"]
        self.open = [floor for floor in chambers if not floor.space.sealed and floor is not self.lair]
        self.vaults = [floor for floor in chambers if floor.space.sealed]

    def take(self, floor: RoomFloor, merit: Callable[[Cell], float]) -> tuple[Cell]:
        if not floor.bare:
            raise DeadEnd("a room is full")
        floor.bare.remove(cell := max(sorted(floor.bare), key=merit))
        return (cell,)

    def at_the_back(self, floor: RoomFloor, rng: Random) -> tuple[Cell]:
        """Take a square that is against a wall, and far from the way in."""
        return self.take(
            floor,
            lambda cell: (
                self.walk[cell] + (4 if not floor.cells.issuperset(neighbours(cell)) else 0) + 2 * rng.random()
            ),
        )


def stock_quest(
    level: Level, lair: Cell, goal: Cell, cast: Cast, settings: Settings, rng: Callable[[str], Random]
) -> Level:
    """The level with its furniture, monsters, treasure and traps. `lair` and `goal` are any squares of their rooms."""
    rooms = _Rooms(level, lair, goal)
    markers = (
        *_furniture(level, rng("finds")),
        Marker("objective", rooms.at_the_back(rooms.goal, rng("goal")), 1, note=cast.goal.found),
        *_treasure(rooms, rng("treasure")),
        *_traps(rooms, rng("traps")),
        *_monsters(rooms, cast, settings, rng("monsters")),
    )
    return replace(level, markers=markers)


def roll_searches(level: Level, rng: Random) -> Level:
    """Two red dice for each chamber, so that the key can say what its first search finds."""
    spaces = (
        with_search(space, rng.randint(1, 6) + rng.randint(1, 6)) if space.kind == "chamber" else space
        for space in level.spaces
    )
    return replace(level, spaces=tuple(spaces))


def _furniture(level: Level, rng: Random) -> list[Marker]:
    """The level's markers, with the furniture kept from the players, and something in about half of it."""
    finds = {name: rng.sample(things, len(things)) for name, things in stock().furniture.items()}
    markers = []
    for marker in level.markers:
        if marker.kind == "dressing" and marker.name in finds:
            note = finds[marker.name].pop() if finds[marker.name] and rng.random() < 0.6 else ""
            marker = as_furniture(marker, note)
        markers.append(marker)
    if sum(is_furniture(marker) for marker in markers) < FEWEST_FURNITURE:
        raise DeadEnd("there is too little furniture")
    return markers


def _treasure(rooms: _Rooms, rng: Random) -> Iterator[Marker]:
    """The chests. They get richer on the way in, dead ends are preferred, and the best is in a hidden room."""
    dead_ends_first = sorted(rooms.open, key=lambda floor: len(floor.doorways) + 2 * rng.random())
    chests = max(CHESTS, len(rooms.open) // CHAMBERS_A_CHEST)
    floors = [*(floor for floor in rooms.open if floor in dead_ends_first[:chests]), rooms.lair]
    treasures = sorted(rng.sample(stock().treasures, len(floors)), key=stock().treasures.index)
    treasures += rng.sample(stock().artefacts, len(rooms.vaults))
    for floor, treasure in zip([*floors, *rooms.vaults], treasures, strict=True):
        yield Marker("chest", rooms.at_the_back(floor, rng), name="chest", note=treasure)


def _traps(rooms: _Rooms, rng: Random) -> Iterator[Marker]:
    """The traps: one to a space, just inside a doorway. The first room has none."""
    floors = [floor for floor in rooms.floors[1:] if floor is not rooms.lair and floor.bare]
    floors.sort(
        key=lambda floor: (
            rng.random() - (0.4 if floor.space.kind == "corridor" else 0.0) - (0.3 if floor.space.sealed else 0.0)
        )
    )
    kinds = cycle(rng.sample(list(stock().traps), len(stock().traps)))
    most = max(TRAPS, len(rooms.open) // CHAMBERS_A_TRAP)
    for floor, kind in zip(floors[: min(most, len(floors) // 2 + 1)], kinds, strict=False):
        inside = {cell for doorway in floor.doorways for cell in neighbours(doorway)}
        merits = {cell: (cell in inside) + rng.random() for cell in sorted(floor.bare)}
        sign = icon_tag(stock().traps[kind].icon)
        yield Marker("trap", rooms.take(floor, merits.__getitem__), name=kind, hidden=True, tags=(sign,))


def _group(turns: Sequence[Iterator[QuestMonster]], threat: int, top: int, rng: Random) -> list[QuestMonster]:
    """Monsters whose ranks, counted from 1, add up to the threat. None is above `top`, if the room holds them."""
    ranks: list[int] = []
    threat = min(threat, GREATEST_THREAT)
    places = max(MOST_MONSTERS, -(-threat // len(turns)))
    while left := threat - sum(ranks):
        least = -(-left // (places - len(ranks)))
        most = max(least, min(left, top))
        ranks.append(rng.randint(least, most) if ranks else most)
    return [next(turns[rank - 1]) for rank in sorted(ranks, reverse=True)]


def _monsters(rooms: _Rooms, cast: Cast, settings: Settings, rng: Random) -> Iterator[Marker]:
    """The monsters, which get stronger from room to room. One room in the middle is left empty, to rest in."""
    heroes, scale, turns = settings.players, threat_scale(settings), [cycle(rank) for rank in cast.ranks]
    quiet = rng.choice(rooms.open[2:-1] or rooms.open[1:2])
    guarded = [floor for floor in rooms.open if floor is not quiet]
    first, last = (heroes + 1) // 2, 1 + heroes * 3 // 2
    groups = []
    for index, floor in enumerate(guarded):
        share = index / (len(guarded) - 1)
        top = 1 + round(share * (len(turns) - 1))
        threat = max(1, round(scale * (first + (last - first) * share)))
        groups.append((floor, _group(turns, threat, top, rng)))
    groups.append((rooms.lair, [cast.boss, *_group(turns, round(scale * (heroes + heroes // 3)) - 1, 3, rng)]))
    number = 0
    for floor, group in groups:
        placed: list[Cell] = []
        for monster in group:
            # Back from the door, and not shoulder to shoulder.
            merits = {
                cell: 0.5 * rooms.walk[cell]
                + 3 * rng.random()
                + (2 if floor.free.issuperset(neighbours(cell)) else 0)
                - 2 * sum(other in placed for other in neighbours(cell))
                for cell in sorted(floor.bare)
            }
            cells, number = rooms.take(floor, merits.__getitem__), number + 1
            placed += cells
            marker = Marker("encounter", cells, number, monster.title)
            yield as_boss(marker) if monster is cast.boss else marker
