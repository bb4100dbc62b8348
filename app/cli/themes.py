"""The command that lists the themes, and copies one to change."""

import os
from pathlib import Path

import click

from delvekit.cli.options import FILE
from delvekit.rules.errors import DelvekitError
from delvekit.saving import write_files


@click.command()
@click.argument("name", required=False)
@click.option("--out", type=FILE, metavar="FILE.toml", help="Where the copy goes.  [default: show it]")
def theme(name: str | None, out: Path | None) -> None:
    """List the themes, or copy one to change.

    NAME is a shipped theme, or a theme file of your own, which is checked.
    """
    from delvekit.printables.theme import DEFAULT_THEME, load_theme, theme_names, theme_text

    if name is None and out is None:
        for shipped in theme_names():
            click.echo(f"  {shipped:<12}{load_theme(shipped).about}{'  [default]' * (shipped == DEFAULT_THEME)}")
        click.echo("\nPrint in one:   delvekit kit --theme NAME\nMake your own:  delvekit theme NAME --out mine.toml")
        return
    text = theme_text(load_theme(DEFAULT_THEME if name is None else name))
    if out is None:
        click.echo(text.encode(), nl=False)  # a TOML file is UTF-8, whatever the console is
        return
    if out.suffix.lower() != ".toml":
        raise DelvekitError(f"{out} must end in .toml. Choose another --out.")
    if os.path.lexists(out):
        raise DelvekitError(f"{out} is already there. Move it, or choose another --out.")
    write_files({out: text.encode()})
    click.echo(f"Saved {out}. Change its colours, and give it to `delvekit kit` as --theme.")
