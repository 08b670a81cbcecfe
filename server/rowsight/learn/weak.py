"""Labels for a page that has none, from facts about it (Krishnamurthy and Mitchell, 2012).

A fact is expressed by at least one node, so every node that expresses it is listed and the choice stays hidden.
Aligned records agree, so what facts show for some records of a list holds for all.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median

import numpy as np

from rowsight.features.describe import Description
from rowsight.features.markup import Facts, Item
from rowsight.learn.facts import STATED_FIELDS, Expressions
from rowsight.learn.labels import PageLabels, RecordLabel
from rowsight.learn.matching import letters, overlap
from rowsight.page.tree import Atom, VisionTree, common_block, has_tag, inherit

_MIN_RECORDS = 3
_MAX_CHOICES = 12
# Shorter names and codes turn up by chance.
_MIN_KEY = 4
_KEYS = ("name", "sku")

Match = tuple[Item, list[int]]
"""A known product, and the nodes that name it."""


class KnownProducts:
    """Items by their names and codes."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items: dict[tuple[str, str], Item] = {}
        for item in items:
            for key in [(name, letters(value)) for name in _KEYS for value in item.get(name, [])[:1]]:
                # Rows with one name are variants, of which a page shows any.
                self._items[key] = _merged([self._items[key], item]) if key in self._items else item

    def __len__(self) -> int:
        return len(self._items)

    def on_page(self, page: Expressions) -> list[Match]:
        """The products that a page names; by their codes if it names none."""
        for name in _KEYS if self._items else ():
            found = [
                (self._items[name, value], nodes)
                for value, nodes in page.by_value(name).items()
                if isinstance(value, str) and len(value) >= _MIN_KEY and (name, value) in self._items
            ]
            if found:
                return found
        return []


def _merged(items: Sequence[Item]) -> Item:
    names = {name for item in items for name in item}
    return {name: list(dict.fromkeys(value for item in items for value in item.get(name, ())))[:50] for name in names}


def weak_labels(description: Description, facts: Facts, catalog: KnownProducts) -> PageLabels | None:
    """None if the facts do not settle what kind of page it is."""
    page = Expressions(description.nodes.tree)
    listed = catalog.on_page(page)
    own = [item for item in facts.products if _is_subject(page.tree, item)]
    if not own and len(facts.products) == 1:
        own = facts.products
    own += [item for item, _ in listed if _is_subject(page.tree, item) or (len(listed) == 1 and "name" not in item)]
    if own or "price" in facts.open_graph:
        return _detail(page, _merged([*own, facts.open_graph]))
    return _list(description, page, KnownProducts(facts.products).on_page(page) + listed)


def _is_subject(tree: VisionTree, item: Item) -> bool:
    """Whether the page's title or top heading names the item."""
    snapshot = tree.snapshot
    if not (name := letters("".join(item.get("name", [])[:1]))):
        return False
    title = letters(snapshot.title)
    headings = set(tree.of_snapshot[has_tag(snapshot, ("h1",))].tolist()) - {-1}
    return (name in title and 3 * len(name) > len(title)) or any(
        overlap(tree.text(node), name) > 0.9 for node in headings
    )


def _detail(page: Expressions, item: Item) -> PageLabels | None:
    tree = page.tree
    found = {name: nodes for name in STATED_FIELDS if name != "link" and (nodes := page.of(item, name))}
    if len(found) < 2 or not found.keys() & {*_KEYS}:
        return None
    if "name" in found:
        # The first entries place the record's block, so those are the most prominent name and what is nearest to it.
        in_heading = inherit(tree.snapshot, has_tag(tree.snapshot, ("h1",)).astype(np.int64))[tree.node]
        size = tree.snapshot.columns["font_size"][tree.node]
        prominence = {node: (size[node : tree.end[node]].max(), in_heading[node]) for node in found["name"]}
        lead = max(prominence, key=prominence.__getitem__)
        for nodes in found.values():
            nodes.sort(key=lambda node: (-common_block(tree, (lead, node)), abs(node - lead)))
    fields = {name: [page.label(name, node) for node in nodes[:_MAX_CHOICES]] for name, nodes in found.items()}
    return PageLabels(kind="detail", records=[RecordLabel(fields=fields)], ignore=[0], complete=[])


