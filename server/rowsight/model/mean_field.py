"""Structured mean field: exact over trees and labels, with neighbours and aligned columns felt through their means.

With z the 0/1 labels that interact, the edges add this energy to the nodes' own scores:

    sum over columns c and labels k of   w_k^2 / 2 * ((sum of z_ik in c)^2 / |c| - sum of z_ik in c)
    + sum over neighbours (i, j) of      |z_i U + z_j V|^2 / 2
    + sum over nodes i of                |z_i W|^2 / 2

and, since a list holds like records, with r the 0/1 labels "main record" and d the nodes' designs:

    + a * (|sum of r_i d_i| - b * sum of r_i |d_i|)

and, since like records have their name, prices and picture in one place:

    + sum over columns c and these labels k of   v / 2 * (sum of z_ik in c)^2 / |c|

It is convex in z. So its value at the means is a lower bound on its expectation (Jensen), whatever the tree makes
of the labels' correlations, and each round raises a true lower bound on log Z. These rounds are the paper's
equations 4 and 5, with structure and labels updated at once.
"""

from collections.abc import Sequence

import numpy as np

from rowsight.model.graph import Floats, Graph, Labels
from rowsight.model.network import Parameters
from rowsight.model.sum_product import Posterior, infer

_RANK = 6
# a and b above. A record gains if its design's cosine with the list's passes b. On training pages the first round is
# nearly always right and leaves this term nothing to learn from, so both were chosen on held-out folds.
_LIKENESS_WEIGHT, _LIKENESS_NEEDED = 60.0, 0.75
# Rounds off the length near zero, so that the faintest chance of a list does not pull records in.
_FAINT = 0.3
# v above, chosen in the same way, and the labels that it holds for.
_AGREEMENT_WEIGHT, _KEY_FIELDS = 6.0, 4


def initial_edges(labels: Labels, rng: np.random.Generator) -> Parameters:
    paired = labels.paired.stop
    return {
        "edge.column": np.full(paired, 0.5, np.float32),
        "edge.node": rng.normal(0, 0.1, (paired, _RANK)).astype(np.float32),
        "edge.neighbour": rng.normal(0, 0.1, (2, 2, paired, _RANK)).astype(np.float32),
    }


def mean_edges(members: Sequence[Parameters]) -> Parameters:
    """Edges whose energy is the mean of the members'."""
    joined = {
        name: np.concatenate([member[name] for member in members], axis=-1) for name in ("edge.node", "edge.neighbour")
    }
    joined["edge.column"] = np.linalg.norm([member["edge.column"] for member in members], axis=0)
    return {name: values / len(members) ** 0.5 for name, values in joined.items()}


def messages(graph: Graph, edges: Parameters, means: Floats) -> Floats:
    """(nodes, paired labels): the edge energy's gradient at the means."""
    field = (graph.column_mean(means) - 0.5) * graph.aligned * edges["edge.column"] ** 2
    field += means @ edges["edge.node"] @ edges["edge.node"].T
    for (first, second), (u, v) in zip(graph.neighbours, edges["edge.neighbour"], strict=True):
        joint = means[first] @ u + means[second] @ v
        field[first] += joint @ u.T
        field[second] += joint @ v.T
    return field


def message_gradient(graph: Graph, edges: Parameters, means: Floats, slope: Floats) -> Parameters:
    """The gradient of `sum(slope * messages)` by the edge parameters, with the means held fixed."""
    column = 2 * edges["edge.column"] * (slope * (graph.column_mean(means) - 0.5) * graph.aligned).sum(axis=0)
    neighbour = []
    for pair, (u, v) in zip(graph.neighbours, edges["edge.neighbour"], strict=True):
        joint, back = (values[pair[0]] @ u + values[pair[1]] @ v for values in (means, slope))
        neighbour.append([slope[side].T @ joint + means[side].T @ back for side in pair])
    node = slope.T @ (means @ edges["edge.node"]) + means.T @ (slope @ edges["edge.node"])
    return {"edge.column": column, "edge.node": node, "edge.neighbour": np.array(neighbour)}


def edge_energy(graph: Graph, edges: Parameters, means: Floats) -> float:
    linear = messages(graph, edges, np.zeros_like(means))
    return float((means * (messages(graph, edges, means) + linear)).sum() / 2)


def likeness(graph: Graph, main_records: Floats) -> tuple[float, Floats | float]:
    """The like records' energy at these means, and its gradient."""
    if graph.design is None:
        return 0.0, 0.0
    common, cost = main_records @ graph.design, _LIKENESS_NEEDED * np.linalg.norm(graph.design, axis=1)
    length = np.hypot(np.linalg.norm(common), _FAINT)
    energy = length - _FAINT - main_records @ cost
    return _LIKENESS_WEIGHT * float(energy), _LIKENESS_WEIGHT * (graph.design @ (common / length) - cost)


def agreement(graph: Graph, labels: Labels, edges: Parameters, marginals: Floats) -> tuple[float, Floats]:
    """The energy of the key fields' keeping to their columns, and its gradient by the first labels' marginals."""
    means = marginals[:, : min(_KEY_FIELDS, labels.fields)]
    # A model without global features has no edges within columns.
    gradient = _AGREEMENT_WEIGHT * edges["edge.column"].any() * graph.aligned * graph.column_mean(means)
    return float((means * gradient).sum() / 2), gradient


def paired_means(labels: Labels, posterior: Posterior, like: Floats) -> Floats:
    # Probabilities near zero would become subnormal in single precision, which is slow to compute with.
    return np.maximum(posterior.marginals[:, labels.paired], 1e-12).astype(like.dtype)


def with_messages(graph: Graph, labels: Labels, edges: Parameters, scores: Floats, means: Floats) -> Floats:
    tilted = scores.copy()
    tilted[:, labels.paired] += messages(graph, edges, means)
    return tilted


def settle(graph: Graph, labels: Labels, edges: Parameters, scores: Floats, rounds: int) -> Floats:
    """The scores of the tree distribution that approximates the field after some rounds."""
    tilted = scores
    for _ in range(rounds):
        posterior = infer(graph, labels, tilted)
        tilted = with_messages(graph, labels, edges, scores, paired_means(labels, posterior, edges["edge.column"]))
        tilted[:, labels.main_record] += likeness(graph, posterior.marginals[:, labels.main_record])[1]
        pull = agreement(graph, labels, edges, posterior.marginals)[1]
        tilted[:, : pull.shape[1]] += pull
    return tilted


def lower_bound(graph: Graph, labels: Labels, edges: Parameters, scores: Floats, tilted: Floats) -> float:
    """The bound on the field's log Z that the tree distribution with the scores `tilted` gives."""
    posterior = infer(graph, labels, tilted)
    untilted = posterior.log_z - float(((tilted - scores) * posterior.marginals).sum())
    energy = edge_energy(graph, edges, posterior.marginals[:, labels.paired])
    energy += agreement(graph, labels, edges, posterior.marginals)[0]
    return untilted + energy + likeness(graph, posterior.marginals[:, labels.main_record])[0]
