"""The map as a file of its own."""

from delvekit.basics.errors import DelvekitError
from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.pdf import to_pdf, to_png
from delvekit.printables.drawing.svg import to_svg
from delvekit.printables.maps.levels import each_level
from delvekit.printables.maps.sheet import map_page, map_sheet
from delvekit.printables.maps.views import View
from delvekit.printables.paper import PrintOptions, mounted


def map_file(dungeon: Dungeon, options: PrintOptions, view: View, suffix: str) -> bytes:
    match suffix.lower():
        case ".svg":
            return to_svg(map_sheet(dungeon, options.theme, view, square=options.square), dungeon.name)
        case ".png":
            return to_png(map_sheet(dungeon, options.theme, view, square=options.square))
        case ".pdf":
            pages = [map_page(level, options.for_floors(), view) for level in each_level(dungeon)]
            return to_pdf(mounted(pages, options), dungeon.name)
    raise DelvekitError("A map's file name must end in .svg, .png or .pdf.")
