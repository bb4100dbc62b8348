"""What is wrong with a request, a file or a dungeon, as data. A `Voice` puts it into one reader's words and units."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self

Cause = Literal[
    # Of a request.
    "bad-value",
    "conflict",
    "no-room",
    "no-fair-plan",
    "box-too-small",
    # Of a file.
    "wrong-file",
    "damaged-file",
    "too-large",
    "cannot-write",
    # Of an unsound dungeon.
    "settings",
    "floor",
    "link",
    "marker",
    "entrance",
    "route",
    "pieces",
    "deal",
    "feature",
    # Of an unfair one.
    "uneven",
    "too-close",
    "in-sight",
    "locked-in",
    "few-loops",
    "narrow",
]
FileKind = Literal["dungeon", "map", "party", "hero", "quests", "rules", "features", "theme", "tile-set"]
Action = Literal[
    "give-instead",
    "use-elsewhere",
    "list-faults",
    "see-schema",
    "restock",
    "print-set",
    "add-pieces",
    "relabel",
    "add-line",
    "build-on-points",
    "write-elsewhere",
]


@dataclass(frozen=True)
class Setting:
    """A setting in a sentence, by its keyword. The terminal says its flag, and the page the title of its control."""

    name: str


@dataclass(frozen=True)
class TableSize:
    """A table in a sentence, in squares."""

    width: int
    height: int


@dataclass(frozen=True)
class FileKey:
    """A place in a JSON file, such as `$.levels[0].name`."""

    path: str


Words = tuple[str | Setting | TableSize | FileKey, ...]


class Place(NamedTuple):
    """A square of the map. Levels count from 1."""

    x: int
    y: int
    level: int = 1


@dataclass(frozen=True)
class Change:
    """A mend that is a change of settings: their new values by keyword, with None for one that is to be left out."""

    values: dict[str, Any]

    def __hash__(self) -> int:
        return hash(tuple(self.values.items()))


@dataclass(frozen=True)
class Step:
    """A mend that is something to do. A reader who cannot do it is not told of it."""

    action: Action
    subject: str = ""


Mend = Change | Step


def change(**values: Any) -> Change:
    return Change(values)


@dataclass(frozen=True)
class Problem:
    """A refusal, or a fault that `check` found. Each of `mends` is enough by itself."""

    cause: Cause
    words: Words
    setting: str | None = None
    place: Place | None = None
    mends: tuple[Mend, ...] = ()
    reasons: tuple["Problem", ...] = ()  # if there are several, which `words` then heads
    owner: str = ""  # the part of a file that is at fault, such as one member of a party

    def on_level(self, level: int) -> Self:
        return replace(self, place=self.place and self.place._replace(level=level))


def fault(cause: Cause, words: str, cell: tuple[int, int] | None = None, *mends: Mend) -> Problem:
    """A fault of a dungeon, at a square of its first level."""
    return Problem(cause, (words,), place=cell and Place(*cell), mends=mends)
