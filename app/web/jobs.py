"""The slow work, which worker processes do."""

import base64
import io
import tempfile
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

import delvekit
from delvekit import Dungeon, Printing
from delvekit.exporting import exported
from delvekit.layouts.playtest import Playtest
from delvekit.printables.drawing.path import Path as Outline
from delvekit.printables.drawing.pdf import page_images, png_of, to_pdf
from delvekit.printables.drawing.picture import Picture
from delvekit.printables.maps import level_map, one_level
from delvekit.printables.theme import load_theme
from delvekit.tileset import write_tile_set
from delvekit.web.dungeon_request import DungeonRequest, make_dungeon
from delvekit.web.playtest_request import Terms
from delvekit.web.preview import PageView, assembly_file

Files = dict[str, bytes]

_MINIATURE = 240  # pixels a side
_THUMBNAIL = 150  # pixels on the longer side
_PAGE = 1400


class KitFiles(NamedTuple):
    files: Files
    sheets: dict[str, int]
    pages: dict[str, int]
    unprintable: tuple[str, ...]
    optional: tuple[str, ...]
    minutes: dict[str, int]


def warm_up() -> None:
    """Being sent this is enough: to find it, a worker imports all that draws."""
    _ = delvekit.write_kit


def kit(dungeon: Dungeon, printing: Printing) -> KitFiles:
    with tempfile.TemporaryDirectory() as folder:
        written = delvekit.write_kit(dungeon, folder, printing)
        files = _read(written.folder)
        pages = {name: count * (1 + (name in written.two_sided)) for name, count in written.sheets.items()}
        return KitFiles(files, written.sheets, pages, written.unprintable, written.optional, written.minutes)


def export(dungeon: Dungeon, format: Any, printing: Printing, pixels: int | None, grid: bool) -> Files:
    return dict(sorted(exported(dungeon, format, pixels=pixels, grid=grid, theme=printing.theme).items()))


def tile_set(name: str, printing: Printing) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        return _read(write_tile_set(name, folder, printing).folder)


def _read(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def zipped(files: Files, folder: str) -> bytes:
    """With no dates in it, so that the same files give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as bundle:
        for name, content in files.items():
            entry = zipfile.ZipInfo(f"{folder}/{name}")
            entry.external_attr = 0o100644 << 16
            bundle.writestr(entry, content, zipfile.ZIP_DEFLATED, 1)
    return archive.getvalue()


def map_file(dungeon: Dungeon, format: str, view: PageView, level: int | None, printing: Printing) -> bytes:
    if view == "assembly":
        return assembly_file(dungeon, format, level or 1, printing)
    return delvekit.draw_map(dungeon, format, view=view, level=level, printing=printing)


def heat_map(dungeon: Dungeon, report: bytes, format: str, printing: Printing) -> bytes:
    """The report comes as JSON, since a job's arguments must be hashable."""
    return delvekit.draw_heat_map(dungeon, msgspec.json.decode(report, type=Playtest), format, printing=printing)


def game(terms: Terms, number: int) -> dict[str, Any]:
    """The game that has this number in a playtest on the same terms."""
    from delvekit.game.narration import Narrator  # few jobs need the engine
    from delvekit.playtesting import trial_of

    with terms.keywords() as keywords:
        trial = trial_of(terms.dungeon, **keywords)
    (played, tempers), narrator = trial.play(trial.setting(), number), Narrator()
    return {
        "game": number,
        "parties": [
            {"entrance": side.entrance, "name": side.name, "temper": tempers[side.entrance]}
            for side in played.state.parties
        ],
        "events": [{**msgspec.to_builtins(event), "words": narrator.say(event)} for event in played.events],
    }


def miniature(order: DungeonRequest, printing: Printing) -> bytes:
    """The floor of the first level, small enough to pick from a row."""
    dungeon, theme = one_level(make_dungeon(order, printing)[0], 1), load_theme(printing.theme)
    picture = Picture(_MINIATURE, _MINIATURE)
    picture.draw(Outline().rect(0, 0, _MINIATURE, _MINIATURE), fill=theme.art.parchment)
    picture.place(
        level_map(dungeon, theme, _MINIATURE, _MINIATURE, view="player", tokens=False, labels=False, hatched=False)
    )
    return _rendered(to_pdf([picture], ""), _MINIATURE)[0]


def thumbnails(pdf: bytes) -> list[str]:
    return [f"data:image/png;base64,{base64.b64encode(png).decode()}" for png in _rendered(pdf, _THUMBNAIL)]


def page(pdf: bytes, number: int) -> bytes:
    return _rendered(pdf, _PAGE, [number])[0]


def _rendered(pdf: bytes, longest: int, numbers: list[int] | None = None) -> list[bytes]:
    return list(map(png_of, page_images(pdf, longest, numbers)))
