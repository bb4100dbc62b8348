"""The command that serves the page."""

import signal
import threading
import webbrowser
from pathlib import Path

import click

from delvekit.cli.voice import Command

_PHONES_PORT = 8421


@click.command(cls=Command)
@click.option("--port", type=click.IntRange(0, 65535), default=8420, metavar="N", help="0 for any.  [default: 8420]")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="0.0.0.0 lets in everyone on your network, with no password.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--phones", is_flag=True, help="Let phones on your network join a game by its QR code, and no more.")
@click.option("--phones-at", metavar="ADDRESS", help="The same, at this address of your machine.")
@click.option("--phones-port", type=click.IntRange(0, 65535), metavar="N", help="0 for any.  [default: 8421]")
@click.option(
    "--games",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Where games are saved.  [default: ~/.delvekit/games.sqlite]",
)
def serve(
    port: int,
    host: str,
    no_browser: bool,
    phones: bool,
    phones_at: str | None,
    phones_port: int | None,
    games: Path | None,
) -> None:
    """Open a page to see dungeons, download the kit, and run a game from phones."""
    if phones_port is not None and not (phones or phones_at):
        raise click.UsageError("--phones-port is for phones. Add --phones to let them in.")
    if phones_at is not None and not phones_at.strip("0.:"):
        raise click.UsageError("--phones-at goes into the QR code, so it must be one address, such as 192.168.1.20.")
    from delvekit.web.companion.network import home_address
    from delvekit.web.guards import is_loopback
    from delvekit.web.server import Phones, listening

    door = None
    if phones or phones_at:
        door = Phones(phones_at or home_address(), _PHONES_PORT if phones_port is None else phones_port)
    with listening(host, port, games and games.expanduser(), door) as (server, address):
        click.echo(f"Delvekit is at {address}\nPress Ctrl-C to stop it.")
        if door:
            click.echo(f"Phones that reach {door.host} can join a game by its QR code. They can do nothing else.")
        if not is_loopback(host):
            click.echo("Warning: anyone who can reach this machine can use the page.", err=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        # Stop as for Ctrl-C, so that the workers are closed.
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            server.run()
        finally:
            signal.signal(signal.SIGTERM, before)
