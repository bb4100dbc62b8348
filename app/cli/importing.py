"""The command that reads other generators' maps."""

from pathlib import Path
from typing import Any

import click

from delvekit.basics.errors import DelvekitError, unwanted
from delvekit.basics.file_kinds import text_kind
from delvekit.basics.reading import require_size
from delvekit.cli.destinations import Out, out_option
from delvekit.cli.early_checks import check_files
from delvekit.cli.options import FILE, printing_options, setting_options
from delvekit.cli.pipes import PIPE, read_input, save_dungeon
from delvekit.cli.summaries import headline, report_lines
from delvekit.cli.voice import Command
from delvekit.layouts.file import LARGEST_FILE, LARGEST_MAP, decode
from delvekit.layouts.model import Dungeon
from delvekit.options import SETTINGS, at_scale, given, request_from
from delvekit.saving import slug
from delvekit.settings.dungeon import FLOOR_SHAPING
from delvekit.table_sizes import TypedTable
from delvekit.units import Units

_SQUARES_A_SHEET = 45  # of folded tiles, roughly
_NARROW_SQUARES_A_SHEET = 32  # small pieces are mostly wall
_MANY_SHEETS = 40
# The map brings its own floor plan, and is played as DungeonCrawl.
_OPTIONS = [
    name
    for name, option in SETTINGS.items()
    if name not in FLOOR_SHAPING and (not option.systems or "dungeoncrawl" in option.systems)
]


@click.command("import", cls=Command)
@click.argument("file", type=FILE)
@setting_options(*_OPTIONS)
@click.option("--fit", is_flag=True, help="Bring the map onto the table, and say what that changed.")
@click.option("--no-widen", is_flag=True, help="Keep the map's own size, with passages one square wide.")
@printing_options("scale")
@out_option("The dungeon file, or its folder; - for a pipe.  [default: from the name]")
def import_map(file: Path, fit: bool, no_widen: bool, scale: str, out: Out | None, **options: Any) -> None:
    """Read another program's map, and add entrances and tokens.

    FILE is Watabou's or donjon's JSON, a Universal VTT file, Dungeon Scrawl's .ds, a text grid, or - for a pipe.
    A map with narrow ways is doubled in size, so that its passages are two squares wide. --fit instead widens only
    what is too narrow, shortens passages, and last of all leaves out outlying rooms. The map is made as fair as its
    plan allows, and the gaps that are left are shown.
    """
    text, source = read_input(file, "map", LARGEST_MAP)
    check_files(options)
    import zipfile

    from delvekit.generator.imported_maps import least_table
    from delvekit.importing import import_text
    from delvekit.rule_sets import check

    if file != PIPE and zipfile.is_zipfile(file) and text_kind(text) != "map":
        require_size(text, source, LARGEST_FILE)
        _unpack(decode(text, source), file, out, given(options | {"no_widen": no_widen, "fit": fit}))
        return
    dungeon, remarks = import_text(text, source, *request_from(options, scale), widen=not no_widen, fit=fit)
    dungeon = at_scale(dungeon, scale)
    if out and PIPE not in (file, out.path) and out.path.exists() and out.path.samefile(file):
        raise DelvekitError(f"Saving as {out.path} would overwrite the map itself. Give --out another name.")

    level = dungeon.levels[0]
    least, squares = least_table(level), sum(len(space.cells) for space in level.spaces)
    inches, centimetres = ("x".join(Units(scale, TypedTable((0, 0), metric)).sides(least)) for metric in (False, True))
    size = f"{inches} in ({centimetres} cm)"
    lines = [*report_lines(dungeon, check(dungeon), options["table"]), "", *remarks]
    lines.append(f"It needs a table of {size}, and has {squares:,} squares of floor.")
    if (sheets := squares // (_NARROW_SQUARES_A_SHEET if no_widen else _SQUARES_A_SHEET)) > _MANY_SHEETS:
        less = "`kit --quick` takes fewer" if fit else "--fit brings it onto your table"
        lines.append(f"That is some {round(sheets, -1)} sheets of folded tiles; {less}.")
    save_dungeon(dungeon, out, Path(f"{slug(dungeon.name)}-dungeon.json"), "\n".join(lines), file)


def _unpack(dungeon: Dungeon, file: Path, out: Out | None, options: dict[str, Any]) -> None:
    """A kit's zip has a finished dungeon in it."""
    for name in options:
        raise unwanted(name, f" cannot change the dungeon in {file}, which is finished already.")
    save_dungeon(dungeon, out, Path(f"{slug(dungeon.name)}-dungeon.json"), headline(dungeon))


for _option in import_map.params:
    if isinstance(_option, click.Option) and _option.name == "table":
        _option.help = (
            "The room that you have, such as 48x72in.  [default: what the map needs; with --fit, 36x60 squares]"
        )
