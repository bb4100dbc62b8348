"""Everything on the table: figures, parties, tokens and locks."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from delvekit.game.board import ON_FOOT
from delvekit.game.dice import Roller
from delvekit.game.events import Ending, Event, PitOpened
from delvekit.game.ground import Ground, Hole, Way
from delvekit.game.paths import Search
from delvekit.game.profiles import Profile
from delvekit.game.setting import Setting
from delvekit.game.squares import Square, Squares, each, set_of
from delvekit.rules import effects as fx
from delvekit.rules.parties.model import Item, Member

Status = Literal["standing", "down", "dead", "outside"]

FOOT = Way(ON_FOOT)
_ACROSS_PITS = Way(ON_FOOT, pit=1, water=1)
_THROUGH_DOORS = Way(ON_FOOT, door=20, pit=1, water=1)


class GameOver(Exception):
    """Ends the game, from however deep in a turn."""

    def __init__(self, ending: Ending, winner: "Side | None" = None) -> None:
        self.ending, self.winner = ending, winner


@dataclass(slots=True, eq=False)
class Side:
    """A party, or all the critters."""

    entrance: int  # 0 for the critters
    name: str
    seat: int = 0  # from 0, in the order of play
    modifier: int = 0
    hindrances: int = 0
    place: int = 0  # from 0, among the parties as they were given
    heroes: list["Figure"] = field(default_factory=list)  # the dead too
    standing: list["Figure"] = field(default_factory=list)
    squares: Squares = 0  # of those who are standing
    gold: int = 0
    deaths: int = 0
    turns: int = 0
    returns_on: int | None = None  # its turn, if it was put outside
    ejected: list["Figure"] = field(default_factory=list)  # who may come back then
    finished: bool = False  # gone home, or wiped out
    met: set[int] = field(default_factory=set)
    attacked_in: dict[int, int] = field(default_factory=dict)  # the last round, by the rival's entrance
    spots_used: set[Square] = field(default_factory=set)

    @property
    def alive(self) -> bool:
        return any(hero.status in ("standing", "outside") for hero in self.heroes)


@dataclass(slots=True, eq=False)
class Band:
    """The critters of one encounter. They move in the turn of their `quarry`, and wait while they have none."""

    tier: fx.Tier
    quarry: Side | None
    figures: list["Figure"] = field(default_factory=list)
    unseen_turns: int = 0


@dataclass(slots=True, eq=False)
class Figure:
    number: int
    name: str
    side: Side
    profile: Profile
    health: int
    member: Member | None = None
    band: Band | None = None
    square: Square = -1
    facing: int = 0
    status: Status = "standing"
    hole: Hole | None = None
    turns_in_hole: int = 0
    fell_on: int = 0  # its party's turn
    pace: int = 0  # inches of move that special spots gave or took
    passed_over: Squares = 0  # special spots that will not have this hero
    hit_by: Side | None = None
    # Spells and tricks that last.
    shielded_by: "Figure | None" = None
    shielded_on: int = 0  # a turn of the game
    shield: fx.Shield | None = None
    quickened: fx.Quicken | None = None
    quickened_again: bool = False
    quickened_next: fx.Quicken | None = None
    bonus: int = 0
    bonus_next: int = 0
    unaware_of: "Figure | None" = None
    fooled_on: int = 0  # a turn of the game
    taxes: int = 0
    seized: list[Item] = field(default_factory=list)
    # This turn.
    moved: bool = False
    ran: bool = False
    flew: bool = False
    acted: bool = False
    wounded_on: int = 0  # a turn of the game
    helpers: int = 0
    left: Squares = 0  # the squares that it has moved out of

    def begin_turn(self) -> None:
        self.moved = self.ran = self.flew = self.acted = False
        self.left = self.helpers = 0
        self.bonus, self.bonus_next = self.bonus_next, 0
        self.quickened_again = bool(self.quickened and self.quickened_next)
        self.quickened, self.quickened_next = self.quickened_next, None

    def __repr__(self) -> str:
        return self.name


@dataclass(slots=True, eq=False)
class Lock:
    name: str
    squares: tuple[Square, ...]
    door: int | None = None
    tried: bool = False  # so any trap is dealt with
    opened: bool = False


class State:
    """The methods from `put` on are all that a shared rule knows of positions. `companion.table` answers them anew."""

    plays_house_text = False  # only people can play a house rule that is just words

    def __init__(self, setting: Setting, dice: Roller) -> None:
        self.setting, self.dice = setting, dice
        self.board, self.rulebook, self.play = setting.board, setting.rulebook, setting.rulebook.play
        self.ground = Ground(self.board, setting.steps_at_the_start)
        self.events: list[Event] = []
        self.emit: Callable[[Event], None] = self.events.append
        self.parties: list[Side] = []  # by seat
        self.critters = Side(0, "critters")
        self.active = self.critters
        self.round = self.turn = self.blows = 0
        self.figures: list[Figure] = []
        self.at: dict[Square, Figure] = {}  # the mostly dead too
        self.taken: Squares = 0
        self.standing: Squares = 0
        self.bands: list[Band] = []
        self.hurt: list[Figure] = []  # since wounds were last settled
        self.tokens = setting.squares_of("encounter")
        self.tested: list[Square] = []  # this turn
        self.touched: set[tuple[Square, int]] = set()  # special spots, each with a turn of the game
        self.trail: Squares = 0  # where the active party has been since it last looked around
        self.doors = [Lock("door", door.squares, number) for number, door in enumerate(self.board.doors)]
        self.containers = {square: Lock(name, (square,)) for square, name in setting.containers.items()}
        self.prizes = list(setting.prizes)
        self.piles: dict[Square, list[Item]] = {}
        self.piled_on: dict[Square, int] = {}  # a turn of the game
        self.sites = {squares[0]: number for number, squares in self.board.numbered("objective").items()}  # unreached
        self.flag: Square | None = None  # where it lies
        self.bearer: Figure | None = None
        self.flag_moved_on = -1  # a turn of the game
        self.thief_of_flag: Figure | None = None
        self.chosen_exit: int | None = None
        self.evil: Figure | None = None

    def previous(self, party: Side) -> Side:
        """Who runs this party's critters and traps."""
        return self.parties[party.seat - 1]

    def score(self, party: Side) -> int:
        return party.gold - party.deaths * self.play.death_cost

    def put(self, figure: Figure, square: Square) -> None:
        self.lift(figure)
        figure.square, self.at[square], bit = square, figure, 1 << square
        self.taken |= bit
        if figure.status == "standing":
            self.standing |= bit
            figure.side.squares |= bit

    def lift(self, figure: Figure) -> None:
        if self.at.get(figure.square) is figure:
            del self.at[figure.square]
            rest = ~(1 << figure.square)
            self.taken &= rest
            self.standing &= rest
            figure.side.squares &= rest

    def set_status(self, figure: Figure, status: Status) -> None:
        self.lift(figure)
        figure.status, side = status, figure.side
        side.standing = [other for other in side.heroes or side.standing if other.status == "standing"]
        if status in ("standing", "down"):
            self.put(figure, figure.square)

    def figures_on(self, squares: Squares) -> list[Figure]:
        """Those who are standing there."""
        return [self.at[square] for square in each(squares & self.standing)]

    def near(self, square: Square, inches: int, statuses: tuple[Status, ...] = ("standing",)) -> list[Figure]:
        """Those in sight and in range of a square, in the order of their own squares."""
        area = self.ground.within(square, inches)
        found = [figure for figure in self.figures if figure.status in statuses and area >> figure.square & 1]
        return sorted(found, key=lambda figure: figure.square)

    def unlock(self, lock: Lock) -> None:
        if lock.door is None:
            del self.containers[lock.squares[0]]
        else:
            self.ground.open_door(lock.door)

    def dig(self, centre: Square, pit: fx.Pit) -> list[Figure]:
        """Gives those who stand on the new pit."""
        setting, board, ground = self.setting, self.board, self.ground
        things = [*self.tokens, *self.containers, *self.prizes, *self.sites, *setting.spots, *setting.portals]
        spared = board.stairs | ground.pits | set_of(things) | (0 if self.flag is None else 1 << self.flag)
        spared |= self.taken ^ self.standing  # the mostly dead
        hole = Hole(board.blocks[centre, pit.side] & ground.view(centre) & board.walkable & ~spared, pit.water)
        ground.dig(hole)
        self.emit(PitOpened(tuple(board.cells[square] for square in each(hole.squares)), pit.water))
        return self.figures_on(hole.squares)

    def hole_at(self, square: Square) -> Hole | None:
        """The pit or the deep water at a square. Lava and chasms hold nobody alive."""
        return Hole(1 << square, True) if self.board.footing[square] == "deep-water" else self.ground.holes.get(square)

    def hidden_from(self, side: Side, squares: Squares) -> Squares:
        return squares & ~self.sight_of(side)

    def foes_of(self, figure: Figure) -> Squares:
        return self.standing ^ figure.side.squares

    def zone(self, figure: Figure) -> Squares:
        return self.board.zones[figure.square][figure.facing] & self.ground.view(figure.square)

    def sight_of(self, side: Side) -> Squares:
        seen = 0
        for figure in side.standing:
            seen |= self.ground.view(figure.square)
        return seen

    def room_near(self, square: Square, count: int = 1, *, through_doors: bool = False) -> list[Square]:
        """The nearest free squares of floor. There may be too few."""
        free, found = self.board.walkable & ~self.taken & ~self.ground.pits, []
        for other in Search(self.ground.steps(_THROUGH_DOORS if through_doors else _ACROSS_PITS), [square]).spread():
            if free >> other & 1:
                found.append(other)
                if len(found) == count:
                    break
        return found

    def nearest_floor(self, x: float, y: float, among: Squares | None = None) -> Square:
        """By the ruler. Nothing strays into a vault or a pit."""
        floor, cells = (self.board.mainland if among is None else among) & ~self.ground.pits, self.board.cells
        exact = self.board.square.get((round(x), round(y)))
        if exact is not None and floor >> exact & 1:
            return exact
        return min(each(floor or self.board.mainland), key=lambda square: math.dist(cells[square], (x, y)))

    def strayed(self, square: Square, distance: str) -> tuple[float, float]:
        """So many inches off, in the direction of a d12 read as a clock."""
        hour, inches = self.dice.bearing(distance)
        angle = hour * math.pi / 6
        x, y = self.board.cells[square]
        across, down = self.board.orientation.on_table(inches * math.sin(angle), -inches * math.cos(angle))
        return round(x + across, 6), round(y + down, 6)
