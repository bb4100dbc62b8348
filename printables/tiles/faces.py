"""What is printed on each panel of a net: the art, the labels and the hints. Lengths are in squares."""

from collections.abc import Sequence
from functools import cache
from zlib import crc32

from delvekit.layouts.grid import block, column_name
from delvekit.layouts.model import Level, SpaceKind
from delvekit.layouts.pieces import COMPASS
from delvekit.printables.art import FloorArt, door_face, wall_face
from delvekit.printables.drawing.fonts import Font, text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import icon
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import shortened
from delvekit.printables.theme import Theme
from delvekit.printables.tiles.nets import Panel
from delvekit.printables.tiles.pieces import LIP, DoorPiece, Piece, Stretch

# A label always comes with one of these words, since C and c, or S and s, look alike on their own.
KIND_WORDS: dict[SpaceKind, str] = {"chamber": "room", "corridor": "passage", "entry": "stairs"}
_BLEED = 0.09  # of masonry onto a tab, so that a fold slightly off its line shows no white
_FLAT_WALL = 0.14
_SMALL = 6.5


def _signed_wall(piece: Piece) -> tuple[int, Stretch] | None:
    """The wall that bears the piece's name: the longest, and of equals the northern."""
    walls = [(side, stretch) for side in range(4) for stretch in piece.sides[side] if stretch.kind == "wall"]
    return max(walls, key=lambda wall: min(wall[1].length, 2), default=None)


@cache
def _grid_mark(text: str, point: float, theme: Theme) -> Picture:
    mark = Picture(shared=True)
    mark.draw(Path().rect(-0.09, -0.08, 0.18, 0.16, 0.03), fill=theme.art.floor)
    mark.label(0, -0.005, text, 8 * point, theme.page.ink)
    return mark


def floor_outline(piece: Piece) -> Path:
    """With its lips, on the table."""
    north, east, south, west = (LIP if side in piece.lips else 0.0 for side in range(4))
    return Path().rect(piece.x - west, piece.y - north, piece.width + west + east, piece.height + north + south)


