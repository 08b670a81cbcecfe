"""From scores to the most probable tree, and to the node that each of its records takes for each field."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rowsight.model.graph import KINDS, PRICES, Floats, Graph, Ints, Labels
from rowsight.model.sum_product import FORBIDDEN, infer

# The weight left to a price that is not under its regular price. It is not 0, so that what a user chose still holds.
_MISPRICED = 1e-3
# Only so many of a record's likeliest nodes are paired.
_RIVALS = 32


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


def _mispriced(amounts: Floats, price: Ints, regular: Ints) -> NDArray[np.bool_]:
    (number, amount), (regular_number, regular_amount) = amounts[:, price], amounts[:, regular]
    return (number == regular_number) | (amount > regular_amount)


def _choose_together(
    graph: Graph, records: Ints, shares: Floats, values: Ints, amounts: Floats
) -> tuple[Ints, Floats, Floats]:
    """As `_choose_fields`, but a record whose two prices contradict each other chooses them again, as a pair."""
    nodes, held, _ = found = _choose_fields(graph, records, shares, values)
    doubtful = records[_mispriced(amounts, *nodes[:, PRICES].T) & (held[:, PRICES] > 0.5).all(axis=1)]
    if not len(doubtful):
        return found
    shares, cover = shares.copy(), graph.cover
    for record in doubtful.tolist():
        inside = cover.indices[cover.indptr[record] : cover.indptr[record + 1]]
        inside = inside[np.argsort(-shares[inside, PRICES].max(axis=1))[:_RIVALS]]
        # The last row and column stand for having no such field.
        price, regular = (np.append(share, max(1 - share.sum(), 0)) for share in shares[inside, PRICES].T)
        joint = np.outer(price, regular)
        joint[:-1, :-1][_mispriced(amounts, inside[:, None], inside[None])] *= _MISPRICED
        shares[inside, PRICES] = np.stack([joint.sum(axis=1), joint.sum(axis=0)], axis=1)[:-1] / joint.sum()
    return _choose_fields(graph, records, shares, values)


def decode(graph: Graph, labels: Labels, scores: Floats, values: Ints, amounts: Floats) -> Decoded:
    """The best tree by max-product, for scores whose kind of page is fixed.

    `values` (tree nodes, fields) is equal, and not 0, for nodes that would give a field the same value.
    `amounts` (2, nodes) says which of the page's amounts of money a node shows, and how high it is; NaN for none.
    """
    size = len(graph.parent)
    marginals = infer(graph, labels, scores).marginals
    kind = KINDS[marginals[0, labels.kind].argmax()]
    best = infer(graph, labels, scores, best_only=True).marginals

    records = np.flatnonzero(best[:, labels.record] > 0.5)
    lead = graph.cover.indices[graph.cover.indptr[records]]
    # Spares keep their own order, since the first column may lack its top cell.
    holder = np.append(np.arange(size), graph.host[graph.group])
    order = np.argsort(holder[records], kind="stable")
    records, lead = records[order], lead[order]
    is_main = best[records, labels.main_record] > 0.5
    opened = graph.nearest(best[:size, labels.related_region] > 0.5)
    region = np.where(is_main, best[:, labels.main_region].argmax(), opened[lead])
    nodes, held, agreed = _choose_together(graph, records, best[:size, labels.field], values, amounts)
    # Several nested blocks may share one record's probability, so ask instead whether its surest field lies in any.
    surest = nodes[np.arange(len(records)), agreed.argmax(axis=1)]
    in_record = graph.covered_by @ marginals[:, [labels.record, labels.main_record]]
    confidence = in_record[surest, is_main.astype(int)]
    found = Decoded(kind, records, region, is_main, confidence, nodes, held, agreed * confidence[:, None], marginals)
    return _with_own_record(graph, labels, found, values, amounts) if kind == "detail" else found


def _with_own_record(graph: Graph, labels: Labels, related: Decoded, values: Ints, amounts: Floats) -> Decoded:
    root, marginals = np.zeros(1, np.int64), related.marginals
    nodes, held, agreed = _choose_together(
        graph, root, marginals[: len(graph.parent), labels.own_field], values, amounts
    )
    own: dict[str, Any] = {"records": root, "region": root, "is_main": root == 0, "confidence": np.ones(1)}
    own |= {"nodes": nodes, "held": held, "agreed": agreed}
    for name, first in own.items():
        own[name] = np.concatenate([first, getattr(related, name)])
    return replace(related, **own)
