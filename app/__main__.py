"""Where the `delvekit` command and `python -m delvekit` start."""

import sys

from delvekit.tuning import run_as_the_program


def start() -> None:
    run_as_the_program(_commands)


def _commands() -> None:
    try:
        from delvekit.cli import main
    except KeyboardInterrupt:  # once loaded, the commands see to this themselves
        print("Stopped before any work began.", file=sys.stderr)
        sys.exit(130)
    main(prog_name="delvekit")


if __name__ == "__main__":
    start()
