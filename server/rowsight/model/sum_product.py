"""Exact inference over all trees and labellings, for scores that belong to single nodes.

A page is a list, a detail page or neither. A list has one main region; a detail page has one own block. Related
regions may lie anywhere else, and inside the main region. Inside a region, a node is a record, or hands the question
to its children, or is regrouped into spares that may each be a record. A record takes each field from at most one of
the nodes that it covers. So the possible trees form an AND-OR graph, and one pass up and one down sum over them all.
"""

from dataclasses import dataclass

import numpy as np

from rowsight.model.graph import KINDS, PRICES, Floats, Graph, Labels

FORBIDDEN = -1e4
"""A score that rules a label out. It is finite, so that it can be multiplied by a probability of zero."""
REQUIRED = 200.0
"""A score that outweighs any of the network's, so that a label is taken wherever it can be."""

# A subtree is summed three times: as lying in a related region, in the main region, and outside any region.
_RELATED, _MAIN, _OUTSIDE = range(3)


@dataclass
class Posterior:
    log_z: float
    marginals: Floats
    """(nodes, labels): each label's probability, which is also the gradient of `log_z`."""


def _weights(scores: Floats) -> Floats:
    # The bounds keep sums finite and spare the processor its slow path for numbers that underflow.
    bounded = scores.clip(-600, 600)
    return np.exp(bounded, out=bounded)


def _choose(scores: Floats, best_only: bool) -> tuple[float, Floats]:
    """The log of the summed weights of some alternatives, and each one's share."""
    best = int(scores.argmax())
    if best_only:
        return float(scores[best]), (np.arange(len(scores)) == best).astype(float)
    weights = _weights(scores - scores[best])
    total = weights.sum()
    return float(scores[best] + np.log(total)), weights / total


def _flow(graph: Graph, kept: Floats, entering: Floats) -> Floats:
    """What reaches each node, if a node gets `entering` and the share `kept` of what reached its parent."""
    reached, factor = np.append(entering, 0), np.append(kept[graph.parent], 0)
    factor[0] = 0
    for jump in graph.ancestors:
        reached += factor * reached[jump]
        factor *= factor[jump]
    return reached[:-1]


class _Pointers:
    """For every node as a record, the choice of one covered node, or none, for each field."""

    def __init__(self, graph: Graph, scores: Floats, holding: Floats | float) -> None:
        self._graph = graph
        self._weights = _weights(scores)
        self._holding = holding
        self._totals = 1 + holding * (graph.cover @ self._weights)
        self.log_z: Floats = np.log(self._totals) @ np.ones(scores.shape[1])

    def marginals(self, chosen: Floats) -> tuple[Floats, Floats]:
        """Given each node's probability of being such a record: that it holds each field, and that it is the field."""
        empty = chosen[:, None] / self._totals
        return chosen[:, None] - empty, self._weights * (self._graph.covered_by @ (empty * self._holding))


class _OwnRecord:
    """A detail page's own fields. Its prices lie in its own block, and the rest anywhere."""

    def __init__(self, graph: Graph, scores: Floats) -> None:
        self._spares = np.zeros(len(graph.group))
        self._prices, self._loose = _Pointers(graph, scores[:, PRICES], 1.0), _weights(scores)
        self._loose[:, PRICES] = 0
        self._loose_totals = 1 + np.ones(len(scores)) @ self._loose
        self.log_z: Floats = self._prices.log_z[: len(scores)] + np.log(self._loose_totals).sum()
        """With each tree node as the own block."""

    def marginals(self, blocks: Floats) -> Floats:
        marginals = self._loose * (blocks.sum() / self._loose_totals)
        marginals[:, PRICES] = self._prices.marginals(np.append(blocks, self._spares))[1]
        return marginals


