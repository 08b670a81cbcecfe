"""What stands close to a node: the text that it runs on with, and the nearest price, picture and buy button."""

import numpy as np

from rowsight.features.content import Content
from rowsight.features.context import NEAR_PRICES, against_best, padded
from rowsight.features.lexicon import NAMING, TAGS
from rowsight.features.naming import Naming
from rowsight.features.nodes import Nodes
from rowsight.features.sheet import Sheet
from rowsight.model.graph import Floats
from rowsight.page.regroup import number_groups
from rowsight.page.snapshot import Flag, Ints
from rowsight.page.tree import Atom, Bools, count_before

_BUTTON_LENGTH = 32
_BUTTON_TAGS = sum(1 << list(TAGS).index(name) for name in ("button", "form"))


def buy_buttons(nodes: Nodes, naming: Naming, content: Content) -> Bools:
    """By tree node. A link to the basket in the page's head says the same words, but is no button."""
    tree, held, size = nodes.tree, content.held, len(nodes.tree)
    pressed = ((naming.tag_bits | naming.outer_tag_bits) & _BUTTON_TAGS > 0) | (tree.atom == Atom.CONTROL)
    pressed |= (naming.class_bits | naming.class_bits[nodes.above[:size]]) >> NAMING.names.index("button") & 1 > 0
    says = (held["says_buy"][:size] > 0) & (held["characters"][:size] <= _BUTTON_LENGTH)
    return tree.is_leaf & says & pressed


def add_runs(sheet: Sheet, nodes: Nodes, content: Content) -> None:
    """A value may be written in several pieces, which then share a line, a font or a parent."""
    tree, lead, columns = nodes.tree, nodes.lead, nodes.tree.snapshot.columns
    leaves = np.flatnonzero(tree.atom == Atom.TEXT)
    font = (columns["font_size"] + (columns["font_weight"] << 8) + (columns["color"] << 20))[tree.node[leaves]]
    wordy = (content.held["words"] > content.held["numbers"])[leaves]
    joins = np.zeros((3, len(leaves) + 1), np.float32)
    joins[0, 1:-1] = tree.flags[leaves[1:]] & Flag.LINE_BEFORE.value == 0
    joins[1, 1:-1] = (np.diff(font) == 0) & (font[1:] > 0) & (np.diff(leaves) <= 2)
    joins[2, 1:-1] = (np.diff(tree.parent[leaves]) == 0) & wordy[1:] & wordy[:-1]
    first, stop = np.searchsorted(leaves, lead), np.searchsorted(leaves, tree.end[lead])
    has_text = stop > first
    names = ("line", "font", "words")
    sheet.add_block("shape", "continues_", names, joins[:, first] * has_text)
    sheet.add_block("shape", "continued_", names, joins[:, stop] * has_text)
    seen = np.cumsum(joins, axis=1)
    last = np.maximum(stop - 1, first)
    inside = (seen[:, last] - seen[:, first]) / (last - first).clip(1)
    sheet.add_block("shape", "one_", names, inside * (stop - first <= 4))


def add_company(sheet: Sheet, nodes: Nodes, content: Content, buttons: Bools) -> None:
    """How large the smallest block is that holds a node and a price, a picture or a buy button."""
    tree, held, lead, size = nodes.tree, content.held, nodes.lead, len(nodes.tree)
    has = np.stack([held["prices"][:size], held["photos"][:size], tree.count(buttons)]) > 0
    blocks = nodes.graph.nearest(has)
    sheet.add_block("shape", "near_", ("price", "photo", "button"), held["leaves"].clip(1)[blocks[:, lead]] ** -0.4)
    places = np.append(np.flatnonzero(buttons), size)
    following = places[np.searchsorted(places, tree.end[lead])]
    prices_between = np.searchsorted(content.prices, following) - np.searchsorted(content.prices, tree.end[lead])
    sheet.add(
        "shape",
        is_button=padded(nodes, buttons),
        before_button=(following < size) * (1 + following - tree.end[lead]) ** -0.3,
        last_price_before_button=(following < size) / (1 + prices_between),
    )


def add_price_company(sheet: Sheet, nodes: Nodes, content: Content, font: Floats, card: Ints) -> None:
    """A price against the others in its card or, outside the cards, on the page."""
    tree, held, prices = nodes.tree, content.held, content.prices
    group, shown = card[prices], ~tree.hidden[prices]
    signs = count_before((held["currency"] + held["says_currency"])[: len(tree)] * tree.is_leaf)
    before, after = (prices - 1).clip(0), (tree.end[prices] + 1).clip(max=len(tree))
    is_signed = signs[after] > signs[before]
    is_struck = held["struck"][prices] > 0
    is_live = shown & ~is_struck & (content.amounts > 0)
    beside = np.append(np.diff(prices) <= NEAR_PRICES, False)[: len(prices)]
    same = number_groups(np.rint(content.amounts * 100).astype(np.int64) * 8191 + group)[0]
    rows = {
        "signed": is_signed,
        "live": is_live,
        "live_font": against_best(font[prices] * is_live, group) ** 3,
        "first_live": against_best((len(tree) - prices) * (is_live & is_signed) * 1.0, group) == 1,
        "lowest_live": against_best(is_live / (content.amounts + 1), group) == 1,
        "before_struck": beside & np.roll(is_struck, -1),
        "after_struck": np.roll(beside & is_struck, 1),
        "repeats": np.log(np.bincount(same)[same]) / 2,
        "alone": 1 / np.bincount(group)[group],
    }
    sheet.add_block("shape", "price_", tuple(rows), np.pad(list(rows.values()), ((0, 0), (0, 1)))[:, content.price_of])
