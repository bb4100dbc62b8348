"""Settings in, dungeon out. Each rule set's way there is in `systems`."""

import hashlib

import msgspec
from msgspec.structs import replace

from delvekit.generator.features import with_own_features
from delvekit.layouts.model import Dungeon, Table
from delvekit.layouts.request import checked_settings, checked_table
from delvekit.layouts.settings import Settings
from delvekit.rules.errors import DelvekitError
from delvekit.rules.options import changed, fresh_seed
from delvekit.rules.systems import system_module

# Raise this when any seed comes to give another dungeon, so that older ones are no longer offered by their seeds.
REVISION = 2


def generate(settings: Settings | None = None, table: Table | None = None) -> Dungeon:
    """A sound dungeon, and a fair one if it is planned for rivals. With no seed, one is chosen.

    Raises DelvekitError, naming the smallest change that would work, if the request cannot be met.
    """
    asked, table = checked_settings(settings or Settings()), checked_table(table)
    seed = fresh_seed() if asked.seed is None else asked.seed
    settings = replace(with_own_features(asked), seed=seed)
    try:
        dungeon: Dungeon = system_module("generator", settings.system).generate(settings, table)
    except DelvekitError as error:
        raise (error.with_seed(seed) if asked.seed is None else error) from None
    return replace(dungeon, fingerprint=_fingerprint(dungeon)) if _can_be_typed(asked) else dungeon


def made_from_seed(dungeon: Dungeon) -> bool:
    """Whether this release makes exactly this dungeon from its settings alone."""
    return dungeon.fingerprint == _fingerprint(dungeon)


def _fingerprint(dungeon: Dungeon) -> str:
    content = msgspec.json.encode([REVISION, replace(dungeon, fingerprint="", scale="1in")])
    return hashlib.sha256(content).hexdigest()[:16]


def _can_be_typed(settings: Settings) -> bool:
    """Whether a command could give these settings again, with none of the host's own files."""
    return not (settings.own_features or settings.source or settings.restock_seed is not None) and not any(
        option.kind == "file" and not set(value if option.repeatable else [value]) <= set(option.choices)
        for option, value in changed(settings)
    )
