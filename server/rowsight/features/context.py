"""Each node against others: its neighbours, the blocks aligned with it, and its card."""

import numpy as np

from rowsight.features.content import Content
from rowsight.features.naming import Naming, mix
from rowsight.features.nodes import Nodes
from rowsight.features.sheet import Sheet
from rowsight.model.graph import Floats
from rowsight.page.regroup import number_groups
from rowsight.page.snapshot import Ints
from rowsight.page.tree import Atom, Bools, count_before

# Prices this few nodes apart are shown together, as a sale price and the regular one are.
NEAR_PRICES = 10
# Chosen on held-out folds, with the like-records edge.
_PRICE_PART, _UNPRICED_SAY = 0.6, 0.8
_DIRECTIONS = np.sign(mix(np.arange(256 * 48))).reshape(256, 48).astype(np.float32)


def against_best(values: Floats, group: Ints) -> Floats:
    """Each value as a share of the largest in its group."""
    best = np.full(group.max(initial=0) + 1, 1e-6, values.dtype)
    np.maximum.at(best, group, values)
    return values / best[group]


def padded(nodes: Nodes, values: Floats | Bools) -> Floats:
    """A tree node's values, and zeros for the spares."""
    return np.append(values, np.zeros(len(nodes) - len(values))).astype(np.float32)


def add_neighbours(sheet: Sheet, nodes: Nodes, naming: Naming, content: Content) -> None:
    """The paper's tree, type and shape distances to the siblings on either side, in linear time."""
    tree, held = nodes.tree, content.held
    # Aligned subtrees have equal paths, so the sum of the paths in one is a signature of its depth-first code.
    signature = nodes.graph.cover @ (mix(naming.path + tree.atom) >> 40).astype(float)
    types = np.log(np.stack([held[name] for name in ("texts", "pictures", "linked", "prices", "turns")]) + 1)
    left, top, width, height = nodes.box
    outline = np.log(np.abs(nodes.box[2:]) + 8)
    index = np.arange(len(nodes))
    for side, other in (("elder", nodes.elder), ("younger", nodes.younger)):
        exists = other != index
        likeness = [
            exists,
            signature[other] == signature,
            naming.look[nodes.lead[other]] == naming.look[nodes.lead],
            np.exp(-np.abs(types[:, other] - types).sum(axis=0)),
        ]
        sheet.add_block("shape", f"{side}_", ("exists", "tree", "look", "types"), likeness * exists)
        drawn = exists & (width > 0)
        placing = [
            *np.exp(-4 * np.abs(outline[:, other] - outline)),
            np.abs(top[other] - top) < 8,
            np.abs(left[other] - left) < 8,
        ]
        sheet.add_block("box", f"{side}_", ("width", "height", "level", "flush"), placing * drawn)
    gaps = {"gap_above": (top - (top + height)[nodes.elder]) * (nodes.elder != index)}
    gaps["gap_below"] = (top[nodes.younger] - top - height) * (nodes.younger != index)
    sheet.add_counts("box", **{name: np.maximum(gap, 0) / 8 for name, gap in gaps.items()})


