"""The command that lists the themes, and copies one to change."""

import os
from pathlib import Path

import click

from delvekit.basics.errors import DelvekitError
from delvekit.cli.destinations import Out, destination, namer, out_option
from delvekit.cli.voice import Command
from delvekit.saving import write_files


@click.command(cls=Command)
@click.argument("name", required=False)
@out_option("A .toml file for the copy, or a folder.  [default: show it]")
def theme(name: str | None, out: Out | None) -> None:
    """List the themes, or copy one to change.

    NAME is a shipped theme, or a theme file of your own, which is checked.
    """
    from delvekit.printables.theme import DEFAULT_THEME, load_theme, theme_names, theme_text

    if name is None and out is None:
        for shipped in theme_names():
            click.echo(f"  {shipped:<12}{load_theme(shipped).about}{'  [default]' if shipped == DEFAULT_THEME else ''}")
        click.echo("\nPrint in one:   delvekit kit --theme NAME\nMake your own:  delvekit theme NAME --out mine.toml")
        return
    text = theme_text(load_theme(DEFAULT_THEME if name is None else name))
    if out is None:
        click.echo(text.encode(), nl=False)  # a TOML file is UTF-8, whatever the console is
        return
    path = destination(out, Path(f"{Path(name or DEFAULT_THEME).stem}.toml"), namer(b"", after_input=False))
    if path.suffix.lower() != ".toml":
        raise DelvekitError(f"{path} must end in .toml. Choose another --out.")
    if os.path.lexists(path):
        raise DelvekitError(f"{path} is already there. Move it, or choose another --out.")
    write_files({path: text.encode()})
    click.echo(f"Saved {path}. Change its colours, and give it to `delvekit kit` as --theme.")
