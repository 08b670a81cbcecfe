"""The potentials: a small network that gives every node a score for every label.

A node's features and words make its first state. Each further layer adds what it makes of the states of related
nodes: those inside it, around it, beside it and aligned with it.

Networks that differ only in their random start err on different pages, so a model holds several members side by side
and their scores are averaged.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csc_array

from rowsight.model.graph import Floats, Graph, Ints, Labels

Parameters = dict[str, Floats]
WordFinder = Callable[[Ints], tuple[Ints, Ints]]
"""From hashed words to the places of the known ones and their numbers in the vocabulary."""

LAYERS = (("inside", "above", "before", "after"), ("inside", "around", "column", "card"))


@dataclass
class Bag:
    """Words on nodes, through the strings that the nodes share."""

    key: Ints
    key_string: Ints
    strings: int
    node: Ints
    node_string: Ints


@dataclass
class Relation:
    """A linear map from all nodes' states to all nodes' inputs, and its transpose."""

    forward: Callable[[Floats], Floats]
    backward: Callable[[Floats], Floats]


@dataclass
class Observation:
    graph: Graph
    features: Floats
    """(nodes, features)"""
    bags: tuple[Bag, ...]
    above: Ints
    before: Ints
    after: Ints
    card: Ints

    @cached_property
    def relations(self) -> dict[str, Relation]:
        graph, size = self.graph, len(self.graph.parent)
        covered = np.diff(graph.cover.indptr).astype(np.float32)[:, None]
        # Small blocks around a node say more about it than large ones.
        nearness = covered**-0.5
        nearness[size:] = 0
        total = graph.covered_by @ nearness
        above, spares = _pick(self.above), len(graph) - size
        return {
            "above": above,
            "before": _pick(self.before),
            "after": _pick(self.after),
            "card": _pick(self.card),
            "column": Relation(graph.column_mean, graph.column_mean),
            "inside": Relation(
                lambda states: graph.cover @ states[:size] / covered,
                lambda slope: np.vstack([graph.covered_by @ (slope / covered), np.zeros_like(slope[:spares])]),
            ),
            "around": Relation(
                lambda states: above.forward(graph.covered_by @ (states * nearness) / total),
                lambda slope: graph.cover @ (above.backward(slope)[:size] / total) * nearness,
            ),
        }


def _pick(source: Ints) -> Relation:
    size = len(source)

    @cache
    def transposed() -> csc_array:
        return csc_array((np.ones(size, np.float32), source, np.arange(size + 1)), shape=(size, size))

    return Relation(lambda states: states.take(source, axis=0), lambda slope: transposed() @ slope)


def word_matrices(observation: Observation, find: WordFinder, vocabulary: int) -> list[tuple[coo_array, coo_array]]:
    """For each bag: (nodes by strings, strings by known words)."""
    matrices = []
    for bag in observation.bags:
        known, word = find(bag.key)
        string = bag.key_string[known]
        weight = np.bincount(string).astype(np.float32)[string] ** -0.5
        on_nodes = np.ones(len(bag.node), np.float32), (bag.node, bag.node_string)
        matrices.append(
            (
                coo_array(on_nodes, shape=(len(observation.graph), bag.strings)),
                coo_array((weight, (string, word)), shape=(bag.strings, vocabulary)),
            )
        )
    return matrices


def initial_network(features: int, vocabulary: int, labels: Labels, width: int, rng: np.random.Generator) -> Parameters:
    parameters = {
        "input": rng.normal(0, 0.1, (features, width)),
        "input.bias": np.zeros(width),
        "words": np.zeros((vocabulary, width)),
        "output": rng.normal(0, 0.02, (width, labels.count)),
        "output.bias": np.full(labels.count, -3.0),
    }
    parameters["output.bias"][[*range(labels.count)[labels.holds], labels.main_record]] = 0
    for number, relations in enumerate(LAYERS):
        inputs = len(relations) + 1
        parameters[f"layer{number}"] = rng.normal(0, (inputs * width) ** -0.5, (inputs, width, width))
        parameters[f"layer{number}.bias"] = np.zeros(width)
    return {name: values.astype(np.float32) for name, values in parameters.items()}


def members_of(parameters: Parameters) -> list[slice]:
    """Each member's columns of the states."""
    _, width, total = parameters["layer0"].shape
    return [slice(first, first + width) for first in range(0, total, width)]


