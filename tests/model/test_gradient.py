"""The gradient that training follows, through the network and the field, against finite differences."""

from dataclasses import replace

import numpy as np
import pytest

from rowsight.learn.evidence import HIDDEN, RULED_OUT, TWIN, WANTED
from rowsight.learn.training import Example, example_gradient
from rowsight.model.graph import Labels
from rowsight.model.mean_field import messages
from rowsight.model.methods import Method
from rowsight.model.network import Bag, Observation
from rowsight.model.weights import Header, ensemble, new_model
from tests.model.tiny import labellings, tiny_graph

FIELDS = ["name", "price", "regular_price", "image"]
FEATURES = ["text.a", "text.b", "box.c"]


def tiny_example(rng, method):
    graph, labels = tiny_graph(rng, 5, method.regroups), Labels(len(FIELDS))
    possible = np.ones((len(graph), labels.count), bool)
    possible[:, : labels.record] = rng.random((len(graph), labels.record)) < 0.2
    table = labellings(graph, labels, possible)
    evidence = np.where(table[rng.integers(len(table))] > 0, WANTED, RULED_OUT).astype(np.int8)
    evidence[:, [labels.regrouped, 1]] = evidence[:, labels.holds] = HIDDEN
    evidence[(evidence[:, 0] == RULED_OUT) & (rng.random(len(graph)) < 0.3), 0] = TWIN
    bag = Bag(rng.integers(4, size=6) << 20, rng.integers(3, size=6), 3, np.arange(5), rng.integers(3, size=5))
    links = rng.integers(5, size=(4, len(graph)))
    return Example(
        "page", "site", Observation(graph, rng.normal(size=(len(graph), 3)), (bag,), *links), FEATURES, evidence
    )


def tiny_members(rng, method):
    header = Header(fields=FIELDS, features=FEATURES, method=method)
    return [new_model(header, np.arange(3) << 20, 6, rng) for _ in range(2)]


def test_an_ensemble_has_its_members_mean_scores_and_messages():
    rng = np.random.default_rng(0)
    observation, members = tiny_example(rng, Method.DHMRF).observation, tiny_members(rng, Method.DHMRF)
    means = rng.random((len(observation.graph), members[0].labels.paired.stop))
    for part in (
        lambda model: model.score(observation),
        lambda model: messages(observation.graph, model.parameters, means),
    ):
        np.testing.assert_allclose(
            part(ensemble(members)), np.mean([part(member) for member in members], axis=0), atol=1e-5
        )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("method", Method)
def test_gradient_matches_finite_differences(seed, method):
    rng = np.random.default_rng(seed)
    example = tiny_example(rng, method)
    model = ensemble(tiny_members(rng, method))
    parameters = {name: rng.normal(0, 0.4, values.shape) for name, values in model.parameters.items()}
    means = rng.random((len(example.evidence), model.labels.paired.stop)) if method.has_edges else None
    rows, kept = {"input": np.array([[0.0], [1.2], [1.2]])}, rng.random(12) + 0.5

    def loss(changed):
        return example_gradient(
            replace(model, parameters=parameters | changed), example, rows, lambda total: kept[: total.shape[1]], means
        )

    gradient = loss({})[1]
    assert set(gradient) == {name for name in parameters if method.has_edges or not name.startswith("edge.")}
    for name, slope in gradient.items():
        step = 1e-5 * rng.normal(size=slope.shape)
        ahead, behind = (loss({name: parameters[name] + sign * step})[0] for sign in (1, -1))
        assert (ahead - behind) / 2 == pytest.approx((slope * step).sum(), rel=1e-4, abs=1e-9), name
