"""Check the host's settings and files before anything slow is imported, so that a refusal comes at once."""

import os
from typing import Any

from delvekit.layouts.model import Settings, Table
from delvekit.options import request_from
from delvekit.settings.checks import checked_settings, checked_table


def checked_request(options: dict[str, Any], scale: str = "1in") -> tuple[Settings, Table | None]:
    settings, table = request_from(options, scale)
    settings, table = checked_settings(settings), checked_table(table)
    check_files(options)
    return settings, table


def check_files(options: dict[str, Any]) -> None:
    """Read each file that these options name. Shipped names are left, and so are pipes, which can be read only once."""

    def files(name: str) -> list[Any]:
        value = options.get(name) or ()
        return [path for path in (value if isinstance(value, tuple) else [value]) if os.path.isfile(path)]  # noqa: PTH113

    for path in files("theme"):
        from delvekit.printables.theme import load_theme

        load_theme(path)
    for path in files("tiles"):
        from delvekit.layouts.tile_sets import load_tile_set

        load_tile_set(path)
    for path in files("feature_file"):
        from delvekit.rules.features.own import load_features

        load_features(path, options["feature_table"] or "d66")
    for path in files("heroes"):
        from delvekit.systems.hero_quest.rules.file import load_hero

        load_hero(path)
    for path in files("quest_file"):
        from delvekit.systems.hero_quest.rules.quest_file import load_quests

        load_quests(path)
    if files("rules") or (files("parties") and not options["rules"]):
        from delvekit.rules.house_rules import rulebook_for
        from delvekit.rules.parties import load_party_to_print

        rulebook = rulebook_for(options["rules"])
        for path in files("parties"):
            load_party_to_print(path, rulebook)