def infer(graph: Graph, labels: Labels, scores: Floats, *, best_only: bool = False) -> Posterior:
    """Sum-product; or with `best_only`, max-product over trees and block labels, with the fields still summed over.

    Then the block labels' marginals are 0 or 1, and the fields' are conditional on that tree.
    """
    size, parent, group = len(graph.parent), graph.parent, graph.group
    either: np.ufunc = np.maximum if best_only else np.logaddexp

    def share(part: Floats, whole: Floats) -> Floats:
        return (part >= whole).astype(float) if best_only else _weights(part - whole)

    fields = _Pointers(graph, scores[:size, labels.field], _weights(np.minimum(scores[:, labels.holds], 60)))
    may_be_detail = scores[0, labels.kind.start + KINDS.index("detail")] > FORBIDDEN / 2
    own_record = _OwnRecord(graph, scores[:size, labels.own_field]) if may_be_detail else None

    # What a node is worth if the question ends with it: as a record, or regrouped.
    record = np.empty((len(graph), 2))
    record[:, _RELATED] = scores[:, labels.record] + fields.log_z
    record[:, _MAIN] = record[:, _RELATED] + scores[:, labels.main_record]
    spares = either(0, record[size:])
    spare_count = np.bincount(group)[group]
    regrouped = np.zeros((len(graph.host), 2))
    np.add.at(regrouped, group, spares + (scores[size:, labels.regrouped] / spare_count)[:, None])
    ending = np.full((size, 3), -np.inf)
    ending[:, :2] = record[:size]
    either.at(ending[:, :2], graph.host, regrouped)

    # Upwards. `passed` hands the question to the children, `inner` may also end it, `total` may open a related region.
    order = graph.levels.order
    ordered_ending = ending[order]
    opening = scores[order, labels.related_region, None] + np.array([-np.inf, 0, 0])
    sums = np.zeros((size, 3))
    for level, parents, targets in graph.levels.steps:
        values = either(sums[level], ordered_ending[level])
        values = either(values, opening[level] + values[:, :1])
        sums[parents] += np.bincount(targets, values.ravel(), 3 * (parents.stop - parents.start)).reshape(-1, 3)
    passed = np.empty_like(sums)
    passed[order] = sums
    inner = either(passed, ending)
    total = either(
        inner, (scores[:size, labels.related_region] + inner[:, _RELATED])[:, None] + np.array([-np.inf, 0, 0])
    )

    # The main region or own block is one node; everything around it lies outside.
    step = np.zeros(len(graph))
    step[1:size] = passed[parent[1:], _OUTSIDE] - total[1:, _OUTSIDE]
    around = graph.covered_by @ step
    as_list, main = _choose(scores[:size, labels.main_region] + inner[:, _MAIN] + around, best_only)
    own_fields = own_record.log_z if own_record else 0
    as_detail, own = _choose(scores[:size, labels.own_block] + own_fields + around, best_only)
    by_kind = np.array([as_list, as_detail, total[0, _OUTSIDE]])
    log_z, kind = _choose(scores[0, labels.kind] + by_kind, best_only)
    main, own = main * kind[0], own * kind[1]

    # Downwards, as flows of probability.
    passes, stays = share(passed, inner), share(inner, total)
    below = (graph.cover @ (main + own))[:size]
    beside = np.maximum((below - main - own)[parent] - below, 0)
    beside[0] = kind[2]
    outside = _flow(graph, stays[:, _OUTSIDE], beside)
    main_passes = passes[:, _MAIN]
    in_main = _flow(graph, stays[:, _MAIN] * main_passes, np.append(0, (main * main_passes)[parent[1:]]))
    opened = outside * (1 - stays[:, _OUTSIDE]) + in_main * (1 - stays[:, _MAIN])
    ended = np.stack([_flow(graph, passes[:, _RELATED], opened), in_main * stays[:, _MAIN] + main], axis=1)
    ended *= 1 - passes[:, :2]
    chosen_groups = (ended[graph.host] * share(regrouped, ending[graph.host, :2]))[group]
    spare_shares = record[size:] > 0 if best_only else share(record[size:], spares)
    in_tree = ended * share(record[:size], ending[:, :2])
    records = np.concatenate([in_tree, chosen_groups * spare_shares])

    marginals = np.zeros_like(scores)
    marginals[:, labels.record] = any_record = records[:, _RELATED] + records[:, _MAIN]
    marginals[:, labels.main_record] = records[:, _MAIN]
    marginals[:, labels.holds], marginals[:size, labels.field] = fields.marginals(any_record)
    if own_record:
        marginals[:size, labels.own_field] = own_record.marginals(own)
    marginals[:size, labels.main_region], marginals[:size, labels.own_block] = main, own
    marginals[:size, labels.related_region] = opened
    marginals[size:, labels.regrouped] = (chosen_groups[:, _RELATED] + chosen_groups[:, _MAIN]) / spare_count
    marginals[0, labels.kind] = kind
    return Posterior(log_z, marginals)
