"""What is printed on a section's floor. Most cards' rooms are too small for the usual furnishing to tell them apart."""

from collections.abc import Collection, Iterator, Mapping
from random import Random

from msgspec.structs import replace

from delvekit.generator.furnishing import furnish
from delvekit.generator.purposes import places
from delvekit.generator.room_floor import RoomFloor, room_floors
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.grid import SIDES, block, flood, neighbours
from delvekit.layouts.model import Cell, Compass, Level, Marker
from delvekit.layouts.pieces import COMPASS
from delvekit.systems.room_decks.rules.cards import DeckCard


def with_scenery(level: Level, cards: Mapping[str, DeckCard], rng: Random, bare: Collection[str] = ()) -> Level:
    """`cards` are by the id of their spaces. Those that list scenery get it, and the rest get their purpose's."""
    listed = {name: card.scenery for name, card in cards.items() if card.scenery and name not in bare}
    floors = (floor for floor in room_floors(level, PrintedTiles()) if floor.space.id in listed)
    props = [prop for floor in floors for prop in along_the_walls(floor, listed[floor.space.id], rng)]
    return furnish(replace(level, markers=(*level.markers, *props)), PrintedTiles(), rng, kept=[*listed, *bare])


def along_the_walls(floor: RoomFloor, names: tuple[str, ...], rng: Random) -> Iterator[Marker]:
    """As many as fit, and leave the doorways clear and the floor in one piece."""
    landings = {cell for doorway in floor.doorways for cell in neighbours(doorway)}
    for name in names:
        prop, spots = places().props[name], list(_spots(floor, name))
        for cells, facing in rng.sample(spots, len(spots)):
            rest = floor.free.difference(cells)
            if not prop.blocks or (landings.isdisjoint(cells) and flood([min(rest)], rest) == rest):
                floor.take(name, cells, blocks=prop.blocks, facing=facing)
                yield Marker("dressing", tuple(cells), name=name, facing=facing, blocks=prop.blocks)
                break


def _spots(floor: RoomFloor, name: str) -> Iterator[tuple[list[Cell], Compass]]:
    size = places().props[name].size
    for x, y in sorted(floor.bare):
        for side, (dx, dy) in enumerate(SIDES):
            cells = block(x, y, *(size if dy else size[::-1]))
            behind = {(u - dx, v - dy) for u, v in cells}.difference(cells)
            if floor.bare.issuperset(cells) and floor.cells.isdisjoint(behind):
                yield cells, COMPASS[side]
