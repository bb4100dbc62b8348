"""The omens of a party's start and its way, but for its fights; and those between two parties."""

import numpy as np

from delvekit.generator.estimate.rehearsal import STEPS
from delvekit.generator.estimate.survey import LONGEST, look_up
from delvekit.generator.estimate.walk import (
    AMPLE_ROOM,
    AN_INCH_FURTHER,
    CLOSE,
    FAR,
    LONG_GAME,
    NEAR,
    REMOTE,
    SAMPLED,
    WIDE_OUTLOOK,
    Named,
    Walk,
    at,
    fading,
    first_step,
    parts,
    race,
)
from delvekit.layouts.model import MarkerKind

USUAL_SHARE: dict[MarkerKind, int] = {"encounter": 4, "chest": 6, "special": 1}  # of tokens, to an entrance
STRAGGLER = 0.15  # of a party: if so much of it would see a lair, somebody may


def stairs_omens(walk: Walk) -> Named:
    """What lies round an entrance, whichever way its party goes."""
    survey = walk.survey
    floor = survey.inches[np.ix_(survey.tops, survey.walkable)]
    omens: Named = {
        "remoteness": floor.mean(axis=1) / REMOTE,
        "territory": parts(fading(floor, NEAR)).mean(axis=1) * len(floor),
        "floor_near": fading(floor, NEAR).sum(axis=1) / AMPLE_ROOM,
        "floor_far": fading(floor, FAR).sum(axis=1) / WIDE_OUTLOOK,
        "stairs": np.where(survey.in_chamber[survey.walkable], floor, REMOTE).min(axis=1) / NEAR,
        "outlook": survey.outlook[survey.leaders] / AMPLE_ROOM,
    }
    for kind, usual in USUAL_SHARE.items():
        for reach in (CLOSE, NEAR, FAR):
            nearness = fading(walk.from_stairs[kind], reach)
            omens[f"{kind}_near_{reach}"] = nearness.sum(axis=-1) / usual * FAR / reach
            omens[f"{kind}_first_{reach}"] = parts(nearness).sum(axis=-1) / usual
    return omens


def way_omens(walk: Walk) -> Named:
    survey, rehearsal, end = walk.survey, walk.rehearsal, walk.path[..., -1]
    few = np.moveaxis(walk.path[..., SAMPLED, None], -2, 0)  # a short last axis is slow to reduce
    glimpsed = look_up(survey.glimpse, few, walk.tokens["encounter"])
    in_passing = np.moveaxis(fading(walk.inches(few, walk.tokens["chest"]), CLOSE / 2).sum(axis=-1), 0, -1)
    outlook = survey.outlook[walk.path] / WIDE_OUTLOOK
    omens: Named = {
        "first_aim": np.log1p(walk.to_go[..., 0] / NEAR),
        "last_aim": walk.to_go[..., -1] / FAR,
        "walked": np.count_nonzero(walk.strides, axis=-1) / STEPS,
        "arrival": np.log1p(walk.arrival) / 2,
        "arrives_first": parts(race(walk.arrival), axis=-1),
        "fights": (parts(race(walk.sighted_on)) * (walk.sighted < STEPS)).sum(axis=-1) / CLOSE,
        "doors": walk.doors.sum(axis=-1) / 2,
        "first_container": first_step(rehearsal.opened) / STEPS,
        "end_far": walk.inches(survey.tops, end) / REMOTE,
        "end_outlook": outlook[..., -1],
        "end_room": survey.elbow_room[end] / AMPLE_ROOM,
        "end_encounters": glimpsed[-1].sum(axis=-1),
    }
    for reach in (NEAR, FAR, REMOTE):
        early = fading(np.arange(STEPS), reach)
        omens[f"doors_{reach}"] = walk.doors @ early
        omens[f"containers_{reach}"] = rehearsal.opened @ early / 2
        omens[f"containers_passed_{reach}"] = in_passing @ early[SAMPLED] / 2
        omens[f"spots_{reach}"] = rehearsal.touched @ early
        omens[f"outlook_{reach}"] = outlook @ early / early.sum()
        omens[f"glimpsed_{reach}"] = (glimpsed * early[SAMPLED, None, None, None, None]).max(axis=0).sum(axis=-1)
    return omens


