"""What is printed on a set's pieces: a label, the arrow and flap numbers, but no neighbours. Lengths are in squares."""

from delvekit.layouts.geometry import clear_of_wall
from delvekit.layouts.model import Cell, SetPiece
from delvekit.layouts.tile_sets import TileSet
from delvekit.printables.art.terrain import Patch, patch_picture
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.paper import PrintOptions
from delvekit.printables.tiles import TilePlan
from delvekit.printables.tiles.faces import Faces, floor_outline
from delvekit.printables.tiles.nets import Panel
from delvekit.printables.tiles.pieces import DoorPiece, Piece


class SetFaces(Faces):
    tab_chore, tab_hint = "joints", "tape behind"  # they are made once, and stay folded

    def __init__(self, tile_set: TileSet, plan: TilePlan, options: PrintOptions) -> None:
        super().__init__(plan.levels, plan.pieces, options)
        self.kinds = [piece for piece, _ in tile_set.stock]
        self.names = {(part.level, part.label): part.label for part in plan.pieces}
        self.levels = plan.levels
        self._arts: dict[int, Picture] = {}

    def art(self, number: int) -> Picture:
        """The floor of one kind of piece, with no lettering. All its copies share it."""
        if number not in self._arts:
            piece, level = self.kinds[number], self.floors[number]
            cells = tuple((x, y) for x in range(piece.width) for y in range(piece.height))
            floor, art = level.picture(cells), Picture(piece.width, piece.height, shared=True)
            if piece.shows == "bridge":
                floor.place(patch_picture(Patch("bridge", True, cells), self.theme, False))
            art.place(floor, clip=Path().rect(0, 0, piece.width, piece.height))
            self._arts[number] = art
        return self._arts[number]

    def face(self, item: Piece | DoorPiece, panel: Panel) -> Picture:
        picture = super().face(item, panel)
        if panel.kind == "flap":
            self._number(picture, panel.length / 2, 0.2, panel.neighbour)
        return picture

    def _floor(self, picture: Picture, piece: Piece) -> None:
        lips = Picture()
        lips.draw(floor_outline(piece), fill=self.theme.art.floor)
        lips.place(self.art(piece.level))
        picture.place(lips, -piece.x, -piece.y, clip=floor_outline(piece))

    def lettering(self, piece: Piece) -> Picture:
        picture, kind = Picture(), self.kinds[piece.level]
        floor = Panel("floor", (0, 0), 0, piece.width, piece.height)
        for side, stretches in enumerate(piece.sides):
            rim = Panel("floor", floor.corners[side], side, 0, 0)
            for stretch in stretches:
                if stretch.kind == "flap":
                    self._number(picture, *rim.point(stretch.start + 0.5, 0.27), stretch.neighbour)
        if kind.kind == "overlay":
            picture.place(self._caption(kind, piece), piece.width / 2, piece.height - 0.11)
        else:
            x, y = self._quiet_cell(piece)
            picture.place(self._badge(piece), x - piece.x + 0.5, y - piece.y + 0.6)
        return picture

    def _quiet_cell(self, piece: Piece) -> Cell:
        """The first square from the north-west that is plain floor, and best of all has no flap's number."""
        level = self.levels[piece.level]
        solid = {cell for area in level.terrain for cell in area.cells}
        clear = dict(zip(piece.cells, clear_of_wall(level.spaces[0], piece.cells), strict=True))
        numbered = {
            piece.rect.rim(side)[stretch.start][0]
            for side, stretches in enumerate(piece.sides)
            for stretch in stretches
            if stretch.kind == "flap"
        }
        return min(piece.cells, key=lambda cell: (cell in solid or not clear[cell], cell in numbered))

    def _number(self, picture: Picture, x: float, y: float, number: str) -> None:
        self._plate(picture, Path().circle(x, y, 0.115))
        self._words(picture, x, y, number, 10, "bold", 0.3)

    def _arrow(self, picture: Picture, x: float, half: float) -> None:
        corners = [(x, -half), (x + 0.65 * half, half), (x, 0.55 * half), (x - 0.65 * half, half)]
        picture.draw(Path().polygon(corners), fill=self.colours.ink)

    def _badge(self, piece: Piece) -> Picture:
        badge, width = Picture(), min(0.9, text_width(piece.label, "bold", 11) * self.point + 0.29)
        self._plate(badge, Path().rect(-width / 2, -0.13, width, 0.26, 0.04))
        self._words(badge, -0.08, 0, piece.label, 11, "bold", 0.7)
        self._arrow(badge, width / 2 - 0.11, 0.085)
        return badge

    def _caption(self, kind: SetPiece, part: Piece) -> Picture:
        """A slim badge along an overlay's edge, which leaves its picture clear."""
        caption, words = Picture(), f"{part.label} {kind.name}"
        width = min(part.width - 0.08, text_width(words, "bold", 6.5) * self.point + 0.21)
        self._plate(caption, Path().rect(-width / 2, -0.07, width, 0.14, 0.03))
        self._words(caption, -0.05, 0, words, 6.5, "bold", width - 0.17)
        self._arrow(caption, width / 2 - 0.07, 0.048)
        return caption
