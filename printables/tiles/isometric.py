"""Isometric drawings of tiles and doors, at any stage of folding. The viewer stands to the south-east."""

import math
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from delvekit.printables.drawing.path import Path, Point
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import icon
from delvekit.printables.sheet import Line, draw_line
from delvekit.printables.theme import Theme
from delvekit.printables.tiles.folds import Spot, raised
from delvekit.printables.tiles.nets import DOOR_FACE, DOOR_FOOT, Net, Panel, piece_net
from delvekit.printables.tiles.pieces import Piece

Surface = Callable[[float, float], Spot]  # from a panel's own points to the air above the table

_COURSES = 3
_ARROWHEAD = ((3.5, 0.0), (3.6, 2.2), (3.6, -2.2))  # each corner's distance and bearing from the line's end


def projected(spot: Spot) -> Point:
    x, y, up = spot
    return (x - y) * 0.866, (x + y) * 0.55 - up


def paste(picture: Picture, art: Picture, surface: Surface, clip: Path | None = None) -> None:
    """Put flat art on a flat surface of any slope, as we see it. Both pictures are measured in squares."""
    origin, along, down = (np.array(projected(surface(*at))) for at in ((0, 0), (1, 0), (0, 1)))
    # Any such view is a turn, a squash and another turn, which the singular value decomposition finds.
    last, (long, short), first = np.linalg.svd(np.column_stack([along - origin, down - origin]))
    squash = short / long * np.linalg.det(last) * np.linalg.det(first)
    squashed = Picture()
    turn = -math.degrees(math.atan2(first[0, 1], first[0, 0]))
    squashed.place(art, scale=float(long), turn=turn, squash=float(squash), clip=clip)
    picture.place(squashed, *origin.tolist(), turn=math.degrees(math.atan2(last[1, 0], last[0, 0])))


