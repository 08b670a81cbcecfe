"""Makes up for the ways in which the network's scores are off on new sites. All numbers were chosen on folds."""

import re

import numpy as np

from rowsight.features.describe import Description
from rowsight.model.graph import PRICES, Floats, Labels
from rowsight.page.tree import Atom, VisionTree

# Nearly all nodes are nothing, so on a site unlike those in training the scores shrink towards "nothing".
FIELD_LEANING, _RECORD_LEANING = 1.0, 4.0
# By a detail page's own field: features that hold on new sites better than the network has learned.
_TRUSTED = {
    "name": {"tag.h1": 4.0, "tag.h2": 4.0, "tag.minor_heading": 4.0, "tag.bare_text": -4.0},
    "description": {"markup.covers_description": 4.0},
}
_WIDENINGS, _WIDENING_COST = 2, 2.0
_SECOND_PICTURE_COST, _CALLED_FORMER, _NAMED_FORMER = 3.0, 3.5, 4.0
_NAMED_BRAND, _NAMED_OWN_BRAND, _NAMED_RATING = 7.0, 4.0, 4.0
_BRAND_AS_NAME, _CLEAR_NAME = 2.0, 5.0
# The whole name counts: `text-brand` is a colour, and `vendor-sku` a code.
_BRAND_CLASS = re.compile(
    r"(?!(?:text|bg|border|btn)-)\S*(?:brand|vendor|manufacturer)[-_]*(?:name|title|label)?[-_\d]*", re.I
)
_SELLER = re.compile(r"sold by|seller", re.I)


def _lean_to_former(description: Description, labels: Labels, scores: Floats) -> None:
    """Without its style sheet, a former price has no line through it, but it keeps its class and is the higher."""
    feature = description.feature
    # "Compare" names a former price, and also all the cells of a comparison.
    is_named = (feature("class.old") > 0) & (feature("class.in_old") == 0)
    is_named |= is_named[description.nodes.above]
    former = np.flatnonzero(is_named & (feature("text.price_this_higher") + feature("text.price_next_lower") > 0))
    for part in (labels.field, labels.own_field):
        scores[:, part][former, PRICES] += (-_NAMED_FORMER, _NAMED_FORMER)


def has_prices(price_scores: Floats) -> bool:
    return bool((price_scores > 0).sum() > 1)


def _is_named_brand(tree: VisionTree, leaf: int) -> bool:
    strings, classes = tree.snapshot.strings, tree.snapshot.classes
    names = " ".join(strings[classes[element]] for element in range(tree.top[leaf], tree.node[leaf] + 1))
    return any(map(_BRAND_CLASS.fullmatch, names.split())) and not _SELLER.match(tree.text(leaf))


def _lean_to_named(description: Description, labels: Labels, fields: list[str], scores: Floats) -> None:
    """A shown text whose class names a brand or a rating is one, unless it is the label before it."""
    feature, tree = description.feature, description.nodes.tree
    size, brand, rating = len(tree), fields.index("brand"), fields.index("rating")
    listed = scores[:size, labels.field]
    is_value = tree.is_leaf & ~tree.hidden & (feature("text.ends_colon")[:size] == 0)
    is_brand = np.zeros(size, bool)
    for node in np.flatnonzero(is_value & (tree.atom == Atom.TEXT) & (feature("class.brand")[:size] > 0)).tolist():
        is_brand[node] = _is_named_brand(tree, node)
    is_rating = is_value & (np.minimum(feature("class.rating"), feature("text.digit"))[:size] > 0)
    # In a directory of brands, they are the names.
    if has_prices(listed[:, fields.index("price")]):
        is_listed = is_brand & (listed[:, fields.index("name")] < _CLEAR_NAME)
        listed[is_listed, brand] += _NAMED_BRAND
        listed[is_listed, fields.index("name")] -= _BRAND_AS_NAME
    scores[:size, labels.own_field.start + brand] += _NAMED_OWN_BRAND * is_brand
    listed[:, rating] += _NAMED_RATING * is_rating


def lean(description: Description, labels: Labels, fields: list[str], scores: Floats) -> None:
    """For scores whose kind of page is settled: what adds to every record would favour any long list."""
    scores[:, labels.record] += _RECORD_LEANING
    for column, field in enumerate(fields, labels.own_field.start):
        for feature, weight in _TRUSTED.get(field, {}).items():
            scores[:, column] += weight * description.feature(feature)
    regular_price = scores[:, labels.own_field.start + fields.index("regular_price")]
    regular_price += _CALLED_FORMER * (description.feature("text.says_old_price") > 0)
    _lean_to_former(description, labels, scores)
    _lean_to_named(description, labels, fields, scores)
    # A picture that is hidden, or named as the hover or back side, gives way to the card's other one but not to a gap.
    image = scores[:, labels.field.start + fields.index("image")]
    is_second = np.maximum(description.feature("class.second"), description.feature("shape.hidden_share"))
    image -= is_second * np.clip(image / 2, 0, _SECOND_PICTURE_COST)
    # What speaks for a page's own block speaks for those around it, or a regular price a little apart is lost.
    parent, own_block = description.nodes.tree.parent, scores[:, labels.own_block]
    for _ in range(_WIDENINGS):
        np.maximum.at(own_block, parent[1:], own_block[1 : len(parent)] - _WIDENING_COST)
