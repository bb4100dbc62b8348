"""The one error that users are meant to see."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from delvekit.basics.problems import Cause, Change, FileKey, Mend, Problem, Setting, TableSize, change
from delvekit.basics.voice import PYTHON


class DelvekitError(Exception):
    """A request or a file that cannot be used. `problem` has it as data, and the message names the cause and mends."""

    def __init__(
        self,
        *words: str | Setting | TableSize | FileKey,
        cause: Cause = "bad-value",
        setting: str | None = None,
        mends: Iterable[Mend] = (),
        reasons: Iterable[Problem] = (),
    ) -> None:
        setting = setting or next((part.name for part in words if isinstance(part, Setting)), None)
        self.problem = Problem(cause, words, setting, None, tuple(mends), tuple(dict.fromkeys(reasons)))
        super().__init__(PYTHON.say(self.problem))

    @classmethod
    def of(cls, problem: Problem) -> Self:
        error = cls(PYTHON.say(problem))
        error.problem = problem
        return error

    def with_seed(self, seed: int | str) -> Self:
        """For a request that left the seed to chance. What a search found to work is known only for that seed."""
        if self.problem.cause not in ("no-room", "no-fair-plan", "box-too-small"):
            return self
        mends = (
            Change(mend.values | {"seed": mend.values.get("seed", seed)}) if isinstance(mend, Change) else mend
            for mend in self.problem.mends
        )
        return self.of(replace(self.problem, mends=tuple(mends)))


def out_of_range(name: str, asked: int, least: int, most: int, reason: str = "") -> DelvekitError:
    nearest = min(max(asked, least), most)
    words = f" must be from {least} to {most}{reason}, not {asked}."
    return DelvekitError(Setting(name), words, mends=[change(**{name: nearest})])


def unwanted(name: str, words: str) -> DelvekitError:
    """A setting that has no use here. `words` go on from its name."""
    return DelvekitError(Setting(name), words, cause="conflict", mends=[change(**{name: None})])
