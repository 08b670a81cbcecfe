"""Finds the nodes of a page that express a stated fact, such as "the price is 12.99"."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from pathlib import PurePosixPath

import numpy as np

from rowsight.features.markup import Item, stated_amount
from rowsight.learn.labels import FieldLabel
from rowsight.learn.matching import letters, overlap
from rowsight.page.snapshot import Flag
from rowsight.page.tree import Atom, VisionTree
from rowsight.reading import FIELDS
from rowsight.result import Value
from rowsight.tables.stock import read_stock
from rowsight.tables.values import FieldReader

STATED_FIELDS = tuple(name for name in FIELDS if name != "date")
_NUMBERS = ("price", "regular_price", "rating", "review_count")
# A value other than a description lies in one text or in a few pieces.
_PIECES = 6
_SHORT = 60
_LIKE_NAME, _LIKE_DESCRIPTION = 0.7, 0.75
_NEAR_BEST = 0.9
_SHOP_SUFFIX = re.compile(r" [|–—-] ")
_SIZE = re.compile(r"[-_](?:\d+x\d*|grande|large|medium|small)$")


def _picture_key(address: str) -> str:
    """What stays the same between the sizes of a picture."""
    path = PurePosixPath(address.partition("?")[0])
    stem = _SIZE.sub("", path.name.partition(".")[0])
    return stem if len(stem) > 5 else f"{path.parent.name}/{stem}"


def _stated_value(name: str, text: str) -> Value:
    if name in _NUMBERS:
        return stated_amount(text.replace(",", "." if name == "rating" else "")) or None
    if name == "availability":
        return read_stock(text.rstrip("/").rpartition("/")[2])
    return letters(text) or None


class Expressions:
    """What one page's nodes say, ready to be looked up by value."""

    def __init__(self, tree: VisionTree) -> None:
        self.tree, self.reader = tree, FieldReader(tree)
        self._by_value: dict[str, dict[Value, list[int]]] = {}

    @cached_property
    def _text_counts(self) -> np.ndarray:
        return self.tree.count(self.tree.atom == Atom.TEXT)

    @cached_property
    def texts(self) -> dict[int, str]:
        """Of the texts, and of the blocks that are nothing but a few pieces of text."""
        count = self._text_counts
        small = (count > 0) & (count <= _PIECES) & (count == self.tree.count(self.tree.is_leaf))
        return {node: self.tree.text(node) for node in np.flatnonzero(small).tolist()}

    def of(self, item: Item, name: str, within: int = 0) -> list[int]:
        """The nodes under `within` that express any of an item's values for a field."""
        stated = item.get(name, []) + (item.get("code", []) if name == "sku" else [])
        nodes = sorted({node for node in self._find(name, stated) if within <= node < self.tree.end[within]})
        if name == "price":
            nodes = [node for node in nodes if not self.tree.flags[node] & Flag.STRUCK]
            # A bare number is more often a size or a count.
            nodes = [node for node in nodes if self._is_money(node)] or nodes
        if name not in ("name", "description"):
            # A block says no more than the piece of it that gives the same value.
            nodes = [node for node, after in pairwise([*nodes, len(self.tree)]) if after >= self.tree.end[node]]
        return [node for node in nodes if self._is_shown(node)] or nodes

    def prices(self) -> list[int]:
        """The texts that are an amount of money and not struck out."""
        nodes = sorted(node for nodes in self.by_value("price").values() for node in nodes)
        plain = (self.tree.atom == Atom.TEXT) & (self.tree.flags & Flag.STRUCK.value == 0)
        return [node for node in nodes if plain[node] and self._is_money(node)]

    def label(self, name: str, node: int) -> FieldLabel:
        label, value = FieldLabel(node=int(self.tree.node[node])), self.reader.read(name, node)
        if name in ("image", "link"):
            label.urls = [str(value)]
        elif name.endswith("price") and isinstance(value, float):
            label.amount = value
        else:
            label.text = self.tree.text(node)
        return label

    def _is_money(self, node: int) -> bool:
        return bool((money := self.reader.money("price", node)) and money.sign)

    def _is_shown(self, node: int) -> bool:
        inside = slice(node, self.tree.end[node])
        return bool((self.tree.is_leaf[inside] & ~self.tree.hidden[inside]).any())

    def _find(self, name: str, stated: list[str]) -> Iterable[int]:
        tree = self.tree
        if not stated:
            return ()
        if name == "name":
            return self._named(stated)
        if name == "description":
            blocks = np.flatnonzero((self._text_counts > 0) & (self._text_counts <= 10 * _PIECES)).tolist()
            return self._most_like(stated, {node: tree.text(node) for node in blocks}, _LIKE_DESCRIPTION, _SHORT)
        if name == "image":
            # Later pictures are the rest of the gallery.
            pictures = np.flatnonzero(tree.atom == Atom.PICTURE).tolist()
            found = [node for node in pictures if _picture_key(tree.picture(node)) == _picture_key(stated[0])]
            return [node for node in found if 2 * tree.box[node, 2] >= tree.box[found, 2].max()]
        if name == "link":
            return [node for node in np.flatnonzero(tree.is_leaf).tolist() if tree.link(node) in stated]
        nodes = self.by_value(name)
        return [node for text in stated for node in nodes.get(_stated_value(name, text), ())]

    def by_value(self, name: str) -> dict[Value, list[int]]:
        """The nodes by what they read as, for one field. Texts are reduced to their letters."""
        if name not in self._by_value:
            nodes = self._by_value[name] = defaultdict(list)
            for node, text in self.texts.items():
                if name != "name" and (len(text) > _SHORT or (name in _NUMBERS and not re.search(r"\d", text))):
                    continue
                value = self.reader.read(name, node)
                if value := letters(value) if isinstance(value, str) and name != "availability" else value:
                    nodes[value].append(node)
        return self._by_value[name]

    def _named(self, stated: list[str]) -> list[int]:
        """Stated names often carry the brand, a variant or the shop's name, which the page shows apart."""
        if exact := self.by_value("name").get(letters(stated[0])):
            return exact
        spellings = [*stated, *(_SHOP_SUFFIX.split(text)[0] for text in stated)]
        texts = {node: text for node, text in self.texts.items() if self.tree.is_leaf[node] or not self._is_money(node)}
        return self._most_like(spellings, texts, _LIKE_NAME, 4)

    @staticmethod
    def _most_like(stated: list[str], texts: dict[int, str], least: float, shortest: int) -> list[int]:
        """Earlier stated values come first: a product's own, before Open Graph's."""
        for value in dict.fromkeys(stated):
            lengths = range(max(len(value) // 2, shortest), 2 * len(value))
            likeness = {node: overlap(text, value) for node, text in texts.items() if len(text) in lengths}
            if (best := max(likeness.values(), default=0)) >= least:
                return [node for node, like in likeness.items() if like >= best * _NEAR_BEST]
        return []
