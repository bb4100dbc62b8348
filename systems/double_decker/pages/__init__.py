"""Double-decker's kit. Only the guide and the dealt layout and its keys change from one dungeon to the next."""

from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.job import Job, Prints
from delvekit.printables.paper import PrintOptions
from delvekit.systems.double_decker.deal import read_tiles
from delvekit.systems.double_decker.pages.boards import board_pages, edition_of
from delvekit.systems.double_decker.pages.cards import card_pages
from delvekit.systems.double_decker.pages.dealt import dealt_plan, layout_pages
from delvekit.systems.double_decker.pages.guide import KEYS, guide_pages
from delvekit.systems.double_decker.pages.pieces import tile_pages, token_pages
from delvekit.systems.double_decker.pages.solo import solo_pages
from delvekit.systems.double_decker.rules.board import Board


def prints(job: Job) -> Prints:
    board, options = Board.parse(job.dungeon.settings.board), job.options
    edition = edition_of(job.printing, options)
    documents = {
        "boards": board_pages(board, options, edition),
        "tiles": tile_pages(board, options, edition),
        "tokens": token_pages(board, options, edition),
        "cards": card_pages(options),
    }
    # A deal names its tiles by the numbers on ours, so it is no use with the base game's.
    if not edition.add_on:
        tiles, _ = read_tiles(job.dungeon, board)
        documents["layout"] = layout_pages(job.dungeon, board, tiles, options)
        documents["solo"] = solo_pages(job.dungeon, board, tiles, options)
    documents |= job.overlays
    guide = guide_pages(job, board, edition, job.listings(documents))
    return Prints({"guide": guide, **documents}, optional=() if edition.add_on else KEYS)


def assembly(dungeon: Dungeon, level: int, options: PrintOptions) -> Picture:
    board = Board.parse(dungeon.settings.board)
    return dealt_plan(dungeon, board, read_tiles(dungeon, board)[0], level, options.theme, 48)
