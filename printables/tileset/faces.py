"""What is printed on a set's pieces: a label, the arrow and flap numbers, but no neighbours. Lengths are in squares."""

from delvekit.layouts.model import SetPiece
from delvekit.layouts.tile_sets import TileSet
from delvekit.printables.art.terrain import Patch, patch_picture
from delvekit.printables.drawing.fonts import text_width
from delvekit.printables.drawing.path import Path
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.paper import PrintOptions
from delvekit.printables.tiles import TilePlan
from delvekit.printables.tiles.faces import Faces
from delvekit.printables.tiles.nets import Panel
from delvekit.printables.tiles.pieces import DoorPiece, Piece, Stretch


class SetFaces(Faces):
    def __init__(self, tile_set: TileSet, plan: TilePlan, options: PrintOptions) -> None:
        super().__init__(plan.levels, plan.pieces, options)
        self.kinds = [piece for piece, _ in tile_set.stock]
        self.names = {(part.level, part.label): part.label for part in plan.pieces}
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
        elif isinstance(item, DoorPiece) and panel.kind == "door":
            self._plate(picture, Path().rect(0.05, 0.05, 0.1 + 0.08 * len(item.between[0]), 0.16, 0.03))
            self._words(picture, 0.1 + 0.04 * len(item.between[0]), 0.13, item.between[0], 7, "bold", 0.5)
        return picture

    def _floor(self, picture: Picture, piece: Piece) -> None:
        picture.place(self.art(piece.level), -piece.x, -piece.y, clip=Path().rect(*piece.rect))
        floor, kind = Panel("floor", (0, 0), 0, piece.width, piece.height), self.kinds[piece.level]
        for side, stretches in enumerate(piece.sides):
            rim = Panel("floor", floor.corners[side], side, 0, 0)
            for stretch in stretches:
                if stretch.kind == "flap":
                    self._number(picture, *rim.point(stretch.start + 0.5, 0.27), stretch.neighbour)
                elif stretch.neighbour:
                    picture.place(self._signpost(stretch.neighbour), *rim.point(stretch.start + 0.5, 0), turn=90 * side)
        if kind.kind == "overlay":
            picture.place(self._caption(kind, piece), piece.width / 2, piece.height - 0.11)
        else:
            x, y = self._quiet_cell(piece)
            picture.place(self._badge(piece), x - piece.x + 0.5, y - piece.y + 0.6)

    def _signed_step(self, piece: Piece, side: int, stretch: Stretch) -> int:
        return stretch.start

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
