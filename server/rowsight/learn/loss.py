"""What training minimises on one page, and its gradient.

The loss is the negative log-likelihood of the evidence under the last round of mean field: the free log-partition
less the clamped one. Its gradient is the difference of the two phases' expectations, as in the paper's contrastive
divergence. The means of the round before are held fixed, as the E-step of a variational EM holds them.
"""

from dataclasses import dataclass

import numpy as np

from rowsight.learn.evidence import HIDDEN, RULED_OUT, TWIN, WANTED, Evidence
from rowsight.model.graph import KINDS, Floats, Graph, Labels
from rowsight.model.mean_field import message_gradient, with_messages
from rowsight.model.methods import Method
from rowsight.model.network import Parameters
from rowsight.model.sum_product import FORBIDDEN, REQUIRED, infer

# The kind of page is weighed against sums over many records and fields. So that it stays a judgement of its own, it
# must win by a margin, and its scores alone, scaled down, must also classify the page.
_KIND_MARGIN = 5.0
_KIND_SCALE = 3.0
_KIND_WEIGHT = 3.0
# The network soon gets its training pages right, if narrowly, and would then stop learning from them. So the right
# records and fields must win by a margin too, which makes it use every sign of them and not just the first.
_MARGIN = 3.0


@dataclass
class Loss:
    value: float
    slope: Floats
    """By the scores."""
    edges: Parameters
    """By the edge parameters."""


def clamp_scores(evidence: Evidence) -> Floats:
    return np.array([0, REQUIRED, FORBIDDEN, FORBIDDEN])[evidence]


def records_given(labels: Labels, evidence: Evidence) -> Floats:
    """Scores that fix everything but the fields, for the method that is handed its records."""
    given = clamp_scores(np.where(evidence == HIDDEN, RULED_OUT, evidence))
    given[:, labels.field] = given[:, labels.own_field] = given[:, labels.holds] = 0
    given[:, labels.own_block] = given[:, labels.regrouped] = 0
    return given


def _clamped(graph: Graph, labels: Labels, scores: Floats, clamps: Floats) -> tuple[float, Floats]:
    posterior = infer(graph, labels, scores + clamps)
    return posterior.log_z - float((posterior.marginals * clamps).sum()), posterior.marginals


def _each_alone(scores: Floats, evidence: Evidence, weights: Floats) -> tuple[float, Floats]:
    """Logistic loss on every label that is not hidden, with a weight for each column."""
    sign = -evidence.astype(scores.dtype)
    odds = np.exp(np.clip(sign * scores, -30, 30))
    return float((np.log1p(odds) * np.abs(sign)).sum(axis=0) @ weights), sign * odds / (1 + odds) * weights


def page_loss(
    graph: Graph,
    labels: Labels,
    method: Method,
    edges: Parameters,
    scores: Floats,
    evidence: Evidence,
    means: Floats | None,
) -> Loss:
    """`means` are the paired labels' marginals in the round before; None for a method without edges."""
    # A page's records are much alike, so a hundred of them tell little more than ten. What is decided once for the
    # page keeps its full weight.
    weight = max(int((evidence[:, labels.record] == WANTED).sum()), 1) ** -0.5
    once = np.zeros(labels.count, bool)
    once[labels.own_field] = once[labels.kind] = once[[labels.own_block, labels.main_region]] = True
    is_twin = evidence == TWIN
    scores, evidence = np.where(is_twin, FORBIDDEN, scores), evidence * ~is_twin
    if method is Method.VERTEX:
        return Loss(*_each_alone(scores, evidence, np.where(once, 1, weight)), {})

    tilted = scores if means is None else with_messages(graph, labels, edges, scores, means)
    kind_scores, kinds = scores[:1, labels.kind] / _KIND_SCALE, np.full(len(KINDS), _KIND_WEIGHT)
    value, kind_slope = _each_alone(kind_scores, evidence[:1, labels.kind], kinds)
    if method is Method.DECOUPLED:
        given = records_given(labels, evidence)
        tilted, evidence = tilted + given, evidence * (given == 0)
    tilted = tilted.copy()
    tilted[0, labels.kind] -= _KIND_MARGIN * evidence[0, labels.kind]
    for columns in (labels.paired, labels.main_record, labels.main_region):
        tilted[:, columns] -= _MARGIN * (evidence[:, columns] == WANTED)
    free, clamps = infer(graph, labels, tilted), clamp_scores(evidence)
    slope = free.marginals
    value += free.log_z
    for share, part in ((weight, clamps), (1 - weight, clamps * once)):
        if share:
            log_z, marginals = _clamped(graph, labels, tilted, part)
            value -= share * log_z
            slope -= share * marginals
    slope[:1, labels.kind] += kind_slope / _KIND_SCALE
    if means is None:
        return Loss(value, slope, {})
    paired = slope[:, labels.paired]
    paired = (paired * (np.abs(paired) > 1e-12)).astype(means.dtype)
    return Loss(value, slope, message_gradient(graph, edges, means, paired))
