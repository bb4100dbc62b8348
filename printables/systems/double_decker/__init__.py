"""Double-decker's kit. Only the guide and the dealt layout change from one dungeon to the next."""

from delvekit.layouts.model import Dungeon
from delvekit.layouts.systems.double_decker.reading import read_tiles
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.job import Job, Prints, sheets_of
from delvekit.printables.paper import PrintOptions
from delvekit.printables.systems.double_decker.boards import board_pages
from delvekit.printables.systems.double_decker.cards import card_pages
from delvekit.printables.systems.double_decker.dealt import dealt_plan, layout_pages
from delvekit.printables.systems.double_decker.guide import guide_pages
from delvekit.printables.systems.double_decker.pieces import tile_pages, token_pages
from delvekit.rules.double_decker.board import Board


def prints(job: Job) -> Prints:
    board, options = Board.parse(job.dungeon.settings.board), job.options
    tiles, _ = read_tiles(job.dungeon, board)
    documents = {
        "boards": board_pages(board, options),
        "tiles": tile_pages(board, options),
        "tokens": token_pages(board, options),
        "cards": card_pages(options),
        "layout": layout_pages(job.dungeon, board, tiles, options),
        **job.overlays,
    }
    guide = guide_pages(job, board, sheets_of(documents))
    return Prints({"guide": guide, **documents})


def assembly(dungeon: Dungeon, level: int, options: PrintOptions) -> Picture:
    board = Board.parse(dungeon.settings.board)
    return dealt_plan(dungeon, board, read_tiles(dungeon, board)[0], level, options.theme, 48)
