import numpy as np
import pytest
from scipy.special import logsumexp

from rowsight.model.graph import Labels
from rowsight.model.mean_field import initial_edges, likeness, lower_bound, settle
from rowsight.model.sum_product import FORBIDDEN, infer
from tests.model.tiny import labellings, tiny_graph

LABELS = Labels(4)
seeds = pytest.mark.parametrize("seed", range(12))


def tiny_field(seed, regroup, field_share=0.2):
    rng = np.random.default_rng(seed)
    graph = tiny_graph(rng, 5, regroup)
    possible = np.ones((len(graph), LABELS.count), bool)
    # With every field possible on every node there would be millions of labellings.
    possible[:, : LABELS.record] = rng.random((len(graph), LABELS.record)) < field_share
    scores = np.where(possible, rng.normal(0, 1.5, possible.shape), FORBIDDEN)
    table = labellings(graph, LABELS, possible)
    return graph, scores, table, np.tensordot(table, scores)


@seeds
@pytest.mark.parametrize("regroup", [False, True], ids=["fixed-tree", "free-structure"])
def test_partition_and_marginals_equal_enumeration(seed, regroup):
    graph, scores, table, energies = tiny_field(seed, regroup)
    posterior = infer(graph, LABELS, scores)
    assert posterior.log_z == pytest.approx(logsumexp(energies))
    expected = np.tensordot(np.exp(energies - logsumexp(energies)), table, 1)
    np.testing.assert_allclose(posterior.marginals, expected, atol=1e-9)


@seeds
def test_best_tree_equals_enumeration(seed):
    graph, scores, table, energies = tiny_field(seed, regroup=True)
    structure = [LABELS.record, *range(LABELS.main_record, LABELS.count)]
    trees, tree_of = np.unique(table[:, :, structure], axis=0, return_inverse=True)
    weights = np.bincount(tree_of.ravel(), np.exp(energies))
    best = infer(graph, LABELS, scores, best_only=True)
    assert best.log_z == pytest.approx(np.log(weights.max()))
    np.testing.assert_allclose(best.marginals[:, structure], trees[weights.argmax()], atol=1e-9)


def edge_energies(graph, edges, table):
    z = table[:, :, LABELS.paired]
    total = ((z @ edges["edge.node"]) ** 2).sum(axis=(1, 2)) / 2
    for column in np.unique(graph.column):
        members = z[:, graph.column == column]
        total += (members.sum(axis=1) ** 2 / members.shape[1] - members.sum(axis=1)) @ edges["edge.column"] ** 2 / 2
    for (first, second), (u, v) in zip(graph.neighbours, edges["edge.neighbour"], strict=True):
        total += ((z[:, first] @ u + z[:, second] @ v) ** 2).sum(axis=(1, 2)) / 2
    return total


@seeds
@pytest.mark.parametrize("strength", [0, 1, 4])
def test_mean_field_bound_rises_and_never_passes_log_z(seed, strength):
    graph, scores, table, energies = tiny_field(seed, regroup=True)
    edges = {
        name: strength * values.astype(float)
        for name, values in initial_edges(LABELS, np.random.default_rng(seed)).items()
    }
    if strength:
        graph.design = np.random.default_rng(seed).normal(0, 0.03 * strength, (len(graph), 3))
    like_records = [likeness(graph, labelling)[0] for labelling in table[:, :, LABELS.main_record]]
    columns = [table[:, graph.column == column, LABELS.field] for column in set(graph.column)]
    agreeing = sum((z.sum(axis=1) ** 2).sum(axis=1) / z.shape[1] * 6 / 2 for z in columns if z.shape[1] > 1)
    log_z = logsumexp(energies + edge_energies(graph, edges, table) + like_records + agreeing * bool(strength))
    bounds = [
        lower_bound(graph, LABELS, edges, scores, settle(graph, LABELS, edges, scores, rounds)) for rounds in range(6)
    ]
    assert max(bounds) <= log_z + 1e-6
    assert min(np.diff(bounds)) >= -1e-6
    if not strength:
        assert bounds[0] == pytest.approx(log_z)
