"""Tile sheets as a builder meets them: read the key, cut on the solid lines, and fold on the dashed ones.

This shares no code with the product. Lengths are in squares, with y up the page and z out of the printed side.
"""

import ctypes
import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import networkx as nx
import numpy as np
import pypdfium2
import shapely
from pypdfium2 import raw

KEY = {"cut": "cut", "fold up (valley)": "valley", "fold back (mountain)": "mountain"}
NEAR = 0.005  # of a square: about an eighth of a millimetre


class Pen(NamedTuple):
    """How a line looks. Lengths are in points, as printed."""

    colour: tuple
    width: float
    dash: tuple


class Word(NamedTuple):
    """One run of text."""

    text: str
    middle: np.ndarray
    start: np.ndarray
    up: np.ndarray
    size: float


@dataclass(eq=False)
class Panel:
    """Paper with no cut or fold across it."""

    shape: shapely.Polygon
    words: list
    arrows: list  # the way that each points

    def says(self, text):
        return any(word.text == text for word in self.words)


@dataclass
class Net:
    """Panels that still hang together after cutting. Each edge of `hinges` has a `kind` and two `ends`."""

    sheet: int
    hinges: nx.Graph

    def saying(self, text):
        return [panel for panel in self.hinges if panel.says(text)]

    def folded(self, root, degrees, first=None):
        """Hold `root` still, or move it by `first`, and bend every hinge by `degrees(panel)`, as its dash directs."""
        assert nx.is_tree(self.hinges), f"sheet {self.sheet}: a snip is missing, so the paper cannot fold"
        moves = {root: np.eye(4) if first is None else first}
        for held, panel in nx.bfs_edges(self.hinges, root):
            hinge = self.hinges[held][panel]
            angle = math.radians(degrees(panel)) * {"valley": 1, "mountain": -1}[hinge["kind"]]
            moves[panel] = moves[held] @ _bend(*hinge["ends"], panel.shape.centroid.coords[0], angle)
        return {panel: Folded(panel, move) for panel, move in moves.items()}


@dataclass
class Folded:
    """A panel in space."""

    panel: Panel
    move: np.ndarray

    def carry(self, points):
        return np.reshape(points, (-1, 2)) @ self.move[:3, :2].T + self.move[:3, 3]

    @cached_property
    def corners(self):
        return self.carry(shapely.get_coordinates(self.panel.shape))

    @property
    def facing(self):
        """The way that the printed side looks."""
        return self.move[:3, 2]

    @property
    def heights(self):
        return self.corners[:, 2].min(), self.corners[:, 2].max()

    @property
    def shadow(self):
        """What it covers of the table, seen from above."""
        return shapely.multipoints(self.corners[:, :2]).convex_hull


def _bend(start, end, towards, angle):
    """Turn about a line on the paper, so that a positive angle lifts the point `towards` to the printed side."""
    along = (end - start) / math.dist(start, end)
    out = np.array([-along[1], along[0]])
    out *= np.sign(out @ (towards - start))
    out, up = np.array([*out, 0]), np.array([0, 0, 1])
    move = np.eye(4)
    move[:3, :3] += (math.cos(angle) - 1) * (np.outer(out, out) + np.outer(up, up))
    move[:3, :3] += math.sin(angle) * (np.outer(up, out) - np.outer(out, up))
    move[:3, 3] = [*start, 0] - move[:3, :3] @ [*start, 0]
    return move


# Reading a page


@dataclass
class Marks:
    """What is drawn on a page, in points. A path's own points are read only when they are wanted."""

    words: list = field(default_factory=list)
    strokes: dict = field(default_factory=dict)  # paths by their pen
    darts: list = field(default_factory=list)  # the colour and path of each small filled shape


def _numbers(getter, item, kind, count):
    values = [kind() for _ in range(count)]
    getter(item, *values)
    return tuple(value.value for value in values)


def _objects(holder, count, get, outer):
    """Each object, with the transform of the forms that it lies in."""
    for index in range(count(holder)):
        item = get(holder, index)
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _objects(item, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, _matrix(item, outer))
        else:
            yield kind, item, outer


def _matrix(item, outer):
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, own)
    return pypdfium2.PdfMatrix.from_raw(own).multiply(outer)


def _pen(item, matrix):
    scale, count = math.hypot(matrix.a, matrix.b), raw.FPDFPageObj_GetDashCount(item)
    dash = (ctypes.c_float * count)()
    raw.FPDFPageObj_GetDashArray(item, dash, count)
    (width,) = _numbers(raw.FPDFPageObj_GetStrokeWidth, item, ctypes.c_float, 1)
    colour = _numbers(raw.FPDFPageObj_GetStrokeColor, item, ctypes.c_uint, 4)
    return Pen(colour, round(width * scale, 2), tuple(round(length * scale, 1) for length in dash))


def _word(item, outer, text_page):
    letters, matrix = (ctypes.c_ushort * 500)(), _matrix(item, outer)
    length = raw.FPDFTextObj_GetText(item, text_page, letters, ctypes.sizeof(letters))
    text = bytes(letters)[:length].decode("utf-16-le").strip("\0 ")
    left, bottom, right, top = _numbers(raw.FPDFPageObj_GetBounds, item, ctypes.c_float, 4)
    (size,) = _numbers(raw.FPDFTextObj_GetFontSize, item, ctypes.c_float, 1)
    middle, scale = outer.on_point((left + right) / 2, (bottom + top) / 2), math.hypot(matrix.c, matrix.d)
    up = np.array([matrix.c, matrix.d]) / scale
    return Word(text, np.array(middle), np.array([matrix.e, matrix.f]), up, size * scale)


