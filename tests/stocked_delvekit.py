"""The `delvekit` command, with the run's stock of dungeons. A server's workers load this file too, and so share it."""

import os
from pathlib import Path

from stock import FOLDER_VARIABLE, remembered

from delvekit.__main__ import start
from delvekit.generator import dungeoncrawl

dungeoncrawl.generate = remembered(dungeoncrawl.generate, Path(os.environ[FOLDER_VARIABLE]))

if __name__ == "__main__":
    start()
