"""The signs for features, traps and stairs between levels: a plaque with notched corners, which no token has."""

from functools import cache

from delvekit.layouts.geometry import cell_shape
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Level, Marker, MarkerKind
from delvekit.layouts.tags import chosen_icons
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import has_icon, icon
from delvekit.printables.theme import Theme, blend

SIGN_KINDS: tuple[MarkerKind, ...] = ("feature", "trap", "stairs")
_NOTCH = 0.17
_INSET = 0.05


def signed(level: Level) -> list[Marker]:
    return [marker for marker in level.markers if marker.kind in SIGN_KINDS]


def sign_icon(marker: Marker) -> str:
    """The icon that a tag such as `icon:anvil` chooses, or else the one for the marker's name, or else its kind's."""
    chosen = chosen_icons(marker)
    return next(filter(has_icon, (*chosen, "-".join(marker.name.lower().split()))), marker.kind)


def sign_name(marker: Marker) -> str:
    """What a legend calls it."""
    name = marker.name or marker.kind
    return name.replace("-", " ").capitalize() if name.islower() else name


def sign_face(marker: Marker, theme: Theme) -> Picture:
    """The sign on one square, centred on the origin."""
    return _plaque(sign_icon(marker), 1, 1, marker.blocks, marker.hidden, theme)


def sign_picture(marker: Marker, theme: Theme) -> Picture:
    """The sign over the marker's squares, in table coordinates."""
    picture, cells = Picture(), set(marker.cells)
    left, top, right, bottom = bounds(cells)
    if len(cells) == (right - left) * (bottom - top):
        plaque = _plaque(sign_icon(marker), right - left, bottom - top, marker.blocks, marker.hidden, theme)
        picture.place(plaque, (left + right) / 2, (top + bottom) / 2)
        return picture
    outline = Path().geometry(cell_shape(cells).buffer(-_INSET, join_style="mitre"))
    figure = icon(sign_icon(marker), _plate(picture, outline, marker.blocks, marker.hidden, theme))
    for x, y in marker.cells:
        picture.place(figure, x + 0.5, y + 0.5, scale=0.62)
    return picture


def notched(width: float, height: float, notch: float) -> Path:
    """A rectangle about the origin, with a round bite out of each corner."""
    path, x, y = Path(), width / 2, height / 2
    for index, corner in enumerate(((-x, -y), (x, -y), (x, y), (-x, y))):
        path.arc(*corner, notch, 90 + 90 * index, 90 * index, joined=index > 0)
    return path.close()


@cache
def _plaque(name: str, width: int, height: int, blocks: bool, hidden: bool, theme: Theme) -> Picture:
    plaque = Picture(shared=True)
    colour = _plate(plaque, notched(width - 2 * _INSET, height - 2 * _INSET, _NOTCH), blocks, hidden, theme)
    plaque.place(icon(name, colour), scale=min(0.66 * min(width, height), 1.6))
    return plaque


def _plate(picture: Picture, outline: Path, blocks: bool, hidden: bool, theme: Theme) -> str:
    """Solid if it blocks its squares, pale if not, and broken if it is hidden. Gives the colour for its icon."""
    accent, paper = theme.page.accent, theme.page.paper
    if hidden:
        picture.draw(outline, fill=paper, stroke=accent, width=0.075, dash=(0.13, 0.1), rounded=False)
        return blend(accent, paper, 0.15)
    picture.draw(outline, fill=accent if blocks else blend(paper, accent, 0.13), stroke=accent, width=0.055)
    return paper if blocks else accent
