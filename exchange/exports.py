"""The export formats. Each is a module with `level_files`, which gives one level's files by their names."""

from dataclasses import dataclass, field
from importlib import import_module

from delvekit.layouts.model import Dungeon
from delvekit.printables.theme import Theme, load_theme

MARK = "Made by Delvekit"


@dataclass(frozen=True)
class ExportOptions:
    stem: str  # what the files' names begin with: letters, digits and hyphens
    pixels: int | None = None  # a square; each format has its own default
    grid: bool = True
    theme: Theme = field(default_factory=load_theme)


def export_files(dungeon: Dungeon, format_name: str, options: ExportOptions) -> dict[str, bytes]:
    """A set of files for each level. A format's module is imported only when it is asked for."""
    module = import_module(f"delvekit.exchange.{format_name}")
    files: dict[str, bytes] = {}
    for number, level in enumerate(dungeon.levels, 1):
        stem = options.stem + f"-level-{number}" * (len(dungeon.levels) > 1)
        files |= module.level_files(dungeon, level, ExportOptions(stem, options.pixels, options.grid, options.theme))
    # A format that can hold several levels in one file has `joined_files` too.
    if dungeon.level_links and hasattr(module, "joined_files"):
        files |= module.joined_files(dungeon, options)
    return files
