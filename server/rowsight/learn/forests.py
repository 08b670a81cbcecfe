"""Fits a model's forests, once its networks are trained and can name each field's closest rivals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from rowsight.learn.boosting import Choice, Size, boost
from rowsight.learn.evidence import RULED_OUT, WANTED
from rowsight.learn.training import Example, from_source
from rowsight.model.graph import KINDS, Floats
from rowsight.model.second_opinion import JUDGED_FIELDS, node_cases, page_case, rivals
from rowsight.model.weights import Model

_FOR_FIELD, _FOR_KIND = Size(trees=200, depth=5, tests=128), Size(trees=300, depth=3, tests=256)
_MAX_RIGHT = 3
# A generated page counts for little. Pages without records are few, so each counts for more.
_GENERATED_WEIGHT, _NO_RECORDS_WEIGHT = 0.3, 4.0


def _questions(model: Model, example: Example) -> Iterator[tuple[str, Floats, NDArray[np.bool_]]]:
    """(the forest, the cases, which of them are right)"""
    observation, labels = example.observation, model.labels
    scores = model.score(observation)
    case = page_case(observation, labels, scores)
    for kind in KINDS:
        yield kind, case, np.array([example.kind == kind])
    for field in JUDGED_FIELDS if example.kind == "detail" else ():
        column = labels.own_field.start + model.header.fields.index(field)
        evidence, nodes = example.evidence[:, column], rivals(observation, scores[:, column])
        nodes = np.concatenate([np.flatnonzero(evidence == WANTED)[:_MAX_RIGHT], nodes[evidence[nodes] == RULED_OUT]])
        if len(nodes):
            yield field, node_cases(observation, nodes), evidence[nodes] == WANTED


def with_forests(model: Model, real: Sequence[list[Example]], generated: Sequence[list[Example]]) -> Model:
    """Takes every view of the real pages, and one of each generated page."""
    weighted = [(example, 1.0) for views in real for example in views]
    weighted += [(views[number % len(views)], _GENERATED_WEIGHT) for number, views in enumerate(generated)]
    weighted = [(each, weight * (_NO_RECORDS_WEIGHT if each.kind == "none" else 1)) for each, weight in weighted]
    choices = defaultdict(list)
    with threadpool_limits(1):
        for example, weight in weighted:
            for name, cases, right in _questions(model, example):
                if not model.header.global_features:
                    cases[..., from_source(model.header, "global")] = 0
                choices[name].append(Choice(cases, right, weight))
        grown = {name: boost(each, _FOR_KIND if name in KINDS else _FOR_FIELD) for name, each in choices.items()}
    return replace(model, forests={name: forest for name, forest in grown.items() if forest})
