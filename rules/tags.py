"""What a rule set records of a dungeon, a space or a marker: tags that read `key:value`."""

from collections.abc import Iterable


def tagged(tags: Iterable[str], key: str) -> list[str]:
    return [tag.removeprefix(f"{key}:") for tag in tags if tag.startswith(f"{key}:")]
