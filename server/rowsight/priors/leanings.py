"""Makes up for the ways in which the network's scores are off on new sites. All numbers were chosen on folds."""

import numpy as np

from rowsight.features.describe import Description
from rowsight.model.graph import PRICES, Floats, Labels

# Nearly all nodes are nothing, so on a site unlike those in training the scores shrink towards "nothing".
FIELD_LEANING, _RECORD_LEANING = 1.0, 4.0
# By a detail page's own field: features that hold on new sites better than the network has learned.
_TRUSTED = {
    "name": {"tag.h1": 4.0, "tag.h2": 4.0, "tag.minor_heading": 4.0, "tag.bare_text": -4.0},
    "description": {"markup.covers_description": 4.0},
}
_WIDENINGS, _WIDENING_COST = 2, 2.0
_SECOND_PICTURE_COST, _CALLED_FORMER, _NAMED_FORMER = 3.0, 3.5, 4.0


def _lean_to_former(description: Description, labels: Labels, scores: Floats) -> None:
    """Without its style sheet, a former price has no line through it, but it keeps its class and is the higher."""
    feature = description.feature
    # "Compare" names a former price, and also all the cells of a comparison.
    is_named = (feature("class.old") > 0) & (feature("class.in_old") == 0)
    is_named |= is_named[description.nodes.above]
    former = np.flatnonzero(is_named & (feature("text.price_this_higher") + feature("text.price_next_lower") > 0))
    for part in (labels.field, labels.own_field):
        scores[:, part][former, PRICES] += (-_NAMED_FORMER, _NAMED_FORMER)


def lean(description: Description, labels: Labels, fields: list[str], scores: Floats) -> None:
    """For scores whose kind of page is settled: what adds to every record would favour any long list."""
    scores[:, labels.record] += _RECORD_LEANING
    for column, field in enumerate(fields, labels.own_field.start):
        for feature, weight in _TRUSTED.get(field, {}).items():
            scores[:, column] += weight * description.feature(feature)
    regular_price = scores[:, labels.own_field.start + fields.index("regular_price")]
    regular_price += _CALLED_FORMER * (description.feature("text.says_old_price") > 0)
    _lean_to_former(description, labels, scores)
    # A picture that is named as the hover or back side gives way to the card's other one, but not to a gap.
    image = scores[:, labels.field.start + fields.index("image")]
    image -= description.feature("class.second") * np.clip(image / 2, 0, _SECOND_PICTURE_COST)
    # What speaks for a page's own block speaks for those around it, or a regular price a little apart is lost.
    parent, own_block = description.nodes.tree.parent, scores[:, labels.own_block]
    for _ in range(_WIDENINGS):
        np.maximum.at(own_block, parent[1:], own_block[1 : len(parent)] - _WIDENING_COST)
