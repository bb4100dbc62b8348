"""The commands that make and judge dungeon files."""

import json
import sys
from contextlib import closing
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import Any

import click
import msgspec

import delvekit
from delvekit.cli.destinations import Out, out_option
from delvekit.cli.early_checks import checked_request
from delvekit.cli.fairest import fairest_dungeon, fairest_option
from delvekit.cli.options import FILE, dungeon_options, printing_options, setting_options
from delvekit.cli.pipes import PIPE, load_dungeon, save_dungeon
from delvekit.cli.summaries import headline, report_lines, verdict
from delvekit.cli.voice import Command, TerminalVoice
from delvekit.layouts.file import encode
from delvekit.layouts.locks import has_locks
from delvekit.layouts.model import Dungeon, Settings, Table
from delvekit.options import RESTOCKED, at_scale
from delvekit.ownership import name_for_dungeon
from delvekit.saving import dungeon_file, slug, write_files


@click.command(cls=Command)
@dungeon_options
@click.option("--count", type=click.IntRange(1, 100_000), help="Make this many, from seeds S, S+1, ..., on all cores.")
@fairest_option
@printing_options("scale")
@out_option("A file or a folder; - for a pipe.  [default: from the name]")
def generate(count: int | None, fairest: bool, scale: str, out: Out | None, **options: Any) -> None:
    """Make a dungeon, and save it as JSON."""
    if count and fairest:
        raise click.UsageError("--fairest chooses one dungeon. Leave out either that or --count.")
    settings, table = checked_request(options, scale)
    dungeon = at_scale((fairest_dungeon if fairest else delvekit.generate)(settings, table), scale)
    if count is None:
        save_dungeon(dungeon, out, Path(f"{slug(dungeon.name)}.json"), headline(dungeon, options["table"]))
    else:
        _generate_many(dungeon, settings, table, count, out.path if out else None)


def _generate_many(first: Dungeon, settings: Settings, table: Table | None, count: int, out: Path | None) -> None:
    """Into a folder, or down a pipe with one dungeon to a line."""
    from delvekit.batch import dungeons, seeds_from

    assert first.settings.seed is not None
    seeds, done, folder = seeds_from(first.settings.seed, count), 0, out or Path("dungeons")
    bar = click.progressbar(seeds, label="Digging", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty())
    try:
        with closing(dungeons(settings, table, seeds[1:])) as rest, bar:
            for seed, made in zip(bar, chain([first], rest), strict=True):
                dungeon = at_scale(made, first.scale)
                if out == PIPE:
                    click.echo(msgspec.json.format(encode(dungeon), indent=-1))
                else:
                    sign = "minus-" if isinstance(seed, int) and seed < 0 else ""
                    path = folder / f"dungeon-{sign}{slug(str(seed)[-40:])}.json"
                    write_files(dungeon_file(dungeon, path if out else name_for_dungeon(path, dungeon)))
                done += 1
    except KeyboardInterrupt:
        click.echo(f"Stopped after {done} of {count} dungeons. Those are whole.", err=True)
        sys.exit(130)
    place = "" if out == PIPE else f" in {folder}"
    click.echo(f"Saved {count} dungeons{place}, from seed {seeds[0]} to {seeds[-1]}", err=out == PIPE)


@click.command(cls=Command)
@click.argument("file", type=FILE)
@click.option("--strict", is_flag=True, help="Exit with 1 if the dungeon is unfair, too.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def check(file: Path, strict: bool, as_json: bool) -> None:
    """Check that a dungeon is sound, and show how fair it is.

    Exits with 1 if it is unsound. FILE may be - for a pipe.
    """
    dungeon = load_dungeon(file)
    from delvekit.analysis import report_record

    report = delvekit.check(dungeon)
    if as_json:
        click.echo(json.dumps(report_record(report, TerminalVoice(click.get_current_context())), indent=1))
    else:
        click.echo("\n".join(report_lines(dungeon, report)))
    sys.exit(int(not report.sound or (strict and not report.fair)))


@click.command(cls=Command)
def schema() -> None:
    """Print the JSON Schema of the dungeon file."""
    click.echo(files("delvekit.templates").joinpath("dungeon.schema.json").read_bytes(), nl=False)


@click.command(cls=Command)
@click.argument("file", type=FILE)
@setting_options("seed", *RESTOCKED, "features")
@out_option("The new dungeon file, or its folder.  [default: beside FILE, named after the seed]")
def restock(file: Path, out: Out | None, **options: Any) -> None:
    """Deal new tokens onto a saved dungeon, so that its printed tiles serve again.

    The scenario and the counts stay as they were, unless you give others. So do any Dungeon Features, unless
    --features rolls them afresh.
    """
    old = load_dungeon(file)
    dungeon = delvekit.restock(old, **options)
    usual = file.with_name(f"{file.stem}-{slug(str(dungeon.settings.restock_seed))}.json")
    from delvekit.rule_sets import require_sound

    advice = "The tiles are the same. `delvekit kit NEW.json --since OLD.json` prints the guide, and any new tokens."
    save_dungeon(dungeon, out, usual, f"{headline(dungeon)}\n{verdict(require_sound(dungeon))}\n{advice}", file)


@click.command(cls=Command)
@click.argument("file", type=FILE)
@click.option("--keep", metavar="A,B,C", default="", help="The letters of the rooms to keep, as the map has them.")
@setting_options("seed")
@out_option("The new dungeon file, or its folder.  [default: beside FILE, named after the seed]")
def reroll(file: Path, keep: str, seed: int | str | None, out: Out | None) -> None:
    """Keep the rooms that you like, and dig a new, fair dungeon round them.

    Whatever was locked in the editor is kept too.
    """
    old = load_dungeon(file)
    if not keep.strip() and not has_locks(old.levels[0]):
        raise click.UsageError("Nothing in it is locked. Name the rooms to keep, as in --keep A,B,C.")
    from delvekit.generator import rerolling
    from delvekit.rule_sets import require_sound

    dungeon = rerolling.reroll(old, keep.replace(",", " ").split(), seed=seed)
    usual = file.with_name(f"{file.stem}-{slug(str(dungeon.settings.seed))}.json")
    save_dungeon(dungeon, out, usual, f"{headline(dungeon)}\n{verdict(require_sound(dungeon))}", file)
