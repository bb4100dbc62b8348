"""What is printed on each panel of a net: the art, the labels and the hints. Lengths are in squares."""

from collections.abc import Sequence
from zlib import crc32

from delvekit.layouts.geometry import clear_of_wall
from delvekit.layouts.model import Cell, Level, SpaceKind
from delvekit.printables.art import FloorArt, door_face, wall_face
from delvekit.printables.drawing.fonts import Font, text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.icons import icon
from delvekit.printables.paper import PrintOptions
from delvekit.printables.sheet import shortened
from delvekit.printables.tiles.nets import Panel
from delvekit.printables.tiles.pieces import WALL, DoorPiece, Piece, Stretch

# A label always comes with one of these words, since C and c, or S and s, look alike on their own.
KIND_WORDS: dict[SpaceKind, str] = {"chamber": "room", "corridor": "passage", "entry": "stairs"}
_BLEED = 0.09  # of masonry onto a tab, so that a fold slightly off its line shows no white
_FLAT_WALL = 0.1
_SMALL = 6.5


def _clutter(level: Level) -> dict[Cell, int]:
    """How much a badge would hide in each square that is not plain floor."""
    clutter = {cell: 2 if area.passable else 6 for area in level.terrain for cell in area.cells}
    clutter |= {cell: 4 + marker.blocks for marker in level.markers_of("dressing") for cell in marker.cells}
    for space in level.spaces:
        clutter |= {
            cell: 7 for cell, clear in zip(space.cells, clear_of_wall(space, space.cells), strict=True) if not clear
        }
    return clutter


