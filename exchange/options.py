"""What every export format is given."""

from dataclasses import dataclass, field

from delvekit.printables.theme import Theme, load_theme

MARK = "Made by Delvekit"


@dataclass(frozen=True)
class ExportOptions:
    stem: str  # what the files' names begin with: letters, digits and hyphens
    pixels: int | None = None  # a square; each format has its own default
    grid: bool = True
    theme: Theme = field(default_factory=load_theme)
