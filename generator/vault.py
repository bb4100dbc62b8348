"""The vault: a sealed room in the solid rock, with a portal, a guard and a prize."""

import math
from random import Random

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from delvekit.generator.plan import Plan
from delvekit.generator.randomness import DeadEnd, noise
from delvekit.layouts.geometry import clear_of_wall
from delvekit.layouts.grid import bounds
from delvekit.layouts.model import Level, Marker, Table
from delvekit.layouts.routes import blocked_cells
from delvekit.layouts.shapes import ChamberShape


def add_vault(plan: Plan, table: Table, shapes: list[ChamberShape], rng: Random) -> None:
    """Dig the vault as near the middle as there is rock for it, and never in front of stairs."""
    width, height = min(table.width, plan.width + 6), min(table.height, plan.height + 6)
    dug = np.zeros((width + 2, height + 2), bool)
    dug[tuple(np.array(list(plan.room_at)).T + 1)] = True
    behind = np.array(plan.behind_stairs(), int).reshape(-1, 2)
    dug[tuple(np.clip(behind + 1, 0, (width + 1, height + 1)).T)] = True
    for shape in shapes:
        size = np.array((shape.width, shape.height))
        corners = np.argwhere(~sliding_window_view(dug, tuple(size + 2)).any(axis=(2, 3)))
        if len(corners):
            off_centre = np.hypot(*(corners + size / 2 - (plan.width / 2, plan.height / 2)).T)
            x, y = corners[np.argmin(off_centre + noise(rng, len(corners)))].tolist()
            plan.add_chamber(shape, {}, x, y, sealed=True)
            return
    raise DeadEnd("no rock is left for the vault")


def vault_tokens(level: Level) -> list[Marker]:
    """For each vault: the portal at one end, the prize at the other, and the guard between them."""
    tokens = []
    for space in level.spaces:
        if space.sealed and space.purpose == "vault":
            free = sorted(
                set(space.cells) - blocked_cells(level) - {c for marker in level.markers for c in marker.cells}
            )
            free = [cell for cell, clear in zip(free, clear_of_wall(space, free), strict=True) if clear]
            if len(free) < 3:
                raise DeadEnd("the vault is full")
            left, top, right, bottom = bounds(space.cells)
            middle = ((left + right) // 2, (top + bottom) // 2)
            portal, guard, prize = (
                free.pop(min(range(len(free)), key=lambda index: math.dist(free[index], (middle[0], y))))
                for y in (bottom, middle[1] - 0.2, top - 1)
            )
            tokens += [
                Marker("portal", (portal,)),
                Marker("encounter", (guard,)),
                Marker("chest", (prize,), name="prize"),
            ]
    return tokens
