"""Settings in, dungeon out. Each rule set's way there is in `systems`."""

import secrets
from collections import deque

from msgspec.structs import replace

from delvekit.generator.features import with_own_features
from delvekit.layouts.model import Dungeon, Table
from delvekit.layouts.request import require_sensible
from delvekit.layouts.settings import Settings
from delvekit.rules.errors import DelvekitError
from delvekit.rules.options import changed
from delvekit.rules.systems import system_module

# A kit asks whether its dungeon came from a seed, nearly always just after it did.
_latest: deque[Dungeon] = deque(maxlen=1)


def generate(settings: Settings | None = None, table: Table | None = None) -> Dungeon:
    """A sound dungeon, and a fair one if it is planned for rivals. With no seed, one is chosen.

    Raises DelvekitError, naming the smallest change that would work, if the request cannot be met.
    """
    settings = with_own_features(settings or Settings())
    if settings.seed is None:
        settings = replace(settings, seed=secrets.randbelow(1_000_000))
    require_sensible(settings, table)
    dungeon: Dungeon = system_module("generator", settings.system).generate(settings, table)
    _latest.append(dungeon)
    return dungeon


def made_from_seed(dungeon: Dungeon) -> bool:
    """Whether this release makes exactly this dungeon from its settings."""
    settings = dungeon.settings
    if settings.source or settings.seed is None or settings.restock_seed is not None:
        return False
    # A file's settings never make us open another file.
    for option, value in changed(settings):
        if option.kind == "file" and not set(value if option.repeatable else [value]) <= set(option.choices):
            return False
    try:
        return dungeon in list(_latest) or generate(settings, dungeon.table) == dungeon
    except DelvekitError:
        return False
