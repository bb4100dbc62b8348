"""Writing a dungeon for other programs."""

from pathlib import Path

from delvekit.exchange.exports import ExportOptions, export_files
from delvekit.layouts.model import Dungeon
from delvekit.layouts.validation import require_sound
from delvekit.printables.theme import DEFAULT_THEME, load_theme
from delvekit.rules.errors import DelvekitError
from delvekit.saving import slug, write_files
from delvekit.typed import EXPORT_FORMATS, ExportFormat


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
    if format not in EXPORT_FORMATS:
        raise DelvekitError(f"There is no format {format!r}. Choose from {', '.join(EXPORT_FORMATS)}.")
    require_sound(dungeon)
    files = export_files(dungeon, format, ExportOptions(slug(dungeon.name), pixels, grid, load_theme(theme)))
    written = {Path(folder) / name: content for name, content in files.items()}
    write_files(written)
    return list(written)
