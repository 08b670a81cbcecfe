"""Turns gradients into steps: Muon for the network's matrices, Adam for the rest.

Muon gives every direction of a matrix's momentum the same step. Rare fields and rare features, whose gradients the
common ones would drown, are learned several times sooner than with Adam alone.
"""

import numpy as np

from rowsight.model.graph import Floats
from rowsight.model.network import LAYERS, Parameters, members_of

_MATRICES = ("input", *(f"layer{number}" for number in range(len(LAYERS))))


def _orthogonal(values: Floats) -> Floats:
    """The matrix with its singular values set to about 1, scaled so that its entries are as large as Adam's steps."""
    matrix = values.reshape(-1, values.shape[-1])
    squares, axes = np.linalg.eigh(matrix.T @ matrix)
    scale = (np.maximum(squares, 0) + 1e-4 * squares[-1] + 1e-12) ** -0.5 * 0.2 * len(matrix) ** 0.5
    return (matrix @ ((axes * scale) @ axes.T)).reshape(values.shape)


class Optimiser:
    def __init__(self, parameters: Parameters, anchor: Parameters | None, decay: float) -> None:
        """Changes `parameters` in place. They decay towards `anchor`, or towards zero."""
        self._parameters, self._anchor, self._decay = parameters, anchor, decay
        self._momentum = {name: np.zeros_like(values) for name, values in parameters.items()}
        self._power = {name: np.zeros_like(values) for name, values in parameters.items()}
        self._steps = 0

    def step(self, gradient: Parameters, rate: float) -> None:
        self._steps += 1
        unbiased = (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, slope in gradient.items():
            values, momentum, power = self._parameters[name], self._momentum[name], self._power[name]
            # The tiny addition keeps unused words' moments from decaying into subnormal numbers, which are slow.
            slope = slope + 1e-12
            momentum += 0.1 * (slope - momentum)
            if name in _MATRICES:
                ahead = 0.9 * momentum + 0.1 * slope
                direction = np.concatenate(
                    [_orthogonal(ahead[..., part]) for part in members_of(self._parameters)], axis=-1
                )
            else:
                power += 0.01 * (slope * slope - power)
                direction = unbiased * momentum / (np.sqrt(power) + 1e-3)
            drift = values - self._anchor[name] if self._anchor else values
            direction += self._decay * drift
            direction *= rate
            values -= direction
