"""The state of a game whose figures are on paper. Where the engine would measure, this asks or tells the players."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from delvekit.basics.errors import DelvekitError
from delvekit.game import events as ev
from delvekit.game.choices import Strike
from delvekit.game.companion.acts import Deed, Touch
from delvekit.game.companion.open_dice import OpenDice
from delvekit.game.companion.steps import Assumption, Line, Option, Step, Tone
from delvekit.game.ground import Hole
from delvekit.game.narration import Narrator
from delvekit.game.setting import Setting
from delvekit.game.squares import EVERYWHERE, Square, Squares
from delvekit.game.state import Figure, Lock, Side, State, Status
from delvekit.rules import effects as fx

_UNTOLD = (ev.Entered, ev.TokenTested, ev.PitOpened)  # the chart's own words have said it


class _Teller(Narrator):
    def __init__(self, table: "Table") -> None:
        super().__init__()
        self._table = table

    def figure(self, entered: ev.Entered) -> str:
        return entered.name

    def rename(self, figure: Figure) -> None:
        self._names[figure.number] = figure.name

    def party(self, entrance: int, word: str = "Party") -> str:
        return self._table.side(entrance).name


class Table(State):
    """Every figure is kept on one square, `somewhere`, and none is on the board. So the engine's sight finds nobody."""

    plays_house_text = True

    def __init__(self, setting: Setting, seed: str, first: Step) -> None:
        super().__init__(setting, OpenDice(seed, first))
        self.seed, self.step = seed, first
        self.somewhere = next(iter(self.board.entrances.values()))[0]
        self.emit, self._teller = self._tell, _Teller(self)
        self._run: tuple[str, list[str], Line | None] = ("", [], None)  # a verb, of whom it was last told, and where
        self.ended: ev.GameEnded | None = None
        self.below: Hole | None = None  # what the next to fall will land in
        self.locks: list[tuple[Lock, str]] = []  # all that were tried, each with who first did and when
        self.strays = 0  # how often anything has landed wide
        self.falls = Counter[Figure]()
        self.used: set[tuple[int, str]] = set()  # figures, each with a goodie
        self.own_names: dict[Figure, str] = {}  # of the heroes, as their party files have them
        # This turn.
        self.strikes: list[Strike] = []  # but for free attacks
        self.acted: set[Figure] = set()
        self.struck: set[Figure] = set()
        self.caught: list[tuple[Strike, Figure]] = []

    def begin(self, step: Step) -> None:
        step.told, step.asks, step.party, step.assumed = [], 0, self.active.entrance, None
        self._run = ("", [], None)
        self.step, self.dice = step, OpenDice(self.seed, step)

    def side(self, entrance: int) -> Side:
        if found := [party for party in self.parties if party.entrance == entrance]:
            return found[0]
        raise DelvekitError("There is no such party.")

    def figure(self, number: int) -> Figure:
        if number >= len(self.figures):
            raise DelvekitError("There is no such figure.")
        return self.figures[number]

    @property
    def blows_in_the_air(self) -> bool:
        """Whether anyone is beaten or caught, and waits only for the other blows of this turn."""
        return bool(self.caught or self.thief_of_flag) or any(figure.health <= 0 for figure in self.hurt)

    def _tell(self, event: ev.Event) -> None:
        match event:
            case ev.Entered(figure, party=None):
                event = replace(event, name=self._named_apart(self.figures[figure]))
            case ev.Fell(figure):
                self.falls[self.figures[figure]] += 1
            case ev.Died(figure):
                self.falls[self.figures[figure]] = max(1, self.falls[self.figures[figure]])
            case ev.GoodieMoved(figure, goodie, "used"):
                self.used.add((figure, goodie))
            case ev.GameEnded():
                self.ended = event
        words = self._teller.say(event)
        if isinstance(event, ev.FlagMoved) and event.bearer is None and self.flag in self.sites:
            words = f"The flag is at site {self.sites[self.flag]}."
        last = self.step.told[-1] if self.step.told else None
        if isinstance(event, ev.Touched) and isinstance(last, Line) and event.result == f"{last.words}.":
            self.step.told.pop()  # the chart's row, which these words repeat
        if isinstance(event, ev.Touched) and self._is_own_number(event):
            words += " That is this portal, so nobody moves."
        if not isinstance(event, _UNTOLD):
            self.step.tell(words, self._tone(event))
            self._run_together(event)

    def _run_together(self, event: ev.Event) -> None:
        """Eight goblins die in one line, not in eight."""
        match event:
            case ev.Placed(figure, cause="teleport"):
                verb = "are whisked away"
            case ev.Died(figure) if self.figures[figure].band:
                verb = "are dead"
            case _:
                return
        told, (last_verb, names, line) = self.step.told, self._run
        if line and verb == last_verb and told[-2] is line:
            told.pop()
            line.words = f"{', '.join(names)} and {self.figures[figure].name} {verb}."
            names.append(self.figures[figure].name)
        elif isinstance(line_now := told[-1], Line):
            self._run = (verb, [self.figures[figure].name], line_now)

    def _is_own_number(self, touched: ev.Touched) -> bool:
        act = self.step.act
        return isinstance(act, Touch) and act.thing == "portal" and touched.roll == str(act.number)

    def name_heroes_apart(self) -> None:
        """Namesakes in different parties are called by their party too."""
        self.own_names = {hero: hero.name for party in self.parties for hero in party.heroes}
        bearers = Counter(name.casefold() for name in self.own_names.values())
        for hero, name in self.own_names.items():
            if bearers[name.casefold()] > 1:
                hero.name = f"{name} ({hero.side.name})"
                self._teller.rename(hero)

    def _named_apart(self, critter: Figure) -> str:
        """A second band of goblins is numbered on from the first."""
        taken = {other.name for other in self.critters.standing if other is not critter}
        if critter.name in taken:
            kind = critter.name.rstrip("0123456789 ")
            critter.name = next(name for number in count(2) if (name := f"{kind} {number}") not in taken)
        return critter.name

    def _tone(self, event: ev.Event) -> Tone:
        """As a party would feel it."""
        match event:
            case ev.TurnBegan() | ev.GameEnded():
                return "turn"
            case ev.Wounded(figure) | ev.Died(figure) | ev.Fell(figure):
                return "good" if self.figures[figure].band else "bad"
            case ev.TrapSprung() | ev.CrittersCame() | ev.WipedOut() | ev.GoodieMoved(how="lost"):
                return "bad"
            case ev.GoldChanged(amount=amount):
                return "good" if amount > 0 else "bad"
            case ev.GoodieMoved(how="gained") | ev.Opened() | ev.Healed(result="healed" | "revived"):
                return "good"
        return "plain"

    def ask_who(self, words: str, statuses: Sequence[Status] = ("standing",)) -> list[Figure]:
        """Dead critters have left the table, so they are never offered."""
        figures = [one for one in self.figures if one.status in statuses and not (one.band and one.status == "dead")]
        figures.sort(key=lambda figure: (figure.side is not self.active, not figure.band))
        options = [Option(figure.number, figure.name, party=figure.side.entrance) for figure in figures]
        act = self.step.act  # whoever sets a thing off is surely near it
        ticked = tuple(one.number for one in figures if isinstance(act, Deed) and one.number == act.figure)
        return [self.figures[number] for number in self.step.ask(words, options, several=True, ticked=ticked)]

    def put(self, figure: Figure, square: Square) -> None:
        figure.square = self.somewhere

    def near(self, square: Square, inches: int, statuses: tuple[Status, ...] = ("standing",)) -> list[Figure]:
        act = self.step.act
        if not (isinstance(act, Touch) and act.assume):
            return self.ask_who(f"Who is within {inches}″ of it, and in its sight?", statuses)
        able, user = [one for one in self.figures if one.status in statuses], self.figures[act.figure]
        usual = [one for one in able if one.side is user.side and not one.hole]
        going = [one for one in able if (one in usual) != (one.number in self.step.mentioned)]
        self.assume(f"Who is within {inches}″, and goes?", going, [one for one in able if one is not user])
        return going

    @property
    def mentioned(self) -> list[Figure]:
        return [self.figures[number] for number in self.step.mentioned]

    def assume(self, words: str, counted: Sequence[Figure], open_to: Sequence[Figure], anew: int | None = None) -> None:
        there, others = (tuple(figure.number for figure in figures) for figures in (counted, open_to))
        self.step.assumed = Assumption(words, there, others, anew)

    def unlock(self, lock: Lock) -> None:
        """The players open it."""

    def dig(self, centre: Square, pit: fx.Pit) -> list[Figure]:
        self.below = Hole(0, pit.water)
        return self.ask_who(f"Lay the {pit.side}″ × {pit.side}″ {'water' if pit.water else 'pit'}. Who stands on it?")

    def hole_at(self, square: Square) -> Hole | None:
        return self.below

    def hidden_from(self, side: Side, squares: Squares) -> Squares:
        return 1 << self.somewhere

    def zone(self, figure: Figure) -> Squares:
        return 0

    def sight_of(self, side: Side) -> Squares:
        """A party is taken to see its critters until the players say otherwise."""
        return EVERYWHERE

    def room_near(self, square: Square, count: int = 1, *, through_doors: bool = False) -> list[Square]:
        """One who is moved is out of any pit, which `send` knows by a square that is not their own."""
        return [0 if self.somewhere else 1] * count

    def nearest_floor(self, x: float, y: float, among: Squares | None = None) -> Square:
        return self.somewhere

    def strayed(self, square: Square, distance: str) -> tuple[float, float]:
        self.strays += 1
        hour, inches = self.dice.bearing(distance)
        self.step.tell(f"Measure {inches}″ towards {hour} o’clock." if inches else "It is right on the spot.", "rule")
        return self.board.cells[self.somewhere]
