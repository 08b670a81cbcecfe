"""What each node holds: a leaf its own text or picture, a block the sum of its leaves."""

from dataclasses import dataclass

import numpy as np

from rowsight.features.lexicon import TEXT
from rowsight.features.naming import Naming
from rowsight.features.nodes import Nodes
from rowsight.features.sheet import Sheet
from rowsight.features.texts import HEADINGS, MEASURES, STATED, Texts
from rowsight.features.words import Sign
from rowsight.model.graph import Floats
from rowsight.page.snapshot import Flag, Ints
from rowsight.page.tree import Atom, Bools, VisionTree

_PRICE_LENGTH = 32
# A block and a decimal point may stand between the whole of a price and its raised cents.
_CENTS_WITHIN = 3


@dataclass
class Content:
    """Arrays are by node."""

    held: dict[str, Floats]
    """Counts of what a node holds, by name."""
    is_shown_price: Bools
    """By tree node."""
    prices: Ints
    """The smallest nodes that read like an amount of money."""
    amounts: Floats
    price_of: Ints
    """Which of the prices a node is, is a piece of, or holds with little else; -1 for none."""
    agreement: Floats
    """How well a node's words match the page's title or stated name, from 0 to 1."""


def _leaf_counts(tree: VisionTree, naming: Naming) -> dict[str, Bools | Floats]:
    is_text, flags = tree.atom == Atom.TEXT, tree.flags
    linked = tree.link_index * tree.is_leaf
    leaves = np.flatnonzero(tree.is_leaf)
    kind = (tree.atom + 8 * (linked > 0))[leaves]
    turns, new_link = np.zeros((2, len(tree)), bool)
    turns[leaves[1:]] = kind[1:] != kind[:-1]
    links = np.flatnonzero(linked)
    new_link[links] = np.diff(linked[links], prepend=0) != 0
    return {
        "leaves": tree.is_leaf,
        "texts": is_text,
        "pictures": tree.atom == Atom.PICTURE,
        "photos": tree.is_photo,
        "controls": tree.atom == Atom.CONTROL,
        "linked": linked > 0,
        "links": new_link,
        "turns": turns,
        "hidden": tree.hidden,
        "invisible": tree.is_leaf & (flags & Flag.INVISIBLE.value > 0),
        "struck": flags & Flag.STRUCK.value > 0,
        "raised": flags & Flag.RAISED.value > 0,
        "lines": is_text & (flags & Flag.LINE_BEFORE.value > 0),
        "top_headings": naming.tag_bits & 1 > 0,
        "headings": naming.tag_bits & 6 > 0,
    }


