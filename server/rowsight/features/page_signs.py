"""Signs of the kind of page: a list, one thing's own page, or neither."""

import re

import numpy as np

from rowsight.features.content import Content
from rowsight.features.lexicon import NAMING
from rowsight.features.markup import Facts
from rowsight.features.naming import Naming
from rowsight.features.nodes import Nodes
from rowsight.features.sheet import Sheet
from rowsight.page.snapshot import Ints
from rowsight.page.tree import Atom, Bools

_FRONT_PAGE = re.compile(r"(?:[a-z]{2}(?:[-_][a-z]{2})?/?)?$|(?:.*/)?(?:index|home)[^/]*$", re.I)
_PRODUCT_PAGE = re.compile(r"(?:^|/)(?:products?|p|dp|item|itm|goods|ip|pd)/[^/]|detail|\d{6}", re.I)
_LIST_PAGE = re.compile(r"categor|collection|catalog|search|list|shop|[?&](?:q|k|page)=|/c/", re.I)
_DEFAULT_LINK_COLOUR = 0x0000EE
_PROSE_LENGTH = 120


def add_page(sheet: Sheet, nodes: Nodes, naming: Naming, content: Content, facts: Facts) -> None:
    """What is the same for all nodes: signs of the kind of page."""
    address = nodes.tree.snapshot.url.partition("//")[2].partition("/")[2].partition("#")[0][:300]
    named = int(np.bitwise_or.reduce(naming.class_bits))
    sheet.add(
        "address",
        page_front=bool(_FRONT_PAGE.match(address)),
        page_of_product=bool(_PRODUCT_PAGE.search(address)),
        page_of_list=bool(_LIST_PAGE.search(address)),
    )
    sheet.add(
        "class", **{f"page_{name}": named >> NAMING.names.index(name) & 1 for name in ("pager", "filter", "gallery")}
    )
    sheet.add_counts("shape", page_prices=content.held["prices"][0] / 4, page_photos=content.held["photos"][0] / 4)
    sheet.add(
        "markup",
        page_product=len(facts.products) == 1,
        page_products=len(facts.products) > 2,
        page_open_graph_product=any(kind.startswith("og:product") and "group" not in kind for kind in facts.types),
        page_list=bool(facts.types & {"ItemList", "CollectionPage", "SearchResultsPage", "og:product.group"}),
        page_article=bool(facts.types & {"Article", "NewsArticle", "BlogPosting", "og:article"}),
        **{f"page_states_{name}": bool(facts.stated(name)) for name in ("price", "sku", "image", "brand")},
    )
    tree = nodes.tree
    colours = tree.snapshot.columns["color"][tree.node[(tree.atom == Atom.TEXT) & (tree.link_index > 0)]]
    sheet.add("box", unstyled=(colours == _DEFAULT_LINK_COLOUR).sum() / max(len(colours), 1))


def _add_columns(sheet: Sheet, nodes: Nodes, content: Content) -> Bools:
    """A comparison has as many prices and buttons as a list, but no cards. Returns the tree nodes in its columns."""
    size, group, held = len(nodes.tree), nodes.regroupings.group, content.held
    prices, photos = held["prices"][size:], held["photos"][size:]
    is_product = nodes.regroupings.by_column[group] * (prices > 0) * (prices <= 4) * (photos > 0)
    count = np.bincount(group, is_product)[group] * is_product
    spares = size + np.flatnonzero(count > 1)
    inside = nodes.inside(spares)
    sheet.add("shape", in_product_column=inside[nodes.lead], page_product_columns=min(count.max(initial=1) - 1, 3) / 2)
    return inside


def add_layout(
    sheet: Sheet, nodes: Nodes, content: Content, card: Ints, buttons: Bools, title: int, chief: Ints
) -> None:
    """What follows the title: one price and one button, the likeliest list, or prose with that list beside it."""
    tree, size = nodes.tree, len(nodes.tree)
    # Options and columns repeat too, so only a card among many takes a price or a button from the page.
    alone = (card[:size] == 0) | (np.bincount(nodes.family)[nodes.family[card[:size]]] < 3)
    alone &= ~_add_columns(sheet, nodes, content)
    in_chief = nodes.inside(chief)
    marks = {"price": content.is_shown_price & alone, "button": buttons & alone, "chief": in_chief}
    leaves = np.cumsum(tree.is_leaf[title:])
    sheet.add_counts("shape", page_lone_prices=marks["price"].sum(), page_lone_buttons=marks["button"].sum())
    sheet.add(
        "shape",
        **{f"title_then_{name}": (marked[title:] / (1 + leaves / 10)).max() for name, marked in marks.items()},
        title_alone=alone[title],
    )
    characters = content.held["characters"][:size] * (tree.atom == Atom.TEXT) * ~tree.hidden
    left, _, width, _ = nodes.box[:, chief]
    view = max(tree.snapshot.viewport[0], 320)
    sheet.add_counts("shape", page_prose=characters[(characters > _PROSE_LENGTH) & ~in_chief].sum() / 500)
    sheet.add(
        "global",
        chief_text_share=characters[in_chief].sum() / characters.sum().clip(1),
        chief_span=np.clip(((left + width).max(initial=0) - left.min(initial=view)) / view, 0, 1),
    )
