"""Where the panels of a net go when it is folded. Points are (x, y, height), in squares."""

import math

from delvekit.printables.tiles.nets import Panel

Spot = tuple[float, float, float]


def raised(panel: Panel, along: float, down: float, lift: float, tuck: float = 0.0) -> Spot:
    """A point of a flap that is lifted by `lift` degrees. A tab goes up with its wall, and turns in by `tuck`."""
    rise, bend = math.radians(lift), math.radians(tuck)
    out, inward = panel.depth - down, along * math.sin(bend)
    x, y = panel.point(along * math.cos(bend), panel.depth - out * math.cos(rise) + inward * math.sin(rise))
    return x, y, out * math.sin(rise) + inward * math.cos(rise)
