"""Fitting a text of any length into a small space."""

from delvekit.printables.drawing.fonts import Font, text_width
from delvekit.printables.drawing.typeset import fitted_size

_SMALLEST = 6.2  # still 6 pt when squares are 25 mm
_MOST_LETTERS = 400  # more than two lines of any space can hold


def fitted_lines(text: str, width: float, font: Font, largest: float, *, one_line_to: float) -> tuple[list[str], float]:
    """One line that shrinks as far as `one_line_to`, or else two, and their size. What is still too long ends in …"""
    if (size := fitted_size(text, width, font, largest)) >= one_line_to:
        return [text], size
    text = text[:_MOST_LETTERS]
    for places in ([at for at, letter in enumerate(text, 1) if letter in " -"], range(1, len(text))):
        halves = [[text[:at].rstrip(), text[at:]] for at in places]
        sizes = [min(fitted_size(line, width, font, 1e3) for line in pair) for pair in halves]
        if sizes and max(sizes) >= _SMALLEST:
            return halves[sizes.index(max(sizes))], min(one_line_to, max(sizes))
        if size >= _SMALLEST:
            return [text], size
    first = _start(text, width, font)
    first = first.rpartition(" ")[0] or first
    return [first, _start(text[len(first) :].lstrip(), width - _SMALLEST, font).rstrip() + "…"], _SMALLEST


def _start(text: str, width: float, font: Font) -> str:
    fits = (text[:end] for end in range(len(text), 0, -1) if text_width(text[:end], font, _SMALLEST) <= width)
    return next(fits, "")
