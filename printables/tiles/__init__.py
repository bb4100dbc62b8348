"""tiles.pdf: a dungeon becomes pieces, then nets, then packed sheets, then pages."""

from delvekit.printables.tiles.machine import cut_files
from delvekit.printables.tiles.pages import tile_pages
from delvekit.printables.tiles.plan import TilePlan, plan_tiles

__all__ = ["TilePlan", "cut_files", "plan_tiles", "tile_pages"]
