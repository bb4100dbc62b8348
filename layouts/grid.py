"""Small sums on cells and edges."""

from collections.abc import Container, Iterable

from delvekit.layouts.model import Cell, Edge

SIDES: tuple[Cell, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))  # north, east, south, west


def block(x: int, y: int, width: int, height: int) -> list[Cell]:
    """The cells of a rectangle, row by row."""
    return [(x + across, y + down) for down in range(height) for across in range(width)]


def bounds(cells: Iterable[Cell]) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of the rectangle round these cells, as grid lines."""
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs) + 1, max(ys) + 1


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def edge(a: Cell, b: Cell) -> Edge:
    """The one spelling of the edge between two neighbours: the northern or western cell first."""
    return (a, b) if a < b else (b, a)


def edge_ends(between: Edge) -> tuple[Cell, Cell]:
    """The two grid corners that an edge runs between, the northern or western one first."""
    (ax, _), (x, y) = edge(*between)
    return (x, y), ((x + 1, y) if ax == x else (x, y + 1))


def span(edges: Iterable[Edge]) -> tuple[Cell, Cell]:
    """The two ends of a straight run of edges, such as a doorway."""
    corners = [corner for between in edges for corner in edge_ends(between)]
    return min(corners), max(corners)


def flood(starts: Iterable[Cell], within: Container[Cell]) -> set[Cell]:
    """The starts, and all that can be reached from them by side steps within a set of cells."""
    queue = list(starts)
    reached = set(queue)
    for cell in queue:
        for other in neighbours(cell):
            if other in within and other not in reached:
                reached.add(other)
                queue.append(other)
    return reached


def side_of(inside: Cell, outside: Cell) -> int:
    """Which wall an edge is in, counting clockwise from north."""
    return SIDES.index((outside[0] - inside[0], outside[1] - inside[1]))


def column_name(index: int) -> str:
    """From 0: a to z, and then aa, ab and so on."""
    rounds, letter = divmod(index, 26)
    return (column_name(rounds - 1) if rounds else "") + chr(ord("a") + letter)


def grid_reference(cell: Cell, among: Iterable[Cell]) -> str:
    """Such as `b3`: the column and row of a square, counted from the north-west of its room or passage."""
    left, top, _, _ = bounds(among)
    return f"{column_name(cell[0] - left)}{cell[1] - top + 1}"
