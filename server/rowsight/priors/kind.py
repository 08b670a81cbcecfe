"""Settles whether a page is a list, one thing's own page, or neither."""

import numpy as np

from rowsight.features.describe import Description
from rowsight.features.nodes import Nodes
from rowsight.model.graph import KINDS, Floats, Labels
from rowsight.model.second_opinion import judge_kinds
from rowsight.model.sum_product import infer
from rowsight.model.weights import Model
from rowsight.priors.purpose import is_comparison, is_service_page

# All chosen on held-out folds. Pages without records are rare in training, so their score is too low.
_NO_RECORDS_LEANING = {"browser": 25.0, "html": 10.0}
_SURELY_NONE, _SERVICE_LEANING = 40.0, 30.0
_NOT_EVEN_ONE, _SEVERAL = 0.8, 1.5
_REACH = 60
_EVEN_OFFER, _SURE_OFFER = 4.5, 15.0
_ODDS_SCALE, _OFFER_WEIGHT = 20.0, 0.28
_FOREST_DETAIL_WEIGHT, _FOREST_NONE_WEIGHT, _EVEN_NONE = 0.2, 3.0, -2.0
# A model that has seen fewer sites finds offers on many lists, so its odds alone are the better guide.
_FEWEST_SITES = 150
# Log odds this low mean that the method has ruled the kind out, or that nothing could save it.
_RULED_OUT = -500.0


def _own_scores(nodes: Nodes, labels: Labels, scores: Floats, records: Floats) -> tuple[float, float]:
    """How clearly the page has a name of its own, and a price within `_REACH` leaves of it, outside any record."""
    is_free = nodes.graph.covered_by @ records < 0.5
    name, price = scores[: len(is_free), labels.own_field][:, :2].T * is_free
    leaves = np.cumsum(nodes.tree.is_leaf)
    is_near = np.abs(leaves - leaves[name.argmax()]) <= _REACH
    return float(name.max()), float(price[is_near].max())


def _second_opinion(description: Description, model: Model, scores: Floats) -> tuple[float, float]:
    """What the forests add to the odds of no records, and to a detail page's against a list's."""
    odds = judge_kinds(model.forests, description.observation, model.labels, scores)
    if odds is None:
        return 0.0, 0.0
    for_none = odds["none"] - max(odds["list"], odds["detail"]) - _EVEN_NONE
    return _FOREST_NONE_WEIGHT * for_none, _FOREST_DETAIL_WEIGHT * (odds["detail"] - odds["list"])


def likeliest_kind(description: Description, model: Model, scores: Floats) -> str:
    nodes, labels = description.nodes, model.labels
    # An article's references or comments add up like any list's records, so a clear verdict of the root stands alone.
    root = dict(zip(KINDS, scores[0, labels.kind].tolist(), strict=True))
    if root["none"] > max(root["list"], root["detail"]) + _SURELY_NONE:
        return "none"
    scores = scores.copy()
    scores[0, labels.kind.start + KINDS.index("none")] += _NO_RECORDS_LEANING[nodes.tree.snapshot.route]
    marginals = infer(nodes.graph, labels, scores).marginals
    odds = dict(zip(KINDS, np.log(marginals[0, labels.kind] + 1e-300).tolist(), strict=True))
    if model.header.sites < _FEWEST_SITES:
        return max(KINDS, key=odds.__getitem__)
    name, price = _own_scores(nodes, labels, scores, marginals[:, labels.record])
    offer = np.clip(min(name, price), 0, _SURE_OFFER)
    for_none, for_detail = _second_opinion(description, model, scores)
    if odds["none"] + for_none > max(odds["list"], odds["detail"]) and offer <= _EVEN_OFFER:
        return "none"
    is_close = odds["none"] + _SERVICE_LEANING > max(odds["list"], odds["detail"])
    if is_close and price < _SURE_OFFER and is_service_page(nodes.tree.snapshot):
        return "none"
    if min(odds["list"], odds["detail"]) < _RULED_OUT:
        return "list" if odds["list"] > odds["detail"] else "detail"
    records_if_list = marginals[:, labels.main_record].sum() / np.exp(odds["list"])
    if records_if_list > _SEVERAL and is_comparison(nodes.tree.snapshot):
        return "list"
    if records_if_list < _NOT_EVEN_ONE and name > _EVEN_OFFER:
        return "detail"
    # The odds of a list grow with each record, so a long row of suggestions can outvote the product above it.
    # They are therefore damped, and weighed against the page's own offer.
    damped = np.arcsinh((odds["list"] - odds["detail"]) / _ODDS_SCALE)
    return "detail" if _OFFER_WEIGHT * (offer - _EVEN_OFFER) + for_detail > damped else "list"
