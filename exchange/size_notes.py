"""What a host should be told when a level is too long for the usual picture."""

from collections.abc import Iterator

from delvekit.exchange import foundry, image, uvtt
from delvekit.exchange.exports import level_stems
from delvekit.exchange.frame import LARGEST_UNASKED, LONGEST_SIDE, frame_for
from delvekit.exchange.options import ExportOptions
from delvekit.exchange.tiled import frame as tiles
from delvekit.layouts.model import Dungeon, Level
from delvekit.settings.exporting import ExportFormat


def size_notes(dungeon: Dungeon, format: ExportFormat, options: ExportOptions) -> Iterator[str]:
    for level, stem in zip(dungeon.levels, level_stems(dungeon, options.stem), strict=True):
        note = _uvtt_note(level, options.pixels) if format == "uvtt" else _note(level, format, options.pixels)
        if note:
            yield f"{stem} {note}"


def _note(level: Level, format: ExportFormat, asked: int | None) -> str | None:
    if asked is not None or format in ("text", "graphml"):
        return None
    if format == "tiled":
        return _lowered(tiles.frame_of(level, None).pixels, tiles.USUAL_PIXELS)
    usual = foundry.PIXELS if format == "foundry" else image.PIXELS
    return _lowered(frame_for(level, None, usual).pixels, usual)


def _uvtt_note(level: Level, asked: int | None) -> str | None:
    frame = uvtt.frame_of(level, asked)
    squares = max(frame.across, frame.down)
    if squares * frame.pixels > LONGEST_SIDE:
        shrunk = frame.across * frame.down * frame.pixels**2 > LARGEST_UNASKED
        owlbear = " In Owlbear, the standard compression would shrink it off its walls." if shrunk else ""
        return (
            f"keeps the {frame.pixels} pixels a square that Foundry's importer expects, so its picture is "
            f"{squares * frame.pixels} pixels long. Some devices load nothing over {LONGEST_SIDE}: for those, "
            f"ask for {LONGEST_SIDE // squares} pixels, or in Foundry use the foundry format.{owlbear}"
        )
    if asked is None and (lowered := _lowered(frame.pixels, uvtt.PIXELS)):
        return f"{lowered} Foundry's importer will still lay a grid of {uvtt.PIXELS}: use the foundry format there."
    return None


def _lowered(pixels: int, usual: int) -> str | None:
    if pixels == usual:
        return None
    return f"has {pixels} pixels a square, not the usual {usual}, to keep its pictures within {LONGEST_SIDE} a side."
