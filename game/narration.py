"""A line of plain words for each event."""

from delvekit.basics.phrases import counted
from delvekit.game import events as ev

_SIDES = ("north", "east", "south", "west")
_PLACED = {
    "teleport": "is whisked away",
    "dragged": "is dragged to its mouth",
    "fell": "falls in",
    "dodged": "leaps clear",
    "jumped": "lands on the far side",
    "climbed-in": "climbs down",
    "climbed-out": "is out",
    "returned": "is back",
}
_LEFT = {"stairs": "goes out by the stairs", "ejected": "is put outside", "fled": "gets away with the taxes"}
_TESTED = {"nothing": "nothing yet", "critters": "something is there", "wanders": "it wanders off"}
_TASKS = {
    "disarm": ("disarms a trap", "fumbles a trap"),
    "door": ("beats the door's lock", "fails to open the door"),
    "container": ("beats the lock", "fails to open the lock"),
    "jump": ("makes the jump", "misses the jump"),
    "climb": ("makes the climb", "slips back"),
}
_GOLD = {"reward": "wins", "found": "finds", "fee": "pays a fee of", "tax": "is taxed", "refund": "takes back"}
_GOODIE = {"gained": "takes", "lost": "loses", "used": "uses"}
_CHANGED = {
    "shielded": "is shielded by {}",
    "quickened": "is quickened by {}",
    "transformed": "turns into: {}",
    "improved": "gains {} for good",
    "slowed": "loses {} for good",
}
ENDINGS: dict[ev.Ending, str] = {
    "no-tokens": "the last token was cleared",
    "party-out": "a party got out",
    "flag-out": "the flag was carried out",
    "last-standing": "one party was left standing",
    "evil-killed": "the great evil was killed",
    "nobody-left": "nobody was left inside",
    "time": "time was called",
}


class Narrator:
    """Give it a game's events in order, since it learns the figures' names from them."""

    def __init__(self) -> None:
        self._names: dict[int | None, str] = {None: "The trap"}

    def figure(self, entered: ev.Entered) -> str:
        return f"{entered.name} ({entered.kind}, party {entered.party})" if entered.party else entered.name

    def party(self, entrance: int, word: str = "Party") -> str:
        return f"{word} {entrance}"

    def say(self, event: ev.Event) -> str:
        if isinstance(event, ev.Entered):
            self._names[event.figure] = self.figure(event)
        words = self._of_figures(event) or self._of_harm(event) or self._of_the_table(event)
        if isinstance(event, ev.Changed) and event.change == "transformed":
            self._names[event.figure] = event.detail
        return words

    def _of_figures(self, event: ev.Event) -> str:
        name = self._names.get(getattr(event, "figure", None))
        match event:
            case ev.Entered():
                return f"{name} {'stands on the stairs' if event.party else 'appears'}."
            case ev.Moved(path=()):
                return f"{name} turns to face {_SIDES[event.facing]}."
            case ev.Moved(pace="drift"):
                return f"{name} drifts across, walls or no walls."
            case ev.Moved(pace=pace):
                return f"{name} {'flies' if pace == 'fly' else f'{pace}s'} {counted(len(event.path), 'square')}."
            case ev.Placed(cause=cause):
                return f"{name} {_PLACED[cause]}."
            case ev.Left(cause=way):
                return f"{name} {_LEFT[way]}."
            case ev.Tried(_, task, succeeded, total, difficulty):
                return f"{name} {_TASKS[task][0 if succeeded else 1]}: {total} against {difficulty}."
            case ev.Helped(friend=friend):
                return f"{name} holds out a hand to {self._names[friend]}."
            case ev.Opened(_, thing, _, unlocked):
                bare = ", which was not locked" if thing == "door" else ", which is unlocked and empty"
                return f"{name} opens the {thing}{bare if unlocked else ''}."
            case ev.TrapSprung():
                return f"{name} springs a trap!"
            case ev.Touched(_, thing, roll, result):
                return f"{name} touches the {thing} ({roll}). {result}"
            case ev.GoodieMoved(_, goodie, how):
                return f"{name} {_GOODIE[how]} the {goodie}."
            case ev.Changed(_, change, detail):
                return f"{name} {_CHANGED[change].format(detail)}."
        return ""

    def _of_harm(self, event: ev.Event) -> str:
        names = self._names
        match event:
            case ev.Attacked(attacker, target, _, power, result, attack, defence, free):
                how = {
                    "hit": f"a hit, {attack} against {defence}",
                    "miss": f"a miss, {attack} against {defence}",
                    "resisted": "the magic is resisted",
                    "immune": "it has no effect",
                }[result]
                return f"{names[attacker]} attacks {names[target]} ({'free attack' if free else power}): {how}."
            case ev.Wounded(figure, wounds, left, cause):
                return f"{names[figure]} takes {counted(wounds, 'wound')} ({cause}), and has {left or 'none'} left."
            case ev.Fell(figure):
                return f"{names[figure]} falls, mostly dead."
            case ev.Died(figure):
                return f"{names[figure]} is dead."
            case ev.Healed(None, figure):
                return f"{names[figure]} is whole again."
            case ev.Healed(healer, figure, outcome):
                patient = "their own wounds" if healer == figure else names[figure]
                verbs = {"healed": "heals", "revived": "revives", "spoiled": "is kept from healing"}
                return f"{names[healer]} {verbs.get(outcome, 'comes too late for')} {patient}."
        return ""

    def _of_the_table(self, event: ev.Event) -> str:
        match event:
            case ev.TurnBegan(number, party):
                return f"Round {number}: {self.party(party, 'party')} takes its turn."
            case ev.Initiative(party, heroes_first):
                first = f"{self.party(party, 'party')} moves" if heroes_first else "the critters move"
                return f"Initiative: {first} first."
            case ev.TokenPlaced(_, owner):
                if owner:
                    return f"{self.party(owner)} puts down a hindrance token."
                return "A new encounter token is put down."
            case ev.TokenTested(_, result):
                return f"A token is tested: {_TESTED[result]}."
            case ev.CrittersCame(party, name, count, tier):
                return f"{self.party(party)} meets {name}, from the {tier} chart: {counted(count, 'figure')}."
            case ev.PitOpened(cells, water):
                return f"{'Deep water' if water else 'A pit'} opens in {counted(len(cells), 'square')} of the floor."
            case ev.GoldChanged(party, amount, gold, cause):
                return f"{self.party(party)} {_GOLD[cause]} {abs(amount)} gold, and has {gold}."
            case ev.SiteReached(party, number, _, prize):
                found = "this is the one" if prize else "it is not here"
                return f"{self.party(party)} is first to site {number}: {found}."
            case ev.FlagMoved(bearer):
                return "The flag lies on the floor." if bearer is None else f"{self._names[bearer]} has the flag!"
            case ev.ExitChosen(entrance):
                return f"The way out is entrance {entrance}."
            case ev.RivalsMet(party, rival):
                return f"Parties {party} and {rival} see each other."
            case ev.WipedOut(party):
                return f"{self.party(party)} is wiped out."
            case ev.GameEnded(number, ending, winner):
                verdict = f"{self.party(winner)} wins" if winner else "Nobody wins"
                return f"The game ends in round {number}: {ENDINGS[ending]}. {verdict}."
        raise ValueError(f"No words for {event!r}")
