"""Weighs a node as a field by the value that it would give, and by the values of its rivals."""

import re

import numpy as np

from rowsight.features.describe import Description
from rowsight.features.nodes import Nodes
from rowsight.model.graph import Floats, Ints, Labels
from rowsight.page.tree import VisionTree, has_tag, inherit
from rowsight.priors.headings import other_amounts
from rowsight.priors.leanings import has_prices
from rowsight.priors.notices import is_notice
from rowsight.priors.rival_amounts import weigh_rivals
from rowsight.priors.section_titles import doubt_section_titles
from rowsight.priors.statements import (
    HOPELESS,
    IMPLAUSIBLE,
    as_availability,
    as_brand,
    as_rating,
    as_review_count,
    as_sku,
    as_summary,
    text_before,
    weigh_wording,
)
from rowsight.tables.kinds import MONEY, kind_of
from rowsight.tables.stock import stated_stock
from rowsight.tables.wording import is_barcode

# Chosen on held-out folds.
_BARCODE_COST = 4.0
_SHARED_BY, _SHARED_TRUST = 10, 0.5
_THUMBNAIL, _LARGE, _THUMBNAIL_COST = 160, 240, 6.0
_DESCRIPTIONS_READ = 6
_ADDRESS_START, _DIRECTIONS_TRUST, _CLEAR_NAME = 48, 0.1, 4.0
_CARD_NODES = 30
_DIRECTIONS = re.compile(r"^(?:tel|mailto|geo):|//maps\.[^/]+/\?|/maps(?:\?|/(?:dir|place|search)/)")


def _doubt_barcodes(tree: VisionTree, stated: Ints, scores: Floats) -> None:
    """A barcode is the SKU only where the shop calls no other code its own."""
    if len(stated):
        own = stated[scores[stated].argmax()]
        for node in np.flatnonzero(scores > scores[own] - _BARCODE_COST).tolist():
            text = tree.text(node)
            if node != own and (is_barcode(text) or is_barcode(f"{text_before(tree, node)} {text}")):
                scores[own], scores[node] = max(scores[own], scores[node]), IMPLAUSIBLE


def _doubt_variants(nodes: Nodes, stated: Ints, scores: Floats) -> None:
    """Stock that each of several like blocks states, or an option as in "Red: sold out", is not the product's."""
    tree, snapshot, column = nodes.tree, nodes.tree.snapshot, nodes.graph.column[stated]
    for alike in (stated[column == each] for each in np.unique(column)):
        if len(alike) > 1 and len({tree.text(block) for block in tree.parent[alike].tolist()}) > 1:
            scores[alike] = IMPLAUSIBLE
    roles = [snapshot.string_index.get(role, -1) for role in ("radio", "option")]
    is_option = has_tag(snapshot, ("label",)) | np.isin(snapshot.attribute_column("role"), roles)
    option = inherit(snapshot, is_option * np.arange(len(is_option)))[tree.node]
    for node in np.flatnonzero((scores > HOPELESS) & (option > 0)).tolist():
        if not stated_stock(tree.text(tree.of_snapshot[option[node]])):
            scores[node] = IMPLAUSIBLE


def _doubt_shared(tree: VisionTree, field: str, scores: Floats) -> None:
    """A link or picture that many records share, such as a badge, gives way to a record's own, but not to a gap."""
    index = tree.link_index * tree.is_leaf if field == "link" else tree.picture_index
    used = index[index > 0]
    if field == "link":
        # One link often wraps all the leaves of a card.
        used = used[np.diff(used, prepend=0) != 0]
    is_shared = np.bincount(used, minlength=index.max() + 1)[index] >= _SHARED_BY
    scores[is_shared & (scores > 0)] *= _SHARED_TRUST


def _doubt_directions(tree: VisionTree, scores: Floats, name: Floats) -> None:
    """A place's link to a map or to its phone gives way to that to its own page, but not to a gap."""
    likely = np.flatnonzero(scores > 0)
    links, strings = tree.link_index[likely], tree.snapshot.strings
    aside = [link for link in set(links.tolist()) if _DIRECTIONS.search(strings[link], 0, _ADDRESS_START)]
    on_names = tree.link_index[name > _CLEAR_NAME]
    scores[likely[np.isin(links, aside) & ~np.isin(links, on_names)]] *= _DIRECTIONS_TRUST


def _doubt_priced_names(description: Description, scores: Floats) -> None:
    """A card's text that repeats its name and adds the price is a link's label for screen readers."""
    tree, likely = description.nodes.tree, np.flatnonzero(scores > 0)
    for node in likely[description.feature("text.currency")[likely] > 0].tolist():
        text = tree.text(node)
        first, last = np.searchsorted(likely, [node - _CARD_NODES, node + _CARD_NODES])
        for rival in likely[first:last].tolist():
            start = tree.text(rival)
            if text.startswith(start) and 2 * len(start) > len(text) and kind_of(text[len(start) :].strip()) == MONEY:
                scores[node] = min(scores[node], scores[rival] / 2)


def _doubt_thumbnails(tree: VisionTree, scores: Floats) -> None:
    """A page's own picture is no thumbnail if a large one in view is likely too."""
    width, height = tree.box[:, 2:].T
    is_large = tree.is_photo & ~tree.hidden & (np.minimum(width, height) >= _LARGE)
    if (best := scores[is_large].max(initial=0)) > 0:
        is_small = (width > 0) & (np.maximum(width, height) < _THUMBNAIL)
        scores[is_small] = scores[is_small].clip(max=best - _THUMBNAIL_COST)


def _doubt_notices(tree: VisionTree, scores: Floats) -> None:
    likeliest = np.argsort(-scores)[:_DESCRIPTIONS_READ]
    scores[[node for node in likeliest.tolist() if is_notice(tree.text(node))]] += IMPLAUSIBLE


def weigh_values(description: Description, labels: Labels, fields: list[str], kind: str, scores: Floats) -> None:
    nodes, tree = description.nodes, description.nodes.tree
    listed, own = (
        dict(zip(fields, scores[: len(tree), part].T, strict=True)) for part in (labels.field, labels.own_field)
    )
    weigh_wording(tree, as_availability, listed["availability"])
    weigh_wording(tree, as_sku, listed["sku"])
    for field in ("link", "image"):
        _doubt_shared(tree, field, listed[field])
    if kind == "list":
        _doubt_directions(tree, listed["link"], listed["name"])
        _doubt_priced_names(description, listed["name"])
        # On a detail page, these wordings are as often those of a single review.
        weigh_wording(tree, as_rating, listed["rating"])
        weigh_wording(tree, as_review_count, listed["review_count"])
        # Where nothing has a price, "By Ann Lee" names an author.
        if has_prices(listed["price"]):
            weigh_wording(tree, as_brand, listed["brand"])
        listed["price"][other_amounts(nodes, listed["price"])] = IMPLAUSIBLE
        weigh_rivals(description, listed["name"], listed["price"], listed["regular_price"])
    elif kind == "detail":
        weigh_rivals(description, own["name"], own["price"], own["regular_price"])
        _doubt_barcodes(tree, weigh_wording(tree, as_sku, own["sku"]), own["sku"])
        _doubt_variants(nodes, weigh_wording(tree, as_availability, own["availability"]), own["availability"])
        doubt_section_titles(tree, own["name"], own["price"])
        _doubt_thumbnails(tree, own["image"])
        _doubt_notices(tree, own["description"])
        for field in ("rating", "review_count"):
            weigh_wording(tree, as_summary, own[field])
