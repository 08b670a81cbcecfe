"""From a vision tree to the arrays that the model takes."""

from dataclasses import dataclass

import numpy as np

from rowsight.features.addresses import add_addresses
from rowsight.features.appearance import add_drawing, add_naming
from rowsight.features.content import add_content
from rowsight.features.context import add_alignment, add_amounts, add_neighbours, add_standing, designs
from rowsight.features.echoes import add_echoes
from rowsight.features.landmarks import add_chief_list, add_heading, add_title
from rowsight.features.markup import read_facts
from rowsight.features.naming import Naming, read_naming
from rowsight.features.nodes import Nodes, gather_nodes
from rowsight.features.page_signs import add_layout, add_page
from rowsight.features.sheet import Sheet
from rowsight.features.surroundings import add_company, add_price_company, add_runs, buy_buttons
from rowsight.features.texts import Texts, read_texts
from rowsight.features.words import Sign
from rowsight.model.graph import Floats
from rowsight.model.network import Bag, Observation
from rowsight.page.tree import VisionTree

# A text's first words say what it is; the rest is its subject.
_OPENING = 24


@dataclass
class Description:
    nodes: Nodes
    observation: Observation
    names: list[str]
    """Of the observation's feature columns."""
    amounts: Floats
    """(2, nodes): the number of the price that a node shows, and its amount; NaN where it shows none."""

    def feature(self, name: str) -> Floats:
        return self.observation.features[:, self.names.index(name)]


def _bags(texts: Texts, naming: Naming) -> tuple[Bag, Bag]:
    words = texts.words
    opening = words.place < _OPENING
    # Numbers are known by their length. Class words get other keys than the same words in a text.
    keys = np.where(words.sign == Sign.DIGIT.value, np.minimum(words.length, 7) << 20, words.key)
    spoken = np.flatnonzero(texts.slot)
    letters = (naming.words.sign <= Sign.UPPER.value) & (naming.words.length > 1)
    return (
        Bag(keys[opening], words.owner[opening], len(texts.strings), spoken, texts.slot[spoken]),
        Bag(-naming.words.key[letters], naming.words.owner[letters], len(naming.words.counts), *naming.named),
    )


def describe(tree: VisionTree) -> Description:
    facts, naming = read_facts(tree.snapshot), read_naming(tree)
    texts = read_texts(tree, facts)
    nodes = gather_nodes(tree, naming, texts)
    sheet = Sheet(len(nodes))
    content = add_content(sheet, nodes, naming, texts)
    addresses = add_addresses(sheet, nodes, texts, facts)
    add_naming(sheet, nodes, naming)
    font = add_drawing(sheet, nodes, content)
    add_neighbours(sheet, nodes, naming, content)
    card, list_weight = add_alignment(sheet, nodes, content)
    add_standing(sheet, nodes, content, font, card)
    add_amounts(sheet, nodes, content, card)
    add_echoes(sheet, nodes, texts, addresses, content, card)
    buttons = buy_buttons(nodes, naming, content)
    add_runs(sheet, nodes, content)
    add_company(sheet, nodes, content, buttons)
    add_price_company(sheet, nodes, content, font, card)
    title = add_title(sheet, nodes, naming, content, font)
    add_heading(sheet, nodes, naming, texts, card, title)
    chief = add_chief_list(sheet, nodes, naming, content, list_weight)
    add_page(sheet, nodes, naming, content, facts)
    add_layout(sheet, nodes, content, card, buttons, title, chief)
    nodes.graph.design = designs(nodes, naming, content)
    index = np.arange(len(nodes))
    before = np.where(nodes.elder != index, nodes.elder, nodes.elder[nodes.above])
    after = np.where(nodes.younger != index, nodes.younger, nodes.younger[nodes.above])
    observation = Observation(nodes.graph, sheet.values, _bags(texts, naming), nodes.above, before, after, card)
    amounts = np.pad(
        [np.arange(len(content.amounts), dtype=float), content.amounts], ((0, 0), (0, 1)), constant_values=np.nan
    )
    return Description(nodes, observation, sheet.names, amounts[:, content.price_of])