def add_content(sheet: Sheet, nodes: Nodes, naming: Naming, texts: Texts) -> Content:
    tree, cover, size = nodes.tree, nodes.graph.cover, len(nodes.tree)
    is_text = tree.atom == Atom.TEXT
    # A picture's or a control's label describes that leaf alone; it is not part of the blocks' text.
    sums = cover @ texts.measures.take(texts.slot * is_text, axis=0)
    labelled = np.flatnonzero(~is_text & (texts.slot > 0))
    sums[labelled] = texts.measures[texts.slot[labelled]]
    sums = np.ascontiguousarray(sums.T)
    counted = _leaf_counts(tree, naming)
    counts = (cover @ np.array(list(counted.values()), np.float32).T).T
    held = dict(zip(MEASURES + tuple(counted), [*sums[: len(MEASURES)], *counts], strict=True))
    sheet.add_block("text", "", MEASURES, sums[: len(MEASURES)], counts=True)
    sheet.add_block("shape", "", tuple(counted), counts, counts=True)

    shared = sums[len(MEASURES) :]
    precision = shared / np.maximum(held["words"], 1)
    sizes = texts.known.sizes.clip(1).astype(np.float32)
    recall = (shared / sizes[:, None]).clip(max=1)
    for prefix, block in (("in_", precision), ("covers_", recall * np.sqrt(precision))):
        sheet.add_block("text", prefix, HEADINGS, block[: len(HEADINGS)])
        sheet.add_block("markup", prefix, STATED, block[len(HEADINGS) :])

    length, leaves = np.maximum(held["characters"], 1), np.maximum(held["leaves"], 1)
    bare = (held["thousands"] > 0) & (held["digit"] + held["point"] == held["characters"])
    money = (held["currency"] + held["says_currency"] + held["cents"] + held["struck"] + bare > 0) & (held["digit"] > 0)
    priced = money & (held["characters"] <= _PRICE_LENGTH + _PRICE_LENGTH * tree.is_leaf[nodes.lead])
    is_price = priced[:size] & ((cover @ priced[:size])[:size] == 1) & (tree.atom <= Atom.TEXT)
    held["prices"] = cover @ is_price.astype(np.float32)
    prices = np.flatnonzero(is_price)
    numbered = np.flatnonzero(is_text & (held["digit"][:size] > 0))
    first = np.searchsorted(numbered, prices)
    whole, cents = numbered[first], np.append(numbered, 0)[first + 1]
    is_raised = (cents - whole <= _CENTS_WITHIN) & (tree.flags[cents] & Flag.RAISED.value > 0)
    amounts = texts.amounts(texts.slot[whole], texts.slot[cents] * (is_raised | (cents < tree.end[prices])))
    slot = texts.slot[nodes.lead]
    first_sign, last_sign = texts.first_sign[slot], texts.last_sign[slot]
    sheet.add(
        "text",
        priced=priced,
        struck_share=held["struck"] / np.maximum(held["texts"], 1),
        is_price=np.append(is_price, np.zeros(len(nodes) - size)),
        digit_share=held["digit"] / length,
        upper_share=held["upper"] / length,
        letter_share=(held["lower"] + held["ideograph"]) / length,
        starts_upper=first_sign == Sign.UPPER.value,
        starts_digit=first_sign == Sign.DIGIT.value,
        starts_bracket=first_sign == Sign.BRACKET.value,
        starts_dash=first_sign == Sign.DASH.value,
        ends_colon=last_sign == Sign.COLON.value,
        ends_point=last_sign == Sign.POINT.value,
    )
    sheet.add(
        "shape",
        linked_share=held["linked"] / leaves,
        hidden_share=held["hidden"] / leaves,
        invisible_share=held["invisible"] / leaves,
        one_price=held["prices"] == 1,
        one_photo=held["photos"] == 1,
        one_link=held["links"] == 1,
    )
    sheet.add_counts("shape", prices=held["prices"], text_length=length / leaves / 8)

    # The texts just before and after a node often say what it is: "SKU:", "was", "per month".
    text_leaves = np.concatenate([[0], np.flatnonzero(is_text), [0]])
    before = texts.slot[text_leaves[np.searchsorted(text_leaves[1:-1], nodes.lead)]]
    after = texts.slot[text_leaves[np.searchsorted(text_leaves[1:-1], tree.end[nodes.lead]) + 1]]
    short = texts.bits * (texts.measures[:, 0] <= _PRICE_LENGTH)
    sheet.add_block("text", "after_", TEXT.names, TEXT.unpack(short[before]))
    sheet.add_block("text", "before_", TEXT.names[:16], TEXT.unpack(short[after])[:16])
    sheet.add(
        "text",
        after_colon=texts.last_sign[before] == Sign.COLON.value,
        before_slash=texts.first_sign[after] == Sign.SLASH.value,
    )
    inside = np.searchsorted(prices, nodes.lead)
    around = np.where(np.append(tree.end[prices], 0)[inside - 1] > nodes.lead, inside - 1, -1)
    price_of = np.where((held["prices"] == 1) & (held["characters"] < 40), inside, around)
    agreement = (precision * np.sqrt(recall))[[0, len(HEADINGS)]].max(axis=0)
    return Content(held, is_price & ~tree.hidden, prices, amounts, price_of, agreement)