def _marks(page):
    marks, text_page = Marks(), page.get_textpage()
    for kind, item, outer in _objects(page, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, pypdfium2.PdfMatrix()):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            marks.words.append(_word(item, outer, text_page))
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            filled, stroked = _numbers(raw.FPDFPath_GetDrawMode, item, ctypes.c_int, 2)
            if stroked and not filled:
                matrix = _matrix(item, outer)
                marks.strokes.setdefault(_pen(item, matrix), []).append((item, matrix))
            elif not stroked and raw.FPDFPath_CountSegments(item) == 5:
                colour = _numbers(raw.FPDFPageObj_GetFillColor, item, ctypes.c_uint, 4)
                marks.darts.append((colour, (item, _matrix(item, outer))))
    return marks


def _segments(path):
    """The straight strokes of a path, as pairs of points on the page."""
    item, matrix = path
    found, last = [], None
    for index in range(raw.FPDFPath_CountSegments(item)):
        step = raw.FPDFPath_GetPathSegment(item, index)
        point = matrix.on_point(*_numbers(raw.FPDFPathSegment_GetPoint, step, ctypes.c_float, 2))
        if raw.FPDFPathSegment_GetType(step) == raw.FPDF_SEGMENT_LINETO and point != last:
            found.append((last, point))
        last = point
    return np.reshape(found, (-1, 2, 2))


def _key(marks):
    """The pen and the path of each sample in the key: the lone stroke that ends just before its meaning."""
    lone = [
        (pen, path, _segments(path))
        for pen, paths in marks.strokes.items()
        for path in paths
        if raw.FPDFPath_CountSegments(path[0]) == 2
    ]
    return {
        KEY[word.text]: (pen, path)
        for word in marks.words
        if word.text in KEY
        for pen, path, ends in lone
        if np.linalg.norm(ends - word.start, axis=2).min() < 8
    }


def _arrows(marks, ink):
    """The place and heading of each arrowhead: four corners, of which one is a notch behind the tip."""
    for colour, path in marks.darts:
        if colour == ink and len(corners := _segments(path)[:, 0]) == 4:
            hull = shapely.multipoints(corners).convex_hull
            for index, corner in enumerate(corners):
                if shapely.contains_xy(hull, *corner):
                    heading = corners[index - 2] - corner
                    yield corner, heading / np.linalg.norm(heading)


# Cutting it up


def _snapped(segments):
    """Make coordinates equal where only the PDF's rounding parts them."""
    segments = segments.copy()
    for values in (segments[..., 0], segments[..., 1]):
        ordered = np.unique(values)
        firsts = ordered[np.diff(ordered, prepend=-np.inf) > NEAR / 2]
        values[...] = firsts[np.searchsorted(firsts, values, side="right") - 1]
    return segments


class Sheet:
    """One page: its `pens` by their meaning, its `cuts`, and the `nets` that it falls into."""

    def __init__(self, page, number, square):
        marks = _marks(page)
        key = _key(marks)
        self.number, self.size = number, page.get_size()
        self.pens = {kind: pen for kind, (pen, _) in key.items()}
        drawn = [
            (kind, segment / square)
            for kind, (pen, sample) in key.items()
            for path in marks.strokes[pen]
            if path is not sample
            for segment in _segments(path)
        ]
        self.nets = []
        if drawn:
            kinds = np.array([kind for kind, _ in drawn])
            strokes = shapely.linestrings(_snapped(np.array([segment for _, segment in drawn])))
            lines = {kind: shapely.union_all(strokes[kinds == kind]) for kind in key}
            words = [word._replace(middle=word.middle / square, start=word.start / square) for word in marks.words]
            arrows = [(at / square, heading) for at, heading in _arrows(marks, self.pens["cut"].colour)]
            self.cuts = lines.pop("cut")
            self.nets = self._nets(_panels(strokes, words, arrows), lines)

    def _nets(self, panels, folds):
        graph, shapes = nx.Graph(), [panel.shape for panel in panels]
        graph.add_nodes_from(panels)
        pairs = [(a, b) for a, b in shapely.STRtree(shapes).query(shapes, predicate="touches").T if a < b]
        borders = [shapes[a].intersection(shapes[b]) for a, b in pairs]
        for kind, lines in folds.items():
            assert not lines.intersection(self.cuts).length, f"sheet {self.number}: a {kind} fold lies on a cut"
            hinged = 0
            for (a, b), shared in zip(pairs, shapely.intersection(borders, lines), strict=True):
                if shared.length:
                    runs = [part for part in shapely.get_parts(shared) if part.length]  # not where it only touches
                    ends = np.reshape(shapely.total_bounds(runs), (2, 2))
                    assert math.dist(*ends) < shared.length + NEAR, f"sheet {self.number}: a fold has a gap"
                    assert math.dist(*ends) > shared.length - NEAR, f"sheet {self.number}: a snip is missing"
                    graph.add_edge(panels[a], panels[b], kind=kind, ends=ends)
                    hinged += shared.length
            assert lines.length - hinged < NEAR, f"sheet {self.number}: a {kind} fold frees no panel"
        parts = nx.connected_components(graph)
        return [Net(self.number, graph.subgraph(part).copy()) for part in parts]


def _panels(strokes, words, arrows):
    panels = []
    places = np.array([word.middle for word in words]).T
    for shape in shapely.get_parts(shapely.polygonize([shapely.union_all(strokes)])):
        inside = [words[index] for index in np.flatnonzero(shapely.contains_xy(shape, *places))]
        panels.append(Panel(shape, inside, [heading for at, heading in arrows if shapely.contains_xy(shape, *at)]))
    return panels


def read_sheets(pdf, square):
    """Every page of a PDF, in which a square should measure `square` points."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [Sheet(page, number, square) for number, page in enumerate(document, 1)]