def _list(description: Description, page: Expressions, matches: list[Match]) -> PageLabels | None:
    tree = page.tree
    column = description.nodes.graph.column[: len(tree)]
    votes = Counter(place for _, nodes in matches for place in set(column[nodes].tolist()))
    if not votes or votes.most_common(1)[0][1] < _MIN_RECORDS:
        return None
    named = np.flatnonzero(column == votes.most_common(1)[0][0])
    roots = _record_roots(tree, named)
    known = {roots[node]: item for item, nodes in matches for node in nodes if node in roots}
    if len(known) < _MIN_RECORDS:
        return None
    fields: dict[int, dict[str, list[int]]] = defaultdict(dict)
    for name in STATED_FIELDS:
        stating = {root: item for root, item in known.items() if name in item}
        votes = Counter(
            place for root, item in stating.items() for place in set(column[page.of(item, name, root)].tolist())
        )
        agreed = np.isin(column, [place for place, count in votes.items() if count > 1 and 2 * count >= len(stating)])
        for root in roots.values():
            # A record on sale may hold its price in another place than the rest, so its own fact comes first.
            nodes = page.of(known[root], name, root) if root in known else []
            aligned = (root + np.flatnonzero(agreed[root : tree.end[root]])).tolist()
            if nodes := [node for node in nodes or aligned if page.reader.read(name, node) is not None]:
                fields[root][name] = nodes[:_MAX_CHOICES]
    # Names alone also fill menus.
    if not any("price" in found or "image" in found for found in fields.values()):
        return None
    records = [
        RecordLabel(
            roots=[int(tree.top[root])],
            fields={name: [page.label(name, node) for node in nodes] for name, nodes in fields[root].items()},
        )
        for root in roots.values()
    ]
    return PageLabels(kind="list", records=records, ignore=[0], complete=[])


def with_related(description: Description, labels: PageLabels) -> PageLabels:
    """Labels that leave no record open: the related ones are the other aligned blocks with a picture and a price."""
    page = Expressions(description.nodes.tree)
    tree, column = page.tree, description.nodes.graph.column
    taken = np.zeros(len(tree), bool)
    for record in labels.records:
        for node in tree.of_snapshot[record.roots or [each[0].node for each in record.fields.values()]].tolist():
            taken[node : tree.end[node]] = True
    prices = np.array(page.prices(), int)
    related = []
    places = column[prices]
    for place, count in Counter(places.tolist()).most_common():
        roots = _record_roots(tree, prices[places == place]) if count >= _MIN_RECORDS else {}
        for price, root in roots.items():
            inside = range(root, tree.end[root])
            pictures = [node for node in inside if tree.atom[node] == Atom.PICTURE and tree.picture(node)]
            if not pictures or taken[root : tree.end[root]].any():
                continue
            taken[root : tree.end[root]] = True
            texts = [node for node in inside if tree.atom[node] == Atom.TEXT]
            # A card's name is its longest text, or its longest linked one.
            name = max(
                texts, key=lambda node: (bool(tree.link(node)) and len(tree.text(node)) > 12, len(tree.text(node)))
            )
            nodes = {"name": name, "price": price, "image": max(pictures, key=lambda node: tree.box[node, 2])}
            fields = {field: [page.label(field, node)] for field, node in nodes.items()}
            related.append(RecordLabel(role="related", roots=[int(tree.top[root])], fields=fields))
    return labels.model_copy(update={"records": labels.records + related, "ignore": []})


def _record_roots(tree: VisionTree, named: np.ndarray) -> dict[int, int]:
    """For each of some aligned nodes, the largest block around it that holds none of the others."""
    held = np.searchsorted(named, tree.end) - np.searchsorted(named, np.arange(len(tree)))
    roots = {}
    for node in named.tolist():
        root = node
        while root and held[tree.parent[root]] == 1:
            root = int(tree.parent[root])
        roots[node] = root
    usual = median(int(tree.end[root]) - root for root in roots.values())
    return {node: root for node, root in roots.items() if usual / 4 <= tree.end[root] - root <= 4 * usual}
