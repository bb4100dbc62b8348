"""The work that a kit asks of its host, counted from the lines on its pages. docs/figures.md has the method."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from delvekit.basics.reading import read_template
from delvekit.printables.drawing.picture import INCH, Picture, Placed, Shape

_SNIP = INCH + 1  # scissors close on this much at one go
_SAME = 0.5  # points: lines that are this near are one
_ARC = 1.11  # times its chord, for a quarter of a circle


@dataclass(frozen=True)
class Work:
    cuts: int = 0
    inches: float = 0.0
    snips: int = 0
    folds: int = 0
    joints: int = 0
    clips: int = 0
    pieces: int = 0
    tokens: int = 0

    def __add__(self, other: "Work") -> "Work":
        return Work(**{step: count + getattr(other, step) for step, count in vars(self).items()})

    @property
    def minutes(self) -> int:
        return round(sum(count * _seconds()[step] for step, count in asdict(self).items()) / 60)


@cache
def _seconds() -> dict[str, float]:
    return read_template("work.toml", dict[str, float])


class _Stroke(NamedTuple):
    tool: str
    start: complex
    end: complex
    curve: float = 0.0  # its length, if it is not straight


class _Run(NamedTuple):
    """A straight line across or down the page."""

    across: bool
    at: float
    start: float
    end: float


_counted: WeakKeyDictionary[Picture, Work] = WeakKeyDictionary()  # the guide and the summary both ask


def work_on(pages: Sequence[Picture]) -> Work:
    for page in pages:
        if page not in _counted:
            _counted[page] = _page_work(page)
    return sum((_counted[page] for page in pages), Work())


def _page_work(page: Picture) -> Work:
    strokes, chores = _gathered(page, {})
    runs, slanting = _runs(stroke for stroke in strokes if stroke.tool == "cut")
    lengths = [*(length for run in runs for length in _parts(run, runs)), *slanting]
    long = [length for length in lengths if length > _SNIP]
    creases = (_runs(stroke for stroke in strokes if stroke.tool == way) for way in ("valley", "mountain"))
    folds = sum(len(straight) + len(other) for straight, other in creases)
    return Work(len(long), sum(long) / INCH, len(lengths) - len(long), folds) + Work(**chores)


_Gathered = tuple[list[_Stroke], dict[str, int]]


def _gathered(picture: Picture, known: dict[Picture, _Gathered]) -> _Gathered:
    """The cuts, folds and chores of a picture and of all that is placed in it."""
    strokes: list[_Stroke] = []
    chores = picture.chores
    for mark in picture.marks:
        if isinstance(mark, Placed):
            inner, more = known.get(mark.picture) or _gathered(mark.picture, known)
            if inner:
                strokes += _moved(inner, mark)
            if more:
                chores = chores | {chore: chores.get(chore, 0) + count for chore, count in more.items()}
        elif isinstance(mark, Shape) and mark.tool:
            strokes += _strokes(mark)
    known[picture] = strokes, chores
    return strokes, chores


def _moved(strokes: list[_Stroke], placed: Placed) -> Iterator[_Stroke]:
    turn, origin = cmath.rect(placed.scale, math.radians(placed.turn)), complex(placed.x, placed.y)
    for tool, start, end, curve in strokes:
        if placed.mirrored:
            start, end = -start.conjugate(), -end.conjugate()
        yield _Stroke(tool, origin + turn * start, origin + turn * end, curve * placed.scale)


def _strokes(shape: Shape) -> Iterator[_Stroke]:
    first = here = 0j
    curve = 0.0
    for verb, numbers in [*shape.path.steps, ("M", (0, 0))]:
        there = complex(*numbers[-2:]) if numbers else first
        if verb == "C":
            curve += _ARC * abs(there - here)
        elif curve:
            yield _Stroke(shape.tool, here, here, curve)
            curve = 0.0
        if verb == "M":
            first = there
        elif verb != "C" and abs(there - here) > 1e-6:
            yield _Stroke(shape.tool, here, there)
        here = there


def _runs(strokes: Iterable[_Stroke]) -> tuple[list[_Run], list[float]]:
    """Straight strokes joined wherever they run on, and the lengths of those that slant or curve."""
    lines: dict[tuple[bool, int], list[_Run]] = defaultdict(list)
    others = []
    for _, start, end, curve in strokes:
        across = abs(start.imag - end.imag) < _SAME
        if curve or not (across or abs(start.real - end.real) < _SAME):
            others.append(curve or abs(end - start))
        else:
            at, ends = (start.imag, (start.real, end.real)) if across else (start.real, (start.imag, end.imag))
            lines[across, round(round(at, 2) / _SAME)].append(_Run(across, at, min(ends), max(ends)))
    runs = []
    for line in lines.values():
        run, *rest = sorted(line, key=lambda each: each.start)
        for following in rest:
            if following.start > run.end + _SAME:
                runs.append(run)
                run = following
            run = run._replace(end=max(run.end, following.end))
        runs.append(run)
    return runs, others


def _parts(run: _Run, runs: list[_Run]) -> list[float]:
    """Where two cuts cross, the one across the page is made first, which leaves the other as two."""
    if run.across:
        return [run.end - run.start]
    crossings = sorted(
        other.at
        for other in runs
        if other.across
        and other.start + _SAME < run.at < other.end - _SAME
        and run.start + _SAME < other.at < run.end - _SAME
    )
    return [far - near for near, far in zip([run.start, *crossings], [*crossings, run.end], strict=True)]
