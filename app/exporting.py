"""Writing a dungeon for other programs."""

import logging
from pathlib import Path

from delvekit.basics.checksums import sealed
from delvekit.basics.options import Option
from delvekit.exchange.exports import export_files
from delvekit.exchange.options import ExportOptions
from delvekit.layouts.model import Dungeon
from delvekit.printables.drawing.lock import one_at_a_time
from delvekit.printables.theme import DEFAULT_THEME, load_theme
from delvekit.rule_sets import require_sound
from delvekit.saving import slug, write_files
from delvekit.settings.exporting import EXPORT_FORMATS, ExportFormat

FORMAT = Option("Format", "What to write.", "choice", EXPORT_FORMATS, flag="format", name="format")
PIXELS = Option("Pixels", "Pixels to a square.", "count", flag="pixels", name="pixels")
# The options that a format has no use for.
_UNUSED = {"text": ("pixels", "grid", "theme"), "graphml": ("pixels", "grid", "theme"), "tiled": ("grid",)}


def export(
    dungeon: Dungeon,
    format: ExportFormat,
    folder: str | Path,
    *,
    pixels: int | None = None,
    grid: bool = True,
    theme: str | Path = DEFAULT_THEME,
) -> list[Path]:
    """Write a dungeon in another program's format, and return the files. `pixels` is the side of a square."""
    warn_of_unused(format, pixels=pixels, grid=grid, theme=theme)
    return write_export(exported(dungeon, format, pixels=pixels, grid=grid, theme=theme), Path(folder))


@one_at_a_time
def exported(dungeon: Dungeon, format: str, *, pixels: int | None, grid: bool, theme: str | Path) -> dict[str, bytes]:
    """The files, by their names."""
    pixels = None if pixels is None else PIXELS.read(pixels)
    require_sound(dungeon)
    files = export_files(
        dungeon, FORMAT.read(format), ExportOptions(slug(dungeon.name), pixels, grid, load_theme(theme))
    )
    return {name: sealed(content) for name, content in files.items()}


def write_export(files: dict[str, bytes], folder: Path) -> list[Path]:
    write_files(written := {folder / name: content for name, content in files.items()})
    return list(written)


def warn_of_unused(format: str, *, pixels: int | None, grid: bool, theme: str | Path) -> None:
    """Not a refusal, since a script may well give the same options for every format."""
    given = {"pixels": pixels is not None, "grid": not grid, "theme": theme != DEFAULT_THEME}
    if unused := [name for name in _UNUSED.get(FORMAT.read(format), ()) if given[name]]:
        logging.getLogger("delvekit").warning(f"The {format} format ignores the choice of {' and '.join(unused)}.")
