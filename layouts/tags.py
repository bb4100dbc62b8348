"""Tags are how the file records what one rule set knows. Each rule set has one module that reads and writes its own."""

from collections.abc import Iterable

from delvekit.layouts.model import Marker


def tagged(tags: Iterable[str], key: str) -> list[str]:
    """The values of the tags that read `key:value`."""
    return [tag.removeprefix(f"{key}:") for tag in tags if tag.startswith(f"{key}:")]


def icon_tag(icon: str) -> str:
    """Any marker may choose the icon that maps show for it."""
    return f"icon:{icon}"


def chosen_icons(marker: Marker) -> list[str]:
    return tagged(marker.tags, "icon")
