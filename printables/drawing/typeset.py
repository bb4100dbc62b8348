"""Text set into boxes. Each function returns a picture that knows its height, so nothing is ever clipped."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from delvekit.printables.drawing.fonts import CAP_HEIGHT, Font, text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import ANCHOR_SHARE, Anchor, Picture

Run = tuple[str, Font]

_BREAKS = re.compile(r"(?<!\d) | (?!in\b)")  # any space but that of a length, such as "8 in"


class TextStyle(Struct, frozen=True):
    size: float
    colour: str
    font: Font = "regular"
    leading: float = 1.22
    align: Anchor = "start"


class Marked(str):
    """Our own text, in which `**stars**` mean bold. A plain `str`, such as a user's, is never read for markup."""

    __slots__ = ()


def _words(text: str, font: Font, size: float, width: float) -> Iterator[list[Run]]:
    """Each word as runs, since it may be partly bold. One wider than the box comes in parts. A line's end has none."""
    bold = False
    for word in filter(None, _BREAKS.split(text.replace("\n", " \n "))):
        runs: list[Run] = []
        if word == "\n":
            yield runs
            continue
        for index, part in enumerate(word.split("**") if isinstance(text, Marked) else [word]):
            bold ^= index > 0
            run_font = "bold" if bold else font
            while len(part) > 1 and text_width(part, run_font, size) > width + 0.01:
                fits = next(n for n in range(1, len(part)) if text_width(part[: n + 1], run_font, size) > width)
                yield [*runs, (part[:fits], run_font)]
                runs, part = [], part[fits:]
            runs.append((part, run_font))
        yield runs


def paragraph(text: str, width: float, style: TextStyle) -> Picture:
    picture = _paragraph(text, width, style)
    return Picture(width, picture.height, marks=picture.marks.copy())


# Fitting a page sets the same words several times. `typed` keeps a Marked text apart from its plain twin.
@lru_cache(maxsize=4000, typed=True)
def _paragraph(text: str, width: float, style: TextStyle) -> Picture:
    lines: list[list[Run]] = []
    used: list[float] = []
    ended = True
    for word in _words(text, style.font, style.size, width):
        if not word:
            ended = True
            continue
        length = sum(text_width(part, font, style.size) for part, font in word)
        gap = text_width(" ", word[0][1], style.size)
        if not ended and used[-1] + gap + length <= width + 0.01:
            lines[-1] += [(" ", word[0][1]), *word]
            used[-1] += gap + length
        else:
            lines.append(word)
            used.append(length)
        ended = False
    pitch = style.size * style.leading
    picture = Picture(width, pitch * len(lines))
    for row, line in enumerate(lines):
        x = (width - used[row]) * ANCHOR_SHARE[style.align]
        baseline = pitch * (row + 0.5) + style.size * CAP_HEIGHT / 2
        for font, runs in groupby(line, key=lambda run: run[1]):
            joined = "".join(part for part, _ in runs)
            picture.text(x, baseline, joined, style.size, style.colour, font)
            x += text_width(joined, font, style.size)
    return picture


def fitted_size(text: str, width: float, font: Font, largest: float) -> float:
    """The size, up to `largest`, at which one line fits a width."""
    return min(largest, width / max(text_width(text, font, 1), 1e-9))


def stack(pictures: Iterable[Picture], gap: float = 0.0) -> Picture:
    """Pictures one below another."""
    column = Picture()
    for picture in pictures:
        top = column.height + (gap if column.marks else 0.0)
        column.place(picture, 0, top)
        column.width, column.height = max(column.width, picture.width), top + picture.height
    return column


def beside(pictures: Iterable[Picture], gap: float = 0.0, *, centred: bool = False) -> Picture:
    """Pictures from left to right, with their tops level, or their middles."""
    parts = list(pictures)
    row = Picture(0, max(part.height for part in parts))
    for part in parts:
        left = row.width + (gap if row.marks else 0.0)
        row.place(part, left, (row.height - part.height) / 2 if centred else 0.0)
        row.width = left + part.width
    return row


def table(
    head: Sequence[str],
    rows: Iterable[Sequence[str | Picture]],
    widths: Sequence[float],
    style: TextStyle,
    *,
    stripe: str,
    centred: Iterable[int] = (),
    padding: tuple[float, float] = (3.0, 1.5),
) -> Picture:
    """A striped table under a bold, ruled head, which may be empty. `centred` numbers the centred columns."""
    across, down = padding
    middle = set(centred)
    styles = [replace(style, align="middle") if column in middle else style for column in range(len(widths))]

    def row(cells: Sequence[str | Picture], looks: list[TextStyle], fill: str | None) -> Picture:
        parts = [
            paragraph(cell, width - 2 * across, look) if isinstance(cell, str) else cell
            for cell, width, look in zip(cells, widths, looks, strict=True)
        ]
        line = Picture(sum(widths), max(part.height for part in parts) + 2 * down)
        line.draw(Path().rect(0, 0, line.width, line.height), fill=fill)
        for column, part in enumerate(parts):
            indent = (widths[column] - part.width) / 2 if column in middle else across
            line.place(part, sum(widths[:column]) + indent, (line.height - part.height) / 2)
        return line

    lines = [row(cells, styles, None if index % 2 else stripe) for index, cells in enumerate(rows)]
    if head:
        top = row(head, [replace(look, font="bold") for look in styles], None)
        top.draw(Path().rect(0, top.height - 0.6, top.width, 0.6), fill=style.colour)
        lines.insert(0, top)
    return stack(lines)
