"""The headings of a detail page that title a section, and so are not the product's name."""

import re

import numpy as np

from rowsight.model.graph import Floats
from rowsight.page.tree import VisionTree

# Chosen on held-out folds.
_CLEAR_PRICE, _BELOW, _BELOW_COST, _GENERIC_COST = 10.0, 600, 6.0, 12.0
_NAMES_READ = 6
_GENERIC = re.compile(
    r"(?:product|item|shop) (?:details?|information|page)|produkt(?:details|information(?:en)?)"
    r"|(?:fiche|détails du) produit|(?:detalles|información) del producto|detalhes do produto|карточка товара"
    r"|chi tiết sản phẩm|[商製产]品(?:情報|詳細|详情)|상품 ?(?:정보|상세)",
    re.I,
)


def doubt_section_titles(tree: VisionTree, name: Floats, price: Floats) -> None:
    """Lowers the name scores of what stands far below a clear price, or says no more than "Product details"."""
    best, top = price.argmax(), tree.box[:, 1]
    if price[best] > _CLEAR_PRICE and not tree.hidden[best]:
        name -= _BELOW_COST * (top > top[best] + _BELOW)
    likeliest = np.argsort(-name)[:_NAMES_READ].tolist()
    name[[node for node in likeliest if _GENERIC.fullmatch(tree.text(node))]] -= _GENERIC_COST
