"""The amounts in a table that their heading shows to be no price."""

import re
from collections.abc import Iterator

import numpy as np

from rowsight.features.nodes import Nodes
from rowsight.model.graph import Floats
from rowsight.page.tree import Bools, VisionTree
from rowsight.tables.numbers import plain_digits
from rowsight.tables.prices import choose_price, names_other_amount

# Nothing else may be named: "Nova 24+" heads a product's column.
_QUANTITY = re.compile(
    r"(?:(?:price|qty\.?|buy|preis|prix|precio) )?(?:[2-9]|\d[\d.,]{1,5}) ?(?:\+|[-–] ?\d+)"
    r"(?: (?:price|units|pcs|each))?",
    re.I,
)


def _is_amount(tree: VisionTree, cell: int) -> bool:
    amount = choose_price(plain_digits(tree.text(cell)))
    return bool(amount and (amount.sign or amount.number == "0"))


def _cost_rows(nodes: Nodes, scores: Floats) -> Iterator[int]:
    """A comparison's rows under a heading such as "Delivery" or "You save"."""
    tree, regroupings = nodes.tree, nodes.regroupings
    in_column = np.repeat(regroupings.by_column[regroupings.group] > 0, np.diff(regroupings.start))
    rows = np.unique(tree.parent[regroupings.members[in_column]])
    is_likely = tree.count(scores > 0) > 0
    for row in rows[tree.is_leaf[rows + 1] & is_likely[rows]].tolist():
        # A record's own row may open with "Save" or "+" too, but it holds more than amounts.
        if names_other_amount(tree.text(row + 1)) and all(_is_amount(tree, cell) for cell in tree.children(row)[1:]):
            yield row


def _bulk_cells(nodes: Nodes) -> Iterator[int]:
    """The cells under a heading such as "10+" or "25–49", where most follow another amount."""
    tree, regroupings = nodes.tree, nodes.regroupings
    columns = np.flatnonzero(regroupings.by_column[regroupings.group])
    headings = regroupings.members[regroupings.start[columns]]
    for column, text in zip(columns.tolist(), tree.text_index[headings].tolist(), strict=True):
        if _QUANTITY.fullmatch(tree.snapshot.strings[text]):
            cells = nodes.roots(len(tree) + column)[1:]
            later = [cell for cell in cells if nodes.elder[cell] != cell and _is_amount(tree, int(nodes.elder[cell]))]
            if 2 * len(later) > len(cells):
                yield from later


def other_amounts(nodes: Nodes, scores: Floats) -> Bools:
    """`scores` are the tree nodes' as a record's price."""
    return nodes.inside(np.array([*_cost_rows(nodes, scores), *_bulk_cells(nodes)], np.int64))
