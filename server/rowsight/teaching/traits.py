"""How each node of a page is built, in a form that is compared with one example in a few array operations.

A set of tags or classes is a row of bits, one for each member's hash, so that union and overlap are bitwise.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from rowsight.features.naming import mix
from rowsight.features.nodes import Nodes
from rowsight.model.graph import Floats, Ints
from rowsight.teaching.lesson import Portrait

Bits = NDArray[np.uint64]
"""(..., words)"""

# A card styled with utility classes has some 150 of them, and must leave most bits clear.
_CLASS_WORDS, _TAG_WORDS = 8, 2
_NUMBER = re.compile(r"\d{3,}|(?<=[-_])\d+$")
_PASSING = frozenset(["odd", "even", "first", "last", "active"])


def stable_hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))


@lru_cache(maxsize=8192)
def _class_bits(names: str) -> bytes:
    bits = 0
    for name in names.split():
        if name not in _PASSING:
            bits |= 1 << stable_hash(_NUMBER.sub("#", name)) % (64 * _CLASS_WORDS)
    return bits.to_bytes(8 * _CLASS_WORDS, "little")


def _tag_bits(tag: str) -> bytes:
    return (1 << stable_hash(tag) % (64 * _TAG_WORDS)).to_bytes(8 * _TAG_WORDS, "little")


def count(bits: Bits) -> Floats:
    return np.bitwise_count(bits) @ np.ones(bits.shape[-1], np.float32)


def overlap(many: Bits, one: Bits) -> Floats:
    """The Jaccard index. Two empty sets are equal."""
    return (count(many & one) + 1e-3) / (count(many | one) + 1e-3)


def to_text(bits: Bits) -> str:
    return bits.astype("<u8").tobytes().hex()


def from_text(text: str) -> Bits:
    return np.frombuffer(bytes.fromhex(text), "<u8")


def nearness(many: Floats | Ints, one: float) -> Floats:
    """The smaller of two sizes as a share of the larger."""
    return (np.minimum(many, one) + 1) / (np.maximum(many, one) + 1)


class Traits:
    """Arrays hold the tree's nodes, then the spares."""

    def __init__(self, nodes: Nodes) -> None:
        self.nodes, self.tree = nodes, nodes.tree
        snapshot, size = self.tree.snapshot, len(self.tree)
        classes = self._by_element(snapshot.columns["classes"], _class_bits)
        classes |= self._by_element(snapshot.attribute_column("itemprop"), _class_bits)
        elements = np.flatnonzero(self.tree.of_snapshot >= 0)
        self._elements = np.hstack([classes, self._by_element(snapshot.columns["tag"], _tag_bits)])
        # The elements of one chain follow each other.
        firsts = np.searchsorted(self.tree.of_snapshot[elements], np.arange(size))
        own = np.bitwise_or.reduceat(self._elements[elements], firsts)
        members, start = nodes.regroupings.members, nodes.regroupings.start
        self._own = np.vstack([own, np.bitwise_or.reduceat(own[members], start[:-1])])
        self.roots = np.concatenate([np.ones(size, np.int64), np.diff(start)])
        self.leaves = (nodes.graph.cover @ self.tree.is_leaf.astype(np.float32)).astype(np.int64)

    def _by_element(self, index: Ints, bits_of: Callable[[str], bytes]) -> Bits:
        strings, used = self.tree.snapshot.strings, np.bincount(index) > 0
        table = b"".join([bits_of(strings[number]) for number in np.flatnonzero(used).tolist()])
        return np.frombuffer(table, "<u8").reshape(used.sum(), -1)[(np.cumsum(used) - 1)[index]]

    @cached_property
    def sets(self) -> dict[str, Bits]:
        """Tags and classes by scope.

        `own`, `near` and `outer` are those of the node's chain, its parent's and all blocks' around it. An icon beside
        a value splits its chain, so values go by `element` (the innermost), `holders` (the two above) and `way` (all).
        """
        nodes, own, cover = self.nodes, self._own, self.nodes.graph.cover
        inner = np.bitwise_or.reduceat(own.T.take(cover.indices, axis=1), cover.indptr[:-1], axis=1).T
        down = np.vstack([own[: len(self.tree)], np.zeros_like(own[:1])])
        # The body's classes name the page, not the template.
        down[0] = 0
        near = down[nodes.above]
        for jump in nodes.graph.ancestors:
            down |= down[jump]
        scopes = {"own": own, "inner": inner, "near": near, "outer": down[nodes.above]}
        element, above = self.tree.node[nodes.lead], self.tree.snapshot.ancestors[0]
        holder = above[element]
        holders = self._elements[holder] | self._elements[above[holder]]
        scopes |= {"element": self._elements[element], "holders": holders, "way": down[nodes.lead]}
        parts = {"classes": slice(0, _CLASS_WORDS), "tags": slice(_CLASS_WORDS, None)}
        return {f"{scope}_{part}": bits[:, words] for scope, bits in scopes.items() for part, words in parts.items()}

    @cached_property
    def digest(self) -> Ints:
        """Equal for nodes with the same texts and pictures, on any page."""
        tree, strings = self.tree, self.tree.snapshot.strings
        said = np.where(tree.picture_index > 0, tree.picture_index, tree.text_index) * tree.is_leaf
        hashes = np.array([stable_hash(strings[index]) for index in said.tolist()], np.float64)
        return (self.nodes.graph.cover @ hashes).astype(np.int64)

    @cached_property
    def path(self) -> Ints:
        """For each tree node, a hash of the tags from the body down to its innermost element."""
        snapshot = self.tree.snapshot
        steps = mix(snapshot.columns["tag"] * 1024 + snapshot.depth) * (snapshot.depth > 0)
        for jump in snapshot.ancestors:
            steps = steps + steps[jump]
        return steps[self.tree.node]

    def covered(self, records: Iterable[int]) -> tuple[Ints, Ints]:
        """The tree nodes in these records, and for each the number of its record."""
        rows = self.nodes.graph.cover[np.fromiter(records, np.int64)]
        return rows.indices.astype(np.int64), np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))

    def overlapping(self, records: Iterable[int]) -> NDArray[np.bool_]:
        """For each node, whether it shares a leaf with one of these."""
        marks = np.zeros(len(self.tree), np.float32)
        marks[self.covered(records)[0]] = 1
        return self.nodes.graph.cover @ marks > 0

    def portrait(self, node: int, names: Iterable[str]) -> Portrait:
        sets = {name: to_text(self.sets[name][node]) for name in names}
        size = np.abs(self.nodes.box[2:, node]).astype(int).tolist()
        return Portrait(
            sets=sets, size=size, leaves=self.leaves[node], roots=self.roots[node], digest=self.digest[node]
        )

    def compare_renamed(self, portrait: Portrait, among: Ints, names: Iterable[str]) -> dict[str, Floats]:
        """Of sets of classes that were renamed, all that is left to compare is how many there are."""
        sizes = {name: float(count(from_text(portrait.sets[name]))) for name in names if name.endswith("classes")}
        return {name: nearness(count(self.sets[name][among]), size) ** 2 for name, size in sizes.items()}

    def compare(self, portrait: Portrait, among: Ints, names: Iterable[str]) -> dict[str, Floats]:
        """For each of these sets, how much of it the nodes `among` share with a portrait."""
        return {name: overlap(self.sets[name][among], from_text(portrait.sets[name])) for name in names}


def weighted(facets: Mapping[str, Floats | NDArray[np.bool_]], weights: Mapping[str, float]) -> Floats:
    """The mean of the facets that are given."""
    shares = np.array([weights[name] for name in facets])
    return shares @ np.array(list(facets.values())) / shares.sum()