def add_alignment(sheet: Sheet, nodes: Nodes, content: Content) -> tuple[Ints, Floats]:
    """The global features.

    Returns each node's card (the nearest block around it that repeats, or the root) and its family's weight as a list.
    """
    tree, graph, held, family = nodes.tree, nodes.graph, content.held, nodes.family
    size, column = len(tree), graph.column
    kin, aligned = np.bincount(family)[family], np.bincount(column)[column]
    brood = number_groups(family * len(nodes) + nodes.above)[0]
    like_siblings = np.bincount(brood)[brood]
    said = graph.cover @ ((mix(tree.text_index + tree.picture_index) >> 40) * tree.is_leaf).astype(float)
    same, first_same = number_groups(said.astype(np.int64) * len(nodes) + column)
    repeats = np.bincount(same)[same]
    area = np.abs(nodes.box[2] * nodes.box[3])
    traits: list[Floats | Bools] = [
        held["photos"] > 0,
        held["prices"] > 0,
        held["linked"] > 0,
        held["leaves"],
        held["characters"],
        area,
    ]
    photo, price, link, leaves, characters, areas = (np.bincount(family, trait)[family] for trait in traits)
    is_block = held["leaves"] > 1
    # How much of a list a family is: repeated blocks, weighted for holding what products hold.
    weight = (
        (kin > 1)
        * is_block
        * (np.sqrt(photo * price) + 0.3 * np.sqrt(photo * link) + 0.1 * link)
        * np.minimum(leaves / kin, 6)
    )
    leaf_alignment = graph.cover @ (np.log(aligned[:size]) * tree.is_leaf)
    repeated = (repeats - 1) / np.maximum(aligned - 1, 1)
    # Words that all records have, such as a caption or "opens in a new window", are no part of a value.
    wording = graph.cover @ (repeated[:size] * (tree.atom == Atom.TEXT) * (held["characters"][:size] > 2))

    def share(of_kin: Floats, whole: float) -> Floats:
        return (of_kin / max(whole, 1)).clip(max=1) * (kin > 1)

    sheet.add(
        "global",
        repeated_text=repeated,
        holds_repeated_text=np.minimum(wording, 1) * is_block,
        later_copy=first_same[same] != np.arange(len(nodes)),
        kin_photo=photo / kin,
        kin_price=price / kin,
        kin_link=link / kin,
        kin_hidden=np.bincount(family, held["hidden"])[family] / np.maximum(leaves, 1),
        kin_text_share=share(characters, held["characters"][0]),
        kin_price_share=share(price, held["prices"][0]),
        kin_area_share=share(areas, area.max()),
        kin_weight=weight / max(weight.max(), 1),
        usual_leaves=np.log((held["leaves"] + 1) / (leaves / kin + 1)),
        usual_area=np.log((area + 100) / (areas / kin + 100)) / 2,
        leaf_alignment=(leaf_alignment / np.maximum(held["leaves"], 1) - np.log(kin)) / 2,
        list_inside=(inside := _best_inside(nodes, weight)) / max(weight.max(), 1),
    )
    texts, links, pictures = (index[nodes.lead] for index in (tree.text_index, tree.link_index, tree.picture_index))
    is_picture, strings = tree.atom == Atom.PICTURE, len(tree.snapshot.strings)

    def tally(index: Ints, among: Bools, of: Ints) -> Ints:
        return np.bincount(index[among], minlength=strings)[of] * (of > 0)

    sheet.add_counts(
        "global",
        kin=kin - 1,
        aligned=aligned - 1,
        like_siblings=like_siblings - 1,
        list_size=inside / 6,
        same_text=tally(tree.text_index, tree.atom == Atom.TEXT, texts),
        same_alt=tally(tree.text_index, is_picture, texts),
        same_link=tally(tree.link_index, tree.is_leaf, links),
        photos_with_link=tally(tree.link_index, tree.is_photo, links),
        same_picture=tally(tree.picture_index, is_picture, pictures),
    )
    pictured = (kin > 1) & (held["photos"] > 0) & (held["characters"] > 8) & is_block
    plain = (like_siblings > 1) & (held["leaves"] > 2)
    cards = graph.nearest(np.stack([pictured, plain])[:, :size])
    card = np.where(cards[0] > 0, cards[0], cards[1])[nodes.lead]
    sheet.add("global", in_pictured_card=cards[0][nodes.lead] > 0, is_card=card == np.arange(len(nodes)))
    sheet.add("global", column_fill=np.clip(np.log(aligned / kin[card]), -3, 3) / 2 * (card > 0))
    return card, weight


def designs(nodes: Nodes, naming: Naming, content: Content) -> Floats:
    """The `design` of the graph: a random projection of the looks and columns of each node's parts."""
    named = np.where(naming.class_bits > 0, 1, 0.6).astype(np.float32)[:, None]
    parts = (
        _DIRECTIONS.take(naming.look >> 30 & 255, axis=0) * named
        + _DIRECTIONS.take(naming.column >> 30 & 255, axis=0) / 2
    )
    sums = nodes.graph.cover @ parts
    # A price is part of the design. Where a page has cards with prices and tiles without, the cards have more say.
    is_priced = content.held["prices"] > 0
    design = np.column_stack([sums / (np.linalg.norm(sums, axis=1, keepdims=True) + 1e-6), _PRICE_PART * is_priced])
    return design * np.where(is_priced, 1 / np.hypot(1, _PRICE_PART), _UNPRICED_SAY)[:, None]