def side_by_side(networks: Sequence[Parameters]) -> Parameters:
    """One network whose scores are the mean of these."""
    names = [name for name in networks[0] if name.startswith(("input", "words", "layer"))]
    joined = {name: np.concatenate([network[name] for network in networks], axis=-1) for name in names}
    joined["output"] = np.concatenate([network["output"] for network in networks]) / len(networks)
    return joined | {"output.bias": np.mean([network["output.bias"] for network in networks], axis=0)}


class _Step(NamedTuple):
    """What the gradient needs of one layer of one member."""

    inputs: list[tuple[int, Relation | None, Floats]]
    gate: Floats


class Pass:
    """One run of the network.

    `thin` is for training: it gives random factors for an array's entries, and makes the pass keep what the gradient
    needs. Relations in `without` pass nothing on.
    """

    def __init__(
        self,
        parameters: Parameters,
        observation: Observation,
        words: list[tuple[coo_array, coo_array]],
        *,
        without: tuple[str, ...] = (),
        thin: Callable[[Floats], Floats] | None = None,
    ) -> None:
        self._parameters, self._observation, self._words = parameters, observation, words
        self._without, self._thin = without, thin
        self._steps: list[_Step] = []
        states = observation.features @ parameters["input"]
        states += parameters["input.bias"]
        for on_nodes, in_strings in words:
            states += on_nodes @ (in_strings @ parameters["words"])
        self._activate(states, [])
        for member in members_of(parameters):
            states[:, member] = self._run_layers(states[:, member].copy(), member)
        self._states = states
        self.scores: Floats = (states @ parameters["output"] + parameters["output.bias"]).astype(np.float64)

    def _run_layers(self, states: Floats, member: slice) -> Floats:
        for number, names in enumerate(LAYERS):
            weights = self._parameters[f"layer{number}"][..., member]
            total = states @ weights[0]
            total += self._parameters[f"layer{number}.bias"][member]
            inputs: list[tuple[int, Relation | None, Floats]] = [(0, None, states)]
            for place, name in enumerate(names, 1):
                if name not in self._without:
                    relation = self._observation.relations[name]
                    inputs.append((place, relation, relation.forward(states)))
                    total += inputs[-1][2] @ weights[place]
            self._activate(total, inputs)
            total += states
            states = total
        return states

    def _activate(self, total: Floats, inputs: list[tuple[int, Relation | None, Floats]]) -> None:
        if self._thin is None:
            np.maximum(total, 0, out=total)
        else:
            self._steps.append(_Step(inputs, self._thin(total) * (total > 0)))
            total *= self._steps[-1].gate

    def gradient(self, slope: Floats) -> Parameters:
        """The gradient of `sum(slope * scores)`, for a pass that was made with `thin`."""
        parameters, steps = self._parameters, list(self._steps)
        # Subnormal numbers are slow to compute with.
        slope = np.where(np.abs(slope) < 1e-12, 0, slope).astype(self._states.dtype)
        ones = np.ones(len(slope), slope.dtype)
        gradient = {name: np.zeros_like(values) for name, values in parameters.items() if name.startswith("layer")}
        gradient |= {"output": self._states.T @ slope, "output.bias": ones @ slope}
        by_states = slope @ parameters["output"].T
        for member in reversed(members_of(parameters)):
            for number in reversed(range(len(LAYERS))):
                inputs, gate = steps.pop()
                by_total = by_states[:, member] * gate
                gradient[f"layer{number}.bias"][member] = ones @ by_total
                for place, relation, values in inputs:
                    gradient[f"layer{number}"][place, :, member] = values.T @ by_total
                    by_values = by_total @ parameters[f"layer{number}"][place, :, member].T
                    by_states[:, member] += relation.backward(by_values) if relation else by_values
        by_total = by_states * steps.pop().gate
        gradient["input"], gradient["input.bias"] = self._observation.features.T @ by_total, ones @ by_total
        by_words = [in_strings.T @ (on_nodes.T @ by_total) for on_nodes, in_strings in self._words]
        return gradient | {"words": sum(by_words[1:], by_words[0])}
