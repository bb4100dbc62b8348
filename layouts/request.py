"""What every rule set asks of a request. It needs none of the slow imports, so a refusal is quick."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from delvekit.layouts.model import Table
from delvekit.layouts.settings import Settings
from delvekit.layouts.text import LONGEST_NAME
from delvekit.rules.errors import DelvekitError
from delvekit.rules.options import require_fitting
from delvekit.rules.systems import system_named

LONGEST_SIDE = 240


def require_sensible(settings: Settings, table: Table | None) -> None:
    least, most = system_named(settings.system).players
    if not least <= settings.players <= most:
        nearest = min(max(settings.players, least), most)
        raise DelvekitError(f"--players {settings.players} is outside {least} to {most}. Use --players {nearest}.")
    try:
        # A path may be of any length, since the dungeon keeps only a name.
        kept = replace(settings, tiles=(), feature_file=settings.feature_file and Path(settings.feature_file).name)
        msgspec.convert(msgspec.to_builtins(kept), Settings)
    except msgspec.ValidationError as error:
        raise DelvekitError(f"A name or seed must be one line of up to {LONGEST_NAME} characters: {error}.") from None
    require_fitting(settings, settings.system)
    if table and max(table.width, table.height) > LONGEST_SIDE:
        raise DelvekitError(f"A table may be at most {LONGEST_SIDE} in a side. Give --table a smaller size.")
