"""How a command ends when it cannot go on: with one line, and no traceback."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

INTERRUPTED = 130  # the status that shells give to Ctrl-C


@contextmanager
def failing_in_a_line() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        click.echo("Stopped. No file was left half written.", err=True)
        sys.exit(INTERRUPTED)
    except MemoryError:
        raise click.ClickException("There is not enough memory. Close other programs, or ask for less.") from None
    except OSError as error:
        if error.filename:
            raise click.ClickException(f"Cannot use {error.filename}: {error.strerror}.") from None
        _drop_output()
        # Windows calls a closed pipe an invalid argument.
        closed = error.errno in (errno.EPIPE, errno.EINVAL)
        cause = "the program that was reading it has closed the pipe" if closed else error.strerror or error
        raise click.ClickException(f"The output was cut short: {cause}.") from None


def _drop_output() -> None:
    """Python would try the unwritten rest again as it exits, and print that failure too."""
    with suppress(OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
