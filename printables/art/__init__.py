"""The art of the tiles: floors, walls and doors. Lengths are in squares, with y running down."""

from delvekit.printables.art.doors import door_face
from delvekit.printables.art.floor import FloorArt
from delvekit.printables.art.masonry import wall_face
from delvekit.printables.art.props import prop_picture

__all__ = ["FloorArt", "door_face", "prop_picture", "wall_face"]
