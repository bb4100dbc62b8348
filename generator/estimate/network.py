"""A small neural network, from omens to each entrance's chances. benchmarks/fitting.py fits its weights.

It uses only what NumPy's arrays and JAX's have in common, so the code that is fitted is the code that runs.
"""

from collections.abc import Mapping

import numpy as np

from delvekit.generator.estimate.omens import Omens
from delvekit.layouts.routes import Distances

Weights = Mapping[str, Distances]  # by layer: a row for each input, and a last one for the bias
ROUNDS = ("first", "second")  # in which the parties are weighed against each other
CONTESTS = ("wins", "first")  # at the flag or lair
OPENING = 6  # rounds


def scores(weights: Weights, omens: Omens) -> Distances:
    """By run and entrance: a score for each of `CONTESTS`, the peril's, some that help the fitting, and the doubts."""

    def layer(name: str, inputs: Distances) -> Distances:
        rows: Distances = inputs.reshape(-1, inputs.shape[-1]) @ weights[name][:-1] + weights[name][-1]
        return rows.reshape(*inputs.shape[:-1], -1)

    def rectified(values: Distances) -> Distances:
        return values.clip(0)

    fights = rectified(layer("fight_again", rectified(layer("fight", omens.of_fights)))) * omens.of_fights[..., :1]
    party = rectified(layer("party", omens.of_parties) + layer("fights", fights.sum(axis=-2)))
    party = party + rectified(layer("this_run", party) + layer("all_runs", party.mean(axis=1, keepdims=True)))
    rivals = (1 - np.eye(party.shape[2], dtype=np.float32))[..., None] / np.float32(party.shape[2] ** 0.5)
    for round_ in ROUNDS:
        own, theirs = layer(f"{round_}_own", party)[:, :, :, None], layer(f"{round_}_rival", party)[:, :, None]
        threats = (rectified(own + theirs + layer(f"{round_}_pair", omens.of_pairs)) * rivals).sum(axis=3)
        party = party + layer(f"{round_}_threats", threats)
    return layer("scores", party + rectified(layer("last", party)))


def chances(scores: Distances) -> Distances:
    """By deal, run, entrance and contest. A chance goes by e to the power of the score, and nobody's score is 0."""
    pull: Distances = np.e ** scores[..., : len(CONTESTS)]
    total: Distances = 1 + pull.sum(axis=2, keepdims=True)
    return pull / total


def peril(scores: Distances) -> Distances:
    """By deal, run and entrance: the chance that its party is wiped out in the `OPENING`."""
    chance: Distances = 1 / (1 + np.e ** -scores[..., len(CONTESTS)])
    return chance


def doubt(scores: Distances) -> Distances:
    """By deal, entrance and contest: the square of the points by which a chance is likely to be out."""
    squares: Distances = (np.e ** scores[..., -len(CONTESTS) :]).mean(axis=1)
    return squares
