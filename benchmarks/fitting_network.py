"""Fit the network of generator/estimate/ to simulated games. benchmarks/fitting.py runs this."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from fitting_games import Games

from delvekit.generator.estimate import network
from delvekit.generator.estimate.omens import Omens
from delvekit.rules.rulebook import load_rulebook

WIDE, SLIM = 48, 24  # figures that the network keeps for a party, and for a fight or a rival
PASSES, BATCH = 22, 64
RATE, DECAY = 0.004, 0.4
ONE_RUN = 0.5  # who wins with one temper or site, against who wins in all
FATES = 2.5  # how the parties fared, against the same
EARLY = (4, 10)  # rounds, by which a party may have been wiped out
RICH = 2000  # gold, past which more says little
LEAST_SPREAD = 0.02  # of a blend of omens; one that varies less is not magnified


class Example(NamedTuple):
    """One deal of tokens. After the omens, each runs over runs and entrances."""

    omens: Omens
    games: np.ndarray
    won: np.ndarray  # and then over the contests
    lost_early: np.ndarray
    fates: np.ndarray  # the mean of each, in standard deviations of one game
    contests: np.ndarray  # which of them the scenario has
    runs_known: np.ndarray  # whether each game belongs to one run; in a Death Match it does not


def example(omens: Omens, scenario: str, games: Games) -> Example:
    rules, (runs, entrances, _) = load_rulebook().scenarios[scenario], omens.of_parties.shape
    scores, wiped_out = np.array(games.scores), np.array(games.wiped_out)
    run = np.array(games.flag_sites)[:, None] - 1 if rules.candidates == "flag" else np.array(games.tempers)
    in_run = np.broadcast_to(run, scores.shape)[:, None] == np.arange(runs)[:, None]
    if not (runs_known := scenario != "death-match"):
        in_run = np.full(in_run.shape, 1 / runs)
    won = np.transpose([games.winners, games.firsts])[:, None] == np.arange(1, entrances + 1)[:, None]
    fates = [np.tanh(scores / RICH), *((wiped_out > 0) & (wiped_out <= last) for last in (*EARLY, np.inf))]
    fates = np.stack(fates, axis=-1) / (np.std(fates, axis=(1, 2)) + 0.1)
    count = in_run.sum(axis=0)
    tallies = (
        count,
        np.einsum("gre,gec->rec", in_run, won, dtype=float),
        np.einsum("gre,ge->re", in_run, (wiped_out > 0) & (wiped_out <= network.OPENING), dtype=float),
        np.einsum("gre,gef->ref", in_run, fates) / np.maximum(count, 1)[..., None],
        [True, bool(rules.candidates)],
        runs_known,
    )
    return Example(Omens(*(each.astype(np.float16) for each in omens)), *(np.float32(each) for each in tallies))


def loss(weights: network.Weights, batch: Example) -> jax.Array:
    """Roughly, minus the log of the likelihood of the batch's games."""
    scores, games = network.scores(weights, batch.omens), batch.games[..., None]
    expected = games * network.chances(scores) + 1e-6
    in_all, won_in_all, played = expected.sum(axis=1), batch.won.sum(axis=1), games.sum(axis=1)
    misses = in_all - won_in_all * jnp.log(in_all)
    # Tempers are not equally good, so within a run only the entrances' shares count.
    by_run = -batch.won * jnp.log(expected / expected.sum(axis=2, keepdims=True))
    misses += ONE_RUN * batch.runs_known[:, None, None] * by_run.sum(axis=1)

    error, luck = jax.lax.stop_gradient((100 * (won_in_all - in_all) / played, 100**2 * in_all / played**2))
    variance = network.doubt(scores) + luck * (1 - 1 / error.shape[1])
    misses += ((error - error.mean(axis=1, keepdims=True)) ** 2 / variance + jnp.log(variance)) / 2

    astray = scores[..., len(network.CONTESTS) + 1 : -len(network.CONTESTS)] - batch.fates
    astray -= (games * astray).sum(axis=2, keepdims=True) / (games.sum(axis=2, keepdims=True) + 1e-6)
    peril = network.peril(scores).clip(1e-6, 1 - 1e-6)
    deaths = batch.lost_early * jnp.log(peril) + (batch.games - batch.lost_early) * jnp.log(1 - peril)
    return (misses * batch.contests[:, None]).sum() - deaths.sum() + FATES * (games * astray**2).sum() / 2