def lair_omens(walk: Walk, *, lairs: bool) -> Named:
    """A lair is found by seeing it, often on the way to something else. The first found is the likeliest to matter."""
    survey, sites = walk.survey, walk.tokens["objective"]
    pulls = dict.fromkeys(("walk", "sight", "seen", "glimpsed", "passed_near", "passed_far"), np.ones((1, 1)))
    if lairs:
        to_sight = np.where(survey.sees[sites], survey.inches[survey.tops, None], LONGEST).min(axis=-1)
        glimpsed = first_step(look_up(survey.glimpse, walk.path[..., None, :], sites[..., None]) > STRAGGLER)
        pulls = {
            "walk": race(AN_INCH_FURTHER * walk.from_stairs["objective"]),
            "sight": race(AN_INCH_FURTHER * to_sight),
            "seen": race(walk.when(walk.first_sight(sites), sites)),
            "glimpsed": race(walk.when(glimpsed, sites)),
        }
        errands = np.concatenate([walk.tokens["encounter"], walk.tokens["chest"]], axis=-1)[..., None]
        entrances = np.arange(len(survey.tops))[:, None, None]
        passed = survey.seen_on_the_way[entrances, errands, sites[..., None, :]]
        safe = ~survey.sees[errands, sites[..., None, :]].any(axis=-1, keepdims=True)
        for name, reach in (("passed_near", CLOSE), ("passed_far", NEAR * 2)):
            wanted = parts(fading(walk.inches(survey.tops[entrances], errands), reach) * (safe + 1e-6))
            pulls[name] = pulls["sight"] * ((wanted * passed).sum(axis=-2) + 1 / REMOTE)
    omens: Named = {}
    for name, pull in pulls.items():
        omens[f"{name}_soon"] = np.log(pull.sum(axis=-1)) / NEAR
        omens[f"{name}_first_to_any"] = parts(pull.sum(axis=-1), axis=-1) * 2
        omens[f"{name}_first_to_each"] = parts(pull).mean(axis=-1) * 2
    return omens


def pair_omens(walk: Walk) -> Named:
    """The last two axes are the party and its rival."""
    survey, path = walk.survey, walk.path
    stairs = walk.inches(survey.tops[:, None], survey.tops)
    further = np.abs(stairs - np.where(walk.rivals, stairs, LONGEST).min(axis=1, keepdims=True))  # than its nearest
    met = first_step(look_up(survey.sees, path[:, :, :, None], path[:, :, None]))
    # Each sampled step of the party, against the nearest such step of the rival.
    few, clock = path[..., SAMPLED], walk.clock[..., SAMPLED]
    ways_apart = walk.inches(few[:, :, :, None, :, None], few[:, :, None, :, None, :])
    nearest = ways_apart.argmin(axis=-1)
    crossing = fading(np.take_along_axis(ways_apart, nearest[..., None], -1)[..., 0], CLOSE * 1.5)
    lead = np.take_along_axis(clock[:, :, None], nearest, -1) - clock[:, :, :, None]
    early = parts(fading(np.arange(STEPS)[SAMPLED], FAR), axis=0)
    meeting = at(path, met)
    omens: Named = {
        "apart": stairs / REMOTE,
        "neighbours": fading(stairs, FAR),
        "meet": met < STEPS,
        "meet_soon": fading(met, FAR),
        "meet_first": parts(fading(met, CLOSE) * walk.rivals, axis=-1),
        "meeting_range": fading(walk.inches(meeting, meeting.swapaxes(-1, -2)), NEAR),
        "longer_errand": np.tanh((walk.to_go[..., None, 0] - walk.to_go[:, :, None, :, 0]) / NEAR),
        "arrives_later": np.tanh((walk.arrival[..., None] - walk.arrival[:, :, None]) / (LONG_GAME / CLOSE)),
    }
    for step in (NEAR, FAR, STEPS - 1):
        omens[f"apart_at_{step}"] = fading(walk.inches(path[..., None, step], path[:, :, None, :, step]), FAR)
    one_sided = {
        "its_nearest": fading(further, CLOSE / 2),
        "one_of_its_nearest": fading(further, NEAR * 2),
        "shares_its_way": 2 * crossing @ early,
        "leads_the_way": 2 * (crossing * np.tanh(lead / 2)) @ early,
        "collides": (crossing * fading(np.abs(lead), 2)).max(axis=-1),
        "meeting_turn": at(walk.clock, met) / LONG_GAME,
        "meeting_room": survey.elbow_room[meeting] / AMPLE_ROOM,
        "meeting_outlook": survey.outlook[meeting] / WIDE_OUTLOOK,
        "meeting_at_a_door": at(walk.doors, met),
    }
    for name, omen in one_sided.items():
        omens[name], omens[f"{name}_in_return"] = omen, omen.swapaxes(-1, -2)
    return omens
