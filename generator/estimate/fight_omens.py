"""The omens of a party's first fights. It does best when they come singly, and it has room to shoot."""

import numpy as np

from delvekit.generator.estimate.rehearsal import A_MOVE, STEPS
from delvekit.generator.estimate.survey import Places
from delvekit.generator.estimate.walk import (
    AMPLE_ROOM,
    CLOSE,
    FAR,
    LONG_GAME,
    NEAR,
    REMOTE,
    WIDE_OUTLOOK,
    Figures,
    Named,
    Walk,
    at,
    fading,
    parts,
    race,
)

FIGHTS = 6  # the first few decide most
FILE = (2, 0, -1, -2, -4)  # steps from where a party halts: a swift hero, the front, and so on to the rear


def fight_omens(walk: Walk) -> Named:
    """The last axis runs over the encounter tokens that a party sees first. `happens` leads, as the network expects."""
    survey, rehearsal = walk.survey, walk.rehearsal
    tokens, ranks = np.broadcast_to(walk.tokens["encounter"], walk.sighted.shape), np.arange(FIGHTS)
    order = np.argsort(walk.sighted, kind="stable")[..., np.minimum(ranks, tokens.shape[-1] - 1)]

    def its(values: Figures) -> Figures:
        return np.take_along_axis(values, order, -1)

    step, token, turns = its(walk.sighted), its(tokens), walk.sighted_on
    halt = _halts(walk, step)
    # The way is drawn out backwards to the top step, where the last of a party may still be.
    stairs = np.broadcast_to(survey.line_up, (*walk.path.shape[:-1], survey.line_up.shape[-1]))
    line = np.concatenate([stairs, walk.path], axis=-1)
    file = [np.take_along_axis(line, np.maximum(halt + stairs.shape[-1] + offset, 0), -1) for offset in FILE]
    here, front, rear = at(walk.path, step), file[1], file[-1]
    charging = front
    for _ in range(CLOSE):
        charging = survey.onward[charging, token].astype(np.intp)
    last_door = np.maximum.accumulate(np.where(walk.doors, np.arange(STEPS), -STEPS), axis=-1)
    opened = rehearsal.opened.cumsum(axis=-1)
    together = fading(np.abs(turns[:, :, :, None] - turns[:, :, None]), 2).sum(axis=3) - 1
    omens: Named = {
        "happens": (step < STEPS) & (ranks < tokens.shape[-1]),
        "first": ranks == 0,
        "second": ranks == 1,
        "order": ranks / FIGHTS,
        "at_once": fading(step, CLOSE),
        "far_in": step / STEPS,
        "late": its(turns) / LONG_GAME,
        "still_there": its(parts(race(turns))),
        "home_ground": its(parts(fading(walk.from_stairs["encounter"], NEAR))),
        "rivals_come": its(together),
        "party_in_view": survey.glimpse[token, here],
        "at_a_door": fading(step - at(last_door, step), CLOSE / 2),
        "door_ahead": at(last_door, step + NEAR) > step,
        "doors_so_far": at(walk.doors.cumsum(axis=-1), step) / 2,
        "containers_so_far": at(opened, step) / CLOSE,
        "container_ahead": at(opened, step + CLOSE) - at(opened, step),
        "aim_near": fading(at(walk.to_go, step), NEAR),
        "aim_far": at(walk.to_go, step) / REMOTE,
        "sought": at(rehearsal.aim, step) == token,
    }
    for name, square in (("on_sight", here), ("of_the_front", front), ("of_the_rear", rear)):
        omens[f"range_{name}"] = np.minimum(walk.inches(square, token), FAR) / NEAR
        omens[f"in_view_{name}"] = survey.glimpse[square, token]
    omens |= {f"seen_from_{offset}": survey.sees[square, token] for offset, square in zip(FILE, file, strict=True)}
    omens["flanked"] = np.tanh((walk.inches(rear, token) - walk.inches(front, token)) / CLOSE)
    omens["walked_on"] = (halt - step) / A_MOVE
    omens["first_turn"] = halt < A_MOVE
    omens["in_one_turn"] = ((halt[..., None] == halt[..., None, :]) & (step[..., None, :] < STEPS)).sum(axis=-1) - 1

    others, gap = tokens[..., None, :], walk.sighted[..., None, :] - step[..., None]  # in steps, to each other sighting
    waiting, seen = (others != token[..., None]) & (gap >= 0), walk.sighted[..., None, :] < STEPS
    omens["others_near"] = np.vecdot(fading(walk.inches(token[..., None], others), NEAR), waiting)
    for reach in (CLOSE / 2, NEAR):
        fade = fading(np.arange(STEPS + 1), reach)[np.abs(gap)]
        omens[f"others_next_{reach}"] = np.vecdot(fade, waiting & seen)
        omens[f"others_before_{reach}"] = np.vecdot(fade, gap < 0)
    unseen = (waiting & (walk.sighted[..., None, :] > halt[..., None])).astype(float)
    for name, square in (("front", front), ("rear", rear), ("charging", charging), ("token", token)):
        lines = square[..., None] * len(survey.sees) + others
        omens[f"others_seen_{name}"] = np.vecdot(survey.sees.take(lines), unseen)
        omens[f"outlook_{name}"] = survey.outlook[square] / WIDE_OUTLOOK
        omens[f"room_{name}"] = survey.elbow_room[square] / AMPLE_ROOM
        omens[f"in_a_chamber_{name}"] = survey.in_chamber[square]
        omens[f"others_in_view_{name}"] = np.vecdot(survey.glimpse.take(lines), unseen)
    return omens


def _halts(walk: Walk, sightings: Places) -> Places:
    """The step at which a party stands as each fight begins. It runs up to danger, and walks a whole move into it."""
    steps = np.arange(STEPS)
    stops = np.where(walk.doors, steps - 1, np.where(walk.rehearsal.opened, steps, STEPS - 1))
    next_stop = at(np.minimum.accumulate(stops[..., ::-1], axis=-1)[..., ::-1], sightings)
    halts, last = [], np.full(sightings.shape[:-1], -1)
    for sighting, stop in zip(np.moveaxis(sightings, -1, 0), np.moveaxis(next_stop, -1, 0), strict=True):
        start = np.where(sighting <= last + A_MOVE, last, sighting - 1)
        halts.append(last := np.where(sighting <= last, last, np.minimum(start + A_MOVE, stop)))
    return np.asarray(np.minimum(np.stack(halts, axis=-1), STEPS - 1 - FILE[0]))