class Scene:
    """Draws in points, from far to near. Places are in squares, and `scale` is the printed length of one."""

    def __init__(self, theme: Theme, scale: float) -> None:
        self.theme, self.scale = theme, scale
        self.picture = Picture()
        self.origin = (0.0, 0.0)  # where on the table the next net's corner lies
        self._seen: list[Point] = []

    def project(self, spot: Spot) -> Point:
        x, y = projected((spot[0] + self.origin[0], spot[1] + self.origin[1], spot[2]))
        self._seen.append((x * self.scale, y * self.scale))
        return self._seen[-1]

    def centred(self, width: float, height: float) -> Picture:
        xs, ys = zip(*self._seen, strict=True)
        frame = Picture(width, height)
        frame.place(self.picture, (width - min(xs) - max(xs)) / 2, (height - min(ys) - max(ys)) / 2)
        return frame

    def tile(self, net: Net, lift: float = 0, tuck: float = 0, under: float = 0) -> None:
        """A piece with its walls lifted, its tabs tucked and its spare flaps turned under by these angles."""

        def nearness(panel: Panel) -> float:
            if panel.kind == "wall":
                return (2, 4, 4, 2)[panel.quarters]
            return {"tab": (5, 5, 1, 1)[panel.quarters], "open": -1}.get(panel.kind, 0)

        for panel in sorted(net.panels, key=nearness):
            if panel.kind == "waste" and lift:
                continue
            angle = {"wall": lift, "tab": lift, "open": -under}.get(panel.kind, 0)
            self._panel(panel, partial(raised, panel, lift=angle, tuck=tuck if panel.kind == "tab" else 0.0))

    def floor(self, piece: Piece) -> None:
        """A flat tile, with its walls as bands."""
        net = piece_net(piece, False)
        self.tile(net)
        for side, stretches in enumerate(piece.sides):
            rim = Panel("floor", net.outline[side], side, 0, 0)
            for wall in (stretch for stretch in stretches if stretch.kind == "wall"):
                band = Panel("wall", rim.point(wall.start, 0), side, wall.length, 0.15)
                self.picture.draw(
                    Path().polygon(self.project((*at, 0)) for at in band.corners), fill=self.theme.art.mortar
                )

    def patch(self, box: tuple[float, float, float, float], fill: str, *, edged: bool = False) -> None:
        """A rectangle that lies on the table, from its left, top, right and bottom."""
        left, top, right, bottom = box
        corners = ((left, top, 0), (right, top, 0), (right, bottom, 0), (left, bottom, 0))
        stroke = self.theme.art.line if edged else None
        self.picture.draw(Path().polygon(map(self.project, corners)), fill=fill, stroke=stroke, width=0.55)

    def callout(self, text: str, part: Spot, at: Spot) -> None:
        (x, y), ink = self.project(at), self.theme.page.ink
        self.picture.draw(Path().move(*self.project(part)).line(x, y), stroke=ink, width=0.5)
        self.picture.label(x, y + 5, text, 8, ink, "italic")

    def lines(self, net: Net) -> None:
        """The cuts and folds of a net that lies flat."""
        paths: dict[Line, Path] = {}
        for line, ends in net.lines:
            paths.setdefault(line, Path()).polyline(self.project((*end, 0)) for end in ends)
        for line, path in paths.items():
            self.picture.draw(path, stroke=self.theme.page.paper, width=1.2, rounded=False)
            draw_line(self.picture, path, line, self.theme, 1.6, sample=True)

    def door(self, width: float) -> None:
        """A door that stands on its feet."""
        self.patch((0, -DOOR_FOOT, width, DOOR_FOOT), self.theme.art.floor, edged=True)
        self._panel(Panel("door", (0, 0), 0, width, DOOR_FACE), lambda along, down: (along, 0, DOOR_FACE - down))

    def stress(self, spots: Iterable[Spot]) -> None:
        """The line that this step is about."""
        self.picture.draw(Path().polyline(map(self.project, spots)), stroke=self.theme.page.accent, width=1.8)

    def tape(self, corners: Iterable[Spot]) -> None:
        outline, colours = Path().polygon(map(self.project, corners)), self.theme.page
        self.picture.draw(outline, fill=colours.accent, opacity=0.4)
        self.picture.draw(outline, stroke=colours.accent, width=0.5)

    def scissors(self, at: Spot, towards: Spot) -> None:
        (x, y), (to_x, to_y) = self.project(at), self.project(towards)
        turn = math.degrees(math.atan2(to_y - y, to_x - x))
        self.picture.place(icon("mdi:content-cut", self.theme.page.accent), x, y, scale=13, turn=turn)

    def arrow(self, start: Spot, by: Spot, end: Spot) -> None:
        """An arrow that bends towards a point on its way."""
        first, middle, (x, y) = map(self.project, (start, by, end))
        angle, colour = math.atan2(y - middle[1], x - middle[0]), self.theme.page.accent
        self.picture.draw(Path().move(*first).curve(*middle, *middle, x, y), stroke=colour, width=1.4)
        head = [(x + far * math.cos(angle + off), y + far * math.sin(angle + off)) for far, off in _ARROWHEAD]
        self.picture.draw(Path().polygon(head), fill=colour)

    def _fill(self, outline: Path, colour: str | None) -> None:
        self.picture.draw(outline, fill=colour, stroke=self.theme.art.line, width=0.55)

    def _panel(self, panel: Panel, surface: Surface) -> None:
        def trace(*points: Point) -> list[Point]:
            return [self.project(surface(*point)) for point in points]

        art, length, depth = self.theme.art, panel.length, panel.depth
        corners = (a, b, _, d) = trace((0, 0), (length, 0), (length, depth), (0, depth))
        printed = (b[0] - a[0]) * (d[1] - a[1]) > (b[1] - a[1]) * (d[0] - a[0])  # else we see the paper's back
        fills = {
            "floor": art.floor,
            "lip": art.floor,
            "foot": art.floor,
            "wall": art.shadow,
            "door": art.shadow,
            "tongue": art.wood,
        }
        blank = self.theme.page.paper
        self.picture.draw(Path().polygon(corners), fill=fills.get(panel.kind, blank) if printed else blank)
        detail = Path()
        if panel.kind == "floor":
            for x in range(1, int(length)):
                detail.polyline(trace((x, 0), (x, depth)))
            for y in range(1, int(depth)):
                detail.polyline(trace((0, y), (length, y)))
        elif panel.kind == "wall" and printed:
            for course in range(_COURSES):
                top, foot = depth * course / _COURSES, depth * (course + 1) / _COURSES
                detail.polyline(trace((0, top), (length, top)))
                for joint in range(1 + course % 2, int(length * 4), 2):
                    detail.polyline(trace((joint / 4, top), (joint / 4, foot)))
        elif panel.kind == "door" and printed:
            half, spring = length / 2 - 0.25, depth / 2
            turns = [math.pi * step / 16 for step in range(17)]
            arch = [(length / 2 - half * math.cos(turn), spring - (spring - 0.15) * math.sin(turn)) for turn in turns]
            self._fill(Path().polygon(trace((0.25, depth), *arch, (length - 0.25, depth))), art.wood)
            for plank in arch[4:13:2]:
                detail.polyline(trace(plank, (plank[0], depth)))
        self.picture.draw(detail, stroke=art.mortar, width=0.35)
        self._fill(Path().polygon(corners), None)
