"""The abbreviations that cards and party sheets use."""

_MEANINGS = {
    "No.": "how many",
    "mv": "move",
    "av": "attack",
    "dv": "defence",
    "cd": "combat die",
    "wnd": "wounds",
    "att": "attacks a turn",
    "mr": "magic resistance",
    "mod": "party modifier",
    "RND": "Remain Not Dead points",
}
FIGURES = ("mv", "av", "dv", "cd", "wnd", "mr")


def key_to(*terms: str) -> str:
    """A footer that explains these abbreviations."""
    return " · ".join(f"**{term}** {meaning}" for term, meaning in _MEANINGS.items() if term in terms)
