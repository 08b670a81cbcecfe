"""Grows a forest by gradient boosting, for choices of one case among rivals, or of none.

The loss is the field's own: a softmax over each choice's cases and "none", in which any right case will do. Tests are
drawn at random, as in extremely randomised trees, so that a tree cannot fit a threshold to one site.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rowsight.model.forest import Forest
from rowsight.model.graph import Floats, Ints

_RATE, _PULL_TO_ZERO = 0.05, 3.0


class Choice(NamedTuple):
    cases: Floats
    """(cases, views, features)"""
    right: NDArray[np.bool_]
    weight: float


class Size(NamedTuple):
    trees: int
    depth: int
    tests: int
    """How many are drawn for one tree to choose from."""


def _slopes(scores: Floats, right: NDArray[np.bool_], choice: Ints) -> Floats:
    """(2, cases): the log-likelihood's slope, and a stand-in for its curvature."""
    odds = np.exp(scores)
    free = odds / (1 + np.bincount(choice, odds))[choice]
    clamped = odds * right / np.bincount(choice, odds * right).clip(1e-300)[choice]
    return np.stack([clamped - free, free * (1 - free)])


def _grow(holds: NDArray[np.bool_], slopes: Floats, depth: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """From (tests, cases) to the test at each fork, and each case's leaf."""
    # Most cases are soon settled. A sample that favours the others finds the same tests in less time.
    unrest = np.abs(slopes).sum(axis=0)
    chance = np.minimum(1, unrest / unrest.mean())
    drawn = np.flatnonzero(rng.random(len(chance)) < chance)
    sample, weights = holds[:, drawn].T.astype(np.float32), (slopes[:, drawn] / chance[drawn]).astype(np.float32)
    leaf, chosen = np.zeros(len(chance), np.int64), []
    for level in range(depth):
        by_fork = (leaf[drawn] == np.arange(2**level)[:, None]) * weights[:, None]
        above = by_fork @ sample
        sides = above, by_fork.sum(axis=2, keepdims=True) - above
        chosen.append(np.sum([slope**2 / (curve + _PULL_TO_ZERO) for slope, curve in sides], axis=0).argmax(axis=1))
        leaf = 2 * leaf + holds[chosen[-1][leaf], np.arange(len(leaf))]
    return np.concatenate(chosen), leaf


def boost(choices: Sequence[Choice], size: Size) -> Forest | None:
    """None if there is nothing to tell apart."""
    rng, counts = np.random.default_rng(0), [len(choice.right) for choice in choices]
    right = np.concatenate([choice.right for choice in choices])
    weight, owner = np.repeat([choice.weight for choice in choices], counts), np.repeat(np.arange(len(counts)), counts)
    columns = np.concatenate([choice.cases for choice in choices]).reshape(len(right), -1).T.copy()
    lowest = columns.min(axis=1)
    varying, sides = np.flatnonzero(columns.max(axis=1) > lowest), (np.flatnonzero(right), np.flatnonzero(~right))
    if not all(map(len, (varying, *sides))):
        return None
    start = np.log(weight[right].sum() / weight[~right].sum())
    scores, trees = np.full(len(right), start), []
    for _ in range(size.trees):
        places = rng.choice(varying, size.tests)
        one, other = (columns[places, rng.choice(side, size.tests)] for side in sides)
        thresholds = np.where(one == other, lowest[places], (one + other) / 2)
        slopes = _slopes(scores, right, owner) * weight
        tests, leaf = _grow(columns[places] > thresholds[:, None], slopes, size.depth, rng)
        slope, curve = (np.bincount(leaf, row, 2**size.depth) for row in slopes)
        values = _RATE * slope / (curve + _PULL_TO_ZERO)
        scores += values[leaf]
        trees.append((places[tests], thresholds[tests], values + start / size.trees))
    place, threshold, value = map(np.array, zip(*trees, strict=True))
    view, feature = np.divmod(place, choices[0].cases.shape[2])
    return Forest(view, feature, threshold.astype(np.float32), value.astype(np.float32))
