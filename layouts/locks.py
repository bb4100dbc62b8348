"""How a dungeon's tags record what its host has locked, and what things are called to a host."""

from typing import TypeVar

from msgspec.structs import replace

from delvekit.layouts.model import Level, Marker, Space

Lockable = TypeVar("Lockable", Space, Marker)

_LOCKED = "locked"
TOKEN_NOUNS = {
    "encounter": "encounter",
    "chest": "container",
    "special": "special spot",
    "objective": "candidate",
    "portal": "portal",
    "entrance": "entrance",
}
LINK_NOUNS = {"open": "archway", "door": "door", "portcullis": "portcullis", "secret": "secret door"}
_SPACE_NOUNS = {"chamber": "room", "corridor": "passage", "entry": "stairs"}


def is_locked(thing: Space | Marker) -> bool:
    return _LOCKED in thing.tags


def has_locks(level: Level) -> bool:
    return any(map(is_locked, level.spaces)) or any(map(is_locked, level.markers))


def with_lock(thing: Lockable, *, locked: bool) -> Lockable:
    return replace(thing, tags=(*_other_tags(thing), _LOCKED) if locked else _other_tags(thing))


def _other_tags(thing: Space | Marker) -> tuple[str, ...]:
    return tuple(tag for tag in thing.tags if tag != _LOCKED)


def called(thing: Space | Marker) -> str:
    """Such as "room B", "portal 2" or "the container"."""
    if isinstance(thing, Space):
        return f"{_SPACE_NOUNS[thing.kind]} {thing.id}"
    noun = TOKEN_NOUNS.get(thing.kind) or thing.name.replace("-", " ") or thing.kind
    return f"{noun} {thing.number}" if thing.number else f"the {noun}"
