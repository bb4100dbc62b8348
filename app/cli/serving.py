"""The command that serves the page."""

import signal
import threading
import webbrowser

import click

from delvekit.cli.voice import Command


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
def serve(port: int, host: str, no_browser: bool) -> None:
    """Open a page to see dungeons, roll again and download the kit."""
    from delvekit.web.guards import is_loopback
    from delvekit.web.server import listening

    with listening(host, port) as (server, address):
        click.echo(f"Delvekit is at {address}\nPress Ctrl-C to stop it.")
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
