"""Make a dungeon fair with few changes: first its floor, and then each kind of token. If it cannot, say why."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np
from msgspec.structs import replace

from delvekit.basics.phrases import first_few
from delvekit.basics.voice import PYTHON
from delvekit.generator.editing.draft import Draft, Move, cannot
from delvekit.generator.editing.fair_floor import IsLocked, evener_floors, mend_floor
from delvekit.generator.editing.fair_tokens import Evening
from delvekit.generator.editing.settling import settle
from delvekit.generator.token_floor import TokenFloor
from delvekit.layouts.dungeoncrawl import check
from delvekit.layouts.fairness import KEEP_OFF, OUT_OF_SIGHT, Fairness
from delvekit.layouts.locks import called, is_locked
from delvekit.layouts.model import Marker, MarkerKind, Space
from delvekit.layouts.openings import CANDIDATE_DEPTH

FEW_MOVES = 4
_KINDS: tuple[MarkerKind, ...] = ("objective", "portal", "special", "encounter", "chest")  # the scarcest first
_ADVICE = {
    "few-loops": "No more passages fit between its rooms. Leave more rock between them, or seat fewer players.",
    "narrow": "Widen that way, or move what stands in it.",
    "too-close": "The floor has no place far enough from the stairs. Add rooms, or move the entrances outwards.",
    "in-sight": "The floor has no place out of sight. Hang a door, or bend the way in.",
    "uneven": "No places were found that even this out. Add a token of that kind or a passage, or move an entrance.",
}


def make_fair(draft: Draft) -> None:
    report = check(draft.dungeon)
    if not report.sound:
        raise cannot(f"Only a sound plan can be made fair, so mend this first. {report.faults[0]}")
    if report.fair:
        draft.remarks.append("It is fair already, so nothing was moved.")
        return
    mended = _mended(draft, is_locked)
    after = check(settle(mended))
    assert report.fairness
    if after.fairness and _standing(after.fairness) < _standing(report.fairness):
        draft.load(mended.level())
        draft.moves, report = mended.moves, after
    if not report.fair:
        assert report.fairness
        draft.remarks += [f"It is not fair yet. {PYTHON.cause(report.fairness.problems[0])}"]
        draft.remarks += list(_locks_in_the_way(draft)) or [
            _ADVICE.get(report.fairness.problems[0].cause, _ADVICE["uneven"])
        ]


def _standing(fairness: Fairness) -> tuple[int, int]:
    return len(fairness.problems), -fairness.loops


def _mended(draft: Draft, locked: IsLocked) -> Draft:
    """Moving one entrance may spare a dozen tokens, so unless few moves will do, further floors are tried."""

    def stocked(floor: Draft) -> tuple[float, int, Draft]:
        settle(floor := floor.trial())
        _even_tokens(floor, locked)
        fairness = check(settle(floor)).fairness
        return len(fairness.problems) if fairness else math.inf, len(floor.moves), floor

    best = stocked(mend_floor(draft, locked))
    for floor in evener_floors(draft, locked) if best[:2] > (0, FEW_MOVES) else ():
        best = min(best, stocked(floor), key=lambda each: each[:2])
        if not best[0]:
            break
    return best[2]


def _locks_in_the_way(draft: Draft) -> Iterator[str]:
    """Those that it would have to break."""
    things: list[Space | Marker] = [*draft.spaces.values(), *draft.markers]
    if not (locks := list(filter(is_locked, things))):
        return
    free = _mended(draft, lambda _: False)
    if check(settle(free)).fair:
        changed = {cell for move in free.moves[len(draft.moves) :] for cell in (move.start, move.end)}
        names = dict.fromkeys(_where(draft, lock) for lock in locks if not changed.isdisjoint(lock.cells))
        yield f"Locks are in the way. Unlock {first_few(list(names), 6) if names else 'some of them'}, and try again."


def _where(draft: Draft, thing: Space | Marker) -> str:
    if isinstance(thing, Space) or thing.number:
        return called(thing)
    return f"{called(thing)} in {called(draft.spaces[draft.id_at[thing.cells[0]]])}"


def _even_tokens(draft: Draft, locked: IsLocked) -> None:
    tokens = {marker.cells[0] for marker in draft.markers if marker.kind in _KINDS}
    floor = TokenFloor(draft.level().without_tokens(), tokens)
    for kind in _KINDS:
        indices = [n for n, m in enumerate(draft.markers) if m.kind == kind and m.cells[0] in floor.spot_at]
        if not indices:
            continue
        homes = [floor.spot_at[draft.markers[n].cells[0]] for n in indices]
        legal = (floor.inches.min(axis=0) >= KEEP_OFF.get(kind, 0)) & ~(floor.seen & (kind in OUT_OF_SIGHT))
        legal &= floor.depth >= (CANDIDATE_DEPTH if kind == "objective" else 0)
        allowed = floor.squares_for(kind, len(homes)) | (legal & np.isin(range(len(legal)), homes))
        allowed[
            [floor.spot_at[m.cells[0]] for m in draft.markers if m.kind != kind and m.cells[0] in floor.spot_at]
        ] = False
        movable = [place for place, n in enumerate(indices) if not locked(draft.markers[n])]
        must_move = [place for place in movable if not legal[homes[place]]]
        evening = Evening(floor, kind, homes, movable, allowed)
        if not must_move and not evening.excess(homes):
            continue
        for n, home, spot in zip(indices, homes, evening.best(must_move, Random(kind)), strict=True):
            if spot != home:
                draft.moves.append(
                    Move(f"Moved {_where(draft, draft.markers[n])}", floor.cells[home], floor.cells[spot])
                )
                draft.markers[n] = replace(draft.markers[n], cells=(floor.cells[spot],))
