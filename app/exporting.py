"""Writing a dungeon for other programs."""

import logging
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from delvekit.basics.checksums import sealed
from delvekit.basics.options import Option
from delvekit.exchange.exports import export_files, level_stems
from delvekit.exchange.options import ExportOptions
from delvekit.exchange.size_notes import size_notes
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
    dungeon: Dungeon | Iterable[Dungeon],
    format: ExportFormat,
    folder: str | Path,
    *,
    pixels: int | None = None,
    grid: bool = True,
    theme: str | Path = DEFAULT_THEME,
) -> list[Path]:
    """Write one dungeon or several in another program's format, and return the files. `pixels` is a square's side."""
    warn_of_unused(format, pixels=pixels, grid=grid, theme=theme)
    dungeons = [dungeon] if isinstance(dungeon, Dungeon) else list(dungeon)
    files = {
        Path(folder) / name: content
        for each, stem in zip(dungeons, distinct_stems(dungeons), strict=True)
        for name, content in exported(each, format, pixels=pixels, grid=grid, theme=theme, stem=stem).items()
    }
    write_files(files)
    return list(files)


def distinct_stems(dungeons: Iterable[Dungeon]) -> list[str]:
    """What each dungeon's files are called. Where two would share a name, the later is numbered."""
    stems, taken = [], set[str]()
    for dungeon in dungeons:
        plain = slug(dungeon.name)
        choices = (f"{plain}-{number}" if number > 1 else plain for number in count(1))
        stems.append(next(stem for stem in choices if taken.isdisjoint([stem, *level_stems(dungeon, stem)])))
        taken.update([stems[-1], *level_stems(dungeon, stems[-1])])
    return stems


@one_at_a_time
def exported(
    dungeon: Dungeon, format: str, *, pixels: int | None, grid: bool, theme: str | Path, stem: str | None = None
) -> dict[str, bytes]:
    """The files, by their names, which begin with `stem` or else the dungeon's name."""
    pixels = None if pixels is None else PIXELS.read(pixels)
    require_sound(dungeon)
    chosen, options = FORMAT.read(format), ExportOptions(stem or slug(dungeon.name), pixels, grid, load_theme(theme))
    files = export_files(dungeon, chosen, options)
    for note in size_notes(dungeon, chosen, options):
        logging.getLogger("delvekit").warning(note)
    return {name: sealed(content) for name, content in files.items()}


def warn_of_unused(format: str, *, pixels: int | None, grid: bool, theme: str | Path) -> None:
    """Not a refusal, since a script may well give the same options for every format."""
    given = {"pixels": pixels is not None, "grid": not grid, "theme": theme != DEFAULT_THEME}
    if unused := [name for name in _UNUSED.get(FORMAT.read(format), ()) if given[name]]:
        logging.getLogger("delvekit").warning(f"The {format} format ignores the choice of {' and '.join(unused)}.")
