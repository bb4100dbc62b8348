"""The headings, passages and tables that fill a column of a card."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from delvekit.printables.cards.dividing import divisible
from delvekit.printables.drawing.fonts import Font, text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture, Placed
from delvekit.printables.drawing.typeset import Marked, TextStyle, beside, paragraph, stack, table
from delvekit.printables.icons import icon
from delvekit.printables.theme import PageColours
from delvekit.rules.charts import Amendable, Chart, Result
from delvekit.rules.rulebook import Passage

Cell = str | Picture

HOUSE = "\N{DAGGER}"  # marks what a host has changed

# The spaces in "av5 d8", "+1 av", "20 ft" and "2″ × 2″", where a line must not break.
_BOUND = re.compile(r"(?<=[ad]v\d) (?=d\d)|(?<=\d) (?=(?:av|dv|mr|wnd|ft|wounds?|gold)\b)| (?=×)|(?<=×) ")


@lru_cache(maxsize=2000)  # fitting a card sets each text several times
def marked(text: str) -> Marked:
    """One of our own texts, with each figure kept on the same line as its unit."""
    return Marked(_BOUND.sub("\N{NO-BREAK SPACE}", text))


def wording(rule: Amendable, text: str) -> str:
    """A rule's text, which is read for markup only if it is ours."""
    return text if rule.house else marked(text)


def flagged(rule: Amendable, label: str) -> str:
    return label + (HOUSE if rule.house else "")


def lead_in(name: str, text: str) -> str:
    """A bold name and its text, either of which may be a host's. Any stars in them stay stars."""
    return f"{name}: {text}" if "*" in name + text else marked(f"**{name}:** {text}")


def ems_for(labels: Iterable[str], least: float) -> float:
    """The width of a table's column that keeps each of these on one line."""
    return max([least, *(text_width(label, "bold", 1) + 0.56 for label in labels)])


def roll_of(chart: Chart[Any]) -> str:
    return f"{chart.die} + mod" if chart.modified else chart.die


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def bold(text: str) -> Marked:
    return Marked(f"**{text}**")


class Column(Struct, frozen=True, dict=True):
    """A measure and a type size. Every method returns a block of this width."""

    width: float
    size: float
    page: PageColours
    colour: str  # of headings and icons
    air: float = 1.0  # above and below each row of a table

    @cached_property
    def style(self) -> TextStyle:
        return TextStyle(self.size, self.page.ink, leading=1.17)

    def narrowed(self, by: float) -> "Column":
        return replace(self, width=self.width - by)

    def text(self, text: str) -> Picture:
        return paragraph(marked(text), self.width, self.style)

    def lines(self, lines: Iterable[str]) -> Picture:
        return self.paragraphs(map(marked, lines))

    def paragraphs(self, texts: Iterable[str]) -> Picture:
        """Like `lines`, but only the texts that are `Marked` are read for markup."""
        parts = [paragraph(text, self.width, self.style) for text in texts]
        return divisible(parts, self.size * 0.2 + self.air * 0.5)

    def steps(self, lines: Iterable[str]) -> Picture:
        indent, rows = self.size * 1.5, []
        for number, line in enumerate(lines, 1):
            disc, x, y = Picture(indent, self.size), self.size * 0.55, self.size * 0.585
            disc.draw(Path().circle(x, y, self.size * 0.55), fill=self.colour)
            disc.label(x, y, str(number), self.size * 0.85, self.page.paper)
            rows.append(beside([disc, self.narrowed(indent).text(line)]))
        return stack(rows, self.size * 0.15 + self.air * 0.5)

    def badge(self, symbol: Picture) -> Picture:
        """An icon, with room after it, as tall as a line of text."""
        box = Picture(self.size * 1.5, self.size * self.style.leading)
        box.place(symbol, self.size * 0.55, box.height / 2, scale=self.size * 1.1)
        return box

    def section(self, title: str, *blocks: Picture, note: str = "", symbol: str = "") -> Picture:
        """Blocks under a ruled heading. The note, at its right, is mostly the die to roll."""
        size = self.size * 1.1
        head = Picture(self.width, size + 2.5)
        if symbol:
            head.place(icon(symbol, self.colour), size / 2, size * 0.45, scale=size)
        head.text(size * 1.35 if symbol else 0.0, size * 0.82, title, size, self.colour, "title")
        head.text(self.width, size * 0.82, note, self.size, self.page.ink, "bold", "end")
        head.draw(Path().rect(0, head.height - 1.2, self.width, 0.6), fill=self.colour)
        return divisible(blocks, 1 + self.air * 0.5, [head])

    def passage(self, passage: Passage, *after: Picture, symbol: str = "", note: str = "") -> Picture:
        body = self.steps(passage.lines) if passage.numbered else self.lines(passage.lines)
        return self.section(passage.title, body, *after, symbol=symbol, note=note)

    def table(
        self, head: Sequence[str], rows: Iterable[Sequence[Cell]], ems: Sequence[float], centred: Iterable[int] = ()
    ) -> Picture:
        """Column widths are in ems, and the one given as 0 takes what is left."""
        widths = [em * self.size or self.width - sum(ems) * self.size for em in ems]
        whole = table(head, rows, widths, self.style, stripe=self.page.tint, centred=centred, padding=(2, self.air))
        lines = [mark.picture for mark in whole.marks if isinstance(mark, Placed)]
        return divisible(lines[bool(head) :], 0, lines[: bool(head)])

    def named(self, symbol: Picture, name: str, font: Font = "bold", ems: float = math.inf) -> Picture:
        """A table cell: an icon, and a name that wraps if the cell is of too few ems."""
        badge = self.badge(symbol)
        width = min(text_width(name, font, self.size) + 1, ems * self.size - badge.width - 4)
        return beside([badge, paragraph(name, width, replace(self.style, font=font))], centred=True)

    def results(self, rows: Iterable[Result]) -> Picture:
        cells = [(bold(flagged(row, row.label)), wording(row, row.text)) for row in rows]
        return self.table((), cells, (ems_for((label.strip("*") for label, _ in cells), 2.8), 0), [0])

    def chart(self, chart: Chart[Result]) -> Picture:
        return self.section(chart.name, self.results(chart.rows), note=roll_of(chart))