def _best_inside(nodes: Nodes, weight: Floats) -> Floats:
    """The largest summed weight of one family's members among a node's children or grandchildren."""
    size = len(nodes.tree)
    share = (weight / np.bincount(nodes.family)[nodes.family])[:size]
    best = np.zeros(len(nodes))
    for holder in (nodes.above[:size], nodes.above[nodes.above[:size]]):
        group = number_groups(nodes.family[:size] * size + holder)[0]
        np.maximum.at(best, holder, np.bincount(group, share)[group])
    return best


def add_standing(sheet: Sheet, nodes: Nodes, content: Content, font: Floats, card: Ints) -> None:
    """How a node ranks in its card and on the page: the largest picture, the first price, the lower of two."""
    tree, held, lead = nodes.tree, content.held, nodes.lead
    is_text, shown = padded(nodes, tree.atom == Atom.TEXT), 1 - padded(nodes, tree.hidden)
    is_price = np.zeros(len(nodes), np.float32)
    is_price[content.prices] = 1
    photo_area = padded(nodes, nodes.tree.is_photo) * np.abs(nodes.box[2] * nodes.box[3])
    wordy = is_text * (held["words"] > held["numbers"] + 0.5)
    for scope, group in (("card", card), ("page", card * 0)):
        ranks = [against_best(values, group) for values in (photo_area, font * is_price * shown, font * wordy * shown)]
        sheet.add_block(
            "box", f"{scope}_", ("photo_area", "price_font", "text_font"), np.array(ranks) ** [[1], [3], [3]]
        )
    # Hidden parts of a card that shows are hover layers and spare badges; a card hidden whole is only out of view.
    hidden_share = held["hidden"] / np.maximum(held["leaves"], 1)
    shown_prices = count_before(content.is_shown_price)
    has_shown_price = shown_prices[tree.end[card]] > shown_prices[card]
    sheet.add(
        "shape",
        hidden_in_shown=hidden_share * (hidden_share[card] < 0.95),
        hidden_by_shown_price=hidden_share * has_shown_price,
    )
    sheet.add("shape", card_length=against_best(held["characters"] * is_text, card))
    for name, marks in (("prices", is_price), ("photos", nodes.tree.is_photo), ("texts", wordy)):
        seen = count_before(marks)
        earlier, later = seen[lead] - seen[card], seen[tree.end[card]] - seen[tree.end[lead]]
        sheet.add_block("shape", f"card_{name}_", ("before", "after"), [1 / (1 + earlier), 1 / (1 + later)])


def add_amounts(sheet: Sheet, nodes: Nodes, content: Content, card: Ints) -> None:
    """How a price compares with those shown beside it. Its pieces, and a block with no other price, share this."""
    prices, amounts = content.prices, content.amounts
    ratio = np.diff(np.log(amounts + 1))
    near = (np.diff(prices) <= NEAR_PRICES) & (card[prices[1:]] == card[prices[:-1]])
    # A discount is seldom over two thirds. A far smaller amount is a saving, an instalment or a unit's price.
    steps = (np.digitize(ratio, [-1.1, -1e-9, 1e-9, 1.1]) == np.arange(5)[:, None]) * near
    rows = np.zeros((13, len(prices) + 1), np.float32)
    rows[:5, : len(ratio)], rows[5:10, 1 : len(prices)], rows[10, :-1] = steps, steps, amounts == 0
    rows[11, :-1] = against_best(amounts, card[prices]) * (card[prices] > 0)
    rows[12, :-1] = np.log(amounts + 1) / 8
    changes = ("far_lower", "lower", "same", "higher", "far_higher")
    names = (*(f"{side}_{change}" for side in ("next", "this") for change in changes), "zero", "of_highest", "size")
    sheet.add_block("text", "price_", names, rows[:, content.price_of])
