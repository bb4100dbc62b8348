"""The command that reads other generators' maps."""

from pathlib import Path
from typing import Any

import click

from delvekit.asking import FLOOR_SHAPING, SETTINGS, request_from
from delvekit.cli.options import FILE, setting_options
from delvekit.cli.pipes import PIPE, read_input, save_dungeon
from delvekit.cli.summaries import report_lines
from delvekit.cli.vetting import vet_files
from delvekit.layouts.file import LARGEST_MAP
from delvekit.rules.errors import DelvekitError
from delvekit.saving import slug

_SQUARES_A_SHEET = 45  # of folded tiles, roughly
_NARROW_SQUARES_A_SHEET = 32  # small pieces are mostly wall
_MANY_SHEETS = 40
# The map brings its own floor plan, and is played as DungeonCrawl.
_OPTIONS = [
    name
    for name, option in SETTINGS.items()
    if name not in FLOOR_SHAPING and (not option.systems or "dungeoncrawl" in option.systems)
]


@click.command("import")
@click.argument("file", type=FILE)
@setting_options(*_OPTIONS)
@click.option("--no-widen", is_flag=True, help="Keep the map's own size, with passages one square wide.")
@click.option("--out", type=FILE, help="The dungeon file; - for a pipe.  [default: from the name]")
def import_map(file: Path, no_widen: bool, out: Path | None, **options: Any) -> None:
    """Read a Watabou or donjon map, and add entrances and tokens.

    FILE is the JSON that either generator exports, or - for a pipe. The map is doubled in size, so that its passages
    are two squares wide. It is made as fair as its plan allows, and the gaps that are left are shown.
    """
    text, source = read_input(file, LARGEST_MAP)
    vet_files(options)
    from delvekit.generator.adopting import least_table
    from delvekit.importing import import_text
    from delvekit.layouts.validation import check

    dungeon, remarks = import_text(text, source, *request_from(options), widen=not no_widen)
    out = out or (PIPE if file == PIPE else Path(f"{slug(dungeon.name)}-dungeon.json"))
    if PIPE not in (file, out) and out.exists() and out.samefile(file):
        raise DelvekitError(f"Saving as {out} would overwrite the map itself. Give --out another name.")

    level = dungeon.levels[0]
    least, squares = least_table(level), sum(len(space.cells) for space in level.spaces)
    size = f"{least.width}x{least.height} in ({least.width * 2.54:.0f}x{least.height * 2.54:.0f} cm)"
    lines = [*report_lines(dungeon, check(dungeon)), "", *remarks]
    lines.append(f"It needs a table of {size}, and has {squares:,} squares of floor.")
    if (sheets := squares // (_NARROW_SQUARES_A_SHEET if no_widen else _SQUARES_A_SHEET)) > _MANY_SHEETS:
        less = "`kit --walls flat` takes fewer" if no_widen else "--no-widen takes about a third of that"
        lines.append(f"That is some {round(sheets, -1)} sheets of folded tiles; {less}.")
    save_dungeon(dungeon, out, "\n".join(lines))


for _option in import_map.params:
    if isinstance(_option, click.Option) and _option.name == "table":
        _option.help = "The room that you have, such as 48x72in.  [default: what the map needs]"
