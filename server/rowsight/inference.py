"""Runs the model on a described page, under its method and the caller's clamps."""

import numpy as np

from rowsight.clamping import clamp
from rowsight.features.describe import Description
from rowsight.features.lines import line_pieces
from rowsight.features.patterns import with_patterns
from rowsight.features.repetition import repeated_blocks
from rowsight.model.decoding import Decoded, decode, fix_kind
from rowsight.model.graph import KINDS, Floats, Ints, Labels
from rowsight.model.mean_field import settle
from rowsight.model.methods import Method
from rowsight.model.second_opinion import judge_fields
from rowsight.model.sum_product import FORBIDDEN, REQUIRED, infer
from rowsight.model.weights import Model
from rowsight.priors.kind import likeliest_kind
from rowsight.priors.leanings import FIELD_LEANING, lean
from rowsight.priors.main_list import reconsider
from rowsight.priors.values import weigh_values
from rowsight.reading import Clamps

ROUNDS = 1
"""Rounds of mean field between the first pass over the tree and the last. The edges are trained for this many."""


def _fix_records(labels: Labels, scores: Floats, records: Ints) -> None:
    """Leave these as the only records, all in the main list, whatever their fields say."""
    scores[:, labels.record] = scores[:, labels.related_region] = FORBIDDEN
    scores[records, labels.record] = REQUIRED
    scores[:, labels.main_record] = 0


def _decide_records_first(description: Description, model: Model, scores: Floats) -> None:
    """For the methods that find records without regard to their fields."""
    graph, labels = description.nodes.graph, model.labels
    kind = KINDS[scores[0, labels.kind].argmax()]
    fix_kind(labels, scores, kind)
    if model.header.method is Method.DECOUPLED:
        records = repeated_blocks(description)
    else:
        alone = np.full_like(scores, FORBIDDEN)
        alone[:, labels.record] = scores[:, labels.main_record] + FIELD_LEANING
        alone[:, labels.main_record] = alone[0, labels.main_region] = alone[0, labels.kind.start] = 0
        records = np.flatnonzero(infer(graph, labels, alone, best_only=True).marginals[:, labels.record])
        scores[:, labels.holds] = scores[:, labels.own_block] = 0
    # Many required records would outweigh the verdict that the page is no list.
    _fix_records(labels, scores, records if kind == "list" else records[:0])


def _keep_names_whole(description: Description, labels: Labels, scores: Floats) -> None:
    """A name does not start or stop within a running line, so what speaks for a piece speaks for the line."""
    pieces = line_pieces(description)
    for name in (labels.field.start, labels.own_field.start):
        np.logaddexp.at(scores[:, name], description.nodes.tree.parent[pieces], scores[pieces, name])
        scores[pieces, name] = FORBIDDEN


def score_nodes(description: Description, model: Model) -> Floats:
    """(nodes, labels): the network's part, which no clamp changes."""
    description = with_patterns(description, model.header.patterns)
    model = model.for_features(description.names)
    scores = model.score(description.observation)
    scores[:, : model.labels.record] += FIELD_LEANING
    _keep_names_whole(description, model.labels, scores)
    if model.header.method in (Method.DECOUPLED, Method.VERTEX):
        _decide_records_first(description, model, scores)
    return scores


def _values(description: Description, fields: list[str]) -> Ints:
    """(tree nodes, fields): equal for nodes that say the same, as "$5" and its twin "USD 5.00" do."""
    tree = description.nodes.tree
    cents = np.nan_to_num(description.amounts[1, : len(tree)] * 100).round().astype(np.int64)
    money = np.where(cents > 0, cents + len(tree.snapshot.strings), tree.text_index)
    sources = {"link": tree.link_index, "image": tree.picture_index, "price": money, "regular_price": money}
    return np.array([sources.get(name, tree.text_index) for name in fields]).T


def infer_labels(description: Description, model: Model, scores: Floats, clamps: Clamps | None = None) -> Decoded:
    graph, labels = description.nodes.graph, model.labels
    model = model.for_features(description.names)
    kind = clamps.kind if clamps else likeliest_kind(description, model, scores)
    scores = scores.copy()
    if kind == "detail":
        judge_fields(model.forests, description.observation, model.header.fields, scores[:, labels.own_field])
    lean(description, labels, model.header.fields, scores)
    weigh_values(description, labels, model.header.fields, kind, scores)
    if clamps:
        clamp(scores, model, clamps)
    else:
        fix_kind(labels, scores, kind)
    if model.header.method.has_edges:
        scores = settle(graph, labels, model.parameters, scores, ROUNDS)
    values = _values(description, model.header.fields)
    decoded = decode(graph, labels, scores, values, description.amounts)
    if clamps or not reconsider(description, labels, model.header.fields, decoded, scores):
        return decoded
    return decode(graph, labels, scores, values, description.amounts)


def run_model(description: Description, model: Model, clamps: Clamps | None = None) -> Decoded:
    return infer_labels(description, model, score_nodes(description, model), clamps)
