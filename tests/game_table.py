"""A hand-made dungeon and loaded dice, for playing one rule at a time.

The hall runs from (0, 0) to (19, 11). A door at y = 5 and 6 leads east from it to a back room. Party 2 starts in a
room of its own, out of the way. The vault is south of the hall.
"""

from collections import deque
from functools import cache

from hand_built import down, space

from delvekit.game import events as ev
from delvekit.game.choices import DONE, Action, Blast, ComeBack, Give, Move, PlaceToken, Strike
from delvekit.game.dice import Roller
from delvekit.game.engine import Game
from delvekit.game.setting import Setting
from delvekit.game.state import Band, Figure
from delvekit.layouts.grid import block
from delvekit.layouts.model import Dungeon, Level, Marker, Settings, Table, Terrain
from delvekit.rules.parties.goodies import read_item
from delvekit.rules.parties.model import Member, Party
from delvekit.rules.rulebook import load_rulebook

NORTH, EAST, SOUTH, WEST = range(4)
HEADS, TAILS = 1, 2
HEROES_FIRST, CRITTERS_FIRST = (6, 1), (1, 6)
REWARD = (1, 1)  # a low one: 200 gold and no goodie
CHEST, SPOT, PRIZE = (10, 2), (15, 2), (3, 17)
PORTALS = ((18, 10), (26, 1), (0, 14))
SITES = ((10, 10), (26, 10))
STAIRS = {1: (0, 0), 2: (30, 0), 3: (27, 5)}

_QUESTIONS = (
    (Move, ("move", "late-move", "sneak")),
    (Action, ("act", "backstab", "revive", "strike-back", "free-attack")),
    (PlaceToken, ("hinder", "new-token")),
    (ComeBack, ("come-back",)),
    (Give, ("give",)),
)


class Loaded(Roller):
    """Rolls what it is given and no more, so a test also pins how many dice a rule takes."""

    def __init__(self):
        super().__init__(0)
        self.script, self.otherwise = deque(), 1

    def roll(self, sides):
        self.rolls += 1
        assert self.script or self.otherwise, f"a d{sides} was rolled that the script lacks"
        face = self.script.popleft() if self.script else self.otherwise
        assert face <= sides, f"a d{sides} cannot roll {face}"
        return face


def card(rank, suit):
    rank = {"A": 1, "J": 11, "Q": 12, "K": 13}.get(rank, rank)
    return 13 * ("hearts", "diamonds", "clubs", "spades").index(suit) + rank


def dungeon_of(scenario="death-match", ground=None, tokens=(), sites=SITES):
    """`ground` is a kind of terrain and a width: a band of it crosses the hall from x = 6."""
    spaces = (
        space("A", "chamber", 0, 0, 20, 12),
        space("B", "chamber", 20, 0, 8, 12),
        space("C", "chamber", 30, 0, 4, 4),
        space("V", "chamber", 0, 14, 4, 4),
    )
    terrain = ()
    if ground:
        terrain = (Terrain(ground[0], ground[0] == "shallow-water", False, tuple(block(6, 0, ground[1], 12))),)
    markers = (
        *(Marker("entrance", (cell,), number) for number, cell in STAIRS.items()),
        *(Marker("portal", (cell,), number) for number, cell in enumerate(PORTALS, 1)),
        *(Marker("objective", (cell,), number) for number, cell in enumerate(sites, 1)),
        *(Marker("encounter", (cell,)) for cell in tokens),
        Marker("chest", (CHEST,), name="chest"),
        Marker("chest", (PRIZE,), name="prize"),
        Marker("special", (SPOT,), name="altar"),
    )
    level = Level(spaces, (down("door", 20, 5),), terrain, markers)
    return Dungeon("Proving Ground", Settings(players=2, scenario=scenario), Table(36, 20), (level,))


@cache
def _usual_setting(exit_option, hidden_flag, **layout):
    return Setting(dungeon_of(**layout), load_rulebook(), (), exit_option, hidden_flag=hidden_flag)


def member(words, rulebook):
    """From "fighter", or "elf mage + Winged Boots + Escape Key"."""
    who, *goodies = words.split(" + ")
    race, _, calling = who.rpartition(" ")
    return Member(who, calling, race or "human", tuple(read_item(name, rulebook) for name in goodies))


