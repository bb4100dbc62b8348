"""The guide's look: its margins, headings, lists and tables."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy

from msgspec.structs import replace

from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.drawing.typeset import Marked, TextStyle, beside, paragraph, stack, table
from delvekit.printables.paper import MARGIN, PrintOptions
from delvekit.printables.sheet import shortened

_SIDE, _TOP, _BOTTOM = 38.0, 32.0, 42.0
_LADDERS = 54.0  # from the edge of the paper
GUTTER = 20.0
SECTION_GAP = 15.0
_SQUEEZES = (1, 0.94, 0.88, 0.83, 0.78, 0.73)  # the last leaves small text above 6 pt

Sections = Callable[["Layout"], list[Picture]]  # sets them in the width of the layout that it is given


class Layout:
    def __init__(self, options: PrintOptions) -> None:
        self.options, self.theme, self.colours = options, options.theme, options.theme.page
        # A wide margin takes the place of the page's own.
        self.side, self.top = (max(MARGIN + 2, edge - options.inset) for edge in (_SIDE, _TOP))
        self.width = options.paper.width - 2 * self.side
        self.height = options.paper.height - self.top - _BOTTOM
        self.half = (self.width - GUTTER) / 2
        self.body = TextStyle(10, self.colours.ink, leading=1.27)
        self.small = TextStyle(8.5, self.colours.faint)

    def in_type(self, size: float) -> "Layout":
        smaller = copy(self)
        smaller.body = replace(self.body, size=size, leading=1.2)
        return smaller

    def inside_ladders(self) -> "Layout":
        """For a page that has the margin's test marks round it."""
        narrow, clear = copy(self), max(MARGIN + 12, _LADDERS - self.options.inset)
        narrow.side = narrow.top = clear
        narrow.width, narrow.height = (
            self.options.paper.width - 2 * clear,
            self.options.paper.height - clear - max(clear, _BOTTOM),
        )
        narrow.half = (narrow.width - GUTTER) / 2
        return narrow

    def page(self, body: Picture, name: str, number: int, count: int, what: str = "Guide") -> Picture:
        page = self.options.paper.page()
        page.place(body, self.side, self.top)
        baseline = page.height - 24
        page.text(self.side, baseline, shortened(name, "regular", 8, self.width / 2 - 75), 8, self.colours.faint)
        page.text(
            self.side + self.width, baseline, f"{what}, page {number} of {count}", 8, self.colours.faint, anchor="end"
        )
        return page

    def flow(self, sections: Iterable[Picture]) -> list[Picture]:
        """Sections down as many pages as they need."""
        pages: list[list[Picture]] = [[]]
        for section in sections:
            if pages[-1] and stack([*pages[-1], section], SECTION_GAP).height > self.height:
                pages.append([])
            pages[-1].append(section)
        return [stack(sections, SECTION_GAP) for sections in pages]

    def snug(self, sections: Sections) -> list[Picture]:
        """Sections down the pages, in slightly smaller type if that saves a last page of a few lines."""
        pages = self._scaled(sections, 1)
        return pages if len(pages) == 1 else min(pages, self._scaled(sections, _SQUEEZES[1]), key=len)

    def squeezed(self, sections: Sections) -> list[Picture]:
        """Sections in type just small enough for one page. They run on only if the smallest will not do."""
        for scale in _SQUEEZES:
            if len(pages := self._scaled(sections, scale)) == 1:
                break
        return pages

    def _scaled(self, sections: Sections, scale: float) -> list[Picture]:
        wide = copy(self)
        wide.width, wide.height = self.width / scale, self.height / scale
        wide.half = (wide.width - GUTTER) / 2
        pages = []
        for body in wide.flow(sections(wide)):
            pages.append(page := Picture(self.width, self.height))
            page.place(body, scale=scale)
        return pages

    def title(self, text: str, lead: str) -> Picture:
        """The head of a page, with a line or two on what it is for."""
        head = Picture(self.width, 29)
        head.text(0, 19, text, 21, self.colours.accent, "title")
        head.draw(Path().rect(0, 26, self.width, 1.4), fill=self.colours.accent)
        return stack([head, self.text(lead)], 4)

    def section(self, heading: str, *parts: Picture) -> Picture:
        head = Picture(max(part.width for part in parts), 14)
        head.text(0, 11, heading, 12.5, self.colours.accent, "title")
        rule = Path().segment(text_width(heading, "title", 12.5) + 7, 7.5, head.width, 7.5)
        head.draw(rule, stroke=self.colours.rule, width=0.6)
        return stack([head, *parts], 5)

    def text(self, words: str, width: float | None = None) -> Picture:
        """Our own words, in which stars mean bold."""
        return paragraph(Marked(words), width or self.width, self.body)

    def points(self, lines: Iterable[str], width: float | None = None, *, numbered: bool = False) -> Picture:
        rows = []
        for number, line in enumerate(lines, 1):
            mark = Picture(18 if numbered else 10, 12)
            if numbered:
                mark.draw(Path().circle(6.2, 6.3, 6.2), fill=self.colours.accent)
                mark.label(6.2, 6.3, str(number), 8.5, self.colours.paper)
            else:
                mark.draw(Path().polygon(((0, 6.8), (2.2, 4.6), (4.4, 6.8), (2.2, 9))), fill=self.colours.accent)
            rows.append(beside([mark, self.text(line, (width or self.width) - mark.width)]))
        return stack(rows, 3.5)

    def table(
        self,
        head: Sequence[str],
        rows: Iterable[Sequence[str | Picture]],
        widths: Sequence[float],
        centred: Iterable[int] = (),
    ) -> Picture:
        style = replace(self.body, size=self.body.size - 0.5, leading=1.2)
        return table(head, rows, widths, style, stripe=self.colours.tint, centred=centred, padding=(4, 2.2))

    def panel(self, content: Picture, padding: float = 8) -> Picture:
        box = Picture(content.width + 2 * padding, content.height + 2 * padding)
        box.draw(
            Path().rect(0, 0, box.width, box.height, 4), fill=self.colours.tint, stroke=self.colours.rule, width=0.6
        )
        box.place(content, padding, padding)
        return box

    def plate(self, text: str, size: float, *, dark: bool = False) -> Picture:
        """A label that stays legible on a map, centred on the origin."""
        plate = Picture(max(text_width(text, "bold", size) + 0.5 * size, 1.3 * size), 1.3 * size)
        outline = Path().rect(-plate.width / 2, -plate.height / 2, plate.width, plate.height, 0.3 * size)
        ground, ink = (self.colours.accent, self.colours.paper) if dark else (self.colours.paper, self.colours.accent)
        plate.draw(outline, fill=ground, stroke=self.colours.accent, width=0.7)
        plate.label(0, 0, text, size, ink)
        return plate

    def north(self) -> Picture:
        arrow = Picture(14, 30)
        arrow.draw(Path().polygon(((7, 11), (12.5, 29), (7, 24.5), (1.5, 29))), fill=self.colours.ink)
        arrow.label(7, 4.5, "N", 10, self.colours.ink)
        return arrow