def first_weights(one: Example, rng: np.random.Generator) -> dict[str, np.ndarray]:
    fight, party, pair = (each.shape[-1] for each in one.omens)
    shapes = {"fight": (fight, WIDE), "fight_again": (WIDE, SLIM), "fights": (SLIM, WIDE), "party": (party, WIDE)}
    shapes |= dict.fromkeys(("this_run", "all_runs", "last"), (WIDE, WIDE))
    for round_ in network.ROUNDS:
        parts = {"own": (WIDE, SLIM), "rival": (WIDE, SLIM), "pair": (pair, SLIM), "threats": (SLIM, WIDE)}
        shapes |= {f"{round_}_{name}": shape for name, shape in parts.items()}
    shapes["scores"] = (WIDE, 2 * len(network.CONTESTS) + 1 + one.fates.shape[-1])
    weights = {name: rng.normal(0, 0.5 / rows**0.5, (rows + 1, columns)) for name, (rows, columns) in shapes.items()}
    weights["scores"] /= 10
    return {name: each.astype(np.float32) for name, each in weights.items()}


def whitenings(examples: Sequence[Example]) -> dict[str, np.ndarray]:
    """For each layer that reads omens: a matrix that makes them unrelated and of one size, which speeds the fit."""
    found = []
    for kind in zip(*(each.omens for each in examples), strict=True):
        rows = np.concatenate([each.reshape(-1, each.shape[-1]) for each in kind]).astype(float)
        variances, blends = np.linalg.eigh(np.cov(rows.T))
        scaled, matrix = blends / np.sqrt(variances + LEAST_SPREAD) @ blends.T, np.eye(len(blends) + 1)
        matrix[:, :-1] = np.vstack([scaled, -rows.mean(axis=0) @ scaled])
        found.append(matrix.astype(np.float32))
    return {"fight": found[0], "party": found[1]} | {f"{round_}_pair": found[2] for round_ in network.ROUNDS}


def fit(examples: Sequence[Example]) -> dict[str, np.ndarray]:
    rng, by_shape = Random(0), defaultdict(list)
    for each in examples:
        by_shape[each.games.shape].append(each)
    whitening = whitenings(rng.sample(examples, min(len(examples), 3000)))
    stacks = [jax.tree.map(lambda *rows: np.stack(rows), *group) for group in by_shape.values()]
    steps = PASSES * sum(-(-len(stack.games) // BATCH) for stack in stacks)
    optimiser = optax.adamw(optax.warmup_cosine_decay_schedule(0, RATE, steps // 30, steps), weight_decay=DECAY)

    def for_raw_omens(weights: network.Weights) -> dict[str, jax.Array]:
        return {name: whitening[name] @ each if name in whitening else each for name, each in weights.items()}

    @jax.jit
    def step(weights, state, batch):
        batch = jax.tree.map(jnp.float32, batch)
        slopes = jax.grad(lambda weights: loss(for_raw_omens(weights), batch))(weights)
        changes, state = optimiser.update(slopes, state, weights)
        return optax.apply_updates(weights, changes), state

    shuffler = np.random.default_rng(0)
    weights = first_weights(examples[0], shuffler)
    state = optimiser.init(weights)
    for _ in range(PASSES):
        batches = [
            (stack, rows)
            for stack in stacks
            for count in [len(stack.games)]
            for rows in np.resize(shuffler.permutation(count), (-(-count // BATCH), BATCH))
        ]
        for stack, rows in rng.sample(batches, len(batches)):
            weights, state = step(weights, state, jax.tree.map(lambda each, rows=rows: each[rows], stack))
    return {name: np.array(each, float) for name, each in for_raw_omens(weights).items()}
