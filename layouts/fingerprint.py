"""Whether a dungeon is still as its seed gave it, which a kit must know without generating it again."""

import hashlib

import msgspec
from msgspec.structs import replace

from delvekit.basics.options import changed
from delvekit.layouts.model import Dungeon, Settings

# Raise this when any seed comes to give another dungeon, so that older ones are no longer offered by their seeds.
GENERATOR_REVISION = 11


def with_fingerprint(dungeon: Dungeon, asked: Settings) -> Dungeon:
    """A new dungeon gets one if a command could ask for it again, with none of the host's own files."""
    own_files = any(
        option.kind == "file" and not set(value if option.repeatable else [value]) <= set(option.choices)
        for option, value in changed(asked)
    )
    if own_files or asked.own_features or asked.own_cards or asked.source or asked.restock_seed is not None:
        return dungeon
    return replace(dungeon, fingerprint=_fingerprint(dungeon))


def made_from_seed(dungeon: Dungeon) -> bool:
    """Whether this release makes exactly this dungeon from its settings alone."""
    return dungeon.fingerprint == _fingerprint(dungeon)


def _fingerprint(dungeon: Dungeon) -> str:
    content = msgspec.json.encode([GENERATOR_REVISION, replace(dungeon, fingerprint="", scale="1in")])
    return hashlib.sha256(content).hexdigest()[:16]
