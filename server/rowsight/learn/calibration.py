"""Makes confidences mean what they say, and measures how far they do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from rowsight.learn.metrics import PageScore
from rowsight.model.graph import Floats
from rowsight.model.weights import Model
from rowsight.pipeline import log_odds

_BINS = 10
# How many pages it takes to outweigh no correction at all, and for a field's own line to outweigh that of all fields.
# One fold has few mistakes in any one field: a line that follows them closely does worse on the other folds.
_COMMON_PULL, _FIELD_PULL = 4.0, 100.0


def _cells(scores: Sequence[PageScore]) -> tuple[np.ndarray, Floats, Floats, Floats]:
    """(`kind.field`, confidence, rightness, weight). The cells of one column of one page together weigh 1."""
    keys, rows = [], []
    for score in scores:
        count = Counter(name for name, _, _ in score.cells)
        keys += [f"{score.extraction['kind']}.{name}" for name, _, _ in score.cells]
        rows += [(confidence, right, 1 / count[name]) for name, confidence, right in score.cells]
    confidence, right, weight = np.array(rows, float).reshape(-1, 3).T
    return np.array(keys), confidence, right, weight


def calibration_error(scores: Sequence[PageScore]) -> float:
    """The expected calibration error: the mean gap between confidence and accuracy over ten bins."""
    _, confidence, right, weight = _cells(scores)
    bins = np.minimum(confidence * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, weight * (confidence - right))).sum() / weight.sum().clip(1))


def _fit_line(odds: Floats, right: Floats, weight: Floats, prior: Floats, pull: float) -> Floats:
    def loss(line: Floats) -> tuple[float, Floats]:
        fitted = line[0] * odds + line[1]
        slope = weight * (expit(fitted) - right)
        away = (line - prior) * [pull * 4, pull / 4]
        return away @ (line - prior) / 2 - weight @ log_expit(fitted * (2 * right - 1)), away + np.array(
            [slope @ odds, slope.sum()]
        )

    return minimize(loss, prior, jac=True, bounds=[(0.01, None), (None, None)]).x


def calibrated(model: Model, held_out: Sequence[PageScore]) -> Model:
    """`held_out` are the scores of an uncalibrated model, trained like this one, on sites that it has not seen."""
    keys, confidence, right, weight = _cells(held_out)
    odds = log_odds(confidence)
    common = _fit_line(odds, right, weight, np.array([1.0, 0.0]), _COMMON_PULL)
    lines = {}
    for key in (f"{kind}.{name}" for kind in ("list", "detail") for name in model.header.fields):
        slope, offset = _fit_line(odds, right, weight * (keys == key), common, _FIELD_PULL).round(3).tolist()
        lines[key] = (slope, offset)
    return replace(model, header=model.header.model_copy(update={"calibration": lines}))
