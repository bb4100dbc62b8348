"""The face of each token that a map shows. Maps, legends and the token sheets all draw these.

Each kind has an outline of its own, so that they can be told apart when small and in greyscale.
"""

import math

from delvekit.layouts.model import Marker
from delvekit.printables.drawing.path import Path, Point
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import has_icon, icon
from delvekit.printables.theme import Theme, blend


def polar(radius: float, degrees: float) -> Point:
    """A point at an angle clockwise from the top."""
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def _arch(half: float, foot: float) -> Path:
    return Path().arc(0, -0.04, half, 180, 360).line(half, foot).line(-half, foot).close()


def _whirl() -> Path:
    path = Path().move(*polar(0.48, 0))
    for tip in range(0, 360, 45):
        path.line(*polar(0.35, tip + 4))
        path.curve(*polar(0.42, tip + 16), *polar(0.47, tip + 30), *polar(0.48, tip + 45))
    return path.close()


def _banner() -> Path:
    cloth = ((-0.37, -0.43), (0.48, -0.43), (0.33, -0.1), (0.48, 0.23), (-0.37, 0.23))
    return Path().polygon(((-0.45, -0.48), (-0.37, -0.48), *cloth, (-0.37, 0.48), (-0.45, 0.48)))


def _horned_shield() -> Path:
    path = Path().move(0, 0.48).curve(-0.3, 0.34, -0.38, 0.16, -0.36, -0.1)
    path.curve(-0.48, -0.2, -0.5, -0.36, -0.42, -0.48).curve(-0.38, -0.36, -0.3, -0.31, -0.18, -0.31)
    path.line(0.18, -0.31).curve(0.3, -0.31, 0.38, -0.36, 0.42, -0.48).curve(0.5, -0.36, 0.48, -0.2, 0.36, -0.1)
    return path.curve(0.38, 0.16, 0.3, 0.34, 0, 0.48).close()


def token_face(marker: Marker, theme: Theme, *, lair: bool = False) -> Picture:
    """A token, centred on the origin and 1 across. Its text is 6 pt or more from a scale of 12 up.

    An objective is a place where the flag may be or, with `lair`, where the great evil may be.
    """
    colour, ink, paper = theme.tokens[marker.kind], theme.page.ink, theme.page.paper
    face = Picture()
    x, y, size, figure = 0.0, 0.0, 0.62, paper
    match marker.kind:
        case "entrance":
            face.draw(_arch(0.43, 0.47), fill=colour, stroke=ink, width=0.035)
            face.draw(_arch(0.35, 0.47), stroke=paper, width=0.025, rounded=False)
            face.draw(Path().rect(-0.48, 0.39, 0.96, 0.1), fill=ink)
            y, size = 0.04, 0.48
        case "chest" if marker.name == "prize":
            # The square of any container, but dark where the others are bright.
            face.draw(Path().rect(-0.44, -0.44, 0.88, 0.88, 0.1), fill=ink, stroke=ink, width=0.04)
            face.draw(Path().rect(-0.39, -0.39, 0.78, 0.78, 0.06), stroke=colour, width=0.035)
            size, figure = 0.62, blend(colour, paper, 0.3)
        case "chest":
            face.draw(Path().rect(-0.44, -0.44, 0.88, 0.88, 0.1), fill=colour, stroke=ink, width=0.04)
            size, figure = 0.64, ink
        case "special":
            corners = (polar(0.455, angle) for angle in range(0, 360, 60))
            face.draw(Path().polygon((u * 1.1, v) for u, v in corners), fill=paper, stroke=colour, width=0.08)
            y, size, figure = -0.02, 0.56, colour
        case "objective":
            face.draw(_horned_shield() if lair else _banner(), fill=colour, stroke=ink, width=0.035)
            x, y, size = (0, 0.03, 0.46) if lair else (-0.03, -0.1, 0.46)
        case "portal":
            face.draw(_whirl(), fill=colour, stroke=colour, width=0.02)
            face.draw(Path().circle(0, 0, 0.28), fill=paper)
            size, figure = 0.42, colour
        case _:
            face.draw(Path().circle(0, 0, 0.47), fill=colour)
    if marker.number:
        face.label(x, y, str(marker.number), size * 1.4 if marker.number < 10 else 0.5, figure)
    else:
        face.place(icon(marker.name if has_icon(marker.name) else marker.kind, figure), x, y, scale=size)
    return face
