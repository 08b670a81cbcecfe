"""From scores to the most probable tree, and to the node that each of its records takes for each field."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rowsight.model.graph import KINDS, Floats, Graph, Ints, Labels
from rowsight.model.sum_product import FORBIDDEN, infer


@dataclass
class Decoded:
    kind: str
    records: Ints
    """In page order. A detail page's own record is the root, and comes first."""
    region: Ints
    """The node of each record's region."""
    is_main: NDArray[np.bool_]
    confidence: Floats
    nodes: Ints
    """(records, fields): the chosen node."""
    held: Floats
    """(records, fields): the probability that the record has the field at all."""
    agreed: Floats
    """(records, fields): the probability that it is the chosen node, or one that says the same."""
    marginals: Floats
    """(nodes, labels), over all trees."""


def fix_kind(labels: Labels, scores: Floats, kind: str) -> None:
    scores[0, labels.kind] += np.where(np.array(KINDS) == kind, 0, FORBIDDEN)


def _choose_fields(graph: Graph, records: Ints, shares: Floats, values: Ints) -> tuple[Ints, Floats, Floats]:
    """`shares` are the fields' probabilities given the records. Nodes with equal `values` say the same."""
    if not len(records):
        return np.zeros((0, shares.shape[1]), np.int64), shares[:0], shares[:0]
    cover = graph.cover[records]
    inside, first = cover.indices[:, None], cover.indptr[:-1]
    owner = np.repeat(np.arange(len(records)), np.diff(cover.indptr))
    shares, values = shares[cover.indices], values[cover.indices]
    is_best = shares == np.maximum.reduceat(shares, first)[owner]
    best = np.maximum.reduceat(is_best * np.arange(len(inside))[:, None], first)
    nodes = cover.indices[best]
    end = np.arange(len(graph.parent)) + np.diff(graph.cover.indptr[: len(graph.parent) + 1])
    chosen = nodes[owner]
    nested = (inside < end[chosen]) & (chosen < end[inside])
    alike = (values > 0) & (values == np.take_along_axis(values, best, axis=0)[owner])
    return nodes, np.add.reduceat(shares, first), np.add.reduceat(shares * (nested | alike), first)


def decode(graph: Graph, labels: Labels, scores: Floats, values: Ints) -> Decoded:
    """The best tree by max-product, for scores whose kind of page is fixed.

    `values` (tree nodes, fields) is equal, and not 0, for nodes that would give a field the same value.
    """
    size = len(graph.parent)
    marginals = infer(graph, labels, scores).marginals
    kind = KINDS[marginals[0, labels.kind].argmax()]
    best = infer(graph, labels, scores, best_only=True).marginals

    records = np.flatnonzero(best[:, labels.record] > 0.5)
    lead = graph.cover.indices[graph.cover.indptr[records]]
    order = np.argsort(lead)
    records, lead = records[order], lead[order]
    is_main = best[records, labels.main_record] > 0.5
    opened = graph.nearest(best[:size, labels.related_region] > 0.5)
    region = np.where(is_main, best[:, labels.main_region].argmax(), opened[lead])
    nodes, held, agreed = _choose_fields(graph, records, best[:size, labels.field], values)
    # Several nested blocks may share one record's probability, so ask instead whether its surest field lies in any.
    surest = nodes[np.arange(len(records)), agreed.argmax(axis=1)]
    in_record = graph.covered_by @ marginals[:, [labels.record, labels.main_record]]
    confidence = in_record[surest, is_main.astype(int)]
    found = Decoded(kind, records, region, is_main, confidence, nodes, held, agreed * confidence[:, None], marginals)
    return _with_own_record(graph, labels, found, values) if kind == "detail" else found


def _with_own_record(graph: Graph, labels: Labels, related: Decoded, values: Ints) -> Decoded:
    root, marginals = np.zeros(1, np.int64), related.marginals
    nodes, held, agreed = _choose_fields(graph, root, marginals[: len(graph.parent), labels.own_field], values)
    own: dict[str, Any] = {"records": root, "region": root, "is_main": root == 0, "confidence": np.ones(1)}
    own |= {"nodes": nodes, "held": held, "agreed": agreed}
    for name, first in own.items():
        own[name] = np.concatenate([first, getattr(related, name)])
    return replace(related, **own)
