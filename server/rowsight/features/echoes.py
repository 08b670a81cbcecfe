"""Words that a node shares with the rest of its card. A name comes back in its link and its picture's label."""

import numpy as np

from rowsight.features.addresses import Addresses
from rowsight.features.content import Content
from rowsight.features.context import against_best
from rowsight.features.naming import mix
from rowsight.features.nodes import Nodes
from rowsight.features.sheet import Sheet
from rowsight.features.texts import Texts
from rowsight.features.words import Sign, Words
from rowsight.page.regroup import spread
from rowsight.page.snapshot import Ints
from rowsight.page.tree import Atom

# Words are looked up by a hash of this many bits, with no check: a rare false echo does no harm.
_BITS = 18


def _in_cards(words: Words, leaves: Ints, slot: Ints, card: Ints) -> tuple[Ints, Ints]:
    """For each word of these leaves' strings: its leaf, and a hash of it and its card."""
    chosen = np.flatnonzero(words.sign <= Sign.IDEOGRAPH.value)
    counts = np.bincount(words.owner[chosen], minlength=len(words.counts))
    strings = slot[leaves]
    leaf = np.repeat(leaves, counts[strings])
    keys = words.key[chosen][spread((np.cumsum(counts) - counts)[strings], counts[strings])]
    return leaf, mix(keys + (card[leaf] << 40)) >> 30 & 2**_BITS - 1


def add_echoes(sheet: Sheet, nodes: Nodes, texts: Texts, addresses: Addresses, content: Content, card: Ints) -> None:
    tree, size = nodes.tree, len(nodes.tree)
    in_card = card[:size] > 0
    is_text, is_picture = (tree.atom == Atom.TEXT) & in_card, (tree.atom == Atom.PICTURE) & in_card
    linked = np.flatnonzero(tree.is_leaf & in_card & (addresses.link > 0))
    linked = linked[np.diff(addresses.link[linked] + (card[linked] << 32), prepend=0) != 0]
    said = _in_cards(texts.words, np.flatnonzero(is_text), texts.slot, card)
    labelled = _in_cards(texts.words, np.flatnonzero(is_picture), texts.slot, card)
    heard = np.zeros(2**_BITS, np.uint8)
    heard[labelled[1]] = 1
    heard[_in_cards(addresses.words, linked, addresses.link, card)[1]] |= 2
    heard[said[1]] |= 4
    hits = np.array([np.bincount(said[0], heard[said[1]] & bit > 0, size) for bit in (1, 2)], np.float32)
    words = np.maximum(content.held["words"], 1)
    for source, held in zip(("label", "link"), (nodes.graph.cover @ hits.T).T, strict=True):
        share = np.minimum(held / words, 1)
        # The best echo is both long and pure: a block gains on its first line only if the second echoes too.
        strength = against_best(held * share / (1 + 0.02 * content.held["leaves"]), card) ** 2
        sheet.add("text", **{f"{source}_echo": share * np.minimum(held, 2) / 2, f"best_{source}_echo": strength})
    label_hits = np.bincount(labelled[0], heard[labelled[1]] & 4 > 0, len(nodes))
    sheet.add("text", echoes_text=np.minimum(label_hits / words, 1))
