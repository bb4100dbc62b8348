"""The commands that make and judge dungeon files."""

import sys
from pathlib import Path
from typing import Any

import click

import delvekit
from delvekit.cli.options import FILE, dungeon_options, request_from, scenario_option, seed_option, token_options
from delvekit.cli.summaries import fairness_table, headline, verdict


@click.command()
@dungeon_options
@click.option("--count", type=click.IntRange(1, 100_000), help="Make this many, from seeds S, S+1, ...")
@click.option("--out", type=Path, metavar="PATH", help="A file; a folder with --count.  [default: from the name]")
def generate(count: int | None, out: Path | None, **options: Any) -> None:
    """Make a dungeon, and save it as JSON."""
    from msgspec.structs import replace

    from delvekit.saving import slug

    settings, table = request_from(options)
    dungeon = delvekit.generate(settings, table)
    if count is None:
        out = out or Path(f"{slug(dungeon.name)}.json")
        delvekit.save(dungeon, out)
        click.echo(f"{headline(dungeon)}\nSaved as {out}")
        return
    first, out = dungeon.settings.seed, out or Path("dungeons")
    # A word cannot be counted on from, so it gains a number.
    seeds = [
        first + step if isinstance(first, int) else f"{first}-{step + 1}" if step else first for step in range(count)
    ]
    for seed in seeds:
        delvekit.save(delvekit.generate(replace(settings, seed=seed), table), out / f"dungeon-{slug(str(seed))}.json")
    click.echo(f"Saved {count} dungeons in {out}, from seed {first} to {seeds[-1]}")


@click.command()
@click.argument("file", type=FILE)
@click.option("--strict", is_flag=True, help="Exit with 1 if the dungeon is unfair, too.")
def check(file: Path, strict: bool) -> None:
    """Check that a dungeon is sound, and show how fair it is.

    Exits with 1 if it is unsound.
    """
    dungeon = delvekit.load(file)
    report = delvekit.check(dungeon)
    click.echo(f"{headline(dungeon)}\n")
    if report.fairness is None:
        click.echo("\n- ".join(["Unsound:", *report.faults]))
        sys.exit(1)
    click.echo("\n".join([*fairness_table(report.fairness), f"Loops: {report.fairness.loops}", ""]))
    click.echo("\n- ".join(["Sound and fair." if report.fair else "Sound, but not fair:", *report.fairness.faults]))
    sys.exit(int(strict and not report.fair))


@click.command()
@click.argument("file", type=FILE)
@scenario_option
@seed_option
@token_options
@click.option("--out", type=FILE, help="The new dungeon file.  [default: beside FILE, named after the seed]")
def restock(file: Path, out: Path | None, **options: Any) -> None:
    """Deal new tokens onto a saved dungeon, so that its printed tiles serve again.

    The scenario and the counts stay as they were, unless you give others.
    """
    from delvekit.layouts.validation import require_sound
    from delvekit.saving import slug

    dungeon = delvekit.restock(delvekit.load(file), **options)
    out = out or file.with_name(f"{file.stem}-{slug(str(dungeon.settings.restock_seed))}.json")
    delvekit.save(dungeon, out)
    click.echo(f"{headline(dungeon)}\n{verdict(require_sound(dungeon))}")
    click.echo(f"Saved as {out}. Run `delvekit kit` on it for the new guide; the tiles are the same.")
