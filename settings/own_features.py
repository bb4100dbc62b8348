"""A host's own Dungeon Features, which a dungeon keeps in its settings so that it prints without their file."""

from pathlib import Path

from msgspec.structs import replace

from delvekit.rules.features.own import load_features
from delvekit.rules.features.tables import ROLLS
from delvekit.settings.dungeon import Settings


def with_own_features(settings: Settings) -> Settings:
    """The settings with the host's file read into them. A file or a choice of table implies features."""
    if settings.feature_file and not settings.own_features and settings.feature_table in ROLLS:
        own = load_features(settings.feature_file, settings.feature_table)
        settings = replace(settings, feature_file=Path(settings.feature_file).name, own_features=own)
    return replace(settings, features=True) if settings.own_features or settings.feature_table != "d66" else settings