class Faces:
    """Draws the panels of one dungeon's nets, each in its own frame."""

    def __init__(self, levels: Sequence[Level], pieces: Sequence[Piece], options: PrintOptions) -> None:
        self.theme, self.colours = options.theme, options.theme.page
        self.point = 1 / options.square
        self.flat = options.walls != "folded"
        self.floors = [FloorArt(level, options.theme) for level in levels]
        self.clutter = [_clutter(level) for level in levels]
        self.names = {(piece.level, piece.label): f"{KIND_WORDS[piece.kind]} {piece.label}" for piece in pieces}

    def face(self, item: Piece | DoorPiece, panel: Panel) -> Picture:
        picture = Picture(panel.length, panel.depth, joints=1 if panel.kind in ("tab", "tongue") else 0)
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
        else:
            self._joint(picture, panel.kind == "tongue", self.names[item.level, panel.neighbour])
        return picture

    def _words(self, picture: Picture, x: float, y: float, text: str, size: float, font: Font, room: float) -> None:
        colour = self.colours.ink if font == "bold" else self.colours.faint
        picture.label(x, y, shortened(text, font, size, room / self.point), size * self.point, colour, font)

    def _floor(self, picture: Picture, piece: Piece) -> None:
        outline = Path().rect(piece.x, piece.y, piece.width, piece.height)
        picture.place(self.floors[piece.level].picture(piece.cells), -piece.x, -piece.y, clip=outline)
        corners = Panel("floor", (0, 0), 0, piece.width, piece.height).corners
        for side, stretches in enumerate(piece.sides):
            rim, walls = Picture(), Path()
            for stretch in stretches:
                if stretch.kind != "wall":
                    name = self.names[piece.level, stretch.neighbour]
                    # Over the middle of a square, where it hides no grid line.
                    rim.place(self._signpost(name), self._signed_step(piece, side, stretch) + 0.5)
                elif self.flat:
                    walls.rect(stretch.start, 0, stretch.length, _FLAT_WALL)
            rim.draw(walls, fill=self.theme.art.mortar)
            picture.place(rim, *corners[side], turn=90 * side)
        x, y = self._quiet_cell(piece)
        picture.place(self._badge(piece), x - piece.x + 0.5, y - piece.y + 0.5)

    def _signed_step(self, piece: Piece, side: int, stretch: Stretch) -> int:
        """The square along a side that takes a stretch's signpost: the plainest, and then the nearest its middle."""
        clutter, rim, middle = (
            self.clutter[piece.level],
            piece.rect.rim(side),
            stretch.start + (stretch.length - 1) // 2,
        )
        steps = range(stretch.start, stretch.start + stretch.length)
        return min(steps, key=lambda step: (clutter.get(rim[step][0], 0), abs(step - middle)))

    def _quiet_cell(self, piece: Piece) -> Cell:
        """The first cell from the north-west that is plain floor, and best of all has no signpost."""
        signed = {
            piece.rect.rim(side)[self._signed_step(piece, side, stretch)][0]
            for side, stretches in enumerate(piece.sides)
            for stretch in stretches
            if stretch.kind != "wall"
        }
        clutter = self.clutter[piece.level]
        return min(piece.cells, key=lambda at: clutter.get(at, 0) + (at in signed))

    def _plate(self, picture: Picture, outline: Path) -> None:
        picture.draw(outline, fill=self.theme.art.floor, stroke=self.theme.art.grid, width=0.4 * self.point)

    def _badge(self, piece: Piece) -> Picture:
        """The piece's own label and its north arrow, centred on the origin."""
        badge, ink = Picture(), self.colours.ink
        self._plate(badge, Path().rect(-0.31, -0.17, 0.62, 0.34, 0.04))
        self._words(badge, -0.075, -0.1, KIND_WORDS[piece.kind], _SMALL, "regular", 0.45)
        self._words(badge, -0.075, 0.055, piece.label, 11, "bold", 0.44)
        badge.draw(Path().polygon([(0.22, -0.13), (0.27, 0.01), (0.22, -0.02), (0.17, 0.01)]), fill=ink)
        self._words(badge, 0.22, 0.08, "N", _SMALL, "bold", 0.2)
        return badge

    def _signpost(self, name: str) -> Picture:
        """A neighbour's label, just inside the edge that runs along y = 0, with an arrow towards it."""
        sign = Picture()
        width = min(0.8, text_width(name, "regular", _SMALL) * self.point + 0.08)
        self._plate(sign, Path().rect(-width / 2, 0.075, width, 0.135, 0.03))
        sign.draw(Path().polygon([(0, 0.02), (0.05, 0.075), (-0.05, 0.075)]), fill=self.colours.faint)
        self._words(sign, 0, 0.135, name, _SMALL, "regular", 0.78)
        return sign

    def _tab(self, picture: Picture) -> None:
        middle, room = (picture.width + _BLEED) / 2, picture.width - _BLEED
        self._words(picture, middle, 0.2, "tab", 8, "bold", room)
        self._words(picture, middle, 0.33, "tape behind", _SMALL, "regular", room)
        self._words(picture, middle, 0.43, "the next wall", _SMALL, "regular", room)
        self._scissors(picture, picture.width - 0.13, picture.height - 0.1, 180)

    def _joint(self, picture: Picture, tongue: bool, name: str) -> None:
        middle, level, room = picture.width / 2, picture.height / 2, picture.width - 0.06
        if tongue:
            picture.draw(Path().rect(0, 0, picture.width, picture.height), fill=self.colours.tint)
            # Floor colour runs on a little, in case the neighbour does not quite meet this piece.
            picture.draw(Path().rect(0, picture.height - _BLEED, picture.width, _BLEED), fill=self.theme.art.floor)
            self._words(picture, middle, level - 0.1, "tongue: slide under", _SMALL, "regular", room)
            self._words(picture, middle, level + 0.04, name, 8, "bold", room)
        else:
            self._words(picture, middle, level, "fold under", 8, "regular", room)
        if picture.height == WALL:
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
        middle, level = panel.length / 2, panel.depth / 2
        if panel.kind == "door":
            picture.place(door_face(door.kind, panel.length, panel.depth, self.theme))
        elif panel.kind == "tab":
            self._words(picture, middle, level, "tape to the foot", _SMALL, "regular", panel.length)
        else:
            picture.draw(Path().rect(0, 0, panel.length, panel.depth), fill=self.colours.tint)
            self._words(picture, middle, level - 0.06, "foot", 8, "bold", panel.length)
            place = " to ".join(door.between) or "spare"
            self._words(picture, middle, level + 0.08, place, _SMALL, "regular", panel.length)

    def _scissors(self, picture: Picture, x: float, y: float, turn: float) -> None:
        """Beside the mouth of a snip, on paper that is hidden once the piece is built."""
        picture.place(icon("mdi:content-cut", self.colours.ink), x, y, scale=0.13, turn=turn)
