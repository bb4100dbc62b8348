"""A game as a log of taps that only ever grows. Playing its steps again gives the table, so undoing is a tap too."""

from collections.abc import Iterable, Sequence

from delvekit.basics.errors import DelvekitError
from delvekit.game.companion import acts
from delvekit.game.companion.acts import Entry
from delvekit.game.companion.playing import play_step
from delvekit.game.companion.steps import Asking, Question, Roll, Step
from delvekit.game.companion.table import Table
from delvekit.game.setting import Setting
from delvekit.rules.parties.model import Party

_MOVED_ON = "The game moved on before that arrived. Look again, and tap once more if it still applies."


class Companion:
    def __init__(self, setting: Setting, parties: Sequence[Party], seed: str, entries: Iterable[Entry] = ()) -> None:
        """`parties` sit in clockwise order. `entries` are those that an earlier companion took."""
        self.setting, self.parties, self.seed = setting, parties, seed
        self.entries: list[Entry] = []
        self.steps = [Step(0, acts.Begin())]
        self.asking: Roll | Question | None = None  # what `table.step` waits for. Later steps wait behind it.
        for entry in entries:
            self._note(entry)
        self._replay()

    def take(self, entry: Entry) -> bool:
        """Gives whether it is new. Raises DelvekitError, and changes nothing, if it cannot be done."""
        missed = self.entries[entry.seen :]
        if any(old.id == entry.id for old in self.entries) or any(old.tap == entry.tap for old in missed):
            return False
        self._check(entry, missed)
        queued = self.asking is not None
        self._note(entry)
        if isinstance(entry.tap, acts.Amendment):
            self._replay()
        elif not queued:
            try:
                self._play(self.steps[-1])
            except Exception:
                del self.entries[-1], self.steps[-1]
                self._replay()
                raise
        return True

    def unsettled(self) -> list[Step]:
        """The steps whose assumptions can still be put right: only blows that have yet to land have come since."""
        found = []
        for step in [] if self.asking else reversed(self.steps):
            found += [step] if step.assumed else []
            if not isinstance(step.act, acts.Attack) or step.act.free:
                break
        return found

    def _check(self, entry: Entry, missed: Sequence[Entry]) -> None:
        """Taps that cross are both taken, unless the first changes what the second means."""
        tap = entry.tap
        if not isinstance(tap, acts.Amendment):
            upsets = acts.Undo | acts.Overrule if isinstance(tap, acts.Correction) else _TURNING
            if any(isinstance(old.tap, upsets) for old in missed):
                raise DelvekitError(_MOVED_ON)
            return
        step = next((step for step in self.steps if step.number == tap.step), None)
        if not step or (missed and isinstance(tap, acts.Undo | acts.Overrule)):
            raise DelvekitError(_MOVED_ON)
        if isinstance(tap, acts.Undo):
            if not step.number:
                raise DelvekitError("The deal cannot be undone. Tap one of its rolls to change it.")
        elif isinstance(tap, acts.Overrule):
            if not any(isinstance(r, Roll) and r.ask == tap.ask and 1 <= tap.face <= r.sides for r in step.told):
                raise DelvekitError("That roll cannot give that result.")
        elif isinstance(tap, acts.Mention):
            if step not in self.unsettled() or not step.assumed:
                raise DelvekitError(_MOVED_ON)
            if tap.figure not in step.assumed.open_to or tap.anew != step.assumed.anew:
                raise DelvekitError("That figure cannot have been there.")
        elif not self.asking or step is not self.table.step or any(isinstance(m.tap, acts.Overrule) for m in missed):
            raise DelvekitError(_MOVED_ON)
        elif isinstance(tap, acts.Answer):
            if tap.ask != self.asking.ask:
                raise DelvekitError("Another phone answered that first.")
            if not _answers(tap.chosen, self.asking):
                raise DelvekitError("That is not one of the answers.")

    def _note(self, entry: Entry) -> None:
        self.entries.append(entry)
        if not isinstance(tap := entry.tap, acts.Amendment):
            self.steps.append(Step(len(self.entries), tap, entry.own_dice))
            return
        index = [step.number for step in self.steps].index(tap.step)
        step = self.steps[index]
        match tap:
            case acts.Answer(_, ask, chosen):
                step.answers[ask] = chosen
            case acts.RollTheRest():
                step.own_dice = False
            case acts.Overrule(_, ask, face):
                step.answers = {n: answer for n, answer in step.answers.items() if n < ask} | {ask: (face,)}
                del self.steps[index + 1 :]
            case acts.Mention(_, figure, anew):
                step.answers = {n: answer for n, answer in step.answers.items() if anew is None or n < anew}
                (step.mentioned.remove if figure in step.mentioned else step.mentioned.append)(figure)
            case acts.Undo():
                del self.steps[index:]

    def _play(self, step: Step) -> None:
        try:
            play_step(self.table, step, self.parties)
        except Asking as asking:
            self.asking = asking.about

    def _replay(self) -> None:
        self.table, self.asking = Table(self.setting, self.seed, self.steps[0]), None
        for step in self.steps:
            if self.asking:
                step.title, step.told = "", []
                continue
            try:
                self._play(step)
            except DelvekitError as error:  # it waited behind a question, whose answer has ruled it out
                step.title = "Not done"
                step.tell(str(error), "bad")


_TURNING = acts.EndTurn | acts.Undo | acts.Overrule


def _answers(chosen: tuple[int, ...], asked: Roll | Question) -> bool:
    if isinstance(asked, Roll):
        return len(chosen) == 1 and 1 <= chosen[0] <= asked.sides
    offered = {option.number for option in asked.options}
    return set(chosen) <= offered and len(set(chosen)) == len(chosen) and (asked.several or len(chosen) == 1)