class Scene:
    """A game at party 1's first move. `heroes` and `rivals` give each hero's words and cell."""

    def __init__(self, heroes, rivals=None, *, rulebook=None, exit_option="A", hidden_flag=False, **layout):
        setting = _usual_setting(exit_option, hidden_flag, **layout)
        if rulebook:
            setting = Setting(setting.dungeon, rulebook)
        casts = (heroes, rivals or {"fighter": STAIRS[2]})
        parties = [Party("Band", "standard", tuple(member(who, setting.rulebook) for who in cast)) for cast in casts]
        self.dice = Loaded()
        self.game = Game(setting, parties, self.dice)
        self.dice.otherwise, self.state, self._played = None, self.game.state, 0
        self.party, self.rival = self.state.parties
        for figure in self.state.figures:
            self.state.lift(figure)
        self.heroes = []
        for side, cast in zip(self.state.parties, casts, strict=True):
            for words, cell in cast.items():
                hero = next(hero for hero in side.heroes if hero.name == words.split(" + ")[0])
                self.put(hero, cell, EAST if side is self.party else WEST)
                self.heroes += [hero] if side is self.party or rivals else []
        self.hero = self.heroes[0]

    def square(self, cell):
        return self.state.board.square[cell]

    def cell(self, figure):
        return self.state.board.cells[figure.square]

    def put(self, figure, cell, facing=None):
        self.state.put(figure, self.square(cell))
        figure.facing = figure.facing if facing is None else facing

    def token(self, cell):
        self.state.tokens.append(self.square(cell))

    def critter(self, name, cell, facing=WEST, *, bow=False):
        """One that has made its move for this turn. All belong to one low encounter."""
        state = self.state
        profile = state.setting.critter_profiles[state.rulebook.home_of(name)[1], bow]
        if not state.bands:
            state.bands.append(Band("low", self.party))
        figure = Figure(len(state.figures), name, state.critters, profile, profile.wounds, None, state.bands[0])
        for roll in (state.figures, state.critters.standing, state.bands[0].figures):
            roll.append(figure)
        self.put(figure, cell, facing)
        return figure

    def move(self, figure, *corners, facing=None, pace="walk", **rest):
        """By way of these cells: diagonally, and then straight."""
        (x, y), path = self.cell(figure), []
        for to_x, to_y in corners:
            while (x, y) != (to_x, to_y):
                x, y = x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)
                path.append(self.square((x, y)))
        rest = {key: value if key == "leave" else self.square(value) for key, value in rest.items()}
        return Move(figure, tuple(path), figure.facing if facing is None else facing, pace, **rest)

    def use(self, figure, name, *targets):
        """A power by its name, on figures or on a cell."""
        power = next(power for power in (figure.profile.melee, *figure.profile.powers) if power.name == name)
        return Blast(figure, power, self.square(targets[0])) if power.side else Strike(figure, power, targets)

    def blow(self, figure, *targets):
        return self.use(figure, "blow", *targets)

    def do_nothing(self):
        decision = self.game.decision
        self.game.take(decision.choices()[0] if decision.fault(DONE) else DONE)

    def begin(self, *dice, party=1):
        """Pass until the party is in a turn that it has not played out."""
        self.dice.script += dice
        while self.game.decision and (self.state.turn == self._played or self.state.active.entrance != party):
            self.do_nothing()

    def _reach(self, step):
        """Pass until a question of this name is put, or one that this choice answers."""
        names = [step] if isinstance(step, str) else next(names for kind, names in _QUESTIONS if isinstance(step, kind))
        figure, turn = getattr(step, "figure", None), self.state.turn
        while self.game.decision.question not in names or (figure and figure not in self.game.decision.figures):
            self.do_nothing()
            assert self.state.turn == turn, f"the turn ended before {step}"

    def fault(self, choice):
        self._reach(choice)
        return self.game.decision.fault(choice)

    def take(self, *steps, dice=()):
        self.dice.script += dice
        for step in steps:
            self._reach(step)
            if not isinstance(step, str):
                self.game.take(step)

    def play(self, *steps, dice=(), party=1):
        """Play out a turn, up to its hindrance token: these choices, and a pass for everything else."""
        self._first_event = len(self.game.events)
        self.begin(*dice, party=party)
        self._played = self.state.turn
        self.take(*steps)
        while self.game.decision and self.state.turn == self._played and self.game.decision.question != "hinder":
            self.do_nothing()
        assert not self.dice.script, f"dice were left over: {list(self.dice.script)}"

    def saw(self, kind, *fields):
        """These fields of each such event in the last `play`."""
        found = [event for event in self.game.events[self._first_event :] if isinstance(event, kind)]
        rows = [tuple(getattr(event, field) for field in fields) for event in found]
        return [row[0] for row in rows] if len(fields) == 1 else rows

    @property
    def attacks(self):
        return self.saw(ev.Attacked, "attack", "defence", "result")

    @property
    def ending(self):
        last = self.game.events[-1]
        return (last.ending, last.winner) if isinstance(last, ev.GameEnded) else None


def goodies(figure):
    return [item.name for item in figure.member.items]