class Faces:
    """Draws the panels of one dungeon's nets, each in its own frame."""

    tab_chore, tab_hint = "clips", "clip behind"

    def __init__(self, levels: Sequence[Level], pieces: Sequence[Piece], options: PrintOptions) -> None:
        self.theme, self.colours = options.theme, options.theme.page
        self.point = 1 / options.square
        self.flat = options.walls != "folded"
        self.floors = [FloorArt(level, options.theme) for level in levels]
        self.names = {(piece.level, piece.label): f"{KIND_WORDS[piece.kind]} {piece.label}" for piece in pieces}

    def face(self, item: Piece | DoorPiece, panel: Panel) -> Picture:
        picture = Picture(panel.length, panel.depth)
        if isinstance(item, DoorPiece):
            self._door(picture, item, panel)
        elif panel.kind == "floor":
            self._floor(picture, item)
        elif panel.kind == "waste":
            self._waste(picture)
        elif panel.kind in ("wall", "flap", "tab"):
            seed = crc32(f"{item.label}{panel.origin}".encode())
            length = _BLEED if panel.kind == "tab" else panel.length
            natural = self.floors[item.level].is_cave((item.x, item.y))
            picture.place(wall_face(length, panel.depth, self.theme, seed, natural=natural))
            if panel.kind == "tab":
                self._tab(picture)
        elif panel.kind != "lip":  # which the floor runs on to
            self._joint(picture, panel.kind == "tongue", self.names[item.level, panel.neighbour])
        return picture

    def lettering(self, piece: Piece) -> Picture:
        """The piece's name and grid letters, from its floor's corner. They are on the walls, off the floor."""
        picture, corners = Picture(), Panel("floor", (0, 0), 0, piece.width, piece.height).corners
        name, signed = self.names[piece.level, piece.label], _signed_wall(piece)
        for side, stretches in enumerate(piece.sides):
            rim = Picture()
            for stretch in (stretch for stretch in stretches if stretch.kind == "wall"):
                if self.flat:
                    rim.draw(Path().rect(stretch.start, 0, stretch.length, _FLAT_WALL), fill=self.theme.art.mortar)
                elif piece.kind != "entry":
                    self._grid_marks(rim, piece, side, stretch)
                if (side, stretch) == signed:
                    self._sign(rim, stretch, f"{name if stretch.length > 1 else piece.label} · {COMPASS[side]}")
            picture.place(rim, *corners[side], turn=90 * side)
        if not signed:
            self._words(picture, 0.5, 0.1, f"{name} · north", _SMALL, "regular", 0.98)
        return picture

    def _grid_marks(self, rim: Picture, piece: Piece, side: int, stretch: Stretch) -> None:
        for step, ((x, y), _) in list(enumerate(piece.rect.rim(side)))[stretch.start :][: stretch.length]:
            text = str(y - piece.origin[1] + 1) if side % 2 else column_name(x - piece.origin[0])
            rim.place(_grid_mark(text, self.point, self.theme), step + 0.5, -0.62)

    def _sign(self, rim: Picture, wall: Stretch, words: str) -> None:
        middle, room = wall.start + wall.length / 2, wall.length - 0.04
        if self.flat:
            text = shortened(words, "bold", _SMALL, room / self.point)
            rim.label(middle, _FLAT_WALL / 2 + 0.008, text, _SMALL * self.point, self.colours.paper)
            return
        size = 9
        width = min(room, text_width(words, "bold", size) * self.point + 0.14)
        self._plate(rim, Path().rect(middle - width / 2, -0.44, width, 0.24, 0.04))
        self._words(rim, middle, -0.32, words, size, "bold", room)

    def _words(self, picture: Picture, x: float, y: float, text: str, size: float, font: Font, room: float) -> None:
        colour = self.colours.ink if font == "bold" else self.colours.faint
        picture.label(x, y, shortened(text, font, size, room / self.point), size * self.point, colour, font)

    def _floor(self, picture: Picture, piece: Piece) -> None:
        """A lip is printed as the floor that it will lie on."""
        north, east, south, west = (int(side in piece.lips) for side in range(4))
        cells = block(piece.x - west, piece.y - north, piece.width + west + east, piece.height + north + south)
        picture.place(self.floors[piece.level].picture(cells), -piece.x, -piece.y, clip=floor_outline(piece))

    def _plate(self, picture: Picture, outline: Path) -> None:
        picture.draw(outline, fill=self.theme.art.floor, stroke=self.theme.art.grid, width=0.4 * self.point)

    def _tab(self, picture: Picture) -> None:
        middle, room = (picture.width + _BLEED) / 2, picture.width - _BLEED
        self._words(picture, middle, 0.2, "tab", 8, "bold", room)
        self._words(picture, middle, 0.33, self.tab_hint, _SMALL, "regular", room)
        self._words(picture, middle, 0.43, "the next wall", _SMALL, "regular", room)
        self._scissors(picture, picture.width - 0.13, picture.height - 0.1, 180)

    def _joint(self, picture: Picture, tongue: bool, name: str) -> None:
        middle, level, room = picture.width / 2, picture.height / 2, picture.width - 0.06
        if tongue:
            picture.draw(Path().rect(0, 0, picture.width, picture.height), fill=self.colours.tint)
            # Floor colour runs on a little, in case the neighbour does not quite meet this piece.
            picture.draw(Path().rect(0, picture.height - _BLEED, picture.width, _BLEED), fill=self.theme.art.floor)
            self._words(picture, middle, level - 0.1, "tongue: lay flat, under", _SMALL, "regular", room)
            self._words(picture, middle, level + 0.04, name, 8, "bold", room)
        else:
            self._words(picture, middle, level, "fold under", 8, "regular", room)
        for x in (0.1, picture.width - 0.1):
            self._scissors(picture, x, 0.12, 90)

    def _waste(self, picture: Picture) -> None:
        hatching, width, height = Path(), picture.width, picture.height
        for step in range(1, round((width + height) * 12)):
            reach = step / 12
            hatching.segment(min(reach, width), max(0, reach - width), max(0, reach - height), min(reach, height))
        picture.draw(hatching, stroke=self.colours.rule, width=0.4 * self.point)
        picture.draw(Path().rect(width / 2 - 0.18, height / 2 - 0.07, 0.36, 0.14, 0.03), fill=self.colours.paper)
        self._words(picture, width / 2, height / 2, "cut off", _SMALL, "regular", width)

    def _door(self, picture: Picture, door: DoorPiece, panel: Panel) -> None:
        if panel.kind == "door":
            picture.place(door_face(door.kind, panel.length, panel.depth, self.theme))
        else:
            picture.draw(Path().rect(0, 0, panel.length, panel.depth), fill=self.theme.art.floor)
            self._words(picture, panel.length / 2, panel.depth / 2, door.label or "foot", _SMALL, "regular", 0.8)

    def _scissors(self, picture: Picture, x: float, y: float, turn: float) -> None:
        """Beside the mouth of a snip, on paper that is hidden once the piece is built."""
        picture.place(icon("mdi:content-cut", self.colours.ink), x, y, scale=0.13, turn=turn)
