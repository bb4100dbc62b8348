"""Filling both boards as explorers would: tile by tile from the corners, by the variant's rules for each draw."""

from dataclasses import dataclass, field
from random import Random

from delvekit.generator.randomness import DeadEnd
from delvekit.systems.double_decker.checks.vertical import (
    NO_MARKER,
    SECRET_STAIRS,
    STAIRS,
    TRAPDOOR,
    misplaced,
    stairs_bar,
)
from delvekit.systems.double_decker.generator.matching import match_doorways
from delvekit.systems.double_decker.rules.board import LOWER, UPPER, Board, BoardPlace
from delvekit.systems.double_decker.rules.tiles import ABOVE, WALL, Tile, card_chances, pile, set_aside

CAVE_IN = "cave-in"


@dataclass
class BoardDeal:
    board: Board
    tiles: dict[BoardPlace, Tile] = field(default_factory=dict)
    stairs: list[BoardPlace] = field(default_factory=list)  # where stairs can be seen, and so taken
    cards: dict[BoardPlace, str] = field(default_factory=dict)  # a Secret Staircase, a Trapdoor or a Cave-In
    untriggered: list[BoardPlace] = field(default_factory=list)  # Rotating Rooms that were first reached by stairs


def deal(board: Board, rng: Random) -> BoardDeal:
    return _Dealer(board, rng).finish()


class _Dealer:
    def __init__(self, board: Board, rng: Random) -> None:
        self.board, self.rng, self.deal = board, rng, BoardDeal(board)
        self.tiles, self.pile = self.deal.tiles, pile(board)
        self.collapses = [tile for tile in set_aside(board) if tile.kind == "collapsed"]
        self.doorways: list[tuple[BoardPlace, int]] = []  # each with the way that an explorer would be heading
        for place in board.chamber(UPPER) + board.chamber(LOWER):
            self.tiles[place] = Tile("treasure", "ooo")
        for turn, corner in enumerate(board.corners):
            self.lay(corner, Tile("start", "--o", turn))

    def finish(self) -> BoardDeal:
        self.explore()
        # What nobody could walk to is dealt last. Secret doors will lead there.
        for place in self.board.places(UPPER) + self.board.places(LOWER):
            self.doorways.append((place, self.rng.randrange(4)))
            self.explore()
        match_doorways(self.tiles, self.pile, self.rng)
        return self.deal

    def explore(self) -> None:
        while self.doorways:
            place, heading = self.doorways.pop(self.rng.randrange(len(self.doorways)))
            if place not in self.tiles:
                self.draw(place, heading)
                self.furnish(place)

    def lay(self, place: BoardPlace, tile: Tile) -> None:
        self.tiles[place] = tile
        sides = [side for side in range(4) if tile.opening(side) != WALL and place.beside(side) in self.board]
        self.doorways += [(place.beside(side), side) for side in sides]

    def draw(self, place: BoardPlace, heading: int, never: str = "") -> Tile:
        """The first tile of a shuffled pile that may lie here."""
        for index in self.rng.sample(range(len(self.pile)), len(self.pile)):
            tile = self.pile[index]._replace(facing=heading)
            if tile.kind != never and not misplaced(self.board, self.tiles, place, tile) and self.suits(place, tile):
                del self.pile[index]
                self.lay(place, tile)
                if tile.kind in ABOVE and place.level == UPPER and not self.board.in_belt(place):
                    self.lay(place.other, tile._replace(kind=ABOVE[tile.kind]))
                return tile
        raise DeadEnd

    def suits(self, place: BoardPlace, tile: Tile) -> bool:
        """Whether a tile may lie here. A Secret Staircase that has been dealt must not lead up into a Cave-In."""
        return tile.kind != CAVE_IN or place.level == LOWER or self.deal.cards.get(place.other) != SECRET_STAIRS

    def furnish(self, place: BoardPlace) -> None:
        """Add a tile's stairs, or else draw the card that is found there."""
        if self.tiles[place].kind == "stairs":
            return self.climb(place)
        luck = self.rng.random()
        for card, chance in card_chances(self.tiles[place].kind).items():
            if (luck := luck - chance) < 0:
                return self.play(card, place)
        return None

    def play(self, card: str, place: BoardPlace) -> None:
        deal, above = self.deal, self.tiles.get(place.other)
        if place in deal.stairs or place.other in deal.stairs or place.other in deal.cards:
            return  # one way between two spaces is enough
        if card == "passage-down" and not stairs_bar(self.board, self.tiles, place, STAIRS):
            self.climb(place)
        elif card == TRAPDOOR or (card == SECRET_STAIRS and not stairs_bar(self.board, self.tiles, place, card)):
            deal.cards[place] = card
        elif card == CAVE_IN and place.level == LOWER and self.collapses and (not above or above.kind != "collapsed"):
            deal.cards[place] = card
            self.pile += [above._replace(facing=0)] if above else []
            self.lay(place.other, self.collapses.pop())

    def climb(self, place: BoardPlace) -> None:
        """Add stairs. They lead both ways if their far end is new ground, and one way if it has been dealt already."""
        self.deal.stairs.append(place)
        if (far := place.other) in self.tiles:
            return
        # Stairs up into a Cave-In would lead nowhere.
        tile = self.draw(far, self.tiles[place].facing, CAVE_IN if far.level == UPPER else "")
        if tile.kind not in NO_MARKER:
            self.deal.stairs.append(far)
        if tile.kind == "rotating":
            self.deal.untriggered.append(far)
