"""The `delvekit` command. Commands import their machinery as they run, so that `--help` is quick."""

import io
import logging
import sys
from typing import Any

import click

from delvekit.cli.dungeons import check, generate, reroll, restock, schema
from delvekit.cli.exporting import export
from delvekit.cli.failures import failing_in_a_line
from delvekit.cli.heroes import hero
from delvekit.cli.importing import import_map
from delvekit.cli.parties import league, party, record
from delvekit.cli.playtesting import playtest
from delvekit.cli.printing import draw_map, kit
from delvekit.cli.serving import serve
from delvekit.cli.themes import theme
from delvekit.cli.tilesets import tileset


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(f"Note: {record.getMessage()}", err=True)


class _Commands(click.Group):
    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a console may lack the letters of a name
        with failing_in_a_line():  # --help and --version print from here
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        log, warnings = logging.getLogger("delvekit"), _Warnings()
        log.addHandler(warnings)
        ctx.call_on_close(lambda: log.removeHandler(warnings))
        with failing_in_a_line():
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    commands=[
        kit,
        serve,
        tileset,
        generate,
        restock,
        reroll,
        check,
        playtest,
        draw_map,
        export,
        import_map,
        schema,
        party,
        record,
        league,
        hero,
        theme,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Start with: delvekit kit --players 4 --scenario capture-the-flag",
)
@click.version_option(package_name="delvekit")
def main() -> None:
    """Make a fair dungeon for rival parties, and a printable kit to play it."""
