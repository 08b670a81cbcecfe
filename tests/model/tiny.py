"""Tiny random fields, and every labelling of one written out by the rules of the model and not by its algorithm."""

from itertools import pairwise, product

import numpy as np
from scipy.sparse import csr_array

from rowsight.model.graph import PRICES, Graph, Labels


def tiny_graph(rng, size, regroup):
    parent, path = [-1], [0]
    for node in range(1, size):
        path = path[: rng.integers(1, len(path) + 1)]
        parent.append(path[-1])
        path.append(node)
    cover = np.eye(size)
    for node in reversed(range(1, size)):
        cover[parent[node]] += cover[node]
    children = [[child for child in range(size) if parent[child] == node] for node in range(size)]
    hosts = [node for node in range(size) if regroup and len(children[node]) > 1]
    spares = [cover[children[host][start::2]].sum(axis=0) for host in hosts for start in (0, 1)]
    pairs = np.array([pair for brood in children for pair in pairwise(brood)], int).reshape(-1, 2).T
    return Graph(
        parent=np.array(parent),
        cover=csr_array(np.vstack([cover, *spares]).astype(np.float32)),
        host=np.array(hosts, int),
        group=np.repeat(np.arange(len(hosts)), 2),
        column=np.unique(rng.integers(0, 3, size + len(spares)), return_inverse=True)[1],
        neighbours=(pairs[:, ::2], pairs[:, 1::2]),
    )


def _joined(*choices):
    return [[entry for part in parts for entry in part] for parts in product(*choices)]


def labellings(graph, labels: Labels, possible):
    """(labellings, nodes, labels): each one's labels. Those that `possible` rules out are left out."""
    size = len(graph.parent)
    cover = graph.cover.toarray() > 0

    def marked(node, label, rest, amount=1):
        return _joined([[(node, label, amount)]], rest) if possible[node, label] else []

    def pointer(node, label, also=()):
        return [[]] + [[(held, label, 1), *also] for held in np.flatnonzero(cover[node]) if possible[held, label]]

    def record(node, place):
        fields = (pointer(node, field, [(node, labels.holds.start + field, 1)]) for field in range(labels.fields))
        found = marked(node, labels.record, _joined(*fields))
        return marked(node, labels.main_record, found) if place == "main" else found

    def passed(node, place, chosen=None, inside=None):
        children = np.flatnonzero(graph.parent == node)
        return _joined(*(subtree(child, place, chosen, inside) for child in children))

    def inner(node, place):
        found = passed(node, place)
        if place != "outside":
            found += record(node, place)
            for group in np.flatnonzero(graph.host == node):
                spares = size + np.flatnonzero(graph.group == group)
                each = (
                    marked(spare, labels.regrouped, [[], *record(spare, place)], 1 / len(spares)) for spare in spares
                )
                found += _joined(*each)
        return found

    def subtree(node, place, chosen=None, inside=None):
        if chosen is not None and cover[node, chosen]:
            return inside if node == chosen else passed(node, place, chosen, inside)
        related = marked(node, labels.related_region, inner(node, "related")) if place != "related" else []
        return inner(node, place) + related

    as_list, as_detail, as_none = range(labels.count)[labels.kind]
    own = range(labels.count)[labels.own_field]
    found = marked(0, as_none, subtree(0, "outside"))
    for node in range(size):
        region = marked(node, labels.main_region, inner(node, "main"))
        found += marked(0, as_list, subtree(0, "outside", node, region))
        fields = (pointer(node if label in own[PRICES] else 0, label) for label in own)
        found += marked(0, as_detail, subtree(0, "outside", node, marked(node, labels.own_block, _joined(*fields))))
    table = np.zeros((len(found), len(graph), labels.count))
    for row, entries in zip(table, found, strict=True):
        for node, label, amount in entries:
            row[node, label] = amount
    return table
