"""Deal tokens onto a floor that the generator had no say in."""

import numpy as np
from msgspec.structs import replace

from delvekit.generator.balance import TokenTask
from delvekit.generator.randomness import DeadEnd
from delvekit.generator.stocking import Dealer
from delvekit.generator.token_floor import Squares
from delvekit.layouts.model import MarkerKind

_WIDEST_TASTE = 20


class LenientDealer(Dealer):
    """For a floor that cannot be dug again: the best deal stands, and a rule that leaves no square gives way."""

    insists = False

    def squares_for(self, kind: MarkerKind, count: int) -> Squares:
        self.deals = 6 if count > 30 else 40  # a deal of many tokens is slow, and evens itself out
        floor = self.floor
        allowed, free = floor.squares_for(kind, count), np.isfinite(floor.clutter)
        if kind == "encounter":
            floor.chambers = [room for room in floor.chambers if (free & (floor.room == room)).any()]
            allowed |= free & ~np.isin(floor.room, floor.room[allowed]) & floor.in_chamber
        if allowed.sum() < count or (kind == "objective" and len(set(floor.room[allowed].tolist())) < count):
            allowed = free & floor.in_chamber
        if allowed.sum() < count:
            allowed = free
        if allowed.sum() < count:
            raise DeadEnd(f"it has no squares for {count} {kind} tokens")
        return allowed

    def task(self, kind: MarkerKind, count: int, allowed: Squares, whim: int) -> TokenTask:
        deal = super().task(kind, count, allowed, whim)
        bound = [squares if squares is None or squares.any() else None for squares in deal.bound_to]
        _, first, sizes = np.unique(deal.room, return_index=True, return_counts=True)
        more = 0  # tokens that each room takes past its limit
        while np.minimum(deal.room_limit[first] + more, sizes).sum() < count:
            more += 1
        # Looks are weighed by the size of a room, and in vast ones would outweigh fairness.
        taste = deal.taste * min(1, _WIDEST_TASTE / (np.ptp(deal.taste) + 1))
        return replace(deal, taste=taste, room_limit=deal.room_limit + more, bound_to=bound)
