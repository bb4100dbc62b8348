"""What each section's cards put in it: the objective, furniture, chests, traps and monsters."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from delvekit.generator.randomness import DeadEnd
from delvekit.generator.room_floor import RoomFloor, room_floors
from delvekit.generator.supplies import PrintedTiles
from delvekit.layouts.grid import block, flood, neighbours
from delvekit.layouts.model import Cell, Level, Marker
from delvekit.layouts.routes import Routes
from delvekit.systems.room_decks.deal import DeckDeal, Section, card_tags
from delvekit.systems.room_decks.floors import VOID
from delvekit.systems.room_decks.rules.cards import DeckCard, DeckMonster, Kind, decks
from delvekit.systems.room_decks.rules.dealing import hit_dice_for, monsters_for

MOST_MONSTERS = 6  # in one section, besides a boss

Piles = dict[Kind, Iterator[DeckCard]]  # the traps and the treasure, shuffled


class Crowded(DeadEnd):
    def __init__(self, space: str) -> None:
        super().__init__("a section is full")
        self.space = space


def walks_to(level: Level) -> dict[Cell, list[float]]:
    """Each party's walk to each square, with a jump over the void."""
    routes = Routes(replace(level, terrain=tuple(area for area in level.terrain if area.kind != VOID)))
    inches = routes.walks([entrance.cells for entrance in level.markers_of("entrance")])
    return dict(zip(routes.cells, inches.T.round(6).tolist(), strict=True))


def stock(deal: DeckDeal, level: Level, piles: Piles, heroes: int, rng: Random) -> Level:
    """`level` is the deal's, with its scenery. Raises Crowded if that leaves a section too little floor."""
    walks, floors = walks_to(level), {floor.space.id: floor for floor in room_floors(level, PrintedTiles())}
    markers = [
        marker
        for section in deal.sections
        for marker in _Stocker(deal, section, floors[section.space.id], walks, rng).markers(piles, heroes)
    ]
    return replace(level, markers=(*level.markers, *markers))


class _Stocker:
    def __init__(
        self, deal: DeckDeal, section: Section, floor: RoomFloor, walks: dict[Cell, list[float]], rng: Random
    ) -> None:
        self.objective, self.section, self.floor, self.walks, self.rng = deal.objective, section, floor, walks, rng
        self.taken: list[Cell] = []
        if section.draw.card.form == "void":
            # All that is worth the jump is beyond it.
            floor.bare -= flood(sorted(floor.doorways), floor.free)

    def markers(self, piles: Piles, heroes: int) -> Iterator[Marker]:
        draw = self.section.draw
        if draw.card.kind == "objective room":
            yield self._monster(decks().monsters[self.objective.boss])
            cells = self._take(lambda cell: 0.3 * self._at_the_back(cell) - 2 * self._lopsidedness(cell))
            yield Marker("objective", cells, 1, self.objective.name, note=self.objective.goal)
        for card in draw.cards:
            tags = card_tags(card)
            if card.token:
                yield Marker(
                    "special", self._take(self._at_the_back), name=card.token, note=_plain(card.rule), tags=tags
                )
            if card.chest:
                yield Marker(
                    "chest", self._take(self._at_the_back), name="chest", tags=card_tags(next(piles["treasure"]))
                )
            if card.trap:
                yield self._trap(next(piles["trap"]), on_chest=card.chest)
            if card.swarm:
                yield Marker(
                    "encounter", self._take(self._in_the_open), name=card.name, note=_plain(card.rule), tags=tags
                )
        most = min(MOST_MONSTERS, len(self.floor.bare) * 2 // 3)
        kin = decks().rank_and_file(self.objective)
        yield from map(self._monster, monsters_for(hit_dice_for(draw.hit_dice, heroes), kin, most, self.rng))

    def _take(self, merit: Callable[[Cell], float], side: int = 1) -> tuple[Cell, ...]:
        spots = [block(x, y, side, side) for x, y in sorted(self.floor.bare)]
        if not (spots := [cells for cells in spots if self.floor.bare.issuperset(cells)]):
            raise Crowded(self.section.space.id)
        cells = max(spots, key=lambda cells: sum(map(merit, cells)))
        self.floor.bare.difference_update(cells)
        self.taken += cells
        return tuple(cells)

    def _depth(self, cell: Cell) -> float:
        return min(self.walks[cell])

    def _lopsidedness(self, cell: Cell) -> float:
        return max(self.walks[cell]) - min(self.walks[cell])

    def _at_the_back(self, cell: Cell) -> float:
        return (
            self._depth(cell) + (4 if not self.floor.cells.issuperset(neighbours(cell)) else 0) + 2 * self.rng.random()
        )

    def _in_the_open(self, cell: Cell) -> float:
        """How well a square suits a monster: back from the door, away from the walls, and apart from the others."""
        crowding = sum(other in self.taken for other in neighbours(cell))
        clear = self.floor.free.issuperset(neighbours(cell))
        return 0.5 * self._depth(cell) + (2 if clear else 0) - 2 * crowding + 2 * self.rng.random()

    def _monster(self, monster: DeckMonster) -> Marker:
        number = decks().cast(self.objective).index(monster) + 1
        cells = self._take(self._in_the_open, monster.squares)
        return Marker("encounter", cells, number, monster.name, tags=card_tags(monster))

    def _trap(self, card: DeckCard, *, on_chest: bool) -> Marker:
        """A trap's marker: before the chest that was just placed, or else inside the way in, and across a passage."""
        lure = neighbours(self.taken[-1]) if on_chest else ()
        cells = self._take(lambda cell: (100 if cell in lure else 0) - self._depth(cell) + 0.3 * self.rng.random())
        if not self.section.draw.card.is_room:
            (x, y), inside = cells[0], self.floor.cells
            across = [(u, v) for u, v in neighbours((x, y)) if (2 * x - u, 2 * y - v) not in inside]
            if beside := self.floor.bare.intersection(across):
                cells += self._take(lambda cell: cell in beside)
        note = f"De {card.detect}, Di {card.disable}. {_plain(card.rule)}"
        return Marker("trap", cells, name=card.name, hidden=True, note=note, tags=card_tags(card))


def _plain(rule: str) -> str:
    return rule.replace("**", "")
