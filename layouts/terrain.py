"""The kinds of ground that a map or a host may lay, and what each does to feet and eyes."""

from collections.abc import Mapping

from delvekit.layouts.model import Cell, Terrain

PASSABLE = ("shallow-water", "bridge")
OPAQUE = ("rock", "pillar")
KINDS = (*OPAQUE, "deep-water", "lava", "chasm", *PASSABLE)


def terrain_of(ground: Mapping[Cell, str]) -> tuple[Terrain, ...]:
    """One area for each kind that is there."""
    areas = {kind: tuple(sorted(cell for cell in ground if ground[cell] == kind)) for kind in KINDS}
    return tuple(Terrain(kind, kind in PASSABLE, kind in OPAQUE, cells) for kind, cells in areas.items() if cells)
