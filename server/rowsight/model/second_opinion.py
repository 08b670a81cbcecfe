"""What the forests look at, and how their scores join the network's.

A page's kind and its own fields are decided once for the page, so the network learns them from few examples. Boosted
trees lean on fewer features and err on other pages, and the two together do better than either.
"""

import numpy as np

from rowsight.model.forest import Forest
from rowsight.model.graph import KINDS, Floats, Ints, Labels
from rowsight.model.network import Observation

Forests = dict[str, Forest]
"""By the field or the kind of page that each one judges."""

JUDGED_FIELDS = {"name": 1.0, "price": 1.5, "regular_price": 1.5, "image": 3.0, "brand": 1.0, "availability": 1.0}
"""With the weight of each one's forest, chosen on held-out folds."""
VIEWS = dict.fromkeys(JUDGED_FIELDS, 2) | dict.fromkeys(KINDS, 6)

# Chosen on held-out folds. A node that is no rival gets the floor.
_RIVALS = 40
_LEANING, _FLOOR = 3.0, -8.0


def rivals(observation: Observation, scores: Floats) -> Ints:
    """The tree nodes that score best for one label."""
    return np.argsort(-scores[: len(observation.graph.parent)], kind="stable")[:_RIVALS]


def node_cases(observation: Observation, nodes: Ints) -> Floats:
    """Each node and its parent."""
    return np.ascontiguousarray(observation.features[np.column_stack([nodes, observation.above[nodes]])])


def page_case(observation: Observation, labels: Labels, scores: Floats) -> Floats:
    """The root, the likeliest main record, own name and own price, and each feature's highest and mean value."""
    size = len(observation.graph.parent)
    record = (scores[:, labels.record] + scores[:, labels.main_record]).argmax()
    name, price = scores[:size, labels.own_field][:, :2].argmax(axis=0)
    in_tree = observation.features[:size]
    nodes = observation.features[np.array([0, record, name, price])]
    return np.vstack([nodes, in_tree.max(axis=0), in_tree.mean(axis=0)])[None]


def judge_fields(
    forests: Forests, observation: Observation, fields: list[str], own_scores: Floats, loudness: float = 1
) -> None:
    """Adds to the scores of a detail page's own fields."""
    for field, scores in zip(fields, own_scores.T, strict=True):
        if field in JUDGED_FIELDS and field in forests:
            nodes, opinion = rivals(observation, scores), np.full(len(scores), _FLOOR)
            opinion[nodes] = forests[field].score(node_cases(observation, nodes)).clip(_FLOOR)
            scores += loudness * (JUDGED_FIELDS[field] * opinion + _LEANING)


def judge_kinds(forests: Forests, observation: Observation, labels: Labels, scores: Floats) -> dict[str, float] | None:
    """The log-odds of each kind of page against the rest; None for a model that lacks these forests."""
    if not forests.keys() >= set(KINDS):
        return None
    case = page_case(observation, labels, scores)
    return {kind: float(forests[kind].score(case)[0]) for kind in KINDS}
