"""The export formats. Each is a module with `level_files`, which gives one level's files by their names."""

from collections.abc import Callable
from dataclasses import replace

from delvekit.exchange import foundry, graphml, image, text, tiled, uvtt
from delvekit.exchange.options import ExportOptions
from delvekit.layouts.model import Dungeon, Level
from delvekit.settings.exporting import ExportFormat

_WRITERS: dict[ExportFormat, Callable[[Dungeon, Level, ExportOptions], dict[str, bytes]]] = {
    "uvtt": uvtt.level_files,
    "foundry": foundry.level_files,
    "tiled": tiled.level_files,
    "image": image.level_files,
    "text": text.level_files,
    "graphml": graphml.level_files,
}


def level_stems(dungeon: Dungeon, stem: str) -> list[str]:
    """What the names of each level's files begin with."""
    count = len(dungeon.levels)
    return [f"{stem}-level-{number}" for number in range(1, count + 1)] if count > 1 else [stem]


def export_files(dungeon: Dungeon, format: ExportFormat, options: ExportOptions) -> dict[str, bytes]:
    """A set of files for each level."""
    files: dict[str, bytes] = {}
    for level, stem in zip(dungeon.levels, level_stems(dungeon, options.stem), strict=True):
        files |= _WRITERS[format](dungeon, level, replace(options, stem=stem))
    if dungeon.level_links and format == "graphml":  # the one format that can hold several levels in one file
        files |= graphml.joined_files(dungeon, options)
    return files
